#include "mechanics/damage/damage.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "mechanics/damage/matchup.h"
#include "mechanics/damage/older.h"
#include "mechanics/rules/modifier.h"
#include "mechanics/rules/queries.h"

namespace pokeround {
namespace {

constexpr int kTeraFloor = 60;
constexpr int kStellarBoost = 4915;
constexpr int kMostHalvings = 6;

int64_t Product(int64_t value, int64_t factor, bool wraps) {
  return wraps ? Wrap32(value * factor) : value * factor;
}

int64_t ModifyDamage(int64_t damage, int modifier, bool wraps) {
  return (Product(damage, modifier, wraps) + kOne / 2 - 1) >> 12;
}

int StatAtStage(const Position& battle, const Battler& mon, Stat stat,
                int stage) {
  if (battle.Has(FieldCondition::kWonderRoom)) {
    stat = stat == Stat::kDef   ? Stat::kSpd
           : stat == Stat::kSpd ? Stat::kDef
                                : stat;
  }
  const int value = AtStage(mon.stats[stat], stage);
  battle.Note(Step::kStage, stage, mon.stats[stat], value);
  return value;
}

int RollLast(const Hit& hit, int roll, Trace* trace) {
  const auto before = static_cast<int>(hit.before_roll);
  if (hit.ending == Hit::Ending::kNoRoll) return before;
  const bool game_boy = hit.ending == Hit::Ending::kGameBoyRoll;
  const int top = game_boy ? 255 : 100;
  const int damage =
      game_boy ? before * (255 - roll) / 255 : before * (100 - roll) / 100;
  if (trace != nullptr) {
    trace->Note({Step::kRoll, {}, top - roll, before, damage, top});
    if (damage == 0) trace->Note({Step::kMinimum, {}, kOne, 0, 1});
  }
  return std::max(1, damage);
}

int RoundDownAfterRoll(const Hit& hit, int roll, Trace* trace) {
  auto damage = static_cast<int>(hit.before_roll);
  const auto scale = [&](Step step, int num, int den) {
    const int before = std::exchange(damage, damage * num / den);
    if (trace != nullptr && (num != den || step == Step::kRoll))
      trace->Note({step, {}, num, before, damage, den});
  };
  scale(Step::kRoll, 100 - roll, 100);
  if (hit.same_type != 0) scale(Step::kSameType, hit.same_type / kHalf, 2);
  const bool even = hit.ending == Hit::Ending::kRoundedDownEven;
  scale(Step::kType, 1, 1 << std::max<int>(even, -hit.effectiveness));
  scale(Step::kType, 1 << std::max<int>(even, hit.effectiveness), 1);
  const auto [num, den] = internal::FractionBehind(hit.final_chain);
  scale(Step::kFinal, num, den);
  if (damage == 0 && trace != nullptr)
    trace->Note({Step::kMinimum, {}, kOne, 0, 1});
  return std::max(1, damage);
}

// One hit's way through the formula.
class Pipeline {
 public:
  Pipeline(const Position& battle, const Battler& user, const Battler& target,
           ActiveMove& move)
      : battle_(battle),
        settings_(battle.rules().settings()),
        user_(user),
        target_(target),
        move_(move),
        record_(move.on(target)),
        verbose_(battle.trace() != nullptr || settings_.power_wraps) {}

  Hit Run(int starting_power) {
    Hit hit;
    hit.wraps_at_32_bits = settings_.wraps_at_32_bits;
    hit.power = FinalPower(starting_power);
    const int attack = FinalAttack();
    const int defense = FinalDefense();
    hit.before_roll = BaseDamage(user_.level(), hit.power, attack, defense,
                                 hit.wraps_at_32_bits);
    battle_.Note(Step::kBaseDamage, user_.level(), 0, hit.before_roll);
    StepsBeforeRoll(hit.before_roll);

    hit.same_type = SameTypeBonus(hit.spends_stellar);
    if (!settings_.idle_steps_wrap && hit.same_type == kOne) hit.same_type = 0;
    const TypeResult type = TypeEffectiveness(battle_, user_, target_, move_);
    hit.effectiveness = record_.effectiveness =
        static_cast<int8_t>(type.effectiveness);
    record_.shielded = type.shielded;
    hit.burned = user_.status == Status::kBurn && move_.physical() &&
                 !battle_.Has(user_, Trait::kIgnoresBurn) &&
                 (move_.id != Move::kFacade || battle_.generation() < 6);
    hit.final_chain = kOne;
    if (Heard(Hook::kFinalDamage) ||
        battle_.Handles(move_.id, Hook::kFinalDamage)) {
      FinalDamage query(battle_, user_, target_, move_);
      hit.final_chain = battle_.SendWith(move_.id, query, user_, target_).chain;
      hit.eats_berry = query.eats_berry;
    }
    hit.through_protection = record_.through_protection;
    if (battle_.generation() == 5) hit.ending = Hit::Ending::kGen5;
    return hit;
  }

 private:
  // If not, the query would change nothing and need not be made.
  bool Heard(Hook hook) const {
    return verbose_ || battle_.Hears(hook, user_, target_);
  }

  template <typename E>
  int Finish(Step step, const E& query) const {
    int value = Modify(query.value, query.chain);
    if (settings_.power_wraps) value = Wrap16(std::max(1, value));
    battle_.Note(step, query.chain, query.value, value);
    return value;
  }

  int FinalPower(int starting_power) const {
    battle_.Note(Step::kStartingPower, kOne, move_.power, starting_power);
    int power = starting_power;
    if (Heard(Hook::kPower) || battle_.Handles(move_.id, Hook::kPower)) {
      Power query(battle_, user_, target_, move_);
      query.value = starting_power;
      power = Finish(Step::kPower,
                     battle_.SendWith(move_.id, query, user_, target_));
    }
    power = std::max(settings_.power_wraps ? 0 : 1, power);
    if (move_.Has(kMaxMove) && !user_.dynamaxed()) return 0;
    if (power >= kTeraFloor || !HasTeraFloor()) return power;
    battle_.Note(Step::kTeraFloor, kOne, power, kTeraFloor);
    return kTeraFloor;
  }

  bool HasTeraFloor() const {
    if (user_.tera() == Type::kNone) return false;
    const bool of_tera_type = user_.tera() == Type::kStellar
                                  ? !StellarSpent()
                                  : user_.tera() == move_.type;
    const MoveData& listed = battle_.dex()[move_.id];
    const bool computed = (move_.power == 0 || move_.power == 150) &&
                          battle_.Handles(move_.id, Hook::kStartingPower);
    return of_tera_type && listed.priority <= 0 && listed.max_hits == 0 &&
           !computed;
  }

  bool StellarSpent() const {
    return battle_.side(user_).stellar_spent.Has(move_.type);
  }

  bool Unaware(const Battler& mon) const {
    return battle_.Keeps(mon, Trait::kIgnoresStages) && mon.has_hp() &&
           &user_ != &target_;
  }

  int FinalAttack() const {
    const Battler& owner = move_.Has(kUsesTargetsAttack) ? target_ : user_;
    const Stat stat = move_.attack_stat != Stat::kHp ? move_.attack_stat
                      : move_.physical()             ? Stat::kAtk
                                                     : Stat::kSpa;
    int stage = owner.boosts[stat];
    if ((record_.critical && stage < 0) ||
        (Unaware(target_) && stat != Stat::kSpd)) {
      stage = 0;
    }
    const int value = StatAtStage(battle_, owner, stat, stage);
    if (!Heard(Hook::kAttack)) return value;
    Attack query(battle_, user_, target_, move_);
    query.value = value;
    return Finish(Step::kAttack, battle_.Send(query, &user_, target_));
  }

  int FinalDefense() const {
    const Stat stat = move_.defense_stat != Stat::kHp ? move_.defense_stat
                      : move_.physical()              ? Stat::kDef
                                                      : Stat::kSpd;
    int stage = target_.boosts[stat];
    if ((record_.critical && stage > 0) || move_.Has(kIgnoresDefenseStages) ||
        Unaware(user_)) {
      stage = 0;
    }
    const int value = StatAtStage(battle_, target_, stat, stage);
    if (!Heard(Hook::kDefense)) return value;
    Defense query(battle_, user_, target_, move_);
    query.stat = stat;
    query.value = value;
    return Finish(Step::kDefense, battle_.Send(query, &user_, target_));
  }

  void StepsBeforeRoll(int64_t& damage) const {
    const auto step = [&](Step name, int modifier) {
      const int64_t next =
          ModifyDamage(damage, modifier, settings_.wraps_at_32_bits);
      if (modifier != kOne || next != damage)
        battle_.Note(name, modifier, damage, next);
      damage = next;
    };
    if (move_.spread) {
      step(Step::kSpread, settings_.battle_royal ? kHalf : kThreeQuarters);
    } else if (move_.parental_bond && move_.hit > 1) {
      step(Step::kParentalBond, battle_.generation() >= 7 ? kQuarter : kHalf);
    }
    int chain = kOne;
    if (Heard(Hook::kWeatherDamage)) {
      WeatherDamage weather(battle_, user_, target_, move_);
      chain = battle_.Send(weather, &user_, target_).chain;
    }
    if (chain != kOne || settings_.idle_steps_wrap) step(Step::kWeather, chain);
    if (record_.critical) {
      const int64_t next =
          battle_.generation() >= 6 ? damage * 3 / 2 : damage * 2;
      battle_.Note(Step::kCritical,
                   battle_.generation() >= 6 ? kHalfMore : kDouble, damage,
                   next);
      damage = next;
    }
  }

  int SameTypeBonus(bool& spends_stellar) const {
    if (move_.type == Type::kTypeless) return 0;
    const Type tera = user_.tera();
    const bool natural = battle_.TypesBeforeTera(user_).Has(move_.type);
    if (tera == Type::kNone && !move_.always_same_type &&
        !battle_.Has(user_, Trait::kStrongerSameType)) {
      return kOne + kHalf * natural;
    }
    const bool current =
        move_.always_same_type ||
        (tera == Type::kNone || tera == Type::kStellar ? natural
                                                       : tera == move_.type);
    if (tera == Type::kStellar) {
      spends_stellar = !StellarSpent() || move_.stellar_boosted;
      if (spends_stellar) return current ? kDouble : kStellarBoost;
      return current ? kHalfMore : kOne;
    }
    const bool doubled = natural && tera == move_.type;
    if (current && battle_.Has(user_, Trait::kStrongerSameType))
      return doubled ? kDouble + kQuarter : kDouble;
    return doubled ? kDouble : current || natural ? kHalfMore : kOne;
  }

  const Position& battle_;
  const Settings& settings_;
  const Battler& user_;
  const Battler& target_;
  const ActiveMove& move_;
  HitRecord& record_;
  const bool verbose_;  // Even a query that nobody hears leaves a mark.
};

}  // namespace

std::optional<int> DirectDamage(const Position& battle, const Battler& user,
                                const Battler& target, const ActiveMove& move) {
  if (move.Has(kOneHitKo)) {
    return battle.generation() == 1   ? UINT16_MAX
           : battle.generation() == 3 ? battle.Hp(target)
                                      : target.max_hp;
  }
  if (battle.Handles(move.id, Hook::kFixedDamage)) {
    FixedDamage query(battle, user, target, move);
    if (battle.SendTo(move.id, query, user).ok()) return query.value;
  }
  if (move.Has(kDealsLevel)) return user.level();
  if (move.fixed_damage != 0) return move.fixed_damage;
  return std::nullopt;
}

int StartingPowerOf(const Position& battle, const Battler& user,
                    const Battler& target, const ActiveMove& move) {
  if (!battle.Handles(move.id, Hook::kStartingPower)) return move.power;
  StartingPower query(battle, user, target, move);
  return battle.SendTo(move.id, query, user).value;
}

int64_t BaseDamage(int level, int power, int attack, int defense,
                   bool wraps_at_32_bits) {
  if (defense == 0) return 2;
  const int64_t product = int64_t{2 * level / 5 + 2} * power * attack;
  // The narrow division is the faster one.
  if (wraps_at_32_bits) {
    return static_cast<uint32_t>(product) / static_cast<uint32_t>(defense) /
               50 +
           2;
  }
  return product / defense / 50 + 2;
}

int Hit::rolls() const {
  return ending == Ending::kNoRoll        ? 1
         : ending == Ending::kGameBoyRoll ? internal::kGameBoyRolls
                                          : kRolls;
}

int Hit::Damage(int roll, Trace* trace) const {
  if (ending >= Ending::kRoundedDown) [[unlikely]] {
    return ending >= Ending::kRollAlone
               ? RollLast(*this, roll, trace)
               : RoundDownAfterRoll(*this, roll, trace);
  }
  int64_t damage = before_roll;
  const auto step = [&](Step name, int modifier, int64_t next) {
    if (trace != nullptr) [[unlikely]]
      trace->Note({name, {}, modifier, damage, next});
    damage = next;
  };
  const auto modify = [&](Step name, int modifier) {
    step(name, modifier, ModifyDamage(damage, modifier, wraps_at_32_bits));
  };
  step(Step::kRoll, 100 - roll,
       Product(damage, 100 - roll, wraps_at_32_bits) / 100);
  if (same_type != 0) modify(Step::kSameType, same_type);
  // One expression for both signs, which are equally likely.
  const int64_t typed =
      damage << (kMostHalvings + effectiveness) >> kMostHalvings;
  if (trace != nullptr && effectiveness != 0)
    step(Step::kType, effectiveness, typed);
  damage = typed;
  if (burned) modify(Step::kBurn, kHalf);
  if (damage == 0 && ending == Ending::kGen5) step(Step::kMinimum, kOne, 1);
  modify(Step::kFinal, final_chain);
  if (through_protection) modify(Step::kProtection, kQuarter);
  if (damage == 0 && ending != Ending::kGen5) step(Step::kMinimum, kOne, 1);
  if (damage != Wrap16(damage)) step(Step::kWrap, kOne, Wrap16(damage));
  return static_cast<int>(damage);
}

Hit PrepareDamage(const Position& battle, const Battler& user,
                  const Battler& target, ActiveMove& move, int starting_power) {
  if (battle.generation() <= 4) [[unlikely]] {
    return (battle.generation() <= 2 ? internal::PrepareGameBoyDamage
                                     : internal::PrepareGen3Or4Damage)(
        battle, user, target, move, starting_power);
  }
  return Pipeline(battle, user, target, move).Run(starting_power);
}

Hit PrepareConfusionDamage(const Position& battle, const Battler& mon) {
  if (battle.generation() == 1) {
    return {.before_roll = internal::Gen1ConfusionDamage(mon),
            .power = kConfusionPower,
            .ending = Hit::Ending::kNoRoll};
  }
  if (battle.generation() <= 4) {
    ActiveMove blow;
    blow.type = Type::kTypeless;
    blow.category = Category::kPhysical;
    // In Gen 2 an Explosion that it meant to use still halves its Defense.
    if (battle.generation() == 2 && battle.move() != nullptr)
      blow.flags = battle.move()->flags & kFaintsUser;
    return PrepareDamage(battle, mon, mon, blow, kConfusionPower);
  }
  const int attack = StatAtStage(battle, mon, Stat::kAtk, mon.boosts.atk);
  const int defense = StatAtStage(battle, mon, Stat::kDef, mon.boosts.def);
  return {.before_roll =
              Wrap16(BaseDamage(mon.level(), kConfusionPower, attack, defense)),
          .power = kConfusionPower,
          .final_chain = kOne};
}

}  // namespace pokeround
