#include "sim/follow/priors.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/reader.h"
#include "sim/agents/pool.h"
#include "sim/deal/dealer.h"
#include "sim/deal/set_table.h"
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

std::shared_ptr<const Priors> OrDefault(std::shared_ptr<const Priors> priors,
                                        const Format& format) {
  if (priors != nullptr &&
      (!format.random_teams || priors->candidates().total_weight() > 0))
    return priors;
  const Rules& rules = StandardRules(format.rules);
  const pokeround::internal::SetTable* table =
      pokeround::internal::SetTableOf(format);
  if (table == nullptr) return std::make_shared<Priors>(rules);
  using Key = std::pair<const void*, const Rules*>;
  static absl::NoDestructor<std::mutex> mutex;
  static absl::NoDestructor<std::map<Key, std::shared_ptr<const Priors>>> built;
  const std::scoped_lock lock(*mutex);
  std::shared_ptr<const Priors>& kept = (*built)[{table, &rules}];
  if (kept == nullptr) {
    auto dealt = std::make_shared<Priors>(rules);
    // A set that a plugin has made unplayable cannot turn up.
    for (const auto& entry : table->entries())
      dealt->Add(entry.set, entry.count).IgnoreError();
    kept = std::move(dealt);
  }
  return kept;
}

std::shared_ptr<const Priors> OrStandIns(std::shared_ptr<const Priors> priors,
                                         const Format& format) {
  if (format.random_teams) return OrDefault(std::move(priors), format);
  if (priors != nullptr && priors->candidates().total_weight() > 0)
    return priors;
  std::optional<Format> random = pokeround::internal::RandomBattleFor(format);
  if (!random) return priors;
  random->rules = format.rules;
  return OrDefault(nullptr, *random);
}

}  // namespace pokeround::follow
