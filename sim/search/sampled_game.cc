#include "sim/search/sampled_game.h"

#include <algorithm>
#include <cmath>

namespace pokeround::internal {
namespace {

using Weights = std::array<float, SampledGame::kMostArms>;

// Turns logarithms into shares. (1 + x / 64)^64 is near enough to e^x, and
// takes vector lanes.
void Softmax(Weights& weights, size_t count) {
  const float most =
      *std::max_element(weights.begin(), weights.begin() + count);
  for (size_t i = 0; i < count; ++i) {
    float power = std::max(0.6F, 1 + (weights[i] - most) / 64);
    for (int squaring = 0; squaring < 6; ++squaring) power *= power;
    weights[i] = power;
  }
  float sum = 0;
  for (size_t i = 0; i < count; ++i) sum += weights[i];
  for (size_t i = 0; i < count; ++i) weights[i] *= 1 / sum;
}

template <typename Visits>
int MostWanting(std::span<const Arm> arms, Visits visits) {
  int picked = 0;
  float most = -1;
  for (int i = 0; i < std::ssize(arms); ++i) {
    const float want = arms[i].interest / static_cast<float>(1 + visits(i));
    if (want > most && !arms[i].barred) {
      most = want;
      picked = i;
    }
  }
  return picked;
}

}  // namespace

void Respond(std::span<Arm> arms, int side, float temperature, float step,
             const Tuning& tuning) {
  if (arms.size() == 1) {
    arms[0].share = arms[0].interest = 1;
    return;
  }
  Weights sharp, broad;
  const float per_sharp = 1 / temperature;
  const float per_broad = 1 / (temperature + tuning.exploration_temperature);
  for (size_t i = 0; const Arm& arm : arms) {
    sharp[i] = tuning.prior_weight * arm.log_prior +
               (arm.advantage - tuning.doubt * (1 - arm.met)) * per_sharp;
    broad[i++] =
        tuning.prior_weight * arm.log_prior + arm.advantage * per_broad;
  }
  Softmax(sharp, arms.size());
  Softmax(broad, arms.size());
  const float least = 0.05F / static_cast<float>(arms.size());
  for (size_t i = 0; Arm& arm : arms) {
    const float response =
        sharp[i] + tuning.naivety[side] * (arm.habit - sharp[i]);
    arm.share += step * (response - arm.share);
    arm.interest =
        arm.share + tuning.exploration * (broad[i++] + least - arm.share);
  }
}

void SampledGame::Start(float evaluation, const Tuning& tuning) {
  evaluation_ = value_ = played_value_ = evaluation;
  visits_ = rounds_ = updated_at_ = 0;
  cells.clear();
  places_.assign(arms[0].size() * arms[1].size(), 0);
  for (int side = 0; side < 2; ++side) {
    Weights habits;
    for (size_t i = 0; const Arm& arm : arms[side]) habits[i++] = arm.habit;
    Softmax(habits, arms[side].size());
    for (size_t i = 0; Arm& arm : arms[side]) arm.habit = habits[i++];
    Respond(arms[side], side, 1, 1, tuning);
  }
}

int SampledGame::CellAt(std::array<int, 2> pair) {
  uint16_t& place = places_[pair[0] * arms[1].size() + pair[1]];
  if (place == 0) {
    cells.push_back(
        {{static_cast<uint8_t>(pair[0]), static_cast<uint8_t>(pair[1])}});
    place = cells.size();
  }
  return place - 1;
}

int SampledGame::Visit() {
  // The sides take turns to go first, which treats them alike.
  const int first = visits_ & 1;
  std::array<int, 2> pair;
  pair[first] =
      MostWanting(arms[first], [&](int i) { return arms[first][i].visits; });
  pair[1 - first] = MostWanting(arms[1 - first], [&](int i) {
    pair[1 - first] = i;
    const uint16_t place = places_[pair[0] * arms[1].size() + pair[1]];
    return place == 0 ? 0 : cells[place - 1].visits;
  });
  return Visit(pair);
}

int SampledGame::Visit(std::array<int, 2> pair) {
  const int place = CellAt(pair);
  ++visits_;
  ++cells[place].visits;
  for (int side = 0; side < 2; ++side) ++arms[side][pair[side]].visits;
  return place;
}

void SampledGame::Assess(const Tuning& tuning) {
  for (std::vector<Arm>& side : arms) {
    for (Arm& arm : side) arm.met = arm.mean = arm.advantage = 0;
  }
  for (const Cell& cell : cells) {
    if (!cell.valued) continue;
    Arm &row = arms[0][cell.arms[0]], &column = arms[1][cell.arms[1]];
    row.met += column.share, row.mean += column.share * cell.value;
    column.met += row.share, column.mean += row.share * cell.value;
  }
  double met = 0, sum = 0;
  for (const Arm& row : arms[0])
    met += row.share * row.met, sum += row.share * row.mean;
  if (met == 0) return;
  played_value_ = static_cast<float>(sum / met);
  value_ = played_value_ +
           (evaluation_ - played_value_) * tuning.evaluation_visits /
               (tuning.evaluation_visits + static_cast<float>(visits_));
  // What an arm has yet to meet is taken to be worth the game's value.
  for (std::vector<Arm>& side : arms) {
    for (Arm& arm : side) arm.mean += (1 - arm.met) * played_value_;
  }
  // Each payoff counts against what others get from the same answer, as arms
  // have met different answers.
  for (const Cell& cell : cells) {
    if (!cell.valued) continue;
    Arm &row = arms[0][cell.arms[0]], &column = arms[1][cell.arms[1]];
    row.advantage += column.share * (cell.value - column.mean);
    column.advantage += row.share * (row.mean - cell.value);
  }
  for (std::vector<Arm>& side : arms) {
    for (Arm& arm : side) arm.advantage *= 2 / (1 + arm.met);
  }
}

float SampledGame::Temperature(const Tuning& tuning) const {
  return tuning.temperature / std::sqrt(static_cast<float>(1 + visits_));
}

void SampledGame::Update(const Tuning& tuning) {
  constexpr int kCellsPerVisit = 24;
  if ((visits_ - updated_at_ + 1) * kCellsPerVisit < std::ssize(cells)) return;
  updated_at_ = visits_;
  Assess(tuning);
  const float step = 3 / static_cast<float>(++rounds_ + 4);
  for (int side = 0; side < 2; ++side)
    Respond(arms[side], side, Temperature(tuning), step, tuning);
}

void SampledGame::Merge(const SampledGame& other) {
  for (const Cell& theirs : other.cells) {
    if (!theirs.valued) continue;
    Cell& cell = cells[CellAt({theirs.arms[0], theirs.arms[1]})];
    cell.visits += theirs.visits;
    cell.value = cell.valued
                     ? cell.value + (theirs.value - cell.value) *
                                        static_cast<float>(theirs.visits) /
                                        static_cast<float>(cell.visits)
                     : theirs.value;
    cell.valued = true;
    for (int side = 0; side < 2; ++side)
      arms[side][cell.arms[side]].visits += theirs.visits;
    visits_ += theirs.visits;
  }
}

}  // namespace pokeround::internal
