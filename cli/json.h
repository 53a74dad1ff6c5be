// What --json prints.

#ifndef POKEROUND_CLI_JSON_H_
#define POKEROUND_CLI_JSON_H_

#include "absl/status/status.h"
#include "cli/command.h"
#include "util/message_file.h"
#include "util/status_macros.h"

namespace pokeround::cli {

inline absl::Status PrintJson(const google::protobuf::Message& message) {
  POKEROUND_ASSIGN_OR_RETURN(const std::string text,
                             PrintMessage(message, Encoding::kJson));
  Print(text);
  return absl::OkStatus();
}

}  // namespace pokeround::cli

#endif  // POKEROUND_CLI_JSON_H_
