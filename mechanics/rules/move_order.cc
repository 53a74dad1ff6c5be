#include "mechanics/rules/move_order.h"

namespace pokeround::internal {
namespace {

// The hooks from BeforeMove on are those that hand out the move.
bool MayEditItself(HookSet own_hooks) {
  bool may = false;
  own_hooks.ForEach([&](Hook hook) { may |= hook >= Hook::kBeforeMove; });
  return may;
}

const MoveOrder& MoveOrderOf(const Dex& dex) {
  if (dex.game == Game::kChampions) {
    return dex.regulation >= Regulation::kMC ? orders::kSinceRegulationMC
                                             : orders::kChampions;
  }
  static constexpr MoveOrder kOlder[] = {
      orders::kGen1, orders::kGen2,      orders::kGen3,
      orders::kGen4, orders::kUntilGen6, orders::kUntilGen6};
  return dex.generation >= 7 ? orders::kSinceGen7 : kOlder[dex.generation - 1];
}

}  // namespace

MovePlanner::MovePlanner(const Dex& dex)
    : steps_(StepsOf(TrackOf(dex.generation))),
      in_game_(steps_.PlacesOf(MoveOrderOf(dex))),
      open_to_edits_(OpenToEdits(TrackOf(dex.generation))) {}

MovePlan MovePlanner::PlanOf(const MoveData& move, HookSet own_hooks) const {
  static constexpr auto kNeeds = [] {
    EnumArray<MoveStep, StepNeeds> needs;
    for (int i = 0; i < kCountOf<MoveStep>; ++i)
      needs.values[i] = NeedsOf(static_cast<MoveStep>(i));
    return needs;
  }();
  const Plan needed = steps_.PlacesWhere([&](MoveStep step) {
    const StepNeeds& needs = kNeeds[step];
    return needs.always() || own_hooks.HasAny(needs.hooks) ||
           (needs.data != nullptr && needs.data(move));
  });
  return {.steps = in_game_ &
                   (needed | (MayEditItself(own_hooks) ? open_to_edits_ : 0)),
          .target = move.target,
          .priority = move.priority,
          .offers_targets = own_hooks.Has(Hook::kOfferedTarget),
          .disables = own_hooks.Has(Hook::kDisableMoves),
          .own_priority = own_hooks.Has(Hook::kPriority),
          .prepared = own_hooks.HasAny({Hook::kPrepareMove, Hook::kFocusMove})};
}

}  // namespace pokeround::internal
