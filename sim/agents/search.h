// Monte Carlo tree search for simultaneous moves. See docs/agents.md.

#ifndef POKEROUND_SIM_AGENTS_SEARCH_H_
#define POKEROUND_SIM_AGENTS_SEARCH_H_

#include <cstdint>
#include <functional>
#include <vector>

#include "absl/status/statusor.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/agents/players.h"
#include "sim/choice.h"

namespace pokeround {

struct SearchOptions {
  // It stops at whichever of these comes first. 0 is no limit; one is needed.
  int64_t playouts = 5000;
  double seconds = 0;
  // Each thread grows its own tree. Without a time limit, the same seed and
  // number of threads give the same result. 0: one for each core.
  int threads = 1;
  uint64_t seed = 1;

  Policy policy = PlayQuick;
  // The turns that `policy` plays beyond the tree before `evaluation` judges.
  // With kTurnLimit every play-out reaches the battle's end.
  int playout_turns = 2;
  Evaluation evaluation = WeighMaterial;
  double exploration = 0.25;
  // Called on the caller's thread every few play-outs; false ends the search.
  std::function<bool()> keep_going;
};

struct Advice {
  Choice choice;
  int64_t playouts = 0;
  double win_rate = 0;  // The mean result of its play-outs; a tie is half.
};

// The choices of `side` that were tried, the most played first. It sees all of
// `state`: to respect hidden information, search the states of SampleWorld.
absl::StatusOr<std::vector<Advice>> Search(const Rules& rules,
                                           const State& state, int side,
                                           const SearchOptions& options = {});

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_SEARCH_H_
