// When a player is told that a Pokémon is trapped, or that a move is sealed.

#ifndef POKEROUND_SIM_PUBLIC_LIMITS_H_
#define POKEROUND_SIM_PUBLIC_LIMITS_H_

#include "mechanics/state/state.h"

namespace pokeround::internal {

// Only the last Pokémon to choose is kept in the dark: its ally's choice could
// be used to try things out.
inline bool ChoosesLast(const State& state, const Battler& mon) {
  return mon.on_field() &&
         (mon.position() == 1 || !state.at(mon.seat + 1).on_field());
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_PUBLIC_LIMITS_H_
