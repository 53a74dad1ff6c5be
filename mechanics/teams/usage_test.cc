#include "mechanics/teams/usage.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"

namespace pokeround::internal {
namespace {

// Made-up figures, in the reports' two forms.
constexpr std::string_view kText = R"( +------------------+
 | Garchomp         |
 +------------------+
 | Raw count: 100   |
 | Avg. weight: 0.5 |
 +------------------+
 | Abilities        |
 | Rough Skin 90.000% |
 | Sand Veil 10.000% |
 +------------------+
 | Items            |
 | Nothing 60.000%  |
 | Life Orb  30.000% |
 | Other 10.000%    |
 +------------------+
 | Spreads          |
 | Jolly:0/252/0/0/4/252 55.000% |
 +------------------+
 | Moves            |
 | Earthquake 100.000% |
 | Nothing 70.000%  |
 | Protect 50.000%  |
 +------------------+
 | Teammates        |
 | Mew +12.000%     |
 +------------------+
)";
constexpr std::string_view kJson = R"({"info": {"cutoff": 0}, "data": {
  "Mew": {"usage": 0.1, "Abilities": {"synchronize": 5}, "Spreads": {}},
  "Garchomp": {"usage": 0.5,
    "Abilities": {"sandveil": 5, "roughskin": 45},
    "Items": {"lifeorb": 15, "nothing": 30},
    "Spreads": {"Jolly:0/252/0/0/4/252": 27.5},
    "Moves": {"protect": 25, "": 35, "earthquake": 50}}}})";

TEST(Usage, BothFormsGiveTheSameSet) {
  const std::string without_margin =
      absl::StrReplaceAll(kText, {{"\n ", "\r\n"}});
  for (const std::string_view text : {kText, kJson, {without_margin}}) {
    ASSERT_TRUE(IsUsageReport(text));
    const std::vector<Usage> report = ReadUsageReport(text).value();
    EXPECT_DOUBLE_EQ(report[0].abilities[0].share, 0.9);
    EXPECT_EQ(report[0].items.size(), 2);
    const PokemonSet set =
        LikeliestSet(DexOf(Game::kGen9), report[0], 50).value();
    EXPECT_EQ(set.species, Species::kGarchomp);
    EXPECT_EQ(set.ability, Ability::kRoughSkin);
    EXPECT_EQ(set.item, Item::kNone);
    EXPECT_EQ(set.training.nature, Nature::kJolly);
    EXPECT_EQ(set.training.evs[Stat::kSpd], 4);
    EXPECT_EQ(set.training.level, 50);
    EXPECT_EQ(set.moves,
              (decltype(set.moves){Move::kEarthquake, Move::kProtect}));
  }
  EXPECT_FALSE(IsUsageReport("Garchomp\n- Earthquake"));
}

TEST(Usage, ErrorsNameThePlace) {
  EXPECT_EQ(ReadUsageReport(absl::StrReplaceAll(kText, {{"10.000%", "some"}}))
                .status()
                .message(),
            "line 9: expected a name and a percentage, not \"Sand Veil some\"");
  EXPECT_EQ(ReadUsageReport(kJson.substr(0, 50)).status().message(),
            "byte 51: the JSON is broken or cut off");
  EXPECT_TRUE(absl::IsResourceExhausted(
      ReadUsageReport("{\"data\":" + std::string(100'000, '[')).status()));
  EXPECT_EQ(LikeliestSet(DexOf(Game::kGen9), ReadUsageReport(kJson)->back(), 50)
                .status()
                .message(),
            "Mew: its spreads or moves are missing");
}

}  // namespace
}  // namespace pokeround::internal
