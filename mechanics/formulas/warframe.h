// Warframe's critical chance, multiplier and tiers.

#ifndef POKEROUND_MECHANICS_FORMULAS_WARFRAME_H_
#define POKEROUND_MECHANICS_FORMULAS_WARFRAME_H_

#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "mechanics/formulas/hits.h"
#include "mechanics/formulas/steps.h"

namespace pokeround::formulas {

// Chances and bonuses are fractions, so 150% is 1.5. Those of the chance are
// read to six decimals and then kept exact, so none slips across a tier.
struct Weapon {
  double damage = 1;  // Of one pellet, after every other mod.
  double base_chance = 0;
  std::vector<double> chance_bonuses;
  double flat_chance = 0;  // Added after the bonuses.
  double base_multiplier = 1;
  std::vector<double> multiplier_bonuses;
  int pellets = 1;
};

// Tier 0 is a normal hit.
struct Tier {
  int64_t number;
  double probability;
  double multiplier;
};

class CriticalHits {
 public:
  static absl::StatusOr<CriticalHits> Of(const Weapon& weapon,
                                         Explanation* explanation = nullptr);

  // With all bonuses.
  double chance() const;
  double multiplier() const { return multiplier_; }

  double MultiplierOf(int64_t tier) const;

  // The one or two tiers that a pellet can land on, the lower first.
  std::vector<Tier> Tiers() const;

  // The exact distribution of a whole shot.
  HitDamage ShotDamage() const;

  // Equal generators give equal samples on every platform.
  int64_t SampleTier(std::mt19937_64& random) const;
  double SampleShot(std::mt19937_64& random) const;

 private:
  CriticalHits() = default;

  int64_t chance_ = 0;  // In units of 1e-12.
  double multiplier_ = 1;
  double damage_ = 1;
  int pellets_ = 1;
};

// Tier 2 was red at first; the current game has an orange tier there.
std::string_view ColourOf(int64_t tier, bool orange_tier = false);

}  // namespace pokeround::formulas

#endif  // POKEROUND_MECHANICS_FORMULAS_WARFRAME_H_
