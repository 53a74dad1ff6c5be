// Team preview as a few picks of one member each.

#ifndef POKEROUND_SIM_AGENTS_PREVIEW_H_
#define POKEROUND_SIM_AGENTS_PREVIEW_H_

#include <algorithm>

#include "mechanics/state/state.h"
#include "sim/choice.h"

namespace pokeround::internal {

// The leads alone if the whole team comes, or else all that are brought.
inline int PicksNeeded(const State& state, int side) {
  return state.bring < state.sides[side].size ? state.bring : state.slots();
}

inline bool IsPicked(const Choice& choice, int position) {
  return std::count(choice.team.begin(), choice.team.begin() + choice.team_size,
                    position) != 0;
}

// The others follow in their order.
inline void CompleteOrder(const State& state, int side, Choice& choice) {
  const int wanted = std::min(state.sides[side].size, state.bring);
  for (int position = 0; choice.team_size < wanted; ++position) {
    if (!IsPicked(choice, position)) choice.team[choice.team_size++] = position;
  }
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_AGENTS_PREVIEW_H_
