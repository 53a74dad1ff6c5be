// `pokeround rollout`.

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/progress.h"
#include "cli/reports.h"
#include "sim/deal/dealer.h"
#include "sim/rollout/rollout.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

constexpr Flag kFlags[] = {
    kFormatFlag,
    {"battles", "N", "How many to play (default 10000; 200 with a search)"},
    kPolicyFlag,
    kSeedFlag,
    {"threads", "N", "Default: one for each core. The result is the same"},
    kResearchFlag,
    kPick1Flag,
    kPick2Flag,
};

std::string WithCommas(int64_t number) {
  std::string text = absl::StrCat(number);
  for (int at = static_cast<int>(text.size()) - 3; at > 0; at -= 3)
    text.insert(at, ",");
  return text;
}

std::string Counted(int64_t count, std::string_view noun) {
  return absl::StrCat(WithCommas(count), " ", noun, count == 1 ? "" : "s");
}

std::string Row(std::string_view label, int64_t count, int64_t battles,
                std::string_view file) {
  const Interval interval = ConfidenceInterval(count, battles);
  return absl::StrFormat(
      "%-7s %13s %7.2f%%  %6.2f%% to %6.2f%%%s%s\n", label, WithCommas(count),
      100 * static_cast<double>(count) / static_cast<double>(battles),
      100 * interval.low, 100 * interval.high, file.empty() ? "" : "  ", file);
}

void PrintText(const Args& args, const RolloutRun& run, std::string_view play) {
  const int64_t battles = run.tally.battles();
  Print(absl::StrFormat("%s in %s with %s, seed %d\n\n",
                        Counted(battles, "battle"), run.format, play,
                        run.seed));
  Print(absl::StrFormat("%-7s %13s %8s  %18s\n", "", "Battles", "Rate",
                        "95% interval"));
  for (int side = 0; side < 2; ++side) {
    Print(Row(
        side == 0 ? "p1 wins" : "p2 wins", run.tally.wins[side], battles,
        args.operands().size() < 2 ? "" : Printable(args.operands()[side])));
  }
  Print(Row("Ties", run.tally.ties, battles, ""));
  Print(absl::StrFormat(
      "\n%.1f turns a battle; %s turns a second on %s, for %.2f s\n",
      run.mean_turns(),
      WithCommas(static_cast<int64_t>(run.turns_per_second())),
      Counted(run.threads, "thread"), run.seconds));
}

absl::Status Report(
    const Args& args, const Format& format, RolloutOptions options,
    absl::FunctionRef<absl::StatusOr<Tally>(const RolloutOptions&)> play) {
  POKEROUND_ASSIGN_OR_RETURN(const NamedPolicy policy, PolicyOf(args));
  options.policy = policy.unless_random();
  if (policy.searches() && !args.Has("battles")) options.battles = 200;
  RolloutRun run = {format.name, options.seed, ThreadsFor(options)};
  run.policy = policy.name;
  {
    ProgressBar bar(options.battles);
    if (isatty(STDERR_FILENO) != 0) {
      options.progress = [&bar](int64_t ended) {
        bar.Show(ended);
        return true;
      };
    }
    const Stopwatch watch;
    POKEROUND_ASSIGN_OR_RETURN(run.tally, play(options));
    run.seconds = std::max(watch.seconds(), 1e-9);
  }
  if (args.json()) return PrintRolloutJson(run);
  PrintText(args, run, policy.words);
  return absl::OkStatus();
}

absl::Status Run(const Args& args) {
  RolloutOptions options;
  POKEROUND_ASSIGN_OR_RETURN(
      options.battles,
      args.Integer("battles", options.battles, 1, 2'000'000'000));
  POKEROUND_ASSIGN_OR_RETURN(options.threads,
                             args.Integer("threads", 0, 0, 1024));
  POKEROUND_ASSIGN_OR_RETURN(options.seed, SeedOf(args));
  if (NamesState(args)) {
    POKEROUND_ASSIGN_OR_RETURN(const Scenario start, LoadState(args));
    return Report(args, start.format, options, [&](const RolloutOptions& with) {
      return RollOut(start.rules(), start.state, with);
    });
  }
  if (args.operands().empty() && args.Has("format")) {
    POKEROUND_ASSIGN_OR_RETURN(const Format format, FormatOf(args));
    POKEROUND_RETURN_IF_ERROR(
        Dealer::Of(format).status());  // Read before the clock starts.
    return Report(args, format, options, [&](const RolloutOptions& with) {
      return RollOutDealing(format, nullptr, nullptr, with);
    });
  }
  POKEROUND_ASSIGN_OR_RETURN(const Match match, LoadMatch(args));
  const Rules& rules = match.rules();  // Built before the clock starts.
  return Report(args, match.format, options, [&](const RolloutOptions& with) {
    return RollOut(rules, match.format, match.p1, match.p2, with);
  });
}

}  // namespace

extern const Command kRolloutCommand = {
    .name = "rollout",
    .summary = "Play many battles and count who wins",
    .usage =
        "--format NAME [TEAM1 TEAM2] [FLAG...]\n"
        "STATE [FLAG...]",
    .details =
        R"(By default both sides pick evenly among their legal choices, at team preview too.
That is fast, but says little of real play; --policy search plays well. A team
file is a Showdown export, a packed team or JSON; its legality is not checked.
Without team files, each battle is dealt two random teams.
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
