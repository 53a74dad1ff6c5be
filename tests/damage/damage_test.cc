// The damage guide's rules and worked examples, which are numbered G1 to G31.
// Those that need a whole battle are in tests/fixtures/guide.

#include "mechanics/damage/damage.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gtest/gtest.h"
#include "mechanics/damage/speed.h"
#include "mechanics/rules/modifier.h"
#include "mechanics/teams/team.h"
#include "sim/model/state_proto.h"
#include "tests/damage/row.h"
#include "util/text.h"

namespace pokeround {
namespace {

void PlayRows(std::string_view name) {
  const std::string text =
      ReadTextFile(absl::StrCat("tests/damage/", name, ".rows")).value();
  for (std::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    if (line.starts_with('#')) continue;
    const std::vector<std::string> rows = rows::ExpandRow(line);
    EXPECT_FALSE(rows.empty()) << "Its lists differ in length: " << line;
    for (const std::string& row : rows) {
      if (const absl::Status result = rows::PlayRow(row); !result.ok())
        ADD_FAILURE() << row << "\n" << result.message();
    }
  }
}

TEST(RowsTest, StartingPower) { PlayRows("starting_power"); }
TEST(RowsTest, Chains) { PlayRows("chains"); }
TEST(RowsTest, Steps) { PlayRows("steps"); }

TEST(RowsTest, AWrongRowFails) {
  const std::string row = "Life Orb | user item:'Life Orb' | move Strength";
  EXPECT_TRUE(rows::PlayRow(row + " | final 5324").ok());
  EXPECT_FALSE(rows::PlayRow(row).ok());
  EXPECT_FALSE(rows::PlayRow(row + " | final 5324 | misspelt 1").ok());
  EXPECT_FALSE(rows::PlayRow(row + " | odds 8").ok());
}

TEST(GuideTest, G1Roundings) {
  const auto all = [](int64_t (*round)(int64_t, int64_t)) {
    return std::vector{round(302, 10), round(305, 10), round(307, 10)};
  };
  EXPECT_EQ(all(RoundHalfUp), (std::vector<int64_t>{30, 31, 31}));
  EXPECT_EQ(all(RoundHalfDown), (std::vector<int64_t>{30, 30, 31}));
  EXPECT_EQ(all(RoundDown), (std::vector<int64_t>{30, 30, 30}));
  EXPECT_EQ(Chain(61, kHalf), 31);
  EXPECT_EQ(Modify(61, kHalf), 30);
}

TEST(GuideTest, G2ModifiersAsDecimals) {
  const auto factor = [](int modifier) {
    constexpr int kValue = 1 << 16;
    return static_cast<double>(Modify(kValue, modifier)) / kValue;
  };
  EXPECT_EQ(factor(6144), 1.5);
  EXPECT_EQ(factor(5324), 1.2998046875);
  EXPECT_EQ(factor(5325), 1.300048828125);
  EXPECT_EQ(factor(5448), 1.330078125);
  EXPECT_EQ(factor(4505), 1.099853515625);
  EXPECT_EQ(factor(2732), 0.6669921875);
  EXPECT_EQ(factor(1352), 0.330078125);
}

TEST(GuideTest, G3BaseDamage) { EXPECT_EQ(BaseDamage(50, 70, 136, 100), 43); }

TEST(GuideTest, G7AndG28WrapAt16Bits) {
  const auto dealt = [](int64_t damage) {
    return Hit{.before_roll = damage, .final_chain = kOne}.Damage(0);
  };
  EXPECT_EQ(dealt(65638), 102);
  EXPECT_EQ(dealt(131085), 13);
  EXPECT_EQ(dealt(65539), 3);
  EXPECT_EQ(dealt(196621), 13);
  EXPECT_EQ(dealt(196622), 14);
}

TEST(GuideTest, G29WrapAt32Bits) {
  EXPECT_EQ(Modify(699050, 6144), 4294963200 / 4096);
  EXPECT_EQ(Modify(699051, 6144), 0);
  EXPECT_EQ(Modify(699080, 6144), 44);
}

TEST(GuideTest, G20RawStat) {
  Training training = {.level = 50, .nature = Nature::kModest};
  training.evs[Stat::kSpa] = 252;
  EXPECT_EQ(
      RawStats(DexOf(Game::kGen7), Species::kHydreigon, training)[Stat::kSpa],
      194);
}

// The scene of G11 and G12.
class DynamaxCannonTest : public testing::Test {
 protected:
  Hit Prepare(const Rules& rules) const {
    Position position(rules, state_);
    ActiveMove move(rules.dex(), Move::kDynamaxCannon);
    position.SetMove(&move, &state_.at(0));
    return PrepareDamage(position, state_.at(0), state_.at(2), move,
                         move.power);
  }

  const Rules& showdown_ = StandardRules({.game = Game::kGen8});
  const Rules& research_ =
      StandardRules({.game = Game::kGen8, .research = true});
  State state_ =
      ReadStateFile("tests/damage/dynamax_cannon.textproto").value().state;
};

TEST_F(DynamaxCannonTest, G11FinalChain) {
  EXPECT_EQ(Prepare(research_).final_chain, 2664);
  EXPECT_EQ(Prepare(showdown_).final_chain, 2663);
}

TEST_F(DynamaxCannonTest, G12Rolls) {
  for (const Rules* rules : {&showdown_, &research_}) {
    const Hit hit = Prepare(*rules);
    EXPECT_EQ(hit.before_roll, 73);
    std::vector<int> rolls;
    for (int roll = kRolls - 1; roll >= 0; --roll)
      rolls.push_back(hit.Damage(roll));
    EXPECT_EQ(rolls, (std::vector{121, 121, 122, 125, 125, 126, 129, 130, 130,
                                  133, 134, 137, 137, 138, 140, 142}));
  }
}

TEST_F(DynamaxCannonTest, BattleRoyalHalvesSpreadMoves) {
  RulesBuilder builder(showdown_);
  builder.settings().battle_royal = true;
  const Rules royal = builder.Build();
  Position position(royal, state_);
  ActiveMove move(royal.dex(), Move::kDynamaxCannon);
  move.spread = true;
  position.SetMove(&move, &state_.at(0));
  EXPECT_EQ(
      PrepareDamage(position, state_.at(0), state_.at(2), move, move.power)
          .before_roll,
      36);
}

TEST_F(DynamaxCannonTest, G26aWeightIsCutToOneDecimal) {
  Battler& mon = state_.at(0);
  mon.ability = Ability::kLightMetal;
  mon.weight = 205;
  EXPECT_EQ(FinalWeight(Position(showdown_, state_), mon), 102);
}

}  // namespace
}  // namespace pokeround
