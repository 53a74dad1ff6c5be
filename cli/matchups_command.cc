// `pokeround matchups`.

#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "cli/progress.h"
#include "cli/reports.h"
#include "mechanics/teams/reader.h"
#include "sim/agents/matchups.h"
#include "sim/agents/pool.h"
#include "util/file.h"
#include "util/printable.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::cli {
namespace {

namespace fs = std::filesystem;

constexpr Flag kFlags[] = {
    kFormatFlag,
    {"battles", "N", "For each pair of teams (default 1000; 50 with a search)"},
    kPolicyFlag,
    {"csv", "FILE", "Save the table there, and print a ranking"},
    {"heat-map", "FILE", "Save the table there as an SVG picture"},
    kSeedFlag,
    {"threads", "N", "Default: one for each core. The result is the same"},
    kResearchFlag,
};

absl::StatusOr<std::vector<std::string>> TeamFiles(const std::string& folder) {
  // The table grows with the square of this.
  constexpr size_t kMaxTeams = 1000;
  POKEROUND_ASSIGN_OR_RETURN(auto paths, TeamFilesIn(folder, kMaxTeams));
  if (paths.size() >= 2) return paths;
  return absl::InvalidArgumentError(absl::StrCat(
      Printable(folder), ": matchups need at least 2 .txt or .json files, not ",
      paths.size()));
}

absl::StatusOr<Team> Load(const Format& format, const std::string& path) {
  POKEROUND_ASSIGN_OR_RETURN(
      const NamedTeam read,
      ReadTeamFile(DexOf(format.rules), path, {.default_level = format.level}));
  for (const std::string& warning : read.warnings) Warn(warning);
  const absl::Status status =
      CheckTeam(StandardRules(format.rules), format.slots, read.team);
  if (status.ok()) return read.team;
  return Located(path, status);
}

absl::StatusOr<std::vector<Tally>> Play(const Args& args, const Format& format,
                                        const std::vector<Team>& teams,
                                        const NamedPolicy& policy) {
  RolloutOptions options = {.policy = policy.unless_random()};
  POKEROUND_ASSIGN_OR_RETURN(
      options.battles,
      args.Integer("battles", policy.searches() ? 50 : 1000, 1, 2'000'000'000));
  POKEROUND_ASSIGN_OR_RETURN(options.threads,
                             args.Integer("threads", 0, 0, 1024));
  POKEROUND_ASSIGN_OR_RETURN(options.seed, SeedOf(args));
  const std::vector<TeamPair> pairs = AllPairs(static_cast<int>(teams.size()));
  ProgressBar bar(options.battles * std::ssize(pairs));
  if (isatty(STDERR_FILENO) != 0) {
    options.progress = [&bar](int64_t ended) {
      bar.Show(ended);
      return true;
    };
  }
  return PlayPairs(StandardRules(format.rules), format, teams, pairs, options);
}

absl::Status Run(const Args& args) {
  if (args.operands().size() != 1)
    return args.Misuse("one folder of teams is needed");
  POKEROUND_ASSIGN_OR_RETURN(const Format format, FormatOf(args));
  POKEROUND_ASSIGN_OR_RETURN(const NamedPolicy policy, PolicyOf(args));
  POKEROUND_RETURN_IF_ERROR(CheckOutput(args, "csv", FileKind::kCsv));
  POKEROUND_RETURN_IF_ERROR(CheckOutput(args, "heat-map", FileKind::kSvg));
  POKEROUND_ASSIGN_OR_RETURN(const auto paths, TeamFiles(args.operands()[0]));
  std::vector<Team> teams;
  std::vector<std::string> names;
  for (const std::string& path : paths) {
    POKEROUND_ASSIGN_OR_RETURN(teams.emplace_back(), Load(format, path));
    names.push_back(AsName(fs::path(path).stem().string()));
  }
  POKEROUND_ASSIGN_OR_RETURN(const auto tallies,
                             Play(args, format, teams, policy));
  MatchupTable table(std::move(names), tallies);
  table.play = policy.words;
  if (args.Has("csv")) SetOutput(args, "csv", table.Csv());
  if (args.Has("heat-map")) SetOutput(args, "heat-map", table.Svg());
  if (args.json()) return PrintMatchupsJson(table, policy.name);
  // Standard output is a table that programs read.
  absl::FPrintF(stderr, "%d battles for each pair, with %s%s\n",
                tallies[0].battles(), policy.words,
                args.Has("policy") ? "" : "; --policy search plays well");
  if (!args.Has("csv")) {
    Print(table.Csv());
    return absl::OkStatus();
  }
  for (const int team : table.Ranking()) {
    Print(absl::StrFormat("%5.1f%%  %s\n", 100 * table.Mean(team),
                          Quote(table.names[team])));
  }
  return absl::OkStatus();
}

}  // namespace

extern const Command kMatchupsCommand = {
    .name = "matchups",
    .summary = "Tabulate the win rates of a folder of teams",
    .usage = "FOLDER --format NAME [FLAG...]",
    .details =
        R"(Each .txt and .json file is a team. The table, as CSV, gives the rate at
which the row's team beats the column's; a tie is half a win. Random choices say
little of real play: to choose a team, use --policy search.
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
