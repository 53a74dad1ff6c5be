// A battle as one player knows it, and whole states that agree with that.

#ifndef POKEROUND_SIM_AGENTS_VIEW_H_
#define POKEROUND_SIM_AGENTS_VIEW_H_

#include <array>
#include <cstdint>
#include <span>

#include "absl/status/statusor.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "mechanics/teams/team.h"
#include "sim/agents/candidate_sets.h"
#include "sim/agents/knowledge.h"
#include "sim/battle.h"
#include "sim/dice.h"

namespace pokeround {

struct View {
  friend bool operator==(const View&, const View&) = default;

  int side = 0;
  // Not fit to play on: all that the player cannot know is zero. The foe has no
  // bench here; its active Pokémon have 100 HP at most, and ids that count
  // places in `foes`.
  State state;
  Roster foes;
  // For the player's own party, by position.
  std::array<uint8_t, kMaxTeamSize> turns_asleep = {};
  // Rage Fist's count, for each of `foes` that is on the bench.
  std::array<uint8_t, kMaxTeamSize> times_hit = {};
  // For each of `foes`, if its team sheet gave one.
  std::array<Nature, kMaxTeamSize> natures = {};
};

View ViewOf(const Rules& rules, const State& state, const Knowledge& knowledge,
            int side);

// Whether a hidden ability or move of a foe might limit what `side` may do.
inline bool MayHaveHiddenLimits(const State& state, int side) {
  const auto limited = [](const Battler& mon) {
    return mon.imprisoned_slots != 0 ||
           (mon.Is(Flag::kTrapped) && mon.locked_move == Move::kNone);
  };
  return state.phase == Phase::kMoves &&
         (limited(state.sides[side].active[0]) ||
          limited(state.sides[side].active[1]));
}

// What looks legal to the player. It includes a switch away from a trapping
// ability that has not shown, and a move that Imprison seals unseen.
OptionList OptionsFor(const Rules& rules, const View& view, int slot);

// A state to play on that agrees with `view`. Each foe gets one of the
// `candidates` of its species that contradict the fewest known facts, with
// those facts written over it. A species without any candidate is an error.
absl::StatusOr<State> SampleWorld(const Rules& rules, const View& view,
                                  const CandidateSets& candidates, Dice& dice);
// The same, but it goes through all the sets at each call.
absl::StatusOr<State> SampleWorld(const Rules& rules, const View& view,
                                  std::span<const PokemonSet> candidates,
                                  Dice& dice);

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_VIEW_H_
