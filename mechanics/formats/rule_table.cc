#include "mechanics/formats/rule_table.h"

#include <algorithm>
#include <cassert>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "mechanics/dex/names.h"
#include "mechanics/formats/listing.h"
#include "util/error.h"
#include "util/records.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::internal {
namespace {

// "!!" only says that a value replaces another.
bool IsRepeal(std::string_view rule) {
  return rule.starts_with('!') && !rule.starts_with("!!");
}

absl::Status CheckValue(const CatalogEntry& rule, std::string_view value) {
  if (rule.takes_value == value.empty()) {
    return absl::InvalidArgumentError(
        rule.takes_value ? "it needs \"=\" and a value" : "it takes no value");
  }
  if (rule.id == "forcemonotype") return Lookup<Type>(value).status();
  const bool has_auto = rule.id == "evlimit" || rule.id == "pickedteamsize";
  if (!rule.takes_value || (has_auto && value == "Auto"))
    return absl::OkStatus();
  const bool is_level = rule.id.ends_with("level") && rule.id != "maxlevel";
  const int least =
      rule.id == "evlimit" || rule.id.starts_with("timer") ? 0 : 1;
  const int most = is_level || rule.id == "adjustleveldown" ? 100
                   : rule.id == "minsourcegen"              ? 9
                                                            : 99999;
  if (int number = 0;
      absl::SimpleAtoi(value, &number) && number >= least && number <= most)
    return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("expected a whole number from ", least, " to ", most));
}

}  // namespace

RuleTable::RuleTable(const CatalogEntry& format) : format_(&format) {
  Include(format, {});
}

bool RuleTable::IsRule(std::string_view text) {
  const std::string id = ToId(text);
  return IsListing(text) || text.find_first_of("!=") != text.npos ||
         FindCatalogRule(id) != nullptr || FindCatalogFormat(id) != nullptr;
}

absl::Status RuleTable::Add(std::span<const std::string_view> rules) {
  return AddAll(rules, {});
}

void RuleTable::Include(const CatalogEntry& bundle, Path path) {
  path.push_back(&bundle);
  const std::vector<std::string_view> rules = WordsOf(bundle.rules, ',');
  [[maybe_unused]] const absl::Status status = AddAll(rules, path);
  assert(status.ok());
}

absl::Status RuleTable::AddAll(std::span<const std::string_view> rules,
                               const Path& path) {
  const size_t first_entry = path.empty() ? 0 : entries_.size();
  for (const std::string_view rule : rules) {
    if (!IsRepeal(rule))
      POKEROUND_RETURN_IF_ERROR(Located(Quote(rule), AddOne(rule, path)));
  }
  for (const std::string_view rule : rules) {
    if (!IsRepeal(rule)) continue;
    const std::string id = ToId(rule);
    if (id == "cancelmod")
      return Located(Quote(rule), absl::UnimplementedError(
                                      "a choice can always be taken back"));
    if (!Repeal(id, first_entry) && path.empty())
      return Located(Quote(rule),
                     absl::InvalidArgumentError("that rule is not in effect"));
  }
  return absl::OkStatus();
}

absl::Status RuleTable::AddOne(std::string_view text, const Path& path) {
  if (IsListing(text)) {
    // The catalog's own are sound, and are not looked up until a team is
    // checked.
    if (path.empty()) POKEROUND_RETURN_IF_ERROR(ParseListing(text).status());
    entries_.push_back({std::string(text), "", path});
    return absl::OkStatus();
  }
  const std::pair<std::string_view, std::string_view> halves =
      absl::StrSplit(text, absl::MaxSplits('=', 1));
  const std::string id = ToId(halves.first);
  const std::string_view value = absl::StripAsciiWhitespace(halves.second);
  const CatalogEntry* rule = FindCatalogRule(id, format_->edition);
  if (rule == nullptr) rule = FindCatalogFormat(id);
  if (rule == nullptr)
    return absl::UnimplementedError("no such rule is implemented");
  POKEROUND_RETURN_IF_ERROR(CheckValue(*rule, value));
  if (id == "adjustlevel" || id == "adjustleveldown") {
    // They exclude each other. Blanking keeps the places of the other entries.
    for (Entry& entry : entries_) {
      if (entry.rule.starts_with("adjustlevel")) entry.rule.clear();
    }
  }
  entries_.push_back({id, std::string(value), path});
  Include(*rule, path);
  return absl::OkStatus();
}

bool RuleTable::Repeal(std::string_view id, size_t first_entry) {
  const auto goes = [&](const Entry& entry) {
    return entry.rule == id ||
           std::ranges::count(entry.included_by, id, &CatalogEntry::id) != 0;
  };
  const auto gone =
      std::ranges::remove_if(entries_ | std::views::drop(first_entry), goes);
  const bool found = !gone.empty();
  entries_.erase(gone.begin(), gone.end());
  return found;
}

const RuleTable::Entry* RuleTable::Find(std::string_view id) const {
  const auto backwards = std::views::reverse(entries_);
  const auto found = std::ranges::find(backwards, id, &Entry::rule);
  return found == backwards.end() ? nullptr : &*found;
}

int RuleTable::Number(std::string_view id, int absent) const {
  const Entry* entry = Find(id);
  return entry == nullptr ? absent : NumberIn(entry->value, absent);
}

}  // namespace pokeround::internal
