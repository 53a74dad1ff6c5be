// The choices that a search considers, with their priors.

#ifndef POKEROUND_SIM_SEARCH_CANDIDATES_H_
#define POKEROUND_SIM_SEARCH_CANDIDATES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "sim/dice.h"
#include "sim/evaluation/evaluator.h"
#include "sim/search/sampled_game.h"

namespace pokeround::internal {

// Every choice of the side, with the sum of its options' scores. One that waits
// has the default choice.
void ListArms(const OptionPriors& priors, int side, std::vector<Arm>& arms);

// Both sides' picks at team preview, but for the order of the leads and of the
// rest. Their priors come from how `tries` random pairs are evaluated.
std::array<std::vector<Arm>, 2> PreviewArms(const Rules& rules,
                                            const State& state,
                                            Evaluator& evaluator, int tries,
                                            Dice& dice);

// Leaves the `width` with the highest priors.
void KeepLikeliest(int width, std::vector<Arm>& arms);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_SEARCH_CANDIDATES_H_
