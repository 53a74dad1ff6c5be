// Any bytes as a saved log, fed line by line past those that are refused.
// Whatever is accepted has to give a board, views, beliefs and sound worlds.

#include <memory>
#include <string>
#include <string_view>

#include "absl/strings/str_split.h"
#include "sim/battle.h"
#include "sim/follow/beliefs.h"
#include "sim/follow/report.h"
#include "sim/follow/saved_log.h"
#include "sim/model/invariants.h"
#include "tests/fuzz/fuzz.h"

namespace pokeround::fuzz {
namespace {

void Question(const follow::Follower& follower, uint64_t seed) {
  const Rules& rules = StandardRules(follower.format().rules);
  follow::BoardText(follower);
  for (int side = 0; side < 2; ++side) {
    const auto seen = follower.ViewFor(side);
    for (int slot = 0;
         Accepted(seen.status()) && slot < follower.format().slots; ++slot)
      OptionsFor(rules, seen->view, slot);
  }
  // Broad sets are many, so few inputs go on.
  if (seed % 32 != 0) return;
  follow::Beliefs beliefs(std::make_shared<follow::Priors>(rules));
  Dice dice(seed);
  absl::StatusOr<State> world = beliefs.SampleWorld(follower, dice);
  if (!Accepted(world.status())) return;
  Require(CheckInvariants(rules, *world));
  PlayOut(rules, *world, dice, world->turn + 1);
}

void FuzzFollow(std::string_view bytes) {
  const absl::StatusOr<follow::SavedLog> log = follow::ReadSavedLog(bytes);
  if (!Accepted(log.status())) return;
  if (!log->teams[0].empty()) Accepted(FollowSavedLog(*log).status());
  follow::Follower follower;
  bool compared = false;
  for (const std::string_view line : absl::StrSplit(log->lines, '\n')) {
    const bool compares =
        !compared && follower.started() && line.size() % 16 == 0;
    const std::string before = compares ? BoardJson(follower) : "";
    if (Accepted(follower.Feed(line)) || !compares) continue;
    Require(BoardJson(follower) == before, line);
    compared = true;
  }
  for (const std::string& warning : follower.TakeWarnings())
    Accepted(absl::UnknownError(warning));
  if (follower.started()) Question(follower, bytes.size());
}

}  // namespace
}  // namespace pokeround::fuzz

FUZZ(pokeround::fuzz::FuzzFollow)
