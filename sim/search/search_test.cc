#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "mechanics/formats/format.h"
#include "mechanics/teams/reader.h"
#include "sim/agents/view.h"
#include "sim/choice_text.h"
#include "sim/evaluation/net.h"
#include "sim/search/chance.h"
#include "sim/search/matrix_game.h"
#include "sim/search/policies.h"
#include "sim/search/solver.h"
#include "tests/random_battle.h"
#include "util/file.h"

namespace pokeround {
namespace {

using internal::Instructions;
using internal::Net;
using test::RandomBattle;

struct Duel {
  Duel(std::string_view p1, std::string_view p2) {
    for (int side = 0; const std::string_view text : {p1, p2})
      teams[side++] = ReadTeam(rules.dex(), text)->team;
    state = *StartWatchedBattle(rules, format, teams[0], teams[1],
                                Sheets::kClosed, dice, known);
    Step("default", "default");
  }

  void Step(std::string_view p1, std::string_view p2) {
    Witness witness(rules, known);
    ASSERT_TRUE(Advance(rules, state, *ParseChoices(rules, state, p1, p2), dice,
                        &witness)
                    .ok());
  }

  Format format = *FindFormat("gen9singles@@@Terastal Clause");
  const Rules& rules = StandardRules(format.rules);
  std::array<Team, 2> teams;
  Dice dice{1};
  Knowledge known;
  State state;
};

double ShareOf(const std::vector<RatedChoice>& choices,
               std::string_view words) {
  const auto found = std::ranges::find(choices, words, &RatedChoice::words);
  return found == choices.end() ? 0 : found->probability;
}

// Positions of every kind, from battles in which anything can turn up.
template <typename Visit>
void ForRandomPositions(int battles, int each, Visit visit) {
  for (int number = 0; number < battles; ++number) {
    RandomBattle battle = *RandomBattle::Start(15, number);
    for (int step = 0; !battle.over() && step < 60; ++step) {
      if (step % each == 0 || InMidTurn(battle.state))
        visit(*battle.rules, battle.state);
      ASSERT_TRUE(battle.Step().ok());
    }
  }
}

TEST(MatrixGameTest, NeitherSideCanGainOnItsSolution) {
  Dice dice(3);
  for (int game = 0; game < 300; ++game) {
    const int rows = 1 + dice.Below(9), columns = 1 + dice.Below(9);
    std::vector<double> payoffs(static_cast<size_t>(rows) * columns);
    // Few values make many ties, which is where a simplex goes wrong.
    for (double& payoff : payoffs)
      payoff =
          dice.Below(game % 2 == 0 ? 3 : 101) / (game % 2 == 0 ? 2.0 : 100.0);
    const auto [value, shares] = internal::SolveMatrixGame(payoffs, columns);
    std::vector<double> by_row(rows), by_column(columns);
    for (int i = 0; i < rows * columns; ++i) {
      by_row[i / columns] += shares[1][i % columns] * payoffs[i];
      by_column[i % columns] += shares[0][i / columns] * payoffs[i];
    }
    EXPECT_NEAR(std::ranges::max(by_row), value, 1e-9);
    EXPECT_NEAR(std::ranges::min(by_column), value, 1e-9);
    for (const auto& side : shares)
      EXPECT_NEAR(std::accumulate(side.begin(), side.end(), 0.0), 1, 1e-9);
  }
}

TEST(SolverTest, SolvesAMindGameExactly) {
  // Sucker Punch wins against an attack, and has one PP to be wasted on a
  // Splash. Against the Splash, Tackle wins.
  Duel duel("Absol\n- Sucker Punch\n- Tackle", "Jolteon\n- Tackle\n- Splash");
  for (const int seat : {0, 2}) duel.state.at(seat).hp = 1;
  duel.state.at(0).moves[0].pp = 1;
  const Strategy strategy = *Solver(duel.rules).Solve(duel.state, 0);
  EXPECT_TRUE(strategy.exact);
  EXPECT_NEAR(strategy.value, 0.5, 0.002);
  EXPECT_NEAR(ShareOf(strategy.choices, "Sucker Punch"), 0.5, 0.005);
  EXPECT_NEAR(ShareOf(strategy.answers, "Splash"), 0.5, 0.005);
}

TEST(SolverTest, ActsOnNothingThatItCannotKnow) {
  constexpr std::string_view kOwn =
      "Gengar\n- Shadow Ball\n- Sludge Bomb\n\nBlissey\n- Seismic Toss";
  const Duel banded(kOwn,
                    "Weavile @ Choice Band\n- Knock Off\n\nMew\n- Psychic");
  const Duel harmless(kOwn, "Weavile\n- Scratch\n\nMew\n- Splash");
  CandidateSets sets(banded.rules);
  for (const Duel* duel : {&banded, &harmless}) {
    for (int i = 0; i < 2; ++i)
      ASSERT_TRUE(sets.Add(duel->teams[1].members[i]).ok());
  }
  Solver solver(banded.rules);
  const auto solve = [&](const Duel& duel) {
    const View view = ViewOf(duel.rules, duel.state, duel.known, 0);
    return *solver.Solve(
        [&](Dice& dice) { return SampleWorld(duel.rules, view, sets, dice); },
        0, {.playouts = 2000, .worlds = 12});
  };
  const Strategy first = solve(banded), second = solve(harmless);
  EXPECT_EQ(first.worlds, 12);
  EXPECT_EQ(first.value, second.value);
  for (const RatedChoice& rated : first.choices)
    EXPECT_EQ(rated.probability, ShareOf(second.choices, rated.words));
  EXPECT_GT(ShareOf(first.answers, "Knock Off"), 0);
  // It does tell the two apart when it may.
  EXPECT_GT(solver.Solve(harmless.state, 0, {.playouts = 500})->value,
            solver.Solve(banded.state, 0, {.playouts = 500})->value + 0.1);
}

TEST(SolverTest, GivesLegalMixesInAnyPosition) {
  int count = 0;
  ForRandomPositions(16, 12, [&](const Rules& rules, const State& state) {
    const int side = MustChoose(state, count % 2) ? count % 2 : 1 - count % 2;
    const SolveOptions options = {.playouts = 150,
                                  .threads = 1 + count % 2,
                                  .batch = ++count % 3 == 0 ? 16 : 1};
    const absl::StatusOr<Strategy> strategy =
        Solver(rules).Solve(state, side, options);
    ASSERT_TRUE(strategy.ok()) << strategy.status();
    EXPECT_TRUE(strategy->value >= 0 && strategy->value <= 1);
    for (const int chooser : {side, 1 - side}) {
      double sum = 0;
      for (const RatedChoice& rated :
           chooser == side ? strategy->choices : strategy->answers) {
        EXPECT_TRUE(CheckChoice(rules, state, chooser, rated.choice).ok())
            << rated.words;
        sum += rated.probability;
      }
      EXPECT_NEAR(sum, MustChoose(state, chooser), 1e-6);
    }
  });
  EXPECT_GT(count, 50);
}

TEST(SolverTest, RepeatsWhateverItHasSearchedBefore) {
  RandomBattle battle = *RandomBattle::Start(2, 1);
  Solver used(*battle.rules);
  ASSERT_TRUE(used.Solve(battle.state, 1, {.playouts = 300}).ok());
  ASSERT_TRUE(battle.Step().ok());
  const SolveOptions options = {.playouts = 1000, .threads = 2};
  const Strategy again = *used.Solve(battle.state, 0, options);
  EXPECT_EQ(again.value,
            Solver(*battle.rules).Solve(battle.state, 0, options)->value);
  EXPECT_EQ(again.playouts, 1000);
}

TEST(SolverTest, ExcludesExaminesAndRefuses) {
  const Duel duel(
      "Garchomp\n- Earthquake\n- Splash\n\nMew\n- Splash",
      "Heatran\n- Flash Cannon\n\nMew\n- Splash\n\nBlissey\n- Splash");
  Solver solver(duel.rules);
  const Choices idle =
      *ParseChoices(duel.rules, duel.state, "move splash", "move 1");
  const Strategy strategy =
      *solver.Solve(duel.state, 0, {.playouts = 2000, .examined = idle});
  EXPECT_EQ(strategy.choices[0].words, "Earthquake");
  EXPECT_LT(*strategy.examined_value, strategy.value);
  const Strategy rest =
      *solver.Solve(duel.state, 0,
                    {.playouts = 50, .excluded = {strategy.choices[0].choice}});
  EXPECT_EQ(ShareOf(rest.choices, "Earthquake"), 0);
  EXPECT_FALSE(solver.Solve(duel.state, 2).ok());
  EXPECT_FALSE(solver.Solve(duel.state, 0, {.playouts = 0}).ok());
  EXPECT_LT(
      solver.Solve(duel.state, 0, {.progress = [](double) { return false; }})
          ->playouts,
      100);
}

TEST(ChanceTest, GroupsHaveTheExactOddsAndTheKeysOfDraws) {
  Duel duel("Tyranitar\nAbility: Unnerve\n- Stone Edge", "Charizard\n- Splash");
  const Choices choices =
      *ParseChoices(duel.rules, duel.state, "move 1", "move 1");
  const auto groups =
      internal::GroupedOutcomes(duel.rules, duel.state, choices);
  ASSERT_EQ(groups.size(), 2);
  for (const auto& group : groups)
    EXPECT_NEAR(group.probability, group.state.at(2).has_hp() ? 0.2 : 0.8,
                1e-12);
  for (int i = 0; i < 20; ++i) {
    State drawn = duel.state;
    ASSERT_TRUE(Advance(duel.rules, drawn, choices, duel.dice).ok());
    EXPECT_EQ(std::ranges::count(groups, internal::OutcomeKey(drawn),
                                 &internal::OutcomeGroup::key),
              1);
  }
}

TEST(FeaturesTest, TellDamageSpeedAndHazards) {
  Duel duel("Garchomp\n- Earthquake\n- Stealth Rock",
            "Heatran\n- Splash\n\nCharizard\n- Splash\n\nMoltres @ Heavy-Duty "
            "Boots\n- Splash");
  duel.Step("move 2", "move 1");
  internal::FeatureReader reader(duel.rules);
  const auto& mons = reader.Read(duel.state).mons;
  EXPECT_EQ(mons[0].facing[0].knocks_out_first, internal::kWhole);
  EXPECT_EQ(mons[0].all.knocks_out, internal::Share(1.0F / 3));
  EXPECT_EQ(mons[6].facing[0].outspeeds, 0);
  EXPECT_EQ(mons[7].hazard_damage, internal::kWhole);
  EXPECT_EQ(mons[8].hazard_damage, 0);
  EXPECT_EQ(reader.Describe(0, {Option::Kind::kMove, 1}).features.needless,
            internal::kWhole);
  EXPECT_EQ(reader.Describe(2, {Option::Kind::kSwitch, 1}).features.takes, 0);
}

TEST(NetTest, IsTheSameWithAnyInstructionsAndForEitherSide) {
  size_t bytes = 0;
  for (const std::string name : {"singles", "doubles"}) {
    const std::string file =
        *ReadFile("sim/evaluation/weights/" + name + ".net", 1 << 21);
    bytes += file.size();
    EXPECT_FALSE(Net::Read(file.substr(0, file.size() - 1)).ok());
    std::vector<Net> nets;
    for (int set = 0; set <= static_cast<int>(internal::BestInstructions());
         ++set)
      nets.push_back(*Net::Read(file, static_cast<Instructions>(set)));
    ForRandomPositions(8, 7, [&](const Rules& rules, const State& state) {
      internal::FeatureReader reader(rules);
      internal::Features features = reader.Read(state);
      const internal::DescribedOption option =
          reader.Describe(0, {Option::Kind::kSwitch, 2});
      Net::Thoughts thoughts;
      const float odds = nets[0].Think(features, thoughts),
                  score = nets[0].Score(thoughts, option);
      for (const Net& net : nets) {
        EXPECT_EQ(net.Think(features, thoughts), odds);
        EXPECT_EQ(net.Score(thoughts, option), score);
      }
      std::ranges::rotate(features.mons, features.mons.begin() + kMaxTeamSize);
      std::ranges::rotate(features.effects,
                          features.effects.begin() + kMaxTeamSize);
      std::swap(features.sides[0], features.sides[1]);
      EXPECT_EQ(nets.back().Think(features, thoughts), -odds);
    });
  }
  EXPECT_LT(bytes, 2'000'000);
}

TEST(PolicyTest, TheSearchBeatsRandomPlayWithEitherEvaluation) {
  for (const EvaluatorFactory evaluator :
       {LearnedEvaluator, HandMadeEvaluator}) {
    int wins = 0;
    for (int number = 0; number < 16; ++number) {
      RandomBattle battle = *RandomBattle::Start(4, number);
      Solver solver(*battle.rules, evaluator);
      for (OptionTable options; !battle.over() && battle.state.turn < 60;) {
        Choices choices;
        ListAllOptions(*battle.rules, battle.state, options);
        if (MustChoose(battle.state, 0))
          choices[0] = solver.Solve(battle.state, 0, {.playouts = 60})
                           ->choices[0]
                           .choice;
        if (MustChoose(battle.state, 1))
          choices[1] = PlayRandom({*battle.rules, battle.state, options}, 1,
                                  battle.dice);
        ASSERT_TRUE(
            Advance(*battle.rules, battle.state, choices, battle.dice).ok());
      }
      wins += battle.state.winner == Winner::kP1;
    }
    EXPECT_GE(wins, 13);
  }
}

TEST(PolicyTest, IsFoundByName) {
  EXPECT_EQ(NamedPolicy::Find("search")->name, "search:100");
  EXPECT_EQ(NamedPolicy::Find("random")->unless_random(), nullptr);
  for (const char* wrong : {"search:0", "search:", "searching", ""})
    EXPECT_FALSE(NamedPolicy::Find(wrong).ok());
}

}  // namespace
}  // namespace pokeround
