// Abilities that answer a hit or a knock-out.

#include <array>
#include <cstdint>

#include "mechanics/effects/shapes.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Ability;

using If = Trigger::If;

constexpr Trigger kSomeTouches = {{If::kContact}, /*percent=*/30};

Part RaisedByType(EnumSet<Type, uint32_t> types, Boosts boosts) {
  return Answers({.types = types}, RaisesOwn(boosts));
}

void DefineContact(RulesBuilder& rules) {
  rules.Define(
      kStatic, Answers(kSomeTouches, InflictsOnAttacker(Status::kParalysis)));
  rules.Define(
      kFlameBody, Answers(kSomeTouches, InflictsOnAttacker(Status::kBurn)));
  rules.Define(
      kPoisonPoint, Answers(kSomeTouches, InflictsOnAttacker(Status::kPoison)));
  rules.Define(kCuteCharm, Answers(kSomeTouches, [](DamagingHit& e) {
    e.turn.Add(e.user, Volatile::kAttract, &e.target);
  }));
  rules.Define(kEffectSpore, Answers(kTouch, [](DamagingHit& e) {
    if (!e.turn.TakesPowder(e.user)) return;
    const Status status =
        std::array{Status::kSleep, Status::kParalysis, Status::kPoison,
            Status::kNone}[e.turn.PickWeighted(std::array{11, 10, 9, 70})];
    if (status != Status::kNone) e.turn.Inflict(e.user, status, &e.target);
  }));
  rules.Define({kRoughSkin, kIronBarbs},
      Answers(kTouch, HurtsAttacker(8)).At(Order::kEarlier));
  rules.Define(
      kAftermath, Answers({{If::kContact, If::kFatal}}, HurtsAttacker(4))
                      .At(Order::kEarlier));
  rules.Define({kGooey, kTanglingHair}, Answers(kTouch, [](DamagingHit& e) {
    e.turn.Mention(e.target);
    e.turn.Boost(e.user, {.spe = -1}, &e.target);
  }));
  for (Ability contagious : {kMummy, kLingeringAroma}) {
    rules.Define(contagious, Answers(kTouch, [=](DamagingHit& e) {
      if (e.user.ability != contagious) e.turn.SetAbility(e.user, contagious);
    }));
  }
  rules.Define(kWanderingSpirit, Answers(kTouch, [](DamagingHit& e) {
    e.turn.SwapAbilities(e.user, e.target);
  }));
  rules.Define(kPerishBody, Answers(kTouch, [](DamagingHit& e) {
    if (e.user.Has(Volatile::kPerishSong)) return;
    e.turn.Mention(e.target);
    e.turn.Add(e.user, Volatile::kPerishSong);
    e.turn.Add(e.target, Volatile::kPerishSong);
  }));
}

// Innards Out returns all that the move has taken, but for the first dart.
void ReturnTheBlow(DamagingHit& e) {
  const int earlier = e.move.Has(kSmartTarget) ? 0 : e.total_damage();
  e.turn.Hurt(e.user, e.target.Undynamaxed(earlier + e.damage()), &e.target);
}

void TakeTheMovesType(AfterHits& e) {
  const Type type = e.move.type;
  if (type == Type::kTypeless || e.turn.HasType(e.target, type)) return;
  e.FailIf(!e.turn.SetTypes(e.target, type));
  if (e.ok()) MisdirectCurse(e.turn, e.target);
}

void DefineOnHit(RulesBuilder& rules) {
  rules.Define(kJustified, RaisedByType({Type::kDark}, {.atk = 1}));
  rules.Define(kThermalExchange, RaisedByType({Type::kFire}, {.atk = 1}));
  rules.Define(kWaterCompaction, RaisedByType({Type::kWater}, {.def = 2}));
  rules.Define(
      kSteamEngine, RaisedByType({Type::kFire, Type::kWater}, {.spe = 6}));
  rules.Define(kRattled,
      RaisedByType({Type::kBug, Type::kDark, Type::kGhost}, {.spe = 1}),
      On([](AfterBoost& e, Battler& self) {
        if (e.cause == kIntimidate && e.what.atk != 0)
          e.turn.Boost(self, {.spe = 1}, e.source);
      }).Since(8));
  rules.Define(kStamina, Answers(kAnyHit, RaisesOwn({.def = 1})));
  rules.Define(kWeakArmor, Answers({{If::kPhysical}}, [](DamagingHit& e) {
    e.turn.Boost(e.target, {.def = -1, .spe = 2});
  }));
  rules.Define(kAngerPoint, On([](Struck& e, Battler& self) {
    if (e.critical()) e.turn.Boost(self, {.atk = 12});
  }));
  rules.Define(kCottonDown, On([](DamagingHit& e, Battler& self) {
    e.turn.Mention(self);
    for (Battler* mon : e.turn.Actives()) {
      if (mon != &self) e.turn.Boost(*mon, {.spe = -1}, &self);
    }
  }));
  rules.Define(kCursedBody, On([](DamagingHit& e, Battler& self) {
    const bool exempt = e.move.Has(kMaxMove | kFutureMove) ||
                        e.move.id == Move::kStruggle ||
                        e.user.Has(Volatile::kDisable);
    if (!exempt && e.turn.Chance(3, 10))
      e.turn.Add(e.user, Volatile::kDisable, &self);
  }));
  rules.Define(kSpicySpray, On([](DamagingHit& e, Battler& self) {
    const bool benched = e.user.seat >= kSeats;
    if (benched && e.turn.rules().Since(Regulation::kMC)) return;
    e.turn.Inflict(e.user, Status::kBurn, &self);
  }));
  const auto charge = [](DamagingHit& e) {
    e.turn.Add(e.target, Volatile::kCharge);
  };
  rules.Define(kElectromorphosis, Answers(kAnyHit, charge).At(Order::kEarlier));
  rules.Define(kWindPower, Answers({{If::kWind}}, charge).At(Order::kEarlier),
      On([](SideConditionStart& e, Battler& self) {
        if (e.what == SideCondition::kTailwind)
          e.turn.Add(self, Volatile::kCharge);
      }));
  rules.Define(
      kInnardsOut, Answers({{If::kFatal}}, ReturnTheBlow).At(Order::kEarlier));
  rules.Define(kSandSpit, Answers(kAnyHit, [](DamagingHit& e) {
    e.turn.SetWeather(Weather::kSand, e.target);
  }));
  rules.Define(kSeedSower, Answers(kAnyHit, [](DamagingHit& e) {
    e.turn.SetTerrain(Terrain::kGrassy, e.target);
  }));
  rules.Define(kToxicDebris, Answers({{If::kPhysical}}, [](DamagingHit& e) {
    e.turn.Add(1 - e.target.side(), SideCondition::kToxicSpikes, e.target);
  }));
  rules.Define(kColorChange,
      Answers<AfterHits>({{If::kAttack, If::kSurvived}}, TakeTheMovesType));
  rules.Define(kLiquidOoze, On(kUser, [](TryHeal& e, Battler& self) {
    if (e.cause != Rule::kDrain && e.cause != Volatile::kLeechSeed &&
        e.cause != Move::kStrengthSap) {
      return;
    }
    e.turn.Hurt(e.target, e.what, &self);
    e.Fail();
  }));
}

// An answer to a move that takes its holder from above half of its HP to half.
struct Fury {
  Ability ability;
  Boosts boosts;
  bool adds_up_darts;  // Else each of Dragon Darts' hits counts by itself.
};

bool FellToHalf(const AfterHits& e, bool adds_up_darts) {
  if (e.on_self() || !e.turn.HpAtMost(e.target, 1, 2)) return false;
  const bool added_up =
      e.move.multi_hit() && (adds_up_darts || !e.move.Has(kSmartTarget));
  const int lost = added_up ? e.total_damage() : e.damage();
  return !e.turn.HpAtMost(e.target, e.target.max_hp / 2 - lost);
}

// The answer comes before a healing berry. While it is due, the ability's
// memory is set.
void DefineFury(RulesBuilder& rules, Fury fury) {
  const bool despite_sheer_force = rules.dex().game == Game::kChampions;
  rules.Define(fury.ability, Trait::kReadsHp,
      On([=](TakeDamage& e, Battler& self) {
        self.ability_memory = e.move != nullptr && !e.move->multi_hit() &&
                              (despite_sheer_force || !e.move->sheer_force);
      }),
      On([](MayEat& e, const Battler& self) {
        using enum Item;
        e.FailIf(self.ability_memory != 0 &&
                 OneOf(e.item,
                     {kAguavBerry, kEnigmaBerry, kFigyBerry, kIapapaBerry,
                         kMagoBerry, kOranBerry, kSitrusBerry, kWikiBerry}));
      }),
      Answers<AfterHits>(kAnyHit,
          [boosts = fury.boosts, darts = fury.adds_up_darts](AfterHits& e) {
            e.target.ability_memory = 0;
            if (FellToHalf(e, darts)) e.turn.Boost(e.target, boosts);
          }));
}

// Before Regulation M-C it is the only one to leave: all who were about to go
// stay.
Part FleesAtHalf(bool alone) {
  return On([=](HalfHp& e, Battler& self) {
    const bool staying =
        self.exit == Exit::kNone && !self.Is(Flag::kBeingDragged);
    if (!staying || !e.turn.CanSwitch(self)) return;
    for (int seat = 0; alone && seat < kSeats; ++seat)
      e.turn.state().at(seat).exit = Exit::kNone;
    self.exit = Exit::kForced;
    e.turn.Announce(self);
  });
}

Part FeedsOnKnockOuts(Stat stat) {
  return On(kUser, [=](KnockOut& e, Battler& self) {
    e.turn.Boost(self, OneStat(stat, e.what));
  });
}

}  // namespace

void DefineReactiveAbilities(RulesBuilder& rules) {
  DefineContact(rules);
  DefineOnHit(rules);
  DefineFury(rules, {kBerserk, {.spa = 1}, /*adds_up_darts=*/false});
  DefineFury(
      rules, {kAngerShell, {.atk = 1, .def = -1, .spa = 1, .spd = -1, .spe = 1},
                 /*adds_up_darts=*/true});
  rules.Define({kEmergencyExit, kWimpOut},
      FleesAtHalf(/*alone=*/true).Before(Regulation::kMC),
      FleesAtHalf(/*alone=*/false).Since(Regulation::kMC));
  rules.Define(
      {kMoxie, kChillingNeigh, kAsOneGlastrier}, FeedsOnKnockOuts(Stat::kAtk));
  rules.Define({kGrimNeigh, kAsOneSpectrier}, FeedsOnKnockOuts(Stat::kSpa));
  rules.Define(
      {kBeastBoost, kEelevate}, On(kUser, [](KnockOut& e, Battler& self) {
        e.turn.Boost(self, OneStat(BestStat(e.turn, self, false), e.what));
      }));
  rules.Define(kSoulHeart, On(kAnyone, [](Faint& e, Battler& self) {
    e.turn.Boost(self, {.spa = 1});
  }).At(Order::kEarly));
  rules.Define({kReceiver, kPowerOfAlchemy},
      On(kTargetsSide, [](Faint& e, Battler& self) {
        if (e.target.ability != kNone &&
            !e.turn.dex()[e.target.ability].Has(kNoReceiver)) {
          e.turn.SetAbility(self, e.target.ability);
        }
      }));
}

}  // namespace pokeround::internal
