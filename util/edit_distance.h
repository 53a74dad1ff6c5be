// How far apart two spellings are, for "did you mean" suggestions.

#ifndef POKEROUND_UTIL_EDIT_DISTANCE_H_
#define POKEROUND_UTIL_EDIT_DISTANCE_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace pokeround {

// Insertions, deletions, replacements and swaps of neighbours cost one each.
// Only the first 64 bytes of each count. Every unknown word is held against a
// whole vocabulary, so this is Hyyrö's bit-parallel method: a column of the
// usual table is two words, the cells that rise and those that fall.
class EditDistanceFrom {
 public:
  explicit EditDistanceFrom(std::string_view word)
      : size_(std::min(word.size(), kMostBytes)) {
    for (size_t i = 0; i < size_; ++i)
      places_[static_cast<uint8_t>(word[i])] |= uint64_t{1} << i;
  }

  // The distance, or `too_far` if that is less.
  size_t To(std::string_view name, size_t too_far = kMostBytes) const {
    size_t left = std::min(name.size(), kMostBytes);
    if (size_ == 0) return std::min(left, too_far);
    if (left >= size_ + too_far) return too_far;
    const size_t last = size_ - 1;
    size_t distance = size_;
    uint64_t rises = ~uint64_t{0}, falls = 0, level = 0, matched = 0;
    // Each letter that is left can take one off at most.
    for (const char* letter = name.data();
         left > 0 && distance < too_far + left; --left, ++letter) {
      const uint64_t matches = places_[static_cast<uint8_t>(*letter)];
      const uint64_t swaps =
          (~level & matches) << 1 & std::exchange(matched, matches);
      level = (((matches & rises) + rises) ^ rises) | matches | falls | swaps;
      const uint64_t grew = falls | ~(level | rises), shrank = level & rises;
      distance = distance + (grew >> last & 1) - (shrank >> last & 1);
      rises = shrank << 1 | ~(level | grew << 1 | 1);
      falls = (grew << 1 | 1) & level;
    }
    return std::min(distance, too_far);
  }

 private:
  static constexpr size_t kMostBytes = 64;

  size_t size_;
  std::array<uint64_t, 256> places_ = {};  // Of each letter in the word.
};

inline size_t EditDistance(std::string_view a, std::string_view b) {
  return EditDistanceFrom(a).To(b);
}

}  // namespace pokeround

#endif  // POKEROUND_UTIL_EDIT_DISTANCE_H_
