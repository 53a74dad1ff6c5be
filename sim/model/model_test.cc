#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "mechanics/dex/names.h"
#include "proto/state.pb.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/model/choice_proto.h"
#include "sim/model/event_proto.h"
#include "sim/model/invariants.h"
#include "sim/model/state_proto.h"
#include "sim/narrator.h"
#include "sim/start.h"
#include "tests/random_battle.h"
#include "tests/random_edit.h"
#include "util/message_file.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

using test::RandomBattle;

absl::StatusOr<Scenario> Read(std::string_view bytes) {
  v1::BattleState message;
  POKEROUND_RETURN_IF_ERROR(ParseMessage(bytes, message));
  return StateFromProto(message);
}

// A single battle with more fields for P1's Garchomp, its side and the state.
std::string Text(std::string_view pokemon, std::string_view side = "",
                 std::string_view state = "") {
  return absl::StrCat(
      "format: 'gen9singles' p1 { active { species: 'Garchomp' ", pokemon,
      " } ", side, " } p2 { active { species: 'Blissey' } } ", state);
}

testing::AssertionResult Says(const absl::Status& status,
                              std::string_view start) {
  if (absl::StartsWith(status.message(), start))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << status << ", not " << start;
}

testing::AssertionResult ComesBack(const Scenario& scenario,
                                   const v1::BattleState& message) {
  const absl::StatusOr<Scenario> read = StateFromProto(message);
  if (!read.ok()) return testing::AssertionFailure() << read.status();
  if (read->state == scenario.state &&
      read->format.rules == scenario.format.rules) {
    return testing::AssertionSuccess();
  }
  const std::string before = StateToProto(scenario).DebugString();
  const std::string after = StateToProto(*read).DebugString();
  if (before == after)
    return testing::AssertionFailure() << "a part of the state is not bound";
  testing::AssertionResult failure = testing::AssertionFailure();
  EXPECT_EQ(before, after);  // For its line-by-line difference.
  return failure;
}

TEST(RoundTrip, IsExactAtEveryStep) {
  int mid_turn = 0;
  for (int number = 0; number < 240; ++number) {
    absl::StatusOr<RandomBattle> battle = RandomBattle::Start(
        11, number, number < 160 ? test::Era::kSinceGen7 : test::Era::kOlder);
    ASSERT_TRUE(battle.ok()) << battle.status();
    for (;;) {
      const Scenario scenario = {battle->format, battle->state};
      const Detail detail =
          number / 8 % 2 == 0 ? Detail::kFull : Detail::kBrief;
      ASSERT_TRUE(ComesBack(scenario, StateToProto(scenario, detail)))
          << "battle " << number << ", turn " << battle->state.turn;
      if (battle->over()) break;
      mid_turn += !battle->state.queue.empty();
      ASSERT_EQ(battle->Step(), absl::OkStatus());
    }
  }
  EXPECT_GT(mid_turn, 0);
}

// Edits reach the fields that few battles do.
TEST(RoundTrip, IsExactForEditedStatesInEachEncoding) {
  for (int number = 0; number < 96; ++number) {
    absl::StatusOr<RandomBattle> battle = RandomBattle::Start(12, number);
    ASSERT_TRUE(battle.ok()) << battle.status();
    PlayOut(*battle->rules, battle->state, battle->dice, 2);
    Scenario scenario = {battle->format, battle->state};
    for (int i = 0; i < 100; ++i) {
      State edited = scenario.state;
      test::EditAtRandom(edited, battle->dice);
      if (CheckInvariants(*battle->rules, edited).ok()) scenario.state = edited;
    }
    if (scenario.state.phase == Phase::kMoves)
      PrepareDecision(*battle->rules, scenario.state);
    const absl::StatusOr<std::string> bytes = PrintMessage(
        StateToProto(scenario, static_cast<Detail>(number / 8 % 2)),
        static_cast<Encoding>(number % 3));
    v1::BattleState message;
    ASSERT_EQ(ParseMessage(bytes.value_or("?"), message), absl::OkStatus());
    ASSERT_TRUE(ComesBack(scenario, message)) << "battle " << number;
  }
}

TEST(RoundTrip, IsExactForChoices) {
  for (int number = 0; number < 8; ++number) {
    absl::StatusOr<RandomBattle> battle = RandomBattle::Start(13, number);
    ASSERT_TRUE(battle.ok()) << battle.status();
    while (!battle->over()) {
      const Choice choice = battle->PickChoices()[0];
      const absl::StatusOr<Choice> read =
          ChoiceFromProto(ChoiceToProto(battle->state, 0, choice));
      ASSERT_TRUE(read.ok()) << read.status();
      ASSERT_EQ(ChoiceText(battle->state, 0, *read),
                ChoiceText(battle->state, 0, choice));
      ASSERT_EQ(battle->Step(), absl::OkStatus());
    }
  }
  v1::Choice message;
  message.add_slots()->set_move(5);
  EXPECT_TRUE(Says(ChoiceFromProto(message).status(),
                   "slots[0].move: expected 1 to 4, not 5"));
}

TEST(PartialState, GetsNaturalDefaults) {
  const absl::StatusOr<Scenario> read =
      Read(Text("hp_percent: 50 boosts { atk: 1 } moves: 'earthquake' "
                "volatiles { name: 'Substitute' }",
                "conditions { name: 'Reflect' }", "field { weather: 'Rain' }"));
  ASSERT_TRUE(read.ok()) << read.status();
  const State& state = read->state;
  const Battler& garchomp = state.at(0);
  EXPECT_EQ(state.phase, Phase::kMoves);
  EXPECT_EQ(state.turn, 1);
  EXPECT_EQ(state.field.weather_turns, 5);
  EXPECT_EQ(state.sides[0].conditions[SideCondition::kReflect], 5);
  EXPECT_EQ(garchomp.max_hp, 357);
  EXPECT_EQ(garchomp.hp, 179);
  EXPECT_EQ(garchomp.boosts.atk, 1);
  EXPECT_EQ(garchomp.ability, Ability::kSandVeil);
  EXPECT_EQ(garchomp.moves[0].pp, 16);
  EXPECT_EQ(garchomp.volatiles.amount(Volatile::kSubstitute), 89);
}

TEST(PartialState, MayHaveAnyConditionByNameAlone) {
  for (int i = 1; i < kCountOf<Volatile>; ++i) {
    const std::string text = absl::StrCat(
        "format: 'gen8doubles' p1 { active { species: 'Mew' moves: 'Fly' "
        "volatiles { name: '",
        IdOf(static_cast<Volatile>(i)),
        "' } } active { species: 'Mew' } } "
        "p2 { active { species: 'Mew' } active { species: 'Mew' } }");
    absl::StatusOr<Scenario> read = Read(text);
    ASSERT_TRUE(read.ok()) << read.status();
    Dice dice;
    PlayOut(read->rules(), read->state, dice);
    EXPECT_EQ(CheckInvariants(read->rules(), read->state), absl::OkStatus());
  }
}

TEST(ImpossibleState, IsRefusedWithThePathOfItsField) {
  const std::pair<std::string, std::string_view> cases[] = {
      {"", "format: a format is needed"},
      {"format: 'gen9doubles'", "p1.active: gen9doubles has 2"},
      {Text("hp: 358"), "p1.active[0].hp: expected 0 to 357, not 358"},
      {Text("hp: -1"), "p1.active[0].hp: -1 is too low"},
      {Text("hp_percent: nan"), "p1.active[0].hp_percent: expected 0 to 100"},
      {Text("level: 0"), "p1.active[0].level: expected 1 to 100"},
      {Text("boosts { spe: 7 }"), "p1.active[0].boosts.spe: expected -6 to 6"},
      {Text("stats { def: 0 }"), "p1.active[0].stats.def: expected 1 to"},
      {Text("moves: ['Surf', 'Earthquack']"), "p1.active[0].moves[1]: unknown"},
      {Text("moves: 'Surf' pp: 25"), "p1.active[0].pp[0]: expected 0 to 24"},
      {Text("volatiles { name: 'Taunt' hp: 1 }"),
       "p1.active[0].volatiles[0].hp: does not apply to Taunt"},
      {Text("volatiles { name: 'LeechSeed' count: 3 }"),
       "p1.active[0].volatiles[Leech Seed].count: the battle has no such slot"},
      {Text("volatiles { name: 'Attract' source: 'p2.4' }"),
       "p1.active[0].volatiles[Attract].source: the battle has no p2.4"},
      {Text("volatiles { name: 'Dynamax' }"),
       "p1.active[0].volatiles: these rules have no Dynamax"},
      {Text("stint { exit: OWN_MOVE }"),
       "p1.active[0].stint.exit: there is nobody to replace it"},
      {Text("hp: 0"), "p1: all its Pokémon have fainted"},
      {Text("", "bench {}"), "p1.bench[0].species: one is needed"},
      {Text("", "bench { species: 'Mew' member: 1 }"), "p1.bench[0].member:"},
      {Text("", "bench { species: 'Mew' boosts { atk: 1 } }"),
       "p1.bench[0].boosts: only an active"},
      {Text("", "conditions { name: 'Spikes' layers: 4 }"),
       "p1.conditions[Spikes].layers: expected 1 to 3"},
      {Text("", "", "field { weather_turns: 3 }"), "field.weather_turns:"},
      {Text("", "", "phase: SWITCHES"), "phase: SWITCHES needs"},
      {Text("", "", "phase: OVER"), "winner:"},
      {Text("", "", "turn: 1001"), "turn: expected 1 to 1000"},
      {Text("", "", "queue { kind: MOVE }"), "queue: actions wait only"},
      {Text("", "", "rules { research: true }"), "rules.research:"},
      {"format: 'gen4singles' p2 { active { species: 'Mew' } }"
       "p1 { active { species: 'Mew' } seat_a { blows: 2 } }",
       "p1.seat_a.blows: it is not as a battle saves it"},
      {Text("stint { exit: OWN_MOVE }", "bench { species: 'Mew' }",
            "phase: SWITCHES queue { kind: MEGA_EVOLVE }"),
       "queue[0].kind: END_OF_TURN has to follow it"},
      {"format: 'gen3singles' p2 { active { species: 'Mew' } }"
       "p1 { active { species: 'Mew' stint { exit: OWN_MOVE } }"
       "     bench { species: 'Abra' } } phase: SWITCHES "
       "queue { kind: MOVE move: 'Surf' z_move: true }"
       "queue { kind: END_OF_TURN }",
       "queue[0].z_move: these rules have no Z-Moves"},
  };
  for (const auto& [text, error] : cases)
    EXPECT_TRUE(Says(Read(text).status(), error));
}

TEST(Invariants, NoticeStaleBytes) {
  absl::StatusOr<Scenario> read = Read(Text(""));
  ASSERT_TRUE(read.ok()) << read.status();
  read->state.at(0).volatiles.turns(Volatile::kTaunt) = 1;
  EXPECT_TRUE(Says(CheckInvariants(read->rules(), read->state),
                   "p1.active[0].volatiles: holds a value"));
}

TEST(StateFile, GoesByItsExtension) {
  const absl::StatusOr<Scenario> scenario = Read(Text("hp: 7"));
  ASSERT_TRUE(scenario.ok()) << scenario.status();
  for (const char* name : {"a.binpb", "a.textproto", "a.json", "a"}) {
    const std::string path = testing::TempDir() + name;
    ASSERT_EQ(WriteStateFile(path, *scenario), absl::OkStatus());
    const absl::StatusOr<Scenario> read = ReadStateFile(path);
    EXPECT_TRUE(read.ok() && read->state == scenario->state) << read.status();
  }
  const std::string missing = testing::TempDir() + "missing.json";
  EXPECT_TRUE(Says(ReadStateFile(missing).status(), missing));
}

TEST(Message, ThatIsMalformedChangesNothing) {
  v1::BattleState message;
  message.set_turn(3);
  EXPECT_TRUE(Says(ParseMessage("turn: 4\ntrun: 5", message), "line 2, "));
  EXPECT_FALSE(ParseMessage(R"({"turn": 4, "trun": 5})", message).ok());
  EXPECT_TRUE(Says(ParseMessage("\xF8\x7F\x01", message, Encoding::kBinary),
                   "not a binary pokeround.v1.BattleState"));
  EXPECT_EQ(message.turn(), 3);
}

TEST(Message, InJsonMayHaveCommentsAndCapitals) {
  v1::BattleState message;
  ASSERT_EQ(ParseMessage(R"(```json
      // Mine
      {"Format": "A\": B", "PHASE" : "moves", "P1": {"UsedTera": true, "TOTAL_FAINTED": 2}}
      ```)",
                         message),
            absl::OkStatus());
  EXPECT_EQ(message.format(), "A\": B");
  EXPECT_EQ(message.phase(), v1::BattleState::MOVES);
  EXPECT_TRUE(message.p1().used_tera());
  EXPECT_EQ(message.p1().total_fainted(), 2);
  EXPECT_TRUE(Says(ParseMessage("{\"field\":\n{\"echoes\": NaN}}", message),
                   "line 2: field.echoes: invalid JSON: unexpected"));
}

TEST(Format, IsFoundByIdOrTitle) {
  const absl::StatusOr<Format> vgc = FindFormat("[Gen 9] VGC 2025 Reg I (Bo3)");
  ASSERT_TRUE(vgc.ok()) << vgc.status();
  EXPECT_EQ(vgc->slots, 2);
  EXPECT_EQ(vgc->bring, 4);
  Dice dice;
  Team team = test::WideTeam(Game::kGen9, dice);
  team.members[0].training.level = 100;
  EXPECT_EQ(AtFormatLevel(*vgc, team).members[0].training.level, 50);
  EXPECT_TRUE(
      Says(FindFormat("gen9dubles").status(),
           R"(unknown format "gen9dubles"; did you mean "gen9doubles"?)"));
}

TEST(Format, DecidesWhetherThereIsATeamPreview) {
  for (const Format& format : AllFormats()) {
    Dice dice;
    const Team team = test::WideTeam(format.rules.game, dice);
    const absl::StatusOr<State> state =
        StartBattle(StandardRules(format.rules), format, team, team, dice);
    ASSERT_TRUE(state.ok()) << format.name << ": " << state.status();
    EXPECT_EQ(state->phase != Phase::kTeamPreview,
              absl::StrContains(format.name, "random") ||
                  (format.rules.game < Game::kGen5 && !format.team_preview))
        << format.name;
    if (absl::EndsWith(format.name, "ou") &&
        !absl::StrContains(format.name, "doubles"))
      EXPECT_EQ(format.team_preview, format.rules.game >= Game::kGen5)
          << format.name;
  }
}

TEST(ChoiceText, TakesNamesAndSaysWhatIsWrong) {
  const absl::StatusOr<Scenario> read = Read(Text(
      "moves: ['Surf', 'Conversion 2']", "bench { species: 'Rotom-Wash' }"));
  ASSERT_TRUE(read.ok()) << read.status();
  const std::pair<std::string_view, std::string_view> cases[] = {
      {" Move conversion 2 tera", "move 2 terastallize"},
      {"switch rotom", "switch 2"},
      {"default", "move 1"},
      {"move Tackle", "Garchomp does not know Tackle"},
      {"move 5", "moves are numbered 1 to 4, not 5"},
      {"switch 3", "the party has places 1 to 2, not 3"},
      {"move 1, move 1", R"(expected one action, not "move 1, move 1")"},
      {"", "a choice is needed"}};
  for (const auto& [text, result] : cases) {
    const absl::StatusOr<Choice> choice =
        ParseChoice(read->rules(), read->state, 0, text);
    EXPECT_EQ(choice.ok() ? ChoiceText(read->state, 0, *choice)
                          : std::string(choice.status().message()),
              result);
  }
}

TEST(Events, AreToldAndRecorded) {
  const absl::StatusOr<Scenario> read = Read(Text("hp: 322"));
  ASSERT_TRUE(read.ok()) << read.status();
  const Event event = {.kind = EventKind::kDamage,
                       .subject = MakeMonId(0, 0),
                       .cause = Item::kLifeOrb,
                       .value = 35};
  Narrator narrator;
  narrator.OnEvent({.kind = EventKind::kTurn, .value = 2}, read->state);
  narrator.OnEvent(event, read->state);
  EXPECT_EQ(narrator.TakeText(),
            "\nTurn 2\n  P1's Garchomp loses 35 HP (322/357) [Life Orb].\n");
  const v1::Event message = EventToProto(event, read->state);
  EXPECT_EQ(message.kind(), v1::Event::DAMAGE);
  EXPECT_EQ(message.subject(), "p1.1");
  EXPECT_EQ(message.cause(), "Life Orb");
  EXPECT_EQ(message.hp(), 322);
}

}  // namespace
}  // namespace pokeround
