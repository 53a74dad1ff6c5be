// The clauses of the older tiers against what one set may combine, most of them
// with Baton Pass.

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/legality/validator.h"

namespace pokeround::internal {
namespace {

struct Pairing {
  std::string_view rule;
  bool with_baton_pass;
  std::string_view group, other_group;
  std::string_view words;
  int most = 0;  // Of `group`.
};

constexpr Pairing kPairings[] = {
    {"batonpassstatclause", true, "boosts", "", "a way to raise its stats"},
    {"batonpassstattrapclause", true, "boostsortraps", "",
     "a way to raise its stats or to trap"},
    {"batonpasstrapclause", true, "passedtraps", "", "a way to trap"},
    {"speedpassclause", true, "passedspeed", "", "a way to raise its Speed"},
    {"oneboostpasserclause", true, "countedboosts", "",
     "several ways to raise its stats", 1},
    {"batonpassclause", true, "speedboosts", "otherboosts",
     "ways to raise both its Speed and another stat"},
    {"accuracytrapclause", false, "traps", "accuracydrops",
     "both a way to trap and a way to lower accuracy"},
};

}  // namespace

void Validator::CheckPairings(std::span<const Entrant> team,
                              std::vector<TeamProblem>& problems) const {
  const auto count = [&](const PokemonSet& set, std::string_view name) {
    const Fields& group = edition_.Group(name);
    const auto in = [](std::string_view ids, auto id) {
      return static_cast<int>(id) != 0 && HasWord(ids, IdOf(id));
    };
    return std::ranges::count_if(set.moves,
                                 [&](Move id) { return in(group[2], id); }) +
           in(group[3], set.item) + in(group[4], set.ability);
  };
  for (const Pairing& pairing : kPairings) {
    if (!table_.Has(pairing.rule)) continue;
    int passers = 0;
    for (int place = 0; place < std::ssize(team); ++place) {
      const PokemonSet& set = team[place].set;
      if (pairing.with_baton_pass &&
          std::ranges::count(set.moves, Move::kBatonPass) == 0) {
        continue;
      }
      const auto ways = count(set, pairing.group);
      if (ways == 0 || (!pairing.other_group.empty() &&
                        count(set, pairing.other_group) == 0)) {
        continue;
      }
      if (ways <= pairing.most && ++passers == 1) continue;
      problems.push_back(
          {place, TeamProblem::Cause::kClause,
           absl::StrCat(
               NameOf(set.species),
               ways <= pairing.most ? " is the second to have " : " has ",
               pairing.with_baton_pass ? "Baton Pass with " : "",
               ways <= pairing.most ? "a way to raise its stats"
                                    : pairing.words,
               ", which ", FindCatalogRule(pairing.rule)->name, " bans.")});
    }
  }
}

}  // namespace pokeround::internal
