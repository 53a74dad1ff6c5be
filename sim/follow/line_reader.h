// One line of Showdown's protocol as a public event.

#ifndef POKEROUND_SIM_FOLLOW_LINE_READER_H_
#define POKEROUND_SIM_FOLLOW_LINE_READER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "sim/follow/public_event.h"
#include "sim/follow/vocabulary.h"

namespace pokeround::follow::internal {

// `kind` is the line's first field, and `rest` all after the next "|". False
// for a line that says nothing of the battle, such as chat. A kind or an effect
// that is unknown is NotFound, and may be skipped; other errors may not.
absl::StatusOr<bool> ReadLine(std::string_view kind, std::string_view rest,
                              Nicknames& names, PublicEvent& event);

// The JSON of a "|request|".
absl::StatusOr<Request> ReadRequest(std::string_view json, Nicknames& names);

}  // namespace pokeround::follow::internal

#endif  // POKEROUND_SIM_FOLLOW_LINE_READER_H_
