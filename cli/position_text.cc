#include "cli/position_text.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/choice_words.h"

namespace pokeround::cli {
namespace {

std::string Health(const Pokemon& pokemon) {
  return absl::StrCat(
      NameOf(pokemon.species), " ", pokemon.hp, "/", pokemon.max_hp,
      pokemon.status == Status::kNone ? "" : " ", IdOf(pokemon.status));
}

std::string Meaning(const Side& side, int slot, const Option& option) {
  if (option.kind == Option::Kind::kSwitch)
    return Health(side.at(option.index));
  if (option.kind == Option::Kind::kPass) return "Nothing";
  return std::string(MoveInWords(side.active[slot], option));
}

// A line for each move or switch, with all the ways to choose it.
std::string SlotText(const Scenario& scenario, int side, int slot) {
  const Side& party = scenario.state.sides[side];
  std::vector<std::string> meanings;
  std::vector<std::vector<std::string>> ways;
  for (const Option& option :
       OptionsFor(scenario.rules(), scenario.state, side, slot)) {
    const std::string meaning = Meaning(party, slot, option);
    const size_t row = std::ranges::find(meanings, meaning) - meanings.begin();
    if (row == meanings.size()) {
      meanings.push_back(meaning);
      ways.emplace_back();
    }
    ways[row].push_back(OptionText(option));
  }
  std::string text = absl::StrFormat("p%d%c: %s\n", side + 1, 'a' + slot,
                                     Health(party.active[slot]));
  for (size_t row = 0; row < meanings.size(); ++row) {
    absl::StrAppendFormat(&text, "  %-28s %s\n", meanings[row],
                          absl::StrJoin(ways[row], " | "));
  }
  return text;
}

std::string PreviewText(const Scenario& scenario, int side) {
  const State& state = scenario.state;
  std::string text = absl::StrFormat(
      "p%d picks its team, leads first, as in \"%s\":\n", side + 1,
      ChoiceText(state, side, DefaultChoice(scenario.rules(), state, side)));
  for (int i = 0; i < state.sides[side].size; ++i) {
    absl::StrAppend(&text, "  ", i + 1, " ",
                    NameOf(state.sides[side].at(i).species), "\n");
  }
  return text;
}

}  // namespace

std::string PositionText(const Scenario& scenario) {
  const State& state = scenario.state;
  if (state.phase == Phase::kOver) {
    return absl::StrCat("The battle is over: ",
                        state.winner == Winner::kP1   ? "p1 has won"
                        : state.winner == Winner::kP2 ? "p2 has won"
                                                      : "a tie",
                        ".\n");
  }
  if (state.phase == Phase::kTeamPreview)
    return PreviewText(scenario, 0) + PreviewText(scenario, 1);
  std::string text =
      absl::StrCat(state.phase == Phase::kMoves ? "Choices for turn "
                                                : "Replacements in turn ",
                   state.turn, ":\n");
  for (int side = 0; side < 2; ++side) {
    for (int slot = 0; slot < state.slots(); ++slot)
      text += SlotText(scenario, side, slot);
    if (!MustChoose(state, side))
      absl::StrAppend(&text, "p", side + 1, " waits.\n");
  }
  return text;
}

}  // namespace pokeround::cli
