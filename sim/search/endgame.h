// Exact solutions of small endgames. Each position has bounds on its value, and
// only the choices that could still move them are played out.

#ifndef POKEROUND_SIM_SEARCH_ENDGAME_H_
#define POKEROUND_SIM_SEARCH_ENDGAME_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/choice.h"

namespace pokeround::internal {

// The most that the bounds of a solution lie apart.
inline constexpr double kEndgameTolerance = 0.002;

struct SolvedEndgame {
  struct Line {
    Choice choice;
    double share;
    // The first player's chance if the other side keeps to its shares.
    double least, most;
  };

  double value;  // The first player's.
  // Every choice of each side. No answer takes more than the tolerance from
  // these shares.
  std::array<std::vector<Line>, 2> lines;
};

bool IsEndgame(const State& state);

// None if `keep_going`, which is asked with the number of positions so far,
// says no, or if there are too many.
std::optional<SolvedEndgame> SolveEndgame(
    const Rules& rules, const State& state,
    absl::FunctionRef<bool(int64_t)> keep_going);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_SEARCH_ENDGAME_H_
