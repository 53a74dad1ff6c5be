// Looks into JSON of any shape. What is missing or of another kind is empty.

#ifndef POKEROUND_SIM_FOLLOW_JSON_H_
#define POKEROUND_SIM_FOLLOW_JSON_H_

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/base/no_destructor.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "nlohmann/json.hpp"

namespace pokeround::follow::internal {

using Json = nlohmann::json;

inline absl::StatusOr<Json> ParseJson(std::string_view text) {
  Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (json.is_discarded())
    return absl::InvalidArgumentError("its JSON is broken or cut off");
  return json;
}

inline const Json& EmptyList() {
  static const absl::NoDestructor<Json> kEmpty(Json::value_t::array);
  return *kEmpty;
}

inline const Json& At(const Json& json, std::string_view key) {
  const auto found = json.find(key);
  return found == json.end() ? EmptyList() : *found;
}

inline const Json& ListAt(const Json& json, std::string_view key) {
  const Json& list = At(json, key);
  return list.is_array() ? list : EmptyList();
}

inline std::string_view TextOf(const Json& json) {
  return json.is_string() ? json.get_ref<const std::string&>()
                          : std::string_view();
}

inline std::string_view TextAt(const Json& json, std::string_view key) {
  return TextOf(At(json, key));
}

inline int NumberAt(const Json& json, std::string_view key, int least,
                    int most) {
  const Json& number = At(json, key);
  return static_cast<int>(std::clamp<double>(
      number.is_number() ? number.get<double>() : 0, least, most));
}

// Showdown also writes a reason in place of `true`.
inline bool IsTrue(const Json& json) {
  return json.is_boolean() ? json.get<bool>() : !TextOf(json).empty();
}

}  // namespace pokeround::follow::internal

#endif  // POKEROUND_SIM_FOLLOW_JSON_H_
