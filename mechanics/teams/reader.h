// Reads a team in any form that people save. docs/teams.md lists them.

#ifndef POKEROUND_MECHANICS_TEAMS_READER_H_
#define POKEROUND_MECHANICS_TEAMS_READER_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/teams/named_team.h"

namespace pokeround {

// Detects the encoding and the format of `bytes`. Anything that `dex` has is
// accepted, legal or not. An error begins with its line, or its path in JSON.
absl::StatusOr<NamedTeam> ReadTeam(const Dex& dex, std::string_view bytes,
                                   const TeamOptions& options = {});

// The same for a file, whose path then begins each error and warning.
absl::StatusOr<NamedTeam> ReadTeamFile(const Dex& dex, const std::string& path,
                                       const TeamOptions& options = {});

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_TEAMS_READER_H_
