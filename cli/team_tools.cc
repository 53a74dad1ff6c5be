// The commands about teams that `pokemon-showdown` has too, with its arguments,
// output and exit statuses.

#include <cstdint>
#include <cstdio>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/reports.h"
#include "mechanics/legality/validate.h"
#include "mechanics/teams/conversion.h"
#include "mechanics/teams/parsers.h"
#include "mechanics/teams/writer.h"
#include "sim/deal/dealer.h"
#include "sim/showdown/options.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::cli {
namespace {

using internal::TeamDraft;

constexpr Flag kReadingFlags[] = {kPickFlag, kSkipBuildFlag};
constexpr Flag kGenerateFlags[] = {
    {"count", "N", "How many, one a line (default 1)"}, kSkipBuildFlag};

// Showdown's status for any failure is 1.
template <absl::Status (*kRun)(const Args&)>
absl::Status AsShowdown(const Args& args) {
  const absl::Status status = kRun(args);
  return status.ok() ? status : AnswerIsNo(status.message());
}

absl::StatusOr<TeamDraft> DraftOf(std::string_view text,
                                  const TeamOptions& options = {}) {
  POKEROUND_ASSIGN_OR_RETURN(const TeamDraft draft,
                             internal::ParseTeam(text, options));
  return internal::Respelt(draft);
}

template <std::string (*kWrite)(const TeamDraft&)>
absl::Status Convert(const Args& args) {
  if (!args.operands().empty())
    return args.Misuse("it reads standard input, and takes no file");
  POKEROUND_ASSIGN_OR_RETURN(const std::string text,
                             ReadTextFile(InputPath("-")));
  POKEROUND_ASSIGN_OR_RETURN(const TeamDraft team,
                             DraftOf(text, {.pick = args.Text("pick")}));
  for (const std::string& warning : team.warnings) Warn(warning);
  Print((args.json() ? internal::AsJson(team) : kWrite(team)) + "\n");
  return absl::OkStatus();
}

absl::Status Validate(const Args& args) {
  if (args.operands().size() != 1)
    return args.Misuse("one format is needed, and the team on standard input");
  POKEROUND_ASSIGN_OR_RETURN(const Format format,
                             FindFormat(args.operands()[0]));
  POKEROUND_ASSIGN_OR_RETURN(const NamedTeam team,
                             LoadTeamAsWritten(args, format, "-", kPickFlag,
                                               /*keep_battle_formes=*/true));
  const std::vector<TeamProblem> problems = ValidateTeam(format, team);
  if (args.json()) POKEROUND_RETURN_IF_ERROR(PrintProblemsJson(problems));
  for (const TeamProblem& problem : problems)
    absl::FPrintF(stderr, "%s\n", problem.text);
  return problems.empty() ? absl::OkStatus() : AnswerIsNo("");
}

absl::Status Generate(const Args& args) {
  const std::vector<std::string>& operands = args.operands();
  if (operands.size() > 2)
    return args.Misuse("it takes a format and a seed at most");
  POKEROUND_ASSIGN_OR_RETURN(
      const Format format,
      FindFormat(operands.empty() ? "gen9randombattle" : operands[0]));
  POKEROUND_ASSIGN_OR_RETURN(const int64_t count,
                             args.Integer("count", 1, 1, 100'000'000));
  std::random_device entropy;
  uint64_t seed = uint64_t{entropy()} << 32 | entropy();
  if (operands.size() == 2) {
    POKEROUND_ASSIGN_OR_RETURN(seed, showdown::internal::ReadSeed(operands[1]));
  }
  POKEROUND_ASSIGN_OR_RETURN(const Dealer dealer, Dealer::Of(format));
  Dice dice = DiceForTeam(seed, 0);
  for (int64_t i = 0; i < count && std::ferror(stdout) == 0; ++i) {
    POKEROUND_ASSIGN_OR_RETURN(
        const TeamDraft team,
        DraftOf(PackTeam(DexOf(format.rules), {dealer.Deal(dice)})));
    Print((args.json() ? internal::AsJson(team) : internal::AsPacked(team)) +
          "\n");
  }
  return absl::OkStatus();
}

}  // namespace

extern const Command kValidateTeamCommand = {
    .name = "validate-team",
    .summary = "Check that a team is legal in a format",
    .usage = "FORMAT [FLAG...] <TEAM",
    .details =
        R"(The team may be in any form. If it is not legal, its problems go to standard
error, a line each, and the status is 1. See docs/legality.md.
)",
    .flags = kReadingFlags,
    .run = AsShowdown<Validate>,
};

extern const Command kGenerateTeamCommand = {
    .name = "generate-team",
    .summary = "Deal a random team, and print it packed",
    .usage = "[FORMAT [SEED]] [FLAG...]",
    .details =
        R"(The default is gen9randombattle, with a new seed each time. A format that is not
random gets a random legal team. See docs/random_teams.md.
)",
    .flags = kGenerateFlags,
    .run = AsShowdown<Generate>,
};

extern const Command kPackTeamCommand = {
    .name = "pack-team",
    .summary = "Print a team in Showdown's packed form",
    .usage = "[FLAG...] <TEAM",
    .flags = kReadingFlags,
    .run = AsShowdown<Convert<internal::AsPacked>>,
};

extern const Command kExportTeamCommand = {
    .name = "export-team",
    .summary = "Print a team as Showdown exports it",
    .usage = "[FLAG...] <TEAM",
    .flags = kReadingFlags,
    .run = AsShowdown<Convert<internal::AsExport>>,
};

extern const Command kJsonTeamCommand = {
    .name = "json-team",
    .summary = "Print a team as Showdown's JSON",
    .usage = "[FLAG...] <TEAM",
    .flags = kReadingFlags,
    .run = AsShowdown<Convert<internal::AsJson>>,
};

}  // namespace pokeround::cli
