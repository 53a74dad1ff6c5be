// A question to all four move slots at once, since the answer is anyone's
// guess.

#ifndef POKEROUND_SIM_ENGINE_SLOT_LANES_H_
#define POKEROUND_SIM_ENGINE_SLOT_LANES_H_

#include <bit>
#include <cstddef>
#include <cstdint>

#include "mechanics/state/pokemon.h"

namespace pokeround::internal {

// Each has the move in its low half, then the PP.
using SlotLanes = int32_t __attribute__((vector_size(sizeof(MoveSlots))));
static_assert(offsetof(MoveSlot, pp) == 2 &&
              std::endian::native == std::endian::little);

inline SlotLanes LanesOf(const MoveSlots& moves) {
  return std::bit_cast<SlotLanes>(moves);
}

// A bit for each lane in which a comparison holds.
inline int SlotsWhere(SlotLanes holds) {
  using Bits = bool __attribute__((ext_vector_type(kMaxMoves)));
  return __builtin_bit_cast(uint8_t, __builtin_convertvector(holds, Bits)) & 15;
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_ENGINE_SLOT_LANES_H_
