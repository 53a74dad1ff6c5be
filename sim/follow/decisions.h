// A log as training data: what each player saw at each decision, and did.

#ifndef POKEROUND_SIM_FOLLOW_DECISIONS_H_
#define POKEROUND_SIM_FOLLOW_DECISIONS_H_

#include <array>
#include <cstdint>
#include <vector>

#include "sim/agents/observation.h"
#include "sim/follow/follower.h"

namespace pokeround::follow {

inline constexpr int16_t kActionNotShown = -1;

// As a row of a Batch. A slot that is not played only passes.
struct LoggedDecision {
  Observation observation;
  std::array<std::array<uint8_t, kActions>, kMaxSlots> masks = {};
  std::array<int16_t, kMaxSlots> actions = {kActionNotShown, kActionNotShown};
  int16_t side = 0;
  // Whether the player's own team is known. If not, it has what the whole log
  // shows of it, and even training.
  int16_t exact = 0;
};

// Both players', in the order of the log. Team preview gives the leads.
std::vector<LoggedDecision> DecisionsIn(const Follower& follower);

namespace internal {
// `events` gets the number of the journal's events that come before each.
std::vector<LoggedDecision> DecisionsIn(const Follower& follower,
                                        std::vector<size_t>& events);
}  // namespace internal

}  // namespace pokeround::follow

#endif  // POKEROUND_SIM_FOLLOW_DECISIONS_H_
