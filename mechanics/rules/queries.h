// Hooks that ask a question. Their handlers see a const state, and can neither
// draw nor log.

#ifndef POKEROUND_MECHANICS_RULES_QUERIES_H_
#define POKEROUND_MECHANICS_RULES_QUERIES_H_

#include <utility>

#include "mechanics/rules/active_move.h"
#include "mechanics/rules/hook.h"
#include "mechanics/rules/modifier.h"
#include "mechanics/rules/position.h"

namespace pokeround {

template <Hook kId>
struct Query : HookEvent {
  static constexpr Hook kHook = kId;
  static constexpr bool kIsQuery = true;
  explicit Query(const Position& battle) : battle(battle) {}

  const Position& battle;
};

// A question about a move and one of its targets.
template <Hook kId>
struct MoveQuery : Query<kId> {
  MoveQuery(const Position& battle, const Battler& user, const Battler& target,
            const ActiveMove& move)
      : Query<kId>(battle), user(user), target(target), move(move) {}

  const HitRecord& hit() const { return move.on(target); }
  // Whether a substitute is going to take the hit.
  bool on_substitute() const {
    return target.Has(Volatile::kSubstitute) &&
           !this->battle.PassesSubstitute(move);
  }

  const Battler& user;
  const Battler& target;
  const ActiveMove& move;
};

// A number, and a chain of modifiers that is applied to it at the end.
template <typename Base>
struct Scaled : Base {
  using Base::Base;
  void Scale(int modifier) {
    const int next = Chain(chain, modifier);
    this->battle.Note(Step::kLink, modifier, chain, next);
    chain = next;
  }
  void ScaleIf(bool condition, int modifier) {
    if (condition) Scale(modifier);
  }
  // Applies a modifier at once, outside the chain.
  void ScaleNow(int modifier) {
    const int next = Modify(value, modifier);
    this->battle.Note(Step::kPreScale, modifier, value, next);
    value = next;
  }
  // True for the first to ask: for effects that count once, whoever has them.
  bool Once() { return !std::exchange(claimed, true); }

  int value = 0;
  int chain = kOne;
  bool claimed = false;
};

// Before Gen 5 some modifiers are plain factors, outside the chain.
template <typename Base>
struct Stretched : Scaled<Base> {
  struct Factor {
    Fraction by;
    Effect source;
  };
  using Scaled<Base>::Scaled;
  void Multiply(int num, int den) {
    factors.push_back({{static_cast<uint8_t>(num), static_cast<uint8_t>(den)},
                       this->battle.acting()});
  }
  SmallList<Factor, 4> factors;
};

// About one Pokémon.

using Speed = Scaled<Query<Hook::kSpeed>>;

struct Weight : Query<Hook::kWeight> {
  using Query::Query;
  void Scale(int modifier) {
    const int next = static_cast<int>(int64_t{value} * modifier / kOne);
    battle.Note(Step::kPreScale, modifier, value, next);
    value = next;
  }

  int value = 0;
};

// The move's own handler goes first.
struct Priority : Query<Hook::kPriority> {
  Priority(const Position& battle, const MoveData& move)
      : Query(battle), move(move), value(move.priority) {}
  const MoveData& move;
  int value;
};

// Whether it has no choice of move next turn.
struct Lock : Query<Hook::kLock> {
  using Query::Query;
  void To(Move id) {
    move = id;
    Settle();
  }
  // Gens 1 and 2: it may still switch.
  void Loosely(Move id) {
    loose = true;
    To(id);
  }
  Move move = Move::kNone;
  bool loose = false;
};

// Whether it is kept from switching.
struct Trap : Query<Hook::kTrap> {
  Trap(const Position& battle, const Battler& target)
      : Query(battle), target(target) {}
  // Ghosts slip out of this.
  void TrapIf(bool condition) {
    trapped |= condition && !battle.SlipsTraps(target);
  }
  const Battler& target;
  bool trapped = false;
};

// Fail to keep it from eating its berry.
struct MayEat : Query<Hook::kMayEat> {
  MayEat(const Position& battle, Item item) : Query(battle), item(item) {}
  Item item;
};

// Fail to keep the user from taking its item.
struct KeepItem : Query<Hook::kKeepItem> {
  KeepItem(const Position& battle, const Battler& user)
      : Query(battle), user(user) {}
  const Battler& user;
};

// To the item alone: fail if it cannot part from or go to the holder, with
// `other` on the other end.
struct BoundItem : Query<Hook::kBoundItem> {
  BoundItem(const Position& battle, const Battler& other)
      : Query(battle), other(other) {}
  const Battler& other;
};

// To the move alone: whom its user is asked to choose among.
struct OfferedTarget : Query<Hook::kOfferedTarget> {
  OfferedTarget(const Position& battle, MoveTarget value)
      : Query(battle), value(value) {}
  MoveTarget value;
};

// To the move and to its user: whether it could strike without charging.
struct SkipsCharge : Query<Hook::kSkipsCharge> {
  using Query::Query;
  bool value = false;
};

// About a hit.

// Fail if the target is out of reach; settle if it is in reach regardless.
using Reach = MoveQuery<Hook::kReach>;

// Whether the target's types lose their immunity to `type`.
struct IgnoreImmunity : Query<Hook::kIgnoreImmunity> {
  IgnoreImmunity(const Position& battle, Type type)
      : Query(battle), type(type) {}
  Type type;
  bool value = false;
};

// To the move alone: fail if the target is immune.
using MayAffect = MoveQuery<Hook::kMayAffect>;

using Accuracy = Stretched<MoveQuery<Hook::kAccuracy>>;

// To the move alone: damage that skips the formula. Fail if there is none.
struct FixedDamage : MoveQuery<Hook::kFixedDamage> {
  using MoveQuery::MoveQuery;
  int value = 0;
};

// To the move alone. `value` starts as its listed power.
struct StartingPower : MoveQuery<Hook::kStartingPower> {
  using MoveQuery::MoveQuery;
  void DoubleIf(bool condition) { value *= condition ? 2 : 1; }
  int value = move.power;
};

struct CriticalStage : MoveQuery<Hook::kCriticalStage> {
  using MoveQuery::MoveQuery;
  static constexpr int kCertain = 3;
  int stage = move.critical_stage;
};

// Fail to turn a critical hit into a plain one.
using MayCrit = MoveQuery<Hook::kMayCrit>;

using Power = Scaled<MoveQuery<Hook::kPower>>;

// The move's category says which attack this counts as.
using Attack = Scaled<MoveQuery<Hook::kAttack>>;

struct Defense : Scaled<MoveQuery<Hook::kDefense>> {
  using Scaled::Scaled;
  Stat stat = Stat::kDef;
};

// Gens 3 and 4: ahead of the weather.
using ScreenedDamage = Scaled<MoveQuery<Hook::kScreenedDamage>>;
using WeatherDamage = Scaled<MoveQuery<Hook::kWeatherDamage>>;
// Gens 2 to 4: just after a critical hit's doubling.
using BoostedDamage = Stretched<MoveQuery<Hook::kBoostedDamage>>;

// Against one of the target's types, as a power of two. The move's own handler
// goes first. Settle to keep later handlers from changing it.
struct Effectiveness : MoveQuery<Hook::kEffectiveness> {
  using MoveQuery::MoveQuery;
  Type type = Type::kNone;
  int value = 0;
};

// Against all of them. `shielded` comes back in the next hit's record.
struct TotalEffectiveness : MoveQuery<Hook::kTotalEffectiveness> {
  using MoveQuery::MoveQuery;
  int value = 0;
  bool shielded = false;
};

struct FinalDamage : Scaled<MoveQuery<Hook::kFinalDamage>> {
  using Scaled::Scaled;
  bool eats_berry = false;  // The target's; the simulator sees to it.
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_QUERIES_H_
