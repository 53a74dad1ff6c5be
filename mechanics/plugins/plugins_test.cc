#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "examples/plugin/house_rules.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mechanics/formats/format.h"
#include "mechanics/plugins/kit.h"
#include "mechanics/plugins/overlay.h"
#include "mechanics/teams/reader.h"
#include "sim/agents/view.h"
#include "sim/battle.h"
#include "sim/calc/batch.h"
#include "sim/calc/damage.h"
#include "sim/calc/explain.h"
#include "sim/calc/knock_out.h"
#include "sim/calc/scene.h"
#include "sim/choice_text.h"
#include "sim/fixtures/runner.h"
#include "sim/model/invariants.h"
#include "sim/model/state_proto.h"
#include "sim/narrator.h"
#include "sim/outcomes/outcomes.h"
#include "tests/random_battle.h"
#include "util/file.h"

namespace pokeround {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// One of each kind of effect.
void Sampler(PluginBuilder& plugin) {
  const Volatile soaked = plugin.AddVolatile("Drenched");
  plugin.Define(soaked, Lasts(3), On([](Speed& e) { e.Scale(kHalf); }));
  plugin.AddMove("Cloudburst", {.flags = kProtectable,
                                .type = Type::kWater,
                                .category = Category::kSpecial,
                                .power = 40,
                                .pp = 10,
                                .volatile_status = soaked});
  const Move payback =
      plugin.AddMove("Reckoning", {.type = Type::kDark,
                                   .category = Category::kPhysical,
                                   .priority = -5,
                                   .pp = 5});
  plugin.Define(payback,
                On([](FixedDamage& e) { e.value = 1 + e.user.foe_damage; }));
  plugin.Edit([ability = plugin.AddAbility("Head Start")](RulesBuilder& rules) {
    kit::OnEntry(rules, ability, [](Turn& turn, Battler& self) {
      turn.Boost(self, {.spe = 1});
    });
  });
  // It reads the target, as no built-in item does at that point.
  plugin.Define(plugin.AddItem("Dowsing Rod"), On(kUser, [](ModifyMove& e) {
                  if (e.turn.HasType(e.target, Type::kFire))
                    e.move.type = Type::kWater;
                }));
  plugin.Replace(Item::kLeftovers,
                 On([](EndOfTurn& e, Battler& self) { e.turn.Heal(self, 7); }));
  plugin.Remove(Item::kFocusSash);
}

void Clauses(PluginBuilder& plugin) {
  const Memory<Side> switches = plugin.Remember<Side>(1000);
  const Memory<Field> moves = plugin.Remember<Field>(65535);
  const Memory<Field> spare = plugin.Remember<Field>(65535);
  plugin.Define(plugin.AddClause("Toll Clause"),
                On([=](SwitchOut& e, Battler& self) {
                  switches.Add(e.turn.side(self), 1);
                }),
                On([=](AfterMove& e) {
                  moves.Add(e.turn.state().field, 1);
                  spare.Set(e.turn.state().field, 1 << 20);
                }));
  plugin.Define(plugin.AddClause("No Crit Clause"),
                On([](MayCrit& e) { e.Fail(); }));
}

constexpr std::string_view kHouse =
    "gen9singles@@@Sampler,Clauses,Spite Stone,Inverse Battle";

Format Named(std::string_view name) {
  static const bool registered = house_rules::Register().ok() &&
                                 RegisterPlugin({"Sampler", Sampler}).ok() &&
                                 RegisterPlugin({"Clauses", Clauses}).ok();
  EXPECT_TRUE(registered);
  return FindFormat(name).value();
}

const Rules& House() { return StandardRules(Named(kHouse).rules); }

template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return std::string(result.status().message());
}

std::string FileWith(std::string_view text) {
  const std::string path = testing::TempDir() + "/input.textproto";
  EXPECT_EQ(WriteFile(path, text), absl::OkStatus());
  return path;
}

absl::StatusOr<Scenario> Load(std::string_view p1, std::string_view p2,
                              std::string_view format = kHouse) {
  House();
  return ReadStateFile(FileWith(absl::StrCat(
      "format: '", format, "' p1 { active { ", p1,
      " } bench { species: 'Mew' moves: 'Splash' } } p2 { active { ", p2,
      " } }")));
}

std::string Play(Scenario& battle, std::string_view p1, std::string_view p2) {
  Dice dice;
  Narrator log;
  const Choices choices =
      ParseChoices(battle.rules(), battle.state, p1, p2).value();
  EXPECT_EQ(Advance(battle.rules(), battle.state, choices, dice, &log),
            absl::OkStatus());
  return log.TakeText();
}

TEST(Names, AreReadSuggestedAndRefusedByOtherRules) {
  constexpr std::string_view kPaste =
      "Mew @ spitestone\nAbility: Head Start\n- CLOUDBURST";
  const Team team = ReadTeam(House().dex(), kPaste).value().team;
  EXPECT_EQ(NameOf(team.members[0].item), "Spite Stone");
  EXPECT_EQ(IdOf(team.members[0].moves[0]), "cloudburst");
  EXPECT_THAT(ErrorOf(Lookup<Move>("Cloudbrust")),
              HasSubstr("did you mean \"Cloudburst\""));
  EXPECT_THAT(ErrorOf(ReadTeam(DexOf(Game::kGen9), "Mew\n- Cloudburst")),
              HasSubstr("Cloudburst is not in Gen 9"));
  EXPECT_THAT(ErrorOf(NewBattle(StandardRules({}), 1, 6, team, team)),
              HasSubstr("Head Start does not exist"));
  EXPECT_THAT(ErrorOf(Load("species: 'Mew' volatiles { name: 'Drenched' }",
                           "species: 'Mew'", "gen9singles@@@Clauses")),
              HasSubstr("do not implement the volatile Drenched"));
  EXPECT_THAT(
      ErrorOf(Load("species: 'Mew' item: 'Focus Sash'", "species: 'Mew'")),
      HasSubstr("do not implement the item Focus Sash"));
}

TEST(Formats, ListTheirPlugins) {
  const Format format =
      Named("[Gen 8] OU @@@ inversebattle, CLAUSES@@@Clauses");
  EXPECT_EQ(format.name, "gen8ou@@@Inverse Battle,Clauses");
  EXPECT_EQ(format.rules, Named(format.name).rules);
  EXPECT_FALSE(StandardRules(format.rules).settings().dynamax);
  EXPECT_EQ(DexOf(format.rules).matchups[Type::kNormal][Type::kGhost],
            Matchup::kWeak);
  EXPECT_EQ(DexOf(Game::kGen8).matchups[Type::kNormal][Type::kGhost],
            Matchup::kImmune);
  EXPECT_THAT(ErrorOf(FindFormat("gen9ou@@@Inverse")),
              HasSubstr("no plugin or overlay named \"Inverse\" is loaded"));
  EXPECT_TRUE(absl::IsAlreadyExists(RegisterPlugin({"sampler", Sampler})));
}

TEST(Plugins, PlayInFixtures) {
  House();
  EXPECT_EQ(RunFixtureFile(FileWith(absl::StrCat("format: '", kHouse, R"('
      teams: "Mew @ Leftovers\nAbility: Head Start\n- Cloudburst\n- Splash"
      teams: "Blissey\n- Seismic Toss\n- Splash"
      steps { p1: "team 1" expect { p1 { active { boosts { spe: 1 } } } } }
      steps {
        p1: "move Cloudburst" p2: "move Seismic Toss"
        events { text: "uses Cloudburst" }
        events { cause: "Leftovers" }
        no_events { cause: "No Crit Clause" }
        expect {
          p1 { active { hp: 248 } }
          p2 { active { volatiles { name: "Drenched" } } }
        }
      }
      steps {
        p1: "move 2" p2: "move 2"
        expect { p2 { active { volatiles { name: "Drenched" } } } }
      }
      steps {
        p1: "move 2" p2: "move 2"
        expect_not { p2 { active { volatiles { name: "Drenched" } } } }
      })"))),
            absl::OkStatus());
}

TEST(Memory, SurvivesASwitchAndASave) {
  Scenario battle =
      Load("species: 'Snorlax' item: 'Spite Stone' moves: 'Cloudburst'",
           "species: 'Mew' moves: ['Pound', 'Splash']")
          .value();
  EXPECT_THAT(Play(battle, "move 1", "move 1"), HasSubstr("Spite Stone"));
  Play(battle, "switch 2", "move 2");
  const State& state = battle.state;
  EXPECT_EQ(state.sides[0].bench[0].plugin_memory, 1);
  EXPECT_EQ(state.sides[0].plugin_memory, 1);
  EXPECT_EQ(state.field.plugin_memory, 0xffff0003);
  EXPECT_EQ(state.at(2).stint_memory, 2);
  for (const Detail detail : {Detail::kFull, Detail::kBrief}) {
    const std::string path = FileWith("");
    ASSERT_EQ(WriteStateFile(path, battle, detail), absl::OkStatus());
    const Scenario read = ReadStateFile(path).value();
    EXPECT_TRUE(read.state == state);
    EXPECT_EQ(&read.rules(), &House());
  }
}

TEST(Calculator, ExplainsAPluginsItemUnderItsChart) {
  const State state =
      Load(
          "species: 'Snorlax' item: 'Spite Stone' history { plugin_memory: 2 }",
          "species: 'Gengar'")
          .value()
          .state;
  const calc::MoveDamage damage =
      calc::CalculateDamage(House(), state, {.move = Move::kTackle}).value();
  ASSERT_EQ(damage.hits.size(), 1);
  EXPECT_EQ(damage.hits[0].power, 60);
  EXPECT_EQ(damage.hits[0].effectiveness, 1);
  EXPECT_THAT(calc::ExplainHit(9, damage.move, damage.hits[0]),
              Contains(testing::Field(&calc::Working::step, "Spite Stone")));
  EXPECT_THAT(ErrorOf(calc::CalculateDamage(StandardRules({}), state,
                                            {.move = Move::kTackle})),
              HasSubstr("Spite Stone is not implemented in these rules"));
}

TEST(Calculator, CountsAReplacedItemInItsOdds) {
  // Two hits of 100 with 7 HP back between them; a sixteenth would be 21.
  const auto odds = [](int hp) {
    const State state =
        Load("species: 'Mew'",
             absl::StrCat("species: 'Mew' item: 'Leftovers' hp: ", hp))
            .value()
            .state;
    const calc::MoveUse toss = {.move = Move::kSeismicToss};
    return calc::Sequence(House(), {toss, toss}).Odds(state).value().by_turn;
  };
  EXPECT_THAT(odds(193), ElementsAre(0, 1));
  EXPECT_THAT(odds(194), ElementsAre(0, 0));
}

TEST(Calculator, BatchesAgreeWithSingleHits) {
  const Dex& dex = House().dex();
  const Battler user = calc::MakeFighter(
      dex,
      {.species = Species::kMew, .item = Lookup<Item>("Dowsing Rod").value()});
  const calc::BatchAttack attacks[] = {
      {&user, Move::kTackle}, {&user, Lookup<Move>("Cloudburst").value()}};
  Battler defenders[] = {
      calc::MakeFighter(dex, {.species = Species::kArcanine}),
      calc::MakeFighter(dex, {.species = Species::kGengar})};
  const State scene = calc::MakeScene(dex, 1, user, defenders[0]);
  calc::Rolls rolls[4];
  ASSERT_EQ(calc::CalculateBatch(House(), scene, attacks, defenders, rolls),
            absl::OkStatus());
  for (int i = 0; i < 4; ++i) {
    const calc::MoveDamage single =
        calc::CalculateDamage(House(),
                              calc::MakeScene(dex, 1, user, defenders[i % 2]),
                              {.move = attacks[i / 2].move})
            .value();
    EXPECT_THAT(single.hits.at(0).rolls,
                testing::UnorderedElementsAreArray(rolls[i]))
        << i;
  }
  defenders[1].item = Item::kFocusSash;
  EXPECT_THAT(
      calc::CalculateBatch(House(), scene, attacks, defenders, rolls).message(),
      HasSubstr("defenders[1]: Focus Sash is not implemented"));
}

TEST(Outcomes, KeepWhatAPluginReadsAndWrites) {
  const Scenario battle =
      Load("species: 'Mew' moves: 'Pound'",
           "species: 'Snorlax' item: 'Spite Stone' moves: 'Reckoning'")
          .value();
  const Choices choices =
      ParseChoices(House(), battle.state, "move 1", "move 1").value();
  const Outcomes outcomes =
      EnumerateOutcomes(House(), battle.state, choices).value();
  const std::vector<int> rolls =
      calc::CalculateDamage(House(), battle.state, {.move = Move::kPound})
          ->hits.at(0)
          .rolls;
  EXPECT_GT(outcomes.size(), 1);
  outcomes.ForEach([&](const State& state, double probability) {
    const auto lost = [&](int seat) {
      return state.at(seat).max_hp - state.at(seat).hp;
    };
    // The clause leaves no critical hits.
    EXPECT_NEAR(probability, std::ranges::count(rolls, lost(2)) / 16.0, 1e-12);
    EXPECT_EQ(lost(0), lost(2) + 1);
    EXPECT_EQ(state.at(2).plugin_memory, 1);
  });
}

TEST(Views, HideAPluginsEffectsUntilTheyShow) {
  const Team own = ReadTeam(House().dex(), "Mew\n- Pound").value().team;
  const Team foe =
      ReadTeam(House().dex(), "Snorlax @ Spite Stone\n- Cloudburst")
          .value()
          .team;
  Dice dice;
  Knowledge knowledge;
  State state = StartWatchedBattle(House(), Named(kHouse), own, foe,
                                   Sheets::kClosed, dice, knowledge)
                    .value();
  const auto step = [&] {
    Witness witness(House(), knowledge);
    const Choices choices = {DefaultChoice(House(), state, 0),
                             DefaultChoice(House(), state, 1)};
    EXPECT_EQ(Advance(House(), state, choices, dice, &witness),
              absl::OkStatus());
    return ViewOf(House(), state, knowledge, 0);
  };
  EXPECT_EQ(step().foes[0].item, Item::kNone);
  const View view = step();
  EXPECT_EQ(NameOf(view.foes[0].item), "Spite Stone");
  EXPECT_EQ(NameOf(view.foes[0].moves[0]), "Cloudburst");
  EXPECT_EQ(view.state.at(2).plugin_memory, 0);
  const State world =
      SampleWorld(House(), view, {foe.members.data(), 1}, dice).value();
  EXPECT_EQ(CheckInvariants(House(), world), absl::OkStatus());
  EXPECT_TRUE(world.at(0).Has(Lookup<Volatile>("Drenched").value()));
}

TEST(Plugins, AreRefusedForTheirMistakes) {
  using Apply = void (*)(PluginBuilder&);
  const std::pair<Apply, std::string_view> cases[] = {
      {[](PluginBuilder& p) { p.AddItem("life orb"); },
       "already names a built-in item"},
      {[](PluginBuilder& p) { p.AddClause("Sleep Clause"); }, "built-in rule"},
      {[](PluginBuilder& p) { p.AddAbility("A|B"); },
       "cannot name a new ability"},
      {[](PluginBuilder& p) { p.AddItem("Dowsing Rod"); }, "is added twice"},
      {[](PluginBuilder& p) { p.AddMove("Dud", {}); },
       "Dud: type: one is needed"},
      {[](PluginBuilder& p) { p.dex().moves[Move::kPound].pp = 0; },
       "Pound: pp: expected 1 to 64, not 0"},
      {[](PluginBuilder& p) { p.Remember<Pokemon>(256); },
       "needs 9 bits, and a Pokemon has 8 of its 8 left"},
      {[](PluginBuilder& p) { p.Remember<Battler>(65535); },
       "has 14 of its 16 left"},
      {[](PluginBuilder& p) { p.Remember<Side>(0); }, "from 1 to 65535"},
      {[](PluginBuilder& p) {
         for (MoveData& move : p.dex().moves.values)
           move.flags &= ~kMetronomeCallable;
       },
       "Metronome has no move left"},
      {[](PluginBuilder& p) {
         const Rule noisy = p.AddClause("Noisy");
         for (int i = 0; i < 5; ++i) p.Define(noisy, On([](EndOfTurn&) {}));
       },
       "Noisy has more than 4 handlers of one hook"},
  };
  for (const auto& [apply, error] : cases) {
    const Plugin plugins[] = {{"Sampler", Sampler}, {"Faulty", apply}};
    EXPECT_THAT(ErrorOf(BuildRules({}, plugins)),
                testing::AllOf(testing::StartsWith("plugin \"Faulty\": "),
                               HasSubstr(error)));
  }
}

TEST(Plugins, CanBeAddedFromSeveralThreads) {
  std::vector<std::jthread> threads;
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([name = absl::StrCat("Thread Item ", i)] {
      RegisterPlugin({name, [name](PluginBuilder& p) { p.AddItem(name); }})
          .IgnoreError();
      const Format format = FindFormat("gen9ou@@@" + name).value();
      const Item item = Lookup<Item>(name).value();
      EXPECT_EQ(NameOf(item), name);
      EXPECT_TRUE(DexOf(format.rules)[item].exists);
    });
  }
}

absl::StatusOr<Rules> Overlaid(std::string_view text, Game game = Game::kGen9) {
  const absl::StatusOr<Plugin> overlay = ParseOverlay("test", text);
  if (!overlay.ok()) return overlay.status();
  return BuildRules({.game = game}, {&*overlay, 1});
}

TEST(Overlay, FindsNoFaultInAnyGame) {
  for (int game = 1; game <= static_cast<int>(Game::kChampions); ++game)
    EXPECT_EQ(ErrorOf(Overlaid("", static_cast<Game>(game))), "");
}

TEST(Overlay, ChangesOnlyWhatItGives) {
  const Rules rules = Overlaid(R"(
      game: "gen9"
      moves { id: "Quick Attack" priority: 0 accuracy: 0 target: ALL_ADJACENT_FOES }
      moves { id: "flamethrower" unset: "secondaries" self_boosts { spa: -1 } }
      moves { id: "solarbeam" flags: [PULSE] category: PHYSICAL }
      abilities { id: "levitate" flags: [] }
      natures { id: "hardy" raised: "spe" lowered: "atk" }
      types { id: "steel" weak_to: ["poison", "fire"] })")
                          .value();
  const Dex& dex = rules.dex();
  EXPECT_EQ(dex[Move::kQuickAttack].priority, 0);
  EXPECT_EQ(dex[Move::kQuickAttack].accuracy, 0);
  EXPECT_EQ(dex[Move::kQuickAttack].power, 40);
  EXPECT_EQ(dex[Move::kQuickAttack].target, MoveTarget::kAllAdjacentFoes);
  EXPECT_EQ(dex[Move::kFlamethrower].secondaries[0].chance, 0);
  EXPECT_TRUE(dex[Move::kFlamethrower].Has(kHasSelfEffect));
  EXPECT_EQ(dex[Move::kSolarBeam].flags & (kPulse | kCharges | kProtectable),
            kPulse | kCharges);
  EXPECT_EQ(dex[Move::kSolarBeam].category, Category::kPhysical);
  EXPECT_FALSE(dex[Ability::kLevitate].Has(kBreakable));
  EXPECT_EQ(dex[Nature::kHardy].raised, Stat::kSpe);
  EXPECT_EQ(dex.matchups[Type::kPoison][Type::kSteel], Matchup::kWeak);
  EXPECT_EQ(dex.matchups[Type::kGround][Type::kSteel], Matchup::kNeutral);
  EXPECT_EQ(dex.matchups[Type::kIce][Type::kSteel], Matchup::kResists);
}

TEST(Overlay, AddsAMegaEvolution) {
  const Rules rules = Overlaid(R"(
      species {
        name: "Flygon-Mega" base_stats: [80, 130, 90, 110, 90, 120]
        types: ["bug", "dragon"] weight: 900 abilities: "tintedlens"
        base_species: "flygon" battle_only_from: "flygon" is_mega: true
        required_item: "Flygonite"
      }
      items { name: "Flygonite" megas { from: "flygon" to: "Flygon-Mega" } }
      moves { name: "Sand Song" type: "ground" category: SPECIAL power: 90 pp: 10 })",
                               Game::kGen7)
                          .value();
  EXPECT_EQ(rules.dex()[Lookup<Move>("Sand Song").value()].z_power, 175);
  const Team team =
      ReadTeam(rules.dex(), "Flygon-Mega @ Flygonite\n- Sand Song")
          .value()
          .team;
  State state = NewBattle(rules, 1, 6, team, team).value();
  Dice dice;
  for (const std::string_view choice : {"team 1", "move Sand Song mega"}) {
    ASSERT_EQ(Advance(rules, state,
                      ParseChoices(rules, state, choice, choice).value(), dice),
              absl::OkStatus());
  }
  EXPECT_EQ(NameOf(state.at(0).species), "Flygon-Mega");
  EXPECT_EQ(state.at(0).ability, Ability::kTintedLens);
  EXPECT_FALSE(state.at(0).full_hp());
}

TEST(Overlay, IsRefusedWithItsLineFieldAndCause) {
  constexpr std::pair<std::string_view, std::string_view> kCases[] = {
      {"\nmoves { id: 'pound' powr: 1 }", "line 2, column"},
      {"moves { id: 'pound'\n\n pp: 0 }",
       "line 3: Pound: pp: expected 1 to 64, not 0"},
      {"moves: [{ id: 'pound' },\n{ id: 'tackel' }]",
       "line 2: moves: id: unknown move \"tackel\"; did you mean \"Tackle\"?"},
      {"moves { id: 'pound' accuracy: 300 }", "accuracy: 300 is too high"},
      {"moves { id: 'pound' drain { num: 1 } }", "drain: `num` cannot be more"},
      {"moves { id: 'pound' min_hits: 3 max_hits: 2 }",
       "min_hits: expected 1 to 2"},
      {"moves { id: 'pound' category: 9 }",
       "category: expected a name such as"},
      {"moves { id: 'pound' flags: CHARGES }", "cannot give this move CHARGES"},
      {"moves { id: 'pound' volatile_status: 'encore' }", "Encore belongs to"},
      {"moves { id: 'pound' volatile_status: 'drenched' }",
       "no earlier plugin adds"},
      {"moves { id: 'pound' target: SELF }", "an attack aims at others"},
      {"moves { id: 'pound' unset: 'powr' }", "there is no field \"powr\""},
      {"moves { id: 'pound' availability: ABSENT }",
       "an overlay cannot change it"},
      {"moves { id: 'skillswap' target: SELF }",
       "target: this move's handlers"},
      {"moves { id: 'pound' } moves { id: 'Pound' }", "it is listed twice"},
      {"moves { name: 'Pound' }", "is taken; to change it, give its `id`"},
      {"moves { name: 'Dud' type: 'bug' pp: 5 }",
       "Dud: category: one is needed"},
      {"moves { power: 5 }", "id: one is needed, or a `name`"},
      {"items { id: 'Spite Stone' }", "Spite Stone is not in Gen 9"},
      {"species { id: 'mew' base_stats: [1, 2] }", "expected 6 values, not 2"},
      {"species { id: 'mew' base_stats: [1, 1, 1, 1, 1, 0] }",
       "expected 1 to 248"},
      {"species { id: 'mew' types: [] }", "Mew: types: one is needed"},
      {"species { name: 'Loop' base_stats: [1, 1, 1, 1, 1, 1] types: 'bug' "
       "weight: 1 battle_only_from: 'Loop' }",
       "a forme that a team can bring"},
      {"types { id: 'ice' weak_to: 'bug' resists: 'bug' }",
       "Bug is listed twice"},
      {"types { id: 'ice' immune_to: 'ground' }", "only Flying can be immune"},
      {"types { name: 'Sound' }", "adds no type or nature"},
      {"game: 'gen8'", "line 1: game: it is not for Gen 9"},
      {"base: 'gen8'", "its base is the format's game"},
  };
  House();
  for (const auto& [text, error] : kCases)
    EXPECT_THAT(ErrorOf(Overlaid(text)), HasSubstr(error)) << text;
}

// Overlays of extreme figures for what one team has.
class Mischief {
 public:
  Mischief(Game game, Dice& dice) : game_(game), dice_(dice) {}

  const std::string& text() const { return text_; }

  void Upset(const PokemonSet& set) {
    for (const Move move : set.moves) {
      Try("moves", move,
          {"type: $T",
           "category: STATUS power: 0",
           "category: PHYSICAL",
           "category: SPECIAL power: 999",
           "power: 0",
           "power: 999",
           "priority: -7",
           "priority: 5",
           "accuracy: 1",
           "pp: 1",
           "pp: 64",
           "target: $15",
           "target: $15",
           "flags: [$63, $63, $63]",
           "flags: [$63, $63, $63, $63, $63, $63]",
           "flags: $63",
           "flags: $63",
           "min_hits: 1 max_hits: 10",
           "min_hits: 10 max_hits: 10",
           "min_hits: 0 max_hits: 0",
           "fixed_damage: 255",
           "attack_stat: 'spe'",
           "drain { num: 1 den: 1 }",
           "recoil { num: 255 den: 255 }",
           "heal { num: 1 den: 255 }",
           "boosts { spe: -12 evasion: 12 }",
           "self_boosts { def: -12 }",
           "final_self_boosts { atk: 12 }",
           "status: 'slp'",
           "status: 'frz'",
           "volatile_status: $V",
           "volatile_status: $V",
           "self_volatile: $V",
           "self_volatile: $V",
           "secondaries { chance: 100 volatile_status: $V }",
           "secondaries { chance: 100 status: 'slp' }",
           "secondaries: []",
           "side_condition: $S",
           "field_condition: $F",
           "weather: $W",
           "terrain: 'misty'",
           "z_effect: $7",
           "z_power: 0 max_power: 0"});
    }
    Try("species", set.species,
        {"base_stats: [1, 1, 1, 1, 1, 1]",
         "base_stats: [255, 248, 1, 248, 1, 248]", "types: [$T, $T]",
         "weight: 1", "weight: 10000", "abilities: []", "cannot_dynamax: false",
         "fixed_gender: true"});
    Try("abilities", set.ability, {"flags: []", "flags: [$8, $8]"});
    Try("items", set.item,
        {"fling_power: 255", "fling_status: 'frz'", "ignores_klutz: true",
         "natural_gift_type: $T natural_gift_power: 255", "boosts { atk: -12 }",
         absl::StrCat("megas { to: 'gengarmega' from: '", IdOf(set.species),
                      "' }")});
    Try("types", DexOf(game_)[set.species].types[0],
        {"weak_to: [$T, $T, $T]", "resists: $T", "immune_to: [$T, $T]"});
  }

 private:
  template <typename Id>
  std::string Any() {
    return absl::StrCat(
        "'", IdOf(static_cast<Id>(1 + dice_.Below(kCountOf<Id> - 1))), "'");
  }

  std::string Fill(std::string text) {
    for (size_t at; (at = text.find('$')) != std::string::npos;) {
      const size_t end = text.find_first_of(" ,]", at);
      const std::string kind = text.substr(at + 1, end - at - 1);
      text.replace(at, end - at,
                   kind == "T"   ? Any<Type>()
                   : kind == "V" ? Any<Volatile>()
                   : kind == "S" ? Any<SideCondition>()
                   : kind == "F" ? Any<FieldCondition>()
                   : kind == "W"
                       ? Any<Weather>()
                       : absl::StrCat(1 + dice_.Below(std::stoi(kind))));
    }
    return text;
  }

  // Keeps each field that is accepted.
  void Try(std::string_view list, auto id, std::vector<std::string> fields) {
    std::string entry = absl::StrCat(list, " { id: '", IdOf(id), "' ");
    if (IdOf(id).empty() || text_.find(entry) != std::string::npos) return;
    for (size_t tries = 1 + fields.size() / 6; tries > 0; --tries) {
      const std::string longer =
          entry + Fill(fields[dice_.Below(fields.size())] + " ");
      if (Overlaid(longer + "}", game_).ok()) entry = longer;
    }
    absl::StrAppend(&text_, entry, "}\n");
  }

  Game game_;
  Dice& dice_;
  std::string text_;
};

// Each --gtest_repeat tries other overlays.
TEST(Overlay, ThatIsAcceptedPlaysToTheEnd) {
  static uint64_t seed = 0;
  for (const Format& format : test::PlainFormats()) {
    Dice dice(++seed);
    Team team = test::WideTeam(format.rules.game, dice);
    team.size = 3;
    Mischief mischief(format.rules.game, dice);
    for (int i = 0; i < team.size; ++i) mischief.Upset(team.members[i]);
    SCOPED_TRACE(absl::StrCat(format.name, "\n", mischief.text()));
    const Rules rules = Overlaid(mischief.text(), format.rules.game).value();
    for (int battle = 0; battle < 30; ++battle) {
      const Team other =
          battle % 2 == 0 ? team : test::WideTeam(rules.game(), dice);
      State state = NewBattle(rules, format.slots, 6, team, other).value();
      while (state.phase != Phase::kOver) {
        const Choices choices = {RandomChoice(rules, state, 0, dice),
                                 RandomChoice(rules, state, 1, dice)};
        ASSERT_EQ(Advance(rules, state, choices, dice), absl::OkStatus());
        ASSERT_EQ(CheckInvariants(rules, state), absl::OkStatus());
      }
    }
  }
}

}  // namespace
}  // namespace pokeround
