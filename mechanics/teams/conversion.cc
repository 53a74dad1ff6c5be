#include "mechanics/teams/conversion.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "util/json.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::internal {
namespace {

constexpr std::string_view kTypedMove = "Hidden Power ";

int NumberOf(const Written& field, int absent) {
  int number = 0;
  return absl::SimpleAtoi(field.text, &number) ? number : absent;
}

bool IsYes(const Written& field) {
  bool yes = false;
  return absl::SimpleAtob(field.text, &yes) && yes;
}

// Empty for the usual value.
std::string Unless(int usual, const Written& field) {
  return NumberOf(field, usual) == usual ? ""
                                         : absl::StrCat(NumberOf(field, usual));
}

std::string Packed(std::string name) {
  std::erase_if(name, [](char c) { return !absl::ascii_isalnum(c); });
  return name;
}

void Respell(const PokemonSet& set, SetDraft& draft) {
  const auto respell = [](Written& field, std::string_view name) {
    if (!field.text.empty()) field.text = name;
  };
  draft.nickname.text =
      absl::StrReplaceAll(AsName(draft.nickname.text), {{"|", "¦"}});
  respell(draft.species, NameOf(set.species));
  respell(draft.item, NameOf(set.item));
  respell(draft.ability,
          set.ability == Ability::kNone ? "No Ability" : NameOf(set.ability));
  respell(draft.nature, NameOf(set.training.nature));
  respell(draft.gender,
          set.gender == Gender::kNone ? "N" : NameOf(set.gender).substr(0, 1));
  respell(draft.tera_type, NameOf(set.tera_type));
  respell(draft.hidden_power_type, NameOf(set.hidden_power_type));
  respell(draft.ball,
          NameOf(FindName<Item>(draft.ball.text).value_or(Item::kNone)));
  draft.gigantamax.text = set.gigantamax ? "Yes" : "";
  draft.happiness.text = absl::StrCat(set.happiness);
  for (const Stat stat : kSixStats)
    draft.ivs[stat].text = absl::StrCat(set.training.ivs[stat]);
  const bool typed = std::ranges::any_of(draft.moves, [](const Written& move) {
    return HiddenPowerSuffix(move.text).has_value();
  });
  draft.moves.clear();
  for (const Move move : set.moves) {
    if (move == Move::kNone) continue;
    draft.moves.push_back(
        {move == Move::kHiddenPower && typed
             ? absl::StrCat(kTypedMove, NameOf(set.hidden_power_type))
             : std::string(NameOf(move))});
  }
}

std::string PackedSpread(const PerStat<Written>& spread, int usual) {
  const std::string text = absl::StrJoin(
      spread.values, ",", [&](std::string* out, const Written& field) {
        *out += Unless(usual, field);
      });
  return text == ",,,,," ? "" : text;
}

std::string PackedSet(const SetDraft& set) {
  const std::string& name =
      set.nickname.text.empty() ? set.species.text : set.nickname.text;
  const std::string species = Packed(set.species.text);
  const std::string rest =
      absl::StrCat(",", set.hidden_power_type.text, ",", Packed(set.ball.text),
                   IsYes(set.gigantamax) ? ",G," : ",,",
                   Unless(10, set.dynamax_level), ",", set.tera_type.text);
  return absl::StrJoin(
      {name, Packed(name) == species ? "" : species, Packed(set.item.text),
       Packed(set.ability.text),
       absl::StrJoin(set.moves, ",",
                     [](std::string* out, const Written& move) {
                       *out += Packed(move.text);
                     }),
       set.nature.text, PackedSpread(set.evs, 0), set.gender.text,
       PackedSpread(set.ivs, 31), std::string(IsYes(set.shiny) ? "S" : ""),
       Unless(100, set.level),
       Unless(255, set.happiness) + (rest == ",,,,," ? "" : rest)},
      "|");
}

std::string ExportedSpread(const PerStat<Written>& spread, int usual) {
  std::vector<std::string> entries;
  for (int i = 0; i < 6; ++i) {
    if (const std::string number = Unless(usual, spread.values[i]);
        !number.empty())
      entries.push_back(absl::StrCat(number, " ", kStatLabels[i]));
  }
  return absl::StrJoin(entries, " / ");
}

// Showdown ends each line in two spaces, which Markdown takes for a break.
std::string ExportedSet(const SetDraft& set) {
  const bool nicknamed =
      !set.nickname.text.empty() && set.nickname.text != set.species.text;
  const bool gendered = set.gender.text == "M" || set.gender.text == "F";
  std::string text = absl::StrCat(
      nicknamed ? absl::StrCat(set.nickname.text, " (", set.species.text, ")")
                : set.species.text,
      gendered ? absl::StrCat(" (", set.gender.text, ")") : "",
      set.item.text.empty() ? "" : " @ ", set.item.text, "  \n");
  const auto add = [&](std::string_view before, std::string_view value,
                       std::string_view after = "") {
    if (!value.empty()) absl::StrAppend(&text, before, value, after, "  \n");
  };
  add("Ability: ", set.ability.text);
  add("Level: ", Unless(100, set.level));
  add("Shiny: ", IsYes(set.shiny) ? "Yes" : "");
  add("Happiness: ", Unless(255, set.happiness));
  add("Pokeball: ", set.ball.text);
  add("Hidden Power: ", set.hidden_power_type.text);
  add("Dynamax Level: ", Unless(10, set.dynamax_level));
  add("Gigantamax: ", set.gigantamax.text);
  add("Tera Type: ", set.tera_type.text);
  add("EVs: ", ExportedSpread(set.evs, 0));
  add("", set.nature.text, " Nature");
  add("IVs: ", ExportedSpread(set.ivs, 31));
  for (const Written& move : set.moves) {
    std::string_view name = move.text;
    absl::ConsumePrefix(&name, kTypedMove) ? add("- Hidden Power [", name, "]")
                                           : add("- ", name);
  }
  return text;
}

OrderedJson JsonSet(const SetDraft& set) {
  const auto spread = [](const PerStat<Written>& fields, int usual) {
    OrderedJson json;
    for (const Stat stat : kSixStats)
      json[std::string(IdOf(stat))] = NumberOf(fields[stat], usual);
    return json;
  };
  OrderedJson json = {{"name", set.nickname.text},
                      {"species", set.species.text},
                      {"item", set.item.text},
                      {"ability", set.ability.text},
                      {"gender", set.gender.text},
                      {"nature", set.nature.text},
                      {"evs", spread(set.evs, 0)},
                      {"ivs", spread(set.ivs, 31)},
                      {"level", NumberOf(set.level, 100)},
                      {"moves", OrderedJson::array()}};
  for (const Written& move : set.moves) json["moves"].push_back(move.text);
  if (IsYes(set.shiny)) json["shiny"] = true;
  if (!Unless(255, set.happiness).empty())
    json["happiness"] = NumberOf(set.happiness, 255);
  if (!set.ball.text.empty()) json["pokeball"] = set.ball.text;
  if (!set.hidden_power_type.text.empty())
    json["hpType"] = set.hidden_power_type.text;
  if (!Unless(10, set.dynamax_level).empty())
    json["dynamaxLevel"] = NumberOf(set.dynamax_level, 10);
  if (IsYes(set.gigantamax)) json["gigantamax"] = true;
  if (!set.tera_type.text.empty()) json["teraType"] = set.tera_type.text;
  return json;
}

// The newest figures, in which all that has a name exists.
const Dex& DexOfEverything() {
  static const Dex* const everything = [] {
    auto* dex = new Dex(DexOf(Game::kChampions, kNewestRegulation));
    dex->game = Game::kGen9;
    for (SpeciesData& species : dex->species.values) species.exists = true;
    return dex;
  }();
  return *everything;
}

}  // namespace

absl::StatusOr<TeamDraft> Respelt(TeamDraft team) {
  POKEROUND_ASSIGN_OR_RETURN(
      const NamedTeam resolved,
      Resolve(DexOfEverything(), team,
              {.keep_battle_formes = true, .require_moves = false}));
  for (int i = 0; i < resolved.team.size; ++i)
    Respell(resolved.team.members[i], team.sets[i]);
  team.warnings = resolved.warnings;
  return team;
}

std::string AsPacked(const TeamDraft& team) {
  return absl::StrJoin(
      team.sets, "]",
      [](std::string* out, const SetDraft& set) { *out += PackedSet(set); });
}

std::string AsExport(const TeamDraft& team) {
  std::string text;
  for (const SetDraft& set : team.sets)
    absl::StrAppend(&text, ExportedSet(set), "\n");
  return text;
}

std::string AsJson(const TeamDraft& team) {
  OrderedJson sets = OrderedJson::array();
  for (const SetDraft& set : team.sets) sets.push_back(JsonSet(set));
  return JsonText(sets);
}

}  // namespace pokeround::internal
