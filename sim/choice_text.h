// Choices as Showdown writes them: "move 1 2 terastallize, switch 3".

#ifndef POKEROUND_SIM_CHOICE_TEXT_H_
#define POKEROUND_SIM_CHOICE_TEXT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/choice.h"

namespace pokeround {

// Such as "move 2 -1 dynamax", "switch 3" or "pass".
std::string OptionText(const Option& option);

// Such as "team 3142" or "move 1 2, switch 3"; "" for a side that waits.
std::string ChoiceText(const State& state, int side, const Choice& choice);

// The first legal choice: the party in its order, or each slot's first option
// that spends no Mega Evolution or the like.
Choice DefaultChoice(const Rules& rules, const State& state, int side);

// A place in the party, from 0, by its number or its species.
absl::StatusOr<int> ParsePartyPosition(const Dex& dex, const Side& side,
                                       std::string_view text);

// A seat by its name, such as "p2a", or by the species that stands there. Of
// namesakes, one of `usual_side` is meant.
absl::StatusOr<int> ParseSeat(const Dex& dex, const State& state,
                              int usual_side, std::string_view text);

// Reads a choice, which CheckChoice may still refuse. Moves, species and
// targets may be given by name, slots that can only pass may be left out, and
// "default" is DefaultChoice. A team order is filled up or cut to the number
// brought. The empty text is the choice of a side that waits.
absl::StatusOr<Choice> ParseChoice(const Rules& rules, const State& state,
                                   int side, std::string_view text);

// Both sides' choices. Errors begin with "p1" or "p2".
absl::StatusOr<Choices> ParseChoices(const Rules& rules, const State& state,
                                     std::string_view p1, std::string_view p2);

}  // namespace pokeround

#endif  // POKEROUND_SIM_CHOICE_TEXT_H_
