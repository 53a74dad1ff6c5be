#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mechanics/rules/turn.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/showdown/replay.h"
#include "sim/showdown/stream.h"
#include "tests/random_battle.h"
#include "util/file.h"
#include "util/json.h"

namespace pokeround::showdown {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view kSnorlax =
    "Snorlax\nAbility: Thick Fat\n- Splash\n- Tackle\n\n";
constexpr std::string_view kSkarmory =
    "Skarmory\nAbility: Sturdy\n- Splash\n- Tackle\n\n";

std::string PlayerLine(std::string_view side, std::string_view name,
                       std::string_view team) {
  return absl::StrCat(
      ">player ", side, " ",
      pokeround::internal::JsonText({{"name", name}, {"team", team}}));
}

class StreamTest : public testing::Test {
 protected:
  // The output, with a blank line between messages.
  std::string Send(std::string_view lines) {
    const absl::Status status = stream_.Write(absl::StrCat(lines, "\n"));
    EXPECT_TRUE(status.ok()) << status;
    return absl::StrJoin(stream_.TakeMessages(), "\n\n");
  }
  std::string Refusal(std::string_view line) {
    const absl::Status status = stream_.Write(absl::StrCat(line, "\n"));
    EXPECT_TRUE(stream_.TakeMessages().empty());
    return std::string(status.message());
  }
  // To turn 1, with each team in its order.
  std::string Begin(std::string_view format, std::string_view p1,
                    std::string_view p2) {
    return Send(absl::StrCat(R"(>start {"seed":[1,2,3,4],"formatid":")", format,
                             "\"}\n", PlayerLine("p1", "Alice", p1), "\n",
                             PlayerLine("p2", "Bob", p2),
                             "\n>p1 default\n>p2 default"));
  }
  std::string Text(Viewer viewer) const {
    return stream_.match()->log().Text(viewer);
  }

  Stream stream_;
};

TEST_F(StreamTest, AnswersEachLineAsShowdownDoes) {
  EXPECT_EQ(Send(R"(>start {"formatid":"gen9ou"})"),
            "update\n|gametype|singles");
  EXPECT_EQ(
      Send(
          R"(>player p1 {"name":"Alice","avatar":7,"team":"Mew|||Synchronize|SeismicToss|||||||"})"),
      "update\n|player|p1|Alice|7|");
  EXPECT_THAT(
      Send(
          R"(>player p2 {"team":[{"species":"Eevee","gender":"M","level":5,"moves":["Tackle"]}]})"),
      AllOf(StartsWith(
                "update\n|player|p2|Player "
                "2||\n|gen|9\n|tier|gen9ou\n|rule|Endless Battle Clause: "
                "Forcing endless battles is banned\n|clearpoke\n|poke|p1|Mew|\n"
                "|poke|p2|Eevee, L5, "
                "M|\n|teampreview\n\nsideupdate\np1\n|request|{"
                "\"teamPreview\":true,"),
            HasSubstr("\n\nsideupdate\np2\n|request|")));
  EXPECT_EQ(Send(">p1 team 1"), "");
  EXPECT_THAT(
      Send(">p2 team 1"),
      AllOf(
          HasSubstr("|start\n|split|p1\n|switch|p1a: "
                    "Mew|Mew|341/341\n|switch|p1a: Mew|Mew|100/100\n"),
          HasSubstr(
              R"({"active":[{"moves":[{"move":"Seismic Toss","id":"seismictoss","pp":32,"maxpp":32,)"
              R"("target":"normal","disabled":false}],"canTerastallize":"Psychic"}],"side":)")));
  EXPECT_THAT(
      Send(">p1 move seismictoss\n>p2 move 1"),
      AllOf(HasSubstr("|-damage|p2a: Eevee|0 fnt\n|faint|p2a: "
                      "Eevee\n|\n|win|Alice\n\nend\n{\"winner\":\"Alice\","),
            HasSubstr(R"("score":[1,0])")));
  EXPECT_EQ(Send(">p1 move 1"),
            "sideupdate\np1\n|error|[Invalid choice] Can't do anything: The "
            "game is over");
  EXPECT_EQ(Send(">forcetie"), "");
}

TEST_F(StreamTest, EachViewerGetsItsOwnHp) {
  Begin("gen9singles", "Mew\n- Seismic Toss", kSnorlax);
  Send(">p1 move 1\n>p2 move 1");
  EXPECT_THAT(Text(Viewer::kP1),
              AllOf(HasSubstr("|Mew|341/341\n"),
                    HasSubstr("|-damage|p2a: Snorlax|79/100\n"),
                    Not(HasSubstr("/461"))));
  EXPECT_THAT(Text(Viewer::kP2),
              AllOf(HasSubstr("|-damage|p2a: Snorlax|361/461\n"),
                    Not(HasSubstr("/341"))));
  EXPECT_THAT(Text(Viewer::kSpectator),
              AllOf(Not(HasSubstr("/341")), Not(HasSubstr("/461")),
                    Not(HasSubstr("split"))));
  EXPECT_THAT(Text(Viewer::kOmniscient), Not(HasSubstr("/100")));
}

TEST_F(StreamTest, IllusionHoldsUntilItIsHit) {
  Begin("gen9singles",
        absl::StrCat("Zoroark (M)\nAbility: Illusion\n- Splash\n\n", kSnorlax),
        kSkarmory);
  Send(">p1 move 1\n>p2 move 2");
  const std::string log = Text(Viewer::kP2);
  EXPECT_THAT(
      log.substr(log.find("|start"), log.find("|replace") - log.find("|start")),
      AllOf(HasSubstr("|switch|p1a: Snorlax|Snorlax, M|100/100"),
            Not(HasSubstr("Zoroark"))));
  EXPECT_THAT(
      log,
      HasSubstr(
          "|replace|p1a: Zoroark|Zoroark, M\n|-end|p1a: Zoroark|Illusion\n"));
}

TEST_F(StreamTest, ATrappingAbilityShowsOnlyWhenTried) {
  EXPECT_THAT(Begin("gen9singles", absl::StrCat(kSkarmory, kSnorlax),
                    "Magnezone\nAbility: Magnet Pull\n- Splash"),
              AllOf(HasSubstr(R"("maybeTrapped":true)"),
                    Not(HasSubstr(R"("trapped")"))));
  EXPECT_THAT(
      Send(">p1 switch 2"),
      AllOf(StartsWith("sideupdate\np1\n|error|[Unavailable choice] "),
            HasSubstr(R"("trapped":true)"), Not(HasSubstr("maybeTrapped")),
            EndsWith(R"("update":true})")));
  EXPECT_THAT(Send(">p1 switch 2"), AllOf(HasSubstr("|error|[Invalid choice] "),
                                          Not(HasSubstr("|request|"))));
}

TEST_F(StreamTest, ASwitchThatMightHaveFailedCannotBeUndone) {
  EXPECT_THAT(Begin("gen9singles", absl::StrCat(kSkarmory, kSnorlax),
                    "Magnezone\nAbility: Sturdy\n- Splash"),
              HasSubstr(R"("maybeTrapped":true)"));
  EXPECT_EQ(Send(">p1 switch 2"), "");
  EXPECT_THAT(Send(">p1 undo"), HasSubstr("[Invalid choice] Can't undo"));
  EXPECT_THAT(Send(">p1 move 1"), HasSubstr("[Invalid choice] Can't undo"));
  EXPECT_THAT(Send(">p2 move 1"), HasSubstr("|switch|p1a: Snorlax|"));
}

TEST_F(StreamTest, ImprisonShowsOnlyWhenTried) {
  Begin("gen9singles", kSnorlax, "Mew\n- Imprison\n- Tackle");
  EXPECT_THAT(Send(">p1 move 1\n>p2 move 1"),
              AllOf(HasSubstr(R"("maybeDisabled":true)"),
                    Not(HasSubstr(R"("disabled":true)"))));
  EXPECT_THAT(Send(">p1 move tackle"),
              AllOf(HasSubstr("[Unavailable choice] "),
                    HasSubstr(R"("target":"normal","disabled":true)")));
}

TEST_F(StreamTest, AnyImprisonedMoveStandsForStruggle) {
  Begin("gen9singles", kSnorlax, "Mew\n- Imprison\n- Tackle\n- Splash");
  Send(">p1 move 1\n>p2 move 1");
  EXPECT_THAT(Send(">p1 move tackle\n>p2 move 3"),
              HasSubstr("|move|p1a: Snorlax|Struggle|"));
}

TEST_F(StreamTest, RestFailsPlainlyInMistyTerrain) {
  Begin("gen9singles", "Snorlax\n- Rest",
        "Mew\nAbility: Misty Surge\n- Tackle");
  EXPECT_THAT(
      Send(">p1 move 1\n>p2 move 1"),
      HasSubstr("|move|p1a: Snorlax|Rest||[still]\n|-fail|p1a: Snorlax\n"));
}

TEST_F(StreamTest, UndoTakesAChoiceBack) {
  Begin("gen9singles", kSnorlax, kSkarmory);
  EXPECT_EQ(Send(">p1 move 2\n>p1 undo\n>p2 move 1"), "");
  EXPECT_THAT(Send(">p1 move 1"), HasSubstr("|move|p1a: Snorlax|Splash|"));
}

TEST_F(StreamTest, ABadSecondChoiceClearsTheFirst) {
  Begin("gen9singles", kSnorlax, kSkarmory);
  EXPECT_THAT(Send(">p1 move 1\n>p1 move 9"), HasSubstr("[Invalid choice]"));
  EXPECT_EQ(Send(">p2 move 1"), "");
  EXPECT_THAT(Send(">p1 move 2"), HasSubstr("|Tackle|"));
}

TEST_F(StreamTest, BestOfThreeInChampionsShowsSheetsWithNatures) {
  EXPECT_THAT(
      Begin("gen9championsvgc2026regmcbo3",
            absl::StrCat("Snorlax\nBrave Nature\n- Rest\n\n", kSkarmory),
            absl::StrCat(kSnorlax, kSkarmory)),
      HasSubstr("|Rest|Brave|"));
}

TEST_F(StreamTest, AnIllusionShowsItsModelsLevelUnderTheMod) {
  EXPECT_THAT(Begin("gen9singles@@@Illusion Level Mod",
                    "Zoroark\nLevel: 80\n- Splash\n\nMew\nLevel: 70\n- Splash",
                    kSnorlax),
              HasSubstr("|switch|p1a: Mew|Mew, L70|"));
}

TEST(GenderTest, ABlankOneIsDrawnEvenly) {
  int female = 0;
  for (int seed = 0; seed < 200; ++seed) {
    Stream stream;
    ASSERT_TRUE(stream
                    .Write(absl::StrCat(
                        R"(>start {"formatid":"gen9ou","seed":[0,0,0,)", seed,
                        "]}\n", PlayerLine("p1", "A", kSnorlax), "\n",
                        PlayerLine("p2", "B", "Mew\n- Splash"), "\n"))
                    .ok());
    female += stream.match()->log().Text(Viewer::kP1).find("Snorlax, F") !=
              std::string::npos;
  }
  EXPECT_NEAR(female, 100, 25);
}

TEST_F(StreamTest, TakesTheNamesThatARequestUses) {
  Begin("gen7doubles",
        absl::StrCat(
            "Mew @ Normalium Z\n- Return\n- Hidden Power [Ice]\n- Splash\n\n",
            kSnorlax, "Tin Bird (Skarmory)\n- Splash"),
        absl::StrCat(kSnorlax, kSkarmory));
  const auto play = [&](std::string_view choice) {
    return Send(absl::StrCat(">p1 ", choice, "\n>p2 auto"));
  };
  EXPECT_THAT(play("move return102 2, default"),
              HasSubstr("|move|p1a: Mew|Return|p2b: Skarmory"));
  EXPECT_THAT(play("move Hidden Power Ice 1, switch tin bird"),
              AllOf(HasSubstr("|Hidden Power|p2a: Snorlax"),
                    HasSubstr("|switch|p1b: Tin Bird|")));
  EXPECT_THAT(play("move Z-Splash, move 1"),
              HasSubstr("|-zpower|p1a: Mew\n|move|p1a: Mew|Z-Splash|p1a: "
                        "Mew|[anim]Splash\n"));
}

TEST_F(StreamTest, EndsByDecree) {
  for (const auto& [line, result] : {std::pair(">forcewin p2", "|win|Bob\n"),
                                     {">forcelose p2", "|win|Alice\n"},
                                     {">forcetie", "|tie\n"}}) {
    stream_ = Stream();
    Begin("gen9singles", kSnorlax, kSkarmory);
    EXPECT_THAT(Send(line),
                StartsWith(absl::StrCat("update\n|\n", result, "\nend\n{")));
    const absl::StatusOr<Match> again =
        PlayReplayBytes(ReplayBytes(*stream_.match()));
    ASSERT_TRUE(again.ok()) << again.status();
    EXPECT_THAT(again->log().Text(Viewer::kSpectator), EndsWith(result));
  }
}

TEST_F(StreamTest, ShowsTeamSheetsWithoutTraining) {
  Send(absl::StrCat(">start {\"formatid\":\"gen9ou\"}\n",
                    PlayerLine("p1", "A",
                               "Rex (Garchomp) @ Life Orb\nEVs: 252 Atk\nJolly "
                               "Nature\n- Dragon Claw"),
                    "\n", PlayerLine("p2", "B", kSnorlax)));
  EXPECT_THAT(Send(">show-openteamsheets"),
              StartsWith("update\n|showteam|p1|Garchomp||LifeOrb|SandVeil|"
                         "DragonClaw|||M||||,,,,,Dragon\n|showteam|p2|"));
}

TEST_F(StreamTest, NamesStayText) {
  Send(absl::StrCat(">start {\"formatid\":\"gen9ou\"}\n",
                    PlayerLine("p1", "A|b\n|win|\u2028\"$s\\",
                               "$o|<b>$ (Snorlax)\n- Wish\n- Belly Drum"),
                    "\n", PlayerLine("p2", "B", kSnorlax),
                    "\n>p1 default\n>p2 default"));
  const std::string output = Send(
      ">p1 move 1\n>p2 move 1\n>p1 move 2\n>p2 move 1\n>p1 switch |\u2028x");
  EXPECT_THAT(Text(Viewer::kSpectator),
              AllOf(HasSubstr("|player|p1|A¦b ¦win¦ \"$s\\||\n"),
                    HasSubstr("|[from] move: Wish|[wisher] $o¦<b>$\n")));
  EXPECT_THAT(output, AllOf(HasSubstr(R"("name":"A¦b ¦win¦ \"$s\\")"),
                            Not(HasSubstr("\u2028"))));
}

TEST_F(StreamTest, RefusesByNameAndChangesNothing) {
  EXPECT_EQ(Refusal(">p1 move 1"),
            "line 1: \">p1\" needs \">start\" and both players first");
  EXPECT_THAT(Refusal(">player p1 {}"),
              HasSubstr("\">start\" must come first"));
  EXPECT_THAT(Refusal(">eval 1"),
              HasSubstr("the command \">eval\" is not supported"));
  EXPECT_THAT(Refusal(">start [1]"), HasSubstr("expected a JSON object"));
  EXPECT_THAT(Refusal(R"(>start {"formatid":"gen9oo"})"),
              HasSubstr("did you mean \"gen9ou\""));
  EXPECT_THAT(Refusal(R"(>start {"formatid":"gen9ou","strictChoices":true})"),
              HasSubstr("the option \"strictChoices\""));
  EXPECT_THAT(Refusal(R"(>start {"formatid":"gen9ou","seed":[1,2]})"),
              HasSubstr("a seed is like"));
  EXPECT_THAT(
      Refusal(
          R"(>start {"formatid":"gen9ou","p1":{"team":"Mew\n- Tackle"},"p2":{"team":"Mwe"}})"),
      HasSubstr("p2: team: "));
  EXPECT_NE(Refusal(absl::StrCat(">start {\"seed\":", std::string(30000, '['),
                                 std::string(30000, ']'), "}")),
            "");
  EXPECT_THAT(Refusal(std::string(kMaxLineBytes + 1, 'x')),
              HasSubstr("line 10: it is longer than"));
  Send(R"(>start {"formatid":"gen9doubles"})");
  EXPECT_THAT(Refusal(R"(>start {"formatid":"gen9ou"})"),
              HasSubstr("has started"));
  EXPECT_THAT(Refusal(">player p3 {}"), HasSubstr("expected p1 or p2"));
  EXPECT_THAT(Refusal(PlayerLine("p2", "B", "Mew\n- Tackel")),
              HasSubstr("p2: team: line 2"));
  EXPECT_THAT(Refusal(PlayerLine("p2", "B", kSnorlax)),
              HasSubstr("p2: the team has 1"));
  Send(PlayerLine("p2", "B", absl::StrCat(kSnorlax, kSkarmory)));
  EXPECT_THAT(Refusal(PlayerLine("p2", "B", kSnorlax)),
              HasSubstr("p2 has joined already"));
}

TEST_F(StreamTest, ReadsEachFormOfSeedInPiecesOfAnySize) {
  const auto seed_of = [](std::string_view seed) {
    Stream stream({.seed = 7});
    for (const char byte :
         absl::StrCat("\ufeff>start {\"formatid\":\"gen9ou\",\"seed\":", seed,
                      "}\r\n\r\n", PlayerLine("p1", "", kSnorlax), "\n",
                      PlayerLine("p2", "", kSnorlax), "\n")) {
      EXPECT_TRUE(stream.Write({&byte, 1}).ok());
    }
    return stream.match() != nullptr ? stream.match()->setup().seed : 0;
  };
  for (const std::string_view seed :
       {"[1,2,3,10]", "\"1,2,3,10\"", "\"gen5,000100020003000a\"",
        "\"sodium,0000000000000000000100020003000a\""})
    EXPECT_EQ(seed_of(seed), 0x000100020003000aU) << seed;
  EXPECT_EQ(seed_of("null"), 7U);
}

TEST_F(StreamTest, PlaysByAnyRules) {
  const Rules rules =
      RulesBuilder(StandardRules({}))
          .Define(Rule::kHouseRule, On([](EndOfTurn& e, Battler& self) {
                    e.turn.Hurt(self, 61);
                  }))
          .Build();
  stream_ = Stream(
      {.rules_for = [&](const Format&) -> const Rules& { return rules; }});
  Begin("gen9singles", kSnorlax, kSkarmory);
  EXPECT_THAT(Send(">p1 move 1\n>p2 move 1"),
              HasSubstr("|-damage|p1a: Snorlax|400/461|[from] House Rule\n"));
  EXPECT_THAT(PlayReplayBytes(ReplayBytes(*stream_.match())).status().message(),
              HasSubstr("step 2: it plays out otherwise"));
}

constexpr std::string_view kStored = "sim/showdown/testdata/version1";

TEST(ReplayTest, AStoredReplayKeepsItsLog) {
  const absl::StatusOr<Match> match =
      PlayReplayFile(absl::StrCat(kStored, ".textproto"));
  ASSERT_TRUE(match.ok()) << match.status();
  EXPECT_TRUE(match->over());
  EXPECT_EQ(match->log().Text(Viewer::kOmniscient),
            ReadFile(absl::StrCat(kStored, ".log"), 1 << 20).value_or(""));
}

TEST(ReplayTest, NamesWhatIsWrong) {
  const std::string stored =
      ReadFile(absl::StrCat(kStored, ".textproto"), 1 << 20).value_or("");
  const auto error_with = [&](std::string_view old_text,
                              std::string_view new_text) {
    return std::string(
        PlayReplayBytes(absl::StrReplaceAll(stored, {{old_text, new_text}}))
            .status()
            .message());
  };
  EXPECT_THAT(error_with("version: 1", "version: 3"),
              HasSubstr("needs a newer pokeround"));
  EXPECT_THAT(error_with("version: 1", ""), HasSubstr("not a replay"));
  EXPECT_THAT(error_with("seed: ", "seed: 9"),
              HasSubstr("plays out otherwise"));
  EXPECT_THAT(error_with("p2: \"team", "p2: \"move"),
              HasSubstr("step 1: p2: "));
  EXPECT_THAT(error_with("version: 1", "version: 1 forced_result: \"p3\""),
              HasSubstr("forced_result"));
}

// A sink changes no play, and every battle comes back from its replay.
TEST(ReplayTest, RandomBattlesPlayBackIdentically) {
  uint64_t seed = 0;
  for (const Format& format : AllFormats()) {
    const Rules& rules = StandardRules(format.rules);
    Dice picks(++seed);
    const showdown::Setup setup = {
        format,
        {{{.team = {test::WideTeam(rules.game(), picks)}},
          {.team = {test::WideTeam(rules.game(), picks)}}}},
        seed};
    absl::StatusOr<Match> match = Match::Start(rules, setup);
    ASSERT_TRUE(match.ok()) << match.status();
    State unwatched = match->state();
    while (!match->over()) {
      const Choices choices = {RandomChoice(rules, unwatched, 0, picks),
                               RandomChoice(rules, unwatched, 1, picks)};
      Dice dice(seed, match->steps().size() + 1);
      // Before any choice: p1's replacement alone can end the battle.
      for (int side = 0; side < 2; ++side)
        ASSERT_THAT(match->Request(side), EndsWith("}"));
      for (int side = 0; side < 2; ++side) {
        if (!MustChoose(unwatched, side)) continue;
        const absl::Status status =
            match->Choose(side, ChoiceText(unwatched, side, choices[side]));
        ASSERT_TRUE(status.ok()) << status;
      }
      ASSERT_TRUE(Advance(rules, unwatched, choices, dice).ok());
      ASSERT_TRUE(unwatched == match->state()) << format.name;
    }
    const absl::StatusOr<Match> again = PlayReplayBytes(ReplayBytes(*match));
    ASSERT_TRUE(again.ok()) << format.name << ": " << again.status();
    EXPECT_EQ(again->log().Text(Viewer::kSplit),
              match->log().Text(Viewer::kSplit));
  }
}

}  // namespace
}  // namespace pokeround::showdown
