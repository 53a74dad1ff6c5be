// The `pokeround` program. docs/cli.md is its manual.

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "bindings/c/pokeround.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "util/status_macros.h"
#include "util/text.h"

// In the order of the help. Each is defined in its own *_command.cc.
// clang-format off
#define POKEROUND_COMMANDS(X) \
  X(kRolloutCommand) \
  X(kBattleCommand) \
  X(kStepCommand) \
  X(kSimulateBattleCommand) \
  X(kReplayCommand) \
  X(kFollowCommand) \
  X(kOddsCommand) \
  X(kAdviseCommand) \
  X(kBotCommand) \
  X(kReviewCommand) \
  X(kMatchupsCommand) \
  X(kCheckCommand) \
  X(kCalcCommand) \
  X(kSpeedCommand) \
  X(kSpreadCommand) \
  X(kVersusCommand) \
  X(kTiersCommand) \
  X(kDexCommand) \
  X(kTeamCommand) \
  X(kValidateTeamCommand) \
  X(kGenerateTeamCommand) \
  X(kPackTeamCommand) \
  X(kExportTeamCommand) \
  X(kJsonTeamCommand) \
  X(kFormulaCommand) \
  X(kFormatsCommand)
// clang-format on

namespace pokeround::cli {

#define POKEROUND_DECLARE(command) extern const Command command;
POKEROUND_COMMANDS(POKEROUND_DECLARE)

namespace {

#define POKEROUND_ADDRESS(command) &command,
constexpr const Command* kCommands[] = {POKEROUND_COMMANDS(POKEROUND_ADDRESS)};

std::string Overview() {
  std::string text =
      "Usage: pokeround COMMAND [ARGUMENT...]\n\n"
      "Plays and calculates Pokémon battles. The commands:\n";
  for (const Command* command : kCommands) {
    absl::StrAppendFormat(&text, "  %-15s %s\n", command->name,
                          command->summary);
  }
  return text +
         "\nEvery command takes --help and --json. --version prints the "
         "version.";
}

// `bazel run` starts a program among its runfiles, not where the user stands.
// A program that only inherits the variable stays where it is.
absl::Status ReturnToUsersDirectory() {
  const char* directory = std::getenv("BUILD_WORKING_DIRECTORY");
  std::error_code error;
  const bool moved =
      directory != nullptr &&
      std::filesystem::current_path(error).parent_path().filename() ==
          "pokeround.runfiles";
  if (moved && chdir(directory) != 0)
    return absl::ErrnoToStatus(errno, directory);
  return absl::OkStatus();
}

absl::Status Run(std::vector<std::string_view> words) {
  if (words.empty())
    return absl::InvalidArgumentError("a command is needed\n" + Overview());
  if (words[0] == "--version") {
    Print("pokeround " POKEROUND_VERSION_TEXT "\n");
    return absl::OkStatus();
  }
  if (words[0] == "help" || words[0] == "--help" || words[0] == "-h") {
    if (words.size() == 1 || words[1].starts_with('-')) {
      Print(Overview() + "\n");
      return absl::OkStatus();
    }
    words = {words[1], "--help"};
  }
  std::vector<std::string_view> names;
  for (const Command* command : kCommands) names.push_back(command->name);
  const auto found = std::ranges::find(names, words[0]);
  if (found == names.end()) {
    return absl::InvalidArgumentError(
        absl::StrCat("unknown command ", Quote(words[0]),
                     Suggestion(words[0], names), "\n", Overview()));
  }
  const Command& command = *kCommands[found - names.begin()];
  POKEROUND_ASSIGN_OR_RETURN(const Args args,
                             Args::Parse(command, std::span(words).subspan(1)));
  if (args.Has("help")) {
    Print(Help(command));
    return absl::OkStatus();
  }
  POKEROUND_RETURN_IF_ERROR(ReturnToUsersDirectory());
  return command.run(args);
}

// On any thread, and with nothing left to unwind with.
[[noreturn]] void EndForLackOfMemory() {
  std::fputs("pokeround: out of memory\n", stderr);
  std::_Exit(2);
}

}  // namespace
}  // namespace pokeround::cli

int main(int argc, char** argv) {
  std::set_new_handler(pokeround::cli::EndForLackOfMemory);
  absl::Status status = pokeround::cli::Run({argv + 1, argv + argc});
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    status = absl::DataLossError(
        absl::StrCat("cannot write the output: ", std::strerror(errno)));
  }
  if (status.ok()) status = pokeround::cli::WriteOutputs();
  if (status.ok()) return 0;
  if (!status.message().empty())
    absl::FPrintF(stderr, "pokeround: %s\n", status.message());
  return absl::IsAborted(status) ? 1 : 2;
}
