// How far apart two spellings are, for "did you mean" suggestions.

#ifndef POKEROUND_UTIL_EDIT_DISTANCE_H_
#define POKEROUND_UTIL_EDIT_DISTANCE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace pokeround {

// Insertions, deletions, replacements and swaps of neighbours cost one each.
// Only the first 64 bytes of each count. Every unknown name is held against a
// whole vocabulary, so this is Hyyrö's bit-parallel method: a column of the
// usual table is two words, the cells that rise and those that fall.
inline size_t EditDistance(std::string_view a, std::string_view b) {
  a = a.substr(0, 64);
  b = b.substr(0, 64);
  if (a.empty()) return b.size();
  std::array<uint64_t, 256> places = {};
  for (size_t i = 0; i < a.size(); ++i)
    places[static_cast<uint8_t>(a[i])] |= uint64_t{1} << i;

  const size_t last = a.size() - 1;
  size_t distance = a.size();
  uint64_t rises = ~uint64_t{0}, falls = 0, level = 0, matched = 0;
  for (const char letter : b) {
    const uint64_t matches = places[static_cast<uint8_t>(letter)];
    const uint64_t swaps =
        (~level & matches) << 1 & std::exchange(matched, matches);
    level = (((matches & rises) + rises) ^ rises) | matches | falls | swaps;
    const uint64_t grew = falls | ~(level | rises), shrank = level & rises;
    distance = distance + (grew >> last & 1) - (shrank >> last & 1);
    rises = shrank << 1 | ~(level | grew << 1 | 1);
    falls = (grew << 1 | 1) & level;
  }
  return distance;
}

}  // namespace pokeround

#endif  // POKEROUND_UTIL_EDIT_DISTANCE_H_
