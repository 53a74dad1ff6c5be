// The formats that a battle can be played in. A battle takes any team, and
// mechanics/legality says whether it is legal.

#ifndef POKEROUND_MECHANICS_FORMATS_FORMAT_H_
#define POKEROUND_MECHANICS_FORMATS_FORMAT_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/effects/standard_rules.h"
#include "mechanics/teams/team.h"

namespace pokeround {

namespace internal {
class RuleTable;
}  // namespace internal

// What a format's level does to a Pokémon whose set states its own.
enum class LevelRule : uint8_t { kKeep, kLower, kSet };

struct Format {
  std::string_view name;
  RuleSet rules = {};
  int slots = 1;             // Pokémon out on each side.
  int bring = kMaxTeamSize;  // How many are picked at team preview.
  int level = 100;           // Of a set that states none.
  LevelRule level_rule = LevelRule::kKeep;
  bool team_preview = true;
  bool open_sheets = false;   // The players have no say in that.
  bool random_teams = false;  // It deals its own, as Random Battle does.
  // Null for a plain game, where every team is legal. It lasts for good.
  const internal::RuleTable* rule_table = nullptr;
};

std::span<const Format> AllFormats();

// By id or by Showdown's title: "gen9ou" or "[Gen 9] OU". "vgc" or "ou" is the
// newest such format. An unknown name is an error that suggests the nearest.
// Showdown's rules and registered plugins follow the mark:
// "gen9ou@@@!Species Clause, -Garchomp, Inverse Battle".
absl::StatusOr<Format> FindFormat(std::string_view name);

inline constexpr std::string_view kPluginMark = "@@@";

// `format` with more rules and registered plugins, whose names commas or marks
// separate.
absl::StatusOr<Format> WithPlugins(Format format, std::string_view names);

// `team` at the levels that it plays at in `format`.
Team AtFormatLevel(const Format& format, Team team);

namespace internal {

// FindFormat for a name without a mark, and without the cost of a suggestion.
std::optional<Format> FindListedFormat(std::string_view name);

// `format` under other rules of its game, with its plugins applied to those.
absl::StatusOr<Format> WithRuleSet(Format format, RuleSet rules);

// As releases before Regulation M-C had it. What they stored plays on so.
RuleSet AsFirstReleased(const Format& format);

// "M-B" or "M-C".
std::string_view RegulationName(Regulation regulation);
absl::StatusOr<Regulation> FindRegulation(std::string_view name);

}  // namespace internal

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_FORMATS_FORMAT_H_
