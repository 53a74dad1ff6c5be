// Properties over random battles. bindings/python/tests has the worked cases.

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "sim/agents/action_set.h"
#include "sim/agents/batch.h"
#include "sim/agents/preview.h"
#include "sim/agents/search.h"
#include "sim/agents/view.h"
#include "sim/battle.h"
#include "sim/model/invariants.h"
#include "sim/public_limits.h"
#include "tests/random_battle.h"

namespace pokeround {
namespace {

// Calls `visit` at each decision of random battles, until one fails.
template <typename Visit>
void ForEachDecision(int battles, Visit visit) {
  for (int number = 0; number < battles; ++number) {
    test::RandomBattle battle = test::RandomBattle::Start(5, number).value();
    const Sheets sheets = number % 5 == 0 ? Sheets::kOpen : Sheets::kClosed;
    if (number % 7 == 0) battle.state.at(0).ability = Ability::kIllusion;
    if (number % 11 == 0) battle.state.at(2).ability = Ability::kShadowTag;
    for (int seat : {0, 2})
      battle.state.at(seat).base_ability = battle.state.at(seat).ability;
    Knowledge known = Glance(*battle.rules, battle.state,
                             /*previewed=*/number % 3 != 0, sheets);
    while (!battle.over() && battle.state.turn < 40) {
      SCOPED_TRACE(testing::Message()
                   << "battle " << number << ", turn " << battle.state.turn);
      visit(battle, known);
      if (testing::Test::HasFailure()) return;
      Witness witness(*battle.rules, known);
      ASSERT_TRUE(battle.Step(&witness).ok());
    }
  }
}

void ChangeCounters(Side& side, Dice& dice) {
  for (int i = 0; i < side.size; ++i) {
    if (side.at(i).status == Status::kSleep)
      side.at(i).status_count = 1 + dice.Below(4);
  }
  for (Battler& mon : side.active) {
    if (mon.Has(Volatile::kConfusion))
      mon.volatiles.count(Volatile::kConfusion) = 1 + dice.Below(5);
    if (mon.Has(Volatile::kSubstitute))
      mon.volatiles.amount(Volatile::kSubstitute) = 1 + dice.Below(50);
  }
}

// Gives the foe other sets, counters, plans and party order.
State ChangeSecrets(const test::RandomBattle& battle, const Knowledge& known,
                    int foe, Dice& dice) {
  State state = battle.state;
  const Dex& dex = battle.rules->dex();
  const Team others = test::WideTeam(dex.game, dice);
  Side& side = state.sides[foe];
  for (int i = 0; i < side.size; ++i) {
    Pokemon& mon = side.at(i);
    const Pokemon other = MakePokemon(dex, others.members[i], mon.id);
    const int place = known.ShownAs(mon.id);
    if (i >= side.slots || place < 0) {
      const Pokemon was = std::exchange(mon, other);
      mon.marks.Set(Mark::kFainted, was.fainted());
      mon.times_hit = was.times_hit;
      continue;
    }
    const Sighting& seen = known.roster(foe)[place];
    Battler& out = side.active[i];
    if (known.PresentAbility(mon.id) == Ability::kNone) {
      // Neutralizing Gas would have been announced.
      mon.ability =
          dice.Below(2) == 0 || other.ability == Ability::kNeutralizingGas
              ? Ability::kArenaTrap
              : other.ability;
    }
    if (!seen.item_known) mon.item = other.item;
    for (int slot = 0; slot < kMaxMoves; ++slot) {
      const Move move = mon.moves[slot].id;
      const MoveSlot stand_in = state.sides[1 - foe].active[0].moves[slot];
      if ((std::ranges::count(seen.moves, move) == 0 || move == Move::kNone) &&
          !mon.Knows(stand_in.id)) {
        mon.moves[slot] = stand_in;
      }
      mon.moves[slot].pp = dice.Below(5);
    }
    if (mon.tera() == Type::kNone) mon.tera_type = other.tera_type;
    mon.training.evs = other.training.evs;
    mon.training.nature = other.training.nature;
    mon.stats = other.stats;
    mon.hp = 7 * HpPercent(dex.game, mon.hp, mon.max_hp);
    mon.max_hp = 700;
    out.speed = static_cast<int16_t>(dice.Below(500));
    out.volatiles.Remove(Volatile::kChoiceLock);
    out.hp_when_hurt = out.foe_damage = dice.Below(100);
    side.slot[i].wish_hp = dice.Below(100);
    if (out.illusion != MonId::kNone && out.types == dex[out.species].types) {
      out.species = out.base_species = other.species;
      out.types = dex[other.species].types;
    }
  }
  std::reverse(side.bench.begin(), side.bench.begin() + side.size - side.slots);
  for (Side& any : state.sides) ChangeCounters(any, dice);
  for (Action& action : state.queue) {
    if (action.seat / 2 == foe && action.kind == ActionKind::kMove)
      action.move = others.members[0].moves[0];
  }
  std::reverse(state.queue.begin(), state.queue.end());
  return state;
}

std::vector<int> Actions(const Rules& rules, const View& view) {
  std::vector<int> actions;
  for (int slot = 0; slot < kMaxSlots; ++slot) {
    for (const Option& option : OptionsFor(rules, view, slot))
      actions.push_back(slot * kActions + ActionOf(option));
  }
  return actions;
}

TEST(View, SecretsChangeNeitherViewNorObservationNorMask) {
  Dice dice;
  int hidden_limits = 0, disguises = 0;
  ForEachDecision(120, [&](const test::RandomBattle& battle,
                           const Knowledge& known) {
    const Rules& rules = *battle.rules;
    for (int side = 0; side < 2; ++side) {
      State states[] = {battle.state,
                        ChangeSecrets(battle, known, 1 - side, dice)};
      View views[2];
      Observation seen[2][2];
      for (int i = 0; i < 2; ++i) {
        if (states[i].phase == Phase::kMoves) PrepareDecision(rules, states[i]);
        views[i] = ViewOf(rules, states[i], known, side);
        Observe(rules.dex(), states[i], known, seen[i]);
      }
      ASSERT_FALSE(states[0] == states[1]);
      // As on Showdown, one that chooses before its ally is told its limits.
      const Battler& first = states[0].at(2 * side);
      const Battler& changed = states[1].at(2 * side);
      if (!internal::ChoosesLast(states[0], first) &&
          (first.flags != changed.flags ||
           first.imprisoned_slots != changed.imprisoned_slots)) {
        continue;
      }
      EXPECT_TRUE(views[0] == views[1]);
      EXPECT_EQ(
          std::memcmp(&seen[0][side], &seen[1][side], sizeof(Observation)), 0);
      EXPECT_EQ(Actions(rules, views[0]), Actions(rules, views[1]));
      hidden_limits += OptionsFor(rules, states[1], side, 0).size() <
                       OptionsFor(rules, views[1], 0).size();
      disguises += battle.state.at(2 - 2 * side).illusion != MonId::kNone;
    }
  });
  EXPECT_GT(hidden_limits, 100);
  EXPECT_GT(disguises, 10);
}

TEST(View, SampledWorldsAreSoundAndAgree) {
  Dice dice;
  std::vector<PokemonSet> sets;
  ForEachDecision(
      120, [&](const test::RandomBattle& battle, const Knowledge& known) {
        const Rules& rules = *battle.rules;
        if (battle.state.phase == Phase::kTeamPreview) {
          sets.clear();
          for (const Side& side : battle.state.sides) {
            const Team others = test::WideTeam(rules.game(), dice);
            for (int i = 0; i < side.size; ++i) {
              sets.push_back(others.members[i]);
              sets.back().species = side.at(i).species;
            }
          }
        }
        const int side = dice.Below(2);
        const View view = ViewOf(rules, battle.state, known, side);
        absl::StatusOr<State> world = SampleWorld(rules, view, sets, dice);
        ASSERT_TRUE(world.ok()) << world.status();
        ASSERT_EQ(CheckInvariants(rules, *world), absl::OkStatus());
        const Side& foe = world->sides[1 - side];
        for (int i = 0; i < foe.size; ++i) {
          const Pokemon& mon = foe.at(i);
          const Sighting& seen = view.foes[MemberOf(mon.id)];
          if (i < foe.slots && foe.active[i].on_field()) {
            const Battler& real = battle.state.sides[1 - side].active[i];
            EXPECT_EQ(foe.active[i].boosts, real.boosts);
            EXPECT_EQ(mon.status, real.status);
            if (mon.max_hp >= 100) {
              EXPECT_EQ(HpPercent(rules.game(), mon.hp, mon.max_hp),
                        HpPercent(rules.game(), real.hp, real.max_hp));
            }
            if (real.transformed()) continue;
          }
          for (const Move move : seen.moves)
            EXPECT_TRUE(move == Move::kNone || mon.Knows(move));
          EXPECT_TRUE(!seen.item_known || mon.item == seen.item);
        }
        const Side& own = battle.state.sides[side];
        for (int i = 0; i < own.size; ++i)
          EXPECT_EQ(world->sides[side].at(i).hp, own.at(i).hp);
        PlayOut(rules, *world, dice, world->turn + 1);
        EXPECT_EQ(CheckInvariants(rules, *world), absl::OkStatus());
      });
}

template <typename... T>
std::vector<int16_t> Cells(T... values) {
  return {static_cast<int16_t>(values)...};
}

template <typename Part>
std::vector<int16_t> CellsOf(const Part& part) {
  std::vector<int16_t> cells(sizeof(part) / 2);
  std::memcpy(cells.data(), &part, sizeof(part));
  return cells;
}

TEST(Observation, WhatIsCopiedInBulkEqualsItsFields) {
  ForEachDecision(16, [](const test::RandomBattle& battle,
                         const Knowledge& known) {
    Observation both[2];
    Observe(battle.rules->dex(), battle.state, known, both);
    for (int n = 0; n < 2; ++n) {
      const Side& side = battle.state.sides[n];
      for (int i = 0; i < kMaxTeamSize; ++i) {
        const Pokemon& mon = side.at(i);
        // Power Trick and its like do not show in a request.
        const bool altered =
            i < side.slots && side.active[i].Is(Flag::kStatsAltered);
        const PerStat<uint16_t> shown =
            altered ? RawStats(battle.rules->dex(),
                               side.active[i].transformed()
                                   ? side.active[i].base_species
                                   : mon.species,
                               mon.training)
                    : mon.stats;
        const auto& stats = shown.values;
        const auto& [a, b, c, d] = mon.moves;
        EXPECT_EQ(CellsOf(both[n].party[i]),
                  Cells(mon.hp, mon.max_hp, mon.species, mon.ability, mon.item,
                        stats[1], stats[2], stats[3], stats[4], stats[5], a.id,
                        b.id, c.id, d.id, a.pp, b.pp, c.pp, d.pp, mon.status,
                        battle.rules->game() == Game::kGen9 ? mon.tera_type
                                                            : Type::kNone,
                        0));
        const Sighting& s = known.roster(n)[i];
        EXPECT_EQ(CellsOf(both[1 - n].foe.roster[i]),
                  Cells(s.species, s.ability, s.item, s.used_item, s.moves[0],
                        s.moves[1], s.moves[2], s.moves[3], s.level, s.gender,
                        s.hp_percent, s.status, s.turns_asleep, s.tera_type,
                        s.terastallized, s.item_known, s.seen, s.fainted));
      }
      std::vector<int16_t> stages;
      ForEachStage(
          [&](Stat stat) { stages.push_back(side.active[0].boosts[stat]); });
      EXPECT_EQ(CellsOf(both[n].own.active[0].boosts), stages);
      EXPECT_EQ(CellsOf(both[n].own.active[0].last_move),
                Cells(side.active[0].last_move));
    }
  });
}

TEST(ActionSet, PicksAndMasksAsAListWould) {
  Dice dice;
  for (int round = 0; round < 2000; ++round) {
    OptionList options;
    std::vector<int> list;
    std::vector<uint8_t> expected(kActions), mask(kActions, 9);
    for (int action = 0; action < kActions; ++action) {
      const bool drawn = options.size() < 60 && dice.Below(1 + round % 40) == 0;
      if (!drawn && action != round % kActions) continue;
      options.push_back(OptionOf(action));
      list.push_back(action);
      expected[action] = 1;
    }
    const internal::ActionSet set(options);
    set.WriteMask(mask.data());
    ASSERT_EQ(mask, expected);
    Dice same = dice;
    ASSERT_EQ(set.Pick(dice), list[same.Below(static_cast<int>(list.size()))]);
    ASSERT_FALSE(set.Has(-1) || set.Has(kActions) || set.Has(128 + list[0]));
  }
}

// One battle of a batch, played through the ordinary functions.
struct PlainGame {
  void Begin() {
    const Team& p1 = pool[dice.Below(static_cast<int>(pool.size()))];
    const Team& p2 = pool[dice.Below(static_cast<int>(pool.size()))];
    state = *StartWatchedBattle(rules, format, p1, p2, Sheets::kClosed, dice,
                                known);
    picks = {};
  }

  std::vector<int> Offered(int side, int slot) const {
    std::vector<int> actions;
    const View view = ViewOf(rules, state, known, side);
    for (const Option& option : OptionsFor(rules, view, slot))
      actions.push_back(ActionOf(option));
    if (state.phase == Phase::kTeamPreview &&
        picks[side].team_size + slot < internal::PicksNeeded(state, side)) {
      for (int i = 0; i < state.sides[side].size; ++i) {
        if (!internal::IsPicked(picks[side], i)) actions.push_back(1 + i);
      }
    }
    if (actions.empty()) actions.push_back(0);
    return actions;
  }

  // Writes actions that go together, and plays them. False if refused.
  bool Step(Dice& players, int32_t* actions) {
    const bool preview = state.phase == Phase::kTeamPreview;
    Choices choices;
    bool ready = true, refused = false;
    for (int side = 0; side < 2; ++side, actions += format.slots) {
      Choice& choice = choices[side];
      do {
        for (int slot = 0; slot < format.slots; ++slot) {
          const std::vector<int> offered = Offered(side, slot);
          actions[slot] =
              offered[players.Below(static_cast<int>(offered.size()))];
          choice.slots[slot] = OptionOf(actions[slot]);
        }
      } while (MustChoose(state, side) && !OptionsFit(state, side, choice));
      if (preview) {
        for (int slot = 0; slot < format.slots && actions[slot] != 0; ++slot)
          picks[side].team[picks[side].team_size++] = actions[slot] - 1;
        choice = picks[side];
        ready &= choice.team_size == internal::PicksNeeded(state, side);
        internal::CompleteOrder(state, side, choice);
      } else if (!CheckChoice(rules, state, side, choice).ok()) {
        known.ShowLimits(side);
        refused = true;
      }
    }
    Witness witness(rules, known);
    if (ready && !refused)
      AdvanceUnchecked(rules, state, choices, dice, &witness, nullptr);
    if (state.phase == Phase::kOver) Begin();
    return !refused;
  }

  const Rules& rules;
  const Format& format;
  const std::vector<Team>& pool;
  Dice dice;
  State state;
  Knowledge known;
  Choices picks;
};

TEST(Batch, EqualsBattlesPlayedOneByOne) {
  int refusals = 0;
  for (const char* name : {"gen7vgc2018", "gen8singles", "gen9randombattle",
                           "gen8randomdoublesbattle", "championsdoubles"}) {
    SCOPED_TRACE(name);
    const Format format = FindFormat(name).value();
    const Rules& rules = StandardRules(format.rules);
    Dice dice;
    std::vector<Team> pool(20);
    for (Team& team : pool) team = test::WideTeam(rules.game(), dice);
    for (int i = 0; i < 5; ++i)
      pool[i].members[i].ability = Ability::kShadowTag;
    Batch batch = Batch::Create(rules, format, pool, {.seed = 3}).value();
    PlainGame plain = {rules, format, pool, Dice(3, 0)};
    plain.Begin();
    std::vector<int32_t> actions(size_t{2} * format.slots);
    for (int step = 0; step < 1500; ++step) {
      ASSERT_TRUE(batch.state(0) == plain.state) << step;
      Observation both[2];
      Observe(rules.dex(), plain.state, plain.known, both);
      std::vector<uint8_t> masks(actions.size() * kActions);
      for (int side = 0; side < 2; ++side) {
        for (int slot = 0; slot < format.slots; ++slot) {
          for (const int action : plain.Offered(side, slot))
            masks[(side * format.slots + slot) * kActions + action] = 1;
        }
        const Choice& picks = plain.picks[side];
        for (int i = 0; i < picks.team_size; ++i) {
          if (plain.state.phase == Phase::kTeamPreview)
            *both[side].party[picks.team[i]].picked = i + 1;
        }
      }
      ASSERT_EQ(std::memcmp(batch.observations().data(), both, sizeof(both)), 0)
          << step;
      ASSERT_TRUE(std::ranges::equal(batch.masks(), masks)) << step;
      refusals += !plain.Step(dice, actions.data());
      ASSERT_EQ(batch.Step(actions), absl::OkStatus());
      if (step % 100 == 50) batch = Batch(batch);  // A copy plays on alike.
    }
  }
  EXPECT_GT(refusals, 20);
}

TEST(Batch, WritesAllThatHasChangedOfAnObservation) {
  constexpr int kBattles = 64;
  for (const Format& format : test::PlainFormats()) {
    SCOPED_TRACE(format.name);
    const Rules& rules = StandardRules(format.rules);
    Dice dice(5);
    std::vector<Team> pool(400);
    for (Team& team : pool) team = test::WideTeam(rules.game(), dice);
    for (int i = 0; i < 60; ++i)
      pool[i].members[i % 6].ability = Ability::kIllusion;
    Batch batch =
        Batch::Create(rules, format, pool, {.size = kBattles, .threads = 1})
            .value();
    std::vector<int32_t> actions(size_t{2} * kBattles * format.slots);
    for (int step = 0; step < 400; ++step) {
      batch.SampleActions(actions);
      ASSERT_EQ(batch.Step(actions), absl::OkStatus());
      for (int i = 0; i < kBattles; ++i) {
        if (batch.state(i).phase == Phase::kTeamPreview) continue;
        Observation both[2];
        Observe(rules.dex(), batch.state(i), batch.knowledge(i), both);
        ASSERT_EQ(std::memcmp(&batch.observations()[size_t{2} * i], both,
                              sizeof(both)),
                  0)
            << "step " << step << ", battle " << i;
      }
    }
  }
}

// ThreadSanitizer refuses to start threads after such a fork.
#if !__has_feature(thread_sanitizer)
TEST(BatchDeathTest, StepsAndEndsInTheChildOfAFork) {
  const Format format = FindFormat("gen9singles").value();
  const Rules& rules = StandardRules(format.rules);
  Dice dice;
  std::optional<Batch> batch =
      Batch::Create(rules, format, {test::WideTeam(rules.game(), dice)},
                    {.size = 256, .threads = 2})
          .value();
  const auto in_child = [&](bool steps) {
    const bool stepped = !steps || batch->Step(std::vector(512, 1)).ok();
    batch.reset();
    std::_Exit(stepped ? 0 : 1);
  };
  EXPECT_EXIT(in_child(true), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(in_child(false), testing::ExitedWithCode(0), "");
}
#endif

TEST(Batch, GivesTheSameOnAnyNumberOfThreads) {
  for (const char* name : {"gen7vgc2018", "gen8singles",
                           "gen8randomdoublesbattle", "gen9doubles"}) {
    SCOPED_TRACE(name);
    const Format format = FindFormat(name).value();
    const Rules& rules = StandardRules(format.rules);
    Dice dice;
    std::vector<Team> pool(20);
    for (Team& team : pool) team = test::WideTeam(rules.game(), dice);
    pool[0].members[0].ability = Ability::kShadowTag;
    Batch one = Batch::Create(rules, format, pool, {130, 3, 1}).value();
    Batch two = Batch::Create(rules, format, pool, {130, 3, 2}).value();
    std::vector<int32_t> actions(size_t{2} * one.size() * one.slots());
    int ended = 0;
    for (int step = 0; step < 60; ++step) {
      one.SampleActions(actions);
      ASSERT_EQ(one.Step(actions), absl::OkStatus());
      ASSERT_EQ(two.Step(actions), absl::OkStatus());
      ASSERT_EQ(
          std::memcmp(one.observations().data(), two.observations().data(),
                      one.observations().size_bytes()),
          0);
      ASSERT_TRUE(std::ranges::equal(one.rewards(), two.rewards()));
      for (int i = 0; i < one.size(); ++i) ended += one.dones()[i];
      for (int i = step % 10; i < one.size(); i += 10)
        ASSERT_EQ(CheckInvariants(rules, one.state(i)), absl::OkStatus());
    }
    EXPECT_GT(ended, 10);
  }
}

TEST(Search, PlayersAndSearchChooseLegally) {
  Dice dice;
  ForEachDecision(16, [&](const test::RandomBattle& battle, const Knowledge&) {
    const Rules& rules = *battle.rules;
    const State& state = battle.state;
    const int side = MustChoose(state, 0) ? 0 : 1;
    OptionTable table;
    ListAllOptions(rules, state, table);
    for (const auto play : {PlayRandom, PlayGreedy, PlayQuick}) {
      EXPECT_EQ(CheckChoice(rules, state, side,
                            play({rules, state, table}, side, dice)),
                absl::OkStatus());
    }
    int64_t playouts = 0;
    const std::vector<Advice> ranking =
        Search(rules, state, side, {.playouts = 25, .threads = 2}).value();
    for (const Advice& advice : ranking) {
      EXPECT_EQ(CheckChoice(rules, state, side, advice.choice),
                absl::OkStatus());
      playouts += advice.playouts;
    }
    EXPECT_EQ(playouts, 25);
  });
}

TEST(Search, FollowsTheGivenPolicyAndEvaluation) {
  const test::RandomBattle battle = test::RandomBattle::Start(1, 0).value();
  int asked = 0;
  const SearchOptions options = {
      .playouts = 300,
      .policy =
          [&](const Decision& decision, int side, Dice& dice) {
            ++asked;
            return PlayRandom(decision, side, dice);
          },
      .playout_turns = 1,
      .evaluation =
          [](const Rules&, const State& state) {
            // The party's end stays as it is only if the last member leads.
            const Side& side = state.sides[0];
            return side.at(side.size - 1).id == MakeMonId(0, 4) ? 1.0 : 0.0;
          }};
  const Advice best =
      Search(*battle.rules, battle.state, 0, options).value().front();
  EXPECT_GE(asked, 300);
  EXPECT_EQ(best.choice.team[5], 4);
  EXPECT_GT(best.win_rate, 0.6);
}

}  // namespace
}  // namespace pokeround
