// Choices for a person to read.

#ifndef POKEROUND_SIM_CHOICE_WORDS_H_
#define POKEROUND_SIM_CHOICE_WORDS_H_

#include <string>

#include "mechanics/state/state.h"
#include "sim/choice.h"

namespace pokeround {

// The move that an option of this Pokémon's would make it use, or "Recharge".
std::string_view MoveInWords(const Battler& user, const Option& option);

// The moves, gimmicks, targets and Pokémon behind the numbers of a choice.
std::string ChoiceInWords(const State& state, int side, const Choice& choice);

}  // namespace pokeround

#endif  // POKEROUND_SIM_CHOICE_WORDS_H_
