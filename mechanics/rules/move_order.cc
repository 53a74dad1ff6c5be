#include "mechanics/rules/move_order.h"

namespace pokeround::internal {
namespace {

// The hooks from BeforeMove on are those that hand out the move.
bool MayEditItself(HookSet own_hooks) {
  bool may = false;
  own_hooks.ForEach([&](Hook hook) { may |= hook >= Hook::kBeforeMove; });
  return may;
}

}  // namespace

const MoveOrder& MoveOrderOf(const Dex& dex) {
  if (dex.game != Game::kChampions)
    return dex.generation >= 7 ? orders::kSinceGen7 : orders::kUntilGen6;
  return dex.regulation >= Regulation::kMC ? orders::kSinceRegulationMC
                                           : orders::kChampions;
}

Plan PlacesInGame(const Dex& dex) {
  return kMoveTrack.PlacesOf(MoveOrderOf(dex));
}

MovePlan PlanOf(const MoveData& move, HookSet own_hooks, Plan game) {
  static constexpr auto kNeeds = [] {
    EnumArray<MoveStep, StepNeeds> needs;
    for (const MoveStep step : kMoveTrack) needs[step] = NeedsOf(step);
    return needs;
  }();
  const Plan needed = kMoveTrack.PlacesWhere([&](MoveStep step) {
    const StepNeeds& needs = kNeeds[step];
    return needs.always() || own_hooks.HasAny(needs.hooks) ||
           (needs.data != nullptr && needs.data(move));
  });
  return {
      .steps = game & (needed | (MayEditItself(own_hooks) ? kOpenToEdits : 0)),
      .target = move.target,
      .priority = move.priority,
      .offers_targets = own_hooks.Has(Hook::kOfferedTarget),
      .disables = own_hooks.Has(Hook::kDisableMoves),
      .own_priority = own_hooks.Has(Hook::kPriority),
      .prepared = own_hooks.HasAny({Hook::kPrepareMove, Hook::kFocusMove})};
}

}  // namespace pokeround::internal
