// How Hidden Power's type and a Pokémon's IVs follow from each other.

#ifndef POKEROUND_MECHANICS_TEAMS_HIDDEN_POWER_H_
#define POKEROUND_MECHANICS_TEAMS_HIDDEN_POWER_H_

#include <cstdint>
#include <optional>

#include "mechanics/dex/dex.h"

namespace pokeround {

Type HiddenPowerType(const Dex& dex, const PerStat<uint8_t>& ivs);

// From 30 to 70 until Gen 5, and 60 since.
int HiddenPowerStrength(const Dex& dex, const PerStat<uint8_t>& ivs);

// The IVs that players customarily use for `type`; nothing if no IVs give it.
std::optional<PerStat<uint8_t>> UsualHiddenPowerIvs(const Dex& dex, Type type);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_TEAMS_HIDDEN_POWER_H_
