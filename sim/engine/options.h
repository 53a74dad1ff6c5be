// What each side may choose.

#ifndef POKEROUND_SIM_ENGINE_OPTIONS_H_
#define POKEROUND_SIM_ENGINE_OPTIONS_H_

#include "mechanics/rules/position.h"
#include "sim/choice.h"
#include "sim/dice.h"

namespace pokeround::internal {

// Whether a player picks the target of such a move in doubles.
constexpr bool TakesAim(MoveTarget kind) {
  return kind <= MoveTarget::kAdjacentAllyOrSelf && kind != MoveTarget::kSelf;
}

bool MustStruggle(const Position& battle, const Battler& mon);

inline bool SideMustChoose(const State& state, int side) {
  const auto& active = state.sides[side].active;
  if (state.phase == Phase::kSwitches)
    return active[0].exit != Exit::kNone || active[1].exit != Exit::kNone;
  return state.phase != Phase::kOver;
}

// The side must have moves or switches to choose.
void ListOptions(const Position& battle, const Battler& mon,
                 OptionList& options);

// Why two options that are each allowed do not go together; null if they do.
const char* ConflictOf(const State& state, int side, const Choice& choice);

Choice PickAtRandom(const Position& battle, int side, Dice& dice);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_ENGINE_OPTIONS_H_
