#include "sim/calc/questions/sentence.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "mechanics/dex/names.h"
#include "sim/calc/position.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::calc::internal {
namespace {

using pokeround::internal::FindName;

// Takes ": 84-99 (38 - 44.7%) -- guaranteed 3HKO" off the end of `text`, and
// returns what follows its figures.
std::string TakeResult(std::string& text, Sentence& sentence) {
  for (size_t colon = text.find(':'); colon != text.npos;
       colon = text.find(':', colon + 1)) {
    const std::string rest =
        absl::StrReplaceAll(text.substr(colon + 1), {{"–", "-"}});
    const std::vector<std::string_view> parts =
        absl::StrSplit(rest, absl::MaxSplits(absl::ByAnyChar("-("), 2));
    int least = 0, most = 0;
    if (rest.empty()) {
      text.resize(colon);
    } else if (parts.size() > 1 && absl::SimpleAtoi(parts[0], &least) &&
               absl::SimpleAtoi(parts[1], &most)) {
      sentence.damage = {least, most};
      text.resize(colon);
      return rest;
    }
  }
  return "";
}

// A verdict is the only place that names Leftovers, hazards and their like.
// What it names besides, such as a move's own trapping, follows from the rest.
void AddCause(const Format& format, std::string_view cause,
              Description& defender) {
  const absl::StatusOr<Description> read = ReadWords(
      format,
      absl::StrReplaceAll(
          cause, {{" recovery", ""}, {" damage", ""}, {"reduced ", ""}}));
  if (!read.ok() || read->pokemon.has_species()) return;
  v1::Pokemon& pokemon = defender.pokemon;
  const SpeciesData& species =
      DexOf(format.rules)[FindName<Species>(pokemon.species())
                              .value_or(Species::kNone)];
  for (const Ability ability : read->abilities) {
    if (std::ranges::count(species.abilities, ability) == 0 ||
        std::ranges::count(defender.abilities, ability) != 0)
      continue;
    defender.abilities.push_back(ability);
    defender.naming = std::max(defender.naming, Naming::kNamed);
  }
  if (!pokemon.has_item() && read->pokemon.has_item())
    pokemon.set_item(read->pokemon.item());
  if (!pokemon.has_status() && read->pokemon.has_status())
    pokemon.set_status(read->pokemon.status());
  if (defender.field.weather().empty() && read->field.has_weather())
    defender.field.MergeFrom(read->field);
  if (defender.field.terrain().empty() && read->field.has_terrain())
    defender.field.MergeFrom(read->field);
  const auto add_new = [](const auto& from, auto& into) {
    for (const v1::Condition& condition : from) {
      if (std::ranges::count(into, condition.name(), &v1::Condition::name) == 0)
        *into.Add() = condition;
    }
  };
  add_new(read->side.conditions(), *defender.side.mutable_conditions());
  add_new(read->pokemon.volatiles(), *pokemon.mutable_volatiles());
}

void AddCauses(const Format& format, std::string_view verdict,
               const Description& attacker, Description& defender) {
  const std::vector<std::string_view> clauses =
      absl::StrSplit(verdict, " after ");
  for (size_t i = 1; i < clauses.size(); ++i) {
    const std::string list = absl::StrReplaceAll(
        clauses[i].substr(0, clauses[i].find_first_of("()")), {{" and ", ","}});
    for (const std::string_view cause :
         absl::StrSplit(list, ',', absl::SkipWhitespace())) {
      const bool moves_own =
          !attacker.moves.empty() && ToId(cause) == ToId(attacker.moves[0]);
      if (!moves_own && ToId(cause) != "partiallytrapped")
        AddCause(format, cause, defender);
    }
  }
}

// A level of 100 goes unsaid beside another.
void FillLevel(const v1::Pokemon& other, v1::Pokemon& pokemon) {
  if (other.has_level() && !pokemon.has_level()) pokemon.set_level(100);
}

absl::Status SettleQuoted(const Format& format, Description& description) {
  if (description.naming == Naming::kNamed)
    description.naming = Naming::kQuoted;
  description.hides_ability = true;
  POKEROUND_RETURN_IF_ERROR(Settle(format, nullptr, description));
  v1::Pokemon& pokemon = description.pokemon;
  description.hides_ability =
      description.naming == Naming::kUnnamed &&
      description.boosted == Stat::kHp &&
      FindName<Item>(pokemon.item()) != Item::kBoosterEnergy;
  if (!pokemon.has_item()) pokemon.set_item("");
  return absl::OkStatus();
}

}  // namespace

std::optional<std::pair<std::string, std::string>> SplitAtVersus(
    std::string_view text) {
  constexpr size_t kLongestSentence = 4000;
  text = absl::StripAsciiWhitespace(text);
  if (text.size() > kLongestSentence || absl::StrContains(text, "\n- "))
    return std::nullopt;
  const std::string line = AsName(text);
  const std::vector<std::string_view> words =
      absl::StrSplit(line, ' ', absl::SkipEmpty());
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string id = ToId(words[i]);
    if (id != "vs" && id != "versus" && id != "into" && id != "against")
      continue;
    return std::pair(absl::StrJoin(std::span(words).first(i), " "),
                     absl::StrJoin(std::span(words).subspan(i + 1), " "));
  }
  return std::nullopt;
}

absl::StatusOr<Sentence> ReadSentence(const Format& format,
                                      std::string_view text,
                                      const Team* attacker_team,
                                      const Team* defender_team) {
  auto [first, second] = *SplitAtVersus(text);
  Sentence sentence;
  const std::string verdict = TakeResult(second, sentence);
  POKEROUND_ASSIGN_OR_RETURN(sentence.notes, TakeNotes(first));
  POKEROUND_ASSIGN_OR_RETURN(sentence.attacker,
                             Under("attacker: ", ReadWords(format, first)));
  POKEROUND_ASSIGN_OR_RETURN(sentence.defender,
                             Under("defender: ", ReadWords(format, second)));
  Description& attacker = sentence.attacker;
  Description& defender = sentence.defender;
  sentence.quoted =
      attacker.moves.size() == 1 && defender.moves.empty() &&
      attacker_team == nullptr && defender_team == nullptr &&
      (sentence.damage || absl::StrContains(AsName(text), " vs. "));
  if (!sentence.quoted) {
    POKEROUND_RETURN_IF_ERROR(
        Under("attacker: ", Settle(format, attacker_team, attacker)));
    POKEROUND_RETURN_IF_ERROR(
        Under("defender: ", Settle(format, defender_team, defender)));
    return sentence;
  }
  AddCauses(format, verdict, attacker, defender);
  FillLevel(attacker.pokemon, defender.pokemon);
  FillLevel(defender.pokemon, attacker.pokemon);
  POKEROUND_RETURN_IF_ERROR(
      Under("attacker: ", SettleQuoted(format, attacker)));
  POKEROUND_RETURN_IF_ERROR(
      Under("defender: ", SettleQuoted(format, defender)));
  return sentence;
}

}  // namespace pokeround::calc::internal
