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

std::vector<MoveStep> StepsOf(Track track, Plan plan) {
  const MoveOrder all = StepsOf(track);
  std::vector<MoveStep> steps;
  for (int place = 0; place < all.size(); ++place) {
    if ((plan >> place & 1) != 0) steps.push_back(all[place]);
  }
  return steps;
}

TEST(MoveOrder, ATrackHoldsEachOfItsOrders) {
  for (int i = 0; i < kCountOf<Track>; ++i) {
    const auto track = static_cast<Track>(i);
    ForEachOrder(track, [&](const MoveOrder& order) {
      const Plan places = StepsOf(track).PlacesOf(order);
      EXPECT_THAT(StepsOf(track, places),
                  ElementsAreArray(order.begin(), order.end()));
      EXPECT_TRUE(std::ranges::is_sorted(order, {}, PhaseOf));
      // The engine adds these to a plan, whatever the game.
      EXPECT_EQ(OpenToEdits(track) & ~places, 0);
    });
  }
}

TEST(MoveOrder, APlanHasWhatTheMovesDataAndHandlersNeed) {
  const Dex& dex = DexOf(Game::kGen9);
  const auto steps = [&](Move move, HookSet own = {}) {
    return StepsOf(Track::kSinceGen5,
                   MovePlanner(dex).PlanOf(dex[move], own).steps);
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
