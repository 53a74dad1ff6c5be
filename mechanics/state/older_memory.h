// What only Gens 1 to 5 remember. It is all 0 in later games.

#ifndef POKEROUND_MECHANICS_STATE_OLDER_MEMORY_H_
#define POKEROUND_MECHANICS_STATE_OLDER_MEMORY_H_

#include <array>
#include <cstdint>
#include <utility>

#include "mechanics/dex/dex.h"
#include "mechanics/state/enum_set.h"
#include "mechanics/state/volatiles.h"

namespace pokeround::internal {

// The range of a fresh sleep's count.
constexpr std::pair<int, int> SleepCountsIn(int generation) {
  return {generation == 1 ? 1 : 2, generation <= 2   ? 7
                                   : generation <= 4 ? 5
                                                     : 4};
}

// The chance that all Quick Claws work in a turn, where a game has that.
constexpr Fraction QuickClawOddsIn(int generation) {
  return generation == 2   ? Fraction{15, 64}
         : generation == 3 ? Fraction{1, 5}
                           : Fraction{};
}

enum class SeatMark : uint8_t {
  // Its Pokémon keeps the sport up, until it leaves without Baton Pass.
  kMudSport,
  kWaterSport,
  // Until the turn ends.
  kBeatUp,
  kFollowMe,
  // Gen 4: by U-turn, which Intimidate notices. Gen 1: by any move.
  kBrokenSubstitute,
  // Gen 1. These outlast a switch.
  kNoSelection,      // Binding or Haze has wiped the selected move.
  kSelectedCounter,  // As the foe's game sees it.
  kCounterable,      // The last move used from here.
  kCount,
};

// For Mirror Move in Gens 3 and 4: who has hit a Pokémon, the latest first, and
// with which move.
class Blows {
 public:
  // In place of a move slot.
  static constexpr int kNotItsOwn = 4, kHasLeft = 5;

  bool empty() const { return bits_ == 0; }
  int latest_seat() const { return bits_ & kSeatMask; }
  int latest_slot() const { return SlotOf(bits_); }

  void Add(int seat, int slot) {
    KeepIf([=](int entry) { return (entry & kSeatMask) != seat; });
    bits_ = (bits_ << kBits | EntryOf(seat, slot)) & ((1 << kMost * kBits) - 1);
  }
  void NoteLeaving(int seat) {
    for (int shift = 0; bits_ >> shift != 0; shift += kBits) {
      if ((bits_ >> shift & kSeatMask) != seat) continue;
      bits_ = (bits_ & ~(kMask << shift)) | EntryOf(seat, kHasLeft) << shift;
    }
  }
  void ForgetThoseWhoLeft() {
    KeepIf([](int entry) { return SlotOf(entry) != kHasLeft; });
  }

 private:
  static constexpr int kMost = 3, kBits = 5, kMask = (1 << kBits) - 1,
                       kSeatMask = 3;
  static int EntryOf(int seat, int slot) { return (slot + 1) << 2 | seat; }
  static int SlotOf(int entry) { return ((entry & kMask) >> 2) - 1; }

  template <typename Test>
  void KeepIf(Test test) {
    int kept = 0;
    for (int shift = (kMost - 1) * kBits; shift >= 0; shift -= kBits) {
      const int entry = bits_ >> shift & kMask;
      if (entry != 0 && test(entry)) kept = kept << kBits | entry;
    }
    bits_ = kept;
  }

  uint16_t bits_;
};

struct OlderMemory {
  // By seat.
  union {
    // Gen 1: the move that was selected last, by any Pokémon of that side.
    // Gen 2: the last move as Encore sees it.
    std::array<Move, 4> moves = {};
    std::array<Blows, 4> blows;
  };
  std::array<EnumSet<SeatMark, uint8_t>, 4> marks;
  EnumSet<MonId, uint16_t> knocked_off;  // Gens 3 and 4: it can take no item.
  union {
    uint16_t last_damage = 0;           // Gen 1: of any hit, by anyone.
    EnumSet<MonId, uint16_t> sketched;  // Gens 3 and 4: it has used Sketch.
  };
};

// Gens 1 and 2 keep this where later games keep an ability's memory.
struct GameBoyCounts {
  // Toxic's count plus 1, once it has outlived the status; else 0.
  uint8_t toxic;
  // Gen 1: how many more times than its status implies paralysis has cut its
  // Speed, and a burn its Attack.
  int8_t speed_cuts, attack_cuts;
  uint8_t uncapped;  // Gen 1: a bit for each Stat that was lowered to over 999.
};

// Gen 1 keeps this where later games keep an item's memory.
struct Gen1Run {
  uint16_t damage;     // Of each turn of its binding move.
  uint8_t accuracy;    // Of its rampage or its Rage, in 256ths; 0 at first.
  uint8_t cursor : 4;  // The move slot that it selected last.
  uint8_t disabled_slot : 4;  // While it is disabled.
};

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_STATE_OLDER_MEMORY_H_
