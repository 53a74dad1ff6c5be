// A slot's actions as bits. What a random player may do is too irregular for
// branches to predict, so picks and masks take none.

#ifndef POKEROUND_SIM_AGENTS_ACTION_SET_H_
#define POKEROUND_SIM_AGENTS_ACTION_SET_H_

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "sim/agents/observation.h"
#include "sim/battle.h"
#include "sim/choice.h"
#include "sim/dice.h"

namespace pokeround::internal {

class ActionSet {
 public:
  ActionSet() = default;
  explicit ActionSet(const OptionList& options) {
    Pair words = {};
    for (const Option& option : options) words |= kBitOfKey[KeyOf(option)];
    bits_ = Bits{words[1]} << 64 | words[0];
  }

  // Takes any number.
  bool Has(int action) const {
    return static_cast<unsigned>(action) < kActions &&
           (bits_ >> action & 1) != 0;
  }
  void Add(int action) { bits_ |= Bits{1} << action; }
  void PassIfEmpty() { bits_ |= Bits{bits_ == 0} << ActionOf({}); }

  // One of them, evenly. It must not be empty.
  int Pick(Dice& dice) const {
    const uint64_t low = Word(0), high = Word(1);
    const Pair counts = CountInBytes(Pair{low, high});
    // Each byte counts the bits up to the end of that byte.
    const uint64_t low_sums = counts[0] * kOnes, high_sums = counts[1] * kOnes;
    const auto in_low = static_cast<int>(low_sums >> 56);
    int skip = dice.Below(in_low + static_cast<int>(high_sums >> 56));
    const bool is_high = skip >= in_low;
    const uint64_t word = is_high ? high : low;
    const uint64_t sums = is_high ? high_sums : low_sums;
    skip -= is_high ? in_low : 0;
    // The top bit of a byte survives if its sum is more than `skip`.
    constexpr uint64_t kTops = 0x80 * kOnes;
    const int shift =
        std::countr_zero(((sums | kTops) - (skip + 1) * kOnes) & kTops) - 7;
    skip -= static_cast<int>(sums << 8 >> shift & 0xff);
    return 64 * is_high + shift + kPlaces[word >> shift & 0xff][skip];
  }

  // kActions bytes, each 0 or 1.
  void WriteMask(uint8_t* mask) const {
    const Bits bits = bits_;
    const auto write = [&](int first) {
      std::memcpy(mask + first, &kSpread[bits >> first & 0xff], 8);
    };
    for (int first = 0; first + 8 < kActions; first += 8) write(first);
    write(kActions - 8);
  }

 private:
  using Bits = unsigned __int128;
  using Pair = uint64_t __attribute__((vector_size(16)));
  using ByteTable = std::array<std::array<uint8_t, 8>, 256>;
  static_assert(kActions <= 8 * sizeof(Bits));

  static constexpr uint64_t kOnes = 0x0101010101010101;
  // For each byte: its bits, one to a byte; and the places of those that are 1.
  static constexpr ByteTable kSpread = [] {
    ByteTable table = {};
    for (int byte = 0; byte < 256; ++byte) {
      for (int bit = 0; bit < 8; ++bit) table[byte][bit] = byte >> bit & 1;
    }
    return table;
  }();
  static constexpr ByteTable kPlaces = [] {
    ByteTable table = {};
    for (int byte = 0; byte < 256; ++byte) {
      for (int bit = 0, found = 0; bit < 8; ++bit) {
        if ((byte >> bit & 1) != 0) table[byte][found++] = bit;
      }
    }
    return table;
  }();

  // 4 * kind + 8 * index + (target mod 8) + 32 * gimmick, which no two options
  // share, in one multiplication.
  static constexpr uint32_t KeyOf(Option option) {
    static_assert(std::endian::native == std::endian::little);
    return (std::bit_cast<uint32_t>(option) & 0xff07ffff) * 0x04080120 >> 24;
  }
  static const std::array<Pair, 256> kBitOfKey;

  static Pair CountInBytes(Pair words) {
    words -= words >> 1 & 0x55 * kOnes;
    words = (words & 0x33 * kOnes) + (words >> 2 & 0x33 * kOnes);
    return (words + (words >> 4)) & 0x0f * kOnes;
  }

  uint64_t Word(int n) const { return static_cast<uint64_t>(bits_ >> 64 * n); }

  Bits bits_ = 0;
};

inline constexpr std::array<ActionSet::Pair, 256> ActionSet::kBitOfKey = [] {
  std::array<Pair, 256> table = {};
  for (int action = 0; action < kActions; ++action) {
    const uint64_t bit = uint64_t{1} << action % 64;
    table[KeyOf(OptionOf(action))] = action < 64 ? Pair{bit, 0} : Pair{0, bit};
  }
  return table;
}();

using ActionSets = std::array<ActionSet, kSeats>;

// Masks cannot say that two actions exclude each other, so the second gives
// way.
inline void Reconcile(const State& state, int side, const ActionSets& offered,
                      Choice& choice) {
  Option plain = choice.slots[1];
  plain.gimmick = Gimmick::kNone;
  for (const int slot : {1, 0}) {
    const auto fits = [&](int action) {
      if (!offered[2 * side + slot].Has(action)) return false;
      Choice changed = choice;
      changed.slots[slot] = OptionOf(action);
      if (!OptionsFit(state, side, changed)) return false;
      choice = changed;
      return true;
    };
    if (slot == 1 && fits(ActionOf(plain))) return;
    for (int action = 0; action < kActions; ++action) {
      if (fits(action)) return;
    }
  }
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_AGENTS_ACTION_SET_H_
