// Random teams. See docs/random_teams.md.

#ifndef POKEROUND_SIM_DEAL_DEALER_H_
#define POKEROUND_SIM_DEAL_DEALER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/teams/team.h"
#include "sim/dice.h"

namespace pokeround {
namespace internal {
class LegalSets;
class SetTable;

// Null unless `format` is a Random Battle. Read on first use, and kept for
// good.
const SetTable* SetTableOf(const Format& format);

// `format` if it is a Random Battle, or else the one of its game that is most
// like it.
std::optional<Format> RandomBattleFor(const Format& format);

// The commonest set of each species in that Random Battle, the strongest first.
// In another format they have its level, and those that it bans are left out.
std::vector<PokemonSet> CommonestSets(const Format& format);
}  // namespace internal

// Deals a Random Battle's teams, and random legal ones in any other format. Any
// number of threads may use one.
class Dealer {
 public:
  // An error if the rules leave no team to deal.
  static absl::StatusOr<Dealer> Of(const Format& format);

  // One that StandardRules(format.rules) can play.
  Team Deal(Dice& dice) const;

 private:
  Dealer() = default;

  const internal::SetTable* table_ = nullptr;
  const internal::LegalSets* legal_ = nullptr;
  int size_ = kMaxTeamSize;
  Team spare_;  // For rules so tight that a deal may run out of tries.
};

// Apart from the streams that the steps of a battle take.
inline Dice DiceForTeam(uint64_t seed, int side) {
  return Dice(seed, (uint64_t{1} << 62) + side);
}

// The team that `side` gets in a battle with this seed, when it brings none.
absl::StatusOr<Team> RandomTeam(const Format& format, uint64_t seed,
                                int side = 0);

}  // namespace pokeround

#endif  // POKEROUND_SIM_DEAL_DEALER_H_
