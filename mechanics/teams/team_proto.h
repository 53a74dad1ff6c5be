// Teams to and from their protocol buffer messages.

#ifndef POKEROUND_MECHANICS_TEAMS_TEAM_PROTO_H_
#define POKEROUND_MECHANICS_TEAMS_TEAM_PROTO_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/teams/named_team.h"
#include "proto/team.pb.h"

namespace pokeround {

// Writes every field that is not at a fixed default, so that reading it back
// gives the same set under any default level.
v1::PokemonSet SetToProto(const PokemonSet& set,
                          std::string_view nickname = "");
v1::Team TeamToProto(const NamedTeam& team);

// An error begins with the path of its field, under the message's own `path`.
absl::StatusOr<PokemonSet> SetFromProto(const Dex& dex,
                                        const v1::PokemonSet& message,
                                        const TeamOptions& options = {},
                                        std::string_view path = "set");
absl::StatusOr<NamedTeam> TeamFromProto(const Dex& dex, const v1::Team& message,
                                        const TeamOptions& options = {},
                                        std::string_view path = "team");

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_TEAMS_TEAM_PROTO_H_
