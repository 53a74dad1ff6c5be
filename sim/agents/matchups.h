// The win rates of each team of a pool against each other one.

#ifndef POKEROUND_SIM_AGENTS_MATCHUPS_H_
#define POKEROUND_SIM_AGENTS_MATCHUPS_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/rules.h"
#include "mechanics/teams/team.h"
#include "sim/rollout/rollout.h"

namespace pokeround {

// Two places in a pool.
struct TeamPair {
  int p1 = 0, p2 = 0;
};

// Each pair once, the earlier team as the first player.
std::vector<TeamPair> AllPairs(int teams);

// A rollout of `options.battles` for each pair. Its seed follows from
// `options.seed` and the pair alone, so the pairs may be shared out in any way.
// `options.progress` counts the battles of all pairs; false cancels the run.
absl::StatusOr<std::vector<Tally>> PlayPairs(const Rules& rules,
                                             const Format& format,
                                             std::span<const Team> teams,
                                             std::span<const TeamPair> pairs,
                                             const RolloutOptions& options);

struct MatchupTable {
  // `tallies` are those of AllPairs, and none is empty.
  MatchupTable(std::vector<std::string> names, std::span<const Tally> tallies);

  int size() const { return static_cast<int>(names.size()); }
  // Against all the others.
  double Mean(int team) const;
  std::string Csv() const;
  // A heat map, with the best team first.
  std::string Svg() const;
  // The teams by their mean, the best first.
  std::vector<int> Ranking() const;

  std::vector<std::string> names;  // UTF-8.
  // How often the row's team beats the column's. A tie is half.
  std::vector<std::vector<double>> rates;
  std::string
      play;  // What was measured, such as "random choices", for the picture.
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_MATCHUPS_H_
