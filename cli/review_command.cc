// `pokeround review`.

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/log_inputs.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "sim/bot/review.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

constexpr Flag kFlags[] = {
    {"chart", "FILE", "Save the chance to win there as an SVG picture"},
    kSetsFlag,
    kViewerFlag,
    kOwnTeamFlag,
    kPickFlag,
    {"top", "N", "How many of the costliest choices to show (default 5)"},
    {"playouts", "N", "For each decision (default 24000, without --time)"},
    {"time", "TIME", "For each decision, such as 500ms"},
    {"threads", "N", "Default: one for each core. The result is the same"},
    kSeedFlag,
};

absl::Status Run(const Args& args) {
  POKEROUND_RETURN_IF_ERROR(CheckOutput(args, "chart", FileKind::kSvg));
  POKEROUND_ASSIGN_OR_RETURN(
      SolveOptions options, BudgetOf(args, {.playouts = 24'000, .threads = 0}));
  POKEROUND_ASSIGN_OR_RETURN(const int top, args.Integer("top", 5, 0, 9999));
  POKEROUND_ASSIGN_OR_RETURN(const showdown::Viewer viewer, ViewerOf(args));
  POKEROUND_ASSIGN_OR_RETURN(const std::string bytes, ReadLog(args));
  POKEROUND_ASSIGN_OR_RETURN(const follow::Follower follower,
                             FollowLog(args, bytes, viewer));
  POKEROUND_ASSIGN_OR_RETURN(const PriorFiles files, PriorFiles::Read(args));
  POKEROUND_ASSIGN_OR_RETURN(const auto priors, files.For(follower.format()));
  options.progress = TerminalProgress(/*ends=*/true);
  const absl::StatusOr<Review> review = ReviewBattle(follower, priors, options);
  options.progress = nullptr;
  const std::string path = InputPath(args.operands()[0]);
  if (!review.ok()) return Located(path, review.status());
  for (const std::string& warning : review->warnings)
    Warn(absl::StrCat(Printable(path), ": ", warning));
  if (args.Has("chart")) SetOutput(args, "chart", ReviewSvg(*review));
  Print(args.json() ? ReviewJson(*review) + "\n" : ReviewText(*review, top));
  return absl::OkStatus();
}

}  // namespace

extern const Command kReviewCommand = {
    .name = "review",
    .summary = "Show where a Showdown battle was won and lost",
    .usage = "REPLAY [FLAG...]",
    .details =
        R"(REPLAY is a plain log, a replay's .json or .html, or a server's .json. Each
decision is searched with hindsight of the sets, so a choice can be costly for a
reason that its player could not see. Play is what the two choices were to be
expected to bring, and luck is the rest. What the log never shows is drawn from
--sets, or else from the game's Random Battle sets.
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
