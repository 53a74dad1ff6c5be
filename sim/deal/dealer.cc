#include "sim/deal/dealer.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"
#include "mechanics/formats/listing.h"
#include "mechanics/formats/rule_table.h"
#include "sim/battle.h"
#include "sim/deal/legal_sets.h"
#include "sim/deal/set_table.h"
#include "util/error.h"
#include "util/records.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround {
namespace {

using internal::LegalSets;
using internal::RuleTable;
using internal::SetTable;
using namespace std::string_view_literals;

constexpr std::string_view kTables[] = {
#include "sim/deal/tables.inc"
};

template <typename T, typename Key, typename Source>
const T& Kept(const Key& key, const Source& source) {
  static absl::NoDestructor<std::mutex> mutex;
  static absl::NoDestructor<std::map<Key, T>> kept;
  const std::scoped_lock lock(*mutex);
  return kept->try_emplace(key, source).first->second;
}

// The tables know nothing of a player's rules about what a team may have.
absl::Status CheckTableServes(const Format& format, const SetTable& table) {
  constexpr std::string_view kNotAboutTeams =
      "adjustlevel adjustleveldown bestof blitz cancelmod dynamaxclause "
      "desyncclausemod endlessbattleclause forceopenteamsheets "
      "freezeclausemod hppercentagemod switchpriorityclausemod "
      "illusionlevelmod maxteamsize megarayquazaclause openteamsheets "
      "pickedteamsize sleepclausemod speciesclause teampreview "
      "terastalclause vgctimer";
  for (const RuleTable::Entry& entry : format.rule_table->entries()) {
    if (entry.included_by.empty() && !entry.rule.empty() &&
        !entry.rule.starts_with("timer") &&
        !internal::HasWord(kNotAboutTeams, entry.rule))
      return absl::UnimplementedError(
          absl::StrCat("a Random Battle's teams cannot follow the rule ",
                       Quote(entry.rule)));
  }
  if (format.rules.plugins == nullptr) return absl::OkStatus();
  const Rules& rules = StandardRules(format.rules);
  for (const SetTable::Entry& entry : table.entries())
    POKEROUND_RETURN_IF_ERROR(Located(
        "a random team", internal::CheckTeam(rules, 1, {{entry.set}, 1})));
  return absl::OkStatus();
}

}  // namespace

const SetTable* internal::SetTableOf(const Format& format) {
  if (!format.random_teams || format.rule_table == nullptr) return nullptr;
  const std::string_view id = format.rule_table->format().dealer;
  const auto* records =
      std::ranges::find(kTables, id, [](std::string_view text) {
        text.remove_prefix(text.find('|') + 1);
        return text.substr(0, text.find('\n'));
      });
  return &Kept<SetTable>(id, *records);
}

absl::StatusOr<Dealer> Dealer::Of(const Format& format) {
  Dealer dealer;
  if (format.rule_table != nullptr)
    dealer.size_ = std::min(
        kMaxTeamSize, format.rule_table->Number("maxteamsize", kMaxTeamSize));
  if (dealer.size_ < format.slots)
    return absl::InvalidArgumentError(
        "Max Team Size leaves too few Pokémon for a battle");
  dealer.table_ = internal::SetTableOf(format);
  if (dealer.table_ != nullptr) {
    POKEROUND_RETURN_IF_ERROR(CheckTableServes(format, *dealer.table_));
    return dealer;
  }
  // Where anything goes, it still deals what the game itself could have.
  Format bounded = format;
  if (format.rule_table == nullptr || !format.rule_table->Has("obtainable")) {
    // A total of 510 EVs counts as a slip where there is no such limit.
    const bool unlimited =
        format.rule_table != nullptr && !format.rule_table->Has("evlimit");
    POKEROUND_ASSIGN_OR_RETURN(
        bounded,
        WithPlugins(format, unlimited ? "Obtainable, Species Clause, !EV Limit"
                                      : "Obtainable, Species Clause"));
  }
  dealer.legal_ =
      &Kept<LegalSets>(std::pair(bounded.rule_table, bounded.rules), bounded);
  Dice dice;
  const std::optional<Team> spare = dealer.legal_->TryToDeal(dice);
  if (!spare)
    return absl::FailedPreconditionError(
        absl::StrCat("found no legal team for ", Quote(format.name)));
  dealer.spare_ = *spare;
  return dealer;
}

Team Dealer::Deal(Dice& dice) const {
  if (table_ == nullptr) return legal_->TryToDeal(dice).value_or(spare_);
  Team team = table_->Deal(dice);
  std::fill(team.members.begin() + size_, team.members.end(), PokemonSet());
  team.size = size_;
  return team;
}

absl::StatusOr<Team> RandomTeam(const Format& format, uint64_t seed, int side) {
  POKEROUND_ASSIGN_OR_RETURN(const Dealer dealer, Dealer::Of(format));
  Dice dice = DiceForTeam(seed, side);
  return dealer.Deal(dice);
}

}  // namespace pokeround
