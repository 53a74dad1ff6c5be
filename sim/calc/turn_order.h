// Who moves when, and why.

#ifndef POKEROUND_SIM_CALC_TURN_ORDER_H_
#define POKEROUND_SIM_CALC_TURN_ORDER_H_

#include <array>
#include <vector>

#include "mechanics/rules/rules.h"
#include "mechanics/rules/trace.h"
#include "mechanics/state/state.h"

namespace pokeround::calc {

struct Mover {
  int seat = 0;
  int place = 0;  // From 1. Tied Pokémon share one.
  int priority = 0;
  int bracket =
      0;  // 1 if it surely goes first within its priority, -1 if last.
  int speed = 0;
  int key = 0;  // The Speed after Trick Room and the wrap.
  std::vector<TraceLine> working;
};

// The first to move comes first. `moves` goes by seat, and kNone counts as an
// attack of priority 0. No chance, such as Quick Claw's, comes true.
std::vector<Mover> TurnOrder(const Rules& rules, const State& state,
                             const std::array<Move, kSeats>& moves = {});

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_TURN_ORDER_H_
