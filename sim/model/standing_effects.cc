#include "sim/model/standing_effects.h"

#include <algorithm>
#include <cstdint>

#include "mechanics/rules/position.h"

namespace pokeround::internal {
namespace {

void ImplyParadoxBoost(Volatile boost, Battler& battler) {
  if (battler.Has(boost)) return;
  battler.volatiles.Add(boost);
  battler.volatiles.count(boost) = HighestStat(battler);
}

void ImplyFor(const Position& before, Battler& battler) {
  if (before.Has(battler, Item::kMetronome))
    battler.volatiles.Add(Volatile::kMetronome);
  // It is then spent as soon as it is of use.
  if (battler.item == Item::kBoosterEnergy) battler.item_memory = 1;
  if (before.Has(battler, Ability::kProtosynthesis) &&
      before.weather() == Weather::kSun) {
    ImplyParadoxBoost(Volatile::kProtosynthesis, battler);
  }
  if (before.Has(battler, Ability::kQuarkDrive) &&
      before.terrain() == Terrain::kElectric) {
    ImplyParadoxBoost(Volatile::kQuarkDrive, battler);
  }
  if (before.Has(battler, Ability::kSupremeOverlord) &&
      battler.ability_memory == 0) {
    battler.ability_memory =
        std::min<int>(5, before.side(battler).total_fainted);
  }
}

}  // namespace

int HighestStat(const Battler& battler) {
  const uint16_t* stats = battler.stats.values;
  return static_cast<int>(std::max_element(stats + 1, stats + 6) - stats);
}

void ImplyStandingEffects(const Rules& rules, State& state) {
  const State given = state;
  const Position before(rules, given);
  for (const Battler* battler : before.Actives())
    ImplyFor(before, state.at(battler->seat));
}

}  // namespace pokeround::internal
