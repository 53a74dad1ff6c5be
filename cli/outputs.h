// The files that a command writes. They are checked before its work starts, and
// written together once all else has gone well.

#ifndef POKEROUND_CLI_OUTPUTS_H_
#define POKEROUND_CLI_OUTPUTS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "cli/command.h"
#include "sim/model/state_proto.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace pokeround::cli {

enum class FileKind : uint8_t { kState, kReplay, kCsv, kSvg };

// Refuses the path that `flag` gives, if any, when it cannot be written, holds
// something of another kind, or is another output's. "-" is standard output,
// and what the command prints besides then goes to standard error.
absl::Status CheckOutput(const Args& args, std::string_view flag,
                         FileKind kind);

// These keep the content for WriteOutputs, and do nothing if `flag` is absent.
void SetOutput(const Args& args, std::string_view flag, std::string bytes);
absl::Status SetOutput(const Args& args, std::string_view flag,
                       const google::protobuf::Message& message);
absl::Status SetOutput(const Args& args, std::string_view flag,
                       const Scenario& scenario);

// No file changes unless all can be written.
absl::Status WriteOutputs();

}  // namespace pokeround::cli

#endif  // POKEROUND_CLI_OUTPUTS_H_
