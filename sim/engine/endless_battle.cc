// The Endless Battle Clause, which ends a battle that a player keeps going.

#include "sim/engine/engine.h"

namespace pokeround::internal {
namespace {

bool IsStaleByFoe(const Pokemon& mon) {
  return mon.marks.HasAny({Mark::kStaleByFoe, Mark::kEntrained});
}

bool IsStale(const Pokemon& mon) {
  return mon.Is(Mark::kStale) || IsStaleByFoe(mon);
}

bool HasAFreshMember(const Side& side) {
  for (int i = 0; i < side.size; ++i) {
    if (!side.at(i).fainted() && !IsStale(side.at(i))) return true;
  }
  return false;
}

// As in Showdown, a berry counts only from the first regrower on in the party.
bool BroughtTheMeans(const Side& side) {
  bool regrows = false;
  for (int i = 0; i < side.size; ++i) {
    regrows |= side.at(i).Is(Mark::kBroughtRegrowth);
    if (regrows && side.at(i).Is(Mark::kBroughtBerry)) return true;
  }
  return false;
}

}  // namespace

bool Engine::EndEndlessBattle() {
  bool by_foe = false, has_way_out = true;
  for (int n = 0; n < 2; ++n) {
    bool stale = false, trapped = true;
    for (const Battler* mon : Standing(n)) {
      stale |= IsStale(*mon);
      by_foe |= IsStaleByFoe(*mon);
      trapped &= mon->Is(Flag::kTrapped);
    }
    if (!stale) return false;
    has_way_out &= !trapped && HasAFreshMember(state_.sides[n]);
  }
  if (!by_foe || has_way_out) return false;
  const bool p1_to_blame = BroughtTheMeans(state_.sides[0]);
  Finish(p1_to_blame == BroughtTheMeans(state_.sides[1]) ? Winner::kTie
         : p1_to_blame                                   ? Winner::kP2
                                                         : Winner::kP1);
  return true;
}

}  // namespace pokeround::internal
