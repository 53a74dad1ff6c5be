// The summary that follows "end".

#ifndef POKEROUND_SIM_SHOWDOWN_ENDING_H_
#define POKEROUND_SIM_SHOWDOWN_ENDING_H_

#include <string>
#include <vector>

#include "sim/showdown/match.h"

namespace pokeround::showdown::internal {

// One line of JSON. Its "inputLog" makes a Stream play the same battle.
std::string EndingJson(const Match& match);

// The lines that play the battle again.
std::vector<std::string> InputLog(const Match& match);

}  // namespace pokeround::showdown::internal

#endif  // POKEROUND_SIM_SHOWDOWN_ENDING_H_
