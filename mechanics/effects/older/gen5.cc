// How Gen 5 differs from Gen 6.

#include "mechanics/effects/older_games.h"
#include "mechanics/teams/hidden_power.h"

namespace pokeround::internal {
namespace {

using enum Move;

// Before Gen 5 Transform copies Hidden Power too.
const Pokemon& HiddenPowersOwner(const Position& battle, const Battler& mon) {
  if (mon.model == MonId::kNone) return mon;
  const Side& side = battle.state().sides[SideOf(mon.model)];
  return side.at(side.PositionOf(mon.model));
}

// It lasts while the Pokémon that keeps it up does, and each of those counts.
void DefineSport(
    RulesBuilder& rules, FieldCondition id, SeatMark mark, Type dampened) {
  const auto take_up = [mark](auto& e) {
    // From Gen 4 Showdown gives it to the first of its user's side.
    const Battler& keeper = e.turn.generation() >= 4 && e.source->has_hp()
                                ? *e.turn.Standing(e.source->side())[0]
                                : *e.source;
    e.FailIf(MarksOf(e.turn, keeper).Has(mark));
    MarksOf(e.turn, keeper).Add(mark);
  };
  rules.Remove(id).Define(id, On([=](Start& e) { take_up(e); }),
      On([=](Restart& e) { take_up(e); }), On([=](Power& e) {
        if (e.move.type != dampened) return;
        const auto keepers = std::ranges::count_if(e.battle.state().older.marks,
            [=](auto marks) { return marks.Has(mark); });
        // A written position need not name one.
        for (int i = 0; i < keepers || i == 0; ++i)
          e.Scale(e.battle.generation() == 5 ? 1352 : kHalf);
      }).At(PowerOrder::kSport));
}

void DefineConditions(RulesBuilder& rules) {
  rules.Define(Status::kSleep, On([](Start& e, Battler& self) {
    self.sleep_memory = self.status_count;
  }).Since(5),
      On([](SwitchIn& e, Battler& self) {
        if (self.sleep_memory != 0) self.status_count = self.sleep_memory;
      }).Since(5));
  rules.Define(kRest, On([](Apply& e) {
    if (e.target.status == Status::kSleep)
      e.target.sleep_memory = e.target.status_count;
  }).Since(5));
  rules.Define({Weather::kHail, Weather::kRain, Weather::kSand, Weather::kSun},
      On([](Start& e) {
        if (e.cause.Is(EffectKind::kAbility))
          e.turn.state().field.weather_turns = 0;
      }));
  rules.Redefine(
      Volatile::kGem, On(kUser, [](Power& e) { e.Scale(kHalfMore); }));
  rules.Remove(Volatile::kMinimize, Hook::kSureHit);
  DefineSport(
      rules, FieldCondition::kMudSport, SeatMark::kMudSport, Type::kElectric);
  DefineSport(
      rules, FieldCondition::kWaterSport, SeatMark::kWaterSport, Type::kFire);
}

void DefineTypeChanges(RulesBuilder& rules) {
  rules.Redefine(kCamouflage, On([](Apply& e) {
    const bool plain = e.turn.generation() <= 4;
    e.FailIf((plain && e.turn.HasType(e.target, Type::kNormal)) ||
             !e.turn.SetTypes(e.target, plain ? Type::kNormal : Type::kGround));
  }));
  rules.Redefine(kConversion, On([](Apply& e) {
    SmallList<Type, kMaxMoves> types;
    for (int i = 0; i < e.user.move_count(); ++i) {
      const Move move = e.user.moves[i].id;
      const Type type = e.turn.dex()[move].type;
      if ((move != kConversion || e.turn.generation() <= 3) &&
          type != Type::kTypeless && !e.turn.HasType(e.user, type)) {
        types.push_back(type);
      }
    }
    e.FailIf(types.empty() ||
             !e.turn.SetTypes(e.user, types[e.turn.Pick(types.size())]));
  }));
  rules.Redefine(kSoak,
      On([](Apply& e) { e.FailIf(!e.turn.SetTypes(e.target, Type::kWater)); }));
  rules.Redefine(kHiddenPower, On([](ModifyType& e) {
    e.move.type = HiddenPowersOwner(e.turn, e.user).hidden_power_type;
  }),
      On([](StartingPower& e) {
        e.value = HiddenPowerStrength(
            e.battle.dex(), HiddenPowersOwner(e.battle, e.user).training.ivs);
      }));
}

void DefineMoves(RulesBuilder& rules) {
  rules.Redefine({kAromatherapy, kHealBell}, On([](Apply& e) {
    Side& side = e.turn.side(e.user);
    for (int i = 0; i < side.size; ++i) {
      const Battler* out = e.turn.Find(side.at(i).id);
      const bool deaf =
          e.move.id == kHealBell && OneOf(e.turn.generation(), {3, 4}) &&
          !e.move.Has(kIgnoresAbility) &&
          (out != nullptr ? e.turn.Has(*out, Ability::kSoundproof)
                          : side.at(i).ability == Ability::kSoundproof);
      if (!deaf) e.turn.Cure(side.at(i));
    }
  }));
  rules.Define(kChatter, On([](ModifyMove& e) {
    if (e.user.species != Species::kChatot) e.move.secondaries = {};
    // Sheer Force still finds an effect to drop.
    if (e.turn.Has(e.user, Trait::kDropsAddedEffects))
      e.move.sheer_force = true;
  }));
  rules.Redefine(kDefog, On([](Apply& e) {
    if (!e.target.Has(Volatile::kSubstitute))
      e.turn.Boost(e.target, {.evasion = -1}, &e.user);
    BlowAway(e.turn, e.target.side(), e.target.side());
  }));
  rules.Redefine(kIncinerate, On([](Apply& e) {
    if (e.turn.dex()[e.target.item].is_berry) e.turn.TakeItem(e.target, e.user);
  }));
  rules.Remove(kKnockOff, Hook::kPower);
  rules.Remove(kNaturePower, Hook::kCheckHit)
      .Define(kNaturePower, On([](Apply& e) {
        const int generation = e.turn.generation();
        e.turn.CallMove(e.user, generation == 5   ? kEarthquake
                                : generation == 4 ? kTriAttack
                                                  : kSwift);
      }));
  rules.Remove(kToxic, Hook::kPrepareHit)
      .Remove(kToxic, Hook::kSureHit)
      .Remove(kToxic, Hook::kReach);
}

void DefineAbilities(RulesBuilder& rules) {
  using enum Ability;
  rules.Remove(kKeenEye, Hook::kModifyMove);
  rules.Redefine(kOblivious, On([](Update& e, Battler& self) {
    e.turn.Remove(self, Volatile::kAttract);
  }),
      On([](TryHit& e) {
        if (e.move.id == kCaptivate) BeImmune(e);
      }));
  rules.Remove(kOvercoat, Hook::kTryHit);
  rules.Remove(kSapSipper, Hook::kTryHitSide);
  rules.Redefine(kSereneGrace, On(kUser, [](ModifyMove& e) {
    if (e.move.id == (e.turn.generation() == 5 ? kSecretPower : kChatter))
      return;
    for (Secondary& effect : e.move.secondaries) DoubleChance(e.turn, effect);
    e.move.kings_rock *= 2;
  }).At(Order::kLater));
}

}  // namespace

void DefineGen5(RulesBuilder& rules) {
  DefineConditions(rules);
  DefineTypeChanges(rules);
  DefineMoves(rules);
  DefineAbilities(rules);
}

}  // namespace pokeround::internal
