// A second observation, of numbers that a net can take as they are, and the
// actions that a format can have. docs/training.md has the layout.

#ifndef POKEROUND_SIM_AGENTS_RICH_OBSERVATION_H_
#define POKEROUND_SIM_AGENTS_RICH_OBSERVATION_H_

#include <span>
#include <vector>

#include "sim/agents/player_view.h"
#include "sim/evaluation/features.h"

namespace pokeround {

// Those of kActions that a legal team can come to have, in their order.
std::vector<int> CompactActions(const Format& format);

// It works from a view, so it tells nothing that the player does not know. One
// thread at a time may use it.
class RichObserver {
 public:
  // `rules` must outlive it.
  RichObserver(const Rules& rules, int slots);

  const std::vector<ObservedField>& layout() const { return layout_; }
  int size() const { return layout_.back().start + layout_.back().length; }

  // Writes size() numbers, each from 0 to 1.
  void Observe(const View& view, const Recaps& last_turn,
               const Recaps& this_turn, std::span<float> out);

 private:
  class Writer;

  State Apparent(const View& view, std::array<bool, kMaxTeamSize>& seen) const;
  Pokemon Guess(const Sighting& known, MonId id) const;
  void Write(const View& view, const Recaps& last_turn, const Recaps& this_turn,
             Writer& out);
  void WriteMoves(const State& state, int side, int slot, Writer& out);

  const Rules& rules_;
  const int slots_;
  internal::FeatureReader reader_;
  // By category, physical first.
  EnumArray<Type, std::array<Move, 2>> plain_attacks_;
  std::vector<ObservedField> layout_;
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_RICH_OBSERVATION_H_
