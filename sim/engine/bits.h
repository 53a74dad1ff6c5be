// Counting and picking the bits of a word, with no branch and on any processor.

#ifndef POKEROUND_SIM_ENGINE_BITS_H_
#define POKEROUND_SIM_ENGINE_BITS_H_

#include <array>
#include <bit>
#include <cstdint>

namespace pokeround::internal {

inline constexpr uint64_t kEachByte = 0x0101'0101'0101'0101;

// Each byte counts the bits up to the end of that byte, so the last has all.
constexpr uint64_t RunningCounts(uint64_t word) {
  word -= word >> 1 & 0x55 * kEachByte;
  word = (word & 0x33 * kEachByte) + (word >> 2 & 0x33 * kEachByte);
  return ((word + (word >> 4)) & 0x0f * kEachByte) * kEachByte;
}

// For each byte, the places of its bits.
inline constexpr auto kPlacesInByte = [] {
  std::array<std::array<uint8_t, 8>, 256> table = {};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0, found = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][found++] = bit;
    }
  }
  return table;
}();

// The place of the bit that has `skip` others below it. `counts` is its
// RunningCounts.
inline unsigned PlaceOfBit(uint64_t word, uint64_t counts, unsigned skip) {
  // The top bit of a byte survives if its count is more than `skip`.
  constexpr uint64_t kTops = 0x80 * kEachByte;
  const unsigned shift =
      std::countr_zero(((counts | kTops) - (skip + 1) * kEachByte) & kTops) &
      56;
  return shift + kPlacesInByte[word >> shift & 0xff]
                              [skip - (counts << 8 >> shift & 0xff)];
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_ENGINE_BITS_H_
