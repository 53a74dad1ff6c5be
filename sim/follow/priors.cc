#include "sim/follow/priors.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/reader.h"
#include "sim/agents/pool.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::follow {

absl::Status Priors::Add(const PokemonSet& set, double weight) {
  constexpr size_t kMostOfASpecies = 2000;
  const auto known = Of(set.species);
  if (known.size() >= kMostOfASpecies &&
      std::ranges::count(known, set, &Entry::set) == 0) {
    return absl::ResourceExhaustedError(
        absl::StrCat("a species has at most 2,000 different sets, and ",
                     NameOf(set.species), " has more"));
  }
  POKEROUND_RETURN_IF_ERROR(sets_.Add(set, weight, /*merge=*/true));
  return candidates_.Add(set, weight);
}

absl::StatusOr<std::vector<std::string>> Priors::AddFile(std::string_view bytes,
                                                         double weight) {
  POKEROUND_ASSIGN_OR_RETURN(
      const std::string text,
      DecodeText(bytes, pokeround::internal::kMaxUsageBytes));
  if (pokeround::internal::IsUsageReport(text)) return AddUsage(text, weight);
  POKEROUND_ASSIGN_OR_RETURN(const NamedTeam read,
                             ReadTeam(rules().dex(), bytes));
  POKEROUND_RETURN_IF_ERROR(CheckTeam(rules(), 1, read.team));
  std::vector<std::string> warnings = read.warnings;
  for (int i = 0; i < read.team.size; ++i) {
    const absl::Status added = Add(read.team.members[i], weight);
    if (absl::IsResourceExhausted(added)) {
      warnings.push_back(absl::StrCat("a set is left out: ", added.message()));
    } else {
      POKEROUND_RETURN_IF_ERROR(added);
    }
  }
  return warnings;
}

}  // namespace pokeround::follow
