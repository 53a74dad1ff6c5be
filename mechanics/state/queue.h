// The actions that are still to come in a turn.

#ifndef POKEROUND_MECHANICS_STATE_QUEUE_H_
#define POKEROUND_MECHANICS_STATE_QUEUE_H_

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <utility>

#include "mechanics/dex/dex.h"
#include "mechanics/state/enum_set.h"
#include "mechanics/state/pokemon.h"

namespace pokeround {

// In the order in which they run.
enum class ActionKind : uint8_t {
  kNone,
  kReplace,      // A switch that was asked for in mid-turn or after a faint.
  kPrepareMove,  // Counter and Pursuit lie in wait.
  kRevive,
  kItemCheck,  // Champions' White Herb looks after each move.
  kArrive,     // Entry effects.
  kSwitch,
  kMegaEvolve,
  kDynamax,
  kTerastallize,
  kFocusMove,  // Focus Punch and its kin.
  kMove,
  kEndOfTurn,
  kCount,
};

enum class ActionFlag : uint8_t {
  kZMove,
  kMaxMove,
  kPrankster,
  kQuick,           // First in its priority bracket.
  kSlow,            // Last in its priority bracket.
  kPromoted,        // Next, whatever its priority: After You.
  kQuashed,         // After all other moves.
  kIgnoresAbility,  // As the ally's move did that is its cue.
  kCount,
};

// What a move was promoted to follow.
enum class Cue : uint8_t {
  kNone,
  kRound,
  kFirePledge,
  kGrassPledge,
  kWaterPledge
};

struct Action {
  bool Is(ActionFlag flag) const { return flags.Has(flag); }

  Move move = Move::kNone;
  int16_t speed = 0;
  ActionKind kind = ActionKind::kNone;
  uint8_t seat = 0;
  int8_t priority = 0;
  int8_t target = 0;           // A location; 0 if there is none to choose.
  MonId other = MonId::kNone;  // Who comes in, or who stood at `target`.
  EnumSet<ActionFlag, uint8_t> flags;
  Cue cue = Cue::kNone;
  Exit exit = Exit::kNone;  // Of the Pokémon that is replaced.
};

class Queue {
 public:
  // Each seat has at most a move, its preparation and a transformation.
  static constexpr int kCapacity = 13;

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == kCapacity; }
  Action* begin() { return actions_.data(); }
  Action* end() { return begin() + size_; }
  const Action* begin() const { return actions_.data(); }
  const Action* end() const { return begin() + size_; }
  ActionKind next_kind() const { return actions_[0].kind; }

  void Insert(Action* place, const Action& action) {
    assert(!full());
    for (Action* hole = end(); hole != place; --hole) hole[0] = hole[-1];
    *place = action;
    ++size_;
  }
  void Append(const Action& action) {
    assert(!full());
    actions_[size_++] = action;
  }
  Action Take(Action* place) {
    const Action action = *place;
    for (; place + 1 != end(); ++place) place[0] = place[1];
    *place = {};
    --size_;
    return action;
  }

  // Take(begin()). It moves blanks too, in runs of a length that is
  // predictable.
  Action TakeFirst() {
    constexpr int kRun = 4;
    const Action action = actions_[0];
    for (int i = 0; i < kRun; ++i) actions_[i] = actions_[i + 1];
    if (size_-- > kRun) [[unlikely]] {
      for (int i = kRun; i < size_; ++i) actions_[i] = actions_[i + 1];
      actions_[size_] = {};
    }
    return action;
  }

  const Action* Find(ActionKind kind, int seat) const {
    for (const Action& action : *this) {
      if (action.kind == kind && action.seat == seat) return &action;
    }
    return nullptr;
  }
  Action* Find(ActionKind kind, int seat) {
    const Action* found = std::as_const(*this).Find(kind, seat);
    return found != nullptr ? begin() + (found - begin()) : nullptr;
  }

 private:
  std::array<Action, kCapacity> actions_;
  uint16_t size_ = 0;
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_STATE_QUEUE_H_
