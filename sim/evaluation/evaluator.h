// What a search asks about the positions that it reaches. See docs/search.md.

#ifndef POKEROUND_SIM_EVALUATION_EVALUATOR_H_
#define POKEROUND_SIM_EVALUATION_EVALUATOR_H_

#include <array>
#include <functional>
#include <memory>
#include <span>

#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/battle.h"

namespace pokeround {

// A position whose options are to be weighed.
struct OptionPriors {
  static constexpr int kMostOptions = 64;

  const State* state = nullptr;
  OptionTable options;
  // For each of `options`: the logarithm of its odds, against the seat's
  // others.
  std::array<std::array<float, kMostOptions>, kSeats> scores;
  // The same for a naive player, who mostly takes the hardest hit.
  std::array<std::array<float, kMostOptions>, kSeats> habits = {};
};

// One thread at a time may use it. No state is at team preview or over.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // The first player's chance to win, for each state.
  virtual void Evaluate(std::span<const State* const> states,
                        std::span<float> values) = 0;
  // Fills in the scores, and may fill in the habits.
  virtual void Weigh(std::span<OptionPriors> positions) = 0;
};

// Makes one for each thread. The rules outlive it.
using EvaluatorFactory =
    std::function<std::unique_ptr<Evaluator>(const Rules&)>;

// The nets that ship: one for singles, and one for doubles.
std::unique_ptr<Evaluator> LearnedEvaluator(const Rules& rules);
// A weighted sum of a few of the nets' features.
std::unique_ptr<Evaluator> HandMadeEvaluator(const Rules& rules);

}  // namespace pokeround

#endif  // POKEROUND_SIM_EVALUATION_EVALUATOR_H_
