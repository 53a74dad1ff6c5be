// Plain JSON, whose members keep their order. Messages go through protobuf.

#ifndef POKEROUND_UTIL_JSON_H_
#define POKEROUND_UTIL_JSON_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "nlohmann/json.hpp"

namespace pokeround::internal {

using OrderedJson = nlohmann::ordered_json;

// An error begins with its line. Refuses what nests more than 100 deep.
absl::StatusOr<OrderedJson> ParseOrderedJson(std::string_view text);

// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string JsonText(const OrderedJson& json);

}  // namespace pokeround::internal

#endif  // POKEROUND_UTIL_JSON_H_
