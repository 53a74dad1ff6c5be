#include "mechanics/rules/move_order.h"

#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace pokeround::internal {
namespace {

using enum MoveStep;
using testing::Contains;
using testing::ElementsAreArray;
using testing::Not;

std::vector<MoveStep> StepsOf(Plan plan) {
  std::vector<MoveStep> steps;
  for (int place = 0; place < kMoveTrack.size(); ++place) {
    if ((plan >> place & 1) != 0) steps.push_back(kMoveTrack[place]);
  }
  return steps;
}

TEST(MoveOrder, TheTrackHoldsEachGamesOrder) {
  for (const MoveOrder& order : orders::kAll) {
    EXPECT_THAT(StepsOf(kMoveTrack.PlacesOf(order)),
                ElementsAreArray(order.begin(), order.end()));
  }
}

TEST(MoveOrder, APlanHasWhatTheMovesDataAndHandlersNeed) {
  const Dex& dex = DexOf(Game::kGen9);
  const auto steps = [&](Move move, HookSet own = {}) {
    return StepsOf(PlanOf(dex[move], own, PlacesInGame(dex)).steps);
  };
  EXPECT_THAT(steps(Move::kTackle), Not(Contains(kSecondaries)));
  EXPECT_THAT(steps(Move::kTackle), Not(Contains(kRequirement)));
  EXPECT_THAT(steps(Move::kEmber), Contains(kSecondaries));
  // A handler of its own could give it a secondary.
  EXPECT_THAT(steps(Move::kTackle, {Hook::kTry}), Contains(kRequirement));
  EXPECT_THAT(steps(Move::kTackle, {Hook::kTry}), Contains(kSecondaries));
}

}  // namespace
}  // namespace pokeround::internal
