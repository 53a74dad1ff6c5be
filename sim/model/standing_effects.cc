#include "sim/model/standing_effects.h"

#include "sim/dice.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {

void ImplyStandingEffects(const Rules& rules, State& state) {
  Dice dice;  // None of them draws.
  Engine engine(rules, state, dice, nullptr);
  for (Battler* battler : engine.Actives()) engine.RunStandingEffects(*battler);
}

}  // namespace pokeround::internal
