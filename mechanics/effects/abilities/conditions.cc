// Abilities that ward off or cure statuses, and guard or bend stages.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "mechanics/effects/shapes.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Ability;

using StatusSet = EnumSet<Status, uint8_t>;
constexpr StatusSet kPoisons = {Status::kPoison, Status::kToxic};

void DefineWard(RulesBuilder& rules, std::initializer_list<Effect> abilities,
    StatusSet statuses) {
  rules.Define(abilities,
      On([=](TryStatus& e) { e.FailIf(statuses.Has(e.what)); }),
      On([=](Update& e, Battler& self) {
        if (statuses.Has(self.status)) e.turn.Cure(self);
      }));
}

Part Wards(Volatile id, Scope scope = kTarget) {
  return On(scope, [=](TryVolatile& e) { e.FailIf(e.what == id); });
}

Part Sheds(Volatile id) {
  return On([=](Update& e, Battler& self) {
    if (self.Has(id)) e.turn.Remove(self, id);
  });
}

void KeepStage(TryBoost& e, Stat stat) {
  e.turn.Mention(
      AsideKind::kStageKept, &e.target, e.source, {}, static_cast<int>(stat));
  e.Prevent(stat);
}

Part Guards(Stat stat) {
  return On([=](TryBoost& e) {
    if (e.source != &e.target && e.what[stat] < 0) KeepStage(e, stat);
  });
}

void CureSideOfPoison(Turn& turn, Battler& self) {
  for (Battler* mon : turn.Standing(self.side())) {
    if (mon->poisoned()) turn.Cure(*mon);
  }
}

void DefineWards(RulesBuilder& rules) {
  DefineWard(rules, {kImmunity, kPastelVeil}, kPoisons);
  DefineWard(rules, {kLimber}, {Status::kParalysis});
  DefineWard(rules, {kInsomnia, kVitalSpirit}, {Status::kSleep});
  DefineWard(
      rules, {kWaterVeil, kWaterBubble, kThermalExchange}, {Status::kBurn});
  DefineWard(rules, {kMagmaArmor}, {Status::kFreeze});
  rules.Define(
      {kInsomnia, kVitalSpirit, kPurifyingSalt}, Wards(Volatile::kYawn));
  rules.Define({kComatose, kPurifyingSalt}, On([](TryStatus& e) { e.Fail(); }));
  rules.Define(kComatose, Trait::kAlwaysAsleep);
  rules.Define(kLeafGuard,
      On([](TryStatus& e) { e.FailIf(e.turn.InSun(e.target)); }),
      On([](TryVolatile& e) {
        e.FailIf(e.what == Volatile::kYawn && e.turn.InSun(e.target));
      }));
  rules.Define(kInnerFocus, Wards(Volatile::kFlinch));
  rules.Define(
      kOwnTempo, Wards(Volatile::kConfusion), Sheds(Volatile::kConfusion));
  rules.Define(kOblivious, Wards(Volatile::kAttract), Sheds(Volatile::kAttract),
      Sheds(Volatile::kTaunt), On([](TryHit& e) {
        if (OneOf(e.move.id, {Move::kAttract, Move::kCaptivate, Move::kTaunt}))
          BeImmune(e);
      }));
}

void DefineVeils(RulesBuilder& rules) {
  rules.Define(kSweetVeil, Wards(Volatile::kYawn, kTargetsSide),
      On(kTargetsSide,
          [](TryStatus& e) { e.FailIf(e.what == Status::kSleep); }));
  rules.Define(kPastelVeil,
      On(kTargetsSide, [](TryStatus& e) { e.FailIf(kPoisons.Has(e.what)); }),
      On([](Start& e, Battler& self) { CureSideOfPoison(e.turn, self); }),
      On(kAnyone,
          [](SwitchIn& e, Battler& self) { CureSideOfPoison(e.turn, self); }));
  rules.Define(kAromaVeil, On(kTargetsSide, [](TryVolatile& e) {
    e.FailIf(OneOf(e.what,
        {Volatile::kAttract, Volatile::kDisable, Volatile::kEncore,
            Volatile::kHealBlock, Volatile::kTaunt, Volatile::kTorment}));
  }));
  rules.Define(kFlowerVeil,
      On(kTargetsSide,
          [](TryBoost& e) {
            if (e.turn.HasType(e.target, Type::kGrass)) PreventDrops(e);
          }),
      On(kTargetsSide,
          [](TryStatus& e) {
            e.FailIf(e.by_other() && e.cause != Volatile::kYawn &&
                     e.turn.HasType(e.target, Type::kGrass));
          }),
      On(kTargetsSide, [](TryVolatile& e) {
        e.FailIf(e.what == Volatile::kYawn &&
                 e.turn.HasType(e.target, Type::kGrass));
      }));
}

void DefineCures(RulesBuilder& rules) {
  rules.Define(
      kNaturalCure, On([](SwitchOut& e, Battler& self) { e.turn.Cure(self); }));
  rules.Define(kRegenerator, On([](SwitchOut& e, Battler& self) {
    e.turn.SetHp(self, e.turn.Hp(self) + self.stats[Stat::kHp] / 3);
  }));
  rules.Define(kShedSkin, On([](EndOfTurn& e, Battler& self) {
    if (self.status != Status::kNone && e.turn.Chance(33, 100))
      e.turn.Cure(self);
  }).At(EndOfTurnOrder::kUpkeep));
  const int tenths = rules.dex().game == Game::kChampions ? 5 : 3;
  rules.Define(kHealer, On([=](EndOfTurn& e, Battler& self) {
    Battler* ally = e.turn.AllyOf(self);
    if (ally != nullptr && ally->status != Status::kNone &&
        e.turn.Chance(tenths, 10)) {
      e.turn.Cure(*ally);
    }
  }).At(EndOfTurnOrder::kUpkeep));
  rules.Define(kSynchronize, On([](AfterStatus& e, Battler& self) {
    if (e.by_other() && e.source->on_field() &&
        e.cause != SideCondition::kToxicSpikes &&
        !OneOf(e.what, {Status::kSleep, Status::kFreeze})) {
      e.turn.Mention(self);
      e.turn.Inflict(*e.source, e.what, &self);
    }
  }));
}

Part Multiplies(int factor) {
  return On([=](ChangeBoost& e) {
    if (e.cause != Rule::kZPower) {
      ForEachStage([&](Stat stat) {
        e.what[stat] = static_cast<int8_t>(e.what[stat] * factor);
      });
    }
  });
}

Part Defies(Boosts boosts) {
  return On([=](AfterEachBoost& e, Battler& self) {
    if (e.by_foe() && e.what < 0) e.turn.Boost(self, boosts);
  });
}

bool Intimidated(const TryBoost& e) {
  return e.cause == kIntimidate && e.what.atk != 0;
}

void DefineStageAbilities(RulesBuilder& rules) {
  rules.Define({kClearBody, kWhiteSmoke, kFullMetalBody},
      On([](TryBoost& e) { PreventDrops(e); }));
  rules.Define(kHyperCutter, Guards(Stat::kAtk));
  rules.Define(kBigPecks, Guards(Stat::kDef));
  rules.Define({kKeenEye, kMindsEye}, Guards(Stat::kAccuracy));
  rules.Define(kIlluminate, Guards(Stat::kAccuracy).Since(9));
  rules.Define(
      {kInnerFocus, kOwnTempo, kOblivious, kScrappy}, On([](TryBoost& e) {
        if (Intimidated(e)) KeepStage(e, Stat::kAtk);
      }).Since(8));
  rules.Define(kGuardDog, On([](TryBoost& e, Battler& self) {
    if (!Intimidated(e)) return;
    e.Prevent(Stat::kAtk);
    e.turn.Boost(self, {.atk = 1});
  }).At(Order::kEarlier));
  rules.Define(kMirrorArmor, On([](TryBoost& e, Battler& self) {
    if (!e.by_other() || e.cause == kMirrorArmor) return;
    ForEachStage([&](Stat stat) {
      if (e.what[stat] >= 0) return;
      const Boosts reflected = OneStat(stat, e.what[stat]);
      e.Prevent(stat);
      e.turn.Mention(self);
      e.turn.Boost(*e.source, reflected, &self);
    });
  }));
  rules.Define(kContrary, Multiplies(-1));
  rules.Define(kSimple, Multiplies(2));
  rules.Define(kDefiant, Defies({.atk = 2}));
  rules.Define(kCompetitive, Defies({.spa = 2}));
  rules.Define(kUnaware, Trait::kIgnoresStages);
  rules.Define(kSteadfast,
      On([](Flinched& e, Battler& self) { e.turn.Boost(self, {.spe = 1}); }));
  rules.Define(kSpeedBoost, On([](EndOfTurn& e, Battler& self) {
    if (self.Is(Flag::kSettled)) e.turn.Boost(self, {.spe = 1});
  }).At(EndOfTurnOrder::kLateEffects));
  rules.Define(kMoody, On([](EndOfTurn& e, Battler& self) {
    const Stat last = e.turn.generation() >= 8 ? Stat::kSpe : Stat::kEvasion;
    Boosts plan;
    const Stat raised = PlanRandomRaise(e.turn, self, last, plan);
    SmallList<Stat, kCountOf<Stat>> others;
    ForEachStage([&](Stat stat) {
      if (stat <= last && stat != raised && self.boosts[stat] > -6)
        others.push_back(stat);
    });
    if (!others.empty()) plan[others[e.turn.Pick(others.size())]] = -1;
    e.turn.Boost(self, plan);
  }).At(EndOfTurnOrder::kLateEffects));
}

// Copies the foes' raised stages at the next lull. They wait in
// `memory`, four bits each. `claim` says whether it may go ahead.
template <typename Claim>
void DefineBoostMirror(RulesBuilder& rules, Effect effect,
    uint32_t Battler::* memory, Claim claim) {
  const auto shift = [](Stat stat) { return 4 * (static_cast<int>(stat) - 1); };
  const auto copy = [=](Turn& turn, Battler& self) {
    const uint32_t waiting = std::exchange(self.*memory, 0);
    if (waiting == 0 || !claim(turn, self)) return;
    Boosts boosts;
    ForEachStage([&](Stat stat) {
      boosts[stat] = static_cast<int8_t>(waiting >> shift(stat) & 15);
    });
    turn.Boost(self, boosts);
  };
  rules.Define(effect, On(kTargetsFoes, [=](AfterBoost& e, Battler& self) {
    if (e.cause == kOpportunist || e.cause == Item::kMirrorHerb) return;
    ForEachStage([&](Stat stat) {
      const int room = 15 - static_cast<int>(self.*memory >> shift(stat) & 15);
      self.*memory += std::clamp<int>(e.what[stat], 0, room) << shift(stat);
    });
  }));
  Define(rules,
      Errand{.id = effect,
          .after_switch = SwitchInOrder::kMimicBoosts,
          .after_tera = true},
      copy);
}

}  // namespace

void DefineConditionAbilities(RulesBuilder& rules) {
  DefineWards(rules);
  DefineVeils(rules);
  DefineCures(rules);
  DefineStageAbilities(rules);
  DefineBoostMirror(rules, kOpportunist, &Battler::ability_memory,
      [](Turn&, Battler&) { return true; });
  DefineBoostMirror(rules, Item::kMirrorHerb, &Battler::item_memory,
      [](Turn& turn, Battler& self) { return turn.UseItem(self); });
}

}  // namespace pokeround::internal
