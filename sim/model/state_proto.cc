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
  changes.Bind("endless_battle_clause", rules.endless_battle_clause,
               usual.endless_battle_clause);
  changes.Bind("illusion_level_mod", rules.illusion_level_mod,
               usual.illusion_level_mod);
  changes.Bind("level_clause", rules.level_clause, usual.level_clause);
  changes.Bind("mega_rayquaza_clause", rules.mega_rayquaza_clause,
               usual.mega_rayquaza_clause);
  changes.Bind("freeze_clause", rules.freeze_clause, usual.freeze_clause);
}

absl::StatusOr<Scenario> ReadIn(const absl::StatusOr<Format>& format,
                                const v1::BattleState& message) {
  if (!format.ok()) return format.status();
  return StateFromProto(message, StandardRules(format->rules), *format);
}

absl::StatusOr<Format> WithFirstRegulation(const Format& format) {
  RuleSet rules = format.rules;
  rules.regulation = internal::AsFirstReleased(format).regulation;
  return internal::WithRuleSet(format, rules);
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
  // So that it stays what it is when the next regulation comes.
  if (const RuleSet& rules = scenario.format.rules;
      rules.game == Game::kChampions)
    message.mutable_rules()->set_regulation(
        internal::RegulationName(rules.regulation));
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
  RuleSet rules = named->rules;
  absl::Status error;
  BindRuleChanges(Binding::Reading(changes, error), named->rules, rules);
  const auto refusal = [](std::string_view field, std::string_view why) {
    return Located(absl::StrCat("rules.", field),
                   absl::InvalidArgumentError(why));
  };
  if (rules.research && !HasResearchRules(rules.game))
    return refusal("research", kNoResearchRules);
  if (changes.has_regulation()) {
    if (rules.game != Game::kChampions)
      return refusal("regulation",
                     "only Champions has regulations that change play");
    const absl::StatusOr<Regulation> regulation =
        internal::FindRegulation(changes.regulation());
    if (!regulation.ok())
      return refusal("regulation", regulation.status().message());
    rules.regulation = *regulation;
  }
  return internal::WithRuleSet(*named, rules);
}

absl::StatusOr<Format> FormatOfState(const v1::BattleState& message) {
  POKEROUND_ASSIGN_OR_RETURN(
      const Format format, FormatFromProto(message.format(), message.rules()));
  const bool older_than_regulations =
      message.phase() != v1::BattleState::PHASE_UNSPECIFIED &&
      !message.rules().has_regulation();
  return older_than_regulations ? WithFirstRegulation(format) : format;
}

absl::StatusOr<Scenario> StateFromProto(const v1::BattleState& message) {
  POKEROUND_ASSIGN_OR_RETURN(const Format format, FormatOfState(message));
  absl::StatusOr<Scenario> scenario = ReadIn(format, message);
  if (scenario.ok() || message.rules().has_regulation() ||
      format.rules.regulation == Regulation::kMB)
    return scenario;
  // It may have been written by hand for figures that have changed since.
  absl::StatusOr<Scenario> older = ReadIn(WithFirstRegulation(format), message);
  return older.ok() ? older : scenario;
}

absl::StatusOr<Scenario> StateFromProto(const v1::BattleState& message,
                                        const Rules& rules) {
  POKEROUND_ASSIGN_OR_RETURN(
      Format format, FormatFromProto(message.format(), message.rules()));
  format.rules.regulation = rules.dex().regulation;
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
