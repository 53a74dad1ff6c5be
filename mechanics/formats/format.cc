#include "mechanics/formats/format.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "mechanics/plugins/registry.h"
#include "util/edit_distance.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround {
namespace {

enum Feature : uint8_t {
  kDoubles = 1 << 0,
  kSleepClause = 1 << 1,
  kDynamaxClause = 1 << 2,
  kTerastalClause = 1 << 3,
  kNoPreview = 1 << 4,
  kLittleCup = 1 << 5,
  kFlat = 1 << 6,    // Brings three, or four in doubles, all at level 50.
  kCapped = 1 << 7,  // Like kFlat, but lower levels stay.
};

constexpr Format Make(std::string_view name, Game game, int features = 0) {
  const auto has = [features](int any_of) { return (features & any_of) != 0; };
  Format format = {.name = name,
                   .rules = {.game = game,
                             .sleep_clause = has(kSleepClause),
                             .dynamax_clause = has(kDynamaxClause),
                             .terastal_clause = has(kTerastalClause)},
                   .slots = has(kDoubles) ? 2 : 1,
                   .team_preview = !has(kNoPreview)};
  if (has(kLittleCup)) format.level = 5;
  if (has(kFlat | kCapped)) format.bring = 2 + format.slots;
  if (has(kFlat | kCapped) || game == Game::kChampions) {
    format.level = 50;
    format.level_rule = has(kCapped) ? LevelRule::kLower : LevelRule::kSet;
  }
  return format;
}

constexpr Format NoBench(Format format) {
  format.bring = format.slots;
  return format;
}

using enum Game;
constexpr int kGen8Tier = kSleepClause | kDynamaxClause;

constexpr Format kFormats[] = {
    // The plain rules of each game.
    Make("gen7singles", kGen7),
    Make("gen7doubles", kGen7, kDoubles),
    Make("gen8singles", kGen8),
    Make("gen8doubles", kGen8, kDoubles),
    Make("gen9singles", kGen9),
    Make("gen9doubles", kGen9, kDoubles),
    Make("championssingles", kChampions),
    Make("championsdoubles", kChampions, kDoubles),

    // Showdown's. Where it bans sleep moves instead, there is no Sleep Clause.
    Make("gen7ou", kGen7, kSleepClause),
    Make("gen7uu", kGen7, kSleepClause),
    Make("gen7ru", kGen7, kSleepClause),
    Make("gen7nu", kGen7, kSleepClause),
    Make("gen7pu", kGen7, kSleepClause),
    Make("gen7zu", kGen7, kSleepClause),
    Make("gen7monotype", kGen7, kSleepClause),
    Make("gen7lc", kGen7, kSleepClause | kLittleCup),
    Make("gen7anythinggoes", kGen7),
    Make("gen7customgame", kGen7),
    Make("gen7doublescustomgame", kGen7, kDoubles),
    NoBench(Make("gen71v1", kGen7)),
    Make("gen7randombattle", kGen7, kSleepClause | kNoPreview),
    Make("gen7battlespotsingles", kGen7, kCapped),
    Make("gen7battlespotdoubles", kGen7, kDoubles | kCapped),
    Make("gen7doublesou", kGen7, kDoubles),
    Make("gen7doublesuu", kGen7, kDoubles),
    Make("gen7vgc2018", kGen7, kDoubles | kFlat),
    Make("gen7vgc2019", kGen7, kDoubles | kFlat),

    Make("gen8ubers", kGen8, kGen8Tier),
    Make("gen8ou", kGen8, kGen8Tier),
    Make("gen8uu", kGen8, kGen8Tier),
    Make("gen8ru", kGen8, kGen8Tier),
    Make("gen8nu", kGen8, kGen8Tier),
    Make("gen8pu", kGen8, kGen8Tier),
    Make("gen8zu", kGen8, kGen8Tier),
    Make("gen8monotype", kGen8, kGen8Tier),
    Make("gen8lc", kGen8, kGen8Tier | kLittleCup),
    Make("gen8anythinggoes", kGen8),
    Make("gen8customgame", kGen8),
    Make("gen8doublescustomgame", kGen8, kDoubles),
    NoBench(Make("gen81v1", kGen8, kDynamaxClause)),
    Make("gen8randombattle", kGen8, kSleepClause | kNoPreview),
    Make("gen8randomdoublesbattle", kGen8, kDoubles | kNoPreview),
    Make("gen8battlestadiumsingles", kGen8, kFlat),
    Make("gen8doublesubers", kGen8, kDoubles),
    Make("gen8doublesou", kGen8, kDoubles | kDynamaxClause),
    Make("gen8doublesuu", kGen8, kDoubles | kDynamaxClause),
    Make("gen8vgc2021", kGen8, kDoubles | kFlat),
    Make("gen8vgc2022", kGen8, kDoubles | kFlat),

    Make("gen9ubers", kGen9, kSleepClause),
    Make("gen9ubersuu", kGen9, kSleepClause),
    Make("gen9ou", kGen9),
    Make("gen9uu", kGen9),
    Make("gen9ru", kGen9),
    Make("gen9nu", kGen9),
    Make("gen9pu", kGen9),
    Make("gen9zu", kGen9),
    Make("gen9anythinggoes", kGen9),
    Make("gen9customgame", kGen9),
    Make("gen9doublescustomgame", kGen9, kDoubles),
    Make("gen9lc", kGen9, kSleepClause | kLittleCup),
    Make("gen9monotype", kGen9, kSleepClause | kTerastalClause),
    NoBench(Make("gen91v1", kGen9, kTerastalClause)),
    NoBench(Make("gen92v2doubles", kGen9,
                 kDoubles | kSleepClause | kTerastalClause)),
    Make("gen9randombattle", kGen9, kSleepClause | kNoPreview),
    Make("gen9randomdoublesbattle", kGen9,
         kDoubles | kSleepClause | kNoPreview),
    Make("gen9bssregi", kGen9, kFlat),
    Make("gen9doublesubers", kGen9, kDoubles),
    Make("gen9doublesou", kGen9, kDoubles),
    Make("gen9doublesuu", kGen9, kDoubles),
    Make("gen9doubleslc", kGen9, kDoubles | kSleepClause | kLittleCup),
    Make("gen9vgc2024regg", kGen9, kDoubles | kFlat),
    Make("gen9vgc2025regi", kGen9, kDoubles | kFlat),

    Make("gen9championsou", kChampions),
    Make("gen9championsuu", kChampions),
    Make("gen9championsbssregma", kChampions, kFlat),
    Make("gen9championsbssregmb", kChampions, kFlat),
    Make("gen9championsvgc2026regma", kChampions, kDoubles | kFlat),
    Make("gen9championsvgc2026regmb", kChampions, kDoubles | kFlat),
};

// Each stands for the newest format of its kind.
constexpr std::string_view kShortNames[][2] = {
    {"vgc", "gen9championsvgc2026regmb"},
    {"championsvgc", "gen9championsvgc2026regmb"},
    {"gen9vgc", "gen9vgc2025regi"},
    {"gen8vgc", "gen8vgc2022"},
    {"gen7vgc", "gen7vgc2019"},
    {"bss", "gen9championsbssregmb"},
};

std::string_view Nearest(std::string_view id) {
  const auto distance = [id](const Format& format) {
    // A part of a name counts as two slips, however much is missing.
    const bool is_part = format.name.find(id) != std::string_view::npos;
    return std::min<size_t>(EditDistance(id, format.name),
                            is_part ? 2 : SIZE_MAX);
  };
  return std::ranges::min_element(kFormats, {}, distance)->name;
}

}  // namespace

std::span<const Format> AllFormats() { return kFormats; }

absl::StatusOr<Format> FindFormat(std::string_view name) {
  if (const size_t mark = name.find(kPluginMark); mark != name.npos) {
    POKEROUND_ASSIGN_OR_RETURN(const Format base,
                               FindFormat(name.substr(0, mark)));
    return WithPlugins(base, name.substr(mark));
  }
  constexpr size_t kLongerThanAnyName = 80;
  const std::string id = ToId(name.substr(0, kLongerThanAnyName));
  if (id.empty()) {
    return absl::InvalidArgumentError(
        "a format is needed, such as \"gen9doubles\" or \"gen9ou\"");
  }
  std::string_view wanted = absl::StripSuffix(id, "bo3");
  for (const auto& [brief, full] : kShortNames) {
    if (wanted == brief) wanted = full;
  }
  for (const Format& format : kFormats) {
    // Without a generation, as in "ou", it is the newest.
    if (format.name == wanted ||
        absl::StripPrefix(format.name, "gen9") == wanted)
      return format;
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown format ", Quote(name), "; did you mean \"", Nearest(id), "\"?"));
}

absl::StatusOr<Format> WithPlugins(Format format, std::string_view names) {
  const std::string_view base =
      format.name.substr(0, format.name.find(kPluginMark));
  std::vector<std::string_view> plugins;
  for (const std::string_view list : {format.name.substr(base.size()), names}) {
    for (const std::string_view name :
         absl::StrSplit(list, absl::ByAnyChar(",@"), absl::SkipWhitespace())) {
      plugins.push_back(absl::StripAsciiWhitespace(name));
    }
  }
  if (plugins.empty()) return format;
  POKEROUND_ASSIGN_OR_RETURN(
      const internal::AmendedFormat amended,
      internal::AmendFormat(base, format.rules.game, plugins));
  format.name = amended.name;
  format.rules.plugins = amended.amendments;
  return format;
}

Team AtFormatLevel(const Format& format, Team team) {
  for (PokemonSet& set : std::span(team.members).first(team.size)) {
    uint8_t& level = set.training.level;
    if (format.level_rule == LevelRule::kSet ||
        (format.level_rule == LevelRule::kLower && level > format.level)) {
      level = format.level;
    }
  }
  return team;
}

}  // namespace pokeround
