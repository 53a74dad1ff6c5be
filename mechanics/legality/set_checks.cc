// What a format asks of each set by itself.

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/legality/history.h"
#include "mechanics/legality/validator.h"
#include "mechanics/teams/hidden_power.h"
#include "util/text.h"

namespace pokeround::internal {
namespace {

using Cause = TeamProblem::Cause;
constexpr int kLongestNickname = 18;

// As Showdown counts them: an emoji is two.
int Utf16Length(std::string_view text) {
  int length = 0;
  for (const char byte : text)
    length += ((byte & 0xC0) != 0x80) + ((byte & 0xF8) == 0xF0);
  return length;
}

// Showdown takes every IV for trained but those of Attack and Speed below 31.
bool HyperTrainingAllows(const Dex& dex, const PokemonSet& set) {
  for (int parities = 0; parities < 1 << 6; ++parities) {
    PerStat<uint8_t> born;
    for (int i = 0; i < 6; ++i) born.values[i] = parities >> i & 1;
    for (const Stat stat : {Stat::kAtk, Stat::kSpe}) {
      if (set.training.ivs[stat] != 31) born[stat] = set.training.ivs[stat];
    }
    if (HiddenPowerType(dex, born) == set.hidden_power_type) return true;
  }
  return false;
}

}  // namespace

class Validator::SetCheck {
 public:
  SetCheck(const Validator& validator, const NamedTeam& team, int place,
           std::vector<TeamProblem>& problems)
      : validator_(validator),
        dex_(validator.dex_),
        limits_(validator.limits_),
        applicant_(validator.ApplicantFor(team.team.members[place],
                                          team.shiny[place])),
        set_(applicant_.set),
        written_(set_.species),
        nickname_(team.nicknames[place]),
        place_(place),
        problems_(problems) {}

  Entrant Run() {
    CheckLevel();
    if (limits_.formes) CheckForme();
    const Entrant entrant = {
        set_, limits_.formes ? FightingForme() : set_.species, nickname_};
    CheckNickname();
    CheckGimmicks(entrant.fighting);
    CheckAbility(entrant.fighting);
    CheckBans(entrant);
    if (limits_.stats) {
      CheckEvs();
      CheckIvs();
    }
    CheckMoves();
    return entrant;
  }

 private:
  template <typename... Words>
  void Fault(Cause cause, const Words&... words) {
    problems_.push_back(
        {place_, cause, absl::StrCat(NameOf(written_), words..., ".")});
  }

  const SpeciesFacts& facts() const { return applicant_.edition[set_.species]; }

  void CheckLevel() {
    const Format& format = validator_.format_;
    uint8_t& level = set_.training.level;
    // One at the level that the format gives it may be of any, and so the
    // highest.
    const bool adjusted =
        format.level_rule == LevelRule::kSet
            ? level == format.level
            : format.level_rule == LevelRule::kLower && level >= format.level;
    if (adjusted || level == 100) level = std::min(100, limits_.most_level);
    if (level < limits_.least_level)
      Fault(Cause::kLevel, " is level ", level, ", and the least is ",
            limits_.least_level);
    if (level > limits_.most_level)
      Fault(Cause::kLevel, " is level ", level, ", and the most is ",
            limits_.most_level);
  }

  void CheckForme() {
    const SpeciesData& written = dex_[written_];
    const Species forced = dex_[set_.item].forced_forme;
    if (written.required_item != Item::kNone &&
        set_.item != written.required_item && forced != written_)
      Fault(Cause::kForme, " must hold ", NameOf(written.required_item));
    if (written.required_move != Move::kNone &&
        !applicant_.Knows(written.required_move))
      Fault(Cause::kForme, " must know ", NameOf(written.required_move));
    const Move other_hoopas = written_ == Species::kHoopa
                                  ? Move::kHyperspaceFury
                                  : Move::kHyperspaceHole;
    if (written.base_species == Species::kHoopa && dex_.generation >= 9 &&
        applicant_.Knows(other_hoopas))
      Fault(Cause::kForme, " forgets ", NameOf(other_hoopas), " in this forme");
    while (dex_[set_.species].battle_only_from != Species::kNone)
      set_.species = dex_[set_.species].battle_only_from;
    if (set_.species != written_ && set_.ability == written.abilities[0] &&
        std::ranges::count(facts().abilities, set_.ability) == 0)
      set_.ability = facts().abilities[0];
    if (written_ == Species::kZacianCrowned ||
        written_ == Species::kZamazentaCrowned) {
      const Move signature = written_ == Species::kZacianCrowned
                                 ? Move::kBehemothBlade
                                 : Move::kBehemothBash;
      std::ranges::replace(set_.moves, signature, Move::kIronHead);
    }
    if (forced != Species::kNone && dex_[forced].base_species == set_.species &&
        dex_[forced].battle_only_from == Species::kNone)
      set_.species = forced;
    if (set_.ability == facts().abilities[3] &&
        facts().special_forme != Species::kNone)
      set_.species = facts().special_forme;
    if (set_.species == Species::kKeldeo && dex_.generation >= 8 &&
        applicant_.Knows(Move::kSecretSword))
      set_.species = Species::kKeldeoResolute;
  }

  Species FightingForme() const {
    using enum Species;
    for (const auto& [from, to] : dex_[set_.item].megas) {
      if (from == set_.species) return to;
    }
    for (const Species forme :
         {kGroudonPrimal, kKyogrePrimal, kZacianCrowned, kZamazentaCrowned}) {
      if (dex_[forme].battle_only_from == set_.species &&
          dex_[forme].required_item == set_.item)
        return forme;
    }
    const bool ascends = set_.species == kRayquaza &&
                         dex_[kRayquazaMega].standard &&
                         applicant_.Knows(Move::kDragonAscent);
    return ascends ? kRayquazaMega : set_.species;
  }

  void CheckNickname() {
    if (nickname_.empty()) return;
    if (Utf16Length(nickname_) > kLongestNickname &&
        nickname_ != NameOf(written_))
      Fault(Cause::kNickname, "'s nickname ", Quote(nickname_),
            " is longer than ", kLongestNickname, " characters");
    const Species named =
        FindName<Species>(nickname_, Nicknames::kNot).value_or(Species::kNone);
    if (limits_.nickname_clause &&
        absl::EqualsIgnoreCase(NameOf(named), nickname_) &&
        dex_[named].base_species != dex_[written_].base_species)
      Fault(Cause::kNickname,
            " has the name of another species, which Nickname Clause bans");
  }

  void CheckGimmicks(Species fighting) {
    const Type required = dex_[set_.species].required_tera_type;
    if (limits_.terastal && limits_.misc && required != Type::kNone &&
        set_.tera_type != required)
      Fault(Cause::kForme, "'s Tera type must be ", NameOf(required));
    if (!set_.gigantamax) return;
    if (dex_[fighting].gmax_move == Move::kNone ||
        (facts().gmax_unreleased && validator_.bans_.BansTag("unobtainable"))) {
      Fault(Cause::kForme, " cannot have the Gigantamax Factor");
    } else if (limits_.dynamax_clause) {
      Fault(Cause::kClause,
            " has the Gigantamax Factor, which Dynamax Clause bans");
    }
  }

  void CheckAbility(Species fighting) {
    if (!limits_.abilities) return;
    const auto& own =
        facts().generation != 0
            ? facts().abilities
            : std::array{dex_[set_.species].abilities[0],
                         dex_[set_.species].abilities[1],
                         dex_[set_.species].abilities[2], Ability::kNone};
    if (set_.ability == Ability::kNone)
      return Fault(Cause::kAbility, " needs an ability");
    if (std::ranges::count(own, set_.ability) == 0) {
      // Players write the ability that it has as a Mega. For Terapagos Showdown
      // takes any, and plays Tera Shift.
      if (set_.ability != dex_[fighting].abilities[0] &&
          set_.species != Species::kTerapagos)
        return Fault(Cause::kAbility, " cannot have ", NameOf(set_.ability));
      set_.ability = own[0];
    }
    const bool unreleased = facts().hidden_unreleased ||
                            (facts().hidden_from_past &&
                             limits_.first_generation >= dex_.generation);
    if (applicant_.has_hidden_ability() && unreleased &&
        validator_.bans_.BansTag("unreleased"))
      Fault(Cause::kAbility, "'s Hidden Ability, ", NameOf(set_.ability),
            ", cannot be had");
  }

  void Report(const Verdict& verdict, std::string_view noun,
              std::string_view name) {
    if (!verdict.refused()) return;
    const std::string subject =
        name.empty() ? "" : absl::StrCat("'s ", noun, " ", name);
    if (verdict.kind == Verdict::Kind::kAbsent)
      return Fault(Cause::kAbsent, subject,
                   verdict.rule.empty() ? " cannot be had in this game"
                                        : " is not in the National Dex");
    const std::string tag =
        verdict.tag.empty()
            ? ""
            : absl::StrCat(" as ", Subject{.tag = verdict.tag}.Name());
    Fault(Cause::kBan, subject, " is banned", tag,
          verdict.rule.empty() ? "" : " by ", verdict.rule);
  }

  void CheckBans(const Entrant& entrant) {
    const Bans& bans = validator_.bans_;
    const Verdict species =
        bans.Of(set_.species, entrant.fighting, set_.gigantamax);
    const bool by_forme = species.refused() && entrant.fighting != written_ &&
                          !bans.Of(set_.species, set_.species, false).refused();
    Report(species, "forme", by_forme ? NameOf(entrant.fighting) : "");
    absent_ = species.kind == Verdict::Kind::kAbsent && !by_forme;
    Report(bans.Of(set_.item), "item",
           set_.item == Item::kNone ? "(none)" : NameOf(set_.item));
    Report(bans.Of(set_.ability), "ability",
           set_.ability == Ability::kNone ? "(none)" : NameOf(set_.ability));
    Report(bans.Of(set_.training.nature), "nature",
           NameOf(set_.training.nature));
    for (const Move move : set_.moves)
      Report(bans.Of(move), "move", NameOf(move));
    for (const Bans::Ruling& combination : bans.combinations()) {
      if (combination.across_team) continue;
      if (const auto breach = validator_.Breach(combination, {&entrant, 1}))
        Fault(Cause::kBan, " ", *breach);
    }
    if (limits_.only_type &&
        std::ranges::count(dex_[set_.species].types, *limits_.only_type) == 0)
      Fault(Cause::kClause, " is not of the ", NameOf(*limits_.only_type),
            " type, as Force Monotype demands");
  }

  void CheckEvs() {
    const Training& training = set_.training;
    const bool points = dex_.game == Game::kChampions;
    const std::string_view noun = points ? " stat points" : " EVs";
    const int total = std::accumulate(std::begin(training.evs.values),
                                      std::end(training.evs.values), 0);
    if (limits_.most_evs && total > *limits_.most_evs)
      Fault(Cause::kStats, " has ", total, noun, ", and the limit is ",
            *limits_.most_evs);
    if (limits_.most_evs == 0) return;
    constexpr std::string_view kAddOne = "; if that is meant, add 1 EV";
    if (total == 0 && training.level > 1) {
      if (!points || training.nature == Nature::kSerious)
        Fault(Cause::kLikelyMistake, " has no", noun,
              points ? "; if that is meant, give it another neutral nature"
                     : kAddOne);
    } else if ((total == 508 || total == 510) && limits_.most_evs != 508 &&
               limits_.most_evs != 510) {
      Fault(Cause::kLikelyMistake, " has ", total,
            " EVs, though the format has no such limit", kAddOne);
    }
    if (training.level == 50 && limits_.most_level != 50 && total % 4 == 0)
      Fault(Cause::kLikelyMistake,
            " is level 50, though the format allows level ", limits_.most_level,
            kAddOne);
  }

  void CheckIvs() {
    const int perfect = applicant_.perfect_ivs();
    if (dex_.game == Game::kChampions && perfect < 6)
      Fault(Cause::kStats, " must have IVs of 31, as all do in Champions");
    const bool has_hidden_power = applicant_.Knows(Move::kHiddenPower);
    const bool born_perfect =
        limits_.misc && facts().perfect_ivs &&
        std::max(facts().generation, limits_.first_generation) >= 6 &&
        (set_.species != Species::kDiancie || applicant_.shiny);
    if (born_perfect && perfect < 3 && !CouldBeFromGo(applicant_))
      Fault(Cause::kStats,
            " must have at least 3 IVs of 31, as a legendary Pokémon");
    if (!has_hidden_power) return;
    const Type type = set_.hidden_power_type;
    const bool trained = applicant_.can_hyper_train() || !limits_.misc;
    // With perfect IVs, Showdown takes those that are usual for the type.
    const bool fits =
        trained
            ? HyperTrainingAllows(dex_, set_)
            : perfect == 6 || type == HiddenPowerType(dex_, set_.training.ivs);
    if (!fits || (born_perfect && type == Type::kFighting))
      Fault(Cause::kStats, "'s IVs cannot give Hidden Power the ", NameOf(type),
            " type");
  }

  void CheckMoves() {
    const auto count = kMaxMoves - std::ranges::count(set_.moves, Move::kNone);
    if (count == 0) Fault(Cause::kMove, " has no moves");
    if (count > limits_.most_moves)
      Fault(Cause::kMove, " has ", count, " moves, and the limit is ",
            limits_.most_moves);
    for (int i = 0; i < count && limits_.misc; ++i) {
      if (std::count(set_.moves.begin(), set_.moves.begin() + i,
                     set_.moves[i]) == 1)
        Fault(Cause::kMove, " has ", NameOf(set_.moves[i]), " twice");
    }
    // No table has the past of what a plugin adds, and what is absent is told
    // once.
    if (absent_ || facts().generation == 0) return;
    for (Move& move : set_.moves) {
      if (static_cast<int>(move) >= kCountOf<Move> ||
          validator_.bans_.Of(move).kind == Verdict::Kind::kAbsent)
        move = Move::kNone;
    }
    if (const std::optional<TeamProblem> problem = CheckHistory(applicant_))
      Fault(problem->cause, " ", problem->text);
  }

  const Validator& validator_;
  const Dex& dex_;
  const Limits& limits_;
  Applicant applicant_;
  PokemonSet& set_;
  const Species written_;
  const std::string_view nickname_;
  const int place_;
  std::vector<TeamProblem>& problems_;
  bool absent_ = false;
};

Applicant Validator::ApplicantFor(const PokemonSet& set, bool shiny) const {
  return {.edition = edition_,
          .dex = dex_,
          .set = set,
          .shiny = shiny,
          .first_generation = limits_.first_generation,
          .checks_ability = limits_.abilities,
          .checks_moves = limits_.moves,
          .checks_origin = limits_.misc,
          .sketches_new_moves = limits_.sketches_new_moves,
          .pomeg_glitch = limits_.pomeg_glitch};
}

Entrant Validator::CheckSet(const NamedTeam& team, int place,
                            std::vector<TeamProblem>& problems) const {
  return SetCheck(*this, team, place, problems).Run();
}

}  // namespace pokeround::internal
