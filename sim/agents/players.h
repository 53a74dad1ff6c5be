// Simple players: the baselines, and the policies of play-outs.

#ifndef POKEROUND_SIM_AGENTS_PLAYERS_H_
#define POKEROUND_SIM_AGENTS_PLAYERS_H_

#include <functional>

#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/battle.h"

namespace pokeround {

// A state, and ListAllOptions of it.
struct Decision {
  const Rules& rules;
  const State& state;
  const OptionTable& options;
};

// Gives a legal choice for a side that must choose. Any thread may call it.
using Policy = std::function<Choice(const Decision&, int side, Dice&)>;

// The first player's chance to win a battle that is not over, from 0 to 1.
using Evaluation = std::function<double(const Rules&, const State&)>;

// As RandomChoice.
Choice PlayRandom(const Decision& decision, int side, Dice& dice);

// Each slot tries its moves in the engine while all others stand still, and
// takes the one that costs the foes most HP, less its ally's. It switches only
// when it must, and then at random, as at team preview.
Choice PlayGreedy(const Decision& decision, int side, Dice& dice);

// Mostly the hardest hit by a rough estimate, and now and then any other option
// that spares its ally. It costs far less than a turn.
Choice PlayQuick(const Decision& decision, int side, Dice& dice);

// Weighs the Pokémon left, their HP, status and stages.
double WeighMaterial(const Rules& rules, const State& state);

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_PLAYERS_H_
