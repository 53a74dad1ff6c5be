#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "tests/referee/jobs.h"
#include "tests/referee/replay.h"
#include "tests/referee/snapshot.h"
#include "util/status_macros.h"

namespace pokeround::referee {

absl::StatusOr<std::string> BattleJob(const Json& request) {
  POKEROUND_ASSIGN_OR_RETURN(Replay replay, Replay::Start(request));
  std::string reply = "{\"states\":[";
  std::string_view separator;
  for (const Json& step : request["steps"].items) {
    if (const absl::Status played = replay.Play(step); !played.ok())
      return reply + "],\"error\":" + JsonString(played.message()) + "}";
    absl::StrAppend(
        &reply, std::exchange(separator, ","),
        Snapshot(*replay.rules, replay.state, replay.says_no_ability));
  }
  return reply + "]}";
}

}  // namespace pokeround::referee
