#include "tests/referee/json.h"

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/json/json.h"
#include "google/protobuf/struct.pb.h"
#include "util/status_macros.h"

namespace pokeround::referee {
namespace {

Json Convert(const google::protobuf::Value& value) {
  Json json = {.is_number = value.has_number_value(),
               .is_true = value.bool_value(),
               .number = value.number_value(),
               .text = value.string_value()};
  for (const auto& item : value.list_value().values())
    json.items.push_back(Convert(item));
  for (const auto& [key, member] : value.struct_value().fields())
    json.items.emplace_back(Convert(member)).key = key;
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
  google::protobuf::Value value;
  POKEROUND_RETURN_IF_ERROR(
      google::protobuf::json::JsonStringToMessage(text, &value));
  return Convert(value);
}

std::string JsonString(std::string_view text) {
  google::protobuf::Value value;
  value.set_string_value(text);
  std::string json;
  if (!google::protobuf::json::MessageToJsonString(value, &json).ok())
    return "\"(not UTF-8)\"";
  return json;
}

}  // namespace pokeround::referee
