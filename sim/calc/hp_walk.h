// Plays one turn from many positions that differ only in two Pokémon's HP.
//
// Most rules only ask whether HP is full, gone, or at most a half, a third or a
// quarter. So one real play stands for every position whose HP stays on the
// same side of those marks all the way, and a turn takes a few plays, not one
// for each HP and roll. Effects that read the number have Trait::kReadsHp.

#ifndef POKEROUND_SIM_CALC_HP_WALK_H_
#define POKEROUND_SIM_CALC_HP_WALK_H_

#include <array>
#include <optional>
#include <vector>

#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/choice.h"
#include "sim/outcomes/outcomes.h"

namespace pokeround::calc::internal {

// One number for the target, and one for the first attacker.
using Pair = std::array<int, 2>;

struct HpChance {
  Pair hp;
  double chance;
};

// `state` with each of `hps` in it.
struct Cluster {
  State state;
  std::vector<HpChance> hps;
};

struct HpWalkOptions {
  Pair seats;
  EnumArray<DrawKind, Fixed> fixed;
  bool reads_hp = false;      // Then a play stands only for equal HP...
  bool reads_damage = false;  // ...or for equal rolls, as with recoil.
};

// What the turn leads to; once the target has fainted, only its HP is right.
// Nothing if a roll does not land as it fell, as under Focus Sash, or if the
// turn has too many draws.
std::optional<std::vector<Cluster>> WalkHp(const Rules& rules,
                                           const Cluster& start,
                                           const Choices& choices,
                                           const HpWalkOptions& options);

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_HP_WALK_H_
