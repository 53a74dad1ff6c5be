#include "sim/outcomes/expansion.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace pokeround::internal {
namespace {

using Product = TermTable::Product;
using Values = std::array<uint16_t, kMembersOfBothTeams>;

template <typename Visit>
void ForEachRun(const Sum& sum, Visit visit) {
  const std::span<const Product> all = sum.terms.products();
  for (size_t first = 0, end = 0; first < all.size(); first = end) {
    while (end < all.size() && all[end].state == all[first].state) ++end;
    visit(all.subspan(first, end - first));
  }
}

void PutAllHpIn(const Values& values, State& state) {
  for (Side& side : state.sides) {
    for (int position = 0; position < side.size; ++position) {
      const int hp = values[IndexOf(side.at(position).id)];
      if (hp != 0) PutHpIn(side, position, hp);
    }
  }
}

// The products of one state as a tree, with one level for each member whose HP
// varies, and a whole state at each leaf.
class Tree {
 public:
  Tree(const Distributions& distributions, std::span<const Product> products)
      : distributions_(distributions) {
    for (int member = 0; member < kMembersOfBothTeams; ++member) {
      const Distributions::Id first = products[0].factors[member];
      const auto differs = [&](const Product& product) {
        return product.factors[member] != first;
      };
      if (Distributions::Certain(first) &&
          std::ranges::none_of(products, differs)) {
        values_[member] = first;
      } else {
        members_.push_back(member);
      }
    }
    for (const Product& product : products)
      shares_[0].push_back({&product, product.probability});
  }

  size_t Count(size_t most, int level = 0) {
    if (level == members_.size()) return 1;
    if (shares_[level].size() == 1) return CountOfOne(level);
    size_t count = 0, below = 0;
    std::vector<Share> counted;
    ForEachValue(level, [&] {
      // Neighbouring values are mostly in the same products.
      const std::vector<Share>& next = shares_[level + 1];
      if (count > most) return;
      if (!std::ranges::equal(next, counted, {}, &Share::product,
                              &Share::product)) {
        counted = next;
        below = Count(most, level + 1);
      }
      count += below;
    });
    return count;
  }

  // Visits the leaves, but skips subtrees with none likelier than `floor`,
  // which `visit` may raise.
  template <typename Visit>
  void Walk(const double& floor, Visit& visit, int level = 0) {
    if (level == members_.size()) {
      double probability = 0;
      for (const Share& share : shares_[level]) probability += share.weight;
      if (probability > floor) visit(values_, probability);
    } else if (floor < 0 || Ceiling(level) > floor) {
      ForEachValue(level, [&] { Walk(floor, visit, level + 1); });
    }
  }

 private:
  // A product that has the values picked so far, and its chance of them.
  struct Share {
    const Product* product;
    double weight;
  };

  HpDistribution HpOf(const Share& share, int level) const {
    return distributions_[share.product->factors[members_[level]]];
  }

  template <typename Visit>
  void ForEachValue(int level, Visit visit) {
    int lowest = std::numeric_limits<int>::max(), end = 0;
    for (const Share& share : shares_[level]) {
      const HpDistribution hp = HpOf(share, level);
      lowest = std::min(lowest, hp.lowest);
      end = std::max(end, hp.lowest + static_cast<int>(hp.chances.size()));
    }
    std::vector<Share>& next = shares_[level + 1];
    for (int value = lowest; value < end; ++value) {
      next.clear();
      for (const Share& share : shares_[level]) {
        const HpDistribution hp = HpOf(share, level);
        const auto place = static_cast<size_t>(value - hp.lowest);
        if (place < hp.chances.size() && hp.chances[place] != 0)
          next.push_back({share.product, share.weight * hp.chances[place]});
      }
      if (next.empty()) continue;
      values_[members_[level]] = value;
      visit();
    }
  }

  size_t CountOfOne(int first_level) const {
    size_t count = 1;
    for (int level = first_level; level < members_.size(); ++level) {
      const std::span chances = HpOf(shares_[first_level][0], level).chances;
      count *= chances.size() - std::ranges::count(chances, 0.0);
    }
    return count;
  }

  // No leaf below is likelier.
  double Ceiling(int first_level) const {
    double ceiling = 0;
    for (const Share& share : shares_[first_level]) {
      double weight = share.weight;
      for (int level = first_level; level < members_.size(); ++level)
        weight *= distributions_.Peak(share.product->factors[members_[level]]);
      ceiling += weight;
    }
    return ceiling;
  }

  const Distributions& distributions_;
  SmallList<int, kMembersOfBothTeams> members_;
  std::array<std::vector<Share>, kMembersOfBothTeams + 1> shares_;  // By level.
  Values values_ = {};
};

struct Leaf {
  double probability;
  StateTable::Id state;
  Values values;
};

// A heap with the unlikeliest on top.
std::vector<Leaf> Likeliest(const Sum& sum, size_t count) {
  std::vector<Leaf> leaves;
  double floor = -1;
  StateTable::Id state = 0;
  auto keep = [&](const Values& values, double probability) {
    if (leaves.size() == count) {
      std::ranges::pop_heap(leaves, std::greater(), &Leaf::probability);
      leaves.pop_back();
    }
    leaves.push_back({probability, state, values});
    std::ranges::push_heap(leaves, std::greater(), &Leaf::probability);
    if (leaves.size() == count) floor = leaves[0].probability;
  };
  const StateTable& states = sum.terms.states();
  if (!sum.terms.factored()) {
    for (const StateTable::Id id : states.RoughlySorted()) {
      state = id;
      if (states.probability(id) > floor) keep({}, states.probability(id));
    }
    return leaves;
  }
  std::vector<std::span<const Product>> runs;
  ForEachRun(sum, [&](std::span<const Product> run) { runs.push_back(run); });
  std::ranges::stable_sort(runs, std::greater(), [&](const auto& run) {
    return states.probability(run[0].state);
  });
  for (const std::span<const Product> run : runs) {
    state = run[0].state;
    if (states.probability(state) <= floor) break;
    Tree(sum.distributions, run).Walk(floor, keep);
  }
  return leaves;
}

}  // namespace

size_t CountStates(const Sum& sum, size_t most) {
  if (!sum.terms.factored()) return sum.terms.size();
  size_t count = 0;
  ForEachRun(sum, [&](std::span<const Product> run) {
    if (count <= most) count += Tree(sum.distributions, run).Count(most);
  });
  return count;
}

void ForEachState(const Sum& sum, Outcomes::Visitor visit) {
  const StateTable& states = sum.terms.states();
  if (states.size() == 0) return;
  State state;
  StateTable::Id last = 0;
  states.Unpack(last, state);
  if (!sum.terms.factored()) {
    return states.ForEachId([&](StateTable::Id id) {
      states.Repack(std::exchange(last, id), id, state);
      visit(state, states.probability(id));
    });
  }
  auto visit_leaf = [&](const Values& values, double probability) {
    PutAllHpIn(values, state);
    visit(state, probability);
  };
  ForEachRun(sum, [&](std::span<const Product> run) {
    states.Unpack(run[0].state, state);
    Tree(sum.distributions, run).Walk(-1, visit_leaf);
  });
}

void ForLikeliestStates(const Sum& sum, size_t count, Outcomes::Visitor visit) {
  if (count == 0) return;
  std::vector<Leaf> leaves = Likeliest(sum, count);
  std::ranges::sort_heap(leaves, std::greater(), &Leaf::probability);
  State state;
  for (const Leaf& leaf : leaves) {
    sum.terms.states().Unpack(leaf.state, state);
    PutAllHpIn(leaf.values, state);
    visit(state, leaf.probability);
  }
}

}  // namespace pokeround::internal
