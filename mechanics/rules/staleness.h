// What the Endless Battle Clause keeps count of.

#ifndef POKEROUND_MECHANICS_RULES_STALENESS_H_
#define POKEROUND_MECHANICS_RULES_STALENESS_H_

#include <algorithm>

#include "mechanics/rules/rules.h"
#include "mechanics/state/pokemon.h"

namespace pokeround::internal {

inline constexpr decltype(Pokemon::marks) kStalenessMarks = {
    Mark::kBroughtBerry, Mark::kBroughtRegrowth, Mark::kGainedItem,
    Mark::kStale,        Mark::kStaleByFoe,      Mark::kEntrained};

inline bool IsRestorative(Item item) {
  using enum Item;
  constexpr Item kBerries[] = {kAguavBerry,  kEnigmaBerry, kFigyBerry,
                               kIapapaBerry, kLeppaBerry,  kMagoBerry,
                               kOranBerry,   kSitrusBerry, kWikiBerry};
  return std::ranges::count(kBerries, item) != 0;
}

inline void NoteStaleness(const Rules& rules, Pokemon& mon, Mark mark,
                          bool applies = true) {
  if (rules.settings().endless_battle_clause && applies) mon.marks.Add(mark);
}

// For a Pokémon as its team brings it.
inline void NoteWhatItBrought(const Rules& rules, Pokemon& mon) {
  NoteStaleness(rules, mon, Mark::kBroughtBerry, IsRestorative(mon.item));
  NoteStaleness(rules, mon, Mark::kBroughtRegrowth,
                mon.ability == Ability::kHarvest ||
                    mon.ability == Ability::kPickup ||
                    mon.Knows(Move::kRecycle));
}

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_RULES_STALENESS_H_
