// Choices as Showdown's clients send them.

#ifndef POKEROUND_SIM_SHOWDOWN_CHOICES_H_
#define POKEROUND_SIM_SHOWDOWN_CHOICES_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/rules/rules.h"
#include "sim/choice.h"
#include "sim/showdown/cast.h"

namespace pokeround::showdown::internal {

// ParseChoice, and also all that a request invites: nicknames, its own names
// for moves, "default" for one slot, and words that change nothing, such as a
// target for a move that the Pokémon is locked into.
absl::StatusOr<Choice> ReadChoice(const Rules& rules, const State& state,
                                  int side, const Cast& cast,
                                  std::string_view text);

}  // namespace pokeround::showdown::internal

#endif  // POKEROUND_SIM_SHOWDOWN_CHOICES_H_
