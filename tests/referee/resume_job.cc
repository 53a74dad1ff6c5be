#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/follow/follower.h"
#include "tests/referee/jobs.h"
#include "tests/referee/replay.h"
#include "tests/referee/snapshot.h"
#include "util/status_macros.h"

namespace pokeround::referee {
namespace {

// False and null come out as empty strings, which a request reads alike.
std::string Text(const Json& json) {
  if (json.is_number) return absl::StrCat(json.number);
  if (json.is_true) return "true";
  if (json.items.empty()) return JsonString(json.text);
  const bool object = !json.items[0].key.empty();
  const auto append = [&](std::string* out, const Json& item) {
    absl::StrAppend(out, object ? JsonString(item.key) + ":" : "", Text(item));
  };
  return absl::StrCat(object ? "{" : "[",
                      absl::StrJoin(json.items, ",", append),
                      object ? "}" : "]");
}

}  // namespace

absl::StatusOr<std::string> ResumeJob(const Json& request) {
  POKEROUND_ASSIGN_OR_RETURN(Replay replay, Replay::Start(request));
  follow::FollowOptions options;
  POKEROUND_ASSIGN_OR_RETURN(options.format, ReadFormat(request));
  for (int side = 0; side < 2; ++side) {
    POKEROUND_ASSIGN_OR_RETURN(
        options.teams[side],
        ReadPaste(*options.format, request["teams"].items[side]));
  }
  follow::Follower follower(options);
  for (const Json& line : request["lines"].items)
    POKEROUND_RETURN_IF_ERROR(follower.Feed(line.text));
  for (const Json& asked : request["requests"].items)
    POKEROUND_RETURN_IF_ERROR(follower.Feed("|request|" + Text(asked)));
  Dice dice;
  POKEROUND_ASSIGN_OR_RETURN(replay.state, follower.Position(dice));

  std::string reply = "{\"states\":[" + Snapshot(*replay.rules, replay.state,
                                                 replay.says_no_ability);
  for (const Json& step : request["steps"].items) {
    if (const absl::Status played = replay.Play(step); !played.ok())
      return reply + "],\"error\":" + JsonString(played.message()) + "}";
    absl::StrAppend(
        &reply, ",",
        Snapshot(*replay.rules, replay.state, replay.says_no_ability));
  }
  return reply + "]}";
}

}  // namespace pokeround::referee
