// What a state records but nothing will read, and would keep it from merging.

#ifndef POKEROUND_SIM_OUTCOMES_STALE_H_
#define POKEROUND_SIM_OUTCOMES_STALE_H_

#include "mechanics/state/state.h"

namespace pokeround::internal {

// Whether a move that returns a foe's last damage could be used in this turn.
bool MayRetaliate(const State& state);

// For a state between two actions.
// Whether anyone has Emergency Exit or Wimp Out, which look at how much HP the
// latest damage left.
bool MayFlee(const State& state);

void ForgetStaleDamage(State& state, bool may_retaliate, bool may_flee);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_OUTCOMES_STALE_H_
