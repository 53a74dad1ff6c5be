// A team as written, before any name or number is checked. Every format is
// parsed into this, so that all share their defaults and messages.

#ifndef POKEROUND_MECHANICS_TEAMS_DRAFT_H_
#define POKEROUND_MECHANICS_TEAMS_DRAFT_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "mechanics/teams/named_team.h"
#include "util/error.h"

namespace pokeround::internal {

inline constexpr Stat kSixStats[] = {Stat::kHp,  Stat::kAtk, Stat::kDef,
                                     Stat::kSpa, Stat::kSpd, Stat::kSpe};

inline constexpr std::string_view kStatLabels[] = {"HP",  "Atk", "Def",
                                                   "SpA", "SpD", "Spe"};

// Begins the line under each set that `pokeround team` prints.
inline constexpr std::string_view kStatsComment = "# Stats";

struct Written {
  std::string text;   // Empty: not given.
  std::string place;  // "line 12" or "members[2].item".
};

struct SetDraft {
  Written nickname, species, item, ability, nature, gender, level, happiness;
  Written tera_type, hidden_power_type, dynamax_level, gigantamax;
  Written shiny, ball;
  std::vector<Written> moves;
  PerStat<Written> evs, ivs;
  // Only in an export do Hidden Power and Frustration imply IVs and happiness.
  bool moves_imply_training = false;
};

struct TeamDraft {
  std::string name;
  std::vector<SetDraft> sets;
  std::vector<std::string> warnings;
};

template <typename... Pieces>
absl::Status ErrorAt(std::string_view place, const Pieces&... cause) {
  return Located(place, absl::InvalidArgumentError(absl::StrCat(cause...)));
}

// A species under its usual name or as people say it: "Mega Charizard Y",
// "Alolan Ninetales", "Gengar-Gmax".
absl::StatusOr<Species> LookupSpecies(std::string_view text);
std::optional<Species> FindSpecies(std::string_view text);

// The type in "Hidden Power [Ice]"; nothing for any other move.
std::optional<std::string> HiddenPowerSuffix(std::string_view move);

// Checks every field against `dex` and fills in the defaults.
absl::StatusOr<NamedTeam> Resolve(const Dex& dex, const TeamDraft& draft,
                                  const TeamOptions& options);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_TEAMS_DRAFT_H_
