// Protocol buffer messages as binary, text or JSON.

#ifndef POKEROUND_UTIL_MESSAGE_FILE_H_
#define POKEROUND_UTIL_MESSAGE_FILE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace pokeround {

enum class Encoding : uint8_t { kBinary, kText, kJson };

// By extension: .binpb, .pb and .bin; .textproto, .txtpb and .pbtxt; .json.
std::optional<Encoding> EncodingOfPath(std::string_view path);

// Tells the encoding from the content unless it is given. Text and JSON may be
// in any character encoding that DecodeText reads. Refuses unknown fields, and
// what is over the limits of docs/limits.md. On an error, `message` is
// unchanged.
absl::Status ParseMessage(std::string_view bytes,
                          google::protobuf::Message& message,
                          std::optional<Encoding> encoding = std::nullopt);

// JSON keeps the field names of the .proto file.
absl::StatusOr<std::string> PrintMessage(
    const google::protobuf::Message& message, Encoding encoding);

// Errors begin with the path. Under an unknown extension, a file is read by its
// content and written as text. It is written whole or not at all.
absl::Status ReadMessageFile(const std::string& path,
                             google::protobuf::Message& message);
absl::Status WriteMessageFile(const std::string& path,
                              const google::protobuf::Message& message);

}  // namespace pokeround

#endif  // POKEROUND_UTIL_MESSAGE_FILE_H_
