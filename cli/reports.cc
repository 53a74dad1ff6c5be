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
#include "sim/play/formats_report.h"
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

// A path may be any bytes, but a message holds only UTF-8.
std::string AsUtf8(std::string_view text) {
  return DecodeText(text).value_or("(not text)");
}

}  // namespace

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

absl::Status PrintOddsJson(const OddsRun& run) {
  return PrintJson(OddsToProto(run));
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
  return PrintJson(internal::FormatsToProto());
}

}  // namespace pokeround::cli
