#include "sim/outcomes/outcomes.h"

#include <chrono>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/turn.h"
#include "mechanics/teams/reader.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/outcomes/summary.h"
#include "tests/random_battle.h"

namespace pokeround {
namespace {

struct ByBytes {
  bool operator()(const State& a, const State& b) const {
    return Bytes(a) < Bytes(b);
  }
  static std::string_view Bytes(const State& state) {
    return {reinterpret_cast<const char*>(&state), sizeof(state)};
  }
};
using Odds = std::map<State, double, ByBytes>;

// Counts through every sequence of answers, grouping nothing.
class Odometer final : public DiceOverride {
 public:
  explicit Odometer(const OutcomeOptions& options) : options_(options) {}

  int Decide(const Draw& draw) override {
    if (const Fixed fixed = options_.fixed[draw.kind]; fixed != Fixed::kNo)
      return fixed == Fixed::kFirst ? 0 : draw.count - 1;
    if (depth_ == digits_.size()) digits_.emplace_back(0, draw.count);
    const int answer = digits_[depth_++].first;
    probability_ *= static_cast<double>(draw.Weight(answer)) / draw.total;
    return answer;
  }
  double probability() const { return probability_; }
  bool Next() {
    depth_ = 0;
    probability_ = 1;
    while (!digits_.empty() && ++digits_.back().first == digits_.back().second)
      digits_.pop_back();
    return !digits_.empty();
  }

 private:
  const OutcomeOptions& options_;
  std::vector<std::pair<int, int>> digits_;
  size_t depth_ = 0;
  double probability_ = 1;
};

struct Step {
  Outcomes Enumerate(const OutcomeOptions& options = {}) const {
    return EnumerateOutcomes(*rules, state, choices, options).value();
  }
  State Play(Dice& dice) const {
    State next = state;
    EXPECT_TRUE(Advance(*rules, next, choices, dice).ok());
    ForgetStaleDamage(next);
    return next;
  }
  // Nothing if there are more than `most` paths.
  std::optional<Odds> BruteForce(const OutcomeOptions& options,
                                 int most) const {
    Odds odds;
    Odometer odometer(options);
    Dice dice(odometer);
    do {
      if (--most < 0) return std::nullopt;
      const State next = Play(dice);
      odds[next] += odometer.probability();
    } while (odometer.Next());
    return odds;
  }

  const Rules* rules;
  State state;
  Choices choices;
};

// The first turn between two pastes.
Step FirstTurn(std::string_view format_name, std::string_view p1,
               std::string_view p2, std::string_view choice1 = "move 1",
               std::string_view choice2 = "move 1") {
  const Format format = FindFormat(format_name).value();
  const Rules& rules = StandardRules(format.rules);
  State state = NewBattle(rules, format.slots, format.bring,
                          ReadTeam(rules.dex(), p1).value().team,
                          ReadTeam(rules.dex(), p2).value().team)
                    .value();
  Dice dice;
  EXPECT_TRUE(Advance(rules, state,
                      ParseChoices(rules, state, "default", "default").value(),
                      dice)
                  .ok());
  return {&rules, state, ParseChoices(rules, state, choice1, choice2).value()};
}

// Three attacks, two of them spread, that knock nobody out.
Step BusyTurn() {
  return FirstTurn("gen9doubles",
                   "Snorlax\n- Rock Slide\n\nHippowdon\n- Crunch",
                   "Milotic\n- Muddy Water\n\nUmbreon\n- Splash",
                   "move 1, move 1 1", "move 1, move 1");
}

constexpr std::string_view kWall = "Blissey\nEVs: 252 HP / 252 Def\n- Splash";

Odds ToOdds(const Outcomes& outcomes) {
  Odds odds;
  outcomes.ForEach([&](const State& state, double probability) {
    EXPECT_TRUE(odds.emplace(state, probability).second) << "a state repeats";
  });
  EXPECT_EQ(odds.size(), outcomes.size());
  return odds;
}

double Total(const Outcomes& outcomes) {
  double total = 0;
  outcomes.ForEach(
      [&](const State&, double probability) { total += probability; });
  return total;
}

Summary Summarise(const Outcomes& outcomes) {
  Summary summary;
  outcomes.ForEach([&](const State& state, double probability) {
    summary.Add(state, probability);
  });
  return summary;
}

void ExpectSame(const Outcomes& outcomes, const Odds& wanted) {
  EXPECT_EQ(outcomes.unexplored(), 0);
  ASSERT_EQ(outcomes.size(), wanted.size());
  for (const auto& [state, probability] : ToOdds(outcomes)) {
    const auto found = wanted.find(state);
    ASSERT_TRUE(found != wanted.end());
    ASSERT_NEAR(probability, found->second, 1e-12);
  }
}

// Each step of some random battles.
std::vector<Step> RandomSteps(uint64_t seed, int battles, int steps) {
  std::vector<Step> all;
  for (int number = 0; number < battles; ++number) {
    test::RandomBattle battle = test::RandomBattle::Start(seed, number).value();
    for (int step = 0; step < steps && !battle.over(); ++step) {
      all.push_back({battle.rules, battle.state, battle.PickChoices()});
      battle.state = all.back().Play(battle.dice);
    }
  }
  return all;
}

TEST(Outcomes, MatchBruteForceInRandomBattles) {
  OutcomeOptions free, fixed_rolls;
  fixed_rolls.fixed[DrawKind::kRoll] = Fixed::kLast;
  int compared = 0, index = 0;
  for (const Step& step : RandomSteps(1, 32, 12)) {
    SCOPED_TRACE(index++);
    for (const OutcomeOptions& options : {free, fixed_rolls}) {
      const std::optional<Odds> wanted = step.BruteForce(options, 300);
      if (!wanted) continue;
      ExpectSame(step.Enumerate(options), *wanted);
      compared += wanted->size() > 1;
    }
  }
  EXPECT_GT(compared, 200);
}

TEST(Outcomes, MatchBruteForceWhereHitsAffectEachOther) {
  const auto check = [](const Step& step, const OutcomeOptions& options) {
    const std::optional<Odds> wanted = step.BruteForce(options, 50000);
    if (!wanted) FAIL() << "too many paths";
    EXPECT_GT(wanted->size(), 1);
    ExpectSame(step.Enumerate(options), *wanted);
  };
  const std::string_view fleeing =
      "Golisopod\nAbility: Emergency Exit\nLevel: 60\n- Splash\n\nMew\n- "
      "Splash";
  const std::string_view twice = "Garchomp @ Shell Bell\n- Dual Chop";
  for (const std::string_view target : std::vector<std::string_view>{
           "Goodra @ Sitrus Berry\n- Splash",
           "Dragonite @ Rocky Helmet\nAbility: Multiscale\n- Splash",
           "Drampa\nAbility: Berserk\nEVs: 252 HP / 252 Def\n- Splash",
           "Tauros\nAbility: Anger Point\nEVs: 252 Spe\n- Substitute",
           "Bastiodon\n- Metal Burst",
           fleeing,
       }) {
    SCOPED_TRACE(target);
    check(FirstTurn("gen7singles", twice, target), {});
  }
  check(FirstTurn("gen9singles", "Weavile\n- Triple Axel",
                  "Mudsdale\nAbility: Stamina\n- Splash"),
        OutcomeOptions().NoCriticalHits());
  OutcomeOptions fixed_rolls;
  fixed_rolls.fixed[DrawKind::kRoll] = Fixed::kFirst;
  check(FirstTurn(
            "gen9singles", "Maushold @ King's Rock\n- Tail Slap",
            "Volcarona @ Rocky Helmet\nAbility: Flame Body\n- Flamethrower"),
        fixed_rolls);
  check(FirstTurn("gen9singles", "Maushold @ Loaded Dice\n- Population Bomb",
                  kWall),
        fixed_rolls);
}

TEST(Outcomes, HoldEverySampleAsOftenAsTheySay) {
  constexpr int kSamples = 4000;
  for (const Step& step :
       {FirstTurn("gen9singles", "Cloyster\n- Icicle Spear",
                  "Snorlax @ Sitrus Berry\n- Body Slam"),
        FirstTurn("gen9singles", "Maushold\nLevel: 30\n- Population Bomb",
                  kWall),
        FirstTurn("gen8singles", "Mew\n- Thunder", "Mew\n- Hypnosis")}) {
    const Outcomes outcomes = step.Enumerate();
    EXPECT_EQ(outcomes.unexplored(), 0);
    EXPECT_NEAR(Total(outcomes), 1, 1e-12);
    Odds gaps = ToOdds(outcomes);
    Dice dice(1);
    for (int i = 0; i < kSamples; ++i) {
      const auto found = gaps.find(step.Play(dice));
      ASSERT_TRUE(found != gaps.end());
      found->second -= 1.0 / kSamples;
    }
    // The Kolmogorov-Smirnov test, over the states in the order of their bytes.
    double sum = 0;
    for (const auto& [state, gap] : gaps) {
      sum += gap;
      ASSERT_LT(std::abs(sum), 2 / std::sqrt(kSamples));
    }
  }
}

TEST(Outcomes, MergeAttacksThatAddUpAlike) {
  const Step step =
      FirstTurn("gen9doubles", "Snorlax\n- Strength\n\nTauros\n- Strength",
                "Hippowdon\n- Splash\n\nUmbreon\n- Splash",
                "move 1 1, move 1 1", "move 1, move 1");
  Step ends_early = step;  // A replacement comes before the next turn begins.
  ends_early.state.at(3).hp = 1;
  ends_early.state.at(3).status = Status::kPoison;
  ends_early.state.sides[1].bench[0] = step.state.at(2);
  ends_early.state.sides[1].bench[0].id = MakeMonId(1, 2);
  ends_early.state.sides[1].size = ends_early.state.sides[1].standing = 3;
  const size_t merged = step.Enumerate().size();
  EXPECT_EQ(ends_early.Enumerate().size(), merged);

  OutcomeOptions keeping;
  keeping.keep_foe_damage = true;
  Step stops_midway = ends_early;
  stops_midway.state.at(3).moves[0].id = Move::kTeleport;
  EXPECT_EQ(stops_midway.Enumerate().size(), merged);
  EXPECT_GT(stops_midway.Enumerate(keeping).size(), merged);
}

TEST(Outcomes, FixedDrawsLeaveOneOutcome) {
  const Step step = FirstTurn("gen9singles", "Mew\n- Fire Blast", kWall);
  OutcomeOptions options;
  options.AlwaysHit().NoCriticalHits().NoAddedEffects();
  const Summary::Member rolls = Summarise(step.Enumerate(options)).Members()[1];
  EXPECT_DOUBLE_EQ(rolls.status[Status::kNone], 1);
  EXPECT_LT(rolls.hp.size(), step.state.at(2).hp);

  options.fixed[DrawKind::kRoll] = Fixed::kLast;
  const Outcomes least = step.Enumerate(options);
  EXPECT_EQ(least.size(), 1);
  EXPECT_EQ(Summarise(least).Members()[1].hp.at(rolls.hp.size() - 1), 1);
}

TEST(Outcomes, CoarseModeKeepsTheOddsOfOneHitsKnockOut) {
  Step step = FirstTurn("gen9singles", "Mew\n- Psychic", kWall);
  OutcomeOptions options;
  options.NoCriticalHits().NoAddedEffects();
  const size_t most_left =
      Summarise(step.Enumerate(options)).Members()[1].hp.size() - 1;
  step.state.at(2).hp -= most_left - 5;
  const double exact = Summarise(step.Enumerate(options)).weight(Winner::kP1);
  EXPECT_GT(exact, 0);
  EXPECT_LT(exact, 1);
  options.coarse = true;
  const Outcomes coarse = step.Enumerate(options);
  EXPECT_EQ(coarse.size(), 2);
  EXPECT_EQ(Summarise(coarse).weight(Winner::kP1), exact);
}

TEST(Outcomes, ABudgetOfOutcomesKeepsLikelyOnes) {
  const Step step =
      FirstTurn("gen9singles", "Mew\n- Fire Blast", "Snorlax\n- Body Slam");
  const Outcomes all = step.Enumerate();
  const Odds exact = ToOdds(all);
  OutcomeOptions options;
  options.max_outcomes = 200;
  double best = 0, previous = 1;
  all.ForLikeliest(
      options.max_outcomes, [&](const State& state, double probability) {
        EXPECT_EQ(probability, exact.at(state));
        EXPECT_LE(probability, std::exchange(previous, probability));
        best += probability;
      });

  const Outcomes some = step.Enumerate(options);
  EXPECT_EQ(some.size(), options.max_outcomes);
  EXPECT_NEAR(Total(some) + some.unexplored(), 1, 1e-12);
  EXPECT_GT(Total(some), 0.8 * best);
  for (const auto& [state, probability] : ToOdds(some))
    EXPECT_LE(probability, exact.at(state) + 1e-15);

  options.max_outcomes = all.size();
  ExpectSame(step.Enumerate(options), exact);
}

TEST(Outcomes, ABusyTurnIsAFewTerms) {
  const Outcomes outcomes = BusyTurn().Enumerate({.max_bytes = 1 << 20});
  EXPECT_EQ(outcomes.unexplored(), 0);
  EXPECT_LT(outcomes.term_count(), 1000);
  EXPECT_GT(outcomes.size(), 100 * outcomes.term_count());
}

TEST(Outcomes, AnothersHandlerMayReadHpFromTheState) {
  Step step = FirstTurn("gen9singles", "Snorlax\n- Strength", kWall, "move 1",
                        "move 1");
  const Rules rules =
      RulesBuilder(*step.rules)
          .Define(Rule::kHouseRule, On([](EndOfTurn& e, Battler& self) {
                    if (self.hp % 2 == 0) e.turn.Hurt(self, 100);
                  }))
          .Build();
  step.rules = &rules;
  ExpectSame(step.Enumerate(), step.BruteForce({}, 1000).value());
}

TEST(Outcomes, ASpentBudgetIsReported) {
  OutcomeOptions little_memory, little_time;
  little_memory.max_bytes = 1 << 20;
  little_memory.one_by_one = true;
  little_time.max_time = std::chrono::nanoseconds(1);
  for (const OutcomeOptions& options : {little_memory, little_time}) {
    const Outcomes outcomes = BusyTurn().Enumerate(options);
    EXPECT_GT(outcomes.unexplored(), 0);
    EXPECT_NEAR(Total(outcomes) + outcomes.unexplored(), 1, 1e-12);
  }
  EXPECT_GT(BusyTurn().Enumerate(little_memory).size(), 1000);
}

TEST(Outcomes, StatesThatAreSetAsideAreTakenUpAgain) {
  // Hundreds of states on the way come to one outcome, as both targets Rest.
  const Step step = FirstTurn(
      "gen9doubles", "Mew\n- Hyper Voice\n\nTauros\n- Splash",
      "Snorlax\n- Rest\n\nUmbreon\n- Rest", "move 1, move 1", "move 1, move 1");
  OutcomeOptions options;
  options.max_outcomes = 1;
  ExpectSame(step.Enumerate(options), ToOdds(step.Enumerate()));
}

TEST(Outcomes, RefuseBadInput) {
  Step step = FirstTurn("gen9singles", kWall, kWall);
  const auto error = [&](const OutcomeOptions& options) {
    return std::string(
        EnumerateOutcomes(*step.rules, step.state, step.choices, options)
            .status()
            .message());
  };
  EXPECT_EQ(error({.max_time = {}}), "the budget of time must be above 0");
  EXPECT_EQ(error({.max_outcomes = 0}),
            "the budget of outcomes must be above 0");
  EXPECT_EQ(error({.max_bytes = 1000}),
            "the budget of memory must be at least 1 MB");
  step.choices[1].slots[0].index = 3;
  EXPECT_EQ(error({}), "p2: slot 1 (Blissey): it has no move 4");
}

}  // namespace
}  // namespace pokeround
