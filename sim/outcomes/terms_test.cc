// The sum of terms against its oracle, the enumerator that plays each state by
// itself. POKEROUND_BATTLES and POKEROUND_SEED make a longer or a fresh run.

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gtest/gtest.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/outcomes/outcomes.h"
#include "sim/outcomes/summary.h"
#include "tests/random_battle.h"

namespace pokeround {
namespace {

constexpr double kClose = 1e-9;

uint64_t FromEnvironment(const char* name, uint64_t fallback) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::strtoull(text, nullptr, 10) : fallback;
}

void ExpectSameStates(const Outcomes& terms, const Outcomes& oracle) {
  absl::flat_hash_map<uint64_t, double> odds;
  oracle.ForEach([&](const State& state, double probability) {
    odds[HashOf(state)] = probability;
  });
  ASSERT_EQ(terms.size(), odds.size());
  terms.ForEach([&](const State& state, double probability) {
    const auto found = odds.extract(HashOf(state));
    if (found.empty() || std::abs(found.mapped() - probability) > kClose)
      odds[0] = 0;
  });
  EXPECT_TRUE(odds.empty());
}

void ExpectSameSummary(const Outcomes& terms, const Outcomes& oracle) {
  Summary ours, theirs;
  terms.ForEachTerm([&](const Term& term) { ours.Add(term); });
  oracle.ForEach([&](const State& state, double p) { theirs.Add(state, p); });
  const auto members = ours.Members(), wanted = theirs.Members();
  ASSERT_EQ(members.size(), wanted.size());
  for (size_t i = 0; i < members.size(); ++i) {
    ASSERT_EQ(members[i].hp.size(), wanted[i].hp.size());
    for (size_t hp = 0; hp < wanted[i].hp.size(); ++hp)
      ASSERT_NEAR(members[i].hp[hp], wanted[i].hp[hp], kClose);
  }
}

void ExpectSameLikeliest(const Outcomes& terms, const Outcomes& oracle) {
  constexpr size_t kTop = 5;
  std::vector<double> wanted;
  oracle.ForLikeliest(kTop,
                      [&](const State&, double p) { wanted.push_back(p); });
  size_t place = 0;
  terms.ForLikeliest(kTop, [&](const State&, double p) {
    EXPECT_NEAR(p, wanted.at(place++), kClose);
  });
  EXPECT_EQ(place, wanted.size());
}

TEST(TermsTest, AgreeWithTheOracleInWideBattles) {
  const uint64_t seed = FromEnvironment("POKEROUND_SEED", 14);
  int compared = 0, factored = 0;
  for (uint64_t number = 0; number < FromEnvironment("POKEROUND_BATTLES", 64);
       ++number) {
    auto battle = test::RandomBattle::Start(seed, number).value();
    const Rules& rules = *battle.rules;
    while (!battle.over() && battle.state.turn < 16) {
      const State& state = battle.state;
      const Choices choices = battle.PickChoices();
      SCOPED_TRACE(testing::Message()
                   << "battle " << number << ", turn " << state.turn << ": "
                   << ChoiceText(state, 0, choices[0]) << " / "
                   << ChoiceText(state, 1, choices[1]));
      OutcomeOptions options = {.max_bytes = size_t{2} << 20};
      if (number % 5 == 0) options.NoCriticalHits();
      const Outcomes terms =
          EnumerateOutcomes(rules, state, choices, options).value();
      if (terms.unexplored() == 0 && terms.size() < 3000) {
        options.max_bytes = size_t{64} << 20;
        options.one_by_one = true;
        const Outcomes oracle =
            EnumerateOutcomes(rules, state, choices, options).value();
        ASSERT_EQ(oracle.unexplored(), 0);
        ExpectSameStates(terms, oracle);
        ExpectSameSummary(terms, oracle);
        ExpectSameLikeliest(terms, oracle);
        ++compared;
        factored += terms.term_count() < oracle.size();
      }
      ASSERT_TRUE(Advance(rules, battle.state, choices, battle.dice).ok());
    }
  }
  RecordProperty("steps", compared);
  EXPECT_GT(3 * factored, compared);
}

}  // namespace
}  // namespace pokeround
