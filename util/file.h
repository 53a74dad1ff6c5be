// Whole files in and out. Errors begin with the path.

#ifndef POKEROUND_UTIL_FILE_H_
#define POKEROUND_UTIL_FILE_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace pokeround {

// Reads a file or a pipe, and refuses one of more than `max_bytes`.
absl::StatusOr<std::string> ReadFile(const std::string& path, size_t max_bytes);

// Replaces the file in one step, so that a failure leaves the old one as it
// was. It keeps its permissions, and a link to it stays a link. A pipe or a
// device is simply written to.
absl::Status WriteFile(const std::string& path, std::string_view bytes);

}  // namespace pokeround

#endif  // POKEROUND_UTIL_FILE_H_
