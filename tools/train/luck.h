// What chance gave in one step, beyond what was to be expected. Its mean is 0,
// so taking it off a result leaves only less noise.

#ifndef POKEROUND_TOOLS_TRAIN_LUCK_H_
#define POKEROUND_TOOLS_TRAIN_LUCK_H_

#include "absl/functional/function_ref.h"
#include "sim/evaluation/evaluator.h"
#include "sim/search/result.h"

namespace pokeround::train {

// The first player's chance.
inline float ValueOf(const State& state, Evaluator& judge) {
  if (state.phase == Phase::kOver) return internal::ResultOf(state);
  const State* place = &state;
  float value = 0;
  judge.Evaluate({&place, 1}, {&value, 1});
  return value;
}

// The first player's. If the choices were drawn too, `choose` draws them again.
inline float LuckOf(const Rules& rules, const State& before, const State& after,
                    Evaluator& judge, absl::FunctionRef<Choices()> choose,
                    Dice& dice) {
  constexpr int kSamples = 12;
  float luck = ValueOf(after, judge);
  for (int i = 0; i < kSamples; ++i) {
    State other = before;
    AdvanceUnchecked(rules, other, choose(), dice, nullptr, nullptr);
    luck -= ValueOf(other, judge) / kSamples;
  }
  return luck;
}

}  // namespace pokeround::train

#endif  // POKEROUND_TOOLS_TRAIN_LUCK_H_
