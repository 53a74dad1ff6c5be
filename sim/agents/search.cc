#include "sim/agents/search.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <chrono>
#include <cmath>
#include <map>
#include <tuple>
#include <unordered_map>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/agents/preview.h"
#include "sim/engine/stepper.h"
#include "util/threads.h"

namespace pokeround {
namespace {

// A position gets statistics of its own once it has been reached this often.
constexpr int kVisitsToExpand = 16;
// These bound each tree's memory.
constexpr size_t kMostNodes = 1 << 19;
constexpr size_t kMostArms = 1 << 21;
constexpr int kMostDepth = 32;

uint64_t Mix(uint64_t key, uint64_t value) {
  key = (key ^ value) * 0x9e3779b97f4a7c15;
  return key ^ key >> 32;
}

// Orders choices, and names one in a node's key.
std::tuple<uint64_t, uint64_t> KeyOf(const Choice& choice) {
  uint64_t team = 0;
  for (const uint8_t position : choice.team) team = team << 8 | position;
  return {std::bit_cast<uint64_t>(choice.slots), team};
}

using Results = std::map<std::tuple<uint64_t, uint64_t>, Advice>;

// A node stands for the choices that led to it and the options that followed,
// whatever the dice did. In it every slot of either side is a bandit of its own
// (decoupled UCB), so that doubles cost a sum of options, not their product.
class Tree {
 public:
  Tree(const Rules& rules, const State& root, int side,
       const SearchOptions& options, Dice dice)
      : rules_(rules),
        root_(rules, root),
        side_(side),
        options_(options),
        dice_(dice) {
    internal::ListAllOptions(root_, root_table_);
  }

  void PlayOnce();
  // Their win rates are sums.
  const Results& results() const { return results_; }

 private:
  struct Arm {
    double sum = 0;
    int64_t visits = 0;
  };
  struct Node {
    int64_t visits = 0;
    int first_arm = -1;
  };
  struct Pull {
    int arm;
    int side;
  };

  template <typename Allowed>
  int Select(int first_arm, int count, int side, double bonus, Allowed allowed);
  Choice Choose(const State& state, const OptionTable& table, int side,
                double bonus, int& arm);
  double Finish(internal::Stepper& stepper, OptionTable& table);

  const Rules& rules_;
  const Position root_;
  int side_;
  const SearchOptions& options_;
  Dice dice_;
  OptionTable root_table_;
  std::unordered_map<uint64_t, Node> nodes_;
  std::vector<Arm> arms_;
  std::vector<Pull> path_;
  Results results_;
};

template <typename Allowed>
int Tree::Select(int first_arm, int count, int side, double bonus,
                 Allowed allowed) {
  int picked = 0;
  double best = -1;
  for (int i = 0; i < count; ++i) {
    const Arm& arm = arms_[first_arm + i];
    const auto visits = static_cast<double>(arm.visits);
    // The noise keeps the bandits from moving in step.
    const double noise = dice_.Below(1024) / 1024.0;
    const double value =
        arm.visits == 0
            ? 1e9 + noise
            : arm.sum / visits + bonus * (0.75 + noise / 2) / std::sqrt(visits);
    if (value > best && allowed(i)) {
      best = value;
      picked = i;
    }
  }
  path_.push_back({first_arm + picked, side});
  return picked;
}

// Moves `arm` past the side's arms.
Choice Tree::Choose(const State& state, const OptionTable& table, int side,
                    double bonus, int& arm) {
  Choice choice;
  if (state.phase == Phase::kTeamPreview) {
    const int size = state.sides[side].size;
    for (int i = 0; i < internal::PicksNeeded(state, side); ++i, arm += size) {
      const int picked = Select(arm, size, side, bonus, [&](int position) {
        return !internal::IsPicked(choice, position);
      });
      choice.team[choice.team_size++] = picked;
    }
    internal::CompleteOrder(state, side, choice);
    return choice;
  }
  const OptionList* own = &table[size_t{2} * side];
  for (int slot = 0; slot < state.slots() && !own[slot].empty(); ++slot) {
    const auto fits = [&](int i) {
      Choice tried = choice;
      tried.slots[slot] = own[slot][i];
      if (slot == 1 || own[1].empty()) return OptionsFit(state, side, tried);
      return std::ranges::any_of(own[1], [&](const Option& second) {
        tried.slots[1] = second;
        return OptionsFit(state, side, tried);
      });
    };
    choice.slots[slot] =
        own[slot][Select(arm, own[slot].size(), side, bonus, fits)];
    arm += own[slot].size();
  }
  return choice;
}

// The first player's result.
double Tree::Finish(internal::Stepper& stepper, OptionTable& table) {
  const State& state = stepper.position().state();
  const int last_turn = state.turn + options_.playout_turns;
  while (state.phase != Phase::kOver && state.turn < last_turn) {
    Choices choices;
    for (int side = 0; side < 2; ++side) {
      if (MustChoose(state, side))
        choices[side] = options_.policy({rules_, state, table}, side, dice_);
    }
    stepper.Play(choices);
    internal::ListAllOptions(stepper.position(), table);
  }
  if (state.phase != Phase::kOver) return options_.evaluation(rules_, state);
  return state.winner == Winner::kTie ? 0.5 : state.winner == Winner::kP1;
}

void Tree::PlayOnce() {
  State state = root_.state();
  internal::Stepper stepper(root_, state, dice_);
  OptionTable table = root_table_;
  Choice first;
  path_.clear();
  uint64_t key = 1;
  for (int depth = 0; depth < kMostDepth && state.phase != Phase::kOver;
       ++depth) {
    if (nodes_.size() >= kMostNodes && !nodes_.contains(key)) break;
    Node& node = nodes_[key];
    ++node.visits;
    size_t count = state.phase == Phase::kTeamPreview
                       ? size_t{2} * kMaxTeamSize * kMaxTeamSize
                       : 0;
    for (const OptionList& options : table) count += options.size();
    if (node.first_arm < 0) {
      if (depth > 0 &&
          (node.visits < kVisitsToExpand || arms_.size() >= kMostArms)) {
        break;
      }
      node.first_arm = static_cast<int>(arms_.size());
      arms_.resize(arms_.size() + count);
    }
    const double bonus = options_.exploration *
                         std::sqrt(std::log(static_cast<double>(node.visits)));
    int arm = node.first_arm;
    Choices choices;
    for (int side = 0; side < 2; ++side) {
      choices[side] = Choose(state, table, side, bonus, arm);
      const auto [slots, team] = KeyOf(choices[side]);
      key = Mix(Mix(key, slots), team);
    }
    if (depth == 0) first = choices[side_];
    stepper.Play(choices);
    internal::ListAllOptions(stepper.position(), table);
    for (const OptionList& options : table) {
      key = Mix(key, options.size());
      for (const Option& option : options)
        key = Mix(key, std::bit_cast<uint32_t>(option));
    }
  }
  const double result = Finish(stepper, table);
  for (const Pull& pull : path_) {
    ++arms_[pull.arm].visits;
    arms_[pull.arm].sum += pull.side == 0 ? result : 1 - result;
  }
  Advice& advice = results_[KeyOf(first)];
  advice.choice = first;
  ++advice.playouts;
  advice.win_rate += side_ == 0 ? result : 1 - result;
}

absl::Status Check(const State& state, int side, const SearchOptions& options) {
  if (side != 0 && side != 1)
    return absl::InvalidArgumentError("the side is 0 or 1");
  if (state.phase == Phase::kOver)
    return absl::FailedPreconditionError("the battle is over");
  if (!MustChoose(state, side)) {
    return absl::FailedPreconditionError(
        absl::StrCat("p", side + 1, " has nothing to choose now"));
  }
  if (options.playouts < 0 || !(options.seconds >= 0) || options.threads < 0 ||
      options.playout_turns < 0 || !(options.exploration >= 0)) {
    return absl::InvalidArgumentError(
        "play-outs, time, threads, turns and exploration cannot be negative");
  }
  if (options.playouts == 0 && options.seconds == 0)
    return absl::InvalidArgumentError("a search needs play-outs or time");
  if (options.policy == nullptr || options.evaluation == nullptr)
    return absl::InvalidArgumentError("a policy and an evaluation are needed");
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Advice>> Search(const Rules& rules,
                                           const State& state, int side,
                                           const SearchOptions& given) {
  if (absl::Status status = Check(state, side, given); !status.ok())
    return status;
  SearchOptions options = given;
  options.playout_turns = std::min(options.playout_turns, kTurnLimit + 1);
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const auto time_is_up = [&] {
    return options.seconds > 0 &&
           std::chrono::duration<double>(Clock::now() - start).count() >=
               options.seconds;
  };
  const int64_t total = options.playouts > 0 ? options.playouts : INT64_MAX;
  const int threads = ThreadCount(options.threads, total);
  std::vector<Results> results(threads);
  std::atomic<bool> stop = false;
  OnThreads(threads, [&](int number) {
    Tree tree(rules, state, side, options, Dice(options.seed, number));
    const int64_t share = total / threads + (number < total % threads);
    for (int64_t i = 1; i <= share; ++i) {
      tree.PlayOnce();
      if (i % 16 != 0) continue;
      if (number == 0 && options.keep_going && !options.keep_going())
        stop = true;
      if (stop || time_is_up()) break;
    }
    results[number] = tree.results();
  });

  Results sums;
  for (const Results& result : results) {
    for (const auto& [key, advice] : result) {
      Advice& sum = sums[key];
      sum.choice = advice.choice;
      sum.playouts += advice.playouts;
      sum.win_rate += advice.win_rate;
    }
  }
  std::vector<Advice> ranking;
  for (auto& [key, advice] : sums) {
    advice.win_rate /= static_cast<double>(advice.playouts);
    ranking.push_back(advice);
  }
  std::ranges::stable_sort(ranking, [](const Advice& a, const Advice& b) {
    return std::tie(a.playouts, a.win_rate) > std::tie(b.playouts, b.win_rate);
  });
  return ranking;
}

}  // namespace pokeround
