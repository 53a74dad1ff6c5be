// Gen 4's formula: stages come first for each stat, and the roll comes before
// the type steps, as it has ever since.

#include <algorithm>

#include "mechanics/early/blow.h"

namespace pokeround::internal {
namespace {

bool HoldsOwnOrb(const Blow& blow) {
  const auto orb = [&](Item item, Species species, Type type) {
    return blow.UserHolds(item) && blow.user.species == species &&
           (blow.Is(type) || blow.Is(Type::kDragon));
  };
  return orb(Item::kAdamantOrb, Species::kDialga, Type::kSteel) ||
         orb(Item::kLustrousOrb, Species::kPalkia, Type::kWater) ||
         orb(Item::kGriseousOrb, Species::kGiratinaOrigin, Type::kGhost);
}

int PowerOf(const Blow& blow) {
  const Battler &user = blow.user, &target = blow.target;
  const ActiveMove& move = blow.move;
  Figure power(blow.battle, blow.power);
  power.ScaleIf(blow.pursues(), kByTwo, move.id);
  power.ScaleIf(user.Has(Volatile::kHelpingHand), kByHalfMore,
                Volatile::kHelpingHand);
  power.ScaleIf(user.Has(Volatile::kCharge) && blow.Is(Type::kElectric), kByTwo,
                Volatile::kCharge);
  power.ScaleIf(blow.UserHas(Ability::kTechnician) && power.value() <= 60,
                kByHalfMore, user.ability);
  power.ScaleIf(
      blow.UserHolds(move.physical() ? Item::kMuscleBand : Item::kWiseGlasses),
      {11, 10}, user.item);
  power.ScaleIf(blow.HoldsTypeItem() || HoldsOwnOrb(blow), {6, 5}, user.item);
  power.ScaleIf((blow.UserHas(Ability::kIronFist) && move.Has(kPunch)) ||
                    (blow.UserHas(Ability::kReckless) &&
                     (move.recoil || move.Has(kCrashes))),
                {6, 5}, user.ability);
  power.ScaleIf(blow.InAPinch(), kByHalfMore, user.ability);
  const bool fire = blow.Is(Type::kFire);
  power.ScaleIf(
      (fire && blow.TargetHas(Ability::kHeatproof)) ||
          ((fire || blow.Is(Type::kIce)) && blow.TargetHas(Ability::kThickFat)),
      kByHalf, target.ability);
  power.ScaleIf(fire && blow.TargetHas(Ability::kDrySkin), {5, 4},
                target.ability);
  power.ScaleIf(blow.UserHas(Ability::kRivalry) &&
                    user.gender != Gender::kNone &&
                    target.gender != Gender::kNone,
                {user.gender == target.gender ? 5 : 3, 4}, user.ability);
  return power.Name(Step::kPower);
}

// Simple doubles a stage when it is read, not when it is gained.
int StageOf(int stage, bool simple, bool ignored) {
  return ignored ? 0 : std::clamp(simple ? 2 * stage : stage, -6, 6);
}

bool HasFlowerGift(const Position& battle, const Battler& mon) {
  const Battler* ally = battle.Ally(mon);
  return battle.weather() == Weather::kSun &&
         (battle.Has(mon, Ability::kFlowerGift) ||
          (ally != nullptr && battle.Has(*ally, Ability::kFlowerGift)));
}

int AttackOf(const Blow& blow) {
  const Battler& user = blow.user;
  const bool physical = blow.move.physical();
  const int stage = user.boosts[blow.attack_stat()];
  Figure attack(blow.battle, user.stats[blow.attack_stat()]);
  attack.Stage(StageOf(
      stage, blow.UserHas(Ability::kSimple),
      blow.TargetHas(Ability::kUnaware) || (blow.critical && stage < 0)));
  attack.ScaleIf(physical && (blow.UserHas(Ability::kHugePower) ||
                              blow.UserHas(Ability::kPurePower)),
                 kByTwo, user.ability);
  attack.ScaleIf(blow.AbilityAddsHalf() ||
                     (!physical && blow.UserHas(Ability::kSolarPower) &&
                      blow.battle.weather() == Weather::kSun),
                 kByHalfMore, user.ability);
  // Its memory is the number of slow turns left.
  attack.ScaleIf(
      physical && blow.UserHas(Ability::kSlowStart) && user.ability_memory != 0,
      kByHalf, user.ability);
  attack.ScaleIf(physical && HasFlowerGift(blow.battle, user), kByHalfMore,
                 Ability::kFlowerGift);
  attack.ScaleIf(
      blow.UserHolds(physical ? Item::kChoiceBand : Item::kChoiceSpecs),
      kByHalfMore, user.item);
  const Ratio own_item = blow.SpeciesItemAttack();
  attack.ScaleIf(own_item.num > 1, own_item, user.item);
  return attack.Name(Step::kAttack);
}

int DefenseOf(const Blow& blow) {
  const Battler& target = blow.target;
  const bool physical = blow.move.physical();
  const int stage = target.boosts[blow.defense_stat()];
  Figure defense(blow.battle, target.stats[blow.defense_stat()]);
  defense.Stage(
      StageOf(stage, blow.TargetHas(Ability::kSimple),
              blow.UserHas(Ability::kUnaware) || (blow.critical && stage > 0)));
  defense.ScaleIf(physical && target.status != Status::kNone &&
                      blow.TargetHas(Ability::kMarvelScale),
                  kByHalfMore, target.ability);
  defense.ScaleIf(!physical && !blow.UserHas(Ability::kMoldBreaker) &&
                      HasFlowerGift(blow.battle, target),
                  kByHalfMore, Ability::kFlowerGift);
  const Ratio own_item = blow.SpeciesItemDefense();
  defense.ScaleIf(own_item.num > 1, own_item, target.item);
  defense.ScaleIf(!physical && blow.battle.weather() == Weather::kSand &&
                      blow.battle.HasType(target, Type::kRock),
                  kByHalfMore, Weather::kSand);
  defense.ScaleIf(blow.explodes(), kByHalf, blow.move.id);
  return defense.Name(Step::kDefense);
}

// Each of these guards against the type that it gives Natural Gift.
bool HoldsResistBerry(const Blow& blow) {
  using enum Item;
  constexpr Item kBerries[] = {
      kBabiriBerry, kChartiBerry, kChilanBerry, kChopleBerry, kCobaBerry,
      kColburBerry, kHabanBerry,  kKasibBerry,  kKebiaBerry,  kOccaBerry,
      kPasshoBerry, kPayapaBerry, kRindoBerry,  kShucaBerry,  kTangaBerry,
      kWacanBerry,  kYacheBerry};
  const Item item = blow.target.item;
  return blow.TargetHolds(item) && std::ranges::count(kBerries, item) > 0 &&
         blow.Is(blow.battle.dex()[item].natural_gift_type);
}

void ListStepsAfterRoll(const Blow& blow, EarlyHit& hit) {
  const Battler &user = blow.user, &target = blow.target;
  const auto add = [&](bool applies, Ratio ratio, Effect source,
                       Step step = Step::kPreScale) {
    if (applies) hit.after_roll.push_back({step, source, ratio.num, ratio.den});
  };
  add(blow.same_type(),
      blow.UserHas(Ability::kAdaptability) ? kByTwo : kByHalfMore, {},
      Step::kSameType);
  for (const int matchup : blow.matchups)
    add(matchup != 0, PowerOfTwo(matchup), {}, Step::kType);
  const bool weak = hit.effectiveness > 0;
  add(weak && (blow.TargetHas(Ability::kFilter) ||
               blow.TargetHas(Ability::kSolidRock)),
      {3, 4}, target.ability);
  add(weak && blow.UserHolds(Item::kExpertBelt), {6, 5}, user.item);
  const int repeats = user.volatiles.count(Volatile::kMetronome);
  add(repeats > 0 && blow.UserHolds(Item::kMetronome), {10 + repeats, 10},
      user.item);
  add(hit.effectiveness < 0 && blow.UserHas(Ability::kTintedLens), kByTwo,
      user.ability);
  hit.eats_berry = (weak || blow.Is(Type::kNormal)) && HoldsResistBerry(blow);
  add(hit.eats_berry, kByHalf, target.item);
}

}  // namespace

void Gen4Formula(const Blow& blow, EarlyHit& hit) {
  const Battler& user = blow.user;
  hit.power = PowerOf(blow);
  const int attack = AttackOf(blow);
  const int defense = DefenseOf(blow);

  Figure damage = blow.BaseDamage(user.level(), hit.power, attack, defense);
  damage.ScaleIf(blow.burned(), kByHalf, Step::kBurn);
  blow.ApplyScreen(damage);
  damage.ScaleIf(blow.move.spread, {3, 4}, Step::kSpread);
  blow.ApplyWeather(damage);
  damage.ScaleIf(user.Has(Volatile::kFlashFire) && blow.Is(Type::kFire),
                 kByHalfMore, Ability::kFlashFire);
  damage.Become(damage.value() + 2, Step::kPlusTwo);
  damage.ScaleIf(blow.critical, {blow.UserHas(Ability::kSniper) ? 3 : 2, 1},
                 Step::kCritical);
  damage.ScaleIf(blow.UserHolds(Item::kLifeOrb), {13, 10}, user.item);
  hit.before_roll = damage.value();
  hit.rolls = 16;
  ListStepsAfterRoll(blow, hit);
}

}  // namespace pokeround::internal
