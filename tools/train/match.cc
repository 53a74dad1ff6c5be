// One entrant against another.

#include <atomic>
#include <map>
#include <mutex>

#include "absl/strings/str_format.h"
#include "sim/agents/search.h"
#include "sim/follow/beliefs.h"
#include "sim/play/battle.h"
#include "sim/rollout/rollout.h"
#include "sim/search/result.h"
#include "tools/train/contest.h"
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

// The first player's result. Each team keeps its side and its dice, and the
// players change places.
absl::StatusOr<float> PlayOne(const Contest& contest, int number,
                              bool keeps_history,
                              std::array<Player, 2>& players) {
  const Venue& venue = contest.venues[number / 2 % contest.venues.size()];
  const int side_of_first = number % 2;
  Dice dice(contest.seed, number / 2);
  showdown::Setup setup = {venue.format(),
                           {{{.name = "One"}, {.name = "Two"}}}};
  for (showdown::Player& player : setup.players)
    player.team.team = venue.Draw(dice);
  setup.seed = dice.Below(1 << 30);
  POKEROUND_ASSIGN_OR_RETURN(
      Battle battle, Battle::Start(setup, {.keeps_history = keeps_history}));
  // Two players that only wait for each other draw.
  constexpr int kLastTurn = 200;
  while (battle.state().phase != Phase::kOver) {
    if (battle.state().turn > kLastTurn) return 0.5F;
    Choices choices;
    for (int side = 0; side < 2; ++side) {
      POKEROUND_ASSIGN_OR_RETURN(
          choices[side],
          players[side ^ side_of_first].Choose(battle, side, dice));
    }
    POKEROUND_RETURN_IF_ERROR(battle.Step(choices));
  }
  return internal::ForSide(side_of_first, internal::ResultOf(battle.state()));
}

}  // namespace

absl::Status PlayMatch(const Contest& contest, const Entrant& first,
                       const Entrant& second) {
  std::atomic<int> next = 0;
  std::mutex mutex;
  absl::Status status;
  int wins = 0, ties = 0;
  std::array<int64_t, 2> decisions = {}, playouts = {};
  OnThreads(ThreadCount(contest.threads, contest.battles), [&](int) {
    std::array players = {Player(first), Player(second)};
    for (int number; (number = next++) < contest.battles;) {
      const absl::StatusOr<float> result =
          PlayOne(contest, number, first.fair || second.fair, players);
      const std::lock_guard lock(mutex);
      status.Update(result.status());
      if (!status.ok()) return;
      wins += *result == 1;
      ties += *result == 0.5F;
    }
    const std::lock_guard lock(mutex);
    for (int i = 0; i < 2; ++i)
      decisions[i] += players[i].decisions, playouts[i] += players[i].playouts;
  });
  POKEROUND_RETURN_IF_ERROR(status);
  const Interval interval =
      ConfidenceInterval(wins + ties / 2, contest.battles);
  absl::PrintF(
      "%.1f%% (%.1f to %.1f): %d wins and %d ties in %d battles; %d and %d "
      "play-outs a decision\n",
      100 * (wins + ties / 2.0) / contest.battles, 100 * interval.low,
      100 * interval.high, wins, ties, contest.battles,
      playouts[0] / decisions[0], playouts[1] / decisions[1]);
  return absl::OkStatus();
}

}  // namespace pokeround::train
