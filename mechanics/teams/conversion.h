// A team from any form to another, as Showdown's pack-team, export-team and
// json-team write it. It needs no game, and adds no defaults.

#ifndef POKEROUND_MECHANICS_TEAMS_CONVERSION_H_
#define POKEROUND_MECHANICS_TEAMS_CONVERSION_H_

#include <string>

#include "absl/status/statusor.h"
#include "mechanics/teams/draft.h"

namespace pokeround::internal {

// With every name in its usual spelling. A misspelt one is an error.
absl::StatusOr<TeamDraft> Respelt(TeamDraft team);

// These take a team that is respelt.
std::string AsPacked(const TeamDraft& team);
std::string AsExport(const TeamDraft& team);
std::string AsJson(const TeamDraft& team);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_TEAMS_CONVERSION_H_
