// The ranges within which the engine can play a dex's figures.

#ifndef POKEROUND_MECHANICS_PLUGINS_FIGURES_H_
#define POKEROUND_MECHANICS_PLUGINS_FIGURES_H_

#include <optional>
#include <string>
#include <string_view>

#include "mechanics/dex/dex.h"

namespace pokeround::internal {

struct Fault {
  std::string_view field;  // As proto/dex.proto names it.
  std::string why;
};

// What is wrong with one entry. A Type is judged as a defender.
std::optional<Fault> FindFault(const Dex& dex, Species id);
std::optional<Fault> FindFault(const Dex& dex, Move id);
std::optional<Fault> FindFault(const Dex& dex, Item id);
std::optional<Fault> FindFault(const Dex& dex, Nature id);
std::optional<Fault> FindFault(const Dex& dex, Type id);

// With any entry that the game has, as "Tackle: pp: expected 1 to 64, not 0".
std::optional<std::string> FindFault(const Dex& dex);

// With the figures that follow from the others, where they are not given: its
// power as a Z-Move and as a Max Move, and kHasSelfEffect.
MoveData Completed(MoveData move);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_PLUGINS_FIGURES_H_
