#include "sim/follow/header.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::follow::internal {
namespace {

constexpr size_t kLongestName = 200;

// These change what is shown or may be chosen, but not what happens.
bool IsHarmlessMod(std::string_view rule) {
  return rule == "HP Percentage Mod" || rule == "Exact HP Mod" ||
         rule == "Illusion Level Mod" || rule == "Cancel Mod";
}

}  // namespace

absl::StatusOr<bool> Header::Read(std::string_view kind,
                                  std::string_view rest) {
  const std::string_view first = rest.substr(0, rest.find('|'));
  if (kind == "player") {
    rest.remove_prefix(std::min(rest.size(), first.size() + 1));
    const std::string name =
        AsName(rest.substr(0, std::min(kLongestName, rest.find('|'))));
    // It comes again, without a name, when a player leaves.
    if ((first == "p1" || first == "p2") && !name.empty())
      players[first == "p2"] = name;
  } else if (kind == "gametype") {
    if (first != "singles" && first != "doubles") {
      return absl::UnimplementedError(absl::StrCat(
          "only singles and doubles are played, not ", Quote(first)));
    }
    slots = first == "singles" ? 1 : 2;
  } else if (kind == "gen") {
    int number = 0;
    if (!absl::SimpleAtoi(first, &number) || number < 7 || number > 9) {
      return absl::UnimplementedError(absl::StrCat(
          "battles are played in Gens 7 to 9, not in Gen ", Quote(first)));
    }
    generation = number;
  } else if (kind == "tier") {
    tier = first.substr(0, kLongestName);
  } else if (kind == "rule") {
    const std::string_view rule = first.substr(0, first.find(':'));
    has_rules = true;
    clauses.dynamax_clause |= rule == "Dynamax Clause";
    clauses.terastal_clause |= rule == "Terastal Clause";
    if (rule == "Sleep Clause Mod") {
      clauses.sleep_clause = true;
    } else if (rule.ends_with(" Mod") && !IsHarmlessMod(rule)) {
      return absl::NotFoundError(
          absl::StrCat("the rule ", Quote(rule),
                       " is not implemented, so the board is right, but "
                       "beliefs and play from here are not"));
    }
  } else {
    return false;
  }
  return true;
}

absl::StatusOr<Format> Header::ToFormat() const {
  const std::string id = ToId(tier);
  if (generation == 0) {
    return absl::InvalidArgumentError(
        "the battle begins, but no \"|gen|\" line has named its game");
  }
  const std::string game = generation == 9 && absl::StrContains(id, "champions")
                               ? "champions"
                               : absl::StrCat("gen", generation);
  POKEROUND_ASSIGN_OR_RETURN(
      Format format,
      FindFormat(absl::StrCat(game, slots == 1 ? "singles" : "doubles")));
  const bool known = std::ranges::any_of(
      AllFormats(),
      [&](const Format& other) { return id.starts_with(other.name); });
  if (const auto named = known ? FindFormat(tier) : format;
      named.ok() && named->rules.game == format.rules.game &&
      named->slots == slots) {
    format = *named;
  }
  if (has_rules) {
    format.rules.sleep_clause = clauses.sleep_clause;
    format.rules.dynamax_clause = clauses.dynamax_clause;
    format.rules.terastal_clause = clauses.terastal_clause;
  }
  format.team_preview = previewed;
  format.bring = bring >= slots && bring < kMaxTeamSize ? bring : kMaxTeamSize;
  return format;
}

}  // namespace pokeround::follow::internal
