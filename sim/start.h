// Starting a battle in a named format.

#ifndef POKEROUND_SIM_START_H_
#define POKEROUND_SIM_START_H_

#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/event.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "mechanics/teams/team.h"
#include "sim/dice.h"

namespace pokeround {

// The first decision of a battle, with both teams at the format's levels.
// `dice` draw the genders that are blank. Without team preview the first
// members lead, and `dice` and `sink` serve their entry effects; so for many
// such battles, start each one anew. `rules` are StandardRules(format.rules),
// or a plugin's on top of them.
absl::StatusOr<State> StartBattle(const Rules& rules, const Format& format,
                                  const Team& p1, const Team& p2, Dice& dice,
                                  EventSink* sink = nullptr);

namespace internal {

// NewBattle at the format's levels, with blank genders drawn.
absl::StatusOr<State> BeforeLeads(const Rules& rules, const Format& format,
                                  const Team& p1, const Team& p2,
                                  const Dice& dice);

}  // namespace internal

}  // namespace pokeround

#endif  // POKEROUND_SIM_START_H_
