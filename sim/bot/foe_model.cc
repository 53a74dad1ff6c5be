#include "sim/bot/foe_model.h"

#include <algorithm>
#include <numeric>

namespace pokeround::internal {

double FoeModel::naivety() const {
  return std::inner_product(chances_.begin(), chances_.end(),
                            kNaiveties.begin(), 0.0);
}

void FoeModel::Learn(std::span<const RatedChoice> answers, double assumed,
                     std::span<const Recap> seen, bool fell) {
  // Either kind of foe can surprise, and any foe can change its ways.
  constexpr double kSurprise = 0.02, kChange = 0.005;
  for (size_t slot = 0; slot < seen.size(); ++slot) {
    const bool switched =
        seen[slot].move == Move::kNone && seen[slot].came_in && !fell;
    double mixed = 0, naive = 0;
    for (const RatedChoice& answer : answers) {
      const bool fits =
          switched ? answer.choice.slots[slot].kind == Option::Kind::kSwitch
                   : seen[slot].move != Move::kNone &&
                         answer.moves[slot] == seen[slot].move;
      if (!fits) continue;
      mixed += answer.probability;
      naive += answer.naive_probability;
    }
    const double best =
        std::clamp((mixed - assumed * naive) / (1 - assumed), 0.0, 1.0);
    double sum = 0;
    for (size_t i = 0; i < chances_.size(); ++i)
      sum += chances_[i] *= kSurprise + best + kNaiveties[i] * (naive - best);
    for (double& chance : chances_)
      chance = (1 - kChange) * chance / sum +
               kChange / static_cast<double>(chances_.size());
  }
}

}  // namespace pokeround::internal
