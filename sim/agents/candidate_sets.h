// Sets that a foe may have, by species.

#ifndef POKEROUND_SIM_AGENTS_CANDIDATE_SETS_H_
#define POKEROUND_SIM_AGENTS_CANDIDATE_SETS_H_

#include <map>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "mechanics/rules/rules.h"
#include "mechanics/teams/team.h"
#include "sim/dice.h"

namespace pokeround {

class CandidateSets {
 public:
  struct Entry {
    PokemonSet set;
    double weight = 1;
  };

  // `rules` must outlive it.
  explicit CandidateSets(const Rules& rules) : rules_(&rules) {}

  // Refuses a set that the rules cannot play, and a weight that is not above 0.
  // With `merge`, an equal set gains the weight, which takes a search.
  absl::Status Add(const PokemonSet& set, double weight = 1,
                   bool merge = false);

  const Rules& rules() const { return *rules_; }
  // Those of all its formes.
  std::span<const Entry> Of(Species species) const;
  // Of any species, by weight. Null if there is none.
  const PokemonSet* Draw(Dice& dice) const;
  double total_weight() const {
    return running_totals_.empty() ? 0 : running_totals_.back().weight;
  }

 private:
  const Rules* rules_;
  std::map<Species, std::vector<Entry>> by_family_;
  std::vector<Entry> running_totals_;
};

namespace internal {

// A number from 0 up to 1.
inline double DrawShare(Dice& dice) {
  constexpr int kSteps = 1 << 30;
  return static_cast<double>(dice.Below(kSteps)) / kSteps;
}

}  // namespace internal
}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_CANDIDATE_SETS_H_
