// A team as its player built it, and the stats that follow from it.

#ifndef POKEROUND_MECHANICS_TEAMS_TEAM_H_
#define POKEROUND_MECHANICS_TEAMS_TEAM_H_

#include <array>
#include <cstdint>

#include "mechanics/dex/dex.h"

namespace pokeround {

inline constexpr int kMaxTeamSize = 6;
inline constexpr int kMaxMoves = 4;

// All that decides a Pokémon's stats, but for its species.
struct Training {
  friend bool operator==(const Training&, const Training&) = default;

  uint8_t level = 100;
  Nature nature = Nature::kSerious;
  PerStat<uint8_t> evs;  // Stat points in Champions.
  PerStat<uint8_t> ivs = {{31, 31, 31, 31, 31, 31}};
};

struct PokemonSet {
  friend bool operator==(const PokemonSet&, const PokemonSet&) = default;

  Species species = Species::kNone;
  Ability ability = Ability::kNone;
  Item item = Item::kNone;
  std::array<Move, kMaxMoves> moves = {};  // Unused entries come last.
  Training training;
  Gender gender = Gender::kNone;
  uint8_t happiness = 255;
  Type tera_type = Type::kNone;
  Type hidden_power_type = Type::kDark;
  uint8_t dynamax_level = 10;
  bool gigantamax = false;
  // Its player named none. Starting a battle draws it; until then it is male.
  bool blank_gender = false;
};

struct Team {
  friend bool operator==(const Team&, const Team&) = default;

  std::array<PokemonSet, kMaxTeamSize> members;
  int size = 0;
};

// The raw stats of `species`: those of the summary screen.
PerStat<uint16_t> RawStats(const Dex& dex, Species species,
                           const Training& training);

// A move's PP at the start of a battle.
int MaxPp(const Dex& dex, Move move);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_TEAMS_TEAM_H_
