// Many battles, on every core.

#ifndef POKEROUND_SIM_ROLLOUT_ROLLOUT_H_
#define POKEROUND_SIM_ROLLOUT_ROLLOUT_H_

#include <array>
#include <cstdint>
#include <functional>

#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "mechanics/teams/team.h"
#include "sim/agents/players.h"

namespace pokeround {

struct RolloutOptions {
  int64_t battles = 10000;
  // Battle `i` plays with Dice(seed, i), so threads do not affect the result.
  uint64_t seed = 1;
  int threads = 0;  // 0: one for each core.
  // Called on the caller's thread, every few battles, with how many have ended.
  // If it returns false, the result counts only those that have begun.
  std::function<bool(int64_t ended)> progress;
  // Plays both sides. Without one they choose at random.
  Policy policy = nullptr;
};

struct Tally {
  friend bool operator==(const Tally&, const Tally&) = default;
  int64_t battles() const { return wins[0] + wins[1] + ties; }

  std::array<int64_t, 2> wins = {};
  int64_t ties = 0;
  int64_t turns = 0;  // In all, counting the one that each start is in.
};

// Plays each battle from `start` to its end.
absl::StatusOr<Tally> RollOut(const Rules& rules, const State& start,
                              const RolloutOptions& options = {});

// Plays each battle from its beginning, team preview included.
absl::StatusOr<Tally> RollOut(const Rules& rules, const Format& format,
                              const Team& p1, const Team& p2,
                              const RolloutOptions& options = {});

// The same under the format's own rules. A side whose team is null is dealt a
// new one for each battle.
absl::StatusOr<Tally> RollOutDealing(const Format& format, const Team* p1,
                                     const Team* p2,
                                     const RolloutOptions& options = {});

// The threads that a rollout with these options asks the system for.
int ThreadsFor(const RolloutOptions& options);

struct Interval {
  double low = 0;
  double high = 1;
};

// Wilson's 95% interval for a rate, which holds near 0 and 1 too.
Interval ConfidenceInterval(int64_t successes, int64_t trials);

}  // namespace pokeround

#endif  // POKEROUND_SIM_ROLLOUT_ROLLOUT_H_
