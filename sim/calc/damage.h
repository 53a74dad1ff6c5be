// The damage of one use of a move, in any generation: every roll of every hit,
// with its working. The move is taken to connect.

#ifndef POKEROUND_SIM_CALC_DAMAGE_H_
#define POKEROUND_SIM_CALC_DAMAGE_H_

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/rules/active_move.h"
#include "mechanics/rules/rules.h"
#include "mechanics/rules/trace.h"
#include "mechanics/state/state.h"
#include "sim/calc/move_use.h"

namespace pokeround::calc {

struct HitDamage {
  std::vector<int> rolls;  // From the lowest roll up. Not capped by HP.
  int power = 0;           // 0 if it skips the formula.
  int effectiveness = 0;   // A power of two.
  bool critical = false;
  std::vector<TraceLine> before_roll;
  std::vector<std::vector<TraceLine>> after_roll;  // For each of `rolls`.
  std::vector<TraceLine> before_power;  // What the starting power comes from.
};

struct MoveDamage {
  ActiveMove move;  // As it strikes.
  // Each hit that it can make, after the lowest rolls of those before; none if
  // it deals no damage. Of a random power, these are for the likeliest.
  std::vector<HitDamage> hits;
  int min_hits = 0;
  int least = 0, most = 0;  // Over all its hits, rolls and powers.
  bool drawn = false;       // Its power is random.
  Effect stopped_by;        // Unless the target's types do it.
};

// Says what is wrong with a use in this position, if anything is.
absl::Status CheckUse(const Rules& rules, const State& state,
                      const MoveUse& use);

namespace internal {
// Refuses a species, an ability or an item that the rules do not have.
absl::Status CheckFighter(const Rules& rules, const Battler& mon);
}  // namespace internal

absl::StatusOr<MoveDamage> CalculateDamage(const Rules& rules,
                                           const State& state,
                                           const MoveUse& use);

namespace internal {
// The same, faster, for `after_roll` stays empty.
absl::StatusOr<MoveDamage> CalculateRolls(const Rules& rules,
                                          const State& state,
                                          const MoveUse& use);
}  // namespace internal

// The stats that a move reads for its damage.
Stat AttackStatOf(const MoveData& move);
Stat DefenseStatOf(const MoveData& move);

// In tenths of a percent, rounded down.
constexpr int Permille(int damage, int max_hp) {
  return static_cast<int>(int64_t{damage} * 1000 / max_hp);
}

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_DAMAGE_H_
