// `pokeround follow`.

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/log_inputs.h"
#include "cli/outputs.h"
#include "sim/follow/beliefs.h"
#include "sim/follow/report.h"
#include "util/status_macros.h"

namespace pokeround::cli {
namespace {

using follow::Follower;
using showdown::Viewer;

constexpr Flag kFlags[] = {
    kViewerFlag,
    kTurnFlag,
    kOwnTeamFlag,
    kPickFlag,
    kSetsFlag,
    {"top", "N", "How many sets to show for each Pokémon (default 3)"},
    {"out", "STATE", "Save a state, with sets drawn from the beliefs"},
    kSeedFlag,
};

absl::Status Run(const Args& args) {
  POKEROUND_RETURN_IF_ERROR(CheckOutput(args, "out", FileKind::kState));
  POKEROUND_ASSIGN_OR_RETURN(const uint64_t seed, SeedOf(args));
  POKEROUND_ASSIGN_OR_RETURN(const size_t top, args.Integer("top", 3, 1, 9999));
  POKEROUND_ASSIGN_OR_RETURN(const Viewer viewer, ViewerOf(args));
  POKEROUND_ASSIGN_OR_RETURN(const std::string bytes, ReadLog(args));
  POKEROUND_ASSIGN_OR_RETURN(const Follower follower,
                             FollowLog(args, bytes, viewer));
  const Format& format = follower.format();
  POKEROUND_ASSIGN_OR_RETURN(const PriorFiles files, PriorFiles::Read(args));
  POKEROUND_ASSIGN_OR_RETURN(const auto priors, files.For(format));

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
