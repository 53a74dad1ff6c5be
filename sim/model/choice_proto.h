// Choices to and from their messages.

#ifndef POKEROUND_SIM_MODEL_CHOICE_PROTO_H_
#define POKEROUND_SIM_MODEL_CHOICE_PROTO_H_

#include "absl/status/statusor.h"
#include "mechanics/state/state.h"
#include "proto/choice.pb.h"
#include "sim/choice.h"

namespace pokeround {

v1::Choice ChoiceToProto(const State& state, int side, const Choice& choice);

// CheckChoice may still refuse the result. An error begins with a field's path.
absl::StatusOr<Choice> ChoiceFromProto(const v1::Choice& message);

}  // namespace pokeround

#endif  // POKEROUND_SIM_MODEL_CHOICE_PROTO_H_
