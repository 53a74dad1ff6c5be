#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "sim/calc/answers.h"
#include "sim/calc/position.h"
#include "sim/calc/questions/attacks.h"
#include "sim/calc/questions/questions.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::calc {
namespace internal {
namespace {

using Kind = Demand::Kind;

// Takes "@ 90%", "@ 15/16" or "@ 0.9" off the end of `text`.
absl::StatusOr<double> TakeChance(std::string_view& text) {
  const size_t at = text.rfind('@');
  std::string_view chance = absl::StripAsciiWhitespace(text.substr(at + 1));
  // As in "Garchomp @ Life Orb".
  if (at == text.npos || (!chance.empty() && absl::ascii_isalpha(chance[0])))
    return 1;
  text = text.substr(0, at);
  double num = 0, den = absl::ConsumeSuffix(&chance, "%") ? 100 : 1;
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(chance, absl::MaxSplits('/', 1));
  if (!absl::SimpleAtod(parts.first, &num) ||
      (!parts.second.empty() && !absl::SimpleAtod(parts.second, &den)))
    return Invalid("expected a chance such as 90% or 15/16");
  if (!(num > 0 && num <= den))
    return Invalid("chance: must be above 0 and up to 1");
  return num / den;
}

class Asker {
 public:
  Asker(const v1::SpreadQuestion& question, const Format& format)
      : question_(question), format_(format) {}

  absl::StatusOr<v1::SpreadResult> Run(const Budget& budget) && {
    const int count = question_.survive_size() + question_.knock_out_size() +
                      question_.outspeed_size() + question_.underspeed_size();
    POKEROUND_RETURN_IF_ERROR(count == 0 ? Invalid("a demand is needed")
                                         : CheckDemandCount(count));
    POKEROUND_RETURN_IF_ERROR(Under("the Pokémon: ", ReadSubject()));
    POKEROUND_ASSIGN_OR_RETURN(conditions_,
                               ReadConditions(format_, question_.field()));
    if (std::ranges::count(conditions_.side.conditions(),
                           NameOf(SideCondition::kTailwind),
                           &v1::Condition::name) != 0)
      return Invalid("field: give Tailwind to the Pokémon whose side has it");
    POKEROUND_RETURN_IF_ERROR(
        AddAll("survive", Kind::kSurvive, question_.survive()));
    POKEROUND_RETURN_IF_ERROR(
        AddAll("knock-out", Kind::kKnockOut, question_.knock_out()));
    POKEROUND_RETURN_IF_ERROR(
        AddAll("outspeed", Kind::kOutspeed, question_.outspeed()));
    POKEROUND_RETURN_IF_ERROR(
        AddAll("underspeed", Kind::kUnderspeed, question_.underspeed()));
    POKEROUND_ASSIGN_OR_RETURN(
        v1::SpreadResult result,
        AnswerSpread(format_.rules, demands_,
                     {.choose_nature = question_.choose_nature(),
                      .choose_speed_iv = !fixes_speed_iv_},
                     budget));
    result.mutable_notes()->Add(notes_.begin(), notes_.end());
    return result;
  }

 private:
  absl::Status ReadSubject() {
    std::optional<Team> team;
    if (question_.has_team()) {
      POKEROUND_ASSIGN_OR_RETURN(
          team, ReadTeamIn(format_, question_.team(), kForPositions, notes_));
      for (PokemonSet& set : team->members) set.training.evs = {};
    }
    POKEROUND_ASSIGN_OR_RETURN(
        subject_, ReadDescription(format_, question_.pokemon(),
                                  team ? &*team : nullptr, notes_));
    const Description words =
        ReadWords(format_, question_.pokemon()).value_or(Description());
    fixes_speed_iv_ = words.pokemon.ivs().has_spe();
    if (subject_.stage != 0 || !subject_.moves.empty() || subject_.critical)
      return Invalid("its stages need a stat, and its moves go in --knock-out");
    if (subject_.pokemon.has_stats())
      return Invalid("its stats are what is sought, so none can be raw");
    if (question_.choose_nature() &&
        (words.pokemon.has_nature() || words.raised != words.lowered))
      return Invalid("its nature is given, so it cannot be chosen");
    using enum Stat;
    return ChooseNature(DexOf(format_.rules), {kDef, kSpd, kSpe}, subject_);
  }

  absl::Status AddAll(
      std::string_view flag, Kind kind,
      const google::protobuf::RepeatedPtrField<std::string>& texts) {
    for (const std::string& text : texts)
      POKEROUND_RETURN_IF_ERROR(
          Under(absl::StrCat(flag, " ", Quote(text), ": "), Add(kind, text)));
    return absl::OkStatus();
  }

  absl::Status Add(Kind kind, std::string_view text) {
    Demand& demand = demands_.emplace_back(
        Demand{.kind = kind, .risks = ReadRisks(question_.risks())});
    POKEROUND_ASSIGN_OR_RETURN(demand.chance, TakeChance(text));
    const bool survives = kind == Kind::kSurvive;
    const std::vector<std::string> parts = absl::StrSplit(text, " + ");
    if (std::ssize(parts) > (survives ? format_.slots : 1))
      return Invalid("\"+\" joins two attackers to survive, in doubles");

    Cast cast = {.conditions = conditions_, .entry = question_.entry()};
    cast.roles[0] = {"the Pokémon", subject_};
    const int target = kind == Kind::kKnockOut ? 2 : 0;
    std::vector<std::vector<NamedUse>> turns;
    for (int seat = 2; std::string part : parts) {
      POKEROUND_ASSIGN_OR_RETURN(const MoveNotes notes, TakeNotes(part));
      Role& foe = cast.roles[seat].emplace(Role{.name = "the foe"});
      POKEROUND_ASSIGN_OR_RETURN(
          foe.description, ReadDescription(format_, part, nullptr, notes_));
      const std::vector<std::string>& moves = foe.description.moves;
      if (moves.empty() && !demand.is_race())
        return Invalid("\"using MOVE\" is missing");
      const size_t count = moves.size() * notes.turns;
      turns.resize(std::max(turns.size(), count));
      for (size_t turn = 0; turn < count; ++turn) {
        turns[turn].push_back({moves[turn % moves.size()],
                               notes,
                               {.user = target == 2 ? 0 : seat,
                                .target = target,
                                .critical = foe.description.critical,
                                .same_turn = !turns[turn].empty()}});
      }
      ++seat;
    }
    std::vector<NamedUse> uses;
    for (const std::vector<NamedUse>& turn : turns)
      uses.insert(uses.end(), turn.begin(), turn.end());

    // Screens and hazards of the field are those of whoever is attacked.
    Description& defender = cast.at(target).description;
    if (!demand.is_race()) defender.side.MergeFrom(cast.conditions.side);
    cast.conditions.side.Clear();
    StagedAttacks staged;
    if (demand.is_race()) {
      cast.at(2).staged = Stat::kSpe;
      cast.at(2).read = {Stat::kSpe};
      POKEROUND_ASSIGN_OR_RETURN(staged.scenario, Stage(format_, cast));
      POKEROUND_ASSIGN_OR_RETURN(staged.uses,
                                 ReadNamedUses(uses, staged.scenario));
    } else {
      demand.hazards = defender.has_hazards();
      cast.spared_hazards = target;
      POKEROUND_ASSIGN_OR_RETURN(staged, StageAttacks(format_, cast, uses));
    }
    demand.state = staged.scenario.state;
    demand.uses = staged.uses;
    return absl::OkStatus();
  }

  const v1::SpreadQuestion& question_;
  const Format format_;
  Description subject_, conditions_;
  bool fixes_speed_iv_ = false;
  std::vector<Demand> demands_;
  std::vector<std::string> notes_;
};

}  // namespace
}  // namespace internal

absl::StatusOr<v1::SpreadResult> Ask(const v1::SpreadQuestion& question,
                                     const Progress& progress) {
  POKEROUND_ASSIGN_OR_RETURN(
      const Format format,
      internal::ReadFormat(question.format(), question.research()));
  POKEROUND_ASSIGN_OR_RETURN(
      const Budget budget, internal::ReadBudget(question.seconds(), progress));
  return internal::Asker(question, format).Run(budget);
}

}  // namespace pokeround::calc
