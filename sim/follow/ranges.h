// What a log says of a Pokémon's stats, with no candidate set at all.

#ifndef POKEROUND_SIM_FOLLOW_RANGES_H_
#define POKEROUND_SIM_FOLLOW_RANGES_H_

#include <string>
#include <vector>

#include "sim/follow/follower.h"

namespace pokeround::follow {

// Of one raw stat, in the forme last seen.
struct StatRange {
  // One way to explain the log.
  struct Way {
    Item item = Item::kNone;  // Or else any item that leaves the stat alone.
    int least = 0, most = 0;
    // The least training that reaches `least`, such as "196+"; empty for none.
    std::string training;
  };

  Stat stat = Stat::kSpe;
  int floor = 0, ceiling = 0;  // Of its species at its level.
  std::vector<Way> ways;       // Never empty.
};

struct StatRanges {
  Species species = Species::kNone;
  std::vector<StatRange> stats;  // Those that the log has narrowed.
};

// For each Pokémon of `side` whose set is not known, in the order of
// Beliefs::About. Only dealings with a Pokémon whose set is known count.
std::vector<StatRanges> RangesOf(const Follower& follower, int side);

// Such as "Speed 143 to 167, or 96 to 111 with Choice Scarf".
std::string RangeText(const StatRange& range);

}  // namespace pokeround::follow

#endif  // POKEROUND_SIM_FOLLOW_RANGES_H_
