// The formats that a battle can be played in. None checks that a team is legal.

#ifndef POKEROUND_MECHANICS_FORMATS_FORMAT_H_
#define POKEROUND_MECHANICS_FORMATS_FORMAT_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/effects/standard_rules.h"
#include "mechanics/teams/team.h"

namespace pokeround {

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
};

std::span<const Format> AllFormats();

// By id or by Showdown's title: "gen9ou" or "[Gen 9] OU". A best-of-three is
// its single game, and "vgc" or "ou" the newest such format. An unknown name is
// an error that suggests the nearest. Registered plugins follow the mark:
// "gen9ou@@@Inverse Battle, Buffs".
absl::StatusOr<Format> FindFormat(std::string_view name);

inline constexpr std::string_view kPluginMark = "@@@";

// `format` with more registered plugins, whose names commas or marks separate.
absl::StatusOr<Format> WithPlugins(Format format, std::string_view names);

// `team` at the levels that it plays at in `format`.
Team AtFormatLevel(const Format& format, Team team);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_FORMATS_FORMAT_H_
