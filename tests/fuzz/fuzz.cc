#include "tests/fuzz/fuzz.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "util/text.h"

namespace pokeround::fuzz {

bool Accepted(const absl::Status& status) {
  if (status.ok()) return true;
  const std::string_view message = status.message();
  Require(!message.empty() && message.size() < 5000 &&
              std::ranges::none_of(message, absl::ascii_iscntrl) &&
              DecodeText(message).value_or("") == message,
          "an unfit message: " + std::string(message));
  return false;
}

}  // namespace pokeround::fuzz
