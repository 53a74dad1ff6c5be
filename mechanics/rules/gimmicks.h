// What Mega Evolution, Z-Power and Dynamax make of a Pokémon and its moves.

#ifndef POKEROUND_MECHANICS_RULES_GIMMICKS_H_
#define POKEROUND_MECHANICS_RULES_GIMMICKS_H_

#include "mechanics/dex/dex.h"
#include "mechanics/rules/active_move.h"
#include "mechanics/state/pokemon.h"

namespace pokeround {

// These give kNone where there is no such forme or move. None of them asks
// whether the side has used the gimmick up.
Species MegaFormeOf(const Dex& dex, const Battler& mon);
Species UltraFormeOf(const Battler& mon);
// A status move stays what it is.
Move ZMoveOf(const Dex& dex, const Battler& user, Move move);
Move MaxMoveOf(const Dex& dex, const Battler& user, const MoveData& move);

ActiveMove WithZPower(const Dex& dex, const Battler& user,
                      const ActiveMove& base);
ActiveMove AsMaxMove(const Dex& dex, const Battler& user,
                     const ActiveMove& base);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_GIMMICKS_H_
