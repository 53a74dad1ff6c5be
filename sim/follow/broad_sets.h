// Sets for a Pokémon that no prior accounts for.

#ifndef POKEROUND_SIM_FOLLOW_BROAD_SETS_H_
#define POKEROUND_SIM_FOLLOW_BROAD_SETS_H_

#include <span>
#include <vector>

#include "sim/follow/priors.h"
#include "sim/follow/tracker.h"

namespace pokeround::follow::internal {

// `set` with all that the log has shown of the Pokémon written over it.
PokemonSet WithFacts(PokemonSet set, const Record& known);

// Each ability of its species with some common items and spreads, as far as the
// log leaves those open. Moves that have not shown come from `priors`, or else
// are a plain attack of each of its types.
std::vector<Priors::Entry> BroadSets(const Rules& rules, const Record& known,
                                     std::span<const Priors::Entry> priors);

}  // namespace pokeround::follow::internal

#endif  // POKEROUND_SIM_FOLLOW_BROAD_SETS_H_
