// What is worked out for each move when its rules are built.

#ifndef POKEROUND_MECHANICS_RULES_MOVE_PLAN_H_
#define POKEROUND_MECHANICS_RULES_MOVE_PLAN_H_

#include <cstdint>

#include "mechanics/dex/dex.h"

namespace pokeround::internal {

// The steps that can matter to a move, as places on move_order.h's track.
using Plan = uint64_t;

// All that a turn asks of a move before it is used, in a quarter of a cache
// line.
struct MovePlan {
  Plan steps = 0;
  MoveTarget target = MoveTarget::kNormal;
  int8_t priority = 0;
  bool offers_targets = false;  // It handles OfferedTarget.
  bool disables = false;        // It can rule itself out of a choice.
  bool own_priority = false;
  bool prepared = false;  // It has an action of its own before its use.
};

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_RULES_MOVE_PLAN_H_
