// Text as people save it: any common encoding and any line ends.

#ifndef POKEROUND_UTIL_TEXT_H_
#define POKEROUND_UTIL_TEXT_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace pokeround {

inline constexpr size_t kMaxTextBytes = size_t{4} << 20;

// Turns UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, into
// UTF-8 whose lines end in "\n". Refuses binary data and more than `max_bytes`.
absl::StatusOr<std::string> DecodeText(std::string_view bytes,
                                       size_t max_bytes = kMaxTextBytes);

// Reads and decodes a file or a pipe, and stops reading past `max_bytes`.
// Errors begin with the path.
absl::StatusOr<std::string> ReadTextFile(const std::string& path,
                                         size_t max_bytes = kMaxTextBytes);

// Undoes what editors and web pages do to decoded text: tabs and typographic
// spaces become plain spaces, and invisible characters go, but for the joiners
// inside an emoji or a Persian word. Lines keep their numbers.
std::string TidySpaces(std::string_view text);

// Any bytes as a name: tidy UTF-8 on one line, with a space for each control
// character and none around it.
std::string AsName(std::string_view bytes);

// A user's text for a message: in double quotes, short, and without control
// characters.
std::string Quote(std::string_view text);

}  // namespace pokeround

#endif  // POKEROUND_UTIL_TEXT_H_
