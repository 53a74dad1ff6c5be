#ifndef POKEROUND_SIM_SEARCH_RESULT_H_
#define POKEROUND_SIM_SEARCH_RESULT_H_

#include "mechanics/state/state.h"

namespace pokeround::internal {

// The first player's, in a battle that is over. A tie is half.
inline float ResultOf(const State& state) {
  return state.winner == Winner::kTie  ? 0.5F
         : state.winner == Winner::kP1 ? 1
                                       : 0;
}

// A chance of the first player's as one of `side`, or the other way round.
template <typename Number>
Number ForSide(int side, Number chance) {
  return side == 0 ? chance : 1 - chance;
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_SEARCH_RESULT_H_
