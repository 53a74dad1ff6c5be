#include "mechanics/dex/added_names.h"

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "mechanics/dex/names.h"

namespace pokeround::internal {
namespace {

constinit std::mutex writing;

bool IsAllowed(char c) {
  return absl::ascii_isalnum(c) ||
         std::string_view(" -'.").find(c) != std::string_view::npos;
}

std::string_view Keep(std::string_view text) { return *new std::string(text); }

}  // namespace

absl::Status CheckNewName(std::string_view noun, std::string_view name) {
  const std::string_view start = name.substr(0, kLongestName);
  const std::string plain = absl::StrReplaceAll(start, {{"é", "e"}});
  if (start == name && !plain.empty() && absl::ascii_isalpha(plain.front()) &&
      plain.back() != ' ' && plain.find("  ") == std::string::npos &&
      std::ranges::all_of(plain, IsAllowed)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "\"", absl::CHexEscape(start), "\" cannot name a new ", noun,
      ": a name is a letter, then letters, digits, single spaces and - ' . up "
      "to ",
      kLongestName, " in all"));
}

absl::StatusOr<int> AddedNames::Add(std::string_view noun,
                                    std::string_view name, bool built_in) {
  if (absl::Status status = CheckNewName(noun, name); !status.ok())
    return status;
  if (built_in) {
    return absl::AlreadyExistsError(
        absl::StrCat("\"", name, "\" already names a built-in ", noun));
  }
  const std::string id = ToId(name);
  const std::scoped_lock lock(writing);
  const std::span<const Spelling> known = all();
  const size_t place =
      std::ranges::find(known, id, &Spelling::id) - known.begin();
  if (place == capacity_) {
    return absl::ResourceExhaustedError(
        absl::StrCat("no room for the ", noun, " \"", name,
                     "\": a process can add ", capacity_));
  }
  if (place == known.size()) {
    if (known.empty()) spellings_ = new Spelling[capacity_];
    spellings_[place] = {Keep(id), Keep(name)};
    size_.store(place + 1, std::memory_order_release);
  }
  return static_cast<int>(place);
}

}  // namespace pokeround::internal
