// The outcomes of a step that a search tells apart.

#ifndef POKEROUND_SIM_SEARCH_CHANCE_H_
#define POKEROUND_SIM_SEARCH_CHANCE_H_

#include <cstdint>
#include <vector>

#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/choice.h"

namespace pokeround::internal {

// Equal for outcomes of one step that differ only in HP within a band, or in
// details such as how long a sleep will last.
uint64_t OutcomeKey(const State& state);

struct OutcomeGroup {
  uint64_t key;
  double probability;
  State state;  // One of them, with middling HP.
};

// The groups with their exact odds. Empty where that would not pay: if there
// are many, or if it takes long.
std::vector<OutcomeGroup> GroupedOutcomes(const Rules& rules,
                                          const State& state,
                                          const Choices& choices);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_SEARCH_CHANCE_H_
