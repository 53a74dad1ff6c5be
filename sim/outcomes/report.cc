#include "sim/outcomes/report.h"

#include <algorithm>
#include <cstdint>
#include <functional>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "proto/report.pb.h"
#include "sim/battle.h"
#include "util/status_macros.h"

namespace pokeround::internal {
namespace {

std::vector<Summary::Group> NewFaints(const OddsRun& run) {
  std::vector<Summary::Group> groups;
  for (Summary::Group& group : run.summary.Fainted()) {
    std::erase_if(group.members,
                  [&](MonId id) { return run.Before(id).hp == 0; });
    // Two groups can differ only in who was revived.
    const auto same =
        std::ranges::find(groups, group.members, &Summary::Group::members);
    if (same == groups.end()) {
      groups.push_back(group);
    } else {
      same->weight += group.weight;
    }
  }
  std::ranges::stable_sort(groups, std::greater(), &Summary::Group::weight);
  return groups;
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

}  // namespace

std::string OddsRun::Name(MonId id) {
  return absl::StrCat("p", SideOf(id) + 1, ".", MemberOf(id) + 1);
}

absl::StatusOr<OddsRun> RunOdds(const Scenario& start, const Choices& choices,
                                const OutcomeOptions& options, size_t top) {
  OddsRun run = {start};
  POKEROUND_ASSIGN_OR_RETURN(
      const Outcomes outcomes,
      EnumerateOutcomes(start.rules(), start.state, choices, options));
  run.outcomes = outcomes.size();
  run.unexplored = outcomes.unexplored();
  run.coarse = options.coarse;
  outcomes.ForEachTerm([&](const Term& term) {
    run.summary.Add(term);
    if (InMidTurn(term.state)) run.mid_turn += term.probability;
  });
  run.faints = NewFaints(run);
  outcomes.ForLikeliest(top, [&](const State& state, double probability) {
    run.likeliest.emplace_back(state, probability);
  });
  return run;
}

v1::OddsReport OddsToProto(const OddsRun& run) {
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
  return report;
}

}  // namespace pokeround::internal
