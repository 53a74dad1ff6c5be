// The work that the release build is optimised for.

#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "mechanics/dex/names.h"
#include "sim/agents/batch.h"
#include "sim/agents/search.h"
#include "sim/battle.h"
#include "sim/calc/batch.h"
#include "sim/deal/dealer.h"
#include "sim/follow/follower.h"
#include "sim/outcomes/outcomes.h"
#include "sim/search/solver.h"
#include "tests/random_battle.h"
#include "util/status_macros.h"

namespace pokeround::test {
namespace {

constexpr uint64_t kSeed = 99, kMatchups = 2000, kOlderMatchups = 400,
                   kFollowed = 400;
constexpr int kPlayOuts = 10, kEnumeratedEvery = 6;

// The attacks of p1's first Pokémon, on all who are standing.
absl::Status Calculate(const Rules& rules, const State& state) {
  const Battler& user = state.at(0);
  std::vector<Battler> defenders;
  for (int i = 0; i < 10 * kSeats; ++i) {
    if (state.at(i % kSeats).hp != 0) defenders.push_back(state.at(i % kSeats));
  }
  std::vector<calc::BatchAttack> attacks;
  for (const MoveSlot& slot : user.moves) {
    if (rules.dex()[slot.id].category != Category::kStatus)
      attacks.push_back({&user, slot.id});
  }
  std::vector<calc::Rolls> rolls(attacks.size() * defenders.size());
  return calc::CalculateBatch(rules, state, attacks, defenders, rolls);
}

// `played` sets are those of Random Battles. The others are any at all.
absl::StatusOr<Team> TeamFor(const Format& format, bool played, Dice& dice) {
  if (!played) return WideTeam(format.rules.game, dice);
  const Game game = format.rules.game;
  POKEROUND_ASSIGN_OR_RETURN(
      const Format random,
      FindFormat(game < Game::kGen9 ? std::string(IdOf(game)) + "randombattle"
                 : game == Game::kChampions ? "gen9championsrandombattle"
                 : format.slots == 1        ? "gen9randombattle"
                                            : "gen9randomdoublesbattle"));
  return RandomTeam(random, dice.Below(1 << 30));
}

absl::Status Train(uint64_t number, bool played, Era era) {
  POKEROUND_ASSIGN_OR_RETURN(RandomBattle battle,
                             RandomBattle::Start(kSeed, number, era));
  const Rules& rules = *battle.rules;
  if (played) {
    POKEROUND_ASSIGN_OR_RETURN(const Team p1,
                               TeamFor(battle.format, true, battle.dice));
    POKEROUND_ASSIGN_OR_RETURN(const Team p2,
                               TeamFor(battle.format, true, battle.dice));
    const int slots = battle.format.slots;
    POKEROUND_ASSIGN_OR_RETURN(
        battle.state, NewBattle(rules, slots, slots == 2 ? 4 : 6, p1, p2));
  }
  for (int i = 0; i < (played ? 3 * kPlayOuts : kPlayOuts); ++i) {
    State state = battle.state;
    PlayOut(rules, state, battle.dice, /*last_turn=*/100);
  }
  while (!battle.over() && battle.state.turn < 100) {
    // It refuses moves that have no damage of their own to give.
    if (battle.state.turn == 1 && battle.state.phase == Phase::kMoves)
      Calculate(rules, battle.state).IgnoreError();
    if (number % kEnumeratedEvery < 2 && battle.state.turn == 2) {
      const OutcomeOptions budget = {.max_bytes = size_t{1} << 20};
      POKEROUND_RETURN_IF_ERROR(
          EnumerateOutcomes(rules, battle.state, battle.PickChoices(), budget)
              .status());
    }
    POKEROUND_RETURN_IF_ERROR(battle.Step());
  }
  return absl::OkStatus();
}

// These turns are so short that their code would not count as hot otherwise.
absl::Status TrainEarlySingles(const char* name) {
  constexpr int kPairs = 300, kEach = 60;
  POKEROUND_ASSIGN_OR_RETURN(const Format format, FindFormat(name));
  const Rules& rules = StandardRules(format.rules);
  Dice dice(kSeed);
  for (int pair = 0; pair < kPairs; ++pair) {
    POKEROUND_ASSIGN_OR_RETURN(const Team p1, RandomTeam(format, pair, 0));
    POKEROUND_ASSIGN_OR_RETURN(const Team p2, RandomTeam(format, pair, 1));
    POKEROUND_ASSIGN_OR_RETURN(const State start,
                               NewBattle(rules, 1, 6, p1, p2));
    for (int i = 0; i < kEach; ++i) {
      State state = start;
      PlayOut(rules, state, dice, /*last_turn=*/100);
    }
  }
  return absl::OkStatus();
}

absl::Status TrainAgents(const Format& format) {
  constexpr int kBattles = 256, kSteps = 150, kSearchedEvery = 30, kSolved = 5;
  const Rules& rules = StandardRules(format.rules);
  Dice dice(kSeed);
  std::vector<Team> pool(50);
  for (size_t i = 0; i < pool.size(); ++i) {
    POKEROUND_ASSIGN_OR_RETURN(pool[i], TeamFor(format, i % 4 != 0, dice));
  }
  POKEROUND_ASSIGN_OR_RETURN(
      Batch batch,
      Batch::Create(rules, format, pool, {.size = kBattles, .threads = 1}));
  Solver solver(rules);
  std::vector<int32_t> actions(size_t{2} * kBattles * format.slots);
  for (int step = 1; step <= kSteps; ++step) {
    batch.SampleActions(actions);
    POKEROUND_RETURN_IF_ERROR(batch.Step(actions));
    if (step % kSearchedEvery != 0 || !MustChoose(batch.state(0), 0)) continue;
    POKEROUND_RETURN_IF_ERROR(
        Search(rules, batch.state(0), 0, {.playouts = 2000}).status());
    for (int i = 1; i < kSolved; ++i) {
      if (!MustChoose(batch.state(i), 0)) continue;
      POKEROUND_RETURN_IF_ERROR(
          solver.Solve(batch.state(i), 0, {.playouts = 1000}).status());
    }
  }
  return absl::OkStatus();
}

absl::Status TrainFollower(uint64_t number) {
  constexpr int kReadings = 20;
  Dice dice(kSeed, number);
  showdown::Setup setup = {PlainFormats()[number % PlainFormats().size()]};
  for (showdown::Player& player : setup.players)
    player.team.team = WideTeam(setup.format.rules.game, dice);
  POKEROUND_ASSIGN_OR_RETURN(Battle battle,
                             Battle::Start(setup, {.keeps_history = true}));
  while (battle.state().phase != Phase::kOver && battle.state().turn < 30) {
    POKEROUND_RETURN_IF_ERROR(
        battle.Step({RandomChoice(battle.rules(), battle.state(), 0, dice),
                     RandomChoice(battle.rules(), battle.state(), 1, dice)}));
  }
  POKEROUND_ASSIGN_OR_RETURN(const showdown::Match* match, battle.History());
  const std::string log = match->log().Text(showdown::Viewer::kSpectator);
  // A log with namesakes can be refused, which costs only some training.
  for (int i = 0; i < kReadings; ++i)
    follow::Follower().Feed(log).IgnoreError();
  return absl::OkStatus();
}

absl::Status TrainAll() {
  for (uint64_t number = 0; number < kFollowed; ++number)
    POKEROUND_RETURN_IF_ERROR(TrainFollower(number));
  for (uint64_t number = 0; number < kMatchups; ++number) {
    for (const bool played : {false, true})
      POKEROUND_RETURN_IF_ERROR(Train(number, played, Era::kSinceGen7));
    if (number < kOlderMatchups)
      POKEROUND_RETURN_IF_ERROR(Train(number, number % 7 != 0, Era::kOlder));
  }
  for (const char* name :
       {"gen1randombattle", "gen2randombattle", "gen3randombattle"})
    POKEROUND_RETURN_IF_ERROR(TrainEarlySingles(name));
  for (const Format& format : PlainFormats())
    POKEROUND_RETURN_IF_ERROR(TrainAgents(format));
  return absl::OkStatus();
}

}  // namespace
}  // namespace pokeround::test

int main() {
  const absl::Status status = pokeround::test::TrainAll();
  if (!status.ok()) std::cerr << status << "\n";
  return status.ok() ? 0 : 1;
}
