// From a Pokémon's stats back to a nature, EVs and IVs that give them.

#ifndef POKEROUND_SIM_FOLLOW_TRAINING_H_
#define POKEROUND_SIM_FOLLOW_TRAINING_H_

#include <cstdint>

#include "mechanics/teams/team.h"
#include "sim/agents/typical_sets.h"

namespace pokeround::follow::internal {

// Effort is one scale: first the IV, and then EVs by fours or stat points.
int MostEffort(const Dex& dex);
void SetEffort(const Dex& dex, Stat stat, int effort, Training& training);

Nature NatureThat(const Dex& dex, Stat raises, Stat lowers);

using pokeround::internal::EvenTraining;

// Sets the training of HP alone, unless `max_hp` is 0.
void MatchMaxHp(const Dex& dex, Species species, int max_hp,
                Training& training);

// Of all that give `stats`, one with few EVs; else the nearest. A stat of 0 is
// free.
Training TrainingFor(const Dex& dex, Species species, int level,
                     const PerStat<uint16_t>& stats);

}  // namespace pokeround::follow::internal

#endif  // POKEROUND_SIM_FOLLOW_TRAINING_H_
