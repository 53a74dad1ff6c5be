// The sets that foes are expected to have, before a battle shows anything.

#ifndef POKEROUND_SIM_FOLLOW_PRIORS_H_
#define POKEROUND_SIM_FOLLOW_PRIORS_H_

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/teams/usage.h"
#include "sim/agents/candidate_sets.h"

namespace pokeround::follow {

class Priors {
 public:
  using Entry = CandidateSets::Entry;

  // `rules` must outlive it.
  explicit Priors(const Rules& rules) : sets_(rules), candidates_(rules) {}

  // As CandidateSets::Add. Equal sets are one entry.
  absl::Status Add(const PokemonSet& set, double weight = 1);
  // What a file holds: a team in any form, or Smogon's usage
  // report as text or JSON. Returns warnings. After an error nothing is added.
  absl::StatusOr<std::vector<std::string>> AddFile(std::string_view bytes,
                                                   double weight = 1);

  const Rules& rules() const { return sets_.rules(); }
  std::span<const Entry> Of(Species species) const { return sets_.Of(species); }
  // The likeliest sets that usage makes up for a species, among those with the
  // ability, item, moves and Tera type of `shown` where these are not kNone.
  std::vector<Entry> FromUsage(const PokemonSet& shown) const;
  bool HasUsage(Species species) const {
    return usage_.contains(rules().dex()[species].base_species);
  }
  // The sets that were added, and the likeliest of each species in usage.
  const CandidateSets& candidates() const { return candidates_; }

 private:
  absl::StatusOr<std::vector<std::string>> AddUsage(std::string_view report,
                                                    double weight);

  CandidateSets sets_, candidates_;
  std::multimap<Species, pokeround::internal::Usage> usage_;  // By family.
};

// `priors`, unless they are null or empty. Then a Random Battle has the sets
// that it deals, and any other format has none.
std::shared_ptr<const Priors> OrDefault(std::shared_ptr<const Priors> priors,
                                        const Format& format);

// `priors`, unless they are null or empty. Then the sets of the game's Random
// Battle stand in for them in any format, as they at least have real moves.
std::shared_ptr<const Priors> OrStandIns(std::shared_ptr<const Priors> priors,
                                         const Format& format);

// For adding to priors without changing the beliefs that already rest on them.
inline Priors& Unshared(std::shared_ptr<Priors>& priors) {
  if (priors.use_count() > 1) priors = std::make_shared<Priors>(*priors);
  return *priors;
}

}  // namespace pokeround::follow

#endif  // POKEROUND_SIM_FOLLOW_PRIORS_H_
