// Dice for a calculator that follows one line of play.

#ifndef POKEROUND_SIM_CALC_PLAIN_LUCK_H_
#define POKEROUND_SIM_CALC_PLAIN_LUCK_H_

#include "sim/dice.h"

namespace pokeround::calc::internal {

// Moves hit, no other chance comes true, and the first of a tie goes first.
class PlainLuck final : public DiceOverride {
 public:
  PlainLuck() = default;
  // Rolls, and numbers of hits, are the lowest unless they are the `highest`.
  explicit PlainLuck(bool highest) : highest_(highest) {}

  int Decide(const Draw& draw) override {
    switch (draw.kind) {
      case DrawKind::kAccuracy:
        return 0;
      case DrawKind::kRoll:
        return highest_ ? 0 : draw.count - 1;
      case DrawKind::kHits:
        return highest_ ? draw.count - 1 : 0;
      default:
        return draw.is_chance ? 1 : 0;
    }
  }

 private:
  bool highest_ = false;
};

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_PLAIN_LUCK_H_
