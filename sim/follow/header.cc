#include "sim/follow/header.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "sim/showdown/clauses.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::follow::internal {
namespace {

constexpr size_t kLongestName = 200;

// These change what is shown or may be chosen, or name what happens in any
// case.
bool IsHarmlessMod(std::string_view id) {
  return id == "hppercentagemod" || id == "exacthpmod" || id == "cancelmod" ||
         id == "beatupnicknamesmod" || id == "desyncclausemod" ||
         id == "switchpriorityclausemod" || id == "deoxyscamouflageclausemod";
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
    if (!absl::SimpleAtoi(first, &number) || number < 1 || number > 9) {
      return absl::UnimplementedError(absl::StrCat(
          "battles are played in Gens 1 to 9, not in Gen ", Quote(first)));
    }
    generation = number;
  } else if (kind == "tier") {
    tier = first.substr(0, kLongestName);
  } else if (kind == "rule") {
    const std::string_view rule = first.substr(0, first.find(':'));
    has_rules = true;
    const std::string id = ToId(rule);
    const auto* clause =
        std::ranges::find(showdown::internal::kClauses, id,
                          [](const auto& each) { return ToId(each.name); });
    if (clause != std::end(showdown::internal::kClauses)) {
      clauses.*clause->in_force = true;
    } else if (id.ends_with("mod") && !IsHarmlessMod(id)) {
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
  const size_t mark = std::min(tier.find(kPluginMark), tier.size());
  if (const std::optional<Format> listed =
          pokeround::internal::FindListedFormat(tier.substr(0, mark));
      listed && listed->rules.game == format.rules.game &&
      listed->slots == slots) {
    format = WithPlugins(*listed, tier.substr(mark)).value_or(*listed);
  } else if (absl::StrContains(id, "regma") || absl::StrContains(id, "regmb")) {
    format.rules.regulation = Regulation::kMB;
  }
  if (has_rules) {
    RuleSet rules = format.rules;
    for (const auto& clause : showdown::internal::kClauses)
      rules.*clause.in_force = clauses.*clause.in_force;
    POKEROUND_ASSIGN_OR_RETURN(format,
                               pokeround::internal::WithRuleSet(format, rules));
  }
  format.team_preview = previewed;
  format.bring = bring >= slots && bring < kMaxTeamSize ? bring : kMaxTeamSize;
  return format;
}

}  // namespace pokeround::follow::internal
