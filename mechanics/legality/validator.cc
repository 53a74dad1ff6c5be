#include "mechanics/legality/validator.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"

namespace pokeround::internal {

Limits::Limits(const Format& format, const Bans& bans) {
  const RuleTable& table = *format.rule_table;
  const Game game = format.rules.game;
  least_team_size = table.Number(
      "minteamsize", table.Has("pickedteamsize") ? format.bring : format.slots);
  most_team_size = table.Number("maxteamsize", kMaxTeamSize);
  most_moves = table.Number("maxmovecount", kMaxMoves);
  least_level = table.Number("minlevel", 1);
  most_level = table.Number("maxlevel", 100);
  const bool starts_anew =
      game >= Game::kGen9 && table.Has("obtainable") && !table.Has("natdexmod");
  first_generation = table.Number("minsourcegen", starts_anew ? 9 : 1);
  // The Game Boy's games have no limit of their own.
  if (table.Has("evlimit") &&
      (game > Game::kGen2 || table.Number("evlimit", -1) >= 0))
    most_evs = table.Number("evlimit", game == Game::kChampions ? 66 : 510);
  if (const RuleTable::Entry* rule = table.Find("forcemonotype"))
    only_type = FindName<Type>(rule->value);
  formes = table.Has("obtainableformes");
  abilities = table.Has("obtainableabilities") && game > Game::kGen2;
  moves = table.Has("obtainablemoves");
  misc = table.Has("obtainablemisc");
  stats = bans.BansTag("nonexistent");
  sketches_new_moves = table.Has("sketchpostgen7moves");
  pomeg_glitch = table.Has("pomegglitchclause");
  nickname_clause = table.Has("nicknameclause");
  terastal = game == Game::kGen9 && !format.rules.terastal_clause;
  dynamax_clause = table.Has("dynamaxclause");
}

const Validator& Validator::Of(const Format& format) {
  using Key = std::pair<const RuleTable*, RuleSet>;
  static absl::NoDestructor<std::mutex> mutex;
  static absl::NoDestructor<std::map<Key, std::unique_ptr<Validator>>> built;
  const std::scoped_lock lock(*mutex);
  std::unique_ptr<Validator>& validator =
      (*built)[{format.rule_table, format.rules}];
  if (validator == nullptr) validator.reset(new Validator(format));
  return *validator;
}

Validator::Validator(const Format& format)
    : format_(format),
      table_(*format.rule_table),
      dex_(DexOf(format.rules)),
      edition_(Edition::Named(table_.format().edition)),
      bans_(table_, edition_, dex_),
      limits_(format, bans_) {}

std::vector<TeamProblem> Validator::Check(const NamedTeam& team) const {
  std::vector<TeamProblem> problems;
  if (format_.random_teams) {
    problems.push_back(
        {.text = absl::StrCat(table_.format().name, " deals its own teams.")});
    return problems;
  }
  const int size = team.team.size;
  if (size < limits_.least_team_size || size > limits_.most_team_size) {
    const bool few = size < limits_.least_team_size;
    problems.push_back(
        {.cause = TeamProblem::Cause::kTeamSize,
         .text = absl::StrCat(
             "The team has ", size, " Pokémon, and ",
             few ? "needs at least " : "may have at most ",
             few ? limits_.least_team_size : limits_.most_team_size, ".")});
  }
  std::array<Entrant, kMaxTeamSize> entrants;
  for (int i = 0; i < size; ++i) entrants[i] = CheckSet(team, i, problems);
  CheckClauses(std::span(entrants).first(size), problems);
  return problems;
}

bool Validator::Matches(const Subject& subject, const Entrant& entrant) const {
  using enum Subject::Kind;
  const PokemonSet& set = entrant.set;
  switch (subject.kind) {
    case kForme:
      return subject.Is(kForme, set.species) ||
             subject.Is(kForme, entrant.fighting);
    case kFamily:
      return subject.Is(kFamily, dex_[set.species].base_species);
    case kMove:
      return std::ranges::count(set.moves, static_cast<Move>(subject.id)) != 0;
    case kAbility:
      return subject.Is(kAbility, set.ability);
    case kItem:
      return subject.Is(kItem, set.item);
    case kNature:
      return subject.Is(kNature, set.training.nature);
    case kTag:
      break;
  }
  return HasWord(edition_.TagsOf(entrant.fighting), subject.tag);
}

std::optional<std::string> Validator::Breach(
    const Bans::Ruling& combination, std::span<const Entrant> entrants) const {
  int64_t count = 0;
  for (const Subject& subject : combination.subjects) {
    const auto holders = std::ranges::count_if(
        entrants,
        [&](const Entrant& entrant) { return Matches(subject, entrant); });
    if (holders == 0 && combination.limit == 0) return std::nullopt;
    count += holders;
  }
  if (count <= combination.limit) return std::nullopt;
  const std::string names = absl::StrJoin(
      combination.subjects, combination.limit == 0 ? " with " : " or ",
      [](std::string* out, const Subject& subject) { *out += subject.Name(); });
  return absl::StrCat(
      "has ",
      combination.limit == 0
          ? ""
          : absl::StrCat("more than ", combination.limit, " of "),
      names, ", which ",
      combination.rule.empty() ? "the format" : combination.rule, " bans");
}

}  // namespace pokeround::internal
