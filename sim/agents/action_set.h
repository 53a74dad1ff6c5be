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
#include "sim/engine/bits.h"
#include "sim/engine/options.h"

namespace pokeround::internal {

class ActionSet {
 public:
  ActionSet() = default;
  explicit ActionSet(const OptionList& options) {
    for (const Option& option : options) Add(ActionOf(option));
  }

  explicit ActionSet(const Menu& menu) {
    static_assert(ActionOf({Option::Kind::kMove, 1, -2, Gimmick::kMega}) ==
                  kFirstMoveAction + (kMaxMoves + 1) * Menu::kAimBits);
    Bits bits = menu.may_pass() << ActionOf({}) |
                menu.switches() << ActionOf({Option::Kind::kSwitch});
    menu.ForEachWayToMove([&](Gimmick gimmick, uint32_t aims) {
      bits |= Bits{aims} << ActionOf({Option::Kind::kMove, 0, -2, gimmick});
    });
    bits_ = bits;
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
    const uint64_t low_counts = RunningCounts(low);
    const uint64_t high_counts = high != 0 ? RunningCounts(high) : 0;
    const auto in_low = static_cast<int>(low_counts >> 56);
    const int skip = dice.Below(in_low + static_cast<int>(high_counts >> 56));
    return static_cast<int>(
        skip < in_low ? PlaceOfBit(low, low_counts, skip)
                      : 64 + PlaceOfBit(high, high_counts, skip - in_low));
  }

  // Turns the mask of `before` into this one's, where they differ.
  void UpdateMask(const ActionSet& before, uint8_t* mask) const {
    if (Word(0) != before.Word(0)) WriteMask<0, 64>(mask);
    if (Word(1) != before.Word(1)) WriteMask<64>(mask);
  }
  // kActions bytes, each 0 or 1.
  template <int kFirst = 0, int kEnd = kActions>
  void WriteMask(uint8_t* mask) const {
    const Bits bits = bits_;
    const auto write = [&](int first) {
      std::memcpy(mask + first, &kSpread[bits >> first & 0xff], 8);
    };
    for (int first = kFirst; first + 8 < kEnd; first += 8) write(first);
    write(kEnd - 8);
  }

 private:
  using Bits = unsigned __int128;
  using ByteTable = std::array<std::array<uint8_t, 8>, 256>;
  static_assert(kActions <= 8 * sizeof(Bits));

  // For each byte: its bits, one to a byte.
  static constexpr ByteTable kSpread = [] {
    ByteTable table = {};
    for (int byte = 0; byte < 256; ++byte) {
      for (int bit = 0; bit < 8; ++bit) table[byte][bit] = byte >> bit & 1;
    }
    return table;
  }();

  uint64_t Word(int n) const { return static_cast<uint64_t>(bits_ >> 64 * n); }

  Bits bits_ = 0;
};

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
