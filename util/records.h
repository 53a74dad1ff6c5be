// The generated tables of formats, legality and random teams: a record a line,
// with bars between its fields.

#ifndef POKEROUND_UTIL_RECORDS_H_
#define POKEROUND_UTIL_RECORDS_H_

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

#include "absl/strings/str_split.h"

namespace pokeround::internal {

// Those past the last are empty.
using Fields = std::array<std::string_view, 16>;

inline Fields FieldsOf(std::string_view text, char separator) {
  Fields fields;
  for (auto next = fields.begin();
       const std::string_view field :
       absl::StrSplit(text, absl::MaxSplits(separator, fields.size() - 1))) {
    *next++ = field;
  }
  return fields;
}

template <typename Visit>
void ForEachRecord(std::string_view table, Visit visit) {
  for (const std::string_view line : absl::StrSplit(table, '\n')) {
    if (!line.empty() && line[0] != '#') visit(FieldsOf(line, '|'));
  }
}

inline auto WordsOf(std::string_view field, char separator = ' ') {
  return absl::StrSplit(field, separator, absl::SkipEmpty());
}

inline bool HasWord(std::string_view field, std::string_view word) {
  const auto words = WordsOf(field);
  return std::find(words.begin(), words.end(), word) != words.end();
}

// The number that `field` begins with.
inline int NumberIn(std::string_view field, int absent = 0) {
  std::from_chars(field.data(), field.data() + field.size(), absent);
  return absent;
}

}  // namespace pokeround::internal

#endif  // POKEROUND_UTIL_RECORDS_H_
