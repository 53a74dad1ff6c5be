// `pokeround advise`.

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/log_inputs.h"
#include "cli/progress.h"
#include "cli/reports.h"
#include "sim/agents/search.h"
#include "sim/bot/bot.h"
#include "sim/choice_text.h"
#include "sim/choice_words.h"
#include "sim/follow/saved_log.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::cli {
namespace {

constexpr Flag kFlags[] = {
    {"side", "SIDE", "Whom to advise: p1 or p2. A player's own log tells it"},
    {"time", "TIME", "Such as 500ms or 2m (default 1s, without --playouts)"},
    {"playouts", "N", "Stop after this many"},
    {"turns", "N", "Search a state by play-outs of so many turns instead"},
    {"top", "N", "How many choices to show (default 10)"},
    {"threads", "N", "Default: one for each core"},
    kSeedFlag,
    kTurnFlag,
    kOwnTeamFlag,
    kPickFlag,
    kSetsFlag,
};

absl::StatusOr<int> SideOf(const Args& args) {
  if (!args.Has("side")) return args.Misuse("--side is needed: p1 or p2");
  const std::string name = args.Text("side");
  if (name == "p1" || name == "p2") return name == "p2";
  return absl::InvalidArgumentError(
      absl::StrCat("--side: must be p1 or p2, not ", Quote(name)));
}

// The search of docs/agents.md, whose best choice is the most played.
absl::StatusOr<Strategy> ByPlayOuts(const Args& args, const Scenario& battle,
                                    int side, const SolveOptions& budget) {
  SearchOptions options = {budget.playouts, budget.seconds, budget.threads,
                           budget.seed};
  POKEROUND_ASSIGN_OR_RETURN(options.playout_turns,
                             args.Integer("turns", 0, 0, kTurnLimit));
  const Stopwatch watch;
  if (budget.progress && budget.seconds > 0)
    options.keep_going = [&] {
      return budget.progress(watch.seconds() / budget.seconds);
    };
  POKEROUND_ASSIGN_OR_RETURN(
      const std::vector<Advice> ranking,
      Search(battle.rules(), battle.state, side, options));
  Strategy strategy = {.value = ranking[0].win_rate, .worlds = 1};
  for (const auto& [choice, playouts, win_rate] : ranking) {
    strategy.choices.push_back(
        {choice, ChoiceInWords(battle.state, side, choice),
         strategy.choices.empty() ? 1.0 : 0.0, win_rate, playouts});
  }
  return strategy;
}

absl::Status AdviseOnState(const Args& args, const std::string& bytes,
                           const SolveOptions& options, AdviceRun& run) {
  for (const Flag& flag : {kTurnFlag, kOwnTeamFlag, kSetsFlag}) {
    if (args.Has(flag.name))
      return args.Misuse(absl::StrCat("--", flag.name,
                                      " goes with a log, and this is a state"));
  }
  POKEROUND_ASSIGN_OR_RETURN(run.side, SideOf(args));
  POKEROUND_ASSIGN_OR_RETURN(const Scenario battle, LoadState(args, &bytes));
  run.state = battle.state;
  POKEROUND_ASSIGN_OR_RETURN(
      run.strategy,
      args.Has("turns")
          ? ByPlayOuts(args, battle, run.side, options)
          : Solver(battle.rules()).Solve(battle.state, run.side, options));
  return absl::OkStatus();
}

absl::Status AdviseOnLog(const Args& args, const std::string& bytes,
                         const SolveOptions& options, AdviceRun& run) {
  for (const std::string_view flag : {"turns", "overlay"}) {
    if (args.Has(flag))
      return args.Misuse(
          absl::StrCat("--", flag, " goes with a state, and this is a log"));
  }
  auto viewer = showdown::Viewer::kOmniscient;
  if (args.Has("side") || args.Has("team")) {
    POKEROUND_ASSIGN_OR_RETURN(run.side, SideOf(args));
    viewer = static_cast<showdown::Viewer>(run.side);
  }
  POKEROUND_ASSIGN_OR_RETURN(follow::Follower follower,
                             FollowLog(args, bytes, viewer));
  if (!args.Has("side")) {
    if (!follower.player()) return SideOf(args).status();
    run.side = *follower.player();
  }
  if (follower.winner() != Winner::kNone)
    return absl::FailedPreconditionError(
        "the battle is over; --turn picks one of its turns");
  POKEROUND_ASSIGN_OR_RETURN(const PriorFiles files, PriorFiles::Read(args));
  POKEROUND_ASSIGN_OR_RETURN(const auto priors, files.For(follower.format()));
  follow::Beliefs beliefs(follow::OrStandIns(priors, follower.format()));
  POKEROUND_ASSIGN_OR_RETURN(const auto unknown,
                             beliefs.About(follower, run.side));
  if (!unknown.empty()) {
    // One strategy for all worlds needs the same own team in each.
    Warn(absl::StrCat(
        "the log does not have p", run.side + 1,
        "'s own sets, so they are guessed; give them with --team"));
    Dice dice(options.seed);
    POKEROUND_ASSIGN_OR_RETURN(const Team team,
                               beliefs.SampleTeam(follower, run.side, dice));
    POKEROUND_ASSIGN_OR_RETURN(follower,
                               FollowLogAs(args, bytes, run.side, team));
    beliefs = follow::Beliefs(follow::OrStandIns(priors, follower.format()));
  }
  Solver solver(StandardRules(follower.format().rules));
  POKEROUND_ASSIGN_OR_RETURN(
      run.strategy,
      SolveFollowed(solver, follower, beliefs, run.side, options, run.state));
  return absl::OkStatus();
}

void PrintMixture(std::string_view title,
                  std::span<const RatedChoice> choices) {
  constexpr double kLeastToShow = 0.015;
  if (!choices.empty()) Print(absl::StrCat("\n", title, ":\n"));
  for (const RatedChoice& rated : choices) {
    if (rated.probability >= kLeastToShow || &rated == choices.data())
      Print(absl::StrFormat("  %3.0f%%  %s\n", 100 * rated.probability,
                            rated.words));
  }
}

void PrintText(const AdviceRun& run, bool mixed) {
  const Strategy& strategy = run.strategy;
  const auto shown = std::span(strategy.choices)
                         .first(std::min(run.top, strategy.choices.size()));
  int width = 6;
  for (const RatedChoice& rated : shown)
    width = std::max<int>(
        width, std::ssize(ChoiceText(run.state, run.side, rated.choice)));
  Print("Rank  Win rate  Play-outs  Choice\n");
  for (int rank = 1; const RatedChoice& rated : shown) {
    Print(absl::StrFormat("%4d  %7.1f%%  %9d  %-*s  %s\n", rank++,
                          100 * rated.win_rate, rated.playouts, width,
                          ChoiceText(run.state, run.side, rated.choice),
                          rated.words));
  }
  if (!mixed) return;
  PrintMixture(absl::StrFormat("p%d wins %.1f%%%s with this mix", run.side + 1,
                               100 * strategy.value,
                               strategy.exact ? ", solved exactly," : ""),
               strategy.choices);
  PrintMixture(absl::StrCat("p", 2 - run.side, "'s likely answers"),
               strategy.answers);
}

absl::Status Run(const Args& args) {
  if (args.operands().size() != 1)
    return args.Misuse("one state or log is needed");
  POKEROUND_ASSIGN_OR_RETURN(
      SolveOptions options,
      BudgetOf(args, {.playouts = 0, .seconds = 1, .threads = 0}));
  AdviceRun run;
  POKEROUND_ASSIGN_OR_RETURN(
      run.top, args.Integer("top", args.json() ? 9999 : 10, 1, 9999));
  POKEROUND_ASSIGN_OR_RETURN(const std::string bytes, ReadLog(args));
  options.progress = TerminalProgress(/*ends=*/true);
  const absl::Status status =
      (follow::IsSavedLog(bytes) ? AdviseOnLog : AdviseOnState)(args, bytes,
                                                                options, run);
  options.progress = nullptr;
  POKEROUND_RETURN_IF_ERROR(status);
  if (args.json()) return PrintAdviceJson(run);
  PrintText(run, /*mixed=*/!args.Has("turns"));
  return absl::OkStatus();
}

}  // namespace

extern const Command kAdviseCommand = {
    .name = "advise",
    .summary = "Find a side's best mix of choices, in a state or a log",
    .usage =
        "STATE --side SIDE [FLAG...]\n"
        "LOG [--side SIDE] [FLAG...]",
    .details =
        R"(Both sides choose at once, so the best play is often a mix. A win rate is that of
one choice against the foe's mix; one from few play-outs says little. In a state
the search sees all, the other side's secrets too. In a log it knows only what
that side knew, and draws the rest from --sets, or else from the game's Random
Battle sets.
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
