// Stand-ins for what a foe has not shown.

#ifndef POKEROUND_SIM_AGENTS_TYPICAL_SETS_H_
#define POKEROUND_SIM_AGENTS_TYPICAL_SETS_H_

#include "mechanics/dex/dex.h"
#include "mechanics/teams/team.h"

namespace pokeround::internal {

// Of that type and category: sure to hit, with no catch, and near 85 in power.
Move PlainAttack(const Dex& dex, Type type, Category category);

// The same in every stat, as in Random Battles.
Training EvenTraining(const Dex& dex, int level);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_AGENTS_TYPICAL_SETS_H_
