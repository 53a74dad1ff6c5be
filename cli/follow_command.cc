// `pokeround follow`.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "mechanics/teams/usage.h"
#include "sim/follow/beliefs.h"
#include "sim/follow/report.h"
#include "sim/follow/saved_log.h"
#include "util/file.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

using follow::Follower;
using showdown::Viewer;

constexpr Flag kFlags[] = {
    {"viewer", "WHO", "p1, p2 or spectator: read only what that one may know"},
    {"turn", "N", "Stop at the choices for this turn"},
    {"team", "FILE", "The viewer's own team, if the log does not have it"},
    kPickFlag,
    {"sets", "PATH", "Priors: a team, a folder of teams, or a usage report",
     true},
    {"top", "N", "How many sets to show for each Pokémon (default 3)"},
    {"out", "STATE", "Save a state, with sets drawn from the beliefs"},
    kSeedFlag,
};

absl::StatusOr<Follower> Follow(const Args& args) {
  follow::FollowOptions options;
  if (args.Has("viewer")) {
    const absl::StatusOr<Viewer> viewer =
        showdown::FindViewer(args.Text("viewer"));
    if (!viewer.ok()) return Located("--viewer", viewer.status());
    options.viewer = *viewer;
  }
  if (args.Has("team") && options.viewer > Viewer::kP2)
    return args.Misuse("--team needs --viewer p1 or --viewer p2");
  POKEROUND_ASSIGN_OR_RETURN(options.last_turn,
                             args.Integer("turn", 0, 1, kTurnLimit));
  const std::string path = InputPath(args.operands()[0]);
  POKEROUND_ASSIGN_OR_RETURN(const std::string bytes,
                             ReadFile(path, follow::kMaxLogBytes));
  const absl::StatusOr<follow::SavedLog> log = follow::ReadSavedLog(bytes);
  if (!log.ok()) return Located(path, log.status());
  absl::StatusOr<Follower> follower = FollowSavedLog(*log, options);
  if (follower.ok() && args.Has("team")) {
    POKEROUND_ASSIGN_OR_RETURN(
        const NamedTeam team,
        LoadTeam(args, follower->format(), args.Text("team"), kPickFlag));
    options.teams[static_cast<int>(options.viewer)] = team.team;
    follower = FollowSavedLog(*log, options);
  }
  if (!follower.ok()) return Located(path, follower.status());
  for (const std::string& warning : follower->TakeWarnings())
    Warn(absl::StrCat(Printable(path), ": ", warning));
  if (follower->turn() < options.last_turn) {
    return absl::InvalidArgumentError(
        absl::StrCat("--turn: the log ends in turn ", follower->turn()));
  }
  return follower;
}

absl::Status AddFile(const std::string& path, follow::Priors& priors) {
  POKEROUND_ASSIGN_OR_RETURN(const std::string bytes,
                             ReadFile(path, internal::kMaxUsageBytes));
  const auto warnings = priors.AddFile(bytes);
  if (!warnings.ok()) return Located(path, warnings.status());
  for (const std::string& warning : *warnings)
    Warn(absl::StrCat(Printable(path), ": ", warning));
  return absl::OkStatus();
}

absl::Status AddPriors(const std::string& path, follow::Priors& priors) {
  constexpr size_t kMostFiles = 100'000;
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) return AddFile(path, priors);
  POKEROUND_ASSIGN_OR_RETURN(const std::vector<std::string> files,
                             TeamFilesIn(path, kMostFiles));
  size_t read = 0;
  for (const std::string& file : files) {
    const absl::Status status = AddFile(file, priors);
    read += status.ok();
    if (!status.ok())
      Warn(absl::StrCat(status.message(), "; the file is skipped"));
  }
  return read != 0
             ? absl::OkStatus()
             : Located(path, absl::InvalidArgumentError("it holds no team"));
}

absl::Status Run(const Args& args) {
  if (args.operands().size() != 1) return args.Misuse("one log is needed");
  POKEROUND_RETURN_IF_ERROR(CheckOutput(args, "out", FileKind::kState));
  POKEROUND_ASSIGN_OR_RETURN(const uint64_t seed, SeedOf(args));
  POKEROUND_ASSIGN_OR_RETURN(const size_t top, args.Integer("top", 3, 1, 9999));
  POKEROUND_ASSIGN_OR_RETURN(const Follower follower, Follow(args));
  const Format& format = follower.format();
  const auto priors =
      std::make_shared<follow::Priors>(StandardRules(format.rules));
  for (const std::string& path : args.All("sets"))
    POKEROUND_RETURN_IF_ERROR(AddPriors(path, *priors));

  follow::Beliefs beliefs(priors);
  POKEROUND_ASSIGN_OR_RETURN(
      const follow::Reports shown,
      ReportsOn(follower,
                args.Has("sets") || format.random_teams ? &beliefs : nullptr));
  if (args.Has("out")) {
    Dice dice(seed);
    POKEROUND_ASSIGN_OR_RETURN(const State state,
                               beliefs.SampleWorld(follower, dice));
    POKEROUND_RETURN_IF_ERROR(SetOutput(args, "out", Scenario{format, state}));
  }
  Print(args.json() ? BoardJson(follower, shown) + "\n"
                    : BoardText(follower, shown, top));
  return absl::OkStatus();
}

}  // namespace

extern const Command kFollowCommand = {
    .name = "follow",
    .summary = "Read a Showdown log or replay: the board, and the foes' sets",
    .usage = "FILE [FLAG...]",
    .details =
        R"(FILE is a plain log, a replay's .json or .html, or a server's .json. With --sets
it weighs each set of a Pokémon by how well it explains the log. Damage and turn
order count only against a Pokémon whose set is known, so give --team for a
spectator's log. The state of --out goes to odds, step and advise; without
--turn, that of a finished battle is over.
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
