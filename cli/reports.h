// What the battle commands print as messages. Gathered here, so that only one
// of their files compiles protobuf's headers.

#ifndef POKEROUND_CLI_REPORTS_H_
#define POKEROUND_CLI_REPORTS_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/legality/problem.h"
#include "mechanics/teams/named_team.h"
#include "sim/agents/matchups.h"
#include "sim/model/state_proto.h"
#include "sim/model/transcript.h"
#include "sim/outcomes/report.h"
#include "sim/rollout/rollout.h"
#include "sim/search/solver.h"

namespace pokeround::cli {

using internal::OddsRun;

struct RolloutRun {
  double mean_turns() const {
    return static_cast<double>(tally.turns) /
           static_cast<double>(tally.battles());
  }
  double turns_per_second() const {
    return static_cast<double>(tally.turns) / seconds;
  }

  std::string_view format;
  uint64_t seed = 0;
  int threads = 0;
  double seconds = 0;
  Tally tally;
  std::string policy;
};

struct AdviceRun {
  State state;  // One that the choices are for.
  int side = 0;
  size_t top = 0;
  Strategy strategy;
};

// The text form of a state file, without what reading fills in.
absl::StatusOr<std::string> StateText(const Scenario& scenario);

// Each prints its message of proto/report.proto.
absl::Status PrintRolloutJson(const RolloutRun& run);
absl::Status PrintOddsJson(const OddsRun& run);
absl::Status PrintPlayJson(const Transcript& transcript, const Scenario& after);
absl::Status PrintCheckJson(std::span<const std::string> paths,
                            std::span<const absl::Status> results);
absl::Status PrintTeamJson(const Rules& rules, const NamedTeam& team,
                           std::span<const TeamProblem> problems);
absl::Status PrintProblemsJson(std::span<const TeamProblem> problems);
absl::Status PrintFormatsJson();
absl::Status PrintAdviceJson(const AdviceRun& run);
absl::Status PrintMatchupsJson(const MatchupTable& table,
                               std::string_view policy);

}  // namespace pokeround::cli

#endif  // POKEROUND_CLI_REPORTS_H_
