// `pokeround advise`.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/time.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/position_text.h"
#include "cli/reports.h"
#include "sim/agents/search.h"
#include "sim/choice_text.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::cli {
namespace {

constexpr Flag kFlags[] = {
    {"side", "SIDE", "Whom to advise: p1 or p2"},
    {"time", "TIME", "Such as 500ms or 2m (default 1s, without --playouts)"},
    {"playouts", "N", "Stop after this many"},
    {"turns", "N", "Played beyond the tree before judging (default 2)"},
    {"top", "N", "How many choices to show (default 10)"},
    {"threads", "N", "Default: one for each core"},
    kSeedFlag,
};

absl::StatusOr<SearchOptions> OptionsOf(const Args& args) {
  SearchOptions options;
  POKEROUND_ASSIGN_OR_RETURN(options.playouts,
                             args.Integer("playouts", 0, 1, 2'000'000'000));
  POKEROUND_ASSIGN_OR_RETURN(
      options.playout_turns,
      args.Integer("turns", options.playout_turns, 0, kTurnLimit));
  POKEROUND_ASSIGN_OR_RETURN(options.threads,
                             args.Integer("threads", 0, 0, 1024));
  POKEROUND_ASSIGN_OR_RETURN(options.seed, SeedOf(args));
  if (!args.Has("time") && args.Has("playouts")) return options;
  absl::Duration time;
  if (!absl::ParseDuration(args.Text("time", "1s"), &time) ||
      time <= absl::ZeroDuration() || time > absl::Hours(24)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--time: must be a time up to a day, such as 1s or 500ms, not ",
        Quote(args.Text("time"))));
  }
  options.seconds = absl::ToDoubleSeconds(time);
  return options;
}

absl::Status Run(const Args& args) {
  if (!args.Has("side")) return args.Misuse("--side is needed: p1 or p2");
  const std::string name = args.Text("side");
  if (name != "p1" && name != "p2") {
    return absl::InvalidArgumentError(
        absl::StrCat("--side: must be p1 or p2, not ", Quote(name)));
  }
  const int side = name == "p2";
  POKEROUND_ASSIGN_OR_RETURN(const SearchOptions options, OptionsOf(args));
  POKEROUND_ASSIGN_OR_RETURN(
      const size_t top, args.Integer("top", args.json() ? 9999 : 10, 1, 9999));
  POKEROUND_ASSIGN_OR_RETURN(const Scenario battle, LoadState(args));
  POKEROUND_ASSIGN_OR_RETURN(
      std::vector<Advice> ranking,
      Search(battle.rules(), battle.state, side, options));
  ranking.resize(std::min(top, ranking.size()));
  if (args.json()) return PrintAdviceJson(battle.state, side, ranking);

  int width = 6;
  for (const Advice& advice : ranking) {
    width = std::max<int>(
        width, std::ssize(ChoiceText(battle.state, side, advice.choice)));
  }
  Print("Rank  Win rate  Play-outs  Choice\n");
  for (size_t i = 0; i < ranking.size(); ++i) {
    const auto& [choice, playouts, win_rate] = ranking[i];
    Print(absl::StrFormat("%4d  %7.1f%%  %9d  %-*s  %s\n", i + 1,
                          100 * win_rate, playouts, width,
                          ChoiceText(battle.state, side, choice),
                          ChoiceInWords(battle.state, side, choice)));
  }
  return absl::OkStatus();
}

}  // namespace

extern const Command kAdviseCommand = {
    .name = "advise",
    .summary = "Rank a side's choices by a tree search",
    .usage = "STATE --side SIDE [FLAG...]",
    .details =
        R"(The best choice is the one that the search played most; a rate from few
play-outs says little. Win rates are estimates from the Pokémon and HP left,
unless --turns 1000 plays on to each battle's end. The search sees all that the
state holds, the other side's secrets too.
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
