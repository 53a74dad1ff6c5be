#include "sim/search/tree.h"

#include <algorithm>

#include "sim/search/candidates.h"
#include "sim/search/chance.h"
#include "sim/search/result.h"

namespace pokeround::internal {
namespace {

Choices ChoicesAt(const SampledGame& game, const Cell& cell) {
  return {game.arms[0][cell.arms[0]].choice, game.arms[1][cell.arms[1]].choice};
}

}  // namespace

void Tree::Clear(Dice dice, const Tuning& tuning, int batch) {
  dice_ = dice;
  tuning_ = tuning;
  node_count_ = 0;
  branches_.clear();
  batch_ = batch;
  leaves_.resize(batch);
  values_.resize(batch);
  priors_.resize(batch);
}

int Tree::AddNode(const State& state) {
  if (node_count_ == nodes_.size()) nodes_.emplace_back();
  Node& node = nodes_[node_count_];
  node.state = state;
  node.started = false;
  return static_cast<int>(node_count_++);
}

void Tree::AddRoot(const State& state, const SampledGame& game) {
  nodes_[AddNode(state)].game = game;
}

int Tree::BranchFor(Cell& cell, uint64_t key, const Dice& dice) {
  for (int i = cell.first_branch; i >= 0; i = branches_[i].next) {
    if (branches_[i].key == key) return i;
  }
  branches_.push_back({.key = key, .dice = dice, .next = cell.first_branch});
  return cell.first_branch = static_cast<int>(branches_.size()) - 1;
}

void Tree::Play(const Node& node, const Cell& cell, Dice dice,
                State& next) const {
  next = node.state;
  AdvanceUnchecked(rules_, next, ChoicesAt(node.game, cell), dice, nullptr,
                   nullptr);
}

int Tree::Draw(const Node& node, Cell& cell, State& drawn) {
  dice_.Below(1);
  const Dice dice = dice_.Fork();
  Play(node, cell, dice, drawn);
  const int branch = BranchFor(cell, OutcomeKey(drawn), dice);
  ++branches_[branch].weight;
  return branch;
}

void Tree::Enumerate(Node& node, Cell& cell) {
  // Rarer ones that have not been drawn are not worth a state.
  constexpr double kLeastOdds = 0.004;
  const auto groups =
      GroupedOutcomes(rules_, node.state, ChoicesAt(node.game, cell));
  if (groups.empty()) return;
  cell.enumerated = true;
  for (int i = cell.first_branch; i >= 0; i = branches_[i].next) {
    const auto group =
        std::ranges::find(groups, branches_[i].key, &OutcomeGroup::key);
    branches_[i].weight =
        group == groups.end() ? 0 : static_cast<float>(group->probability);
  }
  for (const auto& [key, probability, state] : groups) {
    if (probability < kLeastOdds) continue;
    const size_t known = branches_.size();
    Branch& branch = branches_[BranchFor(cell, key, dice_)];
    if (branches_.size() == known) continue;
    branch.weight = static_cast<float>(probability);
    branch.node = AddNode(state);
  }
}

int Tree::MostWanting(const Cell& cell) const {
  int picked = cell.first_branch;
  float most = 0;
  for (int i = cell.first_branch; i >= 0; i = branches_[i].next) {
    const float want =
        branches_[i].weight / (0.5F + static_cast<float>(branches_[i].visits));
    if (want > most) {
      most = want;
      picked = i;
    }
  }
  return picked;
}

void Tree::Expand(const Step& step) {
  Branch& branch = branches_[step.branch];
  if (std::ranges::count(expanded_, step.branch) != 0) return;
  if (branch.node < 0) {
    const Node& parent = nodes_[step.node];
    State state;
    Play(parent, parent.game.cells[step.cell], branch.dice, state);
    branch.node = AddNode(state);
  }
  OptionPriors& priors = priors_[expanded_.size()];
  priors.state = &nodes_[branch.node].state;
  ListAllOptions(rules_, *priors.state, priors.options);
  expanded_.push_back(step.branch);
}

void Tree::PlayOut(int root, int first_cell) {
  Path path;
  for (Step step = {root, first_cell};;) {
    Node& node = nodes_[step.node];
    Cell& cell = node.game.cells[step.cell];
    // The odds of a turn of doubles cost many times as much.
    const int cost = node.state.slots() == 1 ? 1 : 8;
    if (cell.visits == cost * static_cast<int>(tuning_.visits_to_enumerate))
      Enumerate(node, cell);
    State& leaf = leaves_[leaf_paths_.size()];
    step.branch = cell.enumerated ? MostWanting(cell) : Draw(node, cell, leaf);
    path.push_back(step);
    Branch& branch = branches_[step.branch];
    ++branch.visits;
    if (branch.stage == Branch::kUnseen) {
      const State& state = cell.enumerated ? nodes_[branch.node].state : leaf;
      if (state.phase == Phase::kOver) {
        branch.stage = Branch::kOver;
        branch.value = ResultOf(state);
      } else {
        branch.stage = Branch::kWaiting;
        leaf_places_.push_back(&state);
        leaf_paths_.push_back(path);
      }
    }
    if (branch.stage == Branch::kWaiting) break;
    if (branch.stage == Branch::kOver || path.full()) {
      BackUp(path);
      break;
    }
    if (branch.node < 0 || !nodes_[branch.node].started) {
      Expand(step);
      if (batch_ > 1) break;
      Flush();
    }
    step.node = branch.node;
    step.cell = nodes_[step.node].game.Visit();
  }
  if (++playouts_waiting_ >= batch_) Flush();
}

void Tree::Flush() {
  playouts_waiting_ = 0;
  if (!expanded_.empty()) evaluator_->Weigh({priors_.data(), expanded_.size()});
  for (size_t i = 0; i < expanded_.size(); ++i) {
    const Branch& branch = branches_[expanded_[i]];
    Node& node = nodes_[branch.node];
    for (int side = 0; side < 2; ++side) {
      ListArms(priors_[i], side, listed_);
      KeepLikeliest(static_cast<int>(tuning_.width), listed_);
      node.game.arms[side] = listed_;
    }
    node.game.Start(branch.value, tuning_);
    node.started = true;
  }
  expanded_.clear();

  if (leaf_paths_.empty()) return;
  evaluator_->Evaluate(leaf_places_, {values_.data(), leaf_places_.size()});
  for (size_t i = 0; i < leaf_paths_.size(); ++i) {
    Branch& branch = branches_[leaf_paths_[i].back().branch];
    branch.value = values_[i];
    branch.stage = Branch::kValued;
    BackUp(leaf_paths_[i]);
  }
  leaf_places_.clear();
  leaf_paths_.clear();
}

void Tree::BackUp(const Path& path) {
  for (int depth = path.size() - 1; depth >= 0; --depth) {
    SampledGame& game = nodes_[path[depth].node].game;
    Cell& cell = game.cells[path[depth].cell];
    float sum = 0, weight = 0;
    for (int i = cell.first_branch; i >= 0; i = branches_[i].next) {
      if (branches_[i].stage < Branch::kValued) continue;
      sum += branches_[i].weight * branches_[i].value;
      weight += branches_[i].weight;
    }
    if (weight > 0) {
      cell.value = sum / weight;
      cell.valued = true;
    }
    if (depth == 0) break;
    game.Update(tuning_);
    branches_[path[depth - 1].branch].value = game.value();
  }
}

}  // namespace pokeround::internal
