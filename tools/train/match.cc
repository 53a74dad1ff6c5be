// One entrant against another.

#include <atomic>
#include <cmath>
#include <map>
#include <mutex>

#include "absl/strings/str_format.h"
#include "sim/agents/search.h"
#include "sim/follow/beliefs.h"
#include "sim/play/battle.h"
#include "sim/rollout/rollout.h"
#include "sim/search/result.h"
#include "tools/train/contest.h"
#include "tools/train/luck.h"
#include "util/status_macros.h"
#include "util/threads.h"

namespace pokeround::train {
namespace {

class Player {
 public:
  explicit Player(const Entrant& entrant) : entrant_(entrant) {}

  absl::StatusOr<Choice> Choose(Battle& battle, int side, Dice& dice) {
    const State& state = battle.state();
    if (!MustChoose(state, side)) return Choice();
    SolveOptions options = entrant_.options;
    options.seed = dice.Below(1 << 30);
    ++decisions;
    if (!entrant_.evaluator) {
      POKEROUND_ASSIGN_OR_RETURN(
          const std::vector<Advice> ranking,
          Search(battle.rules(), state, side,
                 {options.playouts, options.seconds, 1, options.seed}));
      for (const Advice& advice : ranking) playouts += advice.playouts;
      return ranking[0].choice;
    }
    Solver& solver =
        solvers_
            .try_emplace(&battle.rules(), battle.rules(), entrant_.evaluator)
            .first->second;
    POKEROUND_ASSIGN_OR_RETURN(const Strategy strategy,
                               entrant_.fair
                                   ? SolveFairly(solver, battle, side, options)
                                   : solver.Solve(state, side, options));
    playouts += strategy.playouts;
    const Choice& drawn = strategy.Draw(dice).choice;
    // A hidden trap is told when it bars a choice.
    if (CheckChoice(battle.rules(), state, side, drawn).ok()) return drawn;
    for (const RatedChoice& rated : strategy.choices) {
      if (CheckChoice(battle.rules(), state, side, rated.choice).ok())
        return rated.choice;
    }
    return RandomChoice(battle.rules(), state, side, dice);
  }

  int64_t decisions = 0, playouts = 0;

 private:
  static absl::StatusOr<Strategy> SolveFairly(Solver& solver, Battle& battle,
                                              int side,
                                              const SolveOptions& options) {
    POKEROUND_ASSIGN_OR_RETURN(const follow::Follower follower,
                               follow::FollowerOf(battle, side));
    follow::Beliefs beliefs(nullptr);
    POKEROUND_RETURN_IF_ERROR(beliefs.Update(follower));
    return solver.Solve(
        [&](Dice& dice) { return beliefs.SampleWorld(follower, dice); }, side,
        options);
  }

  const Entrant& entrant_;
  std::map<const Rules*, Solver> solvers_;
};

// The first entrant's.
struct Score {
  float result = 0, luck = 0;
};

class Table {
 public:
  Table(const Contest& contest, const Entrant& first, const Entrant& second)
      : players{Player(first), Player(second)},
        contest_(contest),
        keeps_history_(first.fair || second.fair) {}

  // Each team keeps its side and its dice, and the players change places.
  absl::StatusOr<Score> Play(int number) {
    // Two players that only wait for each other draw.
    constexpr int kLastTurn = 200;
    const Venue& venue = contest_.venues[number / 2 % contest_.venues.size()];
    const int side_of_first = number % 2;
    Dice dice(contest_.seed, number / 2);
    showdown::Setup setup = {venue.format()};
    for (showdown::Player& player : setup.players)
      player.team.team = venue.Draw(dice);
    setup.seed = dice.Below(1 << 30);
    POKEROUND_ASSIGN_OR_RETURN(
        Battle battle, Battle::Start(setup, {.keeps_history = keeps_history_}));
    std::unique_ptr<Evaluator>& judge = judges_[&battle.rules()];
    if (judge == nullptr) judge = LearnedEvaluator(battle.rules());
    float luck = 0;
    while (battle.state().phase != Phase::kOver &&
           battle.state().turn <= kLastTurn) {
      Choices choices;
      for (int side = 0; side < 2; ++side) {
        POKEROUND_ASSIGN_OR_RETURN(
            choices[side],
            players[side ^ side_of_first].Choose(battle, side, dice));
      }
      const State before = battle.state();
      POKEROUND_RETURN_IF_ERROR(battle.Step(choices));
      luck += LuckOf(
          battle.rules(), before, battle.state(), *judge,
          [&] { return choices; }, dice);
    }
    const float result = battle.state().phase == Phase::kOver
                             ? internal::ResultOf(battle.state())
                             : 0.5F;
    return side_of_first == 0 ? Score{result, luck} : Score{1 - result, -luck};
  }

  std::array<Player, 2> players;

 private:
  const Contest& contest_;
  const bool keeps_history_;
  std::map<const Rules*, std::unique_ptr<Evaluator>> judges_;
};

void PrintScores(std::span<const Score> scores) {
  const auto battles = static_cast<double>(scores.size());
  const int64_t wins = std::ranges::count(scores, 1, &Score::result);
  const int64_t ties = std::ranges::count(scores, 0.5F, &Score::result);
  const Interval interval =
      ConfidenceInterval(wins + ties / 2, std::ssize(scores));
  // By pairs, in which the teams' strengths cancel.
  double sum = 0, squares = 0;
  for (size_t i = 0; i < scores.size(); i += 2) {
    const double pair = (scores[i].result - scores[i].luck +
                         scores[i + 1].result - scores[i + 1].luck) /
                        2;
    sum += pair;
    squares += pair * pair;
  }
  const double pairs = battles / 2, mean = sum / pairs;
  absl::PrintF(
      "%d wins and %d ties in %d: %.1f%% (%.1f to %.1f); less its luck, %.1f%% "
      "± %.1f",
      wins, ties, scores.size(),
      50 * static_cast<double>(2 * wins + ties) / battles, 100 * interval.low,
      100 * interval.high, 100 * mean,
      196 * std::sqrt((squares / pairs - mean * mean) / pairs));
}

}  // namespace

absl::Status PlayMatch(const Contest& contest, const Entrant& first,
                       const Entrant& second) {
  if (contest.battles % 2 != 0)
    return absl::InvalidArgumentError("a match has an even number of battles");
  std::atomic<int> next = 0;
  std::mutex mutex;
  absl::Status status;
  std::vector<Score> scores(contest.battles);
  std::array<int64_t, 2> decisions = {}, playouts = {};
  OnThreads(ThreadCount(contest.threads, contest.battles), [&](int) {
    Table table(contest, first, second);
    for (int number; (number = next++) < contest.battles;) {
      const absl::StatusOr<Score> score = table.Play(number);
      const std::lock_guard lock(mutex);
      status.Update(score.status());
      if (!status.ok()) return;
      scores[number] = *score;
    }
    const std::lock_guard lock(mutex);
    for (int i = 0; i < 2; ++i) {
      decisions[i] += table.players[i].decisions;
      playouts[i] += table.players[i].playouts;
    }
  });
  POKEROUND_RETURN_IF_ERROR(status);
  PrintScores(scores);
  absl::PrintF("; %d and %d play-outs a decision\n", playouts[0] / decisions[0],
               playouts[1] / decisions[1]);
  return absl::OkStatus();
}

}  // namespace pokeround::train
