// Gen 3's formula: stages come last for each stat, and the roll comes last of
// all.

#include "mechanics/early/blow.h"

namespace pokeround::internal {
namespace {

int AttackOf(const Blow& blow) {
  const Battler& user = blow.user;
  const bool physical = blow.move.physical();
  Figure attack(blow.battle, user.stats[blow.attack_stat()]);
  attack.ScaleIf(physical && (blow.UserHas(Ability::kHugePower) ||
                              blow.UserHas(Ability::kPurePower)),
                 kByTwo, user.ability);
  attack.ScaleIf(blow.HoldsTypeItem(),
                 {user.item == Item::kSeaIncense ? 105 : 110, 100}, user.item);
  attack.ScaleIf(physical && blow.UserHolds(Item::kChoiceBand), kByHalfMore,
                 user.item);
  const Ratio own_item = blow.SpeciesItemAttack();
  attack.ScaleIf(own_item.num > 1, own_item, user.item);
  attack.ScaleIf(blow.TargetHas(Ability::kThickFat) &&
                     (blow.Is(Type::kFire) || blow.Is(Type::kIce)),
                 kByHalf, Ability::kThickFat);
  attack.ScaleIf(blow.AbilityAddsHalf(), kByHalfMore, user.ability);
  const int stage = user.boosts[blow.attack_stat()];
  attack.Stage(blow.critical && stage < 0 ? 0 : stage);
  return attack.Name(Step::kAttack);
}

int DefenseOf(const Blow& blow) {
  const Battler& target = blow.target;
  Figure defense(blow.battle, target.stats[blow.defense_stat()]);
  const Ratio own_item = blow.SpeciesItemDefense();
  defense.ScaleIf(own_item.num > 1, own_item, target.item);
  defense.ScaleIf(blow.move.physical() && target.status != Status::kNone &&
                      blow.TargetHas(Ability::kMarvelScale),
                  kByHalfMore, Ability::kMarvelScale);
  defense.ScaleIf(blow.explodes(), kByHalf, blow.move.id);
  const int stage = target.boosts[blow.defense_stat()];
  defense.Stage(blow.critical && stage > 0 ? 0 : stage);
  return defense.Name(Step::kDefense);
}

}  // namespace

void Gen3Formula(const Blow& blow, EarlyHit& hit) {
  const Battler& user = blow.user;
  const ActiveMove& move = blow.move;
  Figure power(blow.battle, blow.power);
  power.ScaleIf(blow.InAPinch(), kByHalfMore, user.ability);
  hit.power = power.Name(Step::kPower);
  const int attack = AttackOf(blow);
  const int defense = DefenseOf(blow);

  Figure damage = blow.BaseDamage(user.level(), hit.power, attack, defense);
  damage.ScaleIf(blow.burned(), kByHalf, Step::kBurn);
  blow.ApplyScreen(damage);
  damage.ScaleIf(move.spread && move.target == MoveTarget::kAllAdjacentFoes,
                 kByHalf, Step::kSpread);
  blow.ApplyWeather(damage);
  damage.ScaleIf(user.Has(Volatile::kFlashFire) && blow.Is(Type::kFire),
                 kByHalfMore, Ability::kFlashFire);
  if (move.physical() && damage.value() == 0) damage.Become(1, Step::kMinimum);
  damage.Become(damage.value() + 2, Step::kPlusTwo);
  damage.ScaleIf(blow.critical, kByTwo, Step::kCritical);
  damage.ScaleIf(blow.pursues() ||
                     (move.id == Move::kWeatherBall && !blow.Is(Type::kNormal)),
                 kByTwo, move.id);
  damage.ScaleIf(user.Has(Volatile::kCharge) && blow.Is(Type::kElectric),
                 kByTwo, Volatile::kCharge);
  damage.ScaleIf(user.Has(Volatile::kHelpingHand), kByHalfMore,
                 Volatile::kHelpingHand);
  damage.ScaleIf(blow.same_type(), kByHalfMore, Step::kSameType);
  for (const int matchup : blow.matchups)
    damage.ScaleIf(matchup != 0, PowerOfTwo(matchup), Step::kType);
  hit.before_roll = damage.value();
  hit.rolls = 16;
}

}  // namespace pokeround::internal
