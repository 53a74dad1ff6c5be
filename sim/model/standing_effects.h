// What entry effects leave behind, for a position that was written by hand.

#ifndef POKEROUND_SIM_MODEL_STANDING_EFFECTS_H_
#define POKEROUND_SIM_MODEL_STANDING_EFFECTS_H_

#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"

namespace pokeround::internal {

// Gives each Pokémon that is out what it could not be out without, such as
// Protosynthesis in the sun. What it already has stays as it is.
void ImplyStandingEffects(const Rules& rules, State& state);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_MODEL_STANDING_EFFECTS_H_
