// The 16 rolls of many attacks on many defenders, with no allocation per hit.

#ifndef POKEROUND_SIM_CALC_BATCH_H_
#define POKEROUND_SIM_CALC_BATCH_H_

#include <span>

#include "absl/status/status.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/calc/lanes.h"

namespace pokeround::calc {

struct BatchAttack {
  const Battler* user;
  Move move;
  bool z_move = false;
  bool critical = false;
};

// Each attacker takes seat 0 of `scene` in turn, and each defender seat 2. The
// first hit of attack a on defender d goes to rolls[a * defenders.size() + d]:
// zeros if it deals no damage, and equal values for fixed damage. From Gen 5
// on. It is quickest with each attacker's attacks next to each other. After an
// error `rolls` is as it was.
absl::Status CalculateBatch(const Rules& rules, const State& scene,
                            std::span<const BatchAttack> attacks,
                            std::span<const Battler> defenders,
                            std::span<Rolls> rolls,
                            void (*roll)(const Hit&, Rolls&) = VectorRolls);

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_BATCH_H_
