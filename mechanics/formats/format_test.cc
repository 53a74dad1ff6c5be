#include "mechanics/formats/format.h"

#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace pokeround {
namespace {

using ::testing::HasSubstr;

Format Named(std::string_view name) { return FindFormat(name).value(); }

std::string Refusal(std::string_view name) {
  return std::string(FindFormat(name).status().message());
}

TEST(FormatTest, EachListedFormatIsFoundByItsName) {
  for (const Format& format : AllFormats()) {
    EXPECT_EQ(Named(format.name).name, format.name);
    EXPECT_GE(format.bring, format.slots) << format.name;
  }
}

TEST(FormatTest, ChampionsFollowsTheNewestRegulationUnlessOneIsNamed) {
  for (const auto* name : {"vgc", "championsdoubles", "gen9championsou"})
    EXPECT_EQ(Named(name).rules.regulation, Regulation::kMC) << name;
  for (const auto* name :
       {"gen9championsvgc2026regma", "[Gen 9 Champions] VGC 2026 Reg M-B"})
    EXPECT_EQ(Named(name).rules.regulation, Regulation::kMB) << name;
}

TEST(FormatTest, RefusesOtherKindsOfBattleByName) {
  EXPECT_THAT(Refusal("gen6battlespottriples"),
              testing::HasSubstr("not triples"));
  EXPECT_THAT(Refusal("gen9freeforall"), testing::HasSubstr("for two players"));
}

TEST(FormatTest, HasTheClausesThatChangePlay) {
  EXPECT_TRUE(Named("gen9ou").rules.endless_battle_clause);
  EXPECT_FALSE(Named("gen9vgc2025regi").rules.endless_battle_clause);
  EXPECT_TRUE(Named("gen9randombattle").rules.illusion_level_mod);
  EXPECT_TRUE(Named("gen9randombattle").random_teams);
  EXPECT_TRUE(Named("gen1ou").rules.freeze_clause);
  EXPECT_TRUE(Named("gen2randombattle").rules.sleep_clause);
  EXPECT_FALSE(Named("gen6ou").rules.freeze_clause);
  EXPECT_TRUE(Named("gen9championsvgc2026regmcbo3").open_sheets);
  EXPECT_FALSE(Named("gen9championsvgc2026regmc").open_sheets);
  EXPECT_TRUE(Named("gen9nationaldex").rules.terastal_clause);
}

TEST(FormatTest, TakesShowdownsRulesAfterTheMark) {
  const Format format = Named(
      "gen8ou@@@ !Dynamax Clause, !Sleep Clause Mod, Picked Team Size = 3, "
      "Adjust Level = 50");
  EXPECT_FALSE(format.rules.dynamax_clause);
  EXPECT_FALSE(format.rules.sleep_clause);
  EXPECT_EQ(format.bring, 3);
  EXPECT_EQ(format.level, 50);
  EXPECT_EQ(Named(format.name).bring, 3);
  EXPECT_FALSE(Named("gen9ou@@@!Team Preview").team_preview);
}

TEST(FormatTest, RefusesARuleByName) {
  EXPECT_THAT(Refusal("gen9ou@@@Inverse Mod"), HasSubstr("Inverse Mod"));
  EXPECT_THAT(Refusal("gen9ou@@@-Garchmop"), HasSubstr("Garchmop"));
  EXPECT_THAT(Refusal("gen9ou@@@!Item Clause"), HasSubstr("Item Clause"));
  EXPECT_THAT(Refusal("gen9ou@@@Picked Team Size = 9"),
              HasSubstr("Picked Team Size"));
}

}  // namespace
}  // namespace pokeround
