// A position and its choices, for a person to read.

#ifndef POKEROUND_CLI_POSITION_TEXT_H_
#define POKEROUND_CLI_POSITION_TEXT_H_

#include <string>

#include "sim/choice.h"
#include "sim/model/state_proto.h"

namespace pokeround::cli {

// Who is out, and what each side may choose; or else who has won.
std::string PositionText(const Scenario& scenario);

}  // namespace pokeround::cli

#endif  // POKEROUND_CLI_POSITION_TEXT_H_
