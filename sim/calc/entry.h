// What happens to Pokémon as they come in, for a position that was written by
// hand. No chance comes true.

#ifndef POKEROUND_SIM_CALC_ENTRY_H_
#define POKEROUND_SIM_CALC_ENTRY_H_

#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"

namespace pokeround::calc {

// The Pokémon in `seat` takes the hazards on its side.
// Returns those that hurt it.
absl::StatusOr<std::vector<Effect>> TakeHazards(const Rules& rules,
                                                State& state, int seat);

// Every active's ability and item acts as on entry. From Gen 5 on.
absl::Status RunEntryEffects(const Rules& rules, State& state);

// Those of p1a and p2a that can Mega Evolve do, as at the start of a turn.
absl::Status MegaEvolveLeads(const Rules& rules, State& state);

// The ability of the Pokémon in `seat` acts as on entry.
void StartAbility(const Rules& rules, State& state, int seat);

// Its stages change as by a move: its own, or that of `source`.
void ChangeStages(const Rules& rules, State& state, int seat, Boosts change,
                  int source);

// Only those act that follow from the position for as long as their holder is
// out, such as Protosynthesis in sun.
void WakeStandingEffects(const Rules& rules, State& state);

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_ENTRY_H_
