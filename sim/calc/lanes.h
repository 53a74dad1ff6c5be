// All 16 rolls of a hit at once.

#ifndef POKEROUND_SIM_CALC_LANES_H_
#define POKEROUND_SIM_CALC_LANES_H_

#include <array>
#include <cstdint>

#include "mechanics/damage/damage.h"

namespace pokeround::calc {

using Rolls = std::array<uint16_t, kRolls>;  // From the lowest roll up.

// One roll after another.
inline void ScalarRolls(const Hit& hit, Rolls& rolls) {
  for (int i = 0; i < kRolls; ++i) rolls[i] = hit.Damage(kRolls - 1 - i);
}

// The same results, one roll to a vector lane.
void VectorRolls(const Hit& hit, Rolls& rolls);

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_LANES_H_
