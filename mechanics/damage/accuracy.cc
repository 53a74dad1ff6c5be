#include "mechanics/damage/accuracy.h"

#include <algorithm>
#include <array>

#include "mechanics/damage/older.h"
#include "mechanics/rules/modifier.h"
#include "mechanics/rules/queries.h"

namespace pokeround {
namespace {

int AccuracyStage(const Position& battle, const Battler& user,
                  const Battler& target) {
  const bool ignored =
      user.boosts.accuracy == 0 ||
      (&user != &target && battle.Keeps(target, Trait::kIgnoresStages));
  return ignored ? 0 : user.boosts.accuracy;
}

int EvasionStage(const Position& battle, const Battler& user,
                 const Battler& target, const ActiveMove& move) {
  const int stage = target.boosts.evasion;
  if (stage == 0 || move.Has(kIgnoresEvasion) ||
      (stage > 0 && battle.Has(target, Trait::kCannotEvade))) {
    return 0;
  }
  return &user != &target && user.has_hp() &&
                 battle.Keeps(user, Trait::kIgnoresStages)
             ? 0
             : stage;
}

int StageNumerator(int stage) { return 3 + std::max(stage, 0); }
int StageDenominator(int stage) { return 3 - std::min(stage, 0); }

int WithModifiers(const Position& battle, const Battler& user,
                  const Battler& target, const ActiveMove& move, int accuracy) {
  if (!battle.Hears(Hook::kAccuracy, user, target)) return accuracy;
  Accuracy query(battle, user, target, move);
  query.value = accuracy;
  battle.Send(query, &user, target);
  return Modify(query.value, query.chain);
}

// Gens 3 and 4 apply each stage by itself, and the modifiers last.
int OlderHitChance(const Position& battle, const Battler& user,
                   const Battler& target, const ActiveMove& move) {
  using internal::Binary64;
  const int up = AccuracyStage(battle, user, target),
            down = -EvasionStage(battle, user, target, move);
  if (up == 0 && down == 0 && !battle.Hears(Hook::kAccuracy, user, target))
    return move.accuracy;
  Accuracy query(battle, user, target, move);
  query.value = move.accuracy;
  Binary64 chance(std::max(0, battle.Send(query, &user, target).value));
  for (const int stage : {internal::FeltStage(battle, user, up),
                          internal::FeltStage(battle, target, down)}) {
    const Binary64 factor(3 + std::abs(stage), 3);
    chance = stage > 0 ? chance * factor : chance / factor;
  }
  return internal::Resolve(query, chance).Ceil();
}

}  // namespace

int HitChance(const Position& battle, const Battler& user,
              const Battler& target, const ActiveMove& move) {
  if (battle.generation() <= 4) [[unlikely]]
    return OlderHitChance(battle, user, target, move);
  const int accuracy = WithModifiers(battle, user, target, move, move.accuracy);
  const int stage = std::clamp(AccuracyStage(battle, user, target) -
                                   EvasionStage(battle, user, target, move),
                               -6, 6);
  return stage == 0
             ? accuracy
             : accuracy * StageNumerator(stage) / StageDenominator(stage);
}

int LaterHitChance(const Position& battle, const Battler& user,
                   const Battler& target, const ActiveMove& move) {
  if (battle.generation() <= 4)
    return OlderHitChance(battle, user, target, move);
  const int up = AccuracyStage(battle, user, target);
  const int down = -EvasionStage(battle, user, target, move);
  const int num = move.accuracy * StageNumerator(up) * StageNumerator(down);
  const int den = StageDenominator(up) * StageDenominator(down);
  // Showdown keeps the fraction here, and modifies only a whole number.
  if (num % den != 0) return static_cast<int>(RoundUp(num, den));
  return WithModifiers(battle, user, target, move, num / den);
}

int CriticalOdds(const Position& battle, const Battler& user,
                 const Battler& target, const ActiveMove& move) {
  constexpr std::array kOdds = {24, 8, 2, 1}, kGen6Odds = {16, 8, 2, 1};
  constexpr std::array kOlderOdds = {16, 8, 4, 3, 2};
  if (battle.Hears(Hook::kMayCrit, user, target)) {
    MayCrit query(battle, user, target, move);
    if (!battle.Send(query, &user, target).ok()) return 0;
  }
  if (move.Has(kAlwaysCritical)) return 1;
  int stage = move.critical_stage;
  if (battle.Hears(Hook::kCriticalStage, user, target)) {
    CriticalStage query(battle, user, target, move);
    stage = battle.Send(query, &user, target).stage;
  }
  if (battle.generation() >= 7) [[likely]]
    return kOdds[std::min(stage, CriticalStage::kCertain)];
  if (battle.generation() == 6)
    return kGen6Odds[std::min(stage, CriticalStage::kCertain)];
  // A future move's damage is worked out as that of no move.
  return move.id == Move::kNone ? 0 : kOlderOdds[std::min(stage, 4)];
}

}  // namespace pokeround
