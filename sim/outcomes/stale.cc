#include "sim/outcomes/stale.h"

#include <algorithm>

namespace pokeround::internal {
namespace {

// Every other move that calls moves takes one that somebody knows or has used.
bool LeadsToRetaliation(Move move) {
  return move == Move::kMetalBurst || move == Move::kComeuppance ||
         move == Move::kMetronome;
}

bool HasRetaliation(const MoveSlots& moves) {
  return std::ranges::any_of(moves, LeadsToRetaliation, &MoveSlot::id);
}

}  // namespace

bool MayRetaliate(const State& state) {
  for (const Side& side : state.sides) {
    for (int i = 0; i < side.size; ++i) {
      if (HasRetaliation(side.at(i).moves)) return true;
    }
    for (const Battler& mon : side.active) {
      if (HasRetaliation(mon.own_moves) || LeadsToRetaliation(mon.last_move))
        return true;
    }
  }
  return LeadsToRetaliation(state.field.last_move) ||
         std::ranges::any_of(state.queue, LeadsToRetaliation, &Action::move);
}

bool MayFlee(const State& state) {
  const auto flees = [](Ability ability) {
    return ability == Ability::kEmergencyExit || ability == Ability::kWimpOut;
  };
  for (const Side& side : state.sides) {
    for (int i = 0; i < side.size; ++i) {
      if (flees(side.at(i).ability) || flees(side.at(i).set_ability))
        return true;
    }
  }
  return false;
}

void ForgetStaleDamage(State& state, bool may_retaliate, bool may_flee) {
  // What the leads suffer on entry counts towards the first turn.
  const bool turn_is_over =
      state.queue.empty() && state.phase != Phase::kMoves && state.turn != 0;
  for (Side& side : state.sides) {
    for (Battler& mon : side.active) {
      if (turn_is_over || !may_retaliate) mon.foe_damage = 0;
      if (turn_is_over) mon.hp_when_hurt = 0;
      if (!may_flee && mon.hp_when_hurt != 0) mon.hp_when_hurt = mon.hp;
    }
  }
}

}  // namespace pokeround::internal
