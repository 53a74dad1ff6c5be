#include "util/json.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "util/error.h"
#include "util/json_text.h"

namespace pokeround::internal {

absl::StatusOr<OrderedJson> ParseOrderedJson(std::string_view text) {
  // Copying and writing a value recurse.
  constexpr int kDeepest = 100;
  bool too_deep = false;
  const auto keeps = [&](int depth, OrderedJson::parse_event_t, OrderedJson&) {
    too_deep |= depth > kDeepest;
    return !too_deep;
  };
  absl::Status status;
  try {
    OrderedJson json = OrderedJson::parse(text, keeps);
    if (!too_deep) return json;
  } catch (const OrderedJson::parse_error& error) {
    const std::string_view before = text.substr(0, error.byte - 1);
    std::string_view complaint = error.what();
    if (const size_t dash = complaint.find(" - "); dash != complaint.npos)
      complaint.remove_prefix(dash + 3);
    status =
        Located(absl::StrCat("line ", 1 + std::ranges::count(before, '\n')),
                absl::InvalidArgumentError("invalid JSON: " +
                                           ShortComplaint(complaint)));
  } catch (const OrderedJson::out_of_range&) {
    status = absl::InvalidArgumentError("invalid JSON: a number is too large");
  }
  if (!too_deep) return status;
  return absl::InvalidArgumentError(
      absl::StrCat("invalid JSON: it nests more than ", kDeepest, " deep"));
}

std::string JsonText(const OrderedJson& json) {
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

}  // namespace pokeround::internal
