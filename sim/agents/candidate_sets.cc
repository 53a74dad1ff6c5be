#include "sim/agents/candidate_sets.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"
#include "sim/agents/pool.h"
#include "util/status_macros.h"

namespace pokeround {

absl::Status CandidateSets::Add(const PokemonSet& set, double weight,
                                bool merge) {
  constexpr double kHeaviest = 1e15;
  if (!(weight > 0 && weight <= kHeaviest))
    return absl::InvalidArgumentError(
        absl::StrCat("a weight is above 0 and at most 1e15, not ", weight));
  POKEROUND_RETURN_IF_ERROR(
      CheckTeam(*rules_, 1, {.members = {set}, .size = 1}));
  auto& entries = by_family_[rules_->dex()[set.species].base_species];
  const auto same =
      merge ? std::ranges::find(entries, set, &Entry::set) : entries.end();
  if (same != entries.end()) {
    same->weight += weight;
  } else {
    entries.push_back({set, weight});
  }
  running_totals_.push_back({set, total_weight() + weight});
  return absl::OkStatus();
}

std::span<const CandidateSets::Entry> CandidateSets::Of(Species species) const {
  const auto found = by_family_.find(rules_->dex()[species].base_species);
  return found == by_family_.end() ? std::span<const Entry>() : found->second;
}

const PokemonSet* CandidateSets::Draw(Dice& dice) const {
  if (running_totals_.empty()) return nullptr;
  return &std::ranges::lower_bound(running_totals_,
                                   internal::DrawShare(dice) * total_weight(),
                                   {}, &Entry::weight)
              ->set;
}

}  // namespace pokeround
