// Many states in one: they differ only in HP, and independently so.

#ifndef POKEROUND_SIM_OUTCOMES_TERM_H_
#define POKEROUND_SIM_OUTCOMES_TERM_H_

#include <array>
#include <span>

#include "mechanics/state/state.h"

namespace pokeround {

struct HpDistribution {
  static HpDistribution Of(int hp) {
    static constexpr double kCertain[] = {1};
    return {hp, kCertain};
  }

  bool certain() const { return chances.size() == 1; }
  // Visits each value that it can have, with its chance.
  template <typename Visit>
  void ForEach(Visit visit) const {
    int hp = lowest;
    for (const double chance : chances) {
      if (chance != 0) visit(hp, chance);
      ++hp;
    }
  }

  int lowest = 0;                   // 0 only if it is certain.
  std::span<const double> chances;  // By HP from `lowest`. They add up to 1.
};

inline constexpr int kMembersOfBothTeams = 2 * kMaxTeamSize;

struct Term {
  // `mon` is one of the state's.
  HpDistribution HpOf(const Pokemon& mon) const {
    return hp[mon.side() * kMaxTeamSize + MemberOf(mon.id)];
  }

  const State& state;  // With the lowest HP that each can have.
  double probability;
  // By side, and by place in the team as it was built.
  std::array<HpDistribution, kMembersOfBothTeams> hp;
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_OUTCOMES_TERM_H_
