// A Random Battle's sets as stand-ins for a format's own.

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "mechanics/legality/validate.h"
#include "sim/deal/dealer.h"
#include "sim/deal/set_table.h"

namespace pokeround::internal {
namespace {

bool IsBanned(const Format& format, const PokemonSet& set) {
  using enum TeamProblem::Cause;
  return std::ranges::any_of(
      ValidateTeam(format, {{.members = {set}, .size = 1}}),
      [](const TeamProblem& problem) {
        return problem.cause == kBan || problem.cause == kAbsent;
      });
}

}  // namespace

std::optional<Format> RandomBattleFor(const Format& format) {
  if (format.random_teams) return format;
  for (const int slots : {format.slots, 1}) {
    for (const Format& other : AllFormats()) {
      if (other.rules.game == format.rules.game && other.slots == slots &&
          SetTableOf(other) != nullptr) {
        return other;
      }
    }
  }
  return std::nullopt;
}

std::vector<PokemonSet> CommonestSets(const Format& format) {
  const std::optional<Format> random = RandomBattleFor(format);
  const SetTable* table = random ? SetTableOf(*random) : nullptr;
  if (table == nullptr) return {};
  const Dex& dex = DexOf(format.rules);
  // Formes that only look different are one.
  const auto likeness = [&](Species species) {
    const SpeciesData& data = dex[species];
    return std::tuple(data.base_species, data.types, data.base_stats.values);
  };
  std::map<decltype(likeness({})), const SetTable::Entry*> commonest;
  for (const SetTable::Entry& entry : table->entries()) {
    const SetTable::Entry*& best = commonest[likeness(entry.set.species)];
    if (best == nullptr || entry.count > best->count) best = &entry;
  }
  std::vector<PokemonSet> sets;
  for (const auto& [kind, entry] : commonest) sets.push_back(entry->set);
  // A Random Battle gives the stronger the lower levels.
  std::ranges::stable_sort(
      sets, {}, [](const PokemonSet& set) { return set.training.level; });
  if (format.random_teams) return sets;
  for (PokemonSet& set : sets) set.training.level = format.level;
  std::erase_if(sets,
                [&](const PokemonSet& set) { return IsBanned(format, set); });
  return sets;
}

}  // namespace pokeround::internal
