// Embedding the engine: a player that tries each of its options in random
// play-outs and takes the best, against one that picks at random.

#include <iostream>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/teams/reader.h"
#include "sim/battle.h"
#include "sim/narrator.h"
#include "sim/start.h"

namespace pr = pokeround;

namespace {

constexpr int kPlayOutsPerOption = 20;

// The first player's choice in a singles battle.
absl::StatusOr<pr::Choice> BestChoice(const pr::Rules& rules,
                                      const pr::State& state, pr::Dice& dice) {
  if (state.phase != pr::Phase::kMoves)
    return pr::RandomChoice(rules, state, 0, dice);
  pr::Choice best;
  int most_wins = -1;
  for (const pr::Option& option : pr::OptionsFor(rules, state, 0, 0)) {
    const pr::Choice choice = {.slots = {option}};
    int wins = 0;
    for (int i = 0; i < kPlayOutsPerOption; ++i) {
      pr::State copy = state;  // Plain bytes, so copies are cheap.
      const pr::Choices both = {choice, pr::RandomChoice(rules, copy, 1, dice)};
      if (absl::Status played = pr::Advance(rules, copy, both, dice);
          !played.ok()) {
        return played;
      }
      pr::PlayOut(rules, copy, dice);
      wins += copy.winner == pr::Winner::kP1;
    }
    if (wins > most_wins) {
      most_wins = wins;
      best = choice;
    }
  }
  return best;
}

absl::Status Play(const std::string& file1, const std::string& file2) {
  const pr::Format format = pr::FindFormat("gen9singles").value();
  const pr::Rules& rules = pr::StandardRules(format.rules);
  const absl::StatusOr<pr::NamedTeam> p1 = pr::ReadTeamFile(rules.dex(), file1);
  if (!p1.ok()) return p1.status();
  const absl::StatusOr<pr::NamedTeam> p2 = pr::ReadTeamFile(rules.dex(), file2);
  if (!p2.ok()) return p2.status();

  pr::Dice dice(/*seed=*/1);
  pr::Narrator narrator;
  absl::StatusOr<pr::State> state =
      pr::StartBattle(rules, format, p1->team, p2->team, dice, &narrator);
  if (!state.ok()) return state.status();
  while (state->phase != pr::Phase::kOver) {
    const absl::StatusOr<pr::Choice> best = BestChoice(rules, *state, dice);
    if (!best.ok()) return best.status();
    const pr::Choices both = {*best, pr::RandomChoice(rules, *state, 1, dice)};
    if (absl::Status played = pr::Advance(rules, *state, both, dice, &narrator);
        !played.ok()) {
      return played;
    }
    std::cout << narrator.TakeText();
  }
  return absl::OkStatus();
}

}  // namespace

int main(int argc, char** argv) {
  const absl::Status status =
      argc == 3 ? Play(argv[1], argv[2])
                : absl::InvalidArgumentError("usage: embed TEAM1 TEAM2");
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
