// A gender that a set leaves blank is male or female at even odds, as in
// Showdown.

#ifndef POKEROUND_SIM_GENDERS_H_
#define POKEROUND_SIM_GENDERS_H_

#include <cstdint>

#include "mechanics/state/state.h"
#include "mechanics/teams/team.h"
#include "sim/dice.h"

namespace pokeround::internal {

// A bit for each member.
inline uint8_t BlankGenders(const Team& team) {
  uint8_t blank = 0;
  for (int i = 0; i < team.size && i < kMaxTeamSize; ++i)
    blank |= team.members[i].blank_gender << i;
  return blank;
}

// One draw for both teams. It leaves `dice` as they are, so that naming a
// gender changes no other luck. Overridden dice make all of them male.
class GenderDraw {
 public:
  explicit GenderDraw(const Dice& dice)
      : females_(dice.overridden() ? 0
                                   : dice.Fork().Below(1 << 2 * kMaxTeamSize)) {
  }

  void Fill(int side, Team& team) const {
    for (int i = 0; i < kMaxTeamSize; ++i) {
      PokemonSet& set = team.members[i];
      if (set.blank_gender) set.gender = GenderOf(side, i);
      set.blank_gender = false;
    }
  }

  // For NewBattle's state.
  void Fill(int side, uint8_t blank, State& state) const {
    for (int i = 0; i < state.sides[side].size; ++i) {
      if ((blank >> i & 1) != 0)
        state.sides[side].at(i).gender = GenderOf(side, i);
    }
  }

 private:
  Gender GenderOf(int side, int member) const {
    return (females_ >> (kMaxTeamSize * side + member) & 1) != 0
               ? Gender::kFemale
               : Gender::kMale;
  }

  int females_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_GENDERS_H_
