#include "sim/calc/query.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "proto/damage.pb.h"
#include "sim/calc/answers.h"
#include "sim/calc/entry.h"
#include "sim/calc/position.h"
#include "util/status_macros.h"

namespace pokeround::calc {
namespace {

using internal::ReadBudget;
using internal::ReadPosition;
using internal::ReadRisks;
using internal::ReadUses;
using internal::Under;

absl::Status Enter(bool wanted, Scenario& scenario) {
  if (!wanted) return absl::OkStatus();
  return Under("entry_effects: ",
               RunEntryEffects(scenario.rules(), scenario.state));
}

absl::StatusOr<v1::DamageResult> Answer(Scenario& scenario,
                                        const v1::DamageQuery& query,
                                        const Progress& progress) {
  POKEROUND_ASSIGN_OR_RETURN(const Budget budget,
                             ReadBudget(query.seconds(), progress));
  POKEROUND_ASSIGN_OR_RETURN(const std::vector<MoveUse> uses,
                             ReadUses(query.attacks(), "attacks", 0, scenario));
  POKEROUND_RETURN_IF_ERROR(Enter(query.entry_effects(), scenario));
  return internal::AnswerDamage(scenario, uses,
                                {.risks = ReadRisks(query.risks()),
                                 .hazards = query.hazards(),
                                 .explain = query.explain(),
                                 .turns = query.turns()},
                                budget);
}

absl::StatusOr<Demand> ReadDemand(const v1::SpreadQuery& query,
                                  const v1::SpreadQuery::Demand& message,
                                  Format& format) {
  using Message = v1::SpreadQuery::Demand;
  Demand demand = {.chance = message.has_chance() ? message.chance() : 1,
                   .risks = ReadRisks(message.risks()),
                   .hazards = message.hazards()};
  if (message.kind() < Message::SURVIVE || message.kind() > Message::UNDERSPEED)
    return absl::InvalidArgumentError("kind: one is needed");
  demand.kind = static_cast<Demand::Kind>(message.kind() - Message::SURVIVE);
  if (!(demand.chance > 0 && demand.chance <= 1))
    return absl::InvalidArgumentError("chance: must be above 0 and up to 1");
  if (!message.state().format().empty() || message.state().has_rules())
    return absl::InvalidArgumentError("state: the query gives the format");

  v1::BattleState position = message.state();
  position.set_format(query.format());
  v1::Side& side = *position.mutable_p1();
  v1::Pokemon& seated =
      side.active().empty() ? *side.add_active() : *side.mutable_active(0);
  if (seated.has_species() || seated.has_evs() || seated.has_ivs() ||
      seated.has_nature() || seated.has_level() || seated.has_stats() ||
      query.pokemon().has_stats() || query.pokemon().has_max_hp()) {
    return absl::InvalidArgumentError(
        "state.p1.active[0]: its stats have to follow from `pokemon` alone");
  }
  const v1::Pokemon added = std::exchange(seated, query.pokemon());
  seated.MergeFrom(added);
  POKEROUND_ASSIGN_OR_RETURN(
      Scenario scenario, Under("state.", ReadPosition(std::move(position))));
  POKEROUND_ASSIGN_OR_RETURN(
      demand.uses,
      ReadUses(message.attacks(), "attacks",
               demand.kind == Demand::Kind::kSurvive ? 2 : 0, scenario));
  if (demand.uses.empty() && !demand.is_race())
    return absl::InvalidArgumentError("attacks: one is needed");
  demand.state = scenario.state;
  format = scenario.format;
  return demand;
}

}  // namespace

absl::StatusOr<v1::DamageResult> Evaluate(const v1::DamageQuery& query,
                                          const Progress& progress) {
  POKEROUND_ASSIGN_OR_RETURN(Scenario scenario,
                             Under("state.", ReadPosition(query.state())));
  return Answer(scenario, query, progress);
}

absl::StatusOr<v1::DamageResult> Evaluate(const Scenario& battle,
                                          const v1::DamageQuery& query,
                                          const Progress& progress) {
  if (query.has_state())
    return absl::InvalidArgumentError("state: the battle gives it");
  Scenario scenario = battle;
  POKEROUND_RETURN_IF_ERROR(
      Under("state.", internal::PrepareLivePosition(scenario)));
  return Answer(scenario, query, progress);
}

absl::StatusOr<v1::SpeedResult> Evaluate(const v1::SpeedQuery& query) {
  POKEROUND_ASSIGN_OR_RETURN(Scenario scenario,
                             Under("state.", ReadPosition(query.state())));
  POKEROUND_ASSIGN_OR_RETURN(const std::vector<MoveUse> uses,
                             ReadUses(query.moves(), "moves", 0, scenario));
  POKEROUND_RETURN_IF_ERROR(Enter(query.entry_effects(), scenario));
  EnumSet<int, uint8_t> given = {0,
                                 2};  // Not the partners that were filled in.
  given.Set(1, query.state().p1().active_size() > 1);
  given.Set(3, query.state().p2().active_size() > 1);
  return internal::AnswerSpeed(scenario, uses, given);
}

absl::StatusOr<v1::SpreadResult> Evaluate(const v1::SpreadQuery& query,
                                          const Progress& progress) {
  POKEROUND_ASSIGN_OR_RETURN(
      Format format, Under("format: ", FindCalculatorFormat(query.format())));
  POKEROUND_ASSIGN_OR_RETURN(const Budget budget,
                             ReadBudget(query.seconds(), progress));
  POKEROUND_RETURN_IF_ERROR(internal::CheckDemandCount(query.demands_size()));
  std::vector<Demand> demands;
  for (const v1::SpreadQuery::Demand& message : query.demands()) {
    const std::string path = absl::StrCat("demands[", demands.size(), "].");
    POKEROUND_ASSIGN_OR_RETURN(demands.emplace_back(),
                               Under(path, ReadDemand(query, message, format)));
  }
  return internal::AnswerSpread(
      format.rules, demands,
      {.choose_nature = query.choose_nature(),
       .choose_speed_iv = !query.pokemon().ivs().has_spe()},
      budget);
}

absl::StatusOr<v1::DamageResult> Evaluate(const v1::DamageQuery& query) {
  return Evaluate(query, Progress());
}

absl::StatusOr<v1::SpreadResult> Evaluate(const v1::SpreadQuery& query) {
  return Evaluate(query, Progress());
}

}  // namespace pokeround::calc
