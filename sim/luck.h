// Dice that answer every draw of a kind from one number, as the referee makes
// Showdown's do. A result then depends on neither the order nor the number of
// draws.

#ifndef POKEROUND_SIM_LUCK_H_
#define POKEROUND_SIM_LUCK_H_

#include <cstdint>

#include "sim/dice.h"

namespace pokeround {

class Luck final : public DiceOverride {
 public:
  static constexpr int kRange = 65536;

  // `number` is below kRange: 0 gives the first outcome, kRange - 1 the last.
  void Set(DrawKind kind, int number) { numbers_[kind] = number; }
  void ReverseTies(bool reverse) {
    Set(DrawKind::kTie, reverse ? kRange - 1 : 0);
  }

  int Decide(const Draw& draw) override {
    int64_t rest = int64_t{numbers_[draw.kind]} * draw.total / kRange;
    int outcome = 0;
    while (rest >= draw.Weight(outcome)) rest -= draw.Weight(outcome++);
    return outcome;
  }

 private:
  EnumArray<DrawKind, int> numbers_;
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_LUCK_H_
