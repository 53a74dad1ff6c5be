// What a state records but nothing will read, and would keep it from merging.

#ifndef POKEROUND_SIM_OUTCOMES_STALE_H_
#define POKEROUND_SIM_OUTCOMES_STALE_H_

#include "mechanics/state/state.h"

namespace pokeround::internal {

// Whether a move that returns a foe's last damage could be used in this turn.
bool MayRetaliate(const State& state);

// For a state between two actions.
void ForgetStaleDamage(State& state, bool may_retaliate);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_OUTCOMES_STALE_H_
