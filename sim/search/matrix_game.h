// A zero-sum game in which both players choose once, solved exactly.

#ifndef POKEROUND_SIM_SEARCH_MATRIX_GAME_H_
#define POKEROUND_SIM_SEARCH_MATRIX_GAME_H_

#include <array>
#include <span>
#include <vector>

namespace pokeround::internal {

struct Equilibrium {
  double value = 0;
  std::array<std::vector<double>, 2>
      shares;  // Of the rows, and of the columns.
};

// `payoffs` are the row player's, from 0 to 1, row by row.
Equilibrium SolveMatrixGame(std::span<const double> payoffs, int columns);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_SEARCH_MATRIX_GAME_H_
