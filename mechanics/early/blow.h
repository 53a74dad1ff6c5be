// What the formulas of Gens 1 to 4 share: the facts of one hit, and a number
// that writes down what is done to it.

#ifndef POKEROUND_MECHANICS_EARLY_BLOW_H_
#define POKEROUND_MECHANICS_EARLY_BLOW_H_

#include <array>
#include <initializer_list>

#include "mechanics/early/early.h"
#include "mechanics/rules/modifier.h"

namespace pokeround::internal {

struct Ratio {
  int num, den;
};
inline constexpr Ratio kByHalf = {1, 2}, kByTwo = {2, 1}, kByHalfMore = {3, 2};

class Figure {
 public:
  Figure(const Position& battle, int value)
      : trace_(battle.trace()), value_(value) {}

  int value() const { return value_; }

  void Become(int next, Step step, Effect source = {}, Ratio ratio = {}) {
    if (trace_ != nullptr)
      trace_->Note({step, source, ratio.num, value_, next, ratio.den});
    value_ = next;
  }
  void ScaleIf(bool applies, Ratio ratio, Step step, Effect source = {}) {
    if (applies) Become(value_ * ratio.num / ratio.den, step, source, ratio);
  }
  void ScaleIf(bool applies, Ratio ratio, Effect source) {
    ScaleIf(applies, ratio, Step::kPreScale, source);
  }
  void Stage(int stage) {
    Become(AtStage(value_, stage), Step::kStage, {}, {stage, 0});
  }
  // Says what the number is, and returns it.
  int Name(Step step) {
    Become(value_, step, {}, {kOne, 0});
    return value_;
  }

 private:
  Trace* trace_;
  int value_;
};

struct Blow {
  bool UserHas(Ability ability) const { return battle.Has(user, ability); }
  bool UserHolds(Item item) const { return battle.Has(user, item); }
  // False if Mold Breaker ignores it.
  bool TargetHas(Ability ability) const;
  bool TargetHolds(Item item) const { return battle.Has(target, item); }
  bool Is(Type type) const { return move.type == type; }

  Stat attack_stat() const { return move.physical() ? Stat::kAtk : Stat::kSpa; }
  Stat defense_stat() const {
    return move.physical() ? Stat::kDef : Stat::kSpd;
  }
  bool same_type() const { return battle.HasType(user, move.type); }
  bool burned() const {
    return move.physical() && user.status == Status::kBurn &&
           !UserHas(Ability::kGuts);
  }
  bool explodes() const {
    return move.id == Move::kExplosion || move.id == Move::kSelfDestruct;
  }
  bool pursues() const {
    return move.id == Move::kPursuit && target.Is(Flag::kBeingRecalled);
  }

  // Whether the user's item is one that strengthens moves of this type.
  bool HoldsTypeItem() const;
  // Overgrow and its kin.
  bool InAPinch() const;
  // Hustle, Guts, Plus and Minus.
  bool AbilityAddsHalf() const;
  // The screen that covers the target against this move, or kNone.
  SideCondition Screen() const;
  // By items made for one species. {1, 1} if there is none.
  Ratio SpeciesItemAttack() const;
  Ratio SpeciesItemDefense() const;

  // Without the + 2.
  Figure BaseDamage(int level, int power, int attack, int defense) const;
  void ApplyScreen(Figure& damage) const;
  void ApplyWeather(Figure& damage) const;

  const Position& battle;
  const Battler& user;
  const Battler& target;
  const ActiveMove& move;
  int power = 0;
  bool critical = false;
  // Against each of the target's types, as powers of two, in the order in
  // which the game applies them.
  std::array<int, 2> matchups = {};
};

inline Ratio PowerOfTwo(int exponent) {
  return exponent >= 0 ? Ratio{1 << exponent, 1} : Ratio{1, 1 << -exponent};
}

// Each fills in the damage before the roll and what follows it.
void GameBoyFormula(const Blow& blow, EarlyHit& hit);
void Gen3Formula(const Blow& blow, EarlyHit& hit);
void Gen4Formula(const Blow& blow, EarlyHit& hit);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_EARLY_BLOW_H_
