// Whether a Pokémon can have a past that leads to its set: an origin that fits
// it, and from there on a way to each of its moves, as it evolves and moves
// from one generation to the next.

#ifndef POKEROUND_MECHANICS_LEGALITY_HISTORY_H_
#define POKEROUND_MECHANICS_LEGALITY_HISTORY_H_

#include <optional>
#include <vector>

#include "mechanics/legality/origin.h"
#include "mechanics/legality/problem.h"

namespace pokeround::internal {

// Its text is what follows the Pokémon's name.
std::optional<TeamProblem> CheckHistory(const Applicant& applicant);

bool CouldBeFromGo(const Applicant& applicant);

// The moves that it can be taught, or inherit, in the format's generations.
std::vector<Move> MovePool(const Applicant& applicant);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_LEGALITY_HISTORY_H_
