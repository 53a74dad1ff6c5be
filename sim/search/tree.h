// One thread's tree of simultaneous choices and their outcomes.

#ifndef POKEROUND_SIM_SEARCH_TREE_H_
#define POKEROUND_SIM_SEARCH_TREE_H_

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "mechanics/state/small_list.h"
#include "sim/dice.h"
#include "sim/evaluation/evaluator.h"
#include "sim/search/sampled_game.h"

namespace pokeround::internal {

class Tree {
 public:
  Tree(const Rules& rules, std::unique_ptr<Evaluator> evaluator)
      : rules_(rules), evaluator_(std::move(evaluator)) {}

  Evaluator& evaluator() { return *evaluator_; }

  // Forgets all, but keeps its memory for the next search.
  void Clear(Dice dice, const Tuning& tuning, int batch);
  // Roots are numbered from 0. Their strategies are the caller's to update.
  void AddRoot(const State& state, const SampledGame& game);
  SampledGame& root(int number) { return nodes_[number].game; }

  // Goes down from a cell of a root, which has counted the visit, to something
  // new. That is evaluated once a batch is full.
  void PlayOut(int root, int cell);
  // Evaluates what is waiting.
  void Flush();
  bool full() const {
    return node_count_ >= kMostNodes || branches_.size() >= kMostBranches;
  }

 private:
  // With these a tree takes about 250 MB.
  static constexpr size_t kMostNodes = 1 << 16, kMostBranches = 1 << 20;
  static constexpr int kMostDepth = 48;

  struct Node {
    State state;
    SampledGame game;
    bool started = false;  // Its priors have come.
  };
  // A group of a cell's outcomes. Most are never gone into, so they keep the
  // dice that lead to them, and no state.
  struct Branch {
    enum Stage : uint8_t { kUnseen, kWaiting, kValued, kOver };

    uint64_t key;
    Dice dice;
    float weight = 0;  // Its exact odds, or else how often it was drawn.
    float value = 0;
    int visits = 0;
    int node = -1, next = -1;
    Stage stage = kUnseen;
  };
  struct Step {
    int node, cell, branch;
  };
  using Path = SmallList<Step, kMostDepth>;

  int AddNode(const State& state);
  int BranchFor(Cell& cell, uint64_t key, const Dice& dice);
  void Enumerate(Node& node, Cell& cell);
  int Draw(const Node& node, Cell& cell, State& drawn);
  int MostWanting(const Cell& cell) const;
  void Play(const Node& node, const Cell& cell, Dice dice, State& next) const;
  void Expand(const Step& step);
  void BackUp(const Path& path);

  const Rules& rules_;
  std::unique_ptr<Evaluator> evaluator_;
  Tuning tuning_;
  Dice dice_;
  std::deque<Node> nodes_;
  size_t node_count_ = 0;
  std::vector<Branch> branches_;

  // What waits for the evaluator.
  int batch_ = 1, playouts_waiting_ = 0;
  std::vector<State> leaves_;
  std::vector<const State*> leaf_places_;
  std::vector<Path> leaf_paths_;
  std::vector<float> values_;
  std::vector<OptionPriors> priors_;
  std::vector<int> expanded_;  // Branches, as many as `priors_` has in use.
  std::vector<Arm> listed_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_SEARCH_TREE_H_
