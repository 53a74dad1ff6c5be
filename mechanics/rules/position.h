// A state under a set of rules: what is true of it, and who listens to what.

#ifndef POKEROUND_MECHANICS_RULES_POSITION_H_
#define POKEROUND_MECHANICS_RULES_POSITION_H_

#include <array>
#include <cstdint>

#include "mechanics/rules/active_move.h"
#include "mechanics/rules/effect.h"
#include "mechanics/rules/hook.h"
#include "mechanics/rules/rules.h"
#include "mechanics/rules/trace.h"
#include "mechanics/state/small_list.h"
#include "mechanics/state/state.h"

namespace pokeround {

using Battlers = SmallList<Battler*, kSeats>;

// One or two types, and perhaps an added third. kNone fills the rest.
struct Types {
  bool Has(Type type) const {
    return list[0] == type || list[1] == type || list[2] == type;
  }
  bool IsOnly(Type type) const {
    return list == std::array{type, Type::kNone, Type::kNone};
  }

  std::array<Type, 3> list;
};

// A handler that is about to hear an event, or a timer that is about to tick.
struct Listener {
  uint64_t key;            // Lower keys go first.
  const Handler* handler;  // Null for a timer alone.
  Battler* self;
  Effect effect;
  uint8_t index;  // Of the target, where an event has several.
  bool ticks;
};

// Enough for every effect on the field to hear the end of a turn.
using Listeners = SmallList<Listener, 320>;

class Position {
 public:
  // Both must outlive it, and the state must not change behind its back.
  Position(const Rules& rules, const State& state);
  Position(const Position&) = delete;
  Position& operator=(const Position&) = delete;
  virtual ~Position() = default;

  const Rules& rules() const { return rules_; }
  const Dex& dex() const { return dex_; }
  int generation() const { return generation_; }
  const State& state() const { return state_; }
  const Field& field() const { return state_.field; }
  const Side& side(const Pokemon& mon) const {
    return state_.sides[mon.side()];
  }
  bool doubles() const { return state_.slots() == 2; }

  // Who is where.

  // Those that have not fainted, though they may be at 0 HP.
  Battlers Actives() const;
  template <typename Visit>
  void ForEachActive(Visit visit) const {
    for (Side& side : state_.sides) {
      for (Battler& mon : side.active) {
        if (mon.on_field()) visit(mon);
      }
    }
  }
  // Those with HP left.
  Battlers Standing(int side) const;
  Battlers FoesOf(const Pokemon& mon) const { return Standing(1 - mon.side()); }
  Battler* AllyOf(const Battler& mon) const;
  // Null unless it is on the field.
  Battler* Find(MonId id) const;
  Battler& AtLocation(const Battler& from, int location) const {
    return state_.sides[from.side() ^ (location > 0)]
        .active[(location > 0 ? location : -location) - 1];
  }
  bool CanAim(const Battler& user, int location, MoveTarget kind) const;
  const Action* PendingMove(const Battler& mon) const {
    return mon.fainted() ? nullptr
                         : state_.queue.Find(ActionKind::kMove, mon.seat);
  }
  bool WillMove(const Battler& mon) const {
    return PendingMove(mon) != nullptr;
  }
  bool CanSwitch(const Pokemon& mon) const { return side(mon).reserves() > 0; }

  // What works.

  bool AbilityWorks(const Battler& mon) const {
    return ears_[mon.seat].ability_works;
  }
  bool ItemWorks(const Battler& mon) const {
    return ears_[mon.seat].item_works;
  }
  bool Has(const Battler& mon, Ability ability) const {
    return mon.ability == ability && AbilityWorks(mon);
  }
  bool Has(const Battler& mon, Item item) const {
    return mon.item == item && ItemWorks(mon);
  }
  bool Has(const Battler& mon, Trait trait) const {
    return ears_[mon.seat].traits.Has(trait);
  }
  bool Has(FieldCondition condition) const {
    return state_.field.conditions.Has(condition);
  }
  // Like Has, but the move in flight may ignore an ability's trait.
  bool Keeps(const Battler& mon, Trait trait) const {
    return Has(mon, trait) && (ears_[mon.seat].sturdy_traits.Has(trait) ||
                               !MoveIgnoresAbilityOf(mon));
  }
  bool MoveIgnoresAbilityOf(const Battler& mon) const;

  // The weather, unless Cloud Nine or its like suppresses it.
  Weather weather() const {
    return weather_suppressors_ != 0 ? Weather::kNone : field().weather;
  }
  Weather WeatherFor(const Battler& mon) const;
  bool InSun(const Battler& mon) const;
  bool InRain(const Battler& mon) const;
  bool InSnowOrHail() const {
    return weather() == Weather::kSnow || weather() == Weather::kHail;
  }
  Terrain terrain() const { return field().terrain; }

  Types TypesBeforeTera(const Battler& mon) const;
  Types TypesOf(const Battler& mon) const {
    const Type tera = mon.tera();
    return tera == Type::kNone || tera == Type::kStellar ? TypesBeforeTera(mon)
                                                         : Types{{tera}};
  }
  bool HasType(const Battler& mon, Type type) const {
    return TypesOf(mon).Has(type);
  }
  bool Grounded(const Battler& mon, bool despite_flying = false) const;
  bool HeldAloft(const Battler& mon) const;  // Either party of a Sky Drop.
  bool OutOfReach(const Battler& mon) const {
    return Has(mon, Trait::kOutOfReach) || HeldAloft(mon);
  }
  bool OnTerrain(const Battler& mon) const {
    return Grounded(mon) && !OutOfReach(mon);
  }
  bool TakesPowder(const Battler& mon) const {
    return !HasType(mon, Type::kGrass) && !Keeps(mon, Trait::kPowderProof);
  }
  bool Asleep(const Battler& mon) const {
    return mon.status == Status::kSleep || Has(mon, Trait::kAlwaysAsleep);
  }
  bool MakesContact(const Battler& user, const ActiveMove& move) const {
    return move.Has(kContact) && !Has(user, Trait::kAvoidsContact);
  }
  // Its HP as moves that deal a part of it see it.
  int UndynamaxedHp(const Battler& mon) const {
    return mon.dynamaxed() && rules_.settings().dynamax_hp_halves
               ? mon.hp / 2
               : mon.Undynamaxed(mon.hp);
  }
  // The species that its own forme belongs to.
  Species Family(const Battler& mon) const {
    return dex_[mon.base_species].base_species;
  }

  // The move in flight, if any. Calculators set it too.
  const ActiveMove* move() const { return move_; }
  const Battler* mover() const { return mover_; }
  void SetMove(const ActiveMove* move, const Battler* mover) {
    move_ = move;
    mover_ = mover;
  }
  // The effect whose handler is running.
  Effect acting() const { return acting_; }

  // Explanations.

  void set_trace(Trace* trace) { trace_ = trace; }
  Trace* trace() const { return trace_; }
  void Note(Step step, int modifier, int64_t before, int64_t after) const {
    if (trace_ != nullptr) [[unlikely]]
      trace_->Note({step, acting_, modifier, before, after});
  }

  // Events. An effect that is absent costs one test of a bit.

  bool AnyoneHears(Hook hook) const { return audience_[hook] != 0; }
  bool Hears(Hook hook, const Battler& target) const {
    return AnyoneHears(hook) &&
           (audience_[hook] & ConcernedBy(nullptr, target)) != 0;
  }
  bool Hears(Hook hook, const Battler& user, const Battler& target) const {
    return AnyoneHears(hook) &&
           (audience_[hook] & ConcernedBy(&user, target)) != 0;
  }
  bool Handles(Effect effect, Hook hook) const {
    return rules_[effect].hooks.Has(hook);
  }

  // Sends an event to all who listen, in order, until one concludes it.
  template <typename E>
  E& Send(E& event, const Battler& target) const {
    if (Hears(E::kHook, target)) Dispatch(E::kHook, event, nullptr, target);
    return event;
  }
  template <typename E>
  E& Send(E& event, const Battler* user, const Battler& target) const {
    if (user != nullptr ? Hears(E::kHook, *user, target)
                        : Hears(E::kHook, target)) {
      Dispatch(E::kHook, event, user, target);
    }
    return event;
  }
  // Likewise, with the move's own handler sorted among the listeners.
  template <typename E>
  E& SendWith(Move own, E& event, const Battler& user,
              const Battler& target) const {
    if (Hears(E::kHook, user, target) || Handles(own, E::kHook))
      Dispatch(E::kHook, event, &user, target, own);
    return event;
  }
  // Sends an event to one effect alone, whether or not it works.
  template <typename E>
  E& SendTo(Effect effect, E& event, const Battler& self) const {
    if (Handles(effect, E::kHook)) CallOwn(effect, E::kHook, event, self);
    return event;
  }

  // Who a Pokémon on the bench is as the source of an effect: it has no
  // working ability or item.
  Battler StandIn(MonId id) const;

 protected:
  // To be called when what a Pokémon, a side or the field holds has changed.
  void Refresh(const Battler& mon);
  void RefreshSide(int side);
  void RefreshField();
  void RefreshAll();
  bool MasksAreFresh() const;

  void Gather(Hook hook, const Battler* user, const Battler& target,
              Listeners& out) const;
  // For several targets, sorted.
  void GatherForEach(Hook hook, const Battler& user, const Battlers& targets,
                     Listeners& out) const;
  void GatherFrom(Battler& holder, Hook hook, int scopes, int speed,
                  Listeners& out) const;
  void GatherAround(Battler& mon, Hook hook, int speed, Listeners& out) const;
  void AddHandlers(Effect effect, Hook hook, int scopes, Battler& self,
                   int speed, Listeners& out) const {
    const Definition& definition = rules_[effect];
    if (!definition.hooks.Has(hook)) return;
    for (const Handler& handler : rules_.HandlersOf(definition)) {
      if (handler.hook == hook && (handler.scope & scopes) != 0) {
        out.push_back({KeyOf(handler.rank, speed, effect, self.seat), &handler,
                       &self, effect, 0, false});
      }
    }
  }
  void Sort(Listeners& listeners, bool draw_ties) const;
  bool Works(const Listener& listener) const;
  void Call(const Listener& listener, HookEvent& event) const {
    const Effect outer = acting_;
    acting_ = listener.effect;
    (*listener.handler)(event, *listener.self);
    acting_ = outer;
  }
  static uint64_t KeyOf(int rank, int speed, Effect effect, int seat,
                        int place = 0) {
    return static_cast<uint64_t>(rank + 128) << 48 |
           static_cast<uint64_t>(32767 - speed) << 32 |
           static_cast<uint64_t>(effect.kind()) << 24 |
           static_cast<uint64_t>(place) << 16 |
           static_cast<uint64_t>(seat) << 12 | effect.as<uint64_t>();
  }
  // Which of `count` tied holders goes next.
  virtual int BreakTie(int /*count*/) const { return 0; }

  const Rules& rules_;
  const Dex& dex_;
  State& state_;  // Only a Turn writes to it.
  const int generation_;
  const ActiveMove* move_ = nullptr;
  const Battler* mover_ = nullptr;
  mutable Effect acting_;

  // Whether the Pokémon's own effects hear events that are about others.
  bool ListensFromAfar(Hook hook, const Battler& mon) const {
    return (audience_[hook] >> (kFromAfar + mon.seat) & 1) != 0;
  }

 private:
  // An audience has a byte for each way to listen. In each byte there is a bit
  // for each seat, then for each side's conditions and one for the field.
  static constexpr int kAsTarget = 0, kAsUser = 8, kFromAfar = 16;
  static constexpr int kSideBit = kSeats, kFieldBit = kSeats + 2;
  static uint32_t ConcernedBy(const Battler* user, const Battler& target) {
    // The last two are the stand-ins'.
    static constexpr uint8_t kOwnBits[] = {0x11, 0x12, 0x24, 0x28, 0x10, 0x20};
    return 0xffU << kFromAfar | kOwnBits[target.seat] << kAsTarget |
           (user != nullptr ? kOwnBits[user->seat] << kAsUser : 0);
  }

  // What is known of one seat's Pokémon.
  struct Ears {
    friend bool operator==(const Ears&, const Ears&) = default;

    HookSet condition_hooks;  // Of its status, volatiles and slot.
    TraitSet traits;          // Of the effects that work.
    TraitSet sturdy_traits;   // Those that no move can ignore.
    bool ability_works = false;
    bool item_works = false;
  };

  void Enlist(int bit, const Listening& listening);
  void Dispatch(Hook hook, HookEvent& event, const Battler* user,
                const Battler& target, Effect own = {}) const;
  void CallOwn(Effect effect, Hook hook, HookEvent& event,
               const Battler& self) const;
  void GatherFromSide(int side, Hook hook, int scopes, Battler& self, int speed,
                      Listeners& out) const;
  void GatherFromField(Hook hook, Battler& self, int speed,
                       Listeners& out) const;
  void Listen(const Battler& mon);

  bool SuppressesAbilities(const Battler& mon) const;

  // The seats, then one for each side's stand-ins.
  std::array<Ears, kSeats + 2> ears_;
  std::array<Listening, kFieldBit + 1> enlisted_;  // By bit of an audience.
  EnumArray<Hook, uint32_t> audience_;
  // Bits by seat.
  uint8_t ability_suppressors_ = 0;
  uint8_t weather_suppressors_ = 0;
  Trace* trace_ = nullptr;
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_POSITION_H_
