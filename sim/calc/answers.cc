#include "sim/calc/answers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/damage/speed.h"
#include "mechanics/rules/effect_names.h"
#include "sim/calc/entry.h"
#include "sim/calc/explain.h"
#include "sim/calc/position.h"
#include "sim/calc/scene.h"
#include "sim/calc/scripted_rules.h"
#include "sim/calc/spread_judge.h"
#include "sim/calc/spread_search.h"
#include "sim/calc/summary.h"
#include "sim/calc/turn_order.h"
#include "sim/calc/words.h"
#include "util/status_macros.h"

namespace pokeround::calc::internal {
namespace {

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

absl::Status AddDamage(const Rules& rules, const State& state,
                       const MoveUse& use, bool explain,
                       v1::DamageResult::MoveDamage& out) {
  POKEROUND_ASSIGN_OR_RETURN(
      const MoveDamage damage,
      (explain ? CalculateDamage : CalculateRolls)(rules, state, use));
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

// Each use in the position that the lowest rolls before it leave.
absl::Status AddAttacks(const Rules& rules, std::span<const MoveUse> uses,
                        const Line& line, bool explain,
                        v1::DamageResult& result) {
  int turn = -1;
  for (MoveUse use : uses) {
    turn += turn < 0 || !use.same_turn;
    const bool over = turn == std::ssize(line.turn_starts);
    if (over || line.turn_starts[turn].at(use.user).hp == 0) {
      result.add_notes(absl::StrCat(
          "No rolls are shown from ", NameOf(use.move), " in turn ", turn + 1,
          " on: ", over ? "the target" : "its user", " has fainted by then."));
      break;
    }
    const State* state = &line.turn_starts[turn];
    bool waits = false;
    for (const Line::Follower& follower : line.followers) {
      if (follower.turn != turn) continue;
      if (follower.user != use.user) {
        waits |= follower.cue >= Cue::kFirePledge;
      } else if (CheckUse(rules, follower.state, use).ok()) {
        state = &follower.state;
        use.cue = follower.cue;
      }
    }
    if (waits) {
      result.add_notes(
          absl::StrCat(NameOf(use.move),
                       " deals nothing itself: it joins its ally's Pledge."));
    } else {
      POKEROUND_RETURN_IF_ERROR(
          AddDamage(rules, *state, use, explain, *result.add_attacks()));
    }
  }
  return absl::OkStatus();
}

// " (Staraptor faints first, from Recoil)".
std::string FaintsFirst(const State& state, std::span<const MoveUse> uses,
                        double chance, Effect cause) {
  constexpr double kAlmostAll = 1 - 1e-9;
  if (chance == 0) return "";
  const bool alone = std::ranges::count(uses, uses[0].user, &MoveUse::user) ==
                     std::ssize(uses);
  return absl::StrCat(
      " (", chance < kAlmostAll ? "in " + PercentText(chance) + " " : "",
      alone ? absl::StrCat(NameOf(state.at(uses[0].user).species), " faints")
            : "the attackers faint",
      " first", cause.none() ? "" : ", from ", NameOf(cause), ")");
}

std::string Detail(const Rules& rules, const Demand& demand, State state) {
  if (demand.is_race()) {
    const Position battle(rules, state);
    return absl::StrCat("Speed ", FinalSpeed(battle, state.at(0)), " against ",
                        FinalSpeed(battle, state.at(2)));
  }
  if (demand.hazards)
    TakeHazards(rules, state, demand.uses[0].target).IgnoreError();
  std::vector<std::string> parts;
  for (const MoveUse& use : demand.uses) {
    const absl::StatusOr<MoveDamage> damage = CalculateRolls(rules, state, use);
    if (damage.ok() && !damage->move.is_status())
      parts.push_back(Summary(rules, state, use, *damage));
  }
  return absl::StrJoin(parts, "; ");
}

// The search keeps the stat that was raised at its start.
void NoteOtherBestStat(const Battler& mon, v1::SpreadResult& result) {
  for (const Volatile boost :
       {Volatile::kProtosynthesis, Volatile::kQuarkDrive}) {
    if (!mon.Has(boost)) continue;
    const Stat raised = RaisedStat(mon, boost);
    const uint16_t* stats = mon.stats.values;
    const auto best =
        static_cast<Stat>(std::max_element(stats + 1, stats + 6) - stats);
    if (best == raised) continue;
    result.add_notes(absl::StrCat(
        NameOf(boost), " is taken to raise ", kShortStats[raised],
        ", but with this spread it would raise ", kShortStats[best],
        ". Name the stat, as in \"Booster Energy ", kShortStats[best],
        "\", or give ", kShortStats[raised], " more EVs."));
  }
}

absl::Status WriteTraining(const Rules& rules, std::span<const Demand> demands,
                           const Training& training,
                           const SequenceOptions& options,
                           v1::SpreadResult& result) {
  for (const Demand& demand : demands) {
    POKEROUND_ASSIGN_OR_RETURN(const double chance,
                               Judge(rules, demand, options).Chance(training));
    result.add_chances(chance);
    result.add_details(
        Detail(rules, demand, Trained(rules.dex(), demand, training)));
  }
  const Battler mon = Trained(rules.dex(), demands[0], training).at(0);
  WriteStats(training.evs, *result.mutable_evs());
  WriteStats(training.ivs, *result.mutable_ivs());
  WriteStats(mon.stats, *result.mutable_stats());
  result.set_nature(NameOf(training.nature));
  result.set_total(TotalOf(training.evs));
  NoteOtherBestStat(mon, result);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::DamageResult> AnswerDamage(Scenario scenario,
                                              const std::vector<MoveUse>& uses,
                                              const DamageOptions& options,
                                              const Budget& budget) {
  if (uses.empty()) return absl::InvalidArgumentError("attacks: one is needed");
  const bool repeated = uses.size() == 1;
  if (options.turns < 0 || options.turns > kMaxUses ||
      (options.turns != 0 && !repeated)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "turns: it goes with a lone attack, from 1 to ", kMaxUses));
  }
  const Rules& rules = scenario.rules();
  State& state = scenario.state;
  Sequence sequence(
      rules, uses, options.risks,
      {.budget = &budget, .scripted = &ScriptedRules(scenario.format.rules)});
  const Battler& target = state.at(sequence.target());
  v1::DamageResult result;
  result.set_hp(target.hp);
  result.set_max_hp(target.max_hp);
  result.set_repeated(repeated);
  std::vector<Effect> causes;
  if (options.hazards) {
    POKEROUND_ASSIGN_OR_RETURN(
        causes, Under("hazards: ", TakeHazards(rules, state, target.seat)));
  }
  if (target.hp == 0) {
    result.add_knock_out(1);
    result.add_hp_left()->set_chance(1);
    result.set_verdict("knocked out by the hazards");
    return result;
  }

  POKEROUND_ASSIGN_OR_RETURN(const KnockOutOdds odds,
                             repeated
                                 ? sequence.OddsIfRepeated(state, options.turns)
                                 : sequence.Odds(state));
  result.mutable_knock_out()->Add(odds.by_turn.begin(), odds.by_turn.end());
  for (const auto& [hp, chance] : odds.hp_left) {
    v1::DamageResult::HpChance& entry = *result.add_hp_left();
    entry.set_hp(hp);
    entry.set_chance(chance);
  }
  if (!odds.cut_short.ok()) {
    result.set_cut_short(absl::StrCat("The odds end at turn ",
                                      odds.by_turn.size(), ": ",
                                      odds.cut_short.message(), "."));
  } else if (repeated && options.turns == 0 && odds.by_turn.back() > 0 &&
             odds.by_turn.back() + odds.attackers_fainted.back() < 1) {
    result.set_cut_short(absl::StrCat("Turns after ", odds.by_turn.size(),
                                      " are left out; --turns asks for more."));
  }

  const int turns = TurnsJudged(odds.by_turn, repeated);
  POKEROUND_ASSIGN_OR_RETURN(const Line lowest,
                             sequence.Follow(state, turns, /*highest=*/false));
  POKEROUND_ASSIGN_OR_RETURN(const Line highest,
                             sequence.Follow(state, turns, /*highest=*/true));
  for (const Line* line : {&lowest, &highest}) {
    for (const Effect effect : line->bystanding) {
      if (std::ranges::count(causes, effect) == 0) causes.push_back(effect);
    }
  }
  result.set_verdict(
      Verdict(odds.by_turn, repeated, causes) +
      FaintsFirst(
          state, uses, odds.attackers_fainted[turns - 1],
          (lowest.felled_attacker.none() ? highest : lowest).felled_attacker));
  POKEROUND_RETURN_IF_ERROR(
      AddAttacks(rules, uses, lowest, options.explain, result));
  if (repeated && !result.attacks().empty() &&
      result.attacks(0).hits().empty() &&
      result.attacks(0).stopped_by().empty() &&
      rules.dex()[uses[0].move].category != Category::kStatus) {
    result.mutable_verdict()->append(" (immune)");
  }
  return result;
}

absl::StatusOr<v1::SpeedResult> AnswerSpeed(const Scenario& scenario,
                                            std::span<const MoveUse> uses,
                                            EnumSet<int, uint8_t> seats) {
  const Rules& rules = scenario.rules();
  std::array<Move, kSeats> moves = {};
  for (const MoveUse& use : uses) {
    if (std::exchange(moves[use.user], use.move) != Move::kNone) {
      return absl::InvalidArgumentError(
          absl::StrCat("moves: ", kSeatNames[use.user], " has two"));
    }
  }
  const bool trick_room =
      scenario.state.field.conditions.Has(FieldCondition::kTrickRoom);
  v1::SpeedResult result;
  int place = 0, last_place = 0;
  for (const Mover& mover : calc::TurnOrder(rules, scenario.state, moves)) {
    if (!seats.Has(mover.seat)) continue;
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
    Write(ExplainOrder(rules.game(), trick_room, mover.speed),
          *out.mutable_steps());
  }
  return result;
}

absl::Status CheckDemandCount(int count) {
  constexpr int kMaxDemands = 16;
  if (count >= 1 && count <= kMaxDemands) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("demands: give from 1 to ", kMaxDemands));
}

absl::StatusOr<v1::SpreadResult> AnswerSpread(const RuleSet& rule_set,
                                              std::span<const Demand> demands,
                                              TrainingOptions options,
                                              const Budget& budget) {
  const Rules& rules = StandardRules(rule_set);
  options.choose_speed_iv &= rule_set.game != Game::kChampions;
  const SequenceOptions untimed = {.scripted = &ScriptedRules(rule_set)};
  options.sequence = {.budget = &budget, .scripted = untimed.scripted};
  POKEROUND_ASSIGN_OR_RETURN(const TrainingSearch found,
                             SearchTraining(rules, demands, options));
  v1::SpreadResult result;
  result.set_possible(found.cheapest.has_value());
  result.set_gave_up(found.gave_up);
  for (const int demand : found.impossible_alone)
    result.add_impossible_alone(demand + 1);
  if (found.cheapest) {
    POKEROUND_RETURN_IF_ERROR(
        WriteTraining(rules, demands, *found.cheapest, untimed, result));
  } else if (found.nearest) {
    POKEROUND_RETURN_IF_ERROR(WriteTraining(
        rules, demands, *found.nearest, untimed, *result.mutable_nearest()));
  }
  return result;
}

}  // namespace pokeround::calc::internal
