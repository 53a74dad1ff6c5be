#include "sim/search/endgame.h"

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <utility>

#include "sim/battle.h"
#include "sim/outcomes/outcomes.h"
#include "sim/search/candidates.h"
#include "sim/search/matrix_game.h"
#include "sim/search/result.h"

namespace pokeround::internal {
namespace {

constexpr int kMostStanding = 4;
constexpr size_t kMostPositions = 1 << 16, kMostOutcomes = 1 << 12;
constexpr int kMostDepth = 24;

class Solver {
 public:
  Solver(const Rules& rules, absl::FunctionRef<bool(int64_t)> keep_going)
      : rules_(rules), keep_going_(keep_going) {}

  std::optional<SolvedEndgame> Solve(const State& state) {
    Node& root = NodeOf(state);
    for (int depth = 1; depth <= kMostDepth && !stopped_; ++depth) {
      Refine(root, depth, 1);
      if (root.most - root.least <= kEndgameTolerance) return Solution(root);
    }
    return std::nullopt;
  }

 private:
  struct Node;
  struct Pair {
    std::vector<std::pair<double, Node*>> outcomes;
    double ended = 0;  // What the outcomes that end the battle add.
    bool listed = false;
    int depth = 0;  // To which it has been refined.
  };
  struct Node {
    State state;
    double least = 0, most = 1;
    int depth = 0;
    std::array<std::vector<Choice>, 2> choices;
    std::vector<Pair> pairs;
    std::vector<double> leasts, mosts;  // For each pair.
  };

  Node& NodeOf(const State& state) {
    // In WebAssembly the hash has 32 bits, so two states can share one.
    for (uint64_t hash = HashOf(state);; ++hash) {
      Node*& known = by_hash_[hash];
      if (known == nullptr) known = &nodes_.emplace_back(Node{state});
      if (known->state == state) return *known;
    }
  }

  void Open(Node& node) {
    OptionPriors priors = {&node.state, {}, {}};
    ListAllOptions(rules_, node.state, priors.options);
    std::vector<Arm> arms;
    for (int side = 0; side < 2; ++side) {
      ListArms(priors, side, arms);
      for (const Arm& arm : arms) node.choices[side].push_back(arm.choice);
    }
    const size_t count = node.choices[0].size() * node.choices[1].size();
    node.pairs.resize(count);
    node.leasts.assign(count, 0);
    node.mosts.assign(count, 1);
  }

  void List(const Node& node, size_t index, Pair& pair) {
    const size_t columns = node.choices[1].size();
    const auto outcomes = EnumerateOutcomes(
        rules_, node.state,
        {node.choices[0][index / columns], node.choices[1][index % columns]},
        {.max_outcomes = kMostOutcomes,
         .keep_going = [&] { return keep_going_(work_); }});
    stopped_ = !outcomes.ok() || outcomes->unexplored() > 0 ||
               nodes_.size() > kMostPositions || !keep_going_(work_ += 4);
    if (stopped_) return;
    pair.listed = true;
    outcomes->ForEach([&](const State& next, double probability) {
      ++work_;
      if (next.phase == Phase::kOver) {
        pair.ended += probability * ResultOf(next);
      } else {
        pair.outcomes.emplace_back(probability, &NodeOf(next));
      }
    });
  }

  void Refine(Node& node, size_t index, int depth, double reach) {
    Pair& pair = node.pairs[index];
    pair.depth = depth;
    if (!pair.listed) List(node, index, pair);
    if (!pair.listed) return;
    double least = pair.ended, most = pair.ended;
    for (const auto& [probability, next] : pair.outcomes) {
      Refine(*next, depth - 1, reach * probability);
      least += probability * next->least;
      most += probability * next->most;
    }
    node.leasts[index] = least;
    node.mosts[index] = std::min(1.0, most);
  }

  // The gap between the bounds is at most what it is under each side's hopeful
  // strategy, so only the pairs that those play can narrow it.
  void Refine(Node& node, int depth, double reach) {
    constexpr double kNegligible = kEndgameTolerance / 4;
    if (node.depth >= depth || stopped_ || reach < 1e-9 ||
        node.most - node.least < kNegligible)
      return;
    node.depth = depth;
    if (node.pairs.empty()) Open(node);
    const int columns = static_cast<int>(node.choices[1].size());
    while (!stopped_) {
      const Equilibrium low = SolveMatrixGame(node.leasts, columns);
      const Equilibrium high = SolveMatrixGame(node.mosts, columns);
      node.least = low.value;
      node.most = high.value;
      if (node.most - node.least < kNegligible) return;
      size_t widest = 0;
      double width = 0;
      for (size_t i = 0; i < node.pairs.size(); ++i) {
        const double gap = high.shares[0][i / columns] *
                           low.shares[1][i % columns] *
                           (node.mosts[i] - node.leasts[i]);
        if (gap > width && node.pairs[i].depth < depth) {
          width = gap;
          widest = i;
        }
      }
      if (width < 1e-9) return;
      Refine(node, widest, depth, reach);
    }
  }

  static SolvedEndgame Solution(const Node& root) {
    const size_t columns = root.choices[1].size();
    // Each side's strategy is the one that is safe under its own worst case.
    const std::array shares = {
        SolveMatrixGame(root.leasts, static_cast<int>(columns)).shares[0],
        SolveMatrixGame(root.mosts, static_cast<int>(columns)).shares[1]};
    SolvedEndgame solved = {(root.least + root.most) / 2};
    for (int side = 0; side < 2; ++side) {
      for (size_t i = 0; const Choice& choice : root.choices[side])
        solved.lines[side].push_back({choice, shares[side][i++], 0, 0});
    }
    for (size_t i = 0; i < root.pairs.size(); ++i) {
      const std::array arms = {i / columns, i % columns};
      for (int side = 0; side < 2; ++side) {
        SolvedEndgame::Line& line = solved.lines[side][arms[side]];
        line.least += shares[1 - side][arms[1 - side]] * root.leasts[i];
        line.most += shares[1 - side][arms[1 - side]] * root.mosts[i];
      }
    }
    return solved;
  }

  const Rules& rules_;
  absl::FunctionRef<bool(int64_t)> keep_going_;
  std::deque<Node> nodes_;
  std::unordered_map<uint64_t, Node*> by_hash_;
  int64_t work_ = 0;
  bool stopped_ = false;
};

}  // namespace

bool IsEndgame(const State& state) {
  return state.phase != Phase::kTeamPreview &&
         state.sides[0].standing + state.sides[1].standing <= kMostStanding;
}

std::optional<SolvedEndgame> SolveEndgame(
    const Rules& rules, const State& state,
    absl::FunctionRef<bool(int64_t)> keep_going) {
  return Solver(rules, keep_going).Solve(state);
}

}  // namespace pokeround::internal
