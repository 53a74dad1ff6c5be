// `pokeround battle`.

#include <cstdint>

#include "absl/status/status.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "cli/position_text.h"
#include "cli/reports.h"
#include "sim/battle.h"
#include "sim/deal/dealer.h"
#include "sim/play/battle.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

constexpr Flag kFlags[] = {
    kFormatFlag,
    kSeedFlag,
    {"turns", "N", "Stop after turn N; 0 stops before the first choice"},
    {"out", "FILE", "Save the last state, for step or rollout"},
    kResearchFlag,
    kPick1Flag,
    kPick2Flag,
};

absl::StatusOr<Battle> Start(const Args& args, Dice& dice, EventSink& sink) {
  if (NamesState(args)) {
    POKEROUND_ASSIGN_OR_RETURN(const Scenario scenario, LoadState(args));
    return Battle(scenario);
  }
  if (args.operands().empty() && args.Has("format")) {
    POKEROUND_ASSIGN_OR_RETURN(const Format format, FormatOf(args));
    POKEROUND_ASSIGN_OR_RETURN(const Dealer dealer, Dealer::Of(format));
    const Team p1 = dealer.Deal(dice), p2 = dealer.Deal(dice);
    return Battle::Start(format, p1, p2, Sheets::kClosed, dice, &sink);
  }
  POKEROUND_ASSIGN_OR_RETURN(const Match match, LoadMatch(args));
  return Battle::Start(match.format, match.p1, match.p2, Sheets::kClosed, dice,
                       &sink);
}

absl::Status Run(const Args& args) {
  POKEROUND_RETURN_IF_ERROR(CheckOutput(args, "out", FileKind::kState));
  POKEROUND_ASSIGN_OR_RETURN(const uint64_t seed, SeedOf(args));
  POKEROUND_ASSIGN_OR_RETURN(const int last_turn,
                             args.Integer("turns", kTurnLimit, 0, kTurnLimit));
  Dice dice(seed);
  Transcript transcript;
  POKEROUND_ASSIGN_OR_RETURN(Battle played, Start(args, dice, transcript));
  if (last_turn > 0) played.PlayOut(dice, last_turn, &transcript);
  const Scenario& battle = played.scenario();
  POKEROUND_RETURN_IF_ERROR(SetOutput(args, "out", battle));
  if (args.json()) return PrintPlayJson(transcript, battle);
  Print(transcript.Text());
  if (transcript.entries().empty()) {
    Print(PositionText(battle));
  } else if (battle.state.phase != Phase::kOver) {
    Print("\n" + PositionText(battle));
  }
  return absl::OkStatus();
}

}  // namespace

extern const Command kBattleCommand = {
    .name = "battle",
    .summary = "Play one battle and print its log",
    .usage =
        "--format NAME [TEAM1 TEAM2] [FLAG...]\n"
        "STATE [FLAG...]",
    .details =
        R"(Both sides pick evenly among their legal choices. It is the first battle of the
rollout with the same seed. "--turns 0 --out FILE" makes a state file from two
teams; FILE may end in .textproto, .json or .binpb. Without teams it deals two.
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
