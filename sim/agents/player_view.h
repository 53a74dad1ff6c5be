// All that a player has for one decision: its view, its observation and its
// options. A battle played here and one that is followed give the same.

#ifndef POKEROUND_SIM_AGENTS_PLAYER_VIEW_H_
#define POKEROUND_SIM_AGENTS_PLAYER_VIEW_H_

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "sim/agents/observation.h"
#include "sim/agents/view.h"

namespace pokeround {

struct PlayerView {
  // The format, the observation and the options. A View also has counters for
  // sampling, which a log need not tell.
  friend bool operator==(const PlayerView& a, const PlayerView& b);

  // For each slot, the actions that look legal.
  std::vector<std::vector<int>> Actions() const;
  // Showdown's text for an action of each slot, or for all picks at team
  // preview; empty for a side that waits. As in a Batch, the second of two that
  // clash gives way.
  absl::StatusOr<std::string> ChoiceFor(std::span<const int> actions) const;

  Format format;
  View view;
  Observation observation;
  Recaps last_turn = {}, this_turn = {};
};

PlayerView PlayerViewOf(const Rules& rules, const Format& format,
                        const State& state, const Knowledge& knowledge,
                        int side);

// Every whole choice, as Showdown writes it. `state` may be a view's.
std::vector<std::string> LegalChoices(const Rules& rules, const State& state,
                                      int side);
// For each slot. One with nothing to decide has the action that passes.
std::vector<std::vector<int>> LegalActions(const Rules& rules,
                                           const State& state, int side);

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_PLAYER_VIEW_H_
