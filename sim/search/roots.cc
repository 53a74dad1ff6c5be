#include "sim/search/roots.h"

#include <algorithm>
#include <cmath>

namespace pokeround::internal {

void Roots::Assess() {
  for (Arm& arm : own_) arm.advantage = arm.met = 0, arm.visits = 0;
  const float each = 1 / static_cast<float>(games_.size());
  for (SampledGame* game : games_) {
    game->Assess(tuning_);
    for (size_t i = 0; const Arm& arm : game->arms[side_]) {
      Arm& sum = own_[i++];
      // One that is barred costs nothing, since the player then chooses again.
      sum.advantage += each * arm.advantage;
      sum.met += each * (arm.barred ? 1 : arm.met);
      sum.visits += arm.visits;
    }
  }
}

void Roots::Respond() {
  const float step = 3 / static_cast<float>(++rounds_ + 4);
  const auto worlds = static_cast<float>(games_.size());
  const float temperature = games_[0]->Temperature(tuning_);
  internal::Respond(own_, side_, temperature / std::sqrt(worlds), step,
                    tuning_);
  for (SampledGame* game : games_) {
    internal::Respond(game->arms[1 - side_], 1 - side_, temperature, step,
                      tuning_);
    for (size_t i = 0; Arm& arm : game->arms[side_]) {
      arm.share = own_[i].share;
      arm.interest = own_[i++].interest;
    }
  }
}

void Roots::Update() {
  constexpr size_t kCellsPerVisit = 24;
  if (calls_to_skip_-- > 0) return;
  calls_to_skip_ = games_[0]->cells.size() / kCellsPerVisit;
  Assess();
  Respond();
}

void Roots::Settle() {
  // The more the estimates cost, the more rounds they are worth.
  const float visits_each = static_cast<float>(games_[0]->visits()) /
                            static_cast<float>(games_[0]->cells.size() + 1);
  const int rounds = static_cast<int>(
      std::clamp(tuning_.settling * visits_each, 24.0F, 3000.0F));
  // The shares that the search has left are a fair start.
  rounds_ = rounds / 8;
  for (int round = 0; round < rounds; ++round) {
    Assess();
    Respond();
  }
  Assess();
}

double Roots::value() const {
  double sum = 0;
  for (const SampledGame* game : games_) sum += game->played_value();
  return sum / static_cast<double>(games_.size());
}

}  // namespace pokeround::internal
