#include "sim/search/solver.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/choice_words.h"
#include "sim/search/candidates.h"
#include "sim/search/endgame.h"
#include "sim/search/result.h"
#include "sim/search/roots.h"
#include "sim/search/tree.h"
#include "util/status_macros.h"
#include "util/threads.h"

namespace pokeround {
namespace {

using internal::Arm;
using internal::ForSide;
using internal::SampledGame;

constexpr int kMostWorlds = 256, kMostBatch = 4096;
// For sizing a search by its time. It need not be near.
constexpr double kPlayoutsASecond = 120'000;
// The shares of the budget that drawing worlds, and an exact solution, may
// take.
constexpr double kShareForWorlds = 0.3, kShareForEndgame = 0.3;
// The rest is for settling the strategies.
constexpr double kShareForTrees = 0.96, kShareAfterEndgame = 0.1;

absl::Status Check(int side, const SolveOptions& options) {
  if (side != 0 && side != 1)
    return absl::InvalidArgumentError("the side is 0 or 1");
  if (options.playouts < 0 || !(options.seconds >= 0) || options.threads < 0)
    return absl::InvalidArgumentError(
        "play-outs, time and threads cannot be negative");
  if (options.playouts == 0 && options.seconds == 0)
    return absl::InvalidArgumentError("a search needs play-outs or time");
  if (!(options.naivety >= 0 && options.naivety <= 1))
    return absl::InvalidArgumentError("naivety must be from 0 to 1");
  if (options.worlds < 0 || options.worlds > kMostWorlds)
    return absl::InvalidArgumentError(
        absl::StrCat("worlds must be from 0 to ", kMostWorlds));
  if (options.batch < 1 || options.batch > kMostBatch)
    return absl::InvalidArgumentError(
        absl::StrCat("the batch must be from 1 to ", kMostBatch));
  return absl::OkStatus();
}

int PlaceOf(std::span<const Arm> arms, const Choice& choice) {
  return static_cast<int>(std::ranges::find(arms, choice, &Arm::choice) -
                          arms.begin());
}

// Makes the priors the logarithms of shares.
void Normalize(std::vector<Arm>& arms) {
  const float most = std::ranges::max(arms, {}, &Arm::log_prior).log_prior;
  float sum = 0;
  for (const Arm& arm : arms) sum += std::exp(arm.log_prior - most);
  for (Arm& arm : arms) arm.log_prior -= most + std::log(sum);
}

std::vector<SampledGame*> PlacesOf(std::vector<SampledGame>& games) {
  std::vector<SampledGame*> places;
  for (SampledGame& game : games) places.push_back(&game);
  return places;
}

void Rank(std::vector<RatedChoice>& choices) {
  double sum = 0;
  for (const RatedChoice& rated : choices) sum += rated.probability;
  for (RatedChoice& rated : choices) {
    rated.probability /= sum;
    rated.win_rate = std::clamp(rated.win_rate, 0.0, 1.0);
  }
  // Shares too small to show are as good as equal.
  std::ranges::stable_sort(
      choices, std::ranges::greater(), [](const RatedChoice& rated) {
        return std::pair(std::lround(1000 * rated.probability), rated.win_rate);
      });
}

}  // namespace

class Solver::Run {
 public:
  Run(Solver& solver, int side, const SolveOptions& options)
      : solver_(solver),
        rules_(solver.rules_),
        side_(side),
        options_(options),
        tuning_(options.tuning) {}

  absl::StatusOr<Strategy> Solve(WorldSampler sampler, int worlds) {
    POKEROUND_RETURN_IF_ERROR(Check(side_, options_));
    tuning_.naivety[1 - side_] = static_cast<float>(options_.naivety);
    POKEROUND_RETURN_IF_ERROR(DrawWorlds(sampler, worlds));
    const int threads =
        ThreadCount(options_.threads, static_cast<int64_t>(Size() / 64));
    while (std::ssize(solver_.trees_) < threads) {
      solver_.trees_.push_back(
          std::make_unique<internal::Tree>(rules_, solver_.evaluator_(rules_)));
    }
    POKEROUND_RETURN_IF_ERROR(StartGames());
    std::optional<internal::SolvedEndgame> solved;
    if (worlds_.size() == 1 && options_.excluded.empty() &&
        options_.naivety == 0 && internal::IsEndgame(worlds_[0])) {
      solved =
          internal::SolveEndgame(rules_, worlds_[0], [&](int64_t positions) {
            return Spent(positions) < kShareForEndgame && Report(0);
          });
    }
    // After an exact solution it only rates the choices that are not played.
    end_ = solved ? Spent(0) + kShareAfterEndgame : kShareForTrees;
    counts_playouts_ = solved.has_value();
    std::vector<std::vector<SampledGame>> found(threads, games_);
    OnThreads(threads,
              [&](int number) { Grow(number, threads, found[number]); });
    games_ = std::move(found[0]);
    for (int number = 1; number < threads; ++number) {
      for (size_t i = 0; i < games_.size(); ++i)
        games_[i].Merge(found[number][i]);
    }
    Strategy strategy = Conclude();
    if (solved) Adopt(*solved, strategy);
    Rank(strategy.choices);
    Rank(strategy.answers);
    return strategy;
  }

 private:
  using Clock = std::chrono::steady_clock;

  // In play-outs.
  double Size() const {
    return std::min(
        options_.playouts > 0 ? static_cast<double>(options_.playouts) : 1e12,
        options_.seconds > 0 ? options_.seconds * kPlayoutsASecond : 1e12);
  }
  double Spent(int64_t playouts) const {
    const double by_count = options_.playouts > 0
                                ? static_cast<double>(playouts) /
                                      static_cast<double>(options_.playouts)
                                : 0;
    if (options_.seconds == 0) return by_count;
    return std::max(
        by_count, std::chrono::duration<double>(Clock::now() - start_).count() /
                      options_.seconds);
  }
  // On the caller's thread.
  bool Report(int64_t playouts) {
    if (options_.progress && !options_.progress(std::min(1.0, Spent(playouts))))
      stopped_ = true;
    return !stopped_;
  }

  absl::Status DrawWorlds(WorldSampler sampler, int count) {
    if (count == 0) {
      count = static_cast<int>(
          std::clamp(std::sqrt(Size() / tuning_.world_depth), 2.0, 64.0));
    }
    Dice dice(options_.seed, UINT64_MAX);
    do {
      POKEROUND_ASSIGN_OR_RETURN(const State& world, sampler(dice));
      if (world.phase == Phase::kOver)
        return absl::FailedPreconditionError("the battle is over");
      if (!MustChoose(world, side_)) {
        return absl::FailedPreconditionError(
            absl::StrCat("p", side_ + 1, " has nothing to choose now"));
      }
      for (int side = 0; side < 2 && options_.examined; ++side)
        POKEROUND_RETURN_IF_ERROR(
            CheckChoice(rules_, world, side, (*options_.examined)[side]));
      worlds_.push_back(world);
    } while (std::ssize(worlds_) < count && Spent(0) < kShareForWorlds);
    if (std::ranges::count(worlds_, worlds_[0]) == std::ssize(worlds_))
      worlds_.resize(1);
    return absl::OkStatus();
  }

  std::array<std::vector<Arm>, 2> AllArms(const State& world, Dice& dice) {
    Evaluator& evaluator = solver_.trees_[0]->evaluator();
    if (world.phase == Phase::kTeamPreview) {
      const double tries = Size() / 5 / static_cast<double>(worlds_.size());
      return internal::PreviewArms(
          rules_, world, evaluator,
          static_cast<int>(std::clamp(tries, 16.0, 2000.0)), dice);
    }
    OptionPriors priors = {&world};
    ListAllOptions(rules_, world, priors.options);
    evaluator.Weigh({&priors, 1});
    std::array<std::vector<Arm>, 2> arms;
    for (int side = 0; side < 2; ++side)
      internal::ListArms(priors, side, arms[side]);
    return arms;
  }

  void Narrow(int side, std::vector<Arm>& arms) const {
    const double each = Size() / static_cast<double>(worlds_.size());
    const double width =
        tuning_.root_width * std::pow(std::max(each, 500.0) / 4000, 0.25);
    std::optional<Arm> examined;
    if (options_.examined) {
      const Choice& choice = (*options_.examined)[side];
      const int place = PlaceOf(arms, choice);
      examined = place < std::ssize(arms)
                     ? arms[place]
                     : Arm{.choice = choice, .log_prior = -5};
    }
    internal::KeepLikeliest(
        std::min(static_cast<int>(width), SampledGame::kMostArms - 1), arms);
    if (examined && PlaceOf(arms, examined->choice) == std::ssize(arms))
      arms.push_back(*examined);
  }

  absl::Status StartGames() {
    Dice dice(options_.seed, UINT64_MAX - 1);
    games_.resize(worlds_.size());
    // The player's priors are the mean over the worlds, so that they too rest
    // on no secret.
    std::vector<Arm> own;
    for (size_t i = 0; i < worlds_.size(); ++i) {
      auto& arms = games_[i].arms = AllArms(worlds_[i], dice);
      for (std::vector<Arm>& side : arms) Normalize(side);
      Narrow(1 - side_, arms[1 - side_]);
      for (int n = 0; const Arm& arm : arms[side_]) {
        const bool in_step = n < std::ssize(own) && own[n].choice == arm.choice;
        const int place = in_step ? n : PlaceOf(own, arm.choice);
        if (place == std::ssize(own)) own.push_back({arm.choice});
        own[place].share += std::exp(arm.log_prior);
        ++n;
      }
    }
    std::erase_if(own, [&](const Arm& arm) {
      return std::ranges::count(options_.excluded, arm.choice) != 0;
    });
    if (own.empty())
      return absl::FailedPreconditionError("every choice is excluded");
    for (Arm& arm : own) arm.log_prior = std::log(arm.share + 1e-9F);
    Narrow(side_, own);
    for (size_t i = 0; i < worlds_.size(); ++i) {
      std::vector<Arm> arms = own;
      for (Arm& arm : arms) {
        arm.barred = worlds_[i].phase != Phase::kTeamPreview &&
                     PlaceOf(games_[i].arms[side_], arm.choice) ==
                         std::ssize(games_[i].arms[side_]);
      }
      if (std::ranges::all_of(arms, &Arm::barred))
        return absl::FailedPreconditionError(
            "the worlds do not agree on the player's choices");
      games_[i].arms[side_] = std::move(arms);
      games_[i].Start(0.5F, tuning_);
    }
    return absl::OkStatus();
  }

  // Now and then it is the examined pair, or one half of it against the other
  // side's strategy.
  int Visit(SampledGame& game, Dice& dice) const {
    constexpr int kExaminesEach = 12;
    const int turn = game.visits() % kExaminesEach;
    if (!options_.examined || turn > 2) return game.Visit();
    std::array<int, 2> pair;
    for (int side = 0; side < 2; ++side) {
      const std::vector<Arm>& arms = game.arms[side];
      pair[side] = PlaceOf(arms, (*options_.examined)[side]);
      if (turn != side + 1) continue;
      float rest = static_cast<float>(dice.Below(1 << 20)) / (1 << 20);
      for (int i = 0; i < std::ssize(arms) && rest >= 0;
           rest -= arms[i++].share) {
        if (!arms[i].barred) pair[side] = i;
      }
    }
    return game.Visit(pair);
  }

  // A tree that is full gives its estimates to `found`, and starts again.
  void Grow(int number, int threads, std::vector<SampledGame>& found) {
    constexpr int kPlayoutsPerCheck = 16;
    internal::Tree& tree = *solver_.trees_[number];
    const int64_t wanted =
        options_.playouts > 0 ? options_.playouts : INT64_MAX;
    const int count = static_cast<int>(worlds_.size());
    const int64_t share = std::max<int64_t>(
        count, wanted / threads + (number < wanted % threads));
    Dice dice(options_.seed, number);
    int64_t done = 0;
    for (bool more = true; more;) {
      const bool is_first = done == 0;
      tree.Clear(dice.Fork(), tuning_, options_.batch);
      dice.Below(1);
      std::vector<SampledGame*> games;
      for (int i = 0; i < count; ++i) {
        tree.AddRoot(worlds_[i], games_[i]);
        games.push_back(&tree.root(i));
      }
      internal::Roots roots(games, side_, tuning_);
      for (int world = 0; more && !tree.full(); world = (world + 1) % count) {
        tree.PlayOut(world, Visit(*games[world], dice));
        if (world == count - 1) roots.Update();
        more = ++done < share;
        if (done % kPlayoutsPerCheck != 0 || done < count) continue;
        if (number == 0) Report(done * threads);
        more = more && !stopped_ &&
               Spent(counts_playouts_ ? done * threads : 0) < end_;
      }
      tree.Flush();
      for (int i = 0; i < count; ++i) {
        if (is_first) {
          found[i] = *games[i];
        } else {
          found[i].Merge(*games[i]);
        }
      }
    }
  }

  Strategy Conclude() {
    internal::Roots roots(PlacesOf(games_), side_, tuning_);
    roots.Settle();
    Strategy strategy = {.value = ForSide(side_, roots.value()),
                         .worlds = static_cast<int>(worlds_.size())};
    const double best = std::ranges::max(roots.own(), {}, &Arm::share).share;
    for (const Arm& arm : roots.own()) {
      strategy.playouts += arm.visits;
      // What is left of the early rounds is no part of the strategy.
      const double share = arm.share >= best / 30 ? arm.share : 0;
      if (arm.visits == 0 && share == 0) continue;
      strategy.choices.push_back(
          {arm.choice, ChoiceInWords(worlds_[0], side_, arm.choice), share,
           strategy.value + arm.advantage, arm.visits});
    }
    for (size_t i = 0; i < games_.size(); ++i)
      AddAnswers(worlds_[i], games_[i], strategy.answers);
    for (RatedChoice& answer : strategy.answers)
      answer.win_rate /= static_cast<double>(answer.playouts);
    if (options_.examined)
      strategy.examined_value = ForSide(side_, ExaminedValue());
    return strategy;
  }

  // The same move may have another number in another world. The win rates are
  // sums.
  void AddAnswers(const State& world, const SampledGame& game,
                  std::vector<RatedChoice>& answers) const {
    const int foe = 1 - side_;
    if (!MustChoose(world, foe)) return;
    for (const Arm& arm : game.arms[foe]) {
      if (arm.visits == 0) continue;
      std::string words = ChoiceInWords(world, foe, arm.choice);
      auto known = worlds_.size() == 1
                       ? answers.end()
                       : std::ranges::find(answers, words, &RatedChoice::words);
      if (known == answers.end())
        known = answers.insert(known, {arm.choice, std::move(words)});
      for (int slot = 0; slot < world.slots(); ++slot) {
        const Option& option = arm.choice.slots[slot];
        if (option.kind == Option::Kind::kMove)
          known->moves[slot] =
              world.sides[foe].active[slot].moves[option.index].id;
      }
      known->naive_probability +=
          arm.habit / static_cast<double>(worlds_.size());
      known->probability += arm.share;
      known->win_rate += static_cast<double>(arm.visits) *
                         (ForSide(foe, game.played_value()) + arm.advantage);
      known->playouts += arm.visits;
    }
  }

  double ExaminedValue() const {
    double sum = 0;
    for (const SampledGame& game : games_) {
      for (const internal::Cell& cell : game.cells) {
        const Choices pair = {game.arms[0][cell.arms[0]].choice,
                              game.arms[1][cell.arms[1]].choice};
        if (pair == *options_.examined) sum += cell.value;
      }
    }
    return sum / static_cast<double>(games_.size());
  }

  void Adopt(const internal::SolvedEndgame& solved, Strategy& strategy) const {
    strategy.exact = true;
    strategy.value = ForSide(side_, solved.value);
    for (int side = 0; side < 2; ++side) {
      if (!MustChoose(worlds_[0], side)) continue;
      auto& rated = side == side_ ? strategy.choices : strategy.answers;
      for (const auto& [choice, share, least, most] : solved.lines[side]) {
        auto known = std::ranges::find(rated, choice, &RatedChoice::choice);
        if (known == rated.end()) {
          if (share == 0) continue;
          known = rated.insert(
              known, {choice, ChoiceInWords(worlds_[0], side, choice), 0,
                      ForSide(side, solved.value)});
        }
        known->probability = share;
        known->win_rate =
            ForSide(side, std::clamp(ForSide(side, known->win_rate), least,
                                     std::max(least, most)));
      }
    }
  }

  const Clock::time_point start_ = Clock::now();
  Solver& solver_;
  const Rules& rules_;
  const int side_;
  const SolveOptions& options_;
  internal::Tuning tuning_;
  std::vector<State> worlds_;
  std::vector<SampledGame> games_;
  // The share of the time at which the trees stop, and perhaps of the
  // play-outs.
  double end_ = 1;
  bool counts_playouts_ = false;
  std::atomic<bool> stopped_ = false;
};

const RatedChoice& DrawByProbability(std::span<const RatedChoice> choices,
                                     Dice& dice) {
  double rest = static_cast<double>(dice.Below(1 << 30)) / (1 << 30);
  for (const RatedChoice& rated : choices) {
    if ((rest -= rated.probability) < 0) return rated;
  }
  return choices.front();
}

Solver::Solver(const Rules& rules, EvaluatorFactory evaluator)
    : rules_(rules), evaluator_(std::move(evaluator)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver::~Solver() = default;

absl::StatusOr<Strategy> Solver::Solve(const State& state, int side,
                                       const SolveOptions& options) {
  return Run(*this, side, options).Solve([&](Dice&) { return state; }, 1);
}

absl::StatusOr<Strategy> Solver::Solve(WorldSampler sampler, int side,
                                       const SolveOptions& options) {
  return Run(*this, side, options).Solve(sampler, options.worlds);
}

}  // namespace pokeround
