// The moves of Gens 1 to 4 whose type or power depends on the position.

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "mechanics/damage/speed.h"
#include "mechanics/early/early.h"
#include "mechanics/teams/hidden_power.h"

namespace pokeround {
namespace {

// Before Gen 4 a move's type decides its category.
Category CategoryOf(Type type) {
  using enum Type;
  constexpr EnumSet<Type, uint32_t> kSpecialTypes = {
      kDark, kDragon, kElectric, kFire, kGrass, kIce, kPsychic, kWater};
  return kSpecialTypes.Has(type) ? Category::kSpecial : Category::kPhysical;
}

Type WeatherBallType(Weather weather) {
  switch (weather) {
    case Weather::kSun:
      return Type::kFire;
    case Weather::kRain:
      return Type::kWater;
    case Weather::kSand:
      return Type::kRock;
    case Weather::kHail:
      return Type::kIce;
    default:
      return Type::kNormal;
  }
}

Type TypeOf(const Position& battle, const Battler& user,
            const ActiveMove& move) {
  const ItemData& item =
      battle.dex()[battle.ItemWorks(user) ? user.item : Item::kNone];
  if (move.Has(kFutureMove) ||
      (move.id == Move::kStruggle && battle.generation() > 1)) {
    return Type::kTypeless;
  }
  if (battle.Has(user, Ability::kNormalize)) return Type::kNormal;
  if (move.id == Move::kHiddenPower) return user.hidden_power_type;
  if (move.id == Move::kWeatherBall) return WeatherBallType(battle.weather());
  if (move.id == Move::kJudgment && item.plate_type != Type::kNone)
    return item.plate_type;
  if (move.id == Move::kNaturalGift && item.is_berry)
    return item.natural_gift_type;
  return move.type;
}

// The power of the first row whose bound `value` is below.
int Below(int value, std::initializer_list<std::pair<int, int>> rows,
          int otherwise) {
  for (const auto& [bound, power] : rows) {
    if (value < bound) return power;
  }
  return otherwise;
}

int FlailPower(int generation, const Battler& user) {
  return generation == 4
             ? Below(64 * user.hp / user.max_hp,
                     {{2, 200}, {6, 150}, {13, 100}, {22, 80}, {43, 40}}, 20)
             : Below(48 * user.hp / user.max_hp,
                     {{2, 200}, {5, 150}, {10, 100}, {17, 80}, {33, 40}}, 20);
}

int RaisedStages(const Boosts& boosts) {
  int sum = 0;
  for (int stat = 1; stat < kCountOf<Stat>; ++stat)
    sum += std::max<int>(0, boosts[static_cast<Stat>(stat)]);
  return sum;
}

int PowerOf(const Position& battle, const Battler& user, const Battler& target,
            const ActiveMove& move) {
  const int generation = battle.generation();
  const ItemData& item =
      battle.dex()[battle.ItemWorks(user) ? user.item : Item::kNone];
  const auto doubled_if = [&](bool condition) {
    return move.power * (condition ? 2 : 1);
  };
  switch (move.id) {
    case Move::kHiddenPower:
      return HiddenPowerStrength(battle.dex(), user.training.ivs);
    case Move::kReturn:
      return std::max(1, user.happiness * 2 / 5);
    case Move::kFrustration:
      return std::max(1, (255 - user.happiness) * 2 / 5);
    case Move::kFlail:
    case Move::kReversal:
      return FlailPower(generation, user);
    case Move::kEruption:
    case Move::kWaterSpout:
      return std::max(1, move.power * user.hp / user.max_hp);
    case Move::kCrushGrip:
    case Move::kWringOut:
      return 120 * target.hp / target.max_hp + 1;
    case Move::kGrassKnot:
    case Move::kLowKick:
      if (generation < 3) return move.power;
      return Below(target.weight,
                   {{100, 20}, {250, 40}, {500, 60}, {1000, 80}, {2000, 100}},
                   120);
    case Move::kGyroBall:
      return std::min(150, 25 * FinalSpeed(battle, target) /
                                   std::max(1, FinalSpeed(battle, user)) +
                               1);
    case Move::kPunishment:
      return std::min(200, 60 + 20 * RaisedStages(target.boosts));
    case Move::kFling:
      return item.fling_power;
    case Move::kNaturalGift:
      return item.natural_gift_power;
    case Move::kFacade:
      return doubled_if(user.poisoned() || user.status == Status::kBurn ||
                        user.status == Status::kParalysis);
    case Move::kBrine:
      return doubled_if(target.HpAtMost(1, 2));
    case Move::kPayback:
      return doubled_if(FinalSpeed(battle, user) <= FinalSpeed(battle, target));
    case Move::kSmellingSalts:
      return doubled_if(target.status == Status::kParalysis);
    case Move::kWakeUpSlap:
      return doubled_if(target.status == Status::kSleep);
    case Move::kWeatherBall:  // Gen 3 doubles the damage instead.
      return doubled_if(generation == 4 && battle.weather() != Weather::kNone);
    default:
      return move.power;
  }
}

}  // namespace

ActiveMove ResolveEarlyMove(const Position& battle, const Battler& user,
                            const Battler& target, Move id) {
  if (id == Move::kNaturePower)
    id = battle.generation() == 3 ? Move::kSwift : Move::kTriAttack;
  ActiveMove move(battle.dex(), id);
  const Type listed = std::exchange(move.type, TypeOf(battle, user, move));
  if (battle.generation() < 4 && move.type != listed &&
      move.type != Type::kTypeless) {
    move.category = CategoryOf(move.type);
  }
  move.power = PowerOf(battle, user, target, move);
  if (battle.Has(user, Ability::kSkillLink)) move.min_hits = move.max_hits;
  const int others =
      battle.Foes(user).size() +
      (move.target == MoveTarget::kAllAdjacent && battle.Ally(user) != nullptr);
  move.spread = others > 1 && (move.target == MoveTarget::kAllAdjacent ||
                               move.target == MoveTarget::kAllAdjacentFoes);
  move.hit = 1;
  return move;
}

}  // namespace pokeround
