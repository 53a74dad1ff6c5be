#include "mechanics/formulas/query.h"

#include <string>
#include <utility>

#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"

namespace pokeround::formulas {
namespace {

// The description of the answer, or the error.
std::string Answer(const std::string& text) {
  v1::FormulaQuery query;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &query))
      << text;
  const absl::StatusOr<v1::FormulaResult> result = Evaluate(query);
  return result.ok() ? Describe(*result)
                     : std::string(result.status().message());
}

TEST(QueryTest, Simple) {
  EXPECT_EQ(Answer("simple { level: 100 attack: 219 power: 60 defense: 189 "
                   "same_type: true effectiveness: 2 roll: 100 } "
                   "hp: 334 explain: true"),
            R"(Level: 2 × 100 ÷ 5 + 2 = 42
Attack and power: 42 × 219 × 60 = 551880
Defense: 551880 ÷ 189 = 2920
Base term: 2920 ÷ 50 + 2 = 60.4
Same-type bonus: 60.4 × 1.5 = 90.6
Effectiveness: 90.6 × 2 = 181.2
Roll: 181.2 × 1 = 181.2
Rounded half up: 181

Damage: 181
Hits to 0 HP: 2
)");
}

TEST(QueryTest, BaseTerm) {
  EXPECT_EQ(Answer("base_term { level: 100 attack: 219 power: 60 defense: 289 "
                   "} hp: 121"),
            "Damage: 40\nHits to 0 HP: 4\n");
}

TEST(QueryTest, Gen3) {
  EXPECT_EQ(Answer("gen3 { level: 100 attack: 219 power: 60 defense: 289 "
                   "same_type: true effectiveness: 2 } hp: 116 explain: true"),
            R"(Level: floor(2 × 100 ÷ 5) + 2 = 42
Attack and power: 42 × 219 × 60 = 551880
Defense: floor(551880 ÷ 289) = 1909
Base term: floor(1909 ÷ 50) + 2 = 40
Modifier: floor(40 × 1) = 40
Same-type bonus: floor(40 × 1.5) = 60
Effectiveness: floor(60 × 2) = 120
Roll: floor(120 × 1) = 120

Damage: 102 to 120, 110.625 on average
Rolls: 102, 103, 104, 105, 106, 108, 109, 110, 111, 112, 114, 115, 116, 117, 118, 120
Hits to 0 HP: 1.75 on average
  1: 25% (25% by then)
  2: 75% (100% by then)
)");
}

TEST(QueryTest, Minecraft) {
  EXPECT_EQ(Answer("minecraft { damage: 40 source: EXPLOSION armour: 20 "
                   "toughness: 8 blast_protection: 16 } hp: 20 explain: true"),
            R"(Armour points: min(20, max(20 ÷ 5, 20 − 40 ÷ (2 + 8 ÷ 4))) = 10
Armour: 40 less 40% = 24
Protection factor: min(20, Protection 0 + 2 × Blast Protection 16) = 20
Enchantments: 24 less 80% = 4.8
Resistance: 4.8 less 0% = 4.8
Taken: 4.8 of 40, a reduction of 88%

Damage: 4.8 (88% stopped)
Hits to 0 HP: 5
)");
  EXPECT_EQ(
      Answer("minecraft { damage: 9 source: SONIC_BOOM resistance: 5 } hp: 20"),
      "Damage: 0 (100% stopped)\nHits to 0 HP: never\n");
}

TEST(QueryTest, Warframe) {
  EXPECT_EQ(
      Answer("warframe { damage: 10 base_chance: 0.5 chance_bonuses: [1.5] "
             "base_multiplier: 3 multiplier_bonuses: [0.9] } "
             "hp: 150 explain: true"),
      R"(Chance bonuses: +150% in all, a factor of 2.5
Critical chance: 50% × 2.5 = 125%
Multiplier bonuses: +90% in all, a factor of 1.9
Critical multiplier: 3 × 1.9 = 5.7
Tier 1, 75% of hits: 10 × max(0, 1 × (5.7 − 1) + 1) = 57
Tier 2, 25% of hits: 10 × max(0, 2 × (5.7 − 1) + 1) = 104

Damage: 57 to 104, 68.75 on average
Tier 1 (yellow): 75% of hits, × 5.7
Tier 2 (red): 25% of hits, × 10.4
Hits to 0 HP: 2.5625 on average
  2: 43.75% (43.75% by then)
  3: 56.25% (100% by then)
)");
}

TEST(QueryTest, TheSeedDecidesTheSamples) {
  const std::string weapon =
      "warframe { base_chance: 0.5 base_multiplier: 2 samples: 64 ";
  EXPECT_EQ(Answer(weapon + "seed: 1 }"), Answer(weapon + "seed: 1 }"));
  EXPECT_NE(Answer(weapon + "seed: 1 }"), Answer(weapon + "seed: 2 }"));
}

TEST(QueryTest, EqualRollsMakeOneOutcomeAndLongListsAreThinned) {
  const std::string weak = "gen3 { level: 1 attack: 1 power: 1 defense: 1 } ";
  EXPECT_TRUE(Answer(weak).starts_with("Damage: 1 to 2, 1.0625 on average\n"));
  EXPECT_LT(Answer(weak + "hp: 5000").size(), 1000);
}

TEST(QueryTest, ErrorsNameTheField) {
  constexpr std::pair<const char*, const char*> kCases[] = {
      {"",
       "formula: give one of simple, base_term, gen3, minecraft and warframe"},
      {"simple {}", "simple.level: must be from 1 to 100, not 0"},
      {"base_term { level: 5 attack: 1 power: 1 }",
       "base_term.defense: must be from 1 to 65535, not 0"},
      {"gen3 { level: 5 attack: 1 power: 1 defense: 1 roll: 2147483647 }",
       "gen3.roll: must be from 85 to 100, not 2147483647"},
      {"gen3 { level: 5 attack: 1 power: 1 defense: 1 effectiveness: 3 }",
       "gen3.effectiveness: must be 0, 0.25, 0.5, 1, 2 or 4, not 3"},
      {"gen3 { level: 5 attack: 1 power: 1 defense: 1 } hp: 1.5",
       "hp: must be a whole number for a Pokémon"},
      {"minecraft { armour: nan }",
       "minecraft.armour: must be from 0 to 1000, not nan"},
      {"minecraft { source: 99 }",
       "minecraft.source: there is no source number 99"},
      {"minecraft { damage: 1 } hp: 0",
       "hp: must be from 1e-06 to 1e+15, not 0"},
      {"warframe {}", "warframe.base_multiplier: must be given"},
      {"warframe { base_multiplier: 2 chance_bonuses: [1, 150] }",
       "warframe.chance_bonuses[1]: must be from -100 to 100, not 150"},
  };
  for (const auto& [query, error] : kCases) EXPECT_EQ(Answer(query), error);
}

}  // namespace
}  // namespace pokeround::formulas
