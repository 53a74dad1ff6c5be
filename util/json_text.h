// JSON as people write it, for protobuf's parser.

#ifndef POKEROUND_UTIL_JSON_TEXT_H_
#define POKEROUND_UTIL_JSON_TEXT_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace pokeround {

// Empties the lines of comments and of code fences, which JSON has no room for.
std::string WithoutCommentLines(std::string_view text);

// Turns the keys "HpPercent" and "HP_PERCENT" into "hpPercent" and
// "hp_percent", which are the two spellings that the parser takes.
std::string WithUsualKeyCase(std::string json);

// A parser's complaint, which may quote any amount of any input, as one line.
std::string ShortComplaint(std::string_view complaint);

// The JSON parser's error as "line 2: invalid JSON: expected ','". With
// `with_path`, the field's path follows the line.
absl::Status JsonError(const absl::Status& error, bool with_path);

}  // namespace pokeround

#endif  // POKEROUND_UTIL_JSON_TEXT_H_
