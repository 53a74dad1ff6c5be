// A team against its opponents: every attack both ways, and their Speeds.

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "mechanics/rules/effect_names.h"
#include "mechanics/rules/gimmicks.h"
#include "sim/battle.h"
#include "sim/calc/answers.h"
#include "sim/calc/explain.h"
#include "sim/calc/position.h"
#include "sim/calc/questions/entrants.h"
#include "sim/calc/questions/questions.h"
#include "sim/calc/turn_order.h"
#include "util/status_macros.h"

namespace pokeround::calc {
namespace internal {
namespace {

struct Lead {
  Scenario alone;
  bool critical, hazards;
};

absl::StatusOr<std::vector<Lead>> StageSide(const v1::FieldQuestion& question,
                                            const Entrants& entrants,
                                            int side) {
  std::vector<Lead> leads;
  for (const Entrant& entrant : entrants.sides[side]) {
    POKEROUND_ASSIGN_OR_RETURN(
        Cast cast, CastAlone(question, entrants, entrant, side,
                             side == 0 ? question.ours() : question.theirs()));
    cast.spared_hazards = 2 * side;
    POKEROUND_ASSIGN_OR_RETURN(
        const Scenario alone,
        Under(entrant.message.name() + ": ", Stage(entrants.format, cast)));
    const Description& description = cast.at(2 * side).description;
    leads.push_back({alone, description.critical, description.has_hazards()});
  }
  return leads;
}

void FillRow(const v1::DamageResult& result, v1::VersusResult::Row& row) {
  row.set_verdict(result.verdict());
  if (result.knock_out().rbegin()[0] > 0)
    row.set_uses_to_knock_out(result.knock_out_size());
  row.set_chance(result.knock_out().rbegin()[0]);
  if (result.attacks().empty()) return;
  const v1::DamageResult::MoveDamage& attack = result.attacks(0);
  row.set_move(attack.move());
  row.set_min_damage(attack.min_damage());
  row.set_max_damage(attack.max_damage());
  row.set_min_percent(attack.min_percent());
  row.set_max_percent(attack.max_percent());
  row.set_summary(attack.summary());
}

// Each of its attacks, and the Z-Moves that it can make of them.
std::vector<MoveUse> AttacksOf(const Dex& dex, const Battler& mon,
                               bool critical) {
  std::vector<MoveUse> uses;
  for (const MoveSlot& slot : mon.moves) {
    if (dex[slot.id].category == Category::kStatus) continue;
    const MoveUse use = uses.emplace_back(MoveUse{.move = slot.id,
                                                  .user = mon.seat,
                                                  .target = mon.seat ^ 2,
                                                  .critical = critical});
    if (ZMoveOf(dex, mon, slot.id) != Move::kNone)
      uses.emplace_back(use).z_move = true;
  }
  return uses;
}

absl::Status AddPair(const v1::FieldQuestion& question, const Lead& ours,
                     const Lead& theirs, const v1::VersusResult::Row& places,
                     const Progress& progress, v1::VersusResult& result) {
  Scenario scenario = ours.alone;
  scenario.state.sides[1] = theirs.alone.state.sides[1];
  PrepareDecision(scenario.rules(), scenario.state);
  const absl::Status started = LeadOff(question, scenario);
  for (const bool is_ours : {true, false}) {
    const Lead& user = is_ours ? ours : theirs;
    const DamageOptions options = {.risks = ReadRisks(question.risks()),
                                   .hazards = (is_ours ? theirs : ours).hazards,
                                   .turns = 1};
    for (const MoveUse& use :
         AttacksOf(scenario.rules().dex(), scenario.state.at(is_ours ? 0 : 2),
                   user.critical)) {
      v1::VersusResult::Row& row = *result.add_rows() = places;
      row.set_ours(is_ours);
      row.set_move(NameOf(use.move));
      const absl::StatusOr<v1::DamageResult> answer =
          started.ok()
              ? AnswerDamage(scenario, {use}, options, *ReadBudget(0, progress))
              : started;
      if (absl::IsCancelled(answer.status())) return answer.status();
      if (answer.ok()) {
        FillRow(*answer, row);
      } else {
        row.set_problem(answer.status().message());
      }
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::VersusResult> Versus(const v1::FieldQuestion& question,
                                        const Progress& progress) {
  if (question.opponents().empty())
    return absl::InvalidArgumentError(
        "opponents: a team or a usage report is needed");
  if (!question.columns().empty())
    return absl::InvalidArgumentError("columns: they go with Speeds");
  POKEROUND_ASSIGN_OR_RETURN(const Entrants entrants, ReadEntrants(question));
  POKEROUND_ASSIGN_OR_RETURN(const std::vector<Lead> team,
                             StageSide(question, entrants, 0));
  POKEROUND_ASSIGN_OR_RETURN(const std::vector<Lead> opponents,
                             StageSide(question, entrants, 1));
  v1::VersusResult result;
  for (const Entrant& entrant : entrants.sides[0])
    *result.add_team() = entrant.message;
  for (const Entrant& entrant : entrants.sides[1])
    *result.add_opponents() = entrant.message;
  result.mutable_warnings()->Add(entrants.warnings.begin(),
                                 entrants.warnings.end());
  double done = 0;
  const Progress of_all = [&](double) {
    return !progress ||
           progress(done / static_cast<double>(team.size() * opponents.size()));
  };
  v1::VersusResult::Row places;
  for (int member = 0; member < std::ssize(team); ++member) {
    for (int opponent = 0; opponent < std::ssize(opponents);
         ++opponent, ++done) {
      places.set_member(member);
      places.set_opponent(opponent);
      if (!of_all(0))
        return absl::CancelledError("the calculation was stopped");
      POKEROUND_RETURN_IF_ERROR(AddPair(
          question, team[member], opponents[opponent], places, of_all, result));
    }
  }
  return result;
}

absl::StatusOr<Mover> MoverOf(const v1::FieldQuestion& question,
                              const Entrants& entrants, const Entrant& entrant,
                              int side, std::string_view words,
                              Species& forme) {
  POKEROUND_ASSIGN_OR_RETURN(
      Cast cast, CastAlone(question, entrants, entrant, side, words));
  cast.at(2 * side).staged = Stat::kSpe;
  cast.at(2 * side).read = {Stat::kSpe};
  POKEROUND_ASSIGN_OR_RETURN(
      Scenario scenario,
      Under(entrant.message.name() + ": ", Stage(entrants.format, cast)));
  POKEROUND_RETURN_IF_ERROR(LeadOff(question, scenario));
  forme = scenario.state.at(2 * side).species;
  const std::vector<Mover> order = TurnOrder(scenario.rules(), scenario.state);
  return *std::ranges::find(order, 2 * side, &Mover::seat);
}

std::string CausesOf(int generation, const Mover& mover, Species forme,
                     Species brought) {
  std::vector<std::string> causes;
  if (forme != brought) causes.emplace_back(NameOf(forme));
  const std::vector<Working> steps = ExplainSpeed(generation, mover.working);
  for (size_t i = 1; i < steps.size(); ++i) {
    if (steps[i].step != "Speed") causes.push_back(steps[i].step);
  }
  return absl::StrJoin(causes, ", ");
}

absl::StatusOr<v1::TiersResult> Tiers(const v1::FieldQuestion& question) {
  constexpr int kMostColumns = 16;
  if (question.risks().ByteSizeLong() != 0)
    return absl::InvalidArgumentError("risks: they go with attacks");
  if (question.columns_size() > kMostColumns)
    return absl::InvalidArgumentError(
        absl::StrCat("columns: at most ", kMostColumns, " are allowed"));
  POKEROUND_ASSIGN_OR_RETURN(const Entrants entrants, ReadEntrants(question));
  const int generation = DexOf(entrants.format.rules).generation;
  v1::TiersResult result;
  *result.mutable_columns() = question.columns();
  if (question.columns().empty()) {
    for (const char* words : {"-1", "+1", "+2", "Choice Scarf", "Tailwind"}) {
      if (words[0] == '+' || words[0] == '-' || generation >= 4)
        result.add_columns(words);
    }
  }
  for (const std::string& words : question.columns()) {
    POKEROUND_RETURN_IF_ERROR(
        Under("columns: ",
              CastAlone(question, entrants, entrants.sides[0][0], 0, words)
                  .status()));
  }
  std::vector<std::pair<int, v1::TiersResult::Tier>> tiers;  // With their keys.
  for (int side = 0; side < 2; ++side) {
    const std::string& words = side == 0 ? question.ours() : question.theirs();
    for (const Entrant& entrant : entrants.sides[side]) {
      Species forme = Species::kNone, other = Species::kNone;
      POKEROUND_ASSIGN_OR_RETURN(
          const Mover mover,
          MoverOf(question, entrants, entrant, side, words, forme));
      v1::TiersResult::Tier& tier =
          tiers.emplace_back(mover.key, v1::TiersResult::Tier()).second;
      *tier.mutable_entrant() = entrant.message;
      tier.set_ours(side == 0);
      tier.set_speed(mover.speed);
      tier.set_causes(
          CausesOf(generation, mover, forme, entrant.set().species));
      const bool needs_item = NeedsItsItem(StandardRules(entrants.format.rules),
                                           entrant.set(), !question.no_mega());
      for (const std::string& column : result.columns()) {
        const absl::StatusOr<Mover> changed =
            MoverOf(question, entrants, entrant, side,
                    absl::StrCat(words, " & ", column), other);
        const bool other_item =
            changed.ok() && needs_item &&
            ReadWords(entrants.format, column)->pokemon.has_item();
        tier.add_speeds(changed.ok() && !other_item ? changed->speed : 0);
      }
    }
  }
  std::ranges::stable_sort(tiers, std::greater(),
                           [](const auto& tier) { return tier.first; });
  for (size_t i = 0; i < tiers.size(); ++i) {
    const bool tied = i > 0 && tiers[i].first == tiers[i - 1].first;
    tiers[i].second.set_place(tied ? result.tiers().rbegin()->place()
                                   : static_cast<int>(i) + 1);
    *result.add_tiers() = std::move(tiers[i].second);
  }
  result.mutable_warnings()->Add(entrants.warnings.begin(),
                                 entrants.warnings.end());
  return result;
}

}  // namespace
}  // namespace internal

absl::StatusOr<v1::VersusResult> AskVersus(const v1::FieldQuestion& question,
                                           const Progress& progress) {
  return internal::Versus(question, progress);
}

absl::StatusOr<v1::TiersResult> AskTiers(const v1::FieldQuestion& question) {
  return internal::Tiers(question);
}

}  // namespace pokeround::calc
