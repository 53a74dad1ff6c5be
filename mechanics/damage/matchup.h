// How a move's type meets its target.

#ifndef POKEROUND_MECHANICS_DAMAGE_MATCHUP_H_
#define POKEROUND_MECHANICS_DAMAGE_MATCHUP_H_

#include "mechanics/rules/active_move.h"
#include "mechanics/rules/position.h"

namespace pokeround {

// As a power of two; an immunity counts as neutral.
inline int ChartValue(const Dex& dex, Type attack, Type defender) {
  const Matchup matchup = dex.matchups[attack][defender];
  return matchup == Matchup::kImmune ? 0 : static_cast<int>(matchup);
}

bool ImmuneToType(const Position& battle, const Battler& target, Type type);
bool ImmuneToMove(const Position& battle, const Battler& target,
                  const ActiveMove& move);

// Whether its types keep a status off it.
bool ImmuneToStatus(const Position& battle, const Battler& target,
                    Status status);

struct TypeResult {
  int effectiveness;  // A power of two, from -6 to 6.
  bool shielded;      // See HitRecord.
};
TypeResult TypeEffectiveness(const Position& battle, const Battler& user,
                             const Battler& target, const ActiveMove& move);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_DAMAGE_MATCHUP_H_
