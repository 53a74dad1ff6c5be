// Moves that work on stats and stages beyond a plain change.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

Part SwapsStages(EnumSet<Stat, uint8_t> stats) {
  return On([=](Apply& e) {
    Boosts own = e.user.boosts, other = e.target.boosts;
    stats.ForEach([&](Stat stat) { std::swap(own[stat], other[stat]); });
    e.turn.SetBoosts(e.user, own);
    e.turn.SetBoosts(e.target, other);
  });
}

void SetStat(Battler& mon, Stat stat, int value) {
  mon.stats[stat] = value;
  mon.flags.Add(Flag::kStatsAltered);
}

Part Splits(Stat first, Stat second) {
  return On([=](Apply& e) {
    for (Stat stat : {first, second}) {
      const int mean = (e.user.stats[stat] + e.target.stats[stat]) / 2;
      SetStat(e.user, stat, mean);
      SetStat(e.target, stat, mean);
    }
  });
}

void SwapAttackAndDefense(Battler& mon) {
  const int attack = mon.stats[Stat::kAtk];
  SetStat(mon, Stat::kAtk, mon.stats[Stat::kDef]);
  SetStat(mon, Stat::kDef, attack);
}

// The move's stages, at a price in hundredths of the user's HP.
void DefinePaidBoost(RulesBuilder& rules, Move move, int percent) {
  rules.Define(move, On([=](Try& e) {
    e.FailIf(e.turn.HpAtMost(e.user, percent, 100) || e.user.max_hp == 1);
  }),
      On([](CheckHit& e) {
        e.FailIf(!e.turn.Boost(e.user, std::exchange(e.move.boosts, {})));
      }),
      On([=](Apply& e) {
        e.turn.PayHp(e.user, e.user.max_hp * percent / 100);
      }));
}

bool PassesMaxGuard(Apply& e, Battler& mon) {
  return !mon.Has(Volatile::kMaxGuard) ||
         e.turn.Run<TryHit>(e.user, mon, e.move) == Outcome::kDone;
}

Part Magnetizes(Boosts boosts) {
  return On([=](Apply& e) {
    bool raised = false;
    for (Battler* mon : e.turn.Standing(e.user.side())) {
      const bool magnetic =
          e.turn.Has(*mon, Ability::kPlus) || e.turn.Has(*mon, Ability::kMinus);
      raised |= magnetic && PassesMaxGuard(e, *mon) &&
                e.turn.Boost(*mon, boosts, &e.user);
    }
    e.FailIf(!raised);
  });
}

// See kStockpile in volatiles.h for the count.
void Stockpile(Turn& turn, Battler& mon) {
  turn.Mention(
      mon, nullptr, {}, mon.volatiles.count(Volatile::kStockpile) % 4 + 1);
  const Boosts before = mon.boosts;
  turn.Boost(mon, {.def = 1, .spd = 1});
  mon.volatiles.count(Volatile::kStockpile) +=
      1 + 4 * (mon.boosts.def != before.def) +
      16 * (mon.boosts.spd != before.spd);
}

int Stockpiled(const Battler& mon) {
  return mon.volatiles.count(Volatile::kStockpile) % 4;
}

void DefineStockpile(RulesBuilder& rules) {
  rules.Define(
      kStockpile, On([](Try& e) { e.FailIf(Stockpiled(e.user) == 3); }));
  rules.Define(Volatile::kStockpile, Trait::kNotPassed,
      On([](Start& e, Battler& self) { Stockpile(e.turn, self); }),
      On([](Restart& e, Battler& self) {
        if (Stockpiled(self) == 3) return e.Fail();
        Stockpile(e.turn, self);
      }),
      On([](End& e, Battler& self) {
        const int count = self.volatiles.count(Volatile::kStockpile);
        e.turn.Boost(self, {.def = static_cast<int8_t>(-(count / 4 % 4)),
                               .spd = static_cast<int8_t>(-(count / 16))});
      }));
  rules.Define(kSpitUp, On([](Try& e) { e.FailIf(Stockpiled(e.user) == 0); }),
      On([](StartingPower& e) { e.value = 100 * Stockpiled(e.user); }),
      On([](AfterMove& e) { e.turn.Remove(e.user, Volatile::kStockpile); }));
}

void DefineRawStatMoves(RulesBuilder& rules) {
  rules.Define(kPowerSplit, Splits(Stat::kAtk, Stat::kSpa));
  rules.Define(kGuardSplit, Splits(Stat::kDef, Stat::kSpd));
  rules.Define(kSpeedSwap, On([](Apply& e) {
    const int own = e.user.stats[Stat::kSpe];
    SetStat(e.user, Stat::kSpe, e.target.stats[Stat::kSpe]);
    SetStat(e.target, Stat::kSpe, own);
  }));
  for (Volatile id : {Volatile::kPowerTrick, Volatile::kPowerShift}) {
    rules.Define(id,
        On([](Start& e, Battler& self) { SwapAttackAndDefense(self); }),
        On([](Passed& e, Battler& self) { SwapAttackAndDefense(self); }),
        On([](End& e, Battler& self) { SwapAttackAndDefense(self); }),
        On([=](Restart& e, Battler& self) { e.turn.Remove(self, id); }));
  }
  rules.Define(kAutotomize, On([](CheckHit& e) {
    e.FailIf(
        e.user.boosts.spe == (e.turn.Has(e.user, Ability::kContrary) ? -6 : 6));
  }),
      On([](Apply& e) {
        if (e.user.weight > 1) e.turn.Mention(e.user);
        e.user.weight = std::max(1, e.user.weight - 1000);
      }));
}

void DefineCrowdMoves(RulesBuilder& rules) {
  rules.Define(kGearUp, Magnetizes({.atk = 1, .spa = 1}));
  rules.Define(kMagneticFlux, Magnetizes({.def = 1, .spd = 1}));
  rules.Define(kHaze, On([](Apply& e) {
    for (Battler* mon : e.turn.Actives()) e.turn.SetBoosts(*mon, {});
  }));
  rules.Define(kFlowerShield, On([](Apply& e) {
    bool raised = false;
    for (Battler* mon : e.turn.Actives()) {
      raised |= e.turn.HasType(*mon, Type::kGrass) && PassesMaxGuard(e, *mon) &&
                e.turn.Boost(*mon, {.def = 1}, &e.user);
    }
    e.FailIf(!raised);
  }));
  rules.Define(kRototiller, On([](Apply& e) {
    bool concerned = false;
    for (Battler* mon : e.turn.Actives()) {
      const bool airborne = ImmuneToType(e.turn, *mon, Type::kGround),
                 grass = e.turn.HasType(*mon, Type::kGrass);
      concerned |= airborne || grass;
      if (grass && !airborne) e.turn.Boost(*mon, {.atk = 1, .spa = 1}, &e.user);
    }
    e.FailIf(!concerned);
  }));
}

}  // namespace

void DefineStatMoves(RulesBuilder& rules) {
  using enum Stat;
  rules.Define(kPowerSwap, SwapsStages({kAtk, kSpa}));
  rules.Define(kGuardSwap, SwapsStages({kDef, kSpd}));
  rules.Define(kHeartSwap,
      SwapsStages({kAtk, kDef, kSpa, kSpd, kSpe, kAccuracy, kEvasion}));
  rules.Define(
      kPsychUp, On([](Apply& e) { e.turn.CopyBoosts(e.user, e.target); }));
  rules.Define(
      kClearSmog, On([](Apply& e) { e.turn.SetBoosts(e.target, {}); }));
  rules.Define(kTopsyTurvy, On([](Apply& e) {
    Boosts inverted;
    ForEachStage([&](Stat stat) {
      inverted[stat] = static_cast<int8_t>(-e.target.boosts[stat]);
    });
    e.FailIf(!inverted.any());
    e.turn.SetBoosts(e.target, inverted);
  }));
  rules.Define(kSpectralThief, On([](BeforeHits& e) {
    const Boosts stolen = Raised(e.target.boosts);
    if (!stolen.any()) return;
    e.turn.Mention(e.user, &e.target);
    e.turn.Boost(e.user, stolen);
    Boosts left;
    ForEachStage([&](Stat stat) {
      left[stat] = std::min<int8_t>(0, e.target.boosts[stat]);
    });
    e.turn.SetBoosts(e.target, left);
  }));
  rules.Define(kAcupressure, On([](Apply& e) {
    Boosts plan;
    if (PlanRandomRaise(e.turn, e.target, kEvasion, plan) == kHp)
      return e.Fail();
    e.turn.Boost(e.target, plan, &e.user);
  }));
  rules.Define(kBellyDrum, On([](Apply& e) {
    if (e.turn.HpAtMost(e.user, 1, 2) || e.user.boosts.atk == 6 ||
        e.user.max_hp == 1) {
      return e.Fail();
    }
    e.turn.PayHp(e.user, e.user.max_hp / 2);
    e.turn.Boost(e.user, {.atk = 12});
  }));
  DefinePaidBoost(rules, kClangorousSoul, 33);
  DefinePaidBoost(rules, kFilletAway, 50);
  rules.Define(kVenomDrench, On([](Apply& e) {
    e.FailIf(
        !e.target.poisoned() ||
        !e.turn.Boost(e.target, {.atk = -1, .spa = -1, .spe = -1}, &e.user));
  }));
  rules.Define(kFellStinger, On([](AfterAttack& e) {
    if (!e.target.has_hp()) e.turn.Boost(e.user, {.atk = 3});
  }));
  DefineStockpile(rules);
  DefineRawStatMoves(rules);
  DefineCrowdMoves(rules);
}

}  // namespace pokeround::internal
