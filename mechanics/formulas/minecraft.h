// Armour, enchantments and Resistance in Minecraft's Java Edition.

#ifndef POKEROUND_MECHANICS_FORMULAS_MINECRAFT_H_
#define POKEROUND_MECHANICS_FORMULAS_MINECRAFT_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "mechanics/formulas/steps.h"

namespace pokeround::formulas {

// Numbered as FormulaQuery.Minecraft.Source in proto/formulas.proto.
enum class DamageSource : uint8_t {
  kMelee,
  kProjectile,
  kExplosion,
  kFire,     // Touching fire or lava.
  kBurning,  // Being on fire.
  kFall,
  kStalagmite,
  kDrowning,
  kSuffocation,
  kPoison,
  kWither,
  kCramming,
  kFlyingIntoWall,
  kFreezing,
  kDragonBreath,
  kMagic,
  kWorldBorder,
  kGeneric,
  kSonicBoom,
  kStarvation,
  kVoid,
  kKillCommand,
};

struct Defences {
  double armour = 0;
  double toughness = 0;
  // Enchantment levels, each summed over all pieces.
  int protection = 0;
  int blast_protection = 0;
  int fire_protection = 0;
  int projectile_protection = 0;
  int feather_falling = 0;
  int resistance = 0;  // The effect's level.
};

struct ArmourResult {
  double taken = 0;
  double points = 0;          // The armour that counts against this hit.
  int protection_factor = 0;  // After its cap.
  double reduction = 0;       // The share that is stopped, 0 to 1.
};

absl::StatusOr<ArmourResult> DamageThroughArmour(
    double damage, DamageSource source, const Defences& defences,
    Explanation* explanation = nullptr);

}  // namespace pokeround::formulas

#endif  // POKEROUND_MECHANICS_FORMULAS_MINECRAFT_H_
