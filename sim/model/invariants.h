// What is true of every state that a battle can be in.

#ifndef POKEROUND_SIM_MODEL_INVARIANTS_H_
#define POKEROUND_SIM_MODEL_INVARIANTS_H_

#include "absl/status/status.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"

namespace pokeround {

// OK if the engine can play on from `state`. Otherwise an InvalidArgument error
// that begins with the path of a field of state.proto. Enumerators must be in
// their ranges, so this is no guard against arbitrary bytes.
absl::Status CheckInvariants(const Rules& rules, const State& state);

}  // namespace pokeround

#endif  // POKEROUND_SIM_MODEL_INVARIANTS_H_
