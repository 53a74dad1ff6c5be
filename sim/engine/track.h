// Runs one phase of one of mechanics/rules/move_order.h's tracks, unrolled.

#ifndef POKEROUND_SIM_ENGINE_TRACK_H_
#define POKEROUND_SIM_ENGINE_TRACK_H_

#include "mechanics/rules/move_order.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {

// A step is inlined, so that what the steps share stays in registers. False
// ends its phase.
#define POKEROUND_STEP [[gnu::always_inline]] bool

// Picks the overload of `Do` that is this step's code.
template <MoveStep kStep>
struct At {};

// False as soon as a step fails. A step may add later ones to the plan.
template <MovePhase kPhase, int kPlace = 0, typename Steps>
[[gnu::always_inline]] inline bool RunPhase(Steps& steps) {
  if constexpr (kPlace == kSteps<Steps::kTrack>.size()) {
    return true;
  } else {
    constexpr MoveStep kStep = kSteps<Steps::kTrack>[kPlace];
    constexpr Plan kBit = Plan{1} << kPlace;
    if constexpr (PhaseOf(kStep) == kPhase) {
      const bool planned =
          ((kInEveryPlan<Steps::kTrack> | steps.plan()) & kBit) != 0;
      steps.AssumeTrack();
      if (planned && !steps.Do(At<kStep>())) return false;
    }
    return RunPhase<kPhase, kPlace + 1>(steps);
  }
}

template <Track kTrack, typename E>
[[gnu::always_inline]] inline Outcome Engine::RunAndReplan(Battler& user,
                                                           Battler& target,
                                                           ActiveMove& move,
                                                           Plan& plan) {
  if (!Hears(E::kHook, user, target)) return Outcome::kDone;
  plan |= kOpenToEdits<kTrack>;
  return Run<E>(user, target, move);
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_ENGINE_TRACK_H_
