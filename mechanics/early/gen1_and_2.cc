// The formula of the Game Boy games, which work on single bytes.

#include <algorithm>

#include "mechanics/early/blow.h"

namespace pokeround::internal {
namespace {

constexpr int kByte = 256;
constexpr int kHighestBase = 997;

Figure StatOf(const Blow& blow, const Battler& mon, Stat stat, bool staged) {
  Figure figure(blow.battle, mon.stats[stat]);
  const int stage = staged ? mon.boosts[stat] : 0;
  figure.Become(AtGameBoyStage(figure.value(), stage), Step::kStage, {},
                {stage, 0});
  return figure;
}

// Gen 2's Present overwrites three of the formula's inputs, two of them with
// the number that the game gives a Pokémon's last type.
int TypeNumber(const Battler& mon) {
  using enum Type;
  constexpr Type kPhysicalTypes[] = {kNormal, kFighting, kFlying, kPoison,
                                     kGround, kRock,     kNone,   kBug,
                                     kGhost,  kSteel};
  constexpr Type kSpecialTypes[] = {kFire,    kWater, kGrass,  kElectric,
                                    kPsychic, kIce,   kDragon, kDark};
  const Type type = mon.types[mon.types[1] != kNone];
  const auto place = [type](const auto& list) {
    return static_cast<int>(std::ranges::find(list, type) - std::begin(list));
  };
  return place(kPhysicalTypes) < std::ssize(kPhysicalTypes)
             ? std::max(1, place(kPhysicalTypes))
             : 20 + place(kSpecialTypes);
}

Figure Base(const Blow& blow) {
  const bool gen1 = blow.battle.generation() == 1;
  const Battler &user = blow.user, &target = blow.target;
  const Stat attack_stat = blow.attack_stat();
  const Stat defense_stat = blow.defense_stat();
  // Gen 2's critical hits keep every modifier if the stages favour the user.
  const bool modified =
      !blow.critical ||
      (!gen1 && user.boosts[attack_stat] > target.boosts[defense_stat]);

  Figure attack = StatOf(blow, user, attack_stat, modified);
  attack.ScaleIf(modified && blow.burned(), kByHalf, Status::kBurn);
  attack.ScaleIf(blow.SpeciesItemAttack().num > 1, kByTwo, user.item);
  attack.Name(Step::kAttack);

  Figure defense = StatOf(blow, target, defense_stat, modified);
  defense.ScaleIf(blow.explodes(), kByHalf, blow.move.id);
  defense.ScaleIf(modified && blow.Screen() != SideCondition::kNone, kByTwo,
                  blow.Screen());
  defense.Name(Step::kDefense);

  if (std::max(attack.value(), defense.value()) >= kByte) {
    attack.Become(std::max(1, attack.value() / 4 % kByte), Step::kShrink, {},
                  {static_cast<int>(attack_stat), 0});
    defense.Become(std::max(1, defense.value() / 4 % kByte), Step::kShrink, {},
                   {static_cast<int>(defense_stat), 0});
  }
  int level = user.level() * (gen1 && blow.critical ? 2 : 1);
  if (blow.move.id == Move::kPresent) {
    attack.Become(10, Step::kAttack, Move::kPresent, {kOne, 0});
    defense.Become(TypeNumber(user), Step::kDefense, Move::kPresent, {kOne, 0});
    level = TypeNumber(target);
  }
  if (target.species == Species::kDitto &&
      blow.TargetHolds(Item::kMetalPowder)) {
    defense.ScaleIf(true, kByHalfMore, Item::kMetalPowder);
    defense.Name(Step::kDefense);
  }
  return blow.BaseDamage(level, blow.power, std::max(1, attack.value()),
                         defense.value());
}

}  // namespace

void GameBoyFormula(const Blow& blow, EarlyHit& hit) {
  const bool gen1 = blow.battle.generation() == 1;
  Figure(blow.battle, blow.power).Name(Step::kPower);
  Figure damage = Base(blow);
  damage.ScaleIf(blow.critical && !gen1, kByTwo, Step::kCritical);
  damage.ScaleIf(blow.pursues(), kByTwo, Move::kPursuit);
  damage.ScaleIf(blow.HoldsTypeItem(), {11, 10}, blow.user.item);
  if (damage.value() > kHighestBase) damage.Become(kHighestBase, Step::kCap);
  damage.Become(damage.value() + 2, Step::kPlusTwo);
  blow.ApplyWeather(damage);
  damage.ScaleIf(blow.same_type(), kByHalfMore, Step::kSameType);
  if (gen1) {
    for (const int matchup : blow.matchups)
      damage.ScaleIf(matchup != 0, PowerOfTwo(matchup), Step::kType);
  } else {
    damage.ScaleIf(hit.effectiveness != 0, PowerOfTwo(hit.effectiveness),
                   Step::kType);
  }
  hit.before_roll = damage.value();
  hit.top_roll = 255;
  // In Gen 1 a hit that has shrunk to nothing misses.
  hit.immune = gen1 && hit.before_roll == 0;
  const bool steady =
      blow.move.id == Move::kFlail || blow.move.id == Move::kReversal;
  hit.rolls = steady ? 1 : 39;
}

}  // namespace pokeround::internal
