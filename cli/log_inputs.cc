#include "cli/log_inputs.h"

#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "cli/inputs.h"
#include "mechanics/teams/usage.h"
#include "sim/follow/saved_log.h"
#include "util/printable.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::cli {
namespace {

using follow::Follower;
using showdown::Viewer;

absl::StatusOr<Follower> Follow(const Args& args, std::string_view bytes,
                                follow::FollowOptions options) {
  POKEROUND_ASSIGN_OR_RETURN(options.last_turn,
                             args.Integer("turn", 0, 1, kTurnLimit));
  const absl::StatusOr<follow::SavedLog> log = follow::ReadSavedLog(bytes);
  absl::StatusOr<Follower> follower =
      log.ok() ? FollowSavedLog(*log, options) : log.status();
  if (!follower.ok())
    return Located(InputPath(args.operands()[0]), follower.status());
  if (follower->turn() >= options.last_turn) return follower;
  return absl::InvalidArgumentError(
      absl::StrCat("--turn: the log ends in turn ", follower->turn()));
}

void WarnOfSkipped(const absl::Status& status) {
  Warn(absl::StrCat(status.message(), "; the file is skipped"));
}

}  // namespace

absl::StatusOr<Viewer> ViewerOf(const Args& args) {
  const absl::StatusOr<Viewer> viewer =
      showdown::FindViewer(args.Text("viewer", "omniscient"));
  return viewer.ok() ? viewer : Located("--viewer", viewer.status());
}

absl::StatusOr<std::string> ReadLog(const Args& args) {
  if (args.operands().size() != 1) return args.Misuse("one log is needed");
  return ReadFile(InputPath(args.operands()[0]), follow::kMaxLogBytes);
}

absl::StatusOr<Follower> FollowLog(const Args& args, std::string_view bytes,
                                   Viewer viewer) {
  if (args.Has("team") && viewer > Viewer::kP2)
    return args.Misuse("--team needs --viewer p1 or --viewer p2");
  POKEROUND_ASSIGN_OR_RETURN(Follower follower,
                             Follow(args, bytes, {.viewer = viewer}));
  if (args.Has("team")) {
    POKEROUND_ASSIGN_OR_RETURN(
        const NamedTeam team,
        LoadTeam(args, follower.format(), args.Text("team"), kPickFlag));
    POKEROUND_ASSIGN_OR_RETURN(
        follower,
        FollowLogAs(args, bytes, static_cast<int>(viewer), team.team));
  }
  for (const std::string& warning : follower.TakeWarnings())
    Warn(absl::StrCat(Printable(InputPath(args.operands()[0])), ": ", warning));
  return follower;
}

absl::StatusOr<Follower> FollowLogAs(const Args& args, std::string_view bytes,
                                     int side, const Team& team) {
  follow::FollowOptions options = {.viewer = static_cast<Viewer>(side)};
  options.teams[side] = team;
  return Follow(args, bytes, options);
}

absl::StatusOr<PriorFiles> PriorFiles::Read(const Args& args) {
  constexpr size_t kMostFiles = 100'000;
  PriorFiles read;
  for (const std::string& path : args.All("sets")) {
    Source& source = read.sources_.emplace_back();
    std::vector<std::string> paths = {path};
    if (std::error_code error; std::filesystem::is_directory(path, error)) {
      source.folder = path;
      POKEROUND_ASSIGN_OR_RETURN(paths, TeamFilesIn(path, kMostFiles));
    }
    for (const std::string& file : paths) {
      absl::StatusOr<std::string> bytes =
          ReadFile(file, internal::kMaxUsageBytes);
      if (bytes.ok()) {
        source.files.push_back({file, *std::move(bytes)});
      } else if (source.folder.empty()) {
        return bytes.status();
      } else {
        WarnOfSkipped(bytes.status());
      }
    }
  }
  return read;
}

absl::StatusOr<std::shared_ptr<const follow::Priors>> PriorFiles::For(
    const Format& format) const {
  const auto priors =
      std::make_shared<follow::Priors>(StandardRules(format.rules));
  for (const auto& [folder, files] : sources_) {
    size_t added = 0;
    for (const auto& [path, bytes] : files) {
      const auto warnings = priors->AddFile(bytes);
      if (!warnings.ok()) {
        if (folder.empty()) return Located(path, warnings.status());
        WarnOfSkipped(Located(path, warnings.status()));
        continue;
      }
      ++added;
      for (const std::string& warning : *warnings)
        Warn(absl::StrCat(Printable(path), ": ", warning));
    }
    if (added == 0)
      return Located(folder, absl::InvalidArgumentError("it holds no team"));
  }
  return priors;
}

absl::StatusOr<SolveOptions> BudgetOf(const Args& args,
                                      const SolveOptions& usual) {
  SolveOptions options = usual;
  POKEROUND_ASSIGN_OR_RETURN(options.threads,
                             args.Integer("threads", usual.threads, 0, 1024));
  POKEROUND_ASSIGN_OR_RETURN(options.seed, SeedOf(args));
  if (!args.Has("time") && !args.Has("playouts")) return options;
  POKEROUND_ASSIGN_OR_RETURN(options.playouts,
                             args.Integer("playouts", 0, 1, 2'000'000'000));
  absl::Duration time;
  if (args.Has("time") &&
      (!absl::ParseDuration(args.Text("time"), &time) ||
       time <= absl::ZeroDuration() || time > absl::Hours(24))) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--time: must be a time up to a day, such as 1s or 500ms, not ",
        Quote(args.Text("time"))));
  }
  options.seconds = absl::ToDoubleSeconds(time);
  return options;
}

}  // namespace pokeround::cli
