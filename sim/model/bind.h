// Which field of state.proto holds which part of a State, and what an absent
// field stands for. Ranges and consistency are left to CheckInvariants.

#ifndef POKEROUND_SIM_MODEL_BIND_H_
#define POKEROUND_SIM_MODEL_BIND_H_

#include "mechanics/formats/format.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/model/binding.h"

namespace pokeround::internal {

// What defaults are drawn from.
struct Scene {
  const Dex& dex() const { return rules.dex(); }
  // Whoever stands straight across from `seat`.
  const Battler& Opposite(int seat) const {
    return state.at(seat ^ (state.slots() + 1));
  }

  const Rules& rules;
  const Format& format;
  State& state;
  // When writing, the state as reading it back would work it out.
  const State* derived = nullptr;
};

// When reading, the state must start out as State().
void BindState(Binding& message, const Scene& scene);

// These need the phase, and the id and seat of every Pokémon.
void BindBenched(Binding& message, const Scene& scene, Pokemon& pokemon);
void BindActive(Binding& message, const Scene& scene, Battler& battler);

// Needs the battler's stats, moves and last move.
void BindVolatiles(Binding& pokemon, const Scene& scene, Battler& battler);

// These need both parties.
void BindSideConditions(Binding& side, const Scene& scene, int index);
void BindField(Binding& message, const Scene& scene);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_MODEL_BIND_H_
