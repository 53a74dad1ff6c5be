// Draws for what a battle keeps from both of its players.

#ifndef POKEROUND_SIM_AGENTS_SECRETS_H_
#define POKEROUND_SIM_AGENTS_SECRETS_H_

#include "mechanics/state/state.h"
#include "sim/dice.h"

namespace pokeround::internal {

// How long its sleep lasts, or its freeze in Champions.
void DrawStatusCount(const Dex& dex, Pokemon& mon, int turns_asleep,
                     Dice& dice);

// Clears what their holder's player, or with `for_foes` the other, may not
// know.
void HideSecrets(bool for_foes, Volatiles& volatiles);
// The way back, for the payloads.
void DrawSecrets(bool for_foes, bool mid_turn, Battler& mon, Dice& dice);

// Gives each blank move in the queue a move and a target, and sorts the queue.
void DrawPendingMoves(const Dex& dex, State& state, Dice& dice);

// Before Gen 5: whether Quick Claws work, and a future move's damage.
void DrawFieldSecrets(const Dex& dex, State& state, Dice& dice);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_AGENTS_SECRETS_H_
