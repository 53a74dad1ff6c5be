// How Gen 2's moves differ from Gen 3's.

#include "mechanics/effects/older_games.h"

namespace pokeround::internal {
namespace {

using enum Move;

// It returns the last hit of the turn, if its foe chose that move itself.
// Hidden Power is physical for this.
void DefineCounter(
    RulesBuilder& rules, Move move, Volatile waiting, Category returned) {
  const auto note = [=](auto& e, int damage) {
    const bool counts = e.turn.dex()[e.move.id].category == returned &&
                        e.move.id == e.user.last_move && !e.move.delayed;
    e.target.volatiles.count(waiting) = counts ? 1 + e.user.seat : 0;
    e.target.volatiles.amount(waiting) = counts ? 2 * damage : 0;
  };
  rules.Remove(waiting).Define(waiting, Trait::kNotPassed, Lasts(1),
      On([=](Struck& e) {
        if (!e.move.is_status() && !e.on_self()) note(e, e.damage());
      }),
      On([=](SubstituteHit& e) { note(e, 0); }));
  rules.Redefine(move,
      On([=](FixedDamage& e) { e.value = e.user.volatiles.amount(waiting); }));
}

// It goes up two stages at a time, and stops one short of the cap.
void BeatDrum(Apply& e) {
  Battler& mon = e.user;
  if (mon.boosts.atk == 6) return e.Fail();
  if (e.turn.HpAtMost(mon, 1, 2)) {
    e.turn.Boost(mon, {.atk = 2});
    return e.Fail();
  }
  e.turn.PayHp(mon, mon.max_hp / 2);
  Battler trial = mon;
  while (trial.boosts.atk < 6) {
    const bool capped =
        Gen2Stat(e.turn, trial, Stat::kAtk, false) >= kGameBoyMaxStat;
    trial.boosts.atk =
        static_cast<int8_t>(std::min(6, trial.boosts.atk + 2) - capped);
    if (capped) break;
  }
  e.turn.Boost(mon, OneStat(Stat::kAtk, trial.boosts.atk - mon.boosts.atk));
}

void Pursue(BeforeSwitchOut& e, Battler& self) {
  const bool encored_otherwise =
      self.Has(Volatile::kEncore) &&
      self.volatiles.move(Volatile::kEncore) != kPursuit;
  if (!self.has_hp() || encored_otherwise || !e.turn.CancelMove(self)) return;
  if (self.speed < e.target.speed ||
      (self.speed == e.target.speed && e.turn.Chance(1, 2)))
    e.turn.Remove(e.target, Volatile::kDestinyBond);
  e.turn.MoveAtOnce(self, kPursuit, e.target);
}

void DefineRequirements(RulesBuilder& rules) {
  rules.Define(kForesight,
      On([](CheckHit& e) { e.FailIf(e.target.Has(Volatile::kForesight)); }));
  rules.Redefine({kLockOn, kMindReader}, On([](CheckHit& e) {
    e.FailIf(
        e.target.Has(Volatile::kForesight) || e.target.Has(Volatile::kLockOn));
  }));
  rules.Define({kRoar, kWhirlwind},
      On([](CheckHit& e) { e.FailIf(e.turn.AnyoneWillAct()); }).Since(2));
  rules.Define(kSwagger, On([](CheckHit& e) {
    e.FailIf(
        e.target.boosts.atk == 6 || AtGen2Cap(e.turn, e.target, Stat::kAtk));
  }));
  rules.Define(
      kReturn, On([](CheckHit& e) { e.FailIf(e.user.happiness < 3); }));
  rules.Define(
      kFrustration, On([](CheckHit& e) { e.FailIf(e.user.happiness > 252); }));
  rules.Remove(kSketch).Define(kSketch, On([](Apply& e) { e.Fail(); }));
  for (const Move move : {kFissure, kGuillotine, kHornDrill}) {
    rules.Remove(move).Define(move,
        On([](MayAffect& e) { e.FailIf(e.user.level() < e.target.level()); }));
  }
}

}  // namespace

void DefineGen2Moves(RulesBuilder& rules) {
  DefineCounter(rules, kCounter, Volatile::kCounter, Category::kPhysical);
  DefineCounter(rules, kMirrorCoat, Volatile::kMirrorCoat, Category::kSpecial);
  DefineRequirements(rules);
  rules.Redefine(kBellyDrum, On([](Apply& e) { BeatDrum(e); }));
  rules.Remove(kLowKick).Define(kLowKick);
  rules.Redefine(kMirrorMove, On([](Apply& e) {
    const Move move = e.turn.AtLocation(e.user, 1).last_move;
    if (move == kNone || e.user.Knows(move)) return e.Fail();
    e.turn.CallMove(e.user, move);
  }));
  // Its memory is its damage.
  rules.Redefine(kPsywave, On([](BeforeDamage& e) {
    e.move.memory = 1 + e.turn.Pick(std::max(1, e.user.level() * 3 / 2 - 1));
  }),
      On([](FixedDamage& e) {
        e.value = e.move.memory != 0 ? e.move.memory
                                     : std::max(1, e.user.level() * 3 / 4);
      }));
  rules.Remove(kPursuit, Hook::kModifyMove);
  rules.Redefine(Volatile::kPursuit,
      On(kTargetsFoes,
          [](BeforeSwitchOut& e, Battler& self) { Pursue(e, self); }));
  // It works in its sleep too.
  rules.Redefine(kRest, On([](Try& e) { e.FailIf(e.turn.FullHp(e.user)); }),
      On([](Apply& e) {
        e.turn.ForceStatus(e.user, Status::kSleep, &e.user);
        if (e.user.status != Status::kSleep) return e.Fail();
        e.user.marks.Remove(Mark::kSleptByFoe);
        e.user.status_count = 3;
        e.turn.Heal(e.user, e.user.max_hp, &e.user);
      }));
  rules.Remove(kThief).Define(kThief, On([](AddedEffect& e) {
    if (e.user.item == Item::kNone)
      HandOver(e.turn, e.target, e.user, e.user, false);
  }));
  // Its memory is the status that it would inflict.
  rules.Remove(kTriAttack)
      .Define(kTriAttack, On([](Apply& e) {
        constexpr std::array kStatuses = {
            Status::kParalysis, Status::kFreeze, Status::kBurn};
        e.move.memory =
            static_cast<uint16_t>(kStatuses[e.turn.Pick(kStatuses.size())]);
      }).Since(2),
          On([](AddedEffect& e) {
            e.turn.Inflict(
                e.target, static_cast<Status>(e.move.memory), &e.user);
          }));
}

}  // namespace pokeround::internal
