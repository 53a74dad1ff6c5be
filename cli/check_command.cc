// `pokeround check`.

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/reports.h"
#include "mechanics/formats/overlay_files.h"
#include "sim/fixtures/runner.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

constexpr Flag kFlags[] = {
    {"overlay", "FILE", "An overlay that a fixture's format names",
     /*repeats=*/true},
};

absl::Status Run(const Args& args) {
  const std::vector<std::string>& paths = args.operands();
  if (paths.empty()) return args.Misuse("a fixture file is needed");
  POKEROUND_RETURN_IF_ERROR(RegisterOverlayFiles(args.All("overlay")).status());
  std::vector<absl::Status> results;
  size_t failed = 0;
  size_t faulty = 0;
  for (const std::string& path : paths) {
    const absl::Status& result =
        results.emplace_back(RunFixtureFile(InputPath(path)));
    failed += !result.ok();
    faulty += !result.ok() && !absl::IsFailedPrecondition(result);
    if (args.json()) continue;
    Print(absl::StrCat(
        result.ok() ? "ok   " : "FAIL ",
        result.ok()
            ? Printable(path)
            : std::string(absl::StripTrailingAsciiWhitespace(result.message())),
        "\n"));
  }
  if (args.json()) {
    POKEROUND_RETURN_IF_ERROR(PrintCheckJson(paths, results));
  } else {
    Print(
        absl::StrCat(paths.size() - failed, " passed, ", failed, " failed\n"));
  }
  if (faulty > 0) {
    return absl::InvalidArgumentError(absl::StrCat(
        faulty, " of ", paths.size(), " fixtures could not be run"));
  }
  if (failed > 0) {
    return AnswerIsNo(
        absl::StrCat(failed, " of ", paths.size(), " fixtures failed"));
  }
  return absl::OkStatus();
}

}  // namespace

extern const Command kCheckCommand = {
    .name = "check",
    .summary = "Run fixtures: tests that are written as data",
    .usage = "FILE... [FLAG...]",
    .details =
        R"(A fixture gives a position, choices, any forced draws, and what must follow.
The exit status is 0 if all pass, 1 if a battle goes otherwise, and 2 if a file
is itself at fault.
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
