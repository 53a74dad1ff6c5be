// How naive a foe is, judged by the choices that it has made.

#ifndef POKEROUND_SIM_BOT_FOE_MODEL_H_
#define POKEROUND_SIM_BOT_FOE_MODEL_H_

#include <array>
#include <span>

#include "sim/agents/knowledge.h"
#include "sim/search/solver.h"

namespace pokeround::internal {

class FoeModel {
 public:
  // For SolveOptions: the mean of what it may be.
  double naivety() const;

  // `answers` are what a search with `assumed` naivety expected of a turn, and
  // `seen` is what the foe's seats then did. With `fell`, one of them fainted,
  // so a newcomer need not be a switch.
  void Learn(std::span<const RatedChoice> answers, double assumed,
             std::span<const Recap> seen, bool fell);

 private:
  static constexpr std::array kNaiveties = {0.0, 0.2, 0.4, 0.6, 0.8, 0.95};

  std::array<double, kNaiveties.size()> chances_ = {0.25, 0.2,  0.15,
                                                    0.15, 0.15, 0.1};
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_BOT_FOE_MODEL_H_
