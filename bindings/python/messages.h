// Messages as bytes, which is how they cross into Python. Kept apart so that no
// file compiles the headers of both protobuf and nanobind.

#ifndef POKEROUND_BINDINGS_PYTHON_MESSAGES_H_
#define POKEROUND_BINDINGS_PYTHON_MESSAGES_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim/calc/budget.h"
#include "sim/model/state_proto.h"
#include "sim/play/battle.h"

namespace pokeround::python {

std::string StateBytes(const Scenario& scenario, Detail detail);
// Binary, or else told from the content.
absl::StatusOr<Scenario> ParseState(std::string_view bytes, bool binary);
absl::StatusOr<std::string> PokemonBytes(std::string_view format,
                                         std::string_view text);

absl::StatusOr<Battle> WithRosterBytes(const Battle& battle, int side,
                                       std::string_view roster);

// `kind` is "damage", "spread", "dex", "versus", "tiers", or "damage question"
// and its like.
absl::StatusOr<std::string> Answer(std::string_view kind,
                                   std::string_view query,
                                   const calc::Progress& progress);
// A DamageQuery without a state.
absl::StatusOr<std::string> AnswerIn(const Scenario& battle,
                                     std::string_view query,
                                     const calc::Progress& progress);

}  // namespace pokeround::python

#endif  // POKEROUND_BINDINGS_PYTHON_MESSAGES_H_
