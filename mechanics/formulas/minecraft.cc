#include "mechanics/formulas/minecraft.h"

#include <algorithm>
#include <string_view>

#include "absl/status/status.h"

namespace pokeround::formulas {
namespace {

using internal::CheckBounds;
using internal::Explain;

// Of armour points and of the protection factor. Each point stops 4%.
constexpr int kCap = 20;

// Each value bypasses the layers of those before it too.
enum class Bypass : uint8_t { kNothing, kArmour, kEnchantments, kResistance };

Bypass BypassOf(DamageSource source) {
  using enum DamageSource;
  switch (source) {
    case kMelee:
    case kProjectile:
    case kExplosion:
    case kFire:
      return Bypass::kNothing;
    case kSonicBoom:
      return Bypass::kEnchantments;
    case kStarvation:
    case kVoid:
    case kKillCommand:
      return Bypass::kResistance;
    default:
      return Bypass::kArmour;
  }
}

// The enchantment that is made for one kind of damage.
struct Specialist {
  std::string_view name;
  int levels = 0;
  int factor_per_level = 0;
};

Specialist SpecialistFor(DamageSource source, const Defences& defences) {
  using enum DamageSource;
  switch (source) {
    case kProjectile:
      return {"Projectile Protection", defences.projectile_protection, 2};
    case kExplosion:
      return {"Blast Protection", defences.blast_protection, 2};
    case kFire:
    case kBurning:
      return {"Fire Protection", defences.fire_protection, 2};
    case kFall:
    case kStalagmite:
      return {"Feather Falling", defences.feather_falling, 3};
    default:
      return {};
  }
}

double ArmourPoints(double damage, const Defences& defences,
                    Explanation* explanation) {
  const double least = defences.armour / 5;
  const double pierced =
      defences.armour - damage / (2 + defences.toughness / 4);
  const double points = std::min<double>(kCap, std::max(least, pierced));
  Explain(explanation,
          "Armour points: min(20, max(%.10g ÷ 5, %.10g − %.10g ÷ (2 + %.10g ÷ "
          "4))) = %.10g",
          defences.armour, defences.armour, damage, defences.toughness, points);
  return points;
}

int ProtectionFactor(DamageSource source, const Defences& defences,
                     Explanation* explanation) {
  const auto [name, levels, per_level] = SpecialistFor(source, defences);
  const int factor = std::min(kCap, defences.protection + levels * per_level);
  if (levels == 0) {
    Explain(explanation, "Protection factor: min(20, Protection %d) = %d",
            defences.protection, factor);
  } else {
    Explain(explanation,
            "Protection factor: min(20, Protection %d + %d × %s %d) = %d",
            defences.protection, per_level, name, levels, factor);
  }
  return factor;
}

absl::Status Check(double damage, const Defences& defences) {
  constexpr int kMostLevels = 4 * 255;
  return CheckBounds({
      {"damage", damage, 0, 1e12},
      {"armour", defences.armour, 0, 1000},
      {"toughness", defences.toughness, 0, 1000},
      {"protection", defences.protection, 0, kMostLevels},
      {"blast_protection", defences.blast_protection, 0, kMostLevels},
      {"fire_protection", defences.fire_protection, 0, kMostLevels},
      {"projectile_protection", defences.projectile_protection, 0, kMostLevels},
      {"feather_falling", defences.feather_falling, 0, kMostLevels},
      {"resistance", defences.resistance, 0, 256},
  });
}

}  // namespace

absl::StatusOr<ArmourResult> DamageThroughArmour(double damage,
                                                 DamageSource source,
                                                 const Defences& defences,
                                                 Explanation* explanation) {
  if (absl::Status status = Check(damage, defences); !status.ok())
    return status;
  const Bypass bypass = BypassOf(source);
  ArmourResult result;
  double share = 1;
  const auto stop = [&](std::string_view layer, double percent) {
    const double before = damage * share;
    share *= (100 - percent) / 100;
    Explain(explanation, "%s: %.10g less %.10g%% = %.10g", layer, before,
            percent, damage * share);
  };

  if (bypass < Bypass::kArmour) {
    result.points = ArmourPoints(damage, defences, explanation);
    stop("Armour", 4 * result.points);
  } else {
    Explain(explanation, "Armour: bypassed by this kind of damage");
  }
  if (bypass < Bypass::kEnchantments) {
    result.protection_factor = ProtectionFactor(source, defences, explanation);
    stop("Enchantments", 4 * result.protection_factor);
  } else {
    Explain(explanation, "Enchantments: bypassed by this kind of damage");
  }
  if (bypass < Bypass::kResistance) {
    stop("Resistance", std::min(100, 20 * defences.resistance));
  } else {
    Explain(explanation, "Resistance: bypassed by this kind of damage");
  }

  result.taken = damage * share;
  result.reduction = 1 - share;
  Explain(explanation, "Taken: %.10g of %.10g, a reduction of %.10g%%",
          result.taken, damage, 100 * result.reduction);
  return result;
}

}  // namespace pokeround::formulas
