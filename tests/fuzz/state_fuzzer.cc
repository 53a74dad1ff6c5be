// Any bytes as a state file. One that is accepted has to save and load without
// loss, and to play on through states that are accepted too.

#include <functional>
#include <string>
#include <string_view>

#include "proto/state.pb.h"
#include "sim/battle.h"
#include "sim/model/invariants.h"
#include "sim/model/state_proto.h"
#include "sim/narrator.h"
#include "sim/outcomes/outcomes.h"
#include "tests/fuzz/edit_message.h"
#include "tests/fuzz/fuzz.h"
#include "tests/random_battle.h"
#include "tests/random_edit.h"
#include "util/message_file.h"
#include "util/status_macros.h"

namespace pokeround::fuzz {
namespace {

absl::StatusOr<Scenario> Load(std::string_view bytes,
                              v1::BattleState& message) {
  POKEROUND_RETURN_IF_ERROR(ParseMessage(bytes, message));
  return StateFromProto(message);
}

test::RandomBattle BattleAt(const Scenario& scenario, uint64_t seed) {
  return {scenario.format, &scenario.rules(), scenario.state, Dice(seed)};
}

void Play(test::RandomBattle battle, int steps, EventSink* sink) {
  for (int step = 0; step < steps && !battle.over(); ++step) {
    Require(battle.Step(sink));
    Require(CheckInvariants(*battle.rules, battle.state));
  }
}

void FuzzState(std::string_view bytes) {
  v1::BattleState message;
  const absl::StatusOr<Scenario> scenario = Load(bytes, message);
  if (!Accepted(scenario.status())) return;
  const uint64_t seed = std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(&scenario->state), sizeof(State)});
  if (OneIn(4, seed >> 8)) {
    const absl::StatusOr<Scenario> again = StateFromProto(
        StateToProto(*scenario, seed % 2 ? Detail::kBrief : Detail::kFull));
    Require(again.status());
    Require(again->state == scenario->state, "saving has changed it");
  }

  // What is odd about a state wears off, so most plays are short.
  Play(BattleAt(*scenario, seed), 3, nullptr);
  if (OneIn(8, seed >> 16)) {
    Narrator narrator;
    Play(BattleAt(*scenario, seed + 1), 12, &narrator);
  }
  for (int i = 2; replaying && i < 20; ++i)
    Play(BattleAt(*scenario, seed + i), 3, nullptr);
  if (test::RandomBattle battle = BattleAt(*scenario, ~seed);
      !battle.over() && OneIn(32, seed >> 24)) {
    Require(EnumerateOutcomes(*battle.rules, battle.state, battle.PickChoices(),
                              {.max_outcomes = 4, .coarse = true})
                .status());
    PlayOut(*battle.rules, battle.state, battle.dice);
  }
}

// Reading a state costs as much as its Pokémon, so most teams are small.
test::RandomBattle AnyBattle(uint64_t seed, Dice& dice) {
  const auto era = dice.Below(2) ? test::Era::kOlder : test::Era::kSinceGen7;
  test::RandomBattle battle =
      test::RandomBattle::Start(seed, seed, era).value();
  if (dice.Below(16) == 0) return battle;
  const Format& format = battle.format;
  const auto small_team = [&] {
    const Team six = test::WideTeam(format.rules.game, dice);
    Team team;
    while (team.size <= format.slots) {
      team.members[team.size] = six.members[team.size];
      ++team.size;
    }
    return team;
  };
  const Team p1 = small_team(), p2 = small_team();
  battle.state =
      NewBattle(*battle.rules, format.slots, format.bring, p1, p2).value();
  return battle;
}

// Some steps on, and half of the time as far as a stop in mid-turn.
Scenario Later(test::RandomBattle battle, int steps) {
  const bool seeks_switches = battle.dice.Below(2) == 0;
  for (; steps > 0 || (seeks_switches && battle.state.queue.empty()); --steps) {
    test::RandomBattle next = battle;
    if (battle.over() || steps < -20) break;
    Require(next.Step());
    if (!next.over()) battle = next;
  }
  return {battle.format, battle.state};
}

// Edits that keep to the invariants pile up, where a message's rarely would.
Scenario Edited(Scenario scenario, Dice& dice) {
  for (int edits = 1 + dice.Below(10); edits > 0; --edits) {
    State state = scenario.state;
    test::EditAtRandom(state, dice);
    if (CheckInvariants(scenario.rules(), state).ok()) scenario.state = state;
  }
  return scenario;
}

// Few changes need the state itself, which is slow to come by.
void Mutate(std::string_view bytes, v1::BattleState& message, uint64_t seed) {
  Dice dice(seed);
  const int way = dice.Below(16);
  if (way > 3 && ParseMessage(bytes, message).ok()) {
    for (int edits = 1 + dice.Below(2); edits > 0; --edits)
      EditMessage(message, dice);
    return;
  }
  absl::StatusOr<Scenario> scenario =
      way == 0 ? absl::CancelledError() : Load(bytes, message);
  if (!scenario.ok()) {
    const test::RandomBattle battle = AnyBattle(seed, dice);
    scenario = Later(battle, dice.Below(8));
  } else if (way == 1) {
    scenario = Later(BattleAt(*scenario, seed), 1);
  }
  message = StateToProto(Edited(*scenario, dice), Detail::kBrief);
}

}  // namespace
}  // namespace pokeround::fuzz

FUZZ(pokeround::fuzz::FuzzState)

extern "C" __attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t* data,
                                                         size_t size,
                                                         size_t max_size);

// Changed bytes are seldom still a state, so most changes are to its fields.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                          size_t max_size, unsigned seed) {
  if (seed % 10 == 0) return LLVMFuzzerMutate(data, size, max_size);
  pokeround::v1::BattleState message;
  pokeround::fuzz::Mutate({reinterpret_cast<const char*>(data), size}, message,
                          seed / 10);
  const std::string bytes = message.SerializeAsString();
  return bytes.size() > max_size
             ? size
             : bytes.copy(reinterpret_cast<char*>(data), max_size);
}
