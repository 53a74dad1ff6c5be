#include "mechanics/teams/writer.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/draft.h"
#include "mechanics/teams/hidden_power.h"

namespace pokeround {
namespace {

using internal::kStatLabels;

std::string Harmless(std::string_view nickname) {
  return absl::StrReplaceAll(nickname, {{"|", "¦"}, {"\n", " "}, {"\r", " "}});
}

bool Knows(const PokemonSet& set, Move move) {
  return std::ranges::count(set.moves, move) > 0;
}

std::string GenderLetter(const PokemonSet& set) {
  return set.blank_gender ? "" : absl::AsciiStrToUpper(IdOf(set.gender));
}

std::string_view AbilityName(const PokemonSet& set) {
  return set.ability == Ability::kNone ? "No Ability" : NameOf(set.ability);
}

// "252 Atk / 4 Spe", without the stats that are at `usual`.
std::string Spread(const PerStat<uint8_t>& spread, int usual) {
  std::vector<std::string> entries;
  for (int i = 0; i < 6; ++i) {
    if (spread.values[i] != usual) {
      entries.push_back(
          absl::StrCat(int{spread.values[i]}, " ", kStatLabels[i]));
    }
  }
  return absl::StrJoin(entries, " / ");
}

// Before Gen 3, a set that names no EVs has all of them.
bool MustSayNoEvs(const Dex& dex, const PokemonSet& set) {
  return dex.generation < 3 && set.training.evs == PerStat<uint8_t>();
}

std::string IvsOf(const Dex& dex, const PokemonSet& set) {
  std::string ivs = Spread(set.training.ivs, 31);
  if (!Knows(set, Move::kHiddenPower)) return ivs;
  // Without this line, a reader takes the IVs from the move's type.
  if (set.training.ivs == UsualHiddenPowerIvs(dex, set.hidden_power_type))
    return "";
  return ivs.empty() ? "31 HP" : ivs;
}

std::string Unless(int usual, int value) {
  return value == usual ? "" : absl::StrCat(value);
}

std::string PackSpread(const PerStat<uint8_t>& spread, int usual) {
  std::string text = absl::StrJoin(
      spread.values, ",",
      [&](std::string* out, int value) { *out += Unless(usual, value); });
  return text == ",,,,," ? "" : text;
}

std::string_view UnusualHiddenPower(const Dex& dex, const PokemonSet& set) {
  return set.hidden_power_type == HiddenPowerType(dex, set.training.ivs)
             ? ""
             : NameOf(set.hidden_power_type);
}

std::string_view TeraType(const Dex& dex, const PokemonSet& set) {
  return dex.game == Game::kGen9 ? NameOf(set.tera_type) : "";
}

std::string PackSet(const Dex& dex, const PokemonSet& set,
                    std::string_view nickname, bool shiny) {
  std::vector<std::string_view> moves;
  for (Move move : set.moves) {
    if (move != Move::kNone) moves.push_back(IdOf(move));
  }
  const std::string names =
      nickname.empty()
          ? absl::StrCat(NameOf(set.species), "|")
          : absl::StrCat(Harmless(nickname), "|", IdOf(set.species));
  const Training& training = set.training;
  return absl::StrCat(
      names, "|", IdOf(set.item), "|", ToId(AbilityName(set)), "|",
      absl::StrJoin(moves, ","), "|", NameOf(training.nature), "|",
      MustSayNoEvs(dex, set) ? "0,,,,," : PackSpread(training.evs, 0), "|",
      GenderLetter(set), "|", PackSpread(training.ivs, 31),
      shiny ? "|S|" : "||", int{training.level}, "|",
      Unless(255, set.happiness), ",", UnusualHiddenPower(dex, set), ",,",
      set.gigantamax ? "G" : "", ",", Unless(10, set.dynamax_level), ",",
      TeraType(dex, set));
}

}  // namespace

std::string ExportSet(const Dex& dex, const PokemonSet& set,
                      std::string_view nickname, bool shiny) {
  std::string text(NameOf(set.species));
  if (!nickname.empty())
    text = absl::StrCat(Harmless(nickname), " (", text, ")");
  if (set.gender != Gender::kNone && !set.blank_gender &&
      !dex[set.species].fixed_gender)
    absl::StrAppend(&text, " (", GenderLetter(set), ")");
  if (set.item != Item::kNone) absl::StrAppend(&text, " @ ", NameOf(set.item));
  text += '\n';

  const auto add = [&](std::string_view key, std::string_view value) {
    if (!value.empty()) absl::StrAppend(&text, key, ": ", value, "\n");
  };
  if (dex.generation >= 3) add("Ability", AbilityName(set));
  add("Level", absl::StrCat(int{set.training.level}));
  add("Shiny", shiny ? "Yes" : "");
  add("Happiness",
      Unless(Knows(set, Move::kFrustration) ? 0 : 255, set.happiness));
  if (!Knows(set, Move::kHiddenPower))
    add("Hidden Power", UnusualHiddenPower(dex, set));
  add("Dynamax Level", Unless(10, set.dynamax_level));
  add("Gigantamax", set.gigantamax ? "Yes" : "");
  add("Tera Type", TeraType(dex, set));
  add("EVs", MustSayNoEvs(dex, set) ? "0 HP" : Spread(set.training.evs, 0));
  if (dex.generation >= 3)
    absl::StrAppend(&text, NameOf(set.training.nature), " Nature\n");
  add("IVs", IvsOf(dex, set));
  for (Move move : set.moves) {
    if (move == Move::kHiddenPower) {
      absl::StrAppend(&text, "- Hidden Power [", NameOf(set.hidden_power_type),
                      "]\n");
    } else if (move != Move::kNone) {
      absl::StrAppend(&text, "- ", NameOf(move), "\n");
    }
  }
  return text;
}

std::string ExportTeam(const Dex& dex, const NamedTeam& team) {
  std::vector<std::string> sets;
  for (int i = 0; i < team.team.size; ++i)
    sets.push_back(
        ExportSet(dex, team.team.members[i], team.nicknames[i], team.shiny[i]));
  return absl::StrJoin(sets, "\n");
}

std::string PackTeam(const Dex& dex, const NamedTeam& team) {
  std::vector<std::string> sets;
  for (int i = 0; i < team.team.size; ++i)
    sets.push_back(
        PackSet(dex, team.team.members[i], team.nicknames[i], team.shiny[i]));
  return absl::StrJoin(sets, "]");
}

}  // namespace pokeround
