// Whole files in and out. Errors begin with the path.

#ifndef POKEROUND_UTIL_FILE_H_
#define POKEROUND_UTIL_FILE_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace pokeround {

// These work whatever the stream is connected to, a socket too.
inline constexpr char kStandardInput[] = "/dev/stdin";
inline constexpr char kStandardOutput[] = "/dev/stdout";

// Reads a file or a pipe, and refuses one of more than `max_bytes`.
absl::StatusOr<std::string> ReadFile(const std::string& path, size_t max_bytes);

// Replaces the file in one step, so that a failure leaves the old one as it
// was. It keeps its permissions, and a link to it stays a link. A pipe or a
// device is simply written to.
absl::Status WriteFile(const std::string& path, std::string_view bytes);

struct FileContent {
  std::string path, bytes;
};
// The same for several. None is replaced until all are ready.
absl::Status WriteFiles(std::span<const FileContent> files);

// The .txt and .json files of a folder, in order of name.
absl::StatusOr<std::vector<std::string>> TeamFilesIn(const std::string& folder,
                                                     size_t most);

}  // namespace pokeround

#endif  // POKEROUND_UTIL_FILE_H_
