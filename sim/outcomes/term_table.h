// A sum of terms: states without their HP, each with ways that HP can be.

#ifndef POKEROUND_SIM_OUTCOMES_TERM_TABLE_H_
#define POKEROUND_SIM_OUTCOMES_TERM_TABLE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "mechanics/rules/uncertain_hp.h"
#include "sim/outcomes/distributions.h"
#include "sim/outcomes/state_table.h"
#include "sim/outcomes/term.h"

namespace pokeround::internal {

// Each member's HP, by IndexOf. 0 for one whose HP stands in the state.
using Factors = std::array<Distributions::Id, kMembersOfBothTeams>;

inline int IndexOf(MonId id) {
  return SideOf(id) * kMaxTeamSize + MemberOf(id);
}

template <typename AnyState, typename Visit>
void ForEachMember(AnyState& state, Visit visit) {
  for (auto& side : state.sides) {
    for (int i = 0; i < side.size; ++i) visit(side.at(i));
  }
}

// Takes the HP of the `covered` out of `state`, and into `factors` where that
// does not hold it yet. Of their damage it leaves only whether there was any.
void TakeHpOut(MonSet covered, State& state, Factors& factors);
// Gives the member at that place of the party its HP back.
void PutHpIn(Side& side, int position, int hp);

// With nobody covered it is a plain table of states, and has no products.
class TermTable {
 public:
  struct Product {
    StateTable::Id state;
    Factors factors;
    double probability;
  };

  explicit TermTable(MonSet covered) : covered_(covered) {}

  bool factored() const { return !covered_.empty(); }
  // `state` is spoiled. False if the table is plain, and holds `max_states`
  // without this one.
  bool Add(State& state, Factors factors, double probability,
           size_t max_states);
  // Merges terms that differ in one Pokémon's HP at most. Nothing can be added
  // until it is cleared.
  void Seal(Distributions& distributions);
  void Clear();

  size_t size() const { return factored() ? products_.size() : states_.size(); }
  size_t bytes() const;
  double probability() const;

  // For Load: likeliest first, roughly.
  std::vector<uint32_t> Order() const;
  // With the lowest HP. Gives the term's probability.
  double Load(uint32_t term, const Distributions& distributions, State& state,
              Factors& factors) const;

  const StateTable& states() const { return states_; }
  // Once it is sealed, those of one state are next to each other.
  std::span<const Product> products() const { return products_; }

 private:
  const MonSet covered_;
  StateTable states_;
  std::vector<Product> products_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_OUTCOMES_TERM_TABLE_H_
