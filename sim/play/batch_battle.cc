#include "sim/play/batch_battle.h"

#include "absl/strings/str_cat.h"
#include "util/status_macros.h"

namespace pokeround {

absl::StatusOr<Battle> BattleOf(const Batch& batch, int index, bool previous,
                                EventSink* sink) {
  if (index < 0 || index >= batch.size())
    return absl::InvalidArgumentError(
        absl::StrCat("there is no battle ", index));
  const internal::BatchHistory* history = batch.history(index, previous);
  if (history == nullptr || history->teams[0].size == 0) {
    if (previous) {
      return absl::FailedPreconditionError(
          "no earlier battle is kept there: that takes log=True, and one that "
          "did not begin at a position");
    }
    Battle battle({batch.format(), batch.state(index)}, batch.sheets());
    battle.Restore(batch.knowledge(index));
    return battle;
  }
  showdown::Setup setup = {.format = batch.format(),
                           .seed = history->dice.SeedFor(0)};
  for (int side = 0; side < 2; ++side)
    setup.players[side].team.team = history->teams[side];
  POKEROUND_ASSIGN_OR_RETURN(
      Battle battle,
      Battle::Start(setup, {batch.sheets(), /*keeps_history=*/true}, sink));
  for (const auto& [choices, dice] : history->steps) {
    battle.Reseed(dice.SeedFor(battle.next_step()), battle.next_step());
    POKEROUND_RETURN_IF_ERROR(battle.Step(choices, sink));
  }
  if (!previous) battle.Restore(batch.knowledge(index));
  return battle;
}

}  // namespace pokeround
