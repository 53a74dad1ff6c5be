#include "sim/agents/player_view.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/agents/action_set.h"
#include "sim/agents/preview.h"
#include "sim/choice_text.h"

namespace pokeround {
namespace {

void AddOrders(const State& state, int side, Choice picks,
               std::vector<std::string>& texts) {
  if (picks.team_size == internal::PicksNeeded(state, side)) {
    internal::CompleteOrder(state, side, picks);
    return texts.push_back(ChoiceText(state, side, picks));
  }
  for (int position = 0; position < state.sides[side].size; ++position) {
    if (internal::IsPicked(picks, position)) continue;
    Choice longer = picks;
    longer.team[longer.team_size++] = position;
    AddOrders(state, side, longer, texts);
  }
}

}  // namespace

bool operator==(const PlayerView& a, const PlayerView& b) {
  using Cells = std::array<int16_t, sizeof(Observation) / sizeof(int16_t)>;
  return a.format.rules == b.format.rules && a.view.side == b.view.side &&
         std::bit_cast<Cells>(a.observation) ==
             std::bit_cast<Cells>(b.observation) &&
         a.Actions() == b.Actions();
}

std::vector<std::vector<int>> PlayerView::Actions() const {
  return LegalActions(StandardRules(format.rules), view.state, view.side);
}

absl::StatusOr<std::string> PlayerView::ChoiceFor(
    std::span<const int> actions) const {
  const State& state = view.state;
  const int side = view.side;
  const bool preview = state.phase == Phase::kTeamPreview;
  const auto legal = Actions();
  const int wanted =
      preview ? internal::PicksNeeded(state, side) : state.slots();
  if (std::ssize(actions) != wanted)
    return absl::InvalidArgumentError(
        absl::StrCat("this takes ", wanted, " actions, not ", actions.size()));
  Choice choice;
  internal::ActionSets offered;
  for (int i = 0; i < wanted; ++i) {
    if (std::ranges::count(legal[preview ? 0 : i], actions[i]) == 0 ||
        (preview && internal::IsPicked(choice, actions[i] - 1))) {
      return absl::InvalidArgumentError(
          absl::StrCat("the mask does not allow action ", actions[i]));
    }
    if (preview) {
      choice.team[choice.team_size++] = actions[i] - 1;
      continue;
    }
    choice.slots[i] = OptionOf(actions[i]);
    for (const int action : legal[i]) offered[kMaxSlots * side + i].Add(action);
  }
  if (!MustChoose(state, side)) return "";
  if (preview) {
    internal::CompleteOrder(state, side, choice);
  } else if (!OptionsFit(state, side, choice)) {
    Reconcile(state, side, offered, choice);
  }
  return ChoiceText(state, side, choice);
}

PlayerView PlayerViewOf(const Rules& rules, const Format& format,
                        const State& state, const Knowledge& knowledge,
                        int side) {
  Observation both[2];
  Observe(rules.dex(), state, knowledge, both);
  return {format, ViewOf(rules, state, knowledge, side), both[side],
          knowledge.last_turn(), knowledge.this_turn()};
}

std::vector<std::string> LegalChoices(const Rules& rules, const State& state,
                                      int side) {
  std::vector<std::string> texts;
  if (state.phase == Phase::kTeamPreview) {
    AddOrders(state, side, {}, texts);
    return texts;
  }
  OptionList seconds = OptionsFor(rules, state, side, 1);
  if (seconds.empty()) seconds.push_back({});
  for (const Option& first : OptionsFor(rules, state, side, 0)) {
    for (const Option& second : seconds) {
      const Choice choice = {{first, second}};
      if (OptionsFit(state, side, choice))
        texts.push_back(ChoiceText(state, side, choice));
    }
  }
  return texts;
}

std::vector<std::vector<int>> LegalActions(const Rules& rules,
                                           const State& state, int side) {
  std::vector<std::vector<int>> actions(state.slots());
  for (int slot = 0; slot < state.slots(); ++slot) {
    if (state.phase == Phase::kTeamPreview) {
      for (int i = 1; i <= state.sides[side].size; ++i)
        actions[slot].push_back(i);
      continue;
    }
    for (const Option& option : OptionsFor(rules, state, side, slot))
      actions[slot].push_back(ActionOf(option));
    if (actions[slot].empty()) actions[slot].push_back(0);
  }
  return actions;
}

}  // namespace pokeround
