// An error's cause and place as data. Its message joins them.

#ifndef POKEROUND_UTIL_ERROR_H_
#define POKEROUND_UTIL_ERROR_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace pokeround {

struct ErrorDetails {
  // The outermost first, such as "rain.txt" and "line 3".
  std::vector<std::string> places;
  std::string cause;
};

ErrorDetails DetailsOf(const absl::Status& error);

// An error with "PLACE: " in front. `place` may be a path.
absl::Status Located(std::string_view place, const absl::Status& status,
                     std::string_view separator = ": ");

namespace internal {

// Of the end of its message. It allocates nothing.
size_t SizeOfCause(const absl::Status& error);

// `error` with other details.
absl::Status Reworded(const absl::Status& error, const ErrorDetails& details);
// For a caller to whom the outermost place means nothing.
absl::Status WithoutOuterPlace(const absl::Status& status);

// `prefix` ends in ": " for a place of its own, and else begins the outermost.
absl::Status Under(std::string_view prefix, const absl::Status& status);

// Marks an error that choosing one of a file's teams would settle.
absl::Status NeedingAPick(absl::Status error);
bool NeedsAPick(const absl::Status& error);

}  // namespace internal
}  // namespace pokeround

#endif  // POKEROUND_UTIL_ERROR_H_
