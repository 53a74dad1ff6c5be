// The worked examples S, E, M and W, and the edges of each formula.

#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <random>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mechanics/formulas/hits.h"
#include "mechanics/formulas/minecraft.h"
#include "mechanics/formulas/pokemon.h"
#include "mechanics/formulas/warframe.h"

namespace pokeround::formulas {
namespace {

using ::testing::ElementsAre;
using Odds = std::map<int64_t, double>;

// Level 100 Umbreon uses Bite on Espeon.
constexpr BaseInputs Bite(int defense) {
  return {.level = 100, .attack = 219, .power = 60, .defense = defense};
}
constexpr Factors kBiteFactors = {.same_type = true, .effectiveness = 2};

std::vector<int64_t> Gen3Rolls(const BaseInputs& inputs) {
  std::vector<int64_t> rolls;
  for (int roll = kLowestRoll; roll <= kHighestRoll; ++roll) {
    rolls.push_back(Gen3Damage(inputs, {true, 2, roll}).value());
  }
  return rolls;
}

TEST(SimpleTest, S1AndS2) {
  EXPECT_EQ(SimpleDamage(Bite(189), kBiteFactors).value(), 181);
  EXPECT_EQ(SimpleDamage(Bite(289), kBiteFactors).value(), 121);
}

TEST(SimpleTest, KeepsFractionsAndRoundsHalfUp) {
  EXPECT_EQ(SimpleDamage({20, 25, 10, 100}, {}).value(), 3);  // 2.5
  EXPECT_EQ(SimpleDamage({20, 25, 10, 101}, {}).value(), 2);
  EXPECT_EQ(SimpleDamage({1, 500, 100, 1}, {}).value(),
            2402);  // A level term of 2.4.
  EXPECT_EQ(SimpleDamage(Bite(189), {.effectiveness = 0}).value(), 0);
}

TEST(EarlyTest, E1) {
  EXPECT_EQ(BaseTerm(Bite(189)).value(), 60);
  EXPECT_EQ(Gen3Damage(Bite(189), {.same_type = true}).value(), 90);
  EXPECT_EQ(Gen3Rolls(Bite(189)),
            (std::vector<int64_t>{153, 154, 156, 158, 160, 162, 163, 165, 167,
                                  169, 171, 172, 174, 176, 178, 180}));
}

TEST(EarlyTest, E2) {
  EXPECT_EQ(BaseTerm(Bite(289)).value(), 40);
  EXPECT_EQ(Gen3Damage(Bite(289), {.same_type = true}).value(), 60);
  EXPECT_EQ(Gen3Rolls(Bite(289)),
            (std::vector<int64_t>{102, 103, 104, 105, 106, 108, 109, 110, 111,
                                  112, 114, 115, 116, 117, 118, 120}));
}

TEST(EarlyTest, Gen3DealsAtLeastOneUnlessImmune) {
  EXPECT_EQ(Gen3Damage({1, 1, 1, 500}, {.effectiveness = 0.25}).value(), 1);
  EXPECT_EQ(Gen3Damage(Bite(189), {.effectiveness = 0}).value(), 0);
}

TEST(EarlyTest, TheModifierIsADecimal) {
  constexpr BaseInputs kBaseOf100 = {20, 49, 10, 1};
  EXPECT_EQ(Gen3Damage(kBaseOf100, {}, 1.15).value(), 115);
}

TEST(EarlyTest, TheLargestInputsDoNotOverflow) {
  constexpr BaseInputs kLargest = {100, 65535, 65535, 1};
  EXPECT_EQ(BaseTerm(kLargest).value(), 3607662431);
  EXPECT_EQ(SimpleDamage(kLargest, {true, 4}).value(), 6 * 3607662431);
  EXPECT_EQ(Gen3Damage(kLargest, {true, 4}, 100).value(), 600 * 3607662431);
}

TEST(MinecraftTest, M1ToM9) {
  using enum DamageSource;
  constexpr struct {
    const char* name;
    double damage;
    DamageSource source;
    Defences defences;
    ArmourResult expected;
  } kVectors[] = {
      {"M1a", 2, kMelee, {20, 8}, {0.44, 19.5, 0, 0.78}},
      {"M1b", 2, kMelee, {20, 12}, {0.432, 19.6, 0, 0.784}},
      {"M2a", 40, kMelee, {20, 8}, {24, 10, 0, 0.4}},
      {"M2b", 40, kMelee, {20, 12}, {20.8, 12, 0, 0.48}},
      {"M3", 100, kMelee, {20, 8}, {84, 4, 0, 0.16}},
      {"M4", 40, kMelee, {20, 8, 16}, {8.64, 10, 16, 0.784}},
      {"M5a", 2, kMelee, {20, 8, 16}, {0.1584, 19.5, 16, 0.9208}},
      {"M5b",
       2,
       kProjectile,
       {.armour = 20,
        .toughness = 8,
        .protection = 12,
        .projectile_protection = 4},
       {0.088, 19.5, 20, 0.956}},
      {"M6",
       40,
       kExplosion,
       {.armour = 20, .toughness = 8, .blast_protection = 16},
       {4.8, 10, 20, 0.88}},
      {"M7a",
       10,
       kMelee,
       {.armour = 20, .toughness = 8, .protection = 16, .resistance = 2},
       {0.648, 17.5, 16, 0.9352}},
      {"M7b",
       10,
       kMelee,
       {.armour = 20, .toughness = 8, .resistance = 5},
       {0, 17.5, 0, 1}},
      {"M8", 40, kMelee, {30, 8}, {8, 20, 0, 0.8}},
      {"M9a",
       20,
       kFall,
       {.armour = 20, .toughness = 8, .feather_falling = 4},
       {10.4, 0, 12, 0.48}},
      {"M9b",
       20,
       kFall,
       {.armour = 20, .protection = 16, .feather_falling = 4},
       {4, 0, 20, 0.8}},
  };
  for (const auto& [name, damage, source, defences, expected] : kVectors) {
    SCOPED_TRACE(name);
    const ArmourResult result =
        DamageThroughArmour(damage, source, defences).value();
    EXPECT_NEAR(result.taken, expected.taken, 1e-12);
    EXPECT_NEAR(result.points, expected.points, 1e-12);
    EXPECT_EQ(result.protection_factor, expected.protection_factor);
    EXPECT_NEAR(result.reduction, expected.reduction, 1e-12);
  }
}

TEST(MinecraftTest, EachSourceMeetsItsOwnLayers) {
  using enum DamageSource;
  // Armour lets 0.2 through, Protection 0.8, with Fire Protection 0.4, and
  // Resistance 0.6.
  constexpr Defences kAll = {
      .armour = 100, .protection = 5, .fire_protection = 5, .resistance = 2};
  const std::map<double, std::vector<DamageSource>> sources_by_damage = {
      {4.8, {kFire}},
      {9.6, {kMelee, kProjectile, kExplosion}},
      {24, {kBurning}},
      {48,
       {kFall, kStalagmite, kDrowning, kSuffocation, kPoison, kWither,
        kCramming, kFlyingIntoWall, kFreezing, kDragonBreath, kMagic,
        kWorldBorder, kGeneric}},
      {60, {kSonicBoom}},
      {100, {kStarvation, kVoid, kKillCommand}},
  };
  for (const auto& [taken, sources] : sources_by_damage) {
    for (DamageSource source : sources) {
      EXPECT_NEAR(DamageThroughArmour(100, source, kAll).value().taken, taken,
                  1e-12)
          << static_cast<int>(source);
    }
  }
}

CriticalHits Critical(const Weapon& weapon) {
  return CriticalHits::Of(weapon).value();
}

Odds TierOdds(const Weapon& weapon) {
  Odds odds;
  for (const Tier& tier : Critical(weapon).Tiers())
    odds[tier.number] = tier.probability;
  return odds;
}

TEST(WarframeTest, W1ToW3BonusesAddUp) {
  EXPECT_EQ(
      Critical({.base_chance = 1, .chance_bonuses = {1.5, 0.48}}).chance(),
      2.98);
  EXPECT_EQ(Critical({.base_chance = 0.1, .chance_bonuses = {1.5}}).chance(),
            0.25);
  EXPECT_EQ(Critical({.base_multiplier = 1, .multiplier_bonuses = {1.2, 0.6}})
                .multiplier(),
            2.8);
}

TEST(WarframeTest, W4TierMultipliers) {
  const CriticalHits hits =
      Critical({.base_multiplier = 3, .multiplier_bonuses = {0.9}});
  EXPECT_EQ(hits.MultiplierOf(0), 1);
  EXPECT_EQ(hits.MultiplierOf(1), 5.7);
  EXPECT_EQ(hits.MultiplierOf(2), 10.4);
  EXPECT_EQ(hits.MultiplierOf(3), 15.1);
}

TEST(WarframeTest, W5HighestTier) {
  EXPECT_EQ(TierOdds({}), (Odds{{0, 1}}));
  for (int tier = 1; tier <= 8; ++tier) {
    EXPECT_EQ(TierOdds({.base_chance = tier - 1 + 0.0001}),
              (Odds{{tier - 1, 0.9999}, {tier, 0.0001}}));
    EXPECT_EQ(TierOdds({.base_chance = 1.0 * tier}), (Odds{{tier, 1}}));
  }
}

TEST(WarframeTest, W6BetweenTiers) {
  EXPECT_EQ(TierOdds({.base_chance = 1.5}), (Odds{{1, 0.5}, {2, 0.5}}));
  EXPECT_EQ(TierOdds({.base_chance = 2.5}), (Odds{{2, 0.5}, {3, 0.5}}));
}

TEST(WarframeTest, AChanceDoesNotSlipAcrossATier) {
  EXPECT_EQ(TierOdds({.base_chance = 0.1, .chance_bonuses = {28.7, 0.1, 0.2}}),
            (Odds{{3, 1}}));
  EXPECT_EQ(
      TierOdds({.base_chance = 0.1, .chance_bonuses = {6}, .flat_chance = 0.3}),
      (Odds{{1, 1}}));
}

TEST(WarframeTest, NothingGoesBelowZero) {
  EXPECT_EQ(Critical({.base_multiplier = 0}).MultiplierOf(2), 0);
  EXPECT_EQ(Critical({.base_multiplier = 0.8}).MultiplierOf(5), 0);
  EXPECT_EQ(Critical({.base_chance = 0.5, .chance_bonuses = {-2}}).chance(), 0);
}

TEST(WarframeTest, PelletsRollSeparately) {
  const HitDamage shot = Critical({.damage = 10,
                                   .base_chance = 0.25,
                                   .base_multiplier = 3,
                                   .pellets = 2})
                             .ShotDamage();
  EXPECT_EQ(shot.least, 20);
  EXPECT_EQ(shot.step, 20);
  EXPECT_THAT(shot.odds, ElementsAre(9.0 / 16, 6.0 / 16, 1.0 / 16));
}

TEST(WarframeTest, SamplesApproachTheMean) {
  const CriticalHits hits =
      Critical({.base_chance = 1.3, .base_multiplier = 2, .pellets = 4});
  std::mt19937_64 random(1);
  double total = 0;
  for (int i = 0; i < 10000; ++i) total += hits.SampleShot(random);
  EXPECT_NEAR(total / 10000, 4 * (1 + 1.3), 0.04);  // Four standard errors.
}

TEST(WarframeTest, Colours) {
  EXPECT_THAT((std::vector{ColourOf(0), ColourOf(1), ColourOf(2),
                           ColourOf(2, true), ColourOf(3, true)}),
              ElementsAre("white", "yellow", "red", "orange", "red"));
}

Odds OddsOf(const absl::StatusOr<std::vector<HitCount>>& counts) {
  Odds odds;
  for (const auto& [hits, probability] : counts.value())
    odds[hits] = probability;
  return odds;
}

void TryEveryRoll(int64_t hp, const std::vector<int64_t>& rolls, int hits,
                  Odds& odds) {
  if (hp <= 0) {
    odds[hits] += std::ldexp(1, -4 * hits);
    return;
  }
  for (int64_t roll : rolls) TryEveryRoll(hp - roll, rolls, hits + 1, odds);
}

TEST(HitsTest, AgreesWithTryingEveryRoll) {
  const std::vector<int64_t> rolls = Gen3Rolls(Bite(289));
  for (int hp = 1; hp <= 400; ++hp) {
    Odds expected;
    TryEveryRoll(hp, rolls, 0, expected);
    EXPECT_EQ(OddsOf(HitsToZeroByRolls(hp, rolls)), expected) << hp;
  }
}

TEST(HitsTest, DecimalsAddUpExactly) {
  EXPECT_EQ(OddsOf(HitsToZero(2.1, {.least = 0.7})), (Odds{{3, 1}}));
  EXPECT_EQ(OddsOf(HitsToZero(2.1, {0.7, 0.7, {0.5, 0.5}})),
            (Odds{{2, 0.75}, {3, 0.25}}));
}

TEST(HitsTest, AHitThatMayDealNothingHasALongTail) {
  Odds odds = OddsOf(HitsToZeroByRolls(1, std::vector<int64_t>{0, 1}));
  EXPECT_EQ(odds[1], 0.5);
  EXPECT_EQ(odds[40], std::ldexp(1, -40));
  EXPECT_TRUE(HitsToZero(1, {}).value().empty());
}

TEST(HitsTest, RefusesWhatItCannotCount) {
  EXPECT_FALSE(HitsToZero(1e15, {.least = 1e-9}).ok());
  EXPECT_FALSE(HitsToZero(1, {0, 1, {1 - 1e-9, 1e-9}}).ok());
  EXPECT_FALSE(HitsToZero(1, {1, 1, {}}).ok());
  EXPECT_FALSE(HitsToZero(std::numeric_limits<double>::quiet_NaN(), {}).ok());
  EXPECT_FALSE(HitsToZeroByRolls(1, {}).ok());
}

}  // namespace
}  // namespace pokeround::formulas
