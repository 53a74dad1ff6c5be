#include "mechanics/teams/reader.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "mechanics/teams/parsers.h"
#include "util/json_text.h"
#include "util/printable.h"
#include "util/text.h"

namespace pokeround {
namespace {

using internal::ErrorAt;
using internal::Line;
using internal::TeamDraft;

constexpr size_t kMaxLinesPerTeam = 1000;
constexpr size_t kMaxWarningsOfOtherSections = 20;
constexpr size_t kNowhere = std::string_view::npos;

// The part of a file that holds one team.
struct Section {
  std::string_view name;
  std::vector<Line> lines;
  bool packed = false;  // Then it has one line.
};

// Also repairs the apostrophe and é of UTF-8 that was once read as Latin-1.
std::string Tidy(std::string_view text) {
  return TidySpaces(absl::StrReplaceAll(text, {{"â\u0080\u0099", "’"},
                                               {"â€™", "’"},
                                               {"Ã©", "é"},
                                               {"：", ":"},
                                               {"＠", "@"}}));
}

bool IsJson(std::string_view text) {
  const auto take = [&](std::string_view token) {
    text = absl::StripLeadingAsciiWhitespace(text);
    return absl::ConsumePrefix(&text, token);
  };
  if (take("[") && take("]")) return absl::StripAsciiWhitespace(text).empty();
  return take("{") && (take("\"") || take("}"));
}

bool IsRule(std::string_view text) {
  return text.size() >= 3 && text.find_first_not_of("-=_*") == kNowhere;
}

// The name in "=== [gen9ou] Rain ===".
std::string_view NameInHeader(std::string_view text) {
  text.remove_prefix(text.find_first_not_of('='));
  text = absl::StripAsciiWhitespace(
      text.substr(0, text.find_last_not_of('=') + 1));
  if (text.starts_with('[') && absl::StrContains(text, ']'))
    text.remove_prefix(text.find(']') + 1);
  return absl::StripAsciiWhitespace(text);
}

// Takes off what may stand before a packed team: "|showteam|p1|" in a battle
// log, or "gen9ou]Rain|" in the team builder's storage.
Section PackedSection(Line line) {
  std::string_view name;
  const bool shown = absl::ConsumePrefix(&line.text, "|showteam|");
  const size_t bar = line.text.find('|');
  // One bar too many is a name, unless a "]" shows that a set was cut short.
  const auto bars = std::ranges::count(line.text, '|');
  const bool stored = bars % internal::kBarsPerSet == 1 &&
                      std::ranges::count(line.text.substr(bar + 1), ']') <
                          bars / internal::kBarsPerSet;
  if (shown || stored) {
    name = line.text.substr(0, bar);
    name.remove_prefix(name.find(']') + 1);
    line.text.remove_prefix(bar + 1);
  }
  return {.name = name, .lines = {line}, .packed = true};
}

bool IsPacked(std::string_view text) {
  return std::ranges::count(text, '|') >= internal::kBarsPerSet - 2 &&
         !absl::StrContains(text, " | ") && !absl::StrContains(text, "--|");
}

std::vector<Section> SplitSections(std::string_view text) {
  std::vector<Section> sections(1);
  Line line = {.after_gap = true};
  for (std::string_view raw : absl::StrSplit(text, '\n')) {
    line.text = absl::StripAsciiWhitespace(raw);
    ++line.number;
    if (line.text.empty() || IsRule(line.text)) {
      line.after_gap = true;
    } else if (line.text.starts_with("===") && line.text.ends_with("===")) {
      sections.push_back({.name = NameInHeader(line.text)});
      line.after_gap = true;
    } else if (IsPacked(line.text)) {
      Section packed = PackedSection(line);
      if (packed.name.empty() && !sections.back().packed)
        packed.name = sections.back().name;
      sections.push_back(std::move(packed));
    } else {
      if (sections.back().packed) sections.emplace_back();
      sections.back().lines.push_back(line);
      line.after_gap = false;
    }
  }
  std::erase_if(sections,
                [](const Section& section) { return section.lines.empty(); });
  return sections;
}

// Whether a section without a header is more than a title or notes.
bool HoldsSets(const Section& section) {
  return section.packed ||
         std::ranges::any_of(section.lines, [](const Line& line) {
           return absl::StrContains(line.text, " @ ") ||
                  absl::StartsWithIgnoreCase(line.text, "ability:") ||
                  (line.text.starts_with('-') && !line.after_gap);
         });
}

absl::StatusOr<const Section*> Pick(std::span<const Section> teams,
                                    std::string_view pick) {
  constexpr size_t kMaxListed = 10;
  if (pick.empty() && teams.size() == 1) return &teams[0];
  const auto named = [&](const Section& team) {
    return !pick.empty() && absl::EqualsIgnoreCase(team.name, pick);
  };
  if (std::ranges::count_if(teams, named) == 1)
    return &*std::ranges::find_if(teams, named);
  if (size_t place = 0;
      absl::SimpleAtoi(pick, &place) && place >= 1 && place <= teams.size()) {
    return &teams[place - 1];
  }

  std::string message =
      pick.empty() ? absl::StrCat("there are ", teams.size(), " teams")
                   : absl::StrCat("no single team is called ", Quote(pick));
  absl::StrAppend(&message, "; pick one by name or number:");
  for (size_t i = 0; i < std::min(teams.size(), kMaxListed); ++i) {
    absl::StrAppend(&message, i == 0 ? " " : ", ", i + 1, " ",
                    Quote(teams[i].name), " (", teams[i].lines[0].place(), ")");
  }
  return internal::NeedingAPick(absl::InvalidArgumentError(
      absl::StrCat(message, teams.size() > kMaxListed ? ", ..." : "")));
}

absl::StatusOr<TeamDraft> ParseText(std::string_view text,
                                    const TeamOptions& options) {
  std::vector<Section> sections = SplitSections(text);
  if (sections.empty()) return TeamDraft{};
  std::vector<std::string> warnings;
  size_t skipped = 0;
  if (sections.size() > 1 && std::ranges::any_of(sections, HoldsSets)) {
    std::erase_if(sections, [&](const Section& section) {
      if (HoldsSets(section)) return false;
      if (++skipped > kMaxWarningsOfOtherSections) return true;
      warnings.push_back(
          absl::StrCat(section.lines[0].place(),
                       ": skipped as a note: ", Quote(section.lines[0].text)));
      return true;
    });
  }
  if (skipped > warnings.size()) {
    absl::StrAppend(&warnings.back(), ", and ", skipped - warnings.size(),
                    " later notes");
  }
  const absl::StatusOr<const Section*> picked = Pick(sections, options.pick);
  if (!picked.ok()) return picked.status();
  const Section& section = **picked;
  if (section.lines.size() > kMaxLinesPerTeam) {
    return ErrorAt(section.lines[kMaxLinesPerTeam].place(),
                   "a team and its notes are limited to ", kMaxLinesPerTeam,
                   " lines");
  }
  absl::StatusOr<TeamDraft> team =
      section.packed ? internal::ParsePacked(section.lines[0])
                     : internal::ParseExport(section.lines, options);
  if (!team.ok()) return team;
  team->name = section.name;
  team->warnings.insert(team->warnings.begin(), warnings.begin(),
                        warnings.end());
  return team;
}

absl::StatusOr<NamedTeam> ReadDecoded(const Dex& dex, std::string_view decoded,
                                      const TeamOptions& options) {
  const absl::StatusOr<TeamDraft> draft = internal::ParseTeam(decoded, options);
  if (!draft.ok()) return draft.status();
  return internal::Resolve(dex, *draft, options);
}

}  // namespace

absl::StatusOr<TeamDraft> internal::ParseTeam(std::string_view decoded,
                                              const TeamOptions& options) {
  const std::string text = Tidy(decoded);
  const std::string bare = WithoutCommentLines(text);
  if (!IsJson(bare)) return ParseText(text, options);
  absl::StatusOr<TeamDraft> json = ParseJson(bare);
  if (json.ok()) return json;
  // It may be the first nickname that looks like JSON, as "{}" does.
  absl::StatusOr<TeamDraft> paste = ParseText(text, options);
  const bool nicknamed = paste.ok() && !paste->sets.empty() &&
                         IsJson(paste->sets[0].nickname.text);
  return nicknamed ? paste : json;
}

absl::StatusOr<NamedTeam> ReadTeam(const Dex& dex, std::string_view bytes,
                                   const TeamOptions& options) {
  const absl::StatusOr<std::string> text = DecodeText(bytes);
  if (!text.ok()) return text.status();
  return ReadDecoded(dex, *text, options);
}

absl::StatusOr<NamedTeam> ReadTeamFile(const Dex& dex, const std::string& path,
                                       const TeamOptions& options) {
  const absl::StatusOr<std::string> text = ReadTextFile(path);
  if (!text.ok()) return text.status();
  absl::StatusOr<NamedTeam> team = ReadDecoded(dex, *text, options);
  if (!team.ok()) {
    return Located(path, team.status());
  }
  for (std::string& warning : team->warnings)
    warning = absl::StrCat(Printable(path), ": ", warning);
  return team;
}

}  // namespace pokeround
