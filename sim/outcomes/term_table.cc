#include "sim/outcomes/term_table.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>

namespace pokeround::internal {
namespace {

using Product = TermTable::Product;

// The members whose HP is not the same in all.
SmallList<int, kMembersOfBothTeams> Varying(std::span<const Product> alike) {
  SmallList<int, kMembersOfBothTeams> varying;
  for (int member = 0; member < kMembersOfBothTeams; ++member) {
    const auto differs = [&](const Product& other) {
      return other.factors[member] != alike[0].factors[member];
    };
    if (std::ranges::any_of(alike, differs)) varying.push_back(member);
  }
  return varying;
}

// Products that are equal but for one member's HP, as one.
Product Mix(std::span<const Product> run, int member,
            Distributions& distributions, std::vector<double>& weights) {
  Product mixed = run[0];
  if (run.size() == 1) return mixed;
  int lowest = std::numeric_limits<int>::max(), highest = 0;
  for (const Product& product : run) {
    lowest = std::min(lowest, distributions.Lowest(product.factors[member]));
    highest = std::max(highest, distributions.Highest(product.factors[member]));
  }
  weights.assign(highest - lowest + 1, 0);
  mixed.probability = 0;
  for (const Product& product : run) {
    mixed.probability += product.probability;
    const HpDistribution hp = distributions[product.factors[member]];
    for (size_t i = 0; i < hp.chances.size(); ++i)
      weights[hp.lowest - lowest + i] += product.probability * hp.chances[i];
  }
  mixed.factors[member] = distributions.Add(lowest, weights);
  return mixed;
}

// Merges the products of one state, and gives those that are left.
std::span<Product> Merge(std::span<Product> alike, Distributions& distributions,
                         std::vector<double>& weights) {
  auto varying = Varying(alike);
  if (varying.empty()) varying.push_back(0);
  // A merge along one member can open the way for one along another.
  for (int turn = 0, idle = 0; idle < varying.size() && alike.size() > 1;
       ++turn) {
    const int member = varying[turn % varying.size()];
    const auto before = [&](const Product& a, const Product& b) {
      for (const int other : varying) {
        if (other != member && a.factors[other] != b.factors[other])
          return a.factors[other] < b.factors[other];
      }
      return false;
    };
    std::ranges::sort(alike, before);
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < alike.size(); first = end) {
      while (end < alike.size() && !before(alike[first], alike[end])) ++end;
      alike[kept++] = Mix(alike.subspan(first, end - first), member,
                          distributions, weights);
    }
    idle = kept == alike.size() ? idle + 1 : 1;
    alike = alike.first(kept);
  }
  return alike;
}

}  // namespace

void TakeHpOut(MonSet covered, State& state, Factors& factors) {
  ForEachMember(state, [&](Pokemon& mon) {
    if (!covered.Has(mon.id) || !mon.has_hp()) return;
    Distributions::Id& factor = factors[IndexOf(mon.id)];
    if (factor == 0) factor = mon.hp;
    mon.hp = 1;
  });
  for (int seat = 0; seat < kSeats; ++seat) {
    Battler& mon = state.at(seat);
    if (!covered.Has(mon.id)) continue;
    mon.hp_when_hurt = mon.hp_when_hurt != 0;
    mon.foe_damage = mon.foe_damage != 0;
  }
}

void PutHpIn(Side& side, int position, int hp) {
  side.at(position).hp = hp;
  if (position < side.slots && side.active[position].hp_when_hurt != 0)
    side.active[position].hp_when_hurt = hp;
}

bool TermTable::Add(State& state, Factors factors, double probability,
                    size_t max_states) {
  if (!factored()) return states_.Add(state, probability, max_states);
  TakeHpOut(covered_, state, factors);
  products_.push_back({states_.Add(state, probability), factors, probability});
  return true;
}

void TermTable::Seal(Distributions& distributions) {
  states_.Seal();
  if (products_.size() <= states_.size()) return;
  std::ranges::sort(products_, {}, &Product::state);
  std::vector<double> weights;
  auto kept = products_.begin();
  for (auto first = kept, end = kept; first != products_.end(); first = end) {
    while (end != products_.end() && end->state == first->state) ++end;
    for (const Product& product :
         end - first == 1 ? std::span(first, end)
                          : Merge({first, end}, distributions, weights)) {
      *kept++ = product;
    }
  }
  products_.erase(kept, products_.end());
}

void TermTable::Clear() {
  states_.Clear();
  products_ = {};
}

size_t TermTable::bytes() const {
  // While the list doubles, it holds its old products and its new ones.
  return states_.bytes() + 3 * products_.capacity() * sizeof(Product);
}

double TermTable::probability() const {
  long double sum = 0;
  states_.ForEachId([&](StateTable::Id id) { sum += states_.probability(id); });
  return static_cast<double>(sum);
}

std::vector<uint32_t> TermTable::Order() const {
  if (!factored()) return states_.RoughlySorted();
  std::vector<uint32_t> order(products_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(),
                    [&](uint32_t term) { return products_[term].probability; });
  return order;
}

double TermTable::Load(uint32_t term, const Distributions& distributions,
                       State& state, Factors& factors) const {
  factors = {};
  if (!factored()) {
    states_.Unpack(term, state);
    return states_.probability(term);
  }
  const Product& product = products_[term];
  states_.Unpack(product.state, state);
  for (Side& side : state.sides) {
    for (int position = 0; position < side.size; ++position) {
      const int member = IndexOf(side.at(position).id);
      const Distributions::Id factor = product.factors[member];
      if (factor != 0) PutHpIn(side, position, distributions.Lowest(factor));
      if (!Distributions::Certain(factor)) factors[member] = factor;
    }
  }
  return product.probability;
}

}  // namespace pokeround::internal
