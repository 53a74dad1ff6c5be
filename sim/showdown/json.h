// Writes JSON whose members keep their order.

#ifndef POKEROUND_SIM_SHOWDOWN_JSON_H_
#define POKEROUND_SIM_SHOWDOWN_JSON_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace pokeround::showdown::internal {

// `text` must be valid UTF-8.
inline std::string JsonString(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') json += '\\';
    if (absl::ascii_iscntrl(c)) {
      absl::StrAppendFormat(&json, "\\u%04x", c);
    } else {
      json += c;
    }
  }
  return json + '"';
}

// Of values that are JSON already.
inline std::string JsonList(const std::vector<std::string>& values) {
  return absl::StrCat("[", absl::StrJoin(values, ","), "]");
}

class JsonObject {
 public:
  JsonObject& Raw(std::string_view name, std::string_view json) {
    absl::StrAppend(&members_, members_.empty() ? "\"" : ",\"", name,
                    "\":", json);
    return *this;
  }
  JsonObject& Text(std::string_view name, std::string_view text) {
    return Raw(name, JsonString(text));
  }
  JsonObject& Number(std::string_view name, int number) {
    return Raw(name, absl::StrCat(number));
  }
  JsonObject& Bool(std::string_view name, bool value) {
    return Raw(name, value ? "true" : "false");
  }
  // Left out unless it is true.
  JsonObject& Flag(std::string_view name, bool value) {
    return value ? Bool(name, true) : *this;
  }

  std::string Json() const { return absl::StrCat("{", members_, "}"); }

 private:
  std::string members_;
};

}  // namespace pokeround::showdown::internal

#endif  // POKEROUND_SIM_SHOWDOWN_JSON_H_
