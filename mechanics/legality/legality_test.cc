#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mechanics/legality/validate.h"
#include "mechanics/teams/reader.h"

namespace pokeround {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Cause = TeamProblem::Cause;

std::vector<TeamProblem> Problems(std::string_view name,
                                  std::string_view paste) {
  const Format format = FindFormat(name).value();
  return ValidateTeam(format, ReadTeam(DexOf(format.rules), paste,
                                       {.default_level = format.level,
                                        .keep_battle_formes = true})
                                  .value());
}

// With one EV, which tells the validator that the rest is meant.
std::string Set(std::string_view first, std::string_view rest) {
  return absl::StrCat(first, "\nEVs: 1 HP\n", rest, "\n\n");
}

auto Is(Cause cause, std::string_view words, int pokemon = 0) {
  return AllOf(Field(&TeamProblem::cause, cause),
               Field(&TeamProblem::pokemon, pokemon),
               Field(&TeamProblem::text, HasSubstr(std::string(words))));
}

TEST(LegalityTest, NamesThePokemonAndTheCause) {
  const struct {
    std::string_view format, first, rest;
    Cause cause;
    std::string_view words;
  } cases[] = {
      {"gen9ou", "Garchomp", "- Spore", Cause::kMove, "Spore"},
      {"gen9ou", "Garchomp", "Ability: Levitate\n- Dig", Cause::kAbility,
       "Garchomp cannot have Levitate."},
      {"gen9ou", "Koraidon", "- Dig", Cause::kBan, "Koraidon is banned"},
      {"gen9ou", "Garchomp", "Ability: Sand Veil\n- Dig", Cause::kBan,
       "Sand Veil"},
      {"gen9ou", "Pidgeot", "- Fly", Cause::kAbsent, "cannot be had"},
      {"gen7ou", "Hydreigon", "Level: 20\n- Fly", Cause::kLevel, "Hydreigon"},
      {"gen9lc", "Pichu", "Level: 6\n- Charm", Cause::kLevel, "the most is 5"},
      {"gen9ubers", "Zacian-Crowned", "- Dig", Cause::kForme, "Rusted Sword"},
      {"gen9ou", "Pikachu (Dragonite)", "- Fly", Cause::kNickname,
       "another species"},
      {"gen7ou", "Magearna", "Shiny: Yes\n- Flash Cannon", Cause::kEvent,
       "shiny"},
      {"gen7ou", "Tapu Koko",
       "Level: 60\nIVs: 0 HP / 0 Atk / 0 Def / 0 Spe\n- Thunderbolt",
       Cause::kStats, "3 IVs of 31"},
  };
  for (const auto& [format, first, rest, cause, words] : cases)
    EXPECT_THAT(Problems(format, Set(first, rest)), Contains(Is(cause, words)))
        << first;
}

TEST(LegalityTest, KnowsTheOlderTiers) {
  EXPECT_THAT(
      Problems("gen1ou", "Tauros\n- Body Slam\n- Hyper Beam\n- Blizzard"),
      IsEmpty());
  EXPECT_THAT(Problems("gen1ou", "Mewtwo\n- Psychic"),
              ElementsAre(Is(Cause::kBan, "Mewtwo is banned")));
  EXPECT_THAT(Problems("gen1ou", "Snorlax\n- Lovely Kiss"),
              ElementsAre(Is(Cause::kMove, "Lovely Kiss")));
  EXPECT_THAT(Problems("gen2ou", "Snorlax @ Leftovers\n- Lovely Kiss\n- Curse"),
              IsEmpty());
  EXPECT_THAT(Problems("gen3ou", Set("Swampert", "- Surf\n- Earthquake")),
              IsEmpty());
  EXPECT_THAT(Problems("gen3ou", Set("Zapdos", "- Baton Pass\n- Agility")),
              ElementsAre(Is(Cause::kClause, "Speed Pass Clause")));
  EXPECT_THAT(
      Problems("gen3ou", Set("Celebi", "- Baton Pass\n- Calm Mind") +
                             Set("Vaporeon", "- Baton Pass\n- Acid Armor")),
      ElementsAre(Is(Cause::kClause, "is the second to have Baton Pass", 1)));
  EXPECT_THAT(Problems("gen5ou", Set("Latios @ Dragon Gem", "- Draco Meteor")),
              ElementsAre(Is(Cause::kBan, "Gems Clause")));
}

TEST(LegalityTest, TakesMovesFromEarlierGamesOnlyWhereTheyCarryOver) {
  const std::string clefable = Set("Clefable", "- Soft-Boiled");
  EXPECT_THAT(Problems("gen8ou", clefable), IsEmpty());
  EXPECT_THAT(Problems("gen9ou", clefable),
              ElementsAre(Is(Cause::kMove, "Soft-Boiled")));
}

TEST(LegalityTest, AMoveOfGen3RulesOutAHiddenAbilityInGen7) {
  EXPECT_THAT(Problems("gen7ou",
                       Set("Clefable", "Ability: Magic Guard\n- Soft-Boiled")),
              IsEmpty());
  EXPECT_THAT(Problems("gen7ou", Set("Clefable",
                                     "Ability: Unaware\n- Mega Kick\n- "
                                     "Soft-Boiled\n- Knock Off\n- Wish")),
              Not(IsEmpty()));
}

TEST(LegalityTest, TakesTerapagosWithTheAbilityOfAnyForme) {
  EXPECT_THAT(Problems("gen9ubers", Set("Terapagos-Terastal",
                                        "Ability: Teraform Zero\n- Protect")),
              IsEmpty());
}

TEST(LegalityTest, CountsEvsAndStatPoints) {
  EXPECT_THAT(
      Problems("gen9ou", "Dragonite\nEVs: 252 HP / 252 Atk / 8 Spe\n- Fly"),
      ElementsAre(Is(Cause::kStats, "512 EVs, and the limit is 510")));
  EXPECT_THAT(Problems("gen9ou", "Dragonite\n- Fly"),
              ElementsAre(Is(Cause::kLikelyMistake, "has no EVs")));
  EXPECT_THAT(Problems("vgc", "Dragonite\nEVs: 32 HP / 32 Atk / 3 Spe\n- Fly"),
              Contains(Is(Cause::kStats, "67 stat points")));
}

TEST(LegalityTest, HoldsATeamToItsClauses) {
  const std::string mew = Set("Mew @ Leftovers", "- Psychic");
  EXPECT_THAT(Problems("gen9ou", mew + mew),
              ElementsAre(Is(Cause::kClause, "Species Clause", 1)));
  EXPECT_THAT(Problems("gen9ou@@@!Species Clause", mew + mew), IsEmpty());
  EXPECT_THAT(Problems("gen9ou@@@!Species Clause,Item Clause = 1", mew + mew),
              ElementsAre(Is(Cause::kClause, "Leftovers", 1)));
  EXPECT_THAT(Problems("gen9vgc2025regi", Set("Dragonite", "- Fly")),
              ElementsAre(Is(Cause::kTeamSize, "4", -1)));
  EXPECT_THAT(Problems("gen9singles", mew + mew), IsEmpty());
}

TEST(LegalityTest, BansCanBeAddedAndLifted) {
  const std::string koraidon = Set("Koraidon", "- Dig");
  EXPECT_THAT(Problems("gen9ou@@@+Koraidon", koraidon), IsEmpty());
  EXPECT_THAT(Problems("gen9ubers@@@-Dig", koraidon),
              ElementsAre(Is(Cause::kBan, "Dig")));
}

TEST(LegalityTest, EachRegulationHasItsOwnSpeciesAndItems) {
  const auto absent = [](std::string_view regulation, std::string_view first) {
    return testing::Value(
        Problems(absl::StrCat("gen9championsvgc2026reg", regulation),
                 Set(first, "- Protect")),
        Contains(Field(&TeamProblem::cause, Cause::kAbsent)));
  };
  EXPECT_TRUE(absent("ma", "Gholdengo"));
  EXPECT_FALSE(absent("mb", "Gholdengo"));
  EXPECT_TRUE(absent("mb", "Rillaboom"));
  EXPECT_FALSE(absent("mc", "Rillaboom"));
  EXPECT_TRUE(absent("mb", "Garchomp @ Garchompite Z"));
  EXPECT_FALSE(absent("mc", "Garchomp @ Garchompite Z"));
}

}  // namespace
}  // namespace pokeround
