// All the rules of a format, with those that they include.

#ifndef POKEROUND_MECHANICS_FORMATS_RULE_TABLE_H_
#define POKEROUND_MECHANICS_FORMATS_RULE_TABLE_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "mechanics/formats/catalog.h"

namespace pokeround::internal {

class RuleTable {
 public:
  struct Entry {
    std::string rule;  // An id, or a listing.
    std::string value;
    std::vector<const CatalogEntry*> included_by;  // The outermost first.
  };

  explicit RuleTable(const CatalogEntry& format);

  // Whether `text` is meant as one of Showdown's rules, be it a sound one or
  // not.
  static bool IsRule(std::string_view text);
  // A player's rules. A later one overrides an earlier, and a repeal comes
  // last.
  absl::Status Add(std::span<const std::string_view> rules);

  const CatalogEntry& format() const { return *format_; }
  std::span<const Entry> entries() const { return entries_; }
  // The last, or null.
  const Entry* Find(std::string_view id) const;
  bool Has(std::string_view id) const { return Find(id) != nullptr; }
  int Number(std::string_view id, int absent) const;

 private:
  using Path = std::vector<const CatalogEntry*>;

  void Include(const CatalogEntry& bundle, Path path);
  absl::Status AddAll(std::span<const std::string_view> rules,
                      const Path& path);
  absl::Status AddOne(std::string_view text, const Path& path);
  bool Repeal(std::string_view id, size_t first_entry);

  const CatalogEntry* format_;
  std::vector<Entry> entries_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_FORMATS_RULE_TABLE_H_
