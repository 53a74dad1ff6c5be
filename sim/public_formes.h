// What a Pokémon's foes are told of its forme.

#ifndef POKEROUND_SIM_PUBLIC_FORMES_H_
#define POKEROUND_SIM_PUBLIC_FORMES_H_

#include "mechanics/dex/dex.h"

namespace pokeround::internal {

// Two formes differ from their base only by an ability, which is a secret.
constexpr Species AsListed(Species species) {
  using enum Species;
  return species == kGreninjaBond   ? kGreninja
         : species == kRockruffDusk ? kRockruff
                                    : species;
}

// Whether team preview shows no more than its species, as in "Urshifu-*".
constexpr bool IsVeiled(const Dex& dex, Species species) {
  using enum Species;
  switch (dex[species].base_species) {
    case kZacian:
    case kZamazenta:
      return species == dex[species].base_species;
    case kXerneas:
      return true;
    case kDudunsparce:
    case kGourgeist:
    case kGreninja:
    case kPumpkaboo:
    case kSilvally:
    case kUrshifu:
      return dex.game != Game::kChampions && species != kGreninjaAsh;
    case kArceus:
    case kGenesect:
      return dex.generation <= 7;
    default:
      return false;
  }
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_PUBLIC_FORMES_H_
