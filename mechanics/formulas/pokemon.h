// The simple Pokémon formula, the base term of Gens 1 and 2, and Gen 3's.

#ifndef POKEROUND_MECHANICS_FORMULAS_POKEMON_H_
#define POKEROUND_MECHANICS_FORMULAS_POKEMON_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "mechanics/formulas/steps.h"

namespace pokeround::formulas {

inline constexpr int kLowestRoll = 85;
inline constexpr int kHighestRoll = 100;

struct BaseInputs {
  int level = 0;                           // 1 to 100.
  int attack = 0, power = 0, defense = 0;  // 1 to 65535.
};

struct Factors {
  bool same_type = false;
  double effectiveness = 1;  // 0, 0.25, 0.5, 1, 2 or 4.
  int roll = kHighestRoll;
};

// Keeps exact fractions and rounds half up once, so it usually reads slightly
// higher than the games.
absl::StatusOr<int64_t> SimpleDamage(const BaseInputs& inputs,
                                     const Factors& factors,
                                     Explanation* explanation = nullptr);

// Without the games' caps, scaling, type factors or roll.
absl::StatusOr<int64_t> BaseTerm(const BaseInputs& inputs,
                                 Explanation* explanation = nullptr);

// `modifier` is from 0 to 100, and is read to six decimals.
absl::StatusOr<int64_t> Gen3Damage(const BaseInputs& inputs,
                                   const Factors& factors, double modifier = 1,
                                   Explanation* explanation = nullptr);

}  // namespace pokeround::formulas

#endif  // POKEROUND_MECHANICS_FORMULAS_POKEMON_H_
