// A followed battle's board and beliefs, for people and as JSON.

#ifndef POKEROUND_SIM_FOLLOW_REPORT_H_
#define POKEROUND_SIM_FOLLOW_REPORT_H_

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/follow/beliefs.h"
#include "sim/follow/follower.h"
#include "sim/follow/ranges.h"

namespace pokeround::follow {

// Both lists have the same Pokémon.
struct SideReport {
  std::vector<Belief> beliefs;
  std::vector<StatRanges> ranges;
};
using Reports = std::array<SideReport, 2>;

// Without `beliefs`, it has the ranges alone.
absl::StatusOr<Reports> ReportsOn(const Follower& follower, Beliefs* beliefs);

// The follower must have started. `top` candidates are shown for each Pokémon,
// and as many that were ruled out.
std::string BoardText(const Follower& follower, const Reports& reports = {},
                      size_t top = 3);

// docs/follow.md lists its fields.
std::string BoardJson(const Follower& follower, const Reports& reports = {});

}  // namespace pokeround::follow

#endif  // POKEROUND_SIM_FOLLOW_REPORT_H_
