#include "mechanics/early/blow.h"

#include <algorithm>
#include <cstdint>

namespace pokeround::internal {
namespace {

Type TypeBoostedBy(const Dex& dex, Item item) {
  using enum Item;
  // Gen 2 gave Dragon Fang's effect to Dragon Scale.
  if (item == (dex.generation == 2 ? kDragonScale : kDragonFang))
    return Type::kDragon;
  constexpr std::pair<Item, Type> kBoosters[] = {
      {kBlackBelt, Type::kFighting}, {kBlackGlasses, Type::kDark},
      {kCharcoal, Type::kFire},      {kHardStone, Type::kRock},
      {kMagnet, Type::kElectric},    {kMetalCoat, Type::kSteel},
      {kMiracleSeed, Type::kGrass},  {kMysticWater, Type::kWater},
      {kNeverMeltIce, Type::kIce},   {kOddIncense, Type::kPsychic},
      {kPinkBow, Type::kNormal},     {kPoisonBarb, Type::kPoison},
      {kPolkadotBow, Type::kNormal}, {kRockIncense, Type::kRock},
      {kRoseIncense, Type::kGrass},  {kSeaIncense, Type::kWater},
      {kSharpBeak, Type::kFlying},   {kSilkScarf, Type::kNormal},
      {kSilverPowder, Type::kBug},   {kSoftSand, Type::kGround},
      {kSpellTag, Type::kGhost},     {kTwistedSpoon, Type::kPsychic},
      {kWaveIncense, Type::kWater}};
  for (const auto& [booster, type] : kBoosters) {
    if (item == booster) return type;
  }
  return dex[item].plate_type;
}

bool HoldsOwnItem(const Position& battle, const Battler& mon) {
  return battle.ItemWorks(mon) &&
         std::ranges::count(battle.dex()[mon.item].users, mon.species) > 0;
}

}  // namespace

bool Blow::TargetHas(Ability ability) const {
  return battle.Has(target, ability) &&
         !(UserHas(Ability::kMoldBreaker) &&
           battle.dex()[ability].Has(kBreakable));
}

bool Blow::HoldsTypeItem() const {
  const Type type = move.id == Move::kStruggle ? Type::kNormal : move.type;
  return battle.ItemWorks(user) &&
         TypeBoostedBy(battle.dex(), user.item) == type;
}

bool Blow::InAPinch() const {
  return user.HpAtMost(1, 3) &&
         ((Is(Type::kGrass) && UserHas(Ability::kOvergrow)) ||
          (Is(Type::kFire) && UserHas(Ability::kBlaze)) ||
          (Is(Type::kWater) && UserHas(Ability::kTorrent)) ||
          (Is(Type::kBug) && UserHas(Ability::kSwarm)));
}

bool Blow::AbilityAddsHalf() const {
  if (move.physical()) {
    return UserHas(Ability::kHustle) ||
           (UserHas(Ability::kGuts) && user.status != Status::kNone);
  }
  const Battler* ally = battle.Ally(user);
  return ally != nullptr &&
         ((UserHas(Ability::kPlus) && battle.Has(*ally, Ability::kMinus)) ||
          (UserHas(Ability::kMinus) && battle.Has(*ally, Ability::kPlus)));
}

SideCondition Blow::Screen() const {
  const SideCondition screen =
      move.physical() ? SideCondition::kReflect : SideCondition::kLightScreen;
  return battle.side(target).conditions.Has(screen) &&
                 move.id != Move::kBrickBreak
             ? screen
             : SideCondition::kNone;
}

Ratio Blow::SpeciesItemAttack() const {
  if (!HoldsOwnItem(battle, user)) return {1, 1};
  if (user.item == Item::kSoulDew && move.special()) return kByHalfMore;
  const bool doubles = (user.item == Item::kThickClub && move.physical()) ||
                       (user.item == Item::kDeepSeaTooth && move.special()) ||
                       (user.item == Item::kLightBall &&
                        (move.special() || battle.generation() == 4));
  return {doubles ? 2 : 1, 1};
}

Ratio Blow::SpeciesItemDefense() const {
  if (!HoldsOwnItem(battle, target)) return {1, 1};
  if (target.item == Item::kSoulDew && move.special()) return kByHalfMore;
  const Item doubler =
      move.physical() ? Item::kMetalPowder : Item::kDeepSeaScale;
  return {target.item == doubler ? 2 : 1, 1};
}

Figure Blow::BaseDamage(int level, int power, int attack, int defense) const {
  const int64_t product = int64_t{2 * level / 5 + 2} * power * attack;
  Figure damage(battle, 0);
  damage.Become(static_cast<int>(product / std::max(1, defense) / 50),
                Step::kBaseDamage, {}, {level, 50});
  return damage;
}

void Blow::ApplyScreen(Figure& damage) const {
  damage.ScaleIf(!critical && Screen() != SideCondition::kNone,
                 battle.doubles() ? Ratio{2, 3} : kByHalf, Screen());
}

void Blow::ApplyWeather(Figure& damage) const {
  const Weather weather = battle.weather();
  const bool sun = weather == Weather::kSun, rain = weather == Weather::kRain;
  const bool dims_beam =
      rain || (battle.generation() >= 3 && !sun && weather != Weather::kNone);
  damage.ScaleIf((sun && Is(Type::kFire)) || (rain && Is(Type::kWater)),
                 kByHalfMore, Step::kWeather, weather);
  damage.ScaleIf((sun && Is(Type::kWater)) || (rain && Is(Type::kFire)) ||
                     (dims_beam && move.id == Move::kSolarBeam),
                 kByHalf, Step::kWeather, weather);
}

}  // namespace pokeround::internal
