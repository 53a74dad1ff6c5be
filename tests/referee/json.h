// JSON as the referee sends it, behind a header that is cheap to compile.

#ifndef POKEROUND_TESTS_REFEREE_JSON_H_
#define POKEROUND_TESTS_REFEREE_JSON_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace pokeround::referee {

// A value. Whatever does not fit its kind is zero or empty.
struct Json {
  // An object's member; a null value if it has none of that name.
  const Json& operator[](std::string_view name) const;
  // A member that must be a whole number in the range.
  absl::StatusOr<int64_t> Integer(std::string_view name, int64_t min,
                                  int64_t max) const;

  std::string key;  // Its name in the object that holds it.
  bool is_number = false;
  bool is_true = false;
  double number = 0;
  std::string text;
  std::vector<Json> items;  // Of a list or an object.
};

absl::StatusOr<Json> ParseJson(std::string_view text);

// `text` as a JSON string, with its quotes.
std::string JsonString(std::string_view text);

}  // namespace pokeround::referee

#endif  // POKEROUND_TESTS_REFEREE_JSON_H_
