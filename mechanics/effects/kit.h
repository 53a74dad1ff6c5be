// What the definitions of effects share.

#ifndef POKEROUND_MECHANICS_EFFECTS_KIT_H_
#define POKEROUND_MECHANICS_EFFECTS_KIT_H_

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <utility>

#include "mechanics/damage/matchup.h"
#include "mechanics/damage/speed.h"
#include "mechanics/rules/definition.h"
#include "mechanics/rules/queries.h"
#include "mechanics/rules/reactions.h"
#include "mechanics/rules/rules.h"
#include "mechanics/rules/staleness.h"
#include "mechanics/rules/turn.h"

namespace pokeround::internal {

// Modifiers, as the games round them.
inline constexpr int kTenthMore = 4505, kFifthMore = 4915, kQuarterMore = 5120,
                     kThirdMore = 5325;

template <typename T>
constexpr bool OneOf(T value, std::initializer_list<T> list) {
  return std::any_of(
      list.begin(), list.end(), [&](T entry) { return entry == value; });
}

// Acts when its holder comes in, and when a Pokémon on the field gains it.
template <typename Act>
void OnEntry(RulesBuilder& rules, Effect effect, Act act,
    SwitchInOrder rank = SwitchInOrder::kUsual) {
  rules.Define(effect,
      On([act](Start& e, Battler& self) { act(e.turn, self); }),
      On([act](SwitchIn& e, Battler& self) { act(e.turn, self); }).At(rank));
}

// Acts after a hit, whether or not a substitute took it. `Hit` is the hook for
// when none did.
template <typename Hit, typename Act>
void OnAnyHit(
    RulesBuilder& rules, std::initializer_list<Effect> moves, Act act) {
  rules.Define(moves, On([act](Hit& e) { act(e); }),
      On([act](SubstituteHit& e) { act(e); }));
}

template <typename E>
bool Touches(const E& e) {
  return e.turn.MakesContact(e.user, e.move);
}

// Whether a change comes from a foe's move that slips past screens.
template <typename E>
bool Infiltrates(const E& e) {
  return e.cause.Is(EffectKind::kMove) && e.turn.move() != nullptr &&
         e.turn.move()->infiltrates && e.by_foe();
}

template <typename E>
void CannotMove(E& e) {
  e.turn.Report(EventKind::kCant, &e.user, e.move.id);
  e.Fail();
}

// The move does nothing to the target, by the running effect.
inline void BeImmune(TryHit& e) {
  e.turn.Report(EventKind::kImmune, &e.target);
  e.Stop();
}

inline bool OppositeGenders(const Pokemon& a, const Pokemon& b) {
  return a.gender != Gender::kNone && b.gender != Gender::kNone &&
         a.gender != b.gender;
}

inline Boosts OneStat(Stat stat, int change) {
  Boosts boosts;
  boosts[stat] = static_cast<int8_t>(change);
  return boosts;
}

// Keeps others from lowering any of its stages.
inline void PreventDrops(TryBoost& e) {
  if (e.source == &e.target || Raised(e.what) == e.what) return;
  e.turn.Mention(AsideKind::kStageKept, &e.target, e.source);
  ForEachStage([&](Stat stat) {
    if (e.what[stat] < 0) e.Prevent(stat);
  });
}

// Keeps its holder from being dragged out, and says so.
inline Part StandsFirm() {
  return On([](DragOut& e) {
    e.turn.Mention(AsideKind::kRefused, &e.target, e.source);
    e.Stop();
  });
}

// Raises by two a random stat, up to `last`, that has room. Gives kHp if none
// has.
inline Stat PlanRandomRaise(
    Turn& turn, const Battler& mon, Stat last, Boosts& plan) {
  SmallList<Stat, kCountOf<Stat>> stats;
  ForEachStage([&](Stat stat) {
    if (stat <= last && mon.boosts[stat] < 6) stats.push_back(stat);
  });
  if (stats.empty()) return Stat::kHp;
  const Stat stat = stats[turn.Pick(stats.size())];
  plan[stat] = 2;
  return stat;
}

// The first of its highest stats.
inline Stat BestStat(
    const Position& battle, const Battler& mon, bool with_stages) {
  const auto value = [&](Stat stat) {
    return with_stages ? StagedStat(battle, mon, stat) : mon.stats[stat];
  };
  return std::ranges::max(
      {Stat::kAtk, Stat::kDef, Stat::kSpa, Stat::kSpd, Stat::kSpe}, {}, value);
}

// Until Gen 8 the chance of a stage change overflows its byte.
inline void DoubleChance(const Position& battle, Secondary& effect) {
  const bool overflows = battle.generation() <= 8 &&
                         (effect.boosts.any() || effect.self_boosts.any());
  effect.chance =
      overflows ? 2 * effect.chance % 256 : std::min(2 * effect.chance, 200);
}

inline void AddSecondary(ActiveMove& move, const Secondary& effect) {
  move.secondaries[move.secondaries[0].chance != 0] = effect;
}

// King's Rock and its like.
inline Part AddsFlinching() {
  return On(kUser, [](ModifyMove& e) {
    const auto flinches = [](const Secondary& effect) {
      return effect.volatile_status == Volatile::kFlinch;
    };
    if (!e.move.is_status() &&
        std::ranges::none_of(e.move.secondaries, flinches)) {
      AddSecondary(
          e.move, {.chance = 10, .volatile_status = Volatile::kFlinch});
    }
  }).At(Order::kLate);
}

// The Pokémon behind an earlier effect, wherever it is by now.
class Culprit {
 public:
  Culprit(const Position& turn, MonId id) : mon_(turn.Find(id)) {
    if (mon_ == nullptr) mon_ = &stand_in_.emplace(turn.StandIn(id));
  }
  Culprit(const Culprit&) = delete;
  Culprit& operator=(const Culprit&) = delete;

  Battler* get() const { return mon_; }

 private:
  std::optional<Battler> stand_in_;
  Battler* mon_;
};

// Whether `item` may part from or go to `mon`, with `other` on the other end.
inline bool Movable(const Position& battle, Item item, const Battler& mon,
    const Battler& other) {
  BoundItem query(battle, other);
  return battle.SendTo(item, query, mon).ok();
}

// Moves an item from one Pokémon to another, or else leaves it where it was.
inline bool HandOver(Turn& turn, Battler& from, Battler& to, Battler& taker,
    bool check_receiver = true) {
  const Item item = turn.TakeItem(from, taker);
  if (item == Item::kNone) return false;
  if ((!check_receiver || Movable(turn, item, to, from)) &&
      turn.GiveItem(to, item)) {
    return true;
  }
  turn.ReturnItem(from, item);
  return false;
}

// Gives it back the item that it used up last.
inline void Regrow(Turn& turn, Battler& mon) {
  turn.GiveItem(mon, std::exchange(mon.last_item, Item::kNone));
}

inline bool ClearHazards(Turn& turn, int side) {
  bool cleared = false;
  kHazards.ForEach([&](SideCondition id) { cleared |= turn.Remove(side, id); });
  return cleared;
}

inline void SpinFree(Turn& turn, Battler& user, const ActiveMove& move) {
  if (move.sheer_force) return;
  turn.Remove(user, Volatile::kLeechSeed);
  ClearHazards(turn, user.side());
  turn.Remove(user, Volatile::kPartiallyTrapped);
}

inline void ClearScreens(Turn& turn, int side) {
  for (SideCondition id : {SideCondition::kReflect, SideCondition::kLightScreen,
           SideCondition::kAuroraVeil}) {
    turn.Remove(side, id);
  }
}

// Defog's work on the sides. Says whether it cleared a hazard.
inline bool BlowAway(Turn& turn, int own_side, int other_side) {
  ClearScreens(turn, other_side);
  turn.Remove(other_side, SideCondition::kSafeguard);
  turn.Remove(other_side, SideCondition::kMist);
  const bool cleared = ClearHazards(turn, other_side);
  return ClearHazards(turn, own_side) || cleared;
}

// A Pokémon in the right-hand slot that changes type curses its ally.
inline void MisdirectCurse(Turn& turn, const Battler& mon) {
  Action* action = turn.PendingMove(mon);
  if (mon.position() == 1 && action != nullptr && action->move == Move::kCurse)
    action->target = -1;
}

// Rollout's count holds its hits and, in multiples of this, its doublings: a
// hit on a shell may not double, and what is left over is stored.
inline constexpr int kRolloutDoubling = 8;

// Takes back the doubling of the hit, if it is one of Rollout's or Ice Ball's.
inline void UndoDoubling(TakeDamage& e) {
  if (e.move == nullptr ||
      !OneOf(e.move->id, {Move::kRollout, Move::kIceBall})) {
    return;
  }
  uint8_t& count = e.source->volatiles.count(Volatile::kRollout);
  if (count >= kRolloutDoubling) count -= kRolloutDoubling;
}

// Whether an item can still move its holder to the front of its bracket.
inline bool MayHasten(Bracket& e, const Battler& holder) {
  return e.value <= 0 && !(e.move.category == Category::kStatus &&
                             e.turn.Has(holder, Ability::kMyceliumMight));
}

// The power of the first step whose threshold `value` reaches.
inline int Stepped(
    int value, std::initializer_list<std::pair<int, int>> steps) {
  return std::ranges::find_if(steps, [=](const auto& step) {
    return value >= step.first;
  })->second;
}

inline bool HurtBySand(const Position& battle, const Battler& mon) {
  const Types types = battle.TypesOf(mon);
  return !types.Has(Type::kRock) && !types.Has(Type::kGround) &&
         !types.Has(Type::kSteel) && !battle.Has(mon, Trait::kSandProof);
}

// A substitute is HP of its own. This gives what it has lost.
inline int WearDownSubstitute(Turn& turn, Battler& holder, int damage) {
  uint16_t& hp = holder.volatiles.amount(Volatile::kSubstitute);
  const int lost = std::min<int>(damage, hp);
  hp -= lost;
  turn.Announce(holder);
  if (hp == 0) turn.Remove(holder, Volatile::kSubstitute);
  return lost;
}
// Likewise by a hit. It gives nothing if the move cannot hurt it.
inline std::optional<int> WearDownSubstitute(Intercept& e) {
  if (ImmuneToMove(e.turn, e.target, e.move)) return std::nullopt;
  const std::optional<int> damage = e.turn.RollDamage(e.user, e.target, e.move,
      e.target.volatiles.amount(Volatile::kSubstitute));
  if (!damage) return std::nullopt;
  return WearDownSubstitute(e.turn, e.target, *damage);
}

// Gulp Missile, as its holder surfs or dives.
inline void CatchPrey(Turn& turn, Battler& mon) {
  if (mon.species == Species::kCramorant &&
      turn.Has(mon, Ability::kGulpMissile)) {
    turn.ChangeForme(mon, turn.HpAtMost(mon, 1, 2)
                              ? Species::kCramorantGorging
                              : Species::kCramorantGulping);
  }
}

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_EFFECTS_KIT_H_
