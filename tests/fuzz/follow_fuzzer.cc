// Any bytes as a saved log, fed line by line past those that are refused.
// Whatever is accepted has to give a board, views, beliefs and sound worlds.

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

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
  if (OneIn(8, seed >> 8)) follow::BoardText(follower);
  for (int side = 0; side < 2; ++side) {
    const auto seen = follower.ViewFor(side);
    for (int slot = 0;
         Accepted(seen.status()) && slot < follower.format().slots; ++slot)
      OptionsFor(rules, seen->view, slot);
  }
  if (!OneIn(64, seed)) return;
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
  const uint64_t seed = std::hash<std::string_view>()(bytes);
  follow::Follower follower;
  std::vector<std::string_view> taken;
  bool refused = false;
  for (const std::string_view line : absl::StrSplit(log->lines, '\n')) {
    const bool accepted = Accepted(follower.Feed(line));
    // A refused line still counts as one of those after a "|split|".
    taken.push_back(accepted ? line : "");
    refused |= !accepted;
  }
  for (const std::string& warning : follower.TakeWarnings())
    Accepted(absl::UnknownError(warning));
  if (!follower.started()) return;
  if (refused && OneIn(32, seed)) {
    follow::Follower spared;
    for (const std::string_view line : taken) Require(spared.Feed(line));
    const std::string clean = BoardJson(spared), board = BoardJson(follower);
    Require(board == clean, board + "\nwithout the refused lines is\n" + clean);
  }
  Question(follower, seed >> 8);
}

}  // namespace
}  // namespace pokeround::fuzz

FUZZ(pokeround::fuzz::FuzzFollow)
