#include <algorithm>
#include <set>
#include <string>

#include "gtest/gtest.h"
#include "mechanics/legality/validate.h"
#include "mechanics/teams/writer.h"
#include "sim/battle.h"
#include "sim/deal/dealer.h"
#include "sim/start.h"

namespace pokeround {
namespace {

TEST(DealTest, EveryFormatDealsTeamsThatItAllowsAndPlays) {
  for (const Format& format : AllFormats()) {
    SCOPED_TRACE(format.name);
    const absl::StatusOr<Team> team = RandomTeam(format, 7);
    ASSERT_TRUE(team.ok()) << team.status();
    if (!format.random_teams) {
      for (const TeamProblem& problem : ValidateTeam(format, {*team}))
        ADD_FAILURE() << problem.text;
    }
    const Rules& rules = StandardRules(format.rules);
    Dice dice(1);
    State state = StartBattle(rules, format, *team, *team, dice).value();
    PlayOut(rules, state, dice);
    EXPECT_EQ(state.phase, Phase::kOver);
  }
}

TEST(DealTest, ARandomBattleKeepsItsLimits) {
  const Format format = FindFormat("gen9randombattle").value();
  const Dex& dex = DexOf(format.rules);
  const Dealer dealer = Dealer::Of(format).value();
  std::set<Species> met;
  Dice dice(3);
  for (int i = 0; i < 3000; ++i) {
    const Team team = dealer.Deal(dice);
    std::set<Species> families;
    int water = 0, webs = 0;
    for (const PokemonSet& set : team.members) {
      met.insert(set.species);
      families.insert(dex[set.species].base_species);
      water += std::ranges::count(dex[set.species].types, Type::kWater) != 0;
      webs += std::ranges::count(set.moves, Move::kStickyWeb) != 0;
    }
    ASSERT_EQ(families.size(), 6);
    ASSERT_LE(water, 2);
    ASSERT_LE(webs, 1);
    ASSERT_NE(team.members[5].ability, Ability::kIllusion);
  }
  EXPECT_GT(met.size(), 480);
}

TEST(DealTest, TheSeedAndTheSideDecideTheTeam) {
  const Format format = FindFormat("gen7randombattle").value();
  const auto packed = [&](int seed, int side) {
    return PackTeam(DexOf(format.rules),
                    {RandomTeam(format, seed, side).value()});
  };
  EXPECT_EQ(packed(1, 0), packed(1, 0));
  EXPECT_NE(packed(1, 0), packed(1, 1));
  EXPECT_NE(packed(1, 0), packed(2, 0));
}

TEST(DealTest, RefusesRulesThatLeaveNoTeam) {
  EXPECT_FALSE(Dealer::Of(FindFormat("gen9ou@@@-All Pokemon").value()).ok());
}

}  // namespace
}  // namespace pokeround
