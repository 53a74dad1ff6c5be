#include "sim/model/state_proto.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "proto/state.pb.h"
#include "sim/battle.h"
#include "sim/model/bind.h"
#include "sim/model/invariants.h"
#include "sim/model/standing_effects.h"
#include "util/message_file.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

using internal::Binding;

void BindRuleChanges(Binding changes, const RuleSet& usual, RuleSet& rules) {
  changes.Bind("research", rules.research, usual.research);
  changes.Bind("sleep_clause", rules.sleep_clause, usual.sleep_clause);
  changes.Bind("dynamax_clause", rules.dynamax_clause, usual.dynamax_clause);
  changes.Bind("terastal_clause", rules.terastal_clause, usual.terastal_clause);
}

// Works out what follows from the rest at the start of a turn, and each Speed
// key that `message` does not give. A key that is given may be out of date on
// purpose: the engine refreshes them only at set points.
void Derive(const Rules& rules, const v1::BattleState& message, State& state) {
  const State given = state;
  if (state.phase == Phase::kMoves) PrepareDecision(rules, state);
  for (int seat = 0; seat < kSeats; ++seat) {
    const v1::Side& side = seat < kMaxSlots ? message.p1() : message.p2();
    const int slot = seat % kMaxSlots;
    if (slot < side.active_size() && side.active(slot).stint().has_speed())
      state.at(seat).speed = given.at(seat).speed;
  }
}

}  // namespace

v1::BattleState StateToProto(const Scenario& scenario, Detail detail) {
  v1::BattleState message;
  message.set_format(scenario.format.name);
  Scenario copy = scenario;
  const Format named =
      FindFormat(scenario.format.name).value_or(scenario.format);
  Binding brief = Binding::Writing(message, /*brief=*/true);
  BindRuleChanges(brief.Child("rules"), named.rules, copy.format.rules);
  Binding binding = Binding::Writing(message, detail == Detail::kBrief);
  State derived = scenario.state;
  for (Side& side : derived.sides) {
    for (Battler& battler : side.active)
      battler.speed = static_cast<int16_t>(battler.stats[Stat::kSpe]);
  }
  Derive(scenario.rules(), v1::BattleState::default_instance(), derived);
  internal::BindState(binding, {scenario.rules(), named, copy.state, &derived});
  return message;
}

absl::StatusOr<Format> FormatFromProto(std::string_view name,
                                       const v1::RuleChanges& changes) {
  const absl::StatusOr<Format> named = FindFormat(name);
  if (!named.ok()) return Located("format", named.status());
  Format format = *named;
  absl::Status error;
  BindRuleChanges(Binding::Reading(changes, error), named->rules, format.rules);
  if (format.rules.research && format.rules.game > Game::kGen8) {
    return absl::InvalidArgumentError(
        "rules.research: only Gens 7 and 8 have research rules");
  }
  return format;
}

absl::StatusOr<Scenario> StateFromProto(const v1::BattleState& message) {
  POKEROUND_ASSIGN_OR_RETURN(
      const Format format, FormatFromProto(message.format(), message.rules()));
  return StateFromProto(message, StandardRules(format.rules));
}

absl::StatusOr<Scenario> StateFromProto(const v1::BattleState& message,
                                        const Rules& rules) {
  POKEROUND_ASSIGN_OR_RETURN(
      const Format format, FormatFromProto(message.format(), message.rules()));
  return StateFromProto(message, rules, format);
}

absl::StatusOr<Scenario> StateFromProto(const v1::BattleState& message,
                                        const Rules& rules,
                                        const Format& format) {
  Scenario scenario = {.format = format};
  if (scenario.format.rules.game != rules.game()) {
    return absl::InvalidArgumentError(
        absl::StrCat("format: the rules are those of ", NameOf(rules.game()),
                     ", not of ", scenario.format.name));
  }
  absl::Status error;
  Binding binding = Binding::Reading(message, error);
  internal::BindState(binding, {rules, scenario.format, scenario.state});
  POKEROUND_RETURN_IF_ERROR(error);
  POKEROUND_RETURN_IF_ERROR(CheckInvariants(rules, scenario.state));
  // Every state that the engine writes has its phase, and is taken as it is.
  if (message.phase() == v1::BattleState::PHASE_UNSPECIFIED) {
    internal::ImplyStandingEffects(rules, scenario.state);
    POKEROUND_RETURN_IF_ERROR(CheckInvariants(rules, scenario.state));
  }
  Derive(rules, message, scenario.state);
  return scenario;
}

absl::StatusOr<Scenario> ReadStateFile(const std::string& path) {
  v1::BattleState message;
  POKEROUND_RETURN_IF_ERROR(ReadMessageFile(path, message));
  absl::StatusOr<Scenario> scenario = StateFromProto(message);
  return scenario.ok() ? scenario : Located(path, scenario.status());
}

absl::Status WriteStateFile(const std::string& path, const Scenario& scenario,
                            Detail detail) {
  return WriteMessageFile(path, StateToProto(scenario, detail));
}

}  // namespace pokeround
