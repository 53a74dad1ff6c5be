// What a player decides.

#ifndef POKEROUND_SIM_CHOICE_H_
#define POKEROUND_SIM_CHOICE_H_

#include <array>
#include <cstdint>

#include "mechanics/state/small_list.h"
#include "mechanics/state/state.h"

namespace pokeround {

enum class Gimmick : uint8_t {
  kNone,
  kMega,
  kUltraBurst,
  kZMove,
  kDynamax,
  kTera
};

// What one active slot does.
struct Option {
  enum class Kind : uint8_t { kPass, kMove, kSwitch };
  friend bool operator==(const Option&, const Option&) = default;

  Kind kind = Kind::kPass;
  // A move slot or a party position, from 0. A locked move, a recharge and
  // Struggle are all move 0.
  uint8_t index = 0;
  int8_t target = 0;  // 1 and 2 are foes, -1 and -2 its own side; 0 is none.
  Gimmick gimmick = Gimmick::kNone;
};

using OptionList = SmallList<Option, 64>;

// One side's whole decision. A side that waits gives the default.
struct Choice {
  friend bool operator==(const Choice&, const Choice&) = default;

  std::array<Option, kMaxSlots> slots;
  // At team preview: the party positions to bring, from 0, leads first.
  std::array<uint8_t, kMaxTeamSize> team = {};
  uint8_t team_size = 0;
};

using Choices = std::array<Choice, 2>;

}  // namespace pokeround

#endif  // POKEROUND_SIM_CHOICE_H_
