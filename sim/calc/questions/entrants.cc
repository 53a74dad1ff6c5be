#include "sim/calc/questions/entrants.h"

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "mechanics/rules/gimmicks.h"
#include "mechanics/teams/team_proto.h"
#include "mechanics/teams/usage.h"
#include "sim/calc/entry.h"
#include "sim/calc/formes.h"
#include "sim/calc/position.h"
#include "sim/calc/scene.h"
#include "sim/calc/spread.h"
#include "sim/calc/spread_search.h"
#include "util/printable.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::calc::internal {
namespace {

using pokeround::internal::Usage;

constexpr int kUsualTop = 30, kMostFiles = 1000, kMostSets = 6000;

// Gathers one side's sets, each once.
class Roll {
 public:
  Roll(const Format& format, std::vector<std::string>& warnings)
      : format_(format), warnings_(warnings) {}

  absl::Status AddTeam(const v1::TeamFile& file) {
    POKEROUND_ASSIGN_OR_RETURN(
        Team team,
        ReadTeamIn(format_, file, {.require_moves = false}, warnings_));
    const std::span members = std::span(team.members).first(team.size);
    for (int i = 0; i < team.size; ++i) {
      Team party = team;
      std::rotate(party.members.begin(), party.members.begin() + i,
                  party.members.begin() + i + 1);
      Add(party, file, 0);
    }
    NoteStatPoints(file, members);
    return absl::OkStatus();
  }

  absl::Status AddFile(const v1::TeamFile& file, int top) {
    const std::string place = Printable(file.name()) + ": ";
    POKEROUND_ASSIGN_OR_RETURN(
        const std::string text,
        Under(place,
              DecodeText(file.content(), pokeround::internal::kMaxUsageBytes)));
    if (!pokeround::internal::IsUsageReport(text)) return AddTeam(file);
    POKEROUND_ASSIGN_OR_RETURN(
        const std::vector<Usage> report,
        Under(place, pokeround::internal::ReadUsageReport(text)));
    std::vector<PokemonSet> sets;
    for (const Usage& usage :
         std::span(report).first(std::min<size_t>(top, report.size()))) {
      const absl::StatusOr<PokemonSet> set =
          LikeliestSet(DexOf(format_.rules), usage, format_.level);
      if (set.ok()) {
        Add({.members = {sets.emplace_back(*set)}, .size = 1}, file,
            usage.share);
      } else {
        warnings_.push_back(
            absl::StrCat(place, "skipped ", set.status().message()));
      }
    }
    NoteStatPoints(file, sets);
    return absl::OkStatus();
  }

  size_t size() const { return entrants_.size(); }

  std::vector<Entrant> Take(bool commonest_first) && {
    if (commonest_first)
      std::ranges::stable_sort(
          entrants_, std::greater(),
          [](const Entrant& each) { return each.message.teams_size(); });
    absl::flat_hash_map<std::string, int> namesakes;
    for (Entrant& entrant : entrants_) {
      const PokemonSet& set = entrant.set();
      std::string name =
          absl::StrCat(NameOf(set.species),
                       set.item == Item::kNone ? "" : " @ ", NameOf(set.item));
      if (const int number = ++namesakes[name]; number > 1)
        absl::StrAppend(&name, " #", number);
      entrant.message.set_name(name);
    }
    return std::move(entrants_);
  }

 private:
  void Add(const Team& party, const v1::TeamFile& file, double usage) {
    const PokemonSet& set = party.members[0];
    PokemonSet sorted = set;
    std::ranges::sort(sorted.moves);
    std::string key = SetToProto(sorted).SerializeAsString();
    // Beat Up makes its party a part of it.
    if (std::ranges::count(set.moves, Move::kBeatUp) != 0) key += file.name();
    const auto [place, is_new] = places_.try_emplace(key, entrants_.size());
    if (is_new)
      *entrants_.emplace_back(Entrant{.party = party}).message.mutable_set() =
          SetToProto(set);
    v1::Entrant& message = entrants_[place->second].message;
    message.add_teams(AsName(file.name()));
    message.set_usage(message.usage() + usage);
  }

  // EVs that are too high for Champions are refused, but the other way round
  // would pass in silence.
  void NoteStatPoints(const v1::TeamFile& file,
                      std::span<const PokemonSet> sets) {
    const EvLimits points = EvLimitsOf(DexOf(Game::kChampions));
    const auto like_points = [&](const PokemonSet& set) {
      const int total = TotalOf(set.training.evs);
      return total <= points.total && total > points.each &&
             std::ranges::max(set.training.evs.values) <= points.each;
    };
    if (format_.rules.game != Game::kChampions && !sets.empty() &&
        std::ranges::all_of(sets, like_points))
      warnings_.push_back(Printable(file.name()) +
                          ": its EVs look like Champions' stat points; is this "
                          "the right format?");
  }

  const Format& format_;
  std::vector<std::string>& warnings_;
  std::vector<Entrant> entrants_;
  absl::flat_hash_map<std::string, size_t> places_;
};

}  // namespace

bool NeedsItsItem(const Rules& rules, const PokemonSet& set, bool mega) {
  const Dex& dex = rules.dex();
  return set.item != Item::kNone &&
         (dex[FightingForme(rules, set)].required_item == set.item ||
          (mega && MegaFormeOf(dex, MakeFighter(dex, set)) != Species::kNone));
}

absl::StatusOr<Entrants> ReadEntrants(const v1::FieldQuestion& question) {
  Entrants entrants;
  POKEROUND_ASSIGN_OR_RETURN(
      entrants.format, ReadFormat(question.format(), question.research()));
  POKEROUND_ASSIGN_OR_RETURN(entrants.conditions,
                             ReadConditions(entrants.format, question.field()));
  if (question.top() < 0)
    return absl::InvalidArgumentError("top: must be above 0");
  const auto over = [](int most, std::string_view what) {
    return absl::ResourceExhaustedError(
        absl::StrCat("opponents: over the limit of ", most, " ", what));
  };
  if (question.opponents_size() > kMostFiles) return over(kMostFiles, "files");
  Roll team(entrants.format, entrants.warnings),
      opponents(entrants.format, entrants.warnings);
  POKEROUND_RETURN_IF_ERROR(
      Under(question.team().name().empty() ? "team: " : "",
            team.AddTeam(question.team())));
  absl::Status first_error;
  for (const v1::TeamFile& file : question.opponents()) {
    const absl::Status added = opponents.AddFile(
        file, question.top() == 0 ? kUsualTop : question.top());
    if (!added.ok())
      entrants.warnings.push_back(absl::StrCat("skipped ", added.message()));
    first_error.Update(added);
    if (opponents.size() > kMostSets) return over(kMostSets, "sets");
  }
  if (opponents.size() == 0 && !question.opponents().empty())
    return first_error.ok()
               ? absl::InvalidArgumentError("no opponent can be read; " +
                                            entrants.warnings.back())
               : first_error;
  entrants.sides[0] = std::move(team).Take(/*commonest_first=*/false);
  entrants.sides[1] = std::move(opponents).Take(/*commonest_first=*/true);
  return entrants;
}

absl::StatusOr<Cast> CastAlone(const v1::FieldQuestion& question,
                               const Entrants& entrants, const Entrant& entrant,
                               int side, std::string_view words) {
  const std::string_view name = side == 0 ? "ours" : "theirs";
  const std::string place = absl::StrCat(name, ": ");
  Role role = {.name = name,
               .needs_party =
                   std::ranges::count(entrant.set().moves, Move::kBeatUp) != 0};
  role.late_stages = true;
  Description& description = role.description;
  POKEROUND_ASSIGN_OR_RETURN(description,
                             Under(place, ReadWords(entrants.format, words)));
  const bool names_species = description.pokemon.has_species();
  if (!names_species)
    POKEROUND_RETURN_IF_ERROR(
        Under(place, Settle(entrants.format, &entrant.party, description)));
  if (names_species || description.naming > Naming::kInSet ||
      !description.moves.empty() || description.field.ByteSizeLong() != 0) {
    return absl::InvalidArgumentError(place +
                                      "each keeps its species, ability and "
                                      "moves, and weather goes in --field");
  }
  if (NeedsItsItem(StandardRules(entrants.format.rules), entrant.set(),
                   !question.no_mega()))
    description.pokemon.set_item(NameOf(entrant.set().item));
  description.side.MergeFrom(entrants.conditions.side);
  Cast cast = {.conditions = {.field = entrants.conditions.field}};
  cast.roles[2 * side] = std::move(role);
  v1::Pokemon& nobody = cast.roles[2 - 2 * side]
                            .emplace(Role{.name = "its foe"})
                            .description.pokemon;
  nobody.set_species(NameOf(Species::kChansey));
  nobody.set_ability("");
  // Imposter cannot copy it so.
  if (DexOf(entrants.format.rules).generation >= 5)
    nobody.add_volatiles()->set_name(NameOf(Volatile::kSubstitute));
  return cast;
}

absl::Status LeadOff(const v1::FieldQuestion& question, Scenario& scenario) {
  const Rules& rules = scenario.rules();
  if (!question.no_entry())
    POKEROUND_RETURN_IF_ERROR(RunEntryEffects(rules, scenario.state));
  return question.no_mega() ? absl::OkStatus()
                            : MegaEvolveLeads(rules, scenario.state);
}

}  // namespace pokeround::calc::internal
