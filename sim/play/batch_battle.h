// One battle of a batch, taken out to be looked at.

#ifndef POKEROUND_SIM_PLAY_BATCH_BATTLE_H_
#define POKEROUND_SIM_PLAY_BATCH_BATTLE_H_

#include "absl/status/statusor.h"
#include "sim/agents/batch.h"
#include "sim/play/battle.h"

namespace pokeround {

// A copy of the battle that is going on at `index`, or of the one before it. If
// the batch keeps histories, it has one, and `sink` hears all that happened.
absl::StatusOr<Battle> BattleOf(const Batch& batch, int index,
                                bool previous = false,
                                EventSink* sink = nullptr);

}  // namespace pokeround

#endif  // POKEROUND_SIM_PLAY_BATCH_BATTLE_H_
