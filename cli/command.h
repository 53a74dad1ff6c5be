// A command of the program: its flags, its help and its parsed arguments.
// Abseil's flags are global, so they cannot differ from command to command.

#ifndef POKEROUND_CLI_COMMAND_H_
#define POKEROUND_CLI_COMMAND_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace pokeround::cli {

struct Flag {
  std::string_view name;   // Without the dashes.
  std::string_view value;  // Its placeholder in the help; empty for a switch.
  std::string_view help;
  bool repeats = false;
  char letter = 0;  // For one that Showdown also takes as "-R".
};

inline constexpr Flag kSkipBuildFlag = {
    "skip-build", "", "As in Showdown; there is nothing to build"};

class Args;

// Every command also takes --help and --json, and one with a --format or a
// STATE takes --overlay.
struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view usage;    // A line for each form, after the command's name.
  std::string_view details;  // Printed as it is.
  std::span<const Flag> flags;
  // An error ends the program with status 2, and one from AnswerIsNo with 1.
  absl::Status (*run)(const Args& args);
};

class Args {
 public:
  // Flags are "--name value" or "--name=value", anywhere before a "--".
  static absl::StatusOr<Args> Parse(const Command& command,
                                    std::span<const std::string_view> words);

  const std::vector<std::string>& operands() const { return operands_; }
  bool json() const { return Has("json"); }

  bool Has(std::string_view flag) const;
  std::string Text(std::string_view flag, std::string_view absent = "") const;
  // Each value of a flag that repeats, in order.
  std::vector<std::string> All(std::string_view flag) const;
  absl::StatusOr<int64_t> Integer(std::string_view flag, int64_t absent,
                                  int64_t least, int64_t most) const;
  absl::StatusOr<double> Number(std::string_view flag, double absent,
                                double least, double most) const;

  // An error that also shows the command's usage.
  absl::Status Misuse(std::string_view problem) const;

 private:
  const Command* command_ = nullptr;
  std::vector<std::pair<std::string_view, std::string>> flags_;
  std::vector<std::string> operands_;
};

std::string Help(const Command& command);

// For sound input that gets a negative answer, such as a fixture that fails.
// Without a reason, the command has said all there is to say.
inline absl::Status AnswerIsNo(std::string_view why) {
  return absl::AbortedError(why);
}

// An operand or a flag's value as a path: "-" is standard input.
std::string InputPath(std::string_view operand);

// `; did you mean "rollout"?`, or nothing if none of `names` is near `word`.
std::string Suggestion(std::string_view word,
                       std::span<const std::string_view> names,
                       std::string_view prefix = "");

// To standard output. A failure to write is reported when the program ends.
void Print(std::string_view text);
// For when a file takes standard output.
void PrintToStandardError();
// One line to standard error.
void Warn(std::string_view text);

}  // namespace pokeround::cli

#endif  // POKEROUND_CLI_COMMAND_H_
