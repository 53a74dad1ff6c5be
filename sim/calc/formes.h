// The forme in which a Pokémon fights, found by letting it enter a battle.

#ifndef POKEROUND_SIM_CALC_FORMES_H_
#define POKEROUND_SIM_CALC_FORMES_H_

#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "mechanics/teams/team.h"

namespace pokeround::calc {

// The Pokémon in `seat` after its own entry, and its Terastallization if it has
// that mark: Zacian-Crowned for a Zacian with its sword. Only its formes,
// abilities, types and moves mean anything. Before Gen 5 it stays as it is.
Battler InFightingForme(const Rules& rules, State state, int seat);

// The same for a set at full health, on an empty field.
Species FightingForme(const Rules& rules, const PokemonSet& set,
                      bool terastallized = false);

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_FORMES_H_
