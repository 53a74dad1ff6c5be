// Priors from a usage report, which gives the parts of sets one by one.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/usage.h"
#include "sim/agents/pool.h"
#include "sim/follow/priors.h"
#include "util/status_macros.h"

namespace pokeround::follow {
namespace {

using pokeround::internal::LikeliestSet;
using pokeround::internal::Share;
using pokeround::internal::Usage;
using Shares = std::vector<Share>;

// Of a part that has shown, though the report does not list it.
constexpr double kUnlisted = 0.001;

template <typename Id>
double ShareOf(const Shares& shares, Id id) {
  for (const Share& share : shares) {
    if (ToId(share.name) == IdOf(id)) return share.share;
  }
  return kUnlisted;
}

// The commonest few, or else the one that has shown.
template <typename Id>
Shares Options(const Shares& shares, Id shown, size_t most) {
  if (shown != Id::kNone)
    return {{std::string(NameOf(shown)), ShareOf(shares, shown)}};
  if (shares.empty()) return {{"", 1}};
  return {shares.begin(), shares.begin() + static_cast<ptrdiff_t>(
                                               std::min(most, shares.size()))};
}

// Takes one out, by its share.
Share TakeOne(Shares& shares, Dice& dice) {
  double rest = 0;
  for (const Share& share : shares) rest += share.share;
  rest *= pokeround::internal::DrawShare(dice);
  auto drawn = shares.begin();
  while (drawn + 1 != shares.end() && (rest -= drawn->share) >= 0) ++drawn;
  Share share = std::move(*drawn);
  shares.erase(drawn);
  return share;
}

// Those that have shown, and then others by their shares.
Shares DrawMoves(Shares others, const PokemonSet& shown, Dice& dice) {
  Shares moves;
  for (const Move move : shown.moves) {
    if (move == Move::kNone) break;
    moves.push_back({std::string(NameOf(move)), 1});
    std::erase_if(others, [&](const Share& other) {
      return ToId(other.name).starts_with(IdOf(move));
    });
  }
  while (moves.size() < kMaxMoves && !others.empty())
    moves.push_back(TakeOne(others, dice));
  return moves;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> Priors::AddUsage(
    std::string_view report, double weight) {
  POKEROUND_ASSIGN_OR_RETURN(std::vector<Usage> entries,
                             pokeround::internal::ReadUsageReport(report));
  size_t left_out = 0;
  absl::Status first;
  for (Usage& usage : entries) {
    usage.share = weight * std::max(usage.share, kUnlisted * kUnlisted);
    const auto set = LikeliestSet(rules().dex(), usage, /*level=*/100);
    const absl::Status status =
        set.ok() ? candidates_.Add(*set, usage.share) : set.status();
    first.Update(status);
    left_out += !status.ok();
    if (status.ok())
      usage_.emplace(rules().dex()[set->species].base_species,
                     std::move(usage));
  }
  if (left_out == entries.size()) return first;
  std::vector<std::string> warnings;
  if (left_out != 0)
    warnings.push_back(absl::StrCat(left_out, " species are left out, such as ",
                                    first.message()));
  return warnings;
}

std::vector<Priors::Entry> Priors::FromUsage(const PokemonSet& shown) const {
  constexpr size_t kMostSets = 100, kMostItems = 8, kMostSpreads = 24;
  struct Mix {
    double weight;
    const Usage* usage;
    Share ability, item, spread;
  };
  std::vector<Mix> mixes;
  const auto [first, last] =
      usage_.equal_range(rules().dex()[shown.species].base_species);
  for (auto entry = first; entry != last; ++entry) {
    const Usage& usage = entry->second;
    double weight = usage.share;
    for (const Move move : shown.moves)
      weight *= move != Move::kNone ? ShareOf(usage.moves, move) : 1;
    for (const Share& ability : Options(usage.abilities, shown.ability, 3)) {
      for (const Share& item : Options(usage.items, shown.item, kMostItems)) {
        for (const Share& spread :
             Options(usage.spreads, Item::kNone, kMostSpreads)) {
          mixes.push_back({weight * ability.share * item.share * spread.share,
                           &usage, ability, item, spread});
        }
      }
    }
  }
  std::ranges::stable_sort(mixes, std::greater(), &Mix::weight);
  std::vector<Entry> sets;
  Dice dice(static_cast<uint64_t>(shown.species));
  for (const Mix& mix : mixes) {
    if (sets.size() == kMostSets || !(mix.weight > 0)) break;
    Shares tera =
        Options(mix.usage->tera_types, shown.tera_type, kCountOf<Type>);
    const auto set =
        LikeliestSet(rules().dex(),
                     {.species = mix.usage->species,
                      .abilities = {mix.ability},
                      .items = {mix.item},
                      .moves = DrawMoves(mix.usage->moves, shown, dice),
                      .tera_types = {TakeOne(tera, dice)},
                      .spreads = {mix.spread}},
                     shown.training.level);
    if (set.ok() && CheckTeam(rules(), 1, {.members = {*set}, .size = 1}).ok())
      sets.push_back({*set, mix.weight});
  }
  // Together they weigh as much as one other set.
  double sum = 0;
  for (const Entry& entry : sets) sum += entry.weight;
  for (Entry& entry : sets) entry.weight /= sum;
  return sets;
}

}  // namespace pokeround::follow
