// Whether the moves that an egg needs from its father can all come from one.

#ifndef POKEROUND_MECHANICS_LEGALITY_BREEDING_H_
#define POKEROUND_MECHANICS_LEGALITY_BREEDING_H_

#include <span>

#include "mechanics/legality/edition.h"

namespace pokeround::internal {

// The father may be bred for them in turn, once.
bool HasAFather(const Edition& edition, const Dex& dex, Species child,
                int generation, std::span<const Move> moves);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_LEGALITY_BREEDING_H_
