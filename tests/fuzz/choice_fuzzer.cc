// Each line as a choice, in a few of many positions. One that is legal has to
// play, and to read back from its own text.

#include <string>
#include <string_view>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_split.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/model/invariants.h"
#include "tests/fuzz/fuzz.h"
#include "tests/random_battle.h"

namespace pokeround::fuzz {
namespace {

// Every decision of a battle in each format, the end included.
std::vector<test::RandomBattle> Positions() {
  std::vector<test::RandomBattle> positions;
  for (size_t number = 0; number < test::PlainFormats().size(); ++number) {
    test::RandomBattle battle = test::RandomBattle::Start(1, number).value();
    positions.push_back(battle);
    while (!battle.over()) {
      Require(battle.Step());
      positions.push_back(battle);
    }
  }
  return positions;
}

void Try(const test::RandomBattle& position, int side, std::string_view text) {
  const Rules& rules = *position.rules;
  const absl::StatusOr<Choice> choice =
      ParseChoice(rules, position.state, side, text);
  if (!Accepted(choice.status()) ||
      !Accepted(CheckChoice(rules, position.state, side, *choice)))
    return;
  const std::string written = ChoiceText(position.state, side, *choice);
  Require(ParseChoice(rules, position.state, side, written) == choice, written);
  test::RandomBattle battle = position;
  Choices choices = battle.PickChoices();
  choices[side] = *choice;
  Require(Advance(rules, battle.state, choices, battle.dice));
  Require(CheckInvariants(rules, battle.state));
}

void FuzzChoices(std::string_view bytes) {
  static const absl::NoDestructor positions(Positions());
  Dice dice(bytes.empty() ? 0 : bytes.back());
  for (const std::string_view line :
       absl::StrSplit(bytes, absl::MaxSplits('\n', 7))) {
    // The first is at team preview.
    Try(positions->front(), 0, line);
    for (const int side : {0, 1})
      Try((*positions)[dice.Below(static_cast<int>(positions->size()))], side,
          line);
  }
}

}  // namespace
}  // namespace pokeround::fuzz

FUZZ(pokeround::fuzz::FuzzChoices)
