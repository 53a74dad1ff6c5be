#include "sim/calc/damage.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mechanics/rules/effect_names.h"
#include "mechanics/rules/gimmicks.h"
#include "sim/calc/explain.h"
#include "sim/calc/rehearsal.h"
#include "util/status_macros.h"

namespace pokeround::calc {
namespace {

constexpr int kMaxPower = 9999;

enum class Steps : bool { kUpToRoll, kAll };

void RollAll(const Hit& hit, Steps steps, HitDamage& out) {
  const int rolls = hit.rolls();
  out.power = hit.power;
  out.effectiveness = hit.effectiveness;
  out.rolls.reserve(rolls);
  for (int roll = rolls - 1; roll >= 0; --roll) {
    Recorder recorder;
    out.rolls.push_back(
        hit.Damage(roll, steps == Steps::kAll ? &recorder : nullptr));
    if (steps == Steps::kAll)
      out.after_roll.push_back(std::move(recorder.lines));
  }
}

void AddUp(MoveDamage& damage) {
  damage.min_hits = std::min<int>(damage.min_hits, std::ssize(damage.hits));
  for (int i = 0; i < std::ssize(damage.hits); ++i) {
    const auto [least, most] = std::ranges::minmax(damage.hits[i].rolls);
    if (i < damage.min_hits) damage.least += least;
    damage.most += most;
  }
}

MoveDamage Rehearse(internal::Rehearsal& rehearsal, Steps steps) {
  MoveDamage damage = {.min_hits = rehearsal.min_hits()};
  const int hits = rehearsal.Reach() ? rehearsal.max_hits() : 0;
  damage.stopped_by = rehearsal.stopped_by();
  while (std::ssize(damage.hits) < hits) {
    if (rehearsal.repeats_first_hit() && !damage.hits.empty()) {
      damage.hits.push_back(damage.hits.front());
      continue;
    }
    Recorder recorder, power_recorder;
    recorder.lines.reserve(16);
    const auto [hit, direct, critical] =
        rehearsal.Strike(&recorder, &power_recorder);
    if (!hit && direct.value_or(0) <= 0) break;
    HitDamage& out = damage.hits.emplace_back();
    if (!hit) {
      out.rolls = {*direct};
      continue;
    }
    out.critical = critical;
    out.before_roll = std::move(recorder.lines);
    out.before_power = std::move(power_recorder.lines);
    RollAll(*hit, steps, out);
  }
  damage.move = rehearsal.move();
  AddUp(damage);
  return damage;
}

absl::StatusOr<MoveDamage> Calculate(const Rules& rules, const State& state,
                                     const MoveUse& use, Steps steps) {
  POKEROUND_RETURN_IF_ERROR(CheckUse(rules, state, use));
  internal::Rehearsal likeliest(rules, state, use);
  MoveDamage damage = Rehearse(likeliest, steps);
  for (int outcome = 0; outcome < likeliest.own_outcomes(); ++outcome) {
    internal::Rehearsal rehearsal(rules, state, use, outcome);
    const MoveDamage other = Rehearse(rehearsal, Steps::kUpToRoll);
    damage.drawn |= other.least != damage.least || other.most != damage.most;
    damage.least = std::min(damage.least, other.least);
    damage.most = std::max(damage.most, other.most);
  }
  return damage;
}

}  // namespace

absl::Status internal::CheckFighter(const Rules& rules, const Battler& mon) {
  // The species of later games have figures; those of other rules have none.
  if (rules.dex()[mon.species].base_stats[Stat::kHp] == 0) {
    return absl::InvalidArgumentError(
        absl::StrCat(NameOf(mon.species), " is not in ", NameOf(rules.game())));
  }
  for (const Effect effect : {Effect(mon.ability), Effect(mon.item)}) {
    if (rules.Implements(effect)) continue;
    return absl::UnimplementedError(
        absl::StrCat(NameOf(effect), " is not implemented in these rules"));
  }
  return absl::OkStatus();
}

absl::Status CheckUse(const Rules& rules, const State& state,
                      const MoveUse& use) {
  const auto refuse = [](const auto&... why) {
    return absl::InvalidArgumentError(absl::StrCat(why...));
  };
  const auto stands = [&](int seat) {
    return seat >= 0 && seat < kSeats && state.at(seat).on_field() &&
           state.at(seat).hp != 0;
  };
  if (!stands(use.user)) return refuse("nobody stands in the user's seat");
  if (!stands(use.target)) return refuse("nobody stands in the target's seat");
  for (const int seat : {use.user, use.target})
    POKEROUND_RETURN_IF_ERROR(internal::CheckFighter(rules, state.at(seat)));
  if (NameOf(use.move).empty()) return refuse("a move is needed");
  const Dex& dex = rules.dex();
  const MoveData& move = dex[use.move];
  const std::string_view name = NameOf(use.move);
  const Battler& user = state.at(use.user);
  if (!move.exists) return refuse(name, " is not in ", NameOf(dex.game));
  if (!rules.Implements(use.move))
    return absl::UnimplementedError(absl::StrCat(name, " is not implemented"));
  if (move.Has(kZMove | kMaxMove))
    return refuse("name the move that ", name, " is made from");
  if (use.user == use.target && move.category != Category::kStatus)
    return refuse(name, " cannot aim at its user");
  if (use.z_move && ZMoveOf(dex, user, use.move) == Move::kNone)
    return refuse(NameOf(user.species), " holds no Z-Crystal for ", name);
  if (use.power < 0 || use.power > kMaxPower)
    return refuse("the power must be from 1 to ", kMaxPower);
  if (use.hits == 0) return absl::OkStatus();
  if (move.max_hits == 0) return refuse(name, " has no number of hits to set");
  const int fewest = move.Has(kAccuracyEachHit) ? 1 : move.min_hits;
  if (use.hits < fewest || use.hits > move.max_hits)
    return refuse(name, " hits from ", fewest, " to ", move.max_hits, " times");
  return absl::OkStatus();
}

absl::StatusOr<MoveDamage> CalculateDamage(const Rules& rules,
                                           const State& state,
                                           const MoveUse& use) {
  return Calculate(rules, state, use, Steps::kAll);
}

absl::StatusOr<MoveDamage> internal::CalculateRolls(const Rules& rules,
                                                    const State& state,
                                                    const MoveUse& use) {
  return Calculate(rules, state, use, Steps::kUpToRoll);
}

Stat AttackStatOf(const MoveData& move) {
  if (move.attack_stat != Stat::kHp) return move.attack_stat;
  return move.category == Category::kPhysical ? Stat::kAtk : Stat::kSpa;
}

Stat DefenseStatOf(const MoveData& move) {
  if (move.defense_stat != Stat::kHp) return move.defense_stat;
  return move.category == Category::kPhysical ? Stat::kDef : Stat::kSpd;
}

}  // namespace pokeround::calc
