// `pokeround team`.

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/reports.h"
#include "mechanics/dex/names.h"
#include "mechanics/legality/validate.h"
#include "mechanics/rules/gimmicks.h"
#include "mechanics/teams/draft.h"
#include "mechanics/teams/writer.h"
#include "sim/calc/formes.h"
#include "sim/calc/scene.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

constexpr Flag kFlags[] = {
    kFormatFlag,
    {"packed", "", "Print Showdown's packed form, without stats"},
    kPickFlag,
};

std::string StatsComment(const Dex& dex, const PokemonSet& set, Species forme) {
  const PerStat<uint16_t> stats = RawStats(dex, forme, set.training);
  return absl::StrFormat(
      "%s%s: %d HP / %d Atk / %d Def / %d SpA / %d SpD / %d Spe\n",
      internal::kStatsComment,
      forme == set.species ? "" : absl::StrCat(" as ", NameOf(forme)),
      stats[Stat::kHp], stats[Stat::kAtk], stats[Stat::kDef], stats[Stat::kSpa],
      stats[Stat::kSpd], stats[Stat::kSpe]);
}

// In the forme that it fights in, and in one that it may choose to take.
std::string StatsComments(const Rules& rules, const PokemonSet& set) {
  const Dex& dex = rules.dex();
  const Species forme = calc::FightingForme(rules, set);
  const Species chosen =
      rules.settings().terastal
          ? calc::FightingForme(rules, set, /*terastallized=*/true)
          : MegaFormeOf(dex, calc::MakeFighter(dex, set));
  const bool differs = chosen != Species::kNone &&
                       dex[chosen].base_stats != dex[forme].base_stats;
  return StatsComment(dex, set, forme) +
         (differs ? StatsComment(dex, set, chosen) : "");
}

absl::Status Run(const Args& args) {
  if (args.operands().size() != 1)
    return args.Misuse("one team file is needed");
  if (args.json() && args.Has("packed"))
    return args.Misuse("--json and --packed exclude each other");
  POKEROUND_ASSIGN_OR_RETURN(const Format format, FormatOf(args));
  POKEROUND_ASSIGN_OR_RETURN(
      NamedTeam team,
      LoadTeamAsWritten(args, format, args.operands()[0], kPickFlag));
  const std::vector<TeamProblem> problems = ValidateTeam(format, team);
  for (const TeamProblem& problem : problems)
    Warn("not legal: " + problem.text);
  team.team = AtFormatLevel(format, team.team);
  const Rules& rules = StandardRules(format.rules);
  const Dex& dex = rules.dex();
  if (args.json()) return PrintTeamJson(rules, team, problems);
  if (args.Has("packed")) {
    Print(PackTeam(dex, team) + "\n");
    return absl::OkStatus();
  }
  for (int i = 0; i < team.team.size; ++i) {
    const PokemonSet& set = team.team.members[i];
    Print(absl::StrCat(i == 0 ? "" : "\n",
                       absl::StripTrailingAsciiWhitespace(ExportSet(
                           dex, set, team.nicknames[i], team.shiny[i])),
                       "\n", StatsComments(rules, set)));
  }
  return absl::OkStatus();
}

}  // namespace

extern const Command kTeamCommand = {
    .name = "team",
    .summary = "Print a team as it will play, with its stats",
    .usage = "--format NAME FILE [FLAG...]",
    .details =
        R"(FILE is a Showdown export, an open team sheet, a packed team, JSON or a backup,
or "-" for standard input. What the format does not allow gets a warning.
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
