// Plays battles for the scripts here: one JSON request a line in, one JSON
// reply a line out.

#include <iostream>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim/battle.h"
#include "sim/luck.h"
#include "sim/showdown/log.h"
#include "sim/showdown/request.h"
#include "tests/referee/json.h"
#include "tests/referee/replay.h"
#include "tests/referee/snapshot.h"
#include "util/json.h"
#include "util/status_macros.h"

namespace pokeround::showdown {
namespace {

using pokeround::internal::JsonText;
using pokeround::internal::OrderedJson;

Setup SetupOf(const referee::Json& request) {
  Setup setup = {.format = {.name = "Referee"},
                 .players = {{{.name = "P1"}, {.name = "P2"}}}};
  setup.format.slots = static_cast<int>(request["active"].number);
  setup.format.rules.sleep_clause = request["sleep_clause"].is_true;
  return setup;
}

// The referee's snapshot, but with the Pokémon even of a battle that is over.
std::string SnapshotOf(const Rules& rules, State state) {
  state.phase = Phase::kTeamPreview;
  return referee::Snapshot(rules, state);
}

// The log, the requests and the state at the start and after each step. The
// request gives `steps`, or a `seed` to play at random from.
absl::StatusOr<std::string> Play(std::string_view line) {
  POKEROUND_ASSIGN_OR_RETURN(const referee::Json request,
                             referee::ParseJson(line));
  POKEROUND_ASSIGN_OR_RETURN(referee::Replay battle,
                             referee::Replay::Start(request));
  const Rules& rules = *battle.rules;
  State& state = battle.state;
  const Setup setup = SetupOf(request);
  Log log(rules, setup, state);

  OrderedJson updates;
  size_t sent = 0;
  const auto note = [&] {
    OrderedJson requests(2, nullptr);
    for (int side = 0; side < 2 && state.phase != Phase::kOver; ++side)
      requests[side] =
          OrderedJson::parse(RequestOf(rules, state, side, setup.players));
    updates.push_back(
        {{"log", log.Text(Viewer::kSplit, sent)},
         {"requests", requests},
         {"state", OrderedJson::parse(SnapshotOf(rules, state))}});
    sent = log.size();
  };
  const auto play = [&](const Choices& choices, Dice& dice) {
    log.BeginStep(state);
    const absl::Status status = Advance(rules, state, choices, dice, &log);
    note();
    return status;
  };
  note();
  for (const referee::Json& step : request["steps"].items) {
    POKEROUND_ASSIGN_OR_RETURN(const Choices choices,
                               battle.ReadChoices(step["choices"]));
    Luck luck;
    for (int kind = 0; const referee::Json& number : step["luck"].items)
      luck.Set(static_cast<DrawKind>(kind++), static_cast<int>(number.number));
    Dice rigged(luck);
    POKEROUND_RETURN_IF_ERROR(play(choices, rigged));
  }
  Dice dice(static_cast<uint64_t>(request["seed"].number));
  while (request["seed"].is_number && state.phase != Phase::kOver) {
    const Choices choices = {RandomChoice(rules, state, 0, dice),
                             RandomChoice(rules, state, 1, dice)};
    POKEROUND_RETURN_IF_ERROR(play(choices, dice));
  }
  return JsonText({{"updates", updates}});
}

}  // namespace
}  // namespace pokeround::showdown

int main() {
  using pokeround::internal::JsonText;
  for (std::string line; std::getline(std::cin, line);) {
    const absl::StatusOr<std::string> reply = pokeround::showdown::Play(line);
    std::cout << (reply.ok() ? *reply
                             : JsonText({{"error", reply.status().message()}}))
              << std::endl;
  }
}
