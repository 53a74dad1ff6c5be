// Messages as bytes, which is how they cross into Python. Kept apart so that no
// file compiles the headers of both protobuf and nanobind.

#ifndef POKEROUND_BINDINGS_PYTHON_MESSAGES_H_
#define POKEROUND_BINDINGS_PYTHON_MESSAGES_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/teams/named_team.h"
#include "sim/model/state_proto.h"

namespace pokeround::python {

std::string StateBytes(const Scenario& scenario, Detail detail);
// Binary, or else told from the content.
absl::StatusOr<Scenario> ParseState(std::string_view bytes, bool binary);
std::string TeamBytes(const NamedTeam& team);

absl::StatusOr<std::string> AnswerDamage(std::string_view query);
absl::StatusOr<std::string> AnswerSpread(std::string_view query);

}  // namespace pokeround::python

#endif  // POKEROUND_BINDINGS_PYTHON_MESSAGES_H_
