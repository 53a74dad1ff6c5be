// The odds that a move hits, and that a hit is critical.

#ifndef POKEROUND_MECHANICS_DAMAGE_ACCURACY_H_
#define POKEROUND_MECHANICS_DAMAGE_ACCURACY_H_

#include "mechanics/rules/active_move.h"
#include "mechanics/rules/position.h"

namespace pokeround {

// In percent, for a move that can miss. It may be over 100.
int HitChance(const Position& battle, const Battler& user,
              const Battler& target, const ActiveMove& move);

// Likewise for the later hits of a move that checks each, which round
// otherwise.
int LaterHitChance(const Position& battle, const Battler& user,
                   const Battler& target, const ActiveMove& move);

// A hit is critical once in this many; 0 if it never is. From Gen 3 on.
int CriticalOdds(const Position& battle, const Battler& user,
                 const Battler& target, const ActiveMove& move);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_DAMAGE_ACCURACY_H_
