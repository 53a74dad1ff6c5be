#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "sim/battle.h"
#include "tests/referee/jobs.h"
#include "tests/referee/replay.h"
#include "util/status_macros.h"

namespace pokeround::referee {

absl::StatusOr<std::string> PlayoutsJob(const Json& request) {
  POKEROUND_ASSIGN_OR_RETURN(const Replay start, Replay::Start(request));
  POKEROUND_ASSIGN_OR_RETURN(const int64_t battles,
                             request.Integer("battles", 0, INT32_MAX));
  POKEROUND_ASSIGN_OR_RETURN(const int max_turns,
                             request.Integer("max_turns", 0, INT32_MAX));
  POKEROUND_ASSIGN_OR_RETURN(const int64_t seed,
                             request.Integer("seed", 0, UINT32_MAX));
  int64_t turns = 0;
  for (int64_t battle = 0; battle < battles; ++battle) {
    State state = start.state;
    Dice dice(seed, battle);
    PlayOut(*start.rules, state, dice, max_turns);
    turns += std::min<int>(state.turn, max_turns);
  }
  return absl::StrCat("{\"turns\":", turns, "}");
}

}  // namespace pokeround::referee
