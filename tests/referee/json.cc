#include "tests/referee/json.h"

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "util/json.h"
#include "util/status_macros.h"

namespace pokeround::referee {
namespace {

Json Convert(const internal::OrderedJson& value) {
  Json json = {.is_number = value.is_number(),
               .is_true = value == true,
               .number = value.is_number() ? value.get<double>() : 0,
               .text = value.is_string() ? value.get<std::string>() : ""};
  for (auto item = value.begin(); value.is_structured() && item != value.end();
       ++item)
    json.items.emplace_back(Convert(*item)).key =
        value.is_object() ? item.key() : "";
  return json;
}

}  // namespace

const Json& Json::operator[](std::string_view name) const {
  for (const Json& item : items) {
    if (item.key == name) return item;
  }
  static const Json* const kNull = new Json;
  return *kNull;
}

absl::StatusOr<int64_t> Json::Integer(std::string_view name, int64_t min,
                                      int64_t max) const {
  const Json& member = (*this)[name];
  if (!member.is_number || member.number != std::floor(member.number) ||
      member.number < static_cast<double>(min) ||
      member.number > static_cast<double>(max)) {
    return absl::InvalidArgumentError(absl::StrCat(
        name, ": expected a whole number from ", min, " to ", max));
  }
  return static_cast<int64_t>(member.number);
}

absl::StatusOr<Json> ParseJson(std::string_view text) {
  POKEROUND_ASSIGN_OR_RETURN(const internal::OrderedJson value,
                             internal::ParseOrderedJson(text));
  return Convert(value);
}

std::string JsonString(std::string_view text) {
  return internal::JsonText(text);
}

}  // namespace pokeround::referee
