// Has the engine play out a part of what a log tells.

#ifndef POKEROUND_SIM_FOLLOW_REHEARSAL_H_
#define POKEROUND_SIM_FOLLOW_REHEARSAL_H_

#include <optional>

#include "absl/container/inlined_vector.h"
#include "mechanics/damage/damage.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/dice.h"

namespace pokeround::follow::internal {

using Rolls = absl::InlinedVector<int, kRolls>;

// Moves hit, and nothing else that is left to chance happens.
class PlainDice final : public DiceOverride {
 public:
  int Decide(const Draw& draw) override;

  bool critical = false;
  int roll = 0;
  std::optional<Rolls> rolls;  // Of the latest hit.
  bool drew_other = false;     // Something else was left to chance.
};

struct LoggedHit {
  Move move;         // As the log names it.
  Move base;         // Behind a Z-Move or a Max Move; else the same.
  int user, target;  // Seats.
  bool spread, critical;
};

// All 0 if the move does not land; none if more than the roll is left to
// chance, or if `base` does not make that move.
std::optional<Rolls> RollsOf(const Rules& rules, State state,
                             const LoggedHit& hit);

}  // namespace pokeround::follow::internal

#endif  // POKEROUND_SIM_FOLLOW_REHEARSAL_H_
