#include "sim/model/standing_effects.h"

#include "sim/dice.h"
#include "sim/engine/stepper.h"

namespace pokeround::internal {

void ImplyStandingEffects(const Rules& rules, State& state) {
  Dice dice;  // None of them draws.
  Stepper stepper(rules, state, dice);
  for (Battler* battler : stepper.turn().Actives())
    stepper.RunStandingEffects(*battler);
}

}  // namespace pokeround::internal
