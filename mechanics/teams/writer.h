// Writes teams in the forms that Showdown and ReadTeam read.

#ifndef POKEROUND_MECHANICS_TEAMS_WRITER_H_
#define POKEROUND_MECHANICS_TEAMS_WRITER_H_

#include <string>
#include <string_view>

#include "mechanics/teams/named_team.h"

namespace pokeround {

// Neither form can hold a "|" in a nickname, so both write "¦" for it.
std::string ExportSet(const Dex& dex, const PokemonSet& set,
                      std::string_view nickname = "", bool shiny = false);
std::string ExportTeam(const Dex& dex, const NamedTeam& team);
std::string PackTeam(const Dex& dex, const NamedTeam& team);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_TEAMS_WRITER_H_
