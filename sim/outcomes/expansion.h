// From terms to whole states. Terms may overlap, and a state is in the sum of
// all that hold it.

#ifndef POKEROUND_SIM_OUTCOMES_EXPANSION_H_
#define POKEROUND_SIM_OUTCOMES_EXPANSION_H_

#include <cstddef>

#include "sim/outcomes/enumerator.h"
#include "sim/outcomes/outcomes.h"

namespace pokeround::internal {

// It stops counting once it is past `most`.
size_t CountStates(const Sum& sum, size_t most);
void ForEachState(const Sum& sum, Outcomes::Visitor visit);
void ForLikeliestStates(const Sum& sum, size_t count, Outcomes::Visitor visit);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_OUTCOMES_EXPANSION_H_
