#include "sim/calc/query.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "mechanics/rules/effect_names.h"
#include "proto/damage.pb.h"
#include "sim/calc/entry.h"
#include "sim/calc/explain.h"
#include "sim/calc/knock_out.h"
#include "sim/calc/scene.h"
#include "sim/calc/spread.h"
#include "sim/calc/summary.h"
#include "sim/calc/turn_order.h"
#include "sim/model/state_proto.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::calc {
namespace {

using Attacks = google::protobuf::RepeatedPtrField<v1::Attack>;

constexpr std::string_view kSeatNames[] = {"p1a", "p1b", "p2a", "p2b"};
constexpr int kMaxDemands = 16;

absl::Status At(std::string_view path, const absl::Status& status) {
  return status.ok() ? status
                     : absl::Status(status.code(),
                                    absl::StrCat(path, status.message()));
}

template <typename T>
absl::StatusOr<T> At(std::string_view path, absl::StatusOr<T> result) {
  return result.ok() ? std::move(result) : At(path, result.status());
}

std::optional<Format> FormatOfGame(std::string_view name) {
  static constexpr std::string_view kNames[][2] = {
      {"gen1singles", ""},
      {"gen2singles", ""},
      {"gen3singles", "gen3doubles"},
      {"gen4singles", "gen4doubles"},
      {"gen5singles", "gen5doubles"},
      {"gen6singles", "gen6doubles"}};
  const std::string id = ToId(name);
  for (int i = 0; i < std::ssize(kNames) && !id.empty(); ++i) {
    const bool doubles = id == kNames[i][1];
    if (doubles || id == kNames[i][0] || id + "singles" == kNames[i][0]) {
      return Format{.name = kNames[i][doubles],
                    .rules = {.game = static_cast<Game>(i + 1)},
                    .slots = 1 + doubles};
    }
  }
  const absl::StatusOr<Format> singles = FindFormat(id + "singles");
  return singles.ok() ? std::optional(*singles) : std::nullopt;
}

absl::StatusOr<Scenario> ReadPosition(v1::BattleState message) {
  POKEROUND_ASSIGN_OR_RETURN(
      Format format, At("format: ", FindCalculatorFormat(message.format())));
  if (format.rules.game >= Game::kGen7) {
    POKEROUND_ASSIGN_OR_RETURN(format,
                               FormatFromProto(format.name, message.rules()));
  } else if (message.rules().ByteSizeLong() != 0) {
    return absl::InvalidArgumentError("rules: they apply from Gen 7 on");
  }
  for (v1::Side* side : {message.mutable_p1(), message.mutable_p2()}) {
    if (format.slots == 1 || side->active_size() != 1) continue;
    v1::Pokemon& partner = *side->add_active();
    partner.set_species("Chansey");
    partner.set_ability("");
  }
  const Rules& rules = StandardRules(format.rules);
  POKEROUND_ASSIGN_OR_RETURN(Scenario scenario,
                             StateFromProto(message, rules, format));
  if (scenario.state.phase != Phase::kMoves) {
    return absl::InvalidArgumentError(
        "phase: the calculator needs the start of a turn");
  }
  WakeStandingEffects(rules, scenario.state);
  return scenario;
}

absl::StatusOr<int> ReadSeat(std::string_view text, int absent) {
  if (text.empty()) return absent;
  const auto found = std::ranges::find(kSeatNames, ToId(text));
  if (found != std::end(kSeatNames)) return found - kSeatNames;
  return absl::InvalidArgumentError("expected p1a, p1b, p2a or p2b, not " +
                                    Quote(text));
}

absl::StatusOr<std::vector<MoveUse>> ReadUses(const Attacks& attacks,
                                              std::string_view field,
                                              int usual_user,
                                              Scenario& scenario) {
  if (attacks.size() > kMaxUses) {
    return absl::InvalidArgumentError(
        absl::StrCat(field, ": at most ", kMaxUses, " are allowed"));
  }
  std::vector<MoveUse> uses;
  for (const v1::Attack& attack : attacks) {
    const std::string path = absl::StrCat(field, "[", uses.size(), "]");
    MoveUse use = {.z_move = attack.z_move(),
                   .critical = attack.critical(),
                   .hits = attack.hits(),
                   .power = attack.power(),
                   .same_turn = attack.same_turn()};
    POKEROUND_ASSIGN_OR_RETURN(
        use.user, At(path + ".user: ", ReadSeat(attack.user(), usual_user)));
    POKEROUND_ASSIGN_OR_RETURN(
        use.target, At(path + ".target: ",
                       ReadSeat(attack.target(), use.user < 2 ? 2 : 0)));
    POKEROUND_ASSIGN_OR_RETURN(
        use.move,
        At(path + ".move: ", ReadMove(scenario.rules().dex(), attack.move(),
                                      scenario.state.at(use.user))));
    POKEROUND_RETURN_IF_ERROR(
        At(path + ": ", CheckUse(scenario.rules(), scenario.state, use)));
    uses.push_back(use);
  }
  return uses;
}

Risks ReadRisks(const v1::Risks& risks) {
  return {risks.misses(), risks.critical_hits(), risks.added_effects()};
}

void Write(std::span<const Working> steps,
           google::protobuf::RepeatedPtrField<v1::Working>& out) {
  for (const Working& step : steps) {
    v1::Working& row = *out.Add();
    row.set_step(step.step);
    row.set_source(NameOf(step.source));
    row.set_modifier(step.modifier);
    row.set_per(step.per);
    row.set_rounding(step.rounding);
    row.mutable_values()->Add(step.values.begin(), step.values.end());
    row.set_text(step.text);
  }
}

template <typename T>
void Write(const PerStat<T>& values, v1::StatSpread& out) {
  out.set_hp(values[Stat::kHp]);
  out.set_atk(values[Stat::kAtk]);
  out.set_def(values[Stat::kDef]);
  out.set_spa(values[Stat::kSpa]);
  out.set_spd(values[Stat::kSpd]);
  out.set_spe(values[Stat::kSpe]);
}

absl::Status AddDamage(const Rules& rules, const State& state,
                       const MoveUse& use, bool explain,
                       v1::DamageResult::MoveDamage& out) {
  POKEROUND_ASSIGN_OR_RETURN(const MoveDamage damage,
                             CalculateDamage(rules, state, use));
  const int max_hp = state.at(use.target).max_hp;
  out.set_move(NameOf(damage.move.id));
  out.set_type(NameOf(damage.move.type));
  out.set_min_hits(damage.min_hits);
  out.set_min_damage(damage.least);
  out.set_max_damage(damage.most);
  out.set_min_percent(Permille(damage.least, max_hp) / 10.0);
  out.set_max_percent(Permille(damage.most, max_hp) / 10.0);
  out.set_stopped_by(NameOf(damage.stopped_by));
  out.set_summary(Summary(rules, state, use, damage));
  for (const HitDamage& hit : damage.hits) {
    v1::DamageResult::Hit& entry = *out.add_hits();
    entry.mutable_rolls()->Add(hit.rolls.begin(), hit.rolls.end());
    entry.set_power(hit.power);
    entry.set_effectiveness(std::ldexp(1, hit.effectiveness));
    entry.set_critical(hit.critical);
    if (explain) {
      Write(ExplainHit(rules.generation(), damage.move, hit),
            *entry.mutable_steps());
    }
  }
  return absl::OkStatus();
}

// What changed the target's HP besides the attacks, in the turns that count.
absl::StatusOr<std::vector<Effect>> Bystanding(Sequence& sequence,
                                               const State& state, int turns,
                                               std::vector<Effect> found) {
  for (const bool highest : {false, true}) {
    POKEROUND_ASSIGN_OR_RETURN(const Line line,
                               sequence.Follow(state, turns, highest));
    for (const Effect effect : line.bystanding) {
      if (std::ranges::count(found, effect) == 0) found.push_back(effect);
    }
  }
  return found;
}

absl::StatusOr<Demand> ReadDemand(const v1::SpreadQuery& query,
                                  const v1::SpreadQuery::Demand& message,
                                  Format& format) {
  using Message = v1::SpreadQuery::Demand;
  Demand demand = {.chance = message.has_chance() ? message.chance() : 1,
                   .risks = ReadRisks(message.risks()),
                   .hazards = message.hazards()};
  if (message.kind() < Message::SURVIVE || message.kind() > Message::OUTSPEED)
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
  POKEROUND_ASSIGN_OR_RETURN(Scenario scenario,
                             At("state.", ReadPosition(std::move(position))));
  POKEROUND_ASSIGN_OR_RETURN(
      demand.uses,
      ReadUses(message.attacks(), "attacks",
               demand.kind == Demand::Kind::kSurvive ? 2 : 0, scenario));
  if (demand.uses.empty() && demand.kind != Demand::Kind::kOutspeed)
    return absl::InvalidArgumentError("attacks: one is needed");
  demand.state = scenario.state;
  format = scenario.format;
  return demand;
}

}  // namespace

absl::StatusOr<Format> FindCalculatorFormat(std::string_view name) {
  const std::string_view base = name.substr(0, name.find(kPluginMark));
  const std::optional<Format> game = FormatOfGame(base);
  return game ? WithPlugins(*game, name.substr(base.size())) : FindFormat(name);
}

absl::StatusOr<v1::DamageResult> Evaluate(const v1::DamageQuery& query) {
  POKEROUND_ASSIGN_OR_RETURN(Scenario scenario,
                             At("state.", ReadPosition(query.state())));
  const Rules& rules = scenario.rules();
  State& state = scenario.state;
  POKEROUND_ASSIGN_OR_RETURN(const std::vector<MoveUse> uses,
                             ReadUses(query.attacks(), "attacks", 0, scenario));
  if (uses.empty()) return absl::InvalidArgumentError("attacks: one is needed");
  Sequence sequence(rules, uses, ReadRisks(query.risks()));
  const Battler& target = state.at(sequence.target());
  if (query.entry_effects()) {
    POKEROUND_RETURN_IF_ERROR(
        At("entry_effects: ", RunEntryEffects(rules, state)));
  }
  v1::DamageResult result;
  result.set_hp(target.hp);
  result.set_max_hp(target.max_hp);
  result.set_rolls_only(!PlaysTurns(rules));
  std::vector<Effect> hazards;
  if (query.hazards()) {
    POKEROUND_ASSIGN_OR_RETURN(
        hazards, At("hazards: ", TakeHazards(rules, state, target.seat)));
  }
  if (target.hp == 0) {
    result.add_knock_out(1);
    result.add_hp_left()->set_chance(1);
    result.set_verdict("knocked out by the hazards");
    return result;
  }

  const bool repeated = uses.size() == 1;
  POKEROUND_ASSIGN_OR_RETURN(
      const KnockOutOdds odds,
      repeated ? sequence.OddsIfRepeated(state) : sequence.Odds(state));
  result.mutable_knock_out()->Add(odds.by_turn.begin(), odds.by_turn.end());
  for (const auto& [hp, chance] : odds.hp_left) {
    v1::DamageResult::HpChance& entry = *result.add_hp_left();
    entry.set_hp(hp);
    entry.set_chance(chance);
  }
  const int turns = TurnsJudged(odds.by_turn, repeated);
  POKEROUND_ASSIGN_OR_RETURN(const std::vector<Effect> after,
                             Bystanding(sequence, state, turns, hazards));
  result.set_verdict(Verdict(odds.by_turn, repeated, after));

  POKEROUND_ASSIGN_OR_RETURN(const Line line,
                             sequence.Follow(state, turns, /*highest=*/false));
  int turn = -1;
  for (const MoveUse& use : uses) {
    turn += turn < 0 || !use.same_turn;
    if (turn == std::ssize(line.turn_starts) ||
        line.turn_starts[turn].at(use.user).hp == 0) {
      break;
    }
    POKEROUND_RETURN_IF_ERROR(AddDamage(rules, line.turn_starts[turn], use,
                                        query.explain(),
                                        *result.add_attacks()));
  }
  return result;
}

absl::StatusOr<v1::SpeedResult> Evaluate(const v1::SpeedQuery& query) {
  POKEROUND_ASSIGN_OR_RETURN(Scenario scenario,
                             At("state.", ReadPosition(query.state())));
  const Rules& rules = scenario.rules();
  POKEROUND_ASSIGN_OR_RETURN(const std::vector<MoveUse> uses,
                             ReadUses(query.moves(), "moves", 0, scenario));
  if (query.entry_effects()) {
    POKEROUND_RETURN_IF_ERROR(
        At("entry_effects: ", RunEntryEffects(rules, scenario.state)));
  }
  std::array<Move, kSeats> moves = {};
  for (const MoveUse& use : uses) {
    if (std::exchange(moves[use.user], use.move) != Move::kNone) {
      return absl::InvalidArgumentError(
          absl::StrCat("moves: ", kSeatNames[use.user], " has two"));
    }
  }
  v1::SpeedResult result;
  int place = 0, last_place = 0;
  for (const Mover& mover : TurnOrder(rules, scenario.state, moves)) {
    // The partners that were filled in are left out.
    const v1::Side& side =
        mover.seat < 2 ? query.state().p1() : query.state().p2();
    if (mover.seat % 2 >= side.active_size()) continue;
    v1::SpeedResult::Mover& out = *result.add_order();
    if (std::exchange(last_place, mover.place) != mover.place)
      place = result.order_size();
    out.set_seat(kSeatNames[mover.seat]);
    out.set_species(NameOf(scenario.state.at(mover.seat).species));
    out.set_place(place);
    out.set_move(NameOf(moves[mover.seat]));
    out.set_priority(mover.priority);
    out.set_bracket(mover.bracket);
    out.set_speed(mover.speed);
    out.set_key(mover.key);
    Write(ExplainSpeed(rules.generation(), mover.working),
          *out.mutable_steps());
  }
  return result;
}

absl::StatusOr<v1::SpreadResult> Evaluate(const v1::SpreadQuery& query) {
  POKEROUND_ASSIGN_OR_RETURN(
      Format format, At("format: ", FindCalculatorFormat(query.format())));
  if (query.demands().empty() || query.demands_size() > kMaxDemands) {
    return absl::InvalidArgumentError(
        absl::StrCat("demands: give from 1 to ", kMaxDemands));
  }
  std::vector<Demand> demands;
  for (const v1::SpreadQuery::Demand& message : query.demands()) {
    POKEROUND_ASSIGN_OR_RETURN(
        demands.emplace_back(),
        At(absl::StrCat("demands[", demands.size(), "]."),
           ReadDemand(query, message, format)));
  }
  const Rules& rules = StandardRules(format.rules);
  POKEROUND_ASSIGN_OR_RETURN(const std::optional<Evs> evs,
                             CheapestSpread(rules, demands));
  v1::SpreadResult result;
  result.set_possible(evs.has_value());
  for (int i = 0; i < std::ssize(demands); ++i) {
    if (evs) {
      POKEROUND_ASSIGN_OR_RETURN(const double chance,
                                 ChanceOfSuccess(rules, demands[i], *evs));
      result.add_chances(chance);
      continue;
    }
    POKEROUND_ASSIGN_OR_RETURN(const std::optional<Evs> alone,
                               CheapestSpread(rules, {&demands[i], 1}));
    if (!alone) result.add_impossible_alone(i + 1);
  }
  if (!evs) return result;
  Battler mon = demands[0].state.at(0);
  Retrain(rules.dex(), *evs, mon);
  Write(*evs, *result.mutable_evs());
  Write(mon.stats, *result.mutable_stats());
  for (const int ev : evs->values) result.set_total(result.total() + ev);
  return result;
}

}  // namespace pokeround::calc
