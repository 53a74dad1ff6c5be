// One use of a move, as a question to the calculator.

#ifndef POKEROUND_SIM_CALC_MOVE_USE_H_
#define POKEROUND_SIM_CALC_MOVE_USE_H_

#include "mechanics/dex/dex.h"
#include "mechanics/state/queue.h"

namespace pokeround::calc {

struct MoveUse {
  Move move = Move::kNone;  // The user need not know it.
  int user = 0;             // Seats: p1a, p1b, p2a and p2b are 0 to 3.
  int target = 2;
  bool z_move = false;
  bool critical = false;
  int hits = 0;            // Of a move that hits several times; 0: as drawn.
  int power = 0;           // Before modifiers; 0: its own.
  bool same_turn = false;  // In a sequence: in the turn of the use before it.
  Cue cue =
      Cue::kNone;  // What it was promoted to follow, as a second Round is.
};

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_MOVE_USE_H_
