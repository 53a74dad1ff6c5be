// The odds of a step as front ends report them.

#ifndef POKEROUND_SIM_OUTCOMES_REPORT_H_
#define POKEROUND_SIM_OUTCOMES_REPORT_H_

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/model/state_proto.h"
#include "sim/outcomes/outcomes.h"
#include "sim/outcomes/summary.h"

namespace pokeround::v1 {
class OddsReport;
}  // namespace pokeround::v1

namespace pokeround::internal {

struct OddsRun {
  // Such as "p2.3".
  static std::string Name(MonId id);
  const Pokemon& Before(MonId id) const {
    const Side& side = start.state.sides[SideOf(id)];
    return side.at(side.PositionOf(id));
  }

  Scenario start;
  size_t outcomes = 0;
  double unexplored = 0;
  // That the step stops for a switch before the turn ends.
  double mid_turn = 0;
  bool coarse = false;
  Summary summary;
  std::vector<Summary::Group> faints;  // Without those that had fainted before.
  std::vector<std::pair<State, double>> likeliest;
};

// With the `top` likeliest outcomes.
absl::StatusOr<OddsRun> RunOdds(const Scenario& start, const Choices& choices,
                                const OutcomeOptions& options, size_t top = 0);

v1::OddsReport OddsToProto(const OddsRun& run);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_OUTCOMES_REPORT_H_
