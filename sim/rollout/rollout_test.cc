#include "sim/rollout/rollout.h"

#include <cstdint>
#include <string_view>

#include "gtest/gtest.h"
#include "mechanics/teams/reader.h"
#include "sim/battle.h"
#include "sim/start.h"

namespace pokeround {
namespace {

// Trace draws at the start, since the foes' abilities differ.
constexpr std::string_view kTeam = R"(
Porygon2
Ability: Trace
- Tri Attack
- Thunderbolt

Azumarill
Ability: Huge Power
- Play Rough
- Aqua Jet
)";

struct Match {
  explicit Match(std::string_view name) : format(FindFormat(name).value()) {}
  Tally Play(const RolloutOptions& options) const {
    return RollOut(rules, format, team, team, options).value();
  }

  Format format;
  const Rules& rules = StandardRules(format.rules);
  Team team = ReadTeam(rules.dex(), kTeam).value().team;
};

TEST(RolloutTest, EqualsSingleBattlesOnAnyNumberOfThreads) {
  for (const char* format : {"gen9doubles", "gen9randomdoublesbattle"}) {
    const Match match(format);
    Tally expected;
    for (int i = 0; i < 201; ++i) {
      Dice dice(5, i);
      State state =
          StartBattle(match.rules, match.format, match.team, match.team, dice)
              .value();
      PlayOut(match.rules, state, dice);
      expected.wins[0] += state.winner == Winner::kP1;
      expected.wins[1] += state.winner == Winner::kP2;
      expected.ties += state.winner == Winner::kTie;
      expected.turns += state.turn;
    }
    EXPECT_EQ(expected.battles(), 201);
    for (int threads : {0, 1, 2, 7, 100}) {
      EXPECT_EQ(match.Play({.battles = 201, .seed = 5, .threads = threads}),
                expected);
    }
    EXPECT_NE(match.Play({.battles = 201, .seed = 6}), expected);
  }
}

TEST(RolloutTest, ProgressCanStopIt) {
  int64_t seen = 0;
  const Tally tally =
      Match("gen9singles")
          .Play({
              .battles = 1'000'000'000,
              .threads = 1,
              .progress = [&](int64_t ended) { return (seen = ended) < 100; },
          });
  EXPECT_GE(seen, 100);
  EXPECT_EQ(tally.battles(), seen);
}

TEST(RolloutTest, RefusesWhatCannotBePlayed) {
  const Match match("gen9singles");
  EXPECT_FALSE(RollOut(match.rules, match.format, match.team, Team()).ok());
  Dice dice;
  State state =
      StartBattle(match.rules, match.format, match.team, match.team, dice)
          .value();
  EXPECT_FALSE(RollOut(match.rules, state, {.battles = -1}).ok());
  EXPECT_EQ(RollOut(match.rules, state, {.battles = 0}).value(), Tally());
  PlayOut(match.rules, state, dice);
  EXPECT_FALSE(RollOut(match.rules, state).ok());
}

TEST(RolloutTest, WilsonInterval) {
  EXPECT_NEAR(ConfidenceInterval(50, 100).low, 0.40383, 1e-5);
  EXPECT_NEAR(ConfidenceInterval(50, 100).high, 0.59617, 1e-5);
  EXPECT_EQ(ConfidenceInterval(0, 20).low, 0);
  EXPECT_NEAR(ConfidenceInterval(0, 20).high, 0.16113, 1e-5);
  EXPECT_EQ(ConfidenceInterval(20, 20).high, 1);
}

}  // namespace
}  // namespace pokeround
