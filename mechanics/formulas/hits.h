// How many hits bring some HP to 0, and with what odds.

#ifndef POKEROUND_MECHANICS_FORMULAS_HITS_H_
#define POKEROUND_MECHANICS_FORMULAS_HITS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"

namespace pokeround::formulas {

// A hit deals `least + i * step` with probability `odds[i]`. Even spacing keeps
// the number of totals after many hits small.
struct HitDamage {
  double least = 0;
  double step = 0;
  std::vector<double> odds = {1};
};

struct HitCount {
  int64_t hits;
  double probability;  // Of needing exactly that many.
};

// The possible counts of independent hits, in rising order and without those
// less likely than about 1e-30. Empty if the hit never deals damage. A count
// too long to work out (some 100,000 hits of varying damage) is an error.
absl::StatusOr<std::vector<HitCount>> HitsToZero(double hp,
                                                 const HitDamage& damage);

// The same for a Pokémon's whole HP, and equally likely rolls.
absl::StatusOr<std::vector<HitCount>> HitsToZeroByRolls(
    double hp, std::span<const int64_t> rolls);

}  // namespace pokeround::formulas

#endif  // POKEROUND_MECHANICS_FORMULAS_HITS_H_
