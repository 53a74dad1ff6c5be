#include "util/json_text.h"

#include <algorithm>
#include <new>
#include <span>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "util/text.h"

namespace pokeround {

std::string WithoutCommentLines(std::string_view text) {
  std::string kept;
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    const std::string_view start = absl::StripLeadingAsciiWhitespace(line);
    const bool comment = start.starts_with('#') || start.starts_with("//") ||
                         start.starts_with("```");
    absl::StrAppend(&kept, comment ? "" : line, "\n");
  }
  kept.pop_back();
  return kept;
}

std::string WithUsualKeyCase(std::string json) {
  for (size_t open = json.find('"'); open != std::string::npos;) {
    size_t close = open + 1;
    while (close < json.size() && json[close] != '"')
      close += json[close] == '\\' ? 2 : 1;
    const size_t next = json.find_first_not_of(" \n", close + 1);
    if (next == std::string::npos) break;
    std::span<char> key(&json[open + 1], close - open - 1);
    if (json[next] == ':' && !key.empty()) {
      const bool camel = std::ranges::any_of(key, absl::ascii_islower) &&
                         std::ranges::count(key, '_') == 0;
      for (char& c : camel ? key.first(1) : key) c = absl::ascii_tolower(c);
    }
    open = json.find('"', next);
  }
  return json;
}

std::string ShortComplaint(std::string_view complaint) {
  constexpr size_t kLongest = 300;
  const std::string line = absl::StrJoin(
      absl::StrSplit(complaint.substr(0, kLongest), absl::ByAsciiWhitespace(),
                     absl::SkipEmpty()),
      " ");
  return AsName(line) + (complaint.size() > kLongest ? "..." : "");
}

// It reads "invalid JSON in TYPE @ PATH: TYPE, near 2:10 (offset 28): CAUSE".
absl::Status JsonError(const absl::Status& error, bool with_path) {
  const std::vector<std::string_view> words =
      absl::StrSplit(error.message(), ' ', absl::SkipEmpty());
  const auto near = std::ranges::find(words, "near");
  if (words.end() - near < 5)
    return absl::InvalidArgumentError("invalid JSON: " +
                                      ShortComplaint(error.message()));
  const auto at = std::find(words.begin(), near, "@");
  const std::string path =
      with_path && at != near ? ShortComplaint(at[1]) + " " : "";
  return absl::InvalidArgumentError(absl::StrCat(
      "line ", ShortComplaint(near[1].substr(0, near[1].find(':'))), ": ", path,
      "invalid JSON: ",
      ShortComplaint(absl::StrJoin(near + 4, words.end(), " "))));
}

}  // namespace pokeround
