// `pokeround versus` and `tiers`: a team against a field.

#include <cstdlib>
#include <filesystem>
#include <span>
#include <string>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "cli/calc_inputs.h"
#include "cli/calc_report.h"
#include "cli/command.h"
#include "cli/field_report.h"
#include "cli/json.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "mechanics/teams/usage.h"
#include "proto/question.pb.h"
#include "sim/calc/questions/questions.h"
#include "util/file.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

constexpr Flag kPickFlag = {
    "pick", "TEAM", "If TEAM's file has several teams: a name or a number"};
constexpr Flag kTopFlag = {"top", "N",
                           "How many of a usage report's Pokémon (default 30)"};
constexpr Flag kOursFlag = {
    "ours", "WORDS", "For each of the team, such as \"Tera\" or \"Tailwind\""};
constexpr Flag kTheirsFlag = {"theirs", "WORDS",
                              "The same for each of the field"};
constexpr Flag kFieldFlag = {
    "field", "WORDS", "Weather, terrain, Trick Room, and both sides' screens",
    true};
constexpr Flag kNoEntryFlag = {"no-entry", "",
                               "Leave out entry effects, such as Intimidate"};
constexpr Flag kNoMegaFlag = {"no-mega", "", "Nobody Mega Evolves"};
constexpr Flag kCsvFlag = {"csv", "FILE", "Save the table as CSV; - prints it"};
constexpr Flag kColourFlag = {"colour", "", "Use colour, as on a terminal"};

constexpr Flag kVersusFlags[] = {
    kFormatFlag,
    kTopFlag,
    kOursFlag,
    kTheirsFlag,
    kFieldFlag,
    kNoEntryFlag,
    kNoMegaFlag,
    kMissesFlag,
    kCritsFlag,
    kAddedEffectsFlag,
    {"brief", "", "Print only the overview"},
    kCsvFlag,
    kColourFlag,
    kResearchFlag,
    kPickFlag,
};

constexpr Flag kTiersFlags[] = {
    kFormatFlag,
    kTopFlag,
    kOursFlag,
    kTheirsFlag,
    kFieldFlag,
    {"column", "WORDS", "A further column, such as \"Rain\" or \"paralyzed\"",
     true},
    kNoEntryFlag,
    kNoMegaFlag,
    kCsvFlag,
    kColourFlag,
    kResearchFlag,
    kPickFlag,
};

absl::Status AddOpponents(const std::string& operand,
                          v1::FieldQuestion& question) {
  constexpr size_t kMostFiles = 1000;
  std::error_code error;
  if (!std::filesystem::is_directory(operand, error))
    return ReadInto(operand, *question.add_opponents(),
                    internal::kMaxUsageBytes);
  POKEROUND_ASSIGN_OR_RETURN(const std::vector<std::string> paths,
                             TeamFilesIn(operand, kMostFiles));
  if (paths.empty())
    return Located(operand, absl::InvalidArgumentError(
                                "the folder has no .txt or .json file"));
  for (const std::string& path : paths) {
    v1::TeamFile& file = *question.add_opponents();
    POKEROUND_RETURN_IF_ERROR(ReadInto(path, file));
    file.set_name(std::filesystem::path(path).filename().string());
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::FieldQuestion> QuestionOf(const Args& args) {
  if (!args.Has("format"))
    return args.Misuse("--format is needed, such as vgc, gen9vgc or gen9ou");
  POKEROUND_RETURN_IF_ERROR(CheckOutput(args, "csv", FileKind::kCsv));
  v1::FieldQuestion question;
  POKEROUND_RETURN_IF_ERROR(SetSurroundings(args, question));
  POKEROUND_RETURN_IF_ERROR(
      ReadInto(args.operands()[0], *question.mutable_team()));
  question.mutable_team()->set_pick(args.Text("pick"));
  for (const std::string& operand : std::span(args.operands()).subspan(1))
    POKEROUND_RETURN_IF_ERROR(AddOpponents(operand, question));
  POKEROUND_ASSIGN_OR_RETURN(const int top, args.Integer("top", 0, 1, 5000));
  question.set_top(top);
  question.set_ours(AsText(args.Text("ours")));
  question.set_theirs(AsText(args.Text("theirs")));
  question.set_no_entry(args.Has("no-entry"));
  question.set_no_mega(args.Has("no-mega"));
  SetRisks(args, *question.mutable_risks());
  AddAll(args.All("column"), *question.mutable_columns());
  return question;
}

bool InColour(const Args& args) {
  return args.Has("colour") ||
         (OnTerminal() && std::getenv("NO_COLOR") == nullptr);
}

absl::Status RunVersus(const Args& args) {
  if (args.operands().size() < 2)
    return args.Misuse("a team and a field are needed");
  POKEROUND_ASSIGN_OR_RETURN(const v1::FieldQuestion question,
                             QuestionOf(args));
  POKEROUND_ASSIGN_OR_RETURN(
      const v1::VersusResult result,
      calc::AskVersus(question, TerminalProgress(/*ends=*/true)));
  for (const std::string& warning : result.warnings()) Warn(warning);
  if (args.Has("csv")) SetOutput(args, "csv", VersusCsv(result));
  if (args.json()) return PrintJson(result);
  if (!args.Has("csv") && !args.Has("brief"))
    Print(VersusTable(result, InColour(args)));
  if (args.Text("csv") != "-") Print(VersusOverview(result, InColour(args)));
  return absl::OkStatus();
}

absl::Status RunTiers(const Args& args) {
  if (args.operands().empty()) return args.Misuse("a team is needed");
  POKEROUND_ASSIGN_OR_RETURN(const v1::FieldQuestion question,
                             QuestionOf(args));
  POKEROUND_ASSIGN_OR_RETURN(const v1::TiersResult result,
                             calc::AskTiers(question));
  for (const std::string& warning : result.warnings()) Warn(warning);
  if (args.Has("csv")) SetOutput(args, "csv", TiersCsv(result));
  if (args.json()) return PrintJson(result);
  if (args.Text("csv") != "-") Print(TiersTable(result, InColour(args)));
  return absl::OkStatus();
}

}  // namespace

extern const Command kVersusCommand = {
    .name = "versus",
    .summary = "Give every attack of a team against a field, and back",
    .usage = "--format NAME TEAM FIELD... [FLAG...]",
    .details =
        R"(A field is a folder of pastes, a paste, or a Smogon usage report as text or JSON.
Each pair meets as leads: entry effects run, and then those that can Mega Evolve
do. In doubles, spread moves have two targets.

Example:
  pokeround versus --format vgc mine.txt opponents/ --ours "+1 Atk" --csv calcs.csv
)",
    .flags = kVersusFlags,
    .run = RunVersus,
};

extern const Command kTiersCommand = {
    .name = "tiers",
    .summary = "List the Speeds of a team and a field, first to move first",
    .usage = "--format NAME TEAM [FIELD...] [FLAG...]",
    .details =
        R"(A field is as for `versus`. --ours, --theirs and --field change the order; the
columns show what each would have with a stage, Choice Scarf or Tailwind more.

Example:
  pokeround tiers --format gen9vgc mine.txt usage.txt --ours Tailwind --theirs "Choice Scarf"
)",
    .flags = kTiersFlags,
    .run = RunTiers,
};

}  // namespace pokeround::cli
