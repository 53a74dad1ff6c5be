#include "sim/follow/saved_log.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "mechanics/teams/reader.h"
#include "sim/follow/journal.h"
#include "sim/follow/json.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::follow {
namespace {

using internal::Json;

// Writing JSON out recurses.
bool IsShallow(const Json& json, int depth = 4) {
  return !json.is_structured() ||
         (depth > 0 && std::ranges::all_of(json, [&](const Json& part) {
            return IsShallow(part, depth - 1);
          }));
}

absl::StatusOr<SavedLog> FromJson(std::string_view text) {
  POKEROUND_ASSIGN_OR_RETURN(const Json json, internal::ParseJson(text));
  SavedLog log = {std::string(internal::TextAt(json, "log"))};
  for (const Json& line : internal::ListAt(json, "log"))
    absl::StrAppend(&log.lines, internal::TextOf(line), "\n");
  if (log.lines.empty())
    return absl::InvalidArgumentError("its JSON has no \"log\"");
  for (int side = 0; side < 2; ++side) {
    const Json& team = internal::ListAt(json, side == 0 ? "p1team" : "p2team");
    if (!team.empty() && IsShallow(team)) log.teams[side] = team.dump();
  }
  return log;
}

absl::StatusOr<SavedLog> FromHtml(std::string_view text) {
  size_t start = text.npos;
  // The page that is downloaded has the first, and the site's own the second.
  for (const std::string_view mark : {"battle-log-data", "class=\"log\""}) {
    if (start == text.npos) start = text.find('>', text.find(mark));
  }
  if (start == text.npos)
    return absl::InvalidArgumentError("the page holds no battle log");
  // Blank lines in place of the markup keep the file's line numbers.
  SavedLog log = {
      std::string(std::ranges::count(text.substr(0, start), '\n'), '\n')};
  text.remove_prefix(start + 1);
  log.lines += absl::StrReplaceAll(text.substr(0, text.find("</script")),
                                   {{"\\/", "/"}});
  return log;
}

}  // namespace

absl::StatusOr<SavedLog> ReadSavedLog(std::string_view bytes) {
  POKEROUND_ASSIGN_OR_RETURN(std::string text, DecodeText(bytes, kMaxLogBytes));
  const std::string_view start = absl::StripLeadingAsciiWhitespace(text);
  if (start.starts_with('{')) return FromJson(text);
  if (start.starts_with('<')) return FromHtml(text);
  return SavedLog{std::move(text)};
}

bool IsSavedLog(std::string_view bytes) {
  const absl::StatusOr<SavedLog> log = ReadSavedLog(bytes);
  return log.ok() &&
         (log->lines.starts_with('|') || absl::StrContains(log->lines, "\n|"));
}

absl::StatusOr<Follower> FollowSavedLog(const SavedLog& log,
                                        FollowOptions options) {
  const std::string_view lines = log.lines;
  if (!log.teams[0].empty() || !log.teams[1].empty()) {
    // The teams are read for the game that the log names.
    Follower header({.format = options.format, .last_turn = 1});
    const absl::Status status = header.Feed(lines);
    if (!header.started()) POKEROUND_RETURN_IF_ERROR(status);
    for (int side = 0; side < 2 && header.started(); ++side) {
      if (log.teams[side].empty() || options.teams[side].has_value() ||
          !internal::Sees(options.viewer, side)) {
        continue;
      }
      const absl::StatusOr<NamedTeam> team =
          ReadTeam(DexOf(header.format().rules), log.teams[side],
                   {.default_level = header.format().level});
      if (!team.ok()) {
        return absl::InvalidArgumentError(
            absl::StrCat("p", side + 1, "team: ", team.status().message()));
      }
      options.teams[side] = team->team;
    }
  }
  Follower follower(options);
  const size_t last = lines.rfind('\n') + 1;
  if (last != 0)
    POKEROUND_RETURN_IF_ERROR(follower.Feed(lines.substr(0, last)));
  follower.FeedLast(lines.substr(last));
  if (!follower.started()) {
    return absl::InvalidArgumentError(
        "it holds no battle: no line is \"|teampreview\" or \"|start\"");
  }
  return follower;
}

}  // namespace pokeround::follow
