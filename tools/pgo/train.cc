// The work that the release build is optimised for.

#include <cstdint>
#include <iostream>

#include "absl/status/status.h"
#include "sim/battle.h"
#include "sim/outcomes/outcomes.h"
#include "tests/random_battle.h"
#include "util/status_macros.h"

namespace pokeround::test {
namespace {

constexpr uint64_t kSeed = 99, kMatchups = 4000;
constexpr int kPlayOuts = 10, kEnumeratedEvery = 20;

absl::Status Train(uint64_t number) {
  POKEROUND_ASSIGN_OR_RETURN(RandomBattle battle,
                             RandomBattle::Start(kSeed, number));
  for (int i = 0; i < kPlayOuts; ++i) {
    State state = battle.state;
    PlayOut(*battle.rules, state, battle.dice, /*last_turn=*/100);
  }
  while (!battle.over() && battle.state.turn < 100) {
    if (number % kEnumeratedEvery < 2 && battle.state.turn == 2) {
      const OutcomeOptions budget = {.max_outcomes = 2000};
      POKEROUND_RETURN_IF_ERROR(EnumerateOutcomes(*battle.rules, battle.state,
                                                  battle.PickChoices(), budget)
                                    .status());
    }
    POKEROUND_RETURN_IF_ERROR(battle.Step());
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace pokeround::test

int main() {
  for (uint64_t number = 0; number < pokeround::test::kMatchups; ++number) {
    if (const absl::Status status = pokeround::test::Train(number);
        !status.ok()) {
      std::cerr << "battle " << number << ": " << status << "\n";
      return 1;
    }
  }
}
