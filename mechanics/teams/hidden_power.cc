#include "mechanics/teams/hidden_power.h"

#include <initializer_list>

namespace pokeround {
namespace {

using enum Stat;

struct Variant {
  Type type;
  PerStat<uint8_t> usual_ivs;
};

// In the games' own order of types.
constexpr Variant kVariants[] = {
    {Type::kFighting, {{31, 31, 30, 30, 30, 30}}},
    {Type::kFlying, {{30, 30, 30, 30, 30, 31}}},
    {Type::kPoison, {{31, 31, 30, 30, 30, 31}}},
    {Type::kGround, {{31, 31, 31, 30, 30, 31}}},
    {Type::kRock, {{31, 31, 30, 31, 30, 30}}},
    {Type::kBug, {{31, 30, 30, 31, 30, 31}}},
    {Type::kGhost, {{31, 31, 30, 31, 30, 31}}},
    {Type::kSteel, {{31, 31, 31, 31, 30, 31}}},
    {Type::kFire, {{31, 30, 31, 30, 31, 30}}},
    {Type::kWater, {{31, 30, 30, 30, 31, 31}}},
    {Type::kGrass, {{31, 30, 31, 30, 31, 31}}},
    {Type::kElectric, {{31, 31, 31, 30, 31, 31}}},
    {Type::kPsychic, {{31, 30, 31, 31, 31, 30}}},
    {Type::kIce, {{31, 30, 30, 31, 31, 31}}},
    {Type::kDragon, {{31, 30, 31, 31, 31, 31}}},
    {Type::kDark, {{31, 31, 31, 31, 31, 31}}},
};

}  // namespace

Type HiddenPowerType(const Dex& dex, const PerStat<uint8_t>& ivs) {
  if (dex.generation < 3)
    return kVariants[ivs[kAtk] / 2 % 4 * 4 + ivs[kDef] / 2 % 4].type;
  int odd_bits = 0;
  for (Stat stat : {kSpd, kSpa, kSpe, kDef, kAtk, kHp})
    odd_bits = 2 * odd_bits + ivs[stat] % 2;
  return kVariants[odd_bits * 15 / 63].type;
}

int HiddenPowerStrength(const Dex& dex, const PerStat<uint8_t>& ivs) {
  if (dex.generation >= 6) return dex[Move::kHiddenPower].power;
  int bits = 0;
  if (dex.generation < 3) {
    for (Stat stat : {kAtk, kDef, kSpe, kSpa}) bits = 2 * bits + ivs[stat] / 16;
    return (5 * bits + ivs[kSpa] / 2 % 4) / 2 + 31;
  }
  for (Stat stat : {kSpd, kSpa, kSpe, kDef, kAtk, kHp})
    bits = 2 * bits + ivs[stat] / 2 % 2;
  return bits * 40 / 63 + 30;
}

std::optional<PerStat<uint8_t>> UsualHiddenPowerIvs(const Dex& dex, Type type) {
  for (int i = 0; i < 16; ++i) {
    if (kVariants[i].type != type) continue;
    if (dex.generation >= 3) return kVariants[i].usual_ivs;
    PerStat<uint8_t> ivs = {{31, 31, 31, 31, 31, 31}};
    ivs[kAtk] = 25 + 2 * (i / 4);
    ivs[kDef] = 25 + 2 * (i % 4);
    return ivs;
  }
  return std::nullopt;
}

}  // namespace pokeround
