// The inputs of the commands that read a battle's log: the log, priors, and the
// budget of a search.

#ifndef POKEROUND_CLI_LOG_INPUTS_H_
#define POKEROUND_CLI_LOG_INPUTS_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/command.h"
#include "sim/follow/follower.h"
#include "sim/follow/priors.h"
#include "sim/search/solver.h"
#include "util/file.h"

namespace pokeround::cli {

inline constexpr Flag kSetsFlag = {
    "sets", "PATH", "Priors: a team, a folder of teams, or a usage report",
    true};
inline constexpr Flag kTurnFlag = {"turn", "N",
                                   "Stop at the choices for this turn"};
inline constexpr Flag kOwnTeamFlag = {
    "team", "FILE", "The viewer's own team, if the log does not have it"};
inline constexpr Flag kViewerFlag = {
    "viewer", "WHO", "p1, p2 or spectator: read only what that one may know"};

// From --viewer; everything, without it.
absl::StatusOr<showdown::Viewer> ViewerOf(const Args& args);
// The bytes of the one operand.
absl::StatusOr<std::string> ReadLog(const Args& args);
// Follows them, with --turn and --team. Warnings go to standard error.
absl::StatusOr<follow::Follower> FollowLog(const Args& args,
                                           std::string_view bytes,
                                           showdown::Viewer viewer);
// Follows them once more, and gives the viewer this team.
absl::StatusOr<follow::Follower> FollowLogAs(const Args& args,
                                             std::string_view bytes, int side,
                                             const Team& team);

// The files of --sets. They are read at once, and understood when the game is
// known.
class PriorFiles {
 public:
  static absl::StatusOr<PriorFiles> Read(const Args& args);

  absl::StatusOr<std::shared_ptr<const follow::Priors>> For(
      const Format& format) const;

 private:
  struct Source {
    std::string folder;  // Empty for a file, whose faults are errors.
    std::vector<FileContent> files;
  };

  std::vector<Source> sources_;
};

// From --time, --playouts, --threads and --seed. `usual` holds without the
// first two.
absl::StatusOr<SolveOptions> BudgetOf(const Args& args,
                                      const SolveOptions& usual);

}  // namespace pokeround::cli

#endif  // POKEROUND_CLI_LOG_INPUTS_H_
