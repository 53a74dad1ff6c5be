// Any bytes as a team. One that is read has to survive being written in each
// form and read again.

#include <string>
#include <string_view>

#include "mechanics/teams/reader.h"
#include "mechanics/teams/writer.h"
#include "tests/fuzz/fuzz.h"

namespace pokeround::fuzz {
namespace {

void ReadBack(const Dex& dex, const NamedTeam& team, const std::string& text) {
  const absl::StatusOr<NamedTeam> again = ReadTeam(dex, text);
  Require(again.ok(), text + "\n" + std::string(again.status().message()));
  Team expected = team.team;
  // Only Gen 9's teams are written with Tera types, and natures come in Gen 3.
  for (int i = 0; i < expected.size; ++i) {
    const PokemonSet& read = again->team.members[i];
    if (dex.game != Game::kGen9) expected.members[i].tera_type = read.tera_type;
    if (dex.generation < 3)
      expected.members[i].training.nature = read.training.nature;
  }
  Require(again->team == expected,
          text + "\nreads as\n" + ExportTeam(dex, *again));
}

void FuzzTeam(std::string_view bytes) {
  // The examples are for Gen 9 and Champions.
  constexpr Game kOthers[] = {Game::kGen2, Game::kGen7, Game::kGen8,
                              Game::kChampions};
  for (const Game game : {Game::kGen9, kOthers[bytes.size() % 4]}) {
    const Dex& dex = DexOf(game);
    const absl::StatusOr<NamedTeam> team =
        ReadTeam(dex, bytes, {.pick = game == Game::kGen9 ? "" : "1"});
    if (!Accepted(team.status())) continue;
    for (const std::string& warning : team->warnings)
      Accepted(absl::UnknownError(warning));
    ReadBack(dex, *team, ExportTeam(dex, *team));
    ReadBack(dex, *team, PackTeam(dex, *team));
  }
}

}  // namespace
}  // namespace pokeround::fuzz

FUZZ(pokeround::fuzz::FuzzTeam)
