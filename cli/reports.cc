#include "cli/reports.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cli/json.h"
#include "mechanics/dex/names.h"
#include "mechanics/legality/problem_proto.h"
#include "mechanics/teams/team_proto.h"
#include "proto/report.pb.h"
#include "sim/battle.h"
#include "sim/calc/formes.h"
#include "sim/choice_text.h"
#include "sim/model/event_proto.h"
#include "sim/showdown/clauses.h"
#include "util/message_file.h"
#include "util/text.h"

namespace pokeround::cli {
namespace {

void SetShare(int64_t count, int64_t battles, v1::RolloutReport::Share& share) {
  const Interval interval = ConfidenceInterval(count, battles);
  share.set_count(static_cast<int32_t>(count));
  share.set_rate(static_cast<double>(count) / static_cast<double>(battles));
  share.set_low(interval.low);
  share.set_high(interval.high);
}

void SetOptions(const Scenario& scenario, int side,
                v1::PlayReport::Options& options) {
  const Rules& rules = scenario.rules();
  options.set_team_size(DefaultChoice(rules, scenario.state, side).team_size);
  for (int slot = 0; slot < scenario.state.slots(); ++slot) {
    for (const Option& option : OptionsFor(rules, scenario.state, side, slot)) {
      *(slot == 0 ? options.add_slot_a() : options.add_slot_b()) =
          OptionText(option);
    }
  }
}

void SetMemberOdds(const OddsRun& run, const Summary::Member& member,
                   v1::OddsReport::Member& odds) {
  odds.set_pokemon(OddsRun::Name(member.id));
  odds.set_species(NameOf(run.Before(member.id).species));
  odds.set_hp_before(run.Before(member.id).hp);
  for (size_t hp = 0; hp < member.hp.size(); ++hp) {
    if (member.hp[hp] == 0) continue;
    v1::OddsReport::Hp& entry = *odds.add_hp();
    entry.set_hp(static_cast<int32_t>(hp));
    entry.set_probability(member.hp[hp]);
  }
  for (int i = 1; i < kCountOf<Status>; ++i) {
    const auto status = static_cast<Status>(i);
    if (member.status[status] == 0) continue;
    v1::OddsReport::Ailment& entry = *odds.add_statuses();
    entry.set_status(IdOf(status));
    entry.set_probability(member.status[status]);
  }
}

// A path may be any bytes, but a message holds only UTF-8.
std::string AsUtf8(std::string_view text) {
  return DecodeText(text).value_or("(not text)");
}

}  // namespace

std::vector<std::string> Clauses(const RuleSet& rules) {
  std::vector<std::string> names;
  for (const auto& clause : showdown::internal::kClauses) {
    if (rules.*clause.in_force) names.emplace_back(clause.word);
  }
  return names;
}

absl::StatusOr<std::string> StateText(const Scenario& scenario) {
  return PrintMessage(StateToProto(scenario, Detail::kBrief), Encoding::kText);
}

absl::Status PrintRolloutJson(const RolloutRun& run) {
  const int64_t battles = run.tally.battles();
  v1::RolloutReport report;
  report.set_format(run.format);
  report.set_battles(static_cast<int32_t>(battles));
  report.set_seed(run.seed);
  report.set_policy(run.policy);
  SetShare(run.tally.wins[0], battles, *report.mutable_p1());
  SetShare(run.tally.wins[1], battles, *report.mutable_p2());
  SetShare(run.tally.ties, battles, *report.mutable_ties());
  report.set_mean_turns(run.mean_turns());
  report.set_threads(run.threads);
  report.set_seconds(run.seconds);
  report.set_turns_per_second(run.turns_per_second());
  return PrintJson(report);
}

std::string OddsRun::Name(MonId id) {
  return absl::StrCat("p", SideOf(id) + 1, ".", MemberOf(id) + 1);
}

absl::Status PrintOddsJson(const OddsRun& run) {
  v1::OddsReport report;
  report.set_outcomes(static_cast<int32_t>(run.outcomes));
  report.set_unexplored(run.unexplored);
  report.set_mid_turn(run.mid_turn);
  report.set_coarse(run.coarse);
  report.set_p1_wins(run.summary.weight(Winner::kP1));
  report.set_p2_wins(run.summary.weight(Winner::kP2));
  report.set_tie(run.summary.weight(Winner::kTie));
  for (const Summary::Group& group : run.faints) {
    v1::OddsReport::Faints& faints = *report.add_faints();
    for (const MonId id : group.members) faints.add_pokemon(OddsRun::Name(id));
    faints.set_probability(group.weight);
  }
  for (const Summary::Member& member : run.summary.Members())
    SetMemberOdds(run, member, *report.add_members());
  for (const auto& [state, probability] : run.likeliest) {
    v1::OddsReport::Outcome& outcome = *report.add_likeliest();
    outcome.set_probability(probability);
    *outcome.mutable_state() = StateToProto({run.start.format, state});
  }
  return PrintJson(report);
}

absl::Status PrintPlayJson(const Transcript& transcript,
                           const Scenario& after) {
  v1::PlayReport report;
  for (const auto& [event, state] : transcript.entries())
    *report.add_events() = EventToProto(event, state);
  *report.mutable_state() = StateToProto(after);
  if (MustChoose(after.state, 0))
    SetOptions(after, 0, *report.mutable_p1_options());
  if (MustChoose(after.state, 1))
    SetOptions(after, 1, *report.mutable_p2_options());
  return PrintJson(report);
}

absl::Status PrintCheckJson(std::span<const std::string> paths,
                            std::span<const absl::Status> results) {
  v1::CheckReport report;
  int passed = 0;
  for (size_t i = 0; i < paths.size(); ++i) {
    v1::CheckReport::File& file = *report.add_files();
    file.set_path(AsUtf8(paths[i]));
    file.set_passed(results[i].ok());
    file.set_problem(AsUtf8(results[i].message()));
    passed += results[i].ok();
  }
  report.set_passed(passed);
  report.set_failed(report.files_size() - passed);
  return PrintJson(report);
}

absl::Status PrintTeamJson(const Rules& rules, const NamedTeam& team,
                           std::span<const TeamProblem> problems) {
  v1::TeamReport report;
  *report.mutable_problems() = ProblemsToProto(problems).problems();
  *report.mutable_team() = TeamToProto(team);
  for (int i = 0; i < team.team.size; ++i) {
    const PokemonSet& set = team.team.members[i];
    const Species forme = calc::FightingForme(rules, set);
    report.add_formes(NameOf(forme));
    const PerStat<uint16_t> raw = RawStats(rules.dex(), forme, set.training);
    v1::StatSpread& stats = *report.add_stats();
    stats.set_hp(raw[Stat::kHp]);
    stats.set_atk(raw[Stat::kAtk]);
    stats.set_def(raw[Stat::kDef]);
    stats.set_spa(raw[Stat::kSpa]);
    stats.set_spd(raw[Stat::kSpd]);
    stats.set_spe(raw[Stat::kSpe]);
  }
  for (const std::string& warning : team.warnings)
    report.add_warnings(AsUtf8(warning));
  return PrintJson(report);
}

absl::Status PrintProblemsJson(std::span<const TeamProblem> problems) {
  return PrintJson(ProblemsToProto(problems));
}

absl::Status PrintAdviceJson(const AdviceRun& run) {
  const Strategy& strategy = run.strategy;
  v1::AdviceReport report;
  for (const bool own : {true, false}) {
    const std::vector<RatedChoice>& all =
        own ? strategy.choices : strategy.answers;
    for (const RatedChoice& rated :
         std::span(all).first(std::min(run.top, all.size()))) {
      v1::AdviceReport::Entry& entry =
          own ? *report.add_choices() : *report.add_answers();
      if (own || strategy.worlds == 1)
        entry.set_choice(ChoiceText(run.state, run.side ^ !own, rated.choice));
      entry.set_words(rated.words);
      entry.set_win_rate(rated.win_rate);
      entry.set_playouts(rated.playouts);
      entry.set_probability(rated.probability);
    }
  }
  report.set_value(strategy.value);
  report.set_exact(strategy.exact);
  return PrintJson(report);
}

absl::Status PrintMatchupsJson(const MatchupTable& table,
                               std::string_view policy) {
  v1::MatchupsReport report;
  report.set_policy(policy);
  for (int i = 0; i < table.size(); ++i) {
    v1::MatchupsReport::Row& row = *report.add_teams();
    row.set_name(table.names[i]);
    row.mutable_rates()->Add(table.rates[i].begin(), table.rates[i].end());
    row.set_mean(table.Mean(i));
  }
  return PrintJson(report);
}

absl::Status PrintFormatsJson() {
  v1::FormatsReport report;
  for (const Format& format : AllFormats()) {
    v1::FormatsReport::Format& entry = *report.add_formats();
    entry.set_name(format.name);
    entry.set_game(IdOf(format.rules.game));
    entry.set_slots(format.slots);
    entry.set_bring(format.bring);
    entry.set_level(format.level);
    entry.set_team_preview(format.team_preview);
    entry.set_open_sheets(format.open_sheets);
    entry.set_random_teams(format.random_teams);
    for (const std::string& clause : Clauses(format.rules))
      entry.add_clauses(clause);
  }
  return PrintJson(report);
}

}  // namespace pokeround::cli
