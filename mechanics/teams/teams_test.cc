#include <filesystem>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mechanics/teams/reader.h"
#include "mechanics/teams/team.h"
#include "mechanics/teams/team_proto.h"
#include "mechanics/teams/writer.h"

namespace pokeround {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr char kPaste[] = R"(Chompy (Garchomp) (F) @ Choice Band
Ability: Rough Skin
Level: 50
Tera Type: Steel
EVs: 252 Atk / 4 SpD / 252 Spe
Jolly Nature
IVs: 0 SpA
- Earthquake
- Dragon Claw

Flabébé
Ability: Flower Veil
Level: 100
Tera Type: Fairy
Serious Nature
- King's Shield
)";

const Dex& Gen9() { return DexOf(Game::kGen9); }

NamedTeam Read(std::string_view text, Game game = Game::kGen9,
               const TeamOptions& options = {}) {
  const absl::StatusOr<NamedTeam> team = ReadTeam(DexOf(game), text, options);
  EXPECT_TRUE(team.ok()) << team.status() << "\n" << text;
  return team.value_or(NamedTeam{});
}

PokemonSet First(std::string_view text, Game game = Game::kGen9,
                 const TeamOptions& options = {}) {
  return Read(text, game, options).team.members[0];
}

std::string Error(std::string_view text, Game game = Game::kGen9) {
  return std::string(ReadTeam(DexOf(game), text).status().message());
}

std::string Changed(std::string_view from, std::string_view to) {
  return absl::StrReplaceAll(kPaste, {{from, to}});
}

TEST(RawStats, FollowsEachGamesFormula) {
  const Training jolly = {
      .level = 50, .nature = Nature::kJolly, .evs = {{4, 252, 0, 0, 0, 252}}};
  EXPECT_THAT(RawStats(Gen9(), Species::kGarchomp, jolly).values,
              ElementsAre(184, 182, 115, 90, 105, 169));
  const Training points = {.level = 50,
                           .nature = Nature::kJolly,
                           .evs = {{2, 32, 0, 0, 0, 32}},
                           .ivs = {}};
  EXPECT_THAT(
      RawStats(DexOf(Game::kChampions), Species::kGarchomp, points).values,
      ElementsAre(185, 182, 115, 90, 105, 169));
  Training early = {.nature = Nature::kJolly,
                    .evs = {{252, 252, 252, 252, 252, 252}}};
  EXPECT_THAT(RawStats(DexOf(Game::kGen1), Species::kTauros, early).values,
              ElementsAre(353, 298, 288, 238, 238, 318));
  early.ivs[Stat::kAtk] =
      28;  // An even Attack DV costs eight points of the HP DV.
  EXPECT_EQ(RawStats(DexOf(Game::kGen2), Species::kTauros, early)[Stat::kHp],
            337);
}

TEST(RawStats, HasShedinjasHpAndTheNatureOverflow) {
  const Dex& dex = DexOf(Game::kGen8);
  EXPECT_EQ(RawStats(dex, Species::kShedinja, {})[Stat::kHp], 1);
  EXPECT_EQ(
      RawStats(dex, Species::kEternatusEternamax,
               {.nature = Nature::kBold, .evs = {{0, 0, 252}}})[Stat::kDef],
      3);
}

TEST(MaxPp, AddsPpUpsWhereTheyApply) {
  EXPECT_EQ(MaxPp(Gen9(), Move::kEarthquake), 16);
  EXPECT_EQ(MaxPp(Gen9(), Move::kRevivalBlessing), 1);
  EXPECT_EQ(MaxPp(DexOf(Game::kGen7), Move::kTrumpCard), 5);
  EXPECT_EQ(MaxPp(DexOf(Game::kGen1), Move::kGrowl), 61);
  EXPECT_EQ(MaxPp(DexOf(Game::kChampions), Move::kEarthquake), 12);
  EXPECT_EQ(MaxPp(DexOf(Game::kChampions), Move::kNone), 0);
}

TEST(ReadTeam, ReadsEveryField) {
  const NamedTeam read = Read(kPaste);
  const PokemonSet garchomp = {
      .species = Species::kGarchomp,
      .ability = Ability::kRoughSkin,
      .item = Item::kChoiceBand,
      .moves = {Move::kEarthquake, Move::kDragonClaw},
      .training = {.level = 50,
                   .nature = Nature::kJolly,
                   .evs = {{0, 252, 0, 0, 4, 252}},
                   .ivs = {{31, 31, 31, 0, 31, 31}}},
      .gender = Gender::kFemale,
      .tera_type = Type::kSteel,
      .hidden_power_type = Type::kElectric,
  };
  EXPECT_EQ(read.team.size, 2);
  EXPECT_EQ(read.team.members[0], garchomp);
  EXPECT_EQ(read.nicknames[0], "Chompy");
  EXPECT_THAT(read.warnings, IsEmpty());
  EXPECT_EQ(ExportTeam(Gen9(), read), kPaste);
}

TEST(ReadTeam, IgnoresHowThePasteWasSaved) {
  for (const std::string& text :
       {Changed("\n", "  \r\n"),
        Changed("\n", "\n\n"),
        Changed("\n\n", "\n"),
        Changed(" ", "\u00A0"),
        Changed("\n", "\u200B\n\t"),
        absl::StrCat("\uFEFF", kPaste),
        absl::AsciiStrToUpper(kPaste),
        absl::AsciiStrToLower(kPaste),
        Changed("Choice Band", "choiceband"),
        Changed("'", "’"),
        Changed("'", "â€™"),
        Changed("é", "e"),
        Changed("é", "e\u0301"),
        Changed("é", "\xE9"),
        Changed("Dragon Claw", "\x1B[1;32mDragon Claw\x1B[0m"),
        Changed("Claw", "Ｃｌａｗ"),
        Changed("Ability", "Trait"),
        Changed("- ", "• "),
        Changed("- Dragon", "Dragon"),
        Changed("\nAbility", " Ability"),
        Changed("Claw\n", "Claw\n- none\n-\n"),
        Changed("Jolly Nature", "Nature: Jolly"),
        Changed("SpD / 252 Spe", "SDef / 252 Spd"),
        Changed(" @ Choice Band\nAbility: Rough Skin",
                "\n[Rough Skin] @ Choice Band"),
        Changed("Ability: Flower Veil", "[(select ability)] @ (no item)"),
        Changed("4 SpD / 252 Spe\nJolly Nature",
                "- SpA / 4 SpD / 252+ Spe (Jolly)"),
        Changed("Level: 50", "Level: 50\nShiny: Yes\nLevel: 50"),
        absl::StrCat("=== [gen9ou] Mine ===\n\n", kPaste)}) {
    EXPECT_EQ(Read(text).team, Read(kPaste).team) << text;
  }
}

TEST(ReadTeam, WarnsOfNotes) {
  const NamedTeam read = Read(
      absl::StrCat("My team\n\n", kPaste,
                   "\nPlans:\n- Protect\nIncineroar\n- lead with Chompy\n"));
  EXPECT_EQ(read.team, Read(kPaste).team);
  EXPECT_THAT(read.warnings,
              ElementsAre("line 1: skipped as a note: \"My team\"",
                          "lines 20-23: skipped as a note: \"Plans:\""));
}

TEST(ReadTeam, FillsInDefaults) {
  const PokemonSet set =
      First("Garchomp\n- Frustration", Game::kGen9, {.default_level = 50});
  EXPECT_EQ(set.training.level, 50);
  EXPECT_EQ(set.ability, Ability::kSandVeil);
  EXPECT_EQ(set.gender, Gender::kMale);
  EXPECT_EQ(set.tera_type, Type::kDragon);
  EXPECT_EQ(set.happiness, 0);
  EXPECT_EQ(First("Ogerpon-Wellspring\n- Protect").tera_type, Type::kWater);
  EXPECT_EQ(First("Chansey\n- Protect").gender, Gender::kFemale);
  EXPECT_EQ(First("Calyrex-Shadow\nAbility: As One\n- Protect").ability,
            Ability::kAsOneSpectrier);
  EXPECT_EQ(
      First("Calyrex-Ice\nAbility: As One (Glastrier)\n- Protect").ability,
      Ability::kAsOneGlastrier);
  EXPECT_EQ(First("Type: Null", Game::kGen7, {.require_moves = false}).species,
            Species::kTypeNull);
}

TEST(ReadTeam, TakesHiddenPowersIvsFromItsTypeUnlessGiven) {
  const PokemonSet implied = First("Zapdos\n- Hidden Power [Ice]", Game::kGen7);
  EXPECT_EQ(implied.moves[0], Move::kHiddenPower);
  EXPECT_THAT(implied.training.ivs.values, ElementsAre(31, 30, 30, 31, 31, 31));
  const PokemonSet given =
      First("Zapdos\nIVs: 0 Atk\n- hiddenpowerfire", Game::kGen7);
  EXPECT_EQ(given.hidden_power_type, Type::kFire);
  EXPECT_THAT(given.training.ivs.values, ElementsAre(31, 0, 31, 31, 31, 31));
  EXPECT_EQ(First("Zapdos\nIVs: 26 Def\n- Hidden Power", Game::kGen2)
                .hidden_power_type,
            Type::kIce);
}

TEST(ReadTeam, BringsTheFormeFromBeforeTheBattle) {
  constexpr char kMega[] =
      "Mega Charizard Y @ Charizardite Y\nAbility: Drought\n- Protect";
  EXPECT_EQ(First(kMega, Game::kGen7).species, Species::kCharizard);
  EXPECT_EQ(First(kMega, Game::kGen7).ability, Ability::kBlaze);
  EXPECT_EQ(First(kMega, Game::kGen7, {.keep_battle_formes = true}).species,
            Species::kCharizardMegaY);
  EXPECT_THAT(Read("Gengar-Mega\n- Protect", Game::kGen7).warnings,
              ElementsAre(HasSubstr("without Gengarite")));
  const PokemonSet giant =
      First("Urshifu-Rapid-Strike-Gmax\n- Protect", Game::kGen8);
  EXPECT_EQ(giant.species, Species::kUrshifuRapidStrike);
  EXPECT_TRUE(giant.gigantamax);
}

TEST(ReadTeam, NamesTheLineAndTheCause) {
  EXPECT_EQ(
      Error(Changed("Earthquake", "Earthqauke")),
      "line 8: unknown move \"Earthqauke\"; did you mean \"Earthquake\"?");
  EXPECT_THAT(Error(Changed("Flabébé", "Flabebo")),
              StartsWith("line 11: unknown species"));
  EXPECT_THAT(Error(Changed("\nFlabébé\n", "Flabebo\n\n")),
              StartsWith("line 10: unknown species"));
  EXPECT_THAT(Error("Mew\n- Pound\n\nDitto\n- Transfrom"),
              StartsWith("line 5: unknown move"));
  EXPECT_THAT(Error("Mew\n- Pound\n\nGarchmop @ Life Orb\n\n- Dig"),
              StartsWith("line 4: unknown species"));
  EXPECT_THAT(Error(Changed("Flabébé\n", "")),
              StartsWith("line 11: \"Flower Veil\" contradicts"));
  EXPECT_THAT(Error(Changed("Level: 50", "Levle: 50")),
              StartsWith("line 3: cannot read"));
  EXPECT_THAT(Error(Changed("Level: 50", "Level: 500")),
              StartsWith("line 3: the level must be"));
  EXPECT_THAT(Error(Changed("252 Atk /", "252 Atk")),
              StartsWith("line 5: cannot read"));
  EXPECT_THAT(Error(Changed("Claw", "Claw / Outrage")),
              HasSubstr("several moves"));
  EXPECT_THAT(Error(Changed("Claw", "Claw\n- Dig\n- Cut\n- Fly")),
              StartsWith("line 12: a fifth move"));
  EXPECT_THAT(Error(absl::StrCat(kPaste, kPaste, kPaste, kPaste)),
              StartsWith("line 49: a seventh"));
  EXPECT_THAT(Error(kPaste, Game::kChampions),
              StartsWith("line 5: stat points"));
  EXPECT_THAT(Error(kPaste, Game::kGen3),
              StartsWith("line 1: Garchomp is not in Gen 3"));
  EXPECT_THAT(Error("Mew\n- Hidden Power [Fairy]"),
              StartsWith("line 2: Hidden Power cannot"));
  EXPECT_THAT(Error("Mew\nAbility: As One\n- Pound"),
              HasSubstr("write one in full"));
  EXPECT_THAT(Error("Mew @ Leftovers"), HasSubstr("has no moves"));
  EXPECT_THAT(Error(""), StartsWith("no Pokémon found"));
}

TEST(ReadTeam, ReadsPackedAndJson) {
  const std::string packed =
      "Chompy|Garchomp|ChoiceBand|RoughSkin|Earthquake,DragonClaw|Jolly|,252,,,"
      "4,252|F|,,,0,,||50|,,,,,Steel]Flabébé||||KingsShield|||F||||";
  for (std::string_view prefix :
       {"", "|showteam|p1|", "gen9ou]Mine|", "A title\n"}) {
    EXPECT_EQ(Read(absl::StrCat(prefix, packed)).team, Read(kPaste).team)
        << prefix;
  }
  EXPECT_EQ(First("Garchomp|||H|dig|||||||").ability, Ability::kRoughSkin);
  EXPECT_THAT(Error("Garchomp|||1|dig|||||||"), HasSubstr("no second ability"));
  EXPECT_THAT(Error(packed.substr(0, 112)),
              StartsWith("line 1: a packed team has"));
  EXPECT_EQ(
      Read(
          R"([{"name": "Chompy", "species": "Garchomp", "item": "Choice Band", "ability": "Rough Skin", "gender": "F",
                     "moves": ["Earthquake", "Dragon Claw"], "nature": "Jolly", "evs": {"atk": 252, "spd": 4, "spe": 252},
                     "ivs": {"spa": 0}, "level": 50, "teraType": "Steel", "shiny": true},
                    {"species": "flabebe", "gender": "F", "item": null, "moves": ["kingsshield"]}])")
          .team,
      Read(kPaste).team);
  EXPECT_THAT(
      Error(R"({"members": [{"species": "Mew", "moves": ["Pound", "Pund"]}]})"),
      StartsWith("members[0].moves[1]: unknown move"));
}

TEST(ReadTeam, FindsJsonInACodeFenceAndTheLineOfItsFaults) {
  EXPECT_EQ(First("// Mine\n```json\n{\"species\": \"Mew\", \"moves\": "
                  "[\"Pound\"]}\n```\n")
                .species,
            Species::kMew);
  EXPECT_THAT(Error("# Mine\n[{\"species\": \"Mew\",\n\"level\": NaN}]"),
              StartsWith("line 3: invalid JSON: invalid literal"));
}

TEST(ReadTeam, TakesANicknameThatLooksLikeJson) {
  EXPECT_EQ(Read("{} (Mew)\n- Pound").nicknames[0], "{}");
  EXPECT_EQ(Read("{\"_\"}|mew|||pound|||||||").nicknames[0], "{\"_\"}");
}

TEST(ReadTeam, PicksATeamOfABackup) {
  const std::string backup = absl::StrCat(
      "=== [gen1ou] Old ===\n\nMew\n- Pound\n\n=== [gen9ou] New ===\n\n",
      kPaste);
  EXPECT_THAT(Error(backup),
              HasSubstr("1 \"Old\" (line 3), 2 \"New\" (line 8)"));
  EXPECT_EQ(Read(backup, Game::kGen9, {.pick = "new"}).team, Read(kPaste).team);
  EXPECT_EQ(Read(backup, Game::kGen9, {.pick = "1"}).name, "Old");
}

TEST(ReadTeam, RefusesWhatIsOverItsLimits) {
  EXPECT_THAT(Error(std::string(5 << 20, 'a')), HasSubstr("over the limit"));
  std::string lines, nested = "{\"a\":";
  for (int i = 0; i < 1001; ++i) {
    lines += "note\n";
    nested += "[[";
  }
  EXPECT_THAT(Error(lines), HasSubstr("limited to 1000 lines"));
  EXPECT_THAT(Error(nested), HasSubstr("deep"));
}

void ExpectRoundTrips(const NamedTeam& original, Game game) {
  const Dex& dex = DexOf(game);
  for (const NamedTeam& copy :
       {Read(ExportTeam(dex, original), game),
        Read(PackTeam(dex, original), game),
        TeamFromProto(dex, TeamToProto(original)).value()}) {
    EXPECT_EQ(copy.team, original.team) << ExportTeam(dex, copy);
    EXPECT_EQ(copy.nicknames, original.nicknames);
  }
}

TEST(WriteTeam, KeepsEveryFieldAndAwkwardNicknames) {
  NamedTeam team = Read(
      "Snorlax-Gmax\nAbility: No Ability\nHappiness: 255\nDynamax Level: "
      "3\nIVs: 31 HP\n- Frustration\n- Hidden Power Fire\n"
      "Mew\nHidden Power: Ice\n- Pound",
      Game::kGen8);
  for (const char* nickname : {"おがみ", "a (b) (M)", "me @ home", "- Pound",
                               "Level: 5", "#1", "=1+1", "[x]", "Mew"}) {
    team.nicknames[0] = team.nicknames[1] = nickname;
    ExpectRoundTrips(team, Game::kGen8);
  }
  team.nicknames[0] = "a|b\nc";
  EXPECT_EQ(Read(PackTeam(DexOf(Game::kGen8), team), Game::kGen8).nicknames[0],
            "a¦b c");
}

TEST(WriteTeam, RoundTripsTheExamples) {
  int count = 0;
  for (const auto& file :
       std::filesystem::directory_iterator("examples/teams")) {
    const Game game = file.path().filename().string().starts_with("champions")
                          ? Game::kChampions
                          : Game::kGen9;
    const NamedTeam team = ReadTeamFile(DexOf(game), file.path()).value();
    EXPECT_EQ(team.team.size, kMaxTeamSize);
    EXPECT_THAT(team.warnings, IsEmpty());
    ExpectRoundTrips(team, game);
    ++count;
  }
  EXPECT_GE(count, 6);
}

TEST(GameBoyTeams, HaveAllEvsUnlessTheyNameSome) {
  const Dex& dex = DexOf(Game::kGen1);
  const PokemonSet usual = First("Chansey\n- Pound", Game::kGen1);
  EXPECT_EQ(RawStats(dex, usual.species, usual.training)[Stat::kHp], 703);
  EXPECT_EQ(First("Chansey\nEVs: 40 SpA\n- Pound", Game::kGen1).training.evs,
            (PerStat<uint8_t>{{0, 0, 0, 40, 40, 0}}));
  const NamedTeam untrained = Read("Chansey\nEVs: 0 HP\n- Pound", Game::kGen1);
  for (const std::string& text :
       {ExportTeam(dex, untrained), PackTeam(dex, untrained)})
    EXPECT_EQ(First(text, Game::kGen1).training.evs, PerStat<uint8_t>())
        << text;
  EXPECT_EQ(
      TeamFromProto(dex, TeamToProto(untrained))->team.members[0].training.evs,
      PerStat<uint8_t>());
}

TEST(TeamFromProto, NamesThePathOfABadField) {
  v1::Team message = TeamToProto(Read(kPaste));
  message.mutable_members(1)->mutable_ivs()->set_spe(32);
  EXPECT_THAT(TeamFromProto(Gen9(), message).status().message(),
              StartsWith("team.members[1].ivs.spe: an IV must be"));
  EXPECT_EQ(SetFromProto(Gen9(), {}, {}, "attacker").status().message(),
            "attacker.species: the species is missing");
}

}  // namespace
}  // namespace pokeround
