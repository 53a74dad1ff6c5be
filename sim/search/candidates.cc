#include "sim/search/candidates.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace pokeround::internal {
namespace {

// A bit for each party position.
struct Pick {
  unsigned leads, brought;
};

std::vector<Pick> PicksOf(const State& state, int side) {
  const int size = state.sides[side].size;
  std::vector<Pick> picks;
  for (unsigned brought = 0; brought < 1U << size; ++brought) {
    if (std::popcount(brought) != std::min<int>(size, state.bring)) continue;
    for (unsigned leads = 0; leads <= brought; ++leads) {
      if ((leads & ~brought) == 0 && std::popcount(leads) == state.slots())
        picks.push_back({leads, brought});
    }
  }
  return picks;
}

Choice ChoiceOf(const Pick& pick) {
  Choice choice;
  for (unsigned members : {pick.leads, pick.brought & ~pick.leads}) {
    for (; members != 0; members &= members - 1)
      choice.team[choice.team_size++] = std::countr_zero(members);
  }
  return choice;
}

// The mean result of the picks that have something in common.
struct Mean {
  void Add(float result) { sum += result, ++count; }
  float Over(float overall) const {
    return (sum - count * overall) / (count + 1);
  }

  float sum = 0, count = 0;
};

}  // namespace

void ListArms(const OptionPriors& priors, int side, std::vector<Arm>& arms) {
  const size_t seat = size_t{2} * side;
  const OptionList &firsts = priors.options[seat],
                   &seconds = priors.options[seat + 1];
  arms.clear();
  if (firsts.empty()) arms.emplace_back();
  for (int i = 0; i < firsts.size(); ++i) {
    const Arm first = {.choice = {{firsts[i]}},
                       .log_prior = priors.scores[seat][i],
                       .habit = priors.habits[seat][i]};
    if (seconds.empty()) arms.push_back(first);
    for (int j = 0; j < seconds.size(); ++j) {
      Arm both = first;
      both.choice.slots[1] = seconds[j];
      both.log_prior += priors.scores[seat + 1][j];
      both.habit += priors.habits[seat + 1][j];
      if (OptionsFit(*priors.state, side, both.choice)) arms.push_back(both);
    }
  }
}

std::array<std::vector<Arm>, 2> PreviewArms(const Rules& rules,
                                            const State& state,
                                            Evaluator& evaluator, int tries,
                                            Dice& dice) {
  // The chance to win that makes a pick e times as likely.
  constexpr float kTemperature = 0.03F;
  const std::array picks = {PicksOf(state, 0), PicksOf(state, 1)};
  std::vector<State> states(tries, state);
  std::vector<const State*> places;
  std::vector<std::array<Pick, 2>> tried;
  for (State& next : states) {
    std::array<Pick, 2> pair;
    for (int side = 0; side < 2; ++side)
      pair[side] =
          picks[side][dice.Below(static_cast<int>(picks[side].size()))];
    AdvanceUnchecked(rules, next, {ChoiceOf(pair[0]), ChoiceOf(pair[1])}, dice,
                     nullptr, nullptr);
    if (next.phase == Phase::kOver) continue;
    places.push_back(&next);
    tried.push_back(pair);
  }
  std::vector<float> values(places.size());
  evaluator.Evaluate(places, values);

  std::array<std::vector<Arm>, 2> arms;
  for (int side = 0; side < 2; ++side) {
    Mean all;
    std::array<Mean, 1 << kMaxTeamSize> by_leads, by_brought;
    for (size_t i = 0; i < tried.size(); ++i) {
      const float result = side == 0 ? values[i] : 1 - values[i];
      all.Add(result);
      by_leads[tried[i][side].leads].Add(result);
      by_brought[tried[i][side].brought].Add(result);
    }
    const float overall = all.sum / std::max(1.0F, all.count);
    for (const Pick& pick : picks[side]) {
      const float gain = by_leads[pick.leads].Over(overall) +
                         by_brought[pick.brought].Over(overall);
      arms[side].push_back(
          {.choice = ChoiceOf(pick), .log_prior = gain / kTemperature});
    }
  }
  return arms;
}

void KeepLikeliest(int width, std::vector<Arm>& arms) {
  if (std::ssize(arms) <= width) return;
  std::ranges::partial_sort(arms, arms.begin() + width, std::ranges::greater(),
                            &Arm::log_prior);
  arms.resize(width);
}

}  // namespace pokeround::internal
