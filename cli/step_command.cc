// `pokeround step`.

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "cli/position_text.h"
#include "cli/reports.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/play/battle.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

constexpr Flag kFlags[] = {
    {"p1", "CHOICE", "The first player's choice"},
    {"p2", "CHOICE", "The second player's choice"},
    {"out", "FILE", "Save the next state there; it may be STATE itself"},
    kSeedFlag,
};

absl::StatusOr<std::string> ChoiceOf(const Args& args, const Scenario& battle,
                                     int side, Dice& dice) {
  const std::string flag = absl::StrCat("p", side + 1);
  const bool chooses = MustChoose(battle.state, side);
  if (chooses && !args.Has(flag)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--", flag, " is needed. Give no choice at all to see the options."));
  }
  if (!absl::EqualsIgnoreCase(args.Text(flag), "random"))
    return args.Text(flag);
  if (!chooses) return "";
  return ChoiceText(battle.state, side,
                    RandomChoice(battle.rules(), battle.state, side, dice));
}

absl::Status Play(const Args& args, uint64_t seed, Scenario& battle,
                  EventSink& sink) {
  if (battle.state.phase == Phase::kOver)
    return absl::FailedPreconditionError("the battle is over");
  // A state file has no count of steps, and each step needs draws of its own.
  Dice dice(seed, HashOf(battle.state));
  POKEROUND_ASSIGN_OR_RETURN(const std::string p1,
                             ChoiceOf(args, battle, 0, dice));
  POKEROUND_ASSIGN_OR_RETURN(const std::string p2,
                             ChoiceOf(args, battle, 1, dice));
  POKEROUND_ASSIGN_OR_RETURN(
      const Choices choices,
      ParseChoices(battle.rules(), battle.state, p1, p2));
  Battle played(battle);
  POKEROUND_RETURN_IF_ERROR(played.Step(choices, dice, &sink));
  battle = played.scenario();
  return absl::OkStatus();
}

std::string AsComment(std::string_view text) {
  std::string comment;
  for (std::string_view line :
       absl::StrSplit(absl::StripTrailingAsciiWhitespace(text), '\n')) {
    absl::StrAppend(&comment, line.empty() ? "#" : "# ", line, "\n");
  }
  return comment;
}

absl::Status Run(const Args& args) {
  POKEROUND_RETURN_IF_ERROR(CheckOutput(args, "out", FileKind::kState));
  POKEROUND_ASSIGN_OR_RETURN(const uint64_t seed, SeedOf(args));
  POKEROUND_ASSIGN_OR_RETURN(Scenario battle, LoadState(args));
  Transcript transcript;
  const bool plays = args.Has("p1") || args.Has("p2");
  if (plays) POKEROUND_RETURN_IF_ERROR(Play(args, seed, battle, transcript));
  POKEROUND_RETURN_IF_ERROR(SetOutput(args, "out", battle));
  if (args.json()) return PrintPlayJson(transcript, battle);

  std::string story = transcript.Text();
  absl::StrAppend(&story, story.empty() ? "" : "\n", PositionText(battle));
  if (!plays || args.Has("out")) {
    Print(story);
    return absl::OkStatus();
  }
  POKEROUND_ASSIGN_OR_RETURN(const std::string state, StateText(battle));
  Print(absl::StrCat(state, "\n", AsComment(story)));
  return absl::OkStatus();
}

}  // namespace

extern const Command kStepCommand = {
    .name = "step",
    .summary = "Advance a state file to the next decision",
    .usage =
        "STATE --p1 CHOICE --p2 CHOICE [FLAG...]\n"
        "STATE",
    .details =
        R"(Without --out, STATE stays as it is, and the output is the next state file with
the log as comments. With no choice, it lists what each side may choose.

A choice is written as on Showdown, with a comma between slots in doubles:
  "team 3142"                        at team preview
  "move 1", "move Earthquake mega"   or zmove, ultra, dynamax, terastallize
  "move 2 1, switch Amoonguss"       targets 1 and 2 are foes, -1 and -2 allies
  "default", "random"                the first legal choice, or any
A side that waits needs no flag.
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
