// A state under a set of rules: what is true of it, and who listens to what.

#ifndef POKEROUND_MECHANICS_RULES_POSITION_H_
#define POKEROUND_MECHANICS_RULES_POSITION_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "mechanics/rules/active_move.h"
#include "mechanics/rules/effect.h"
#include "mechanics/rules/handler_index.h"
#include "mechanics/rules/hook.h"
#include "mechanics/rules/rules.h"
#include "mechanics/rules/trace.h"
#include "mechanics/rules/uncertain_hp.h"
#include "mechanics/state/small_list.h"
#include "mechanics/state/state.h"

namespace pokeround {

using Battlers = SmallList<Battler*, kSeats>;
using ConstBattlers = SmallList<const Battler*, kSeats>;

// A stand-in counts as being in its side's first seat.
inline int SeatOf(const Battler& mon) {
  return mon.seat < kSeats ? mon.seat : 2 * mon.side();
}

// One or two types, and perhaps an added third. kNone fills the rest.
struct Types {
  bool Has(Type type) const {
    return (list[0] == type) + (list[1] == type) + (list[2] == type) != 0;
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
  // Quicker, for a state that equals the one of `twin`.
  Position(const Position& twin, const State& state);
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
  bool doubles() const { return doubles_; }

  // Who is where.

  // Those that have not fainted, though they may be at 0 HP.
  ConstBattlers OnField() const;
  const Battler* OnField(MonId id) const { return Find(id); }
  // These have HP left.
  ConstBattlers Foes(const Pokemon& mon) const;
  const Battler* Ally(const Battler& mon) const { return AllyOf(mon); }

  // Likewise for a Turn, which may change them. Released plugins also call
  // these in queries; the built-in effects may not.
  Battlers Actives() const;
  template <typename Visit>
  void ForEachActive(Visit visit) const {
    ForEachSeated([&](Battler& mon) {
      if (mon.on_field()) visit(mon);
    });
  }
  Battlers Standing(int side) const;
  Battlers FoesOf(const Pokemon& mon) const { return Standing(1 - mon.side()); }
  Battler* AllyOf(const Battler& mon) const;
  Battler* Find(MonId id) const;
  Battler& AtLocation(const Battler& from, int location) const {
    return *seats_[2 * (from.side() ^ (location > 0)) +
                   (location > 0 ? location : -location) - 1];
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
    return seat_facts_[mon.seat].ability_works;
  }
  bool ItemWorks(const Battler& mon) const {
    return seat_facts_[mon.seat].item_works;
  }
  bool Has(const Battler& mon, Ability ability) const {
    return mon.ability == ability && AbilityWorks(mon);
  }
  bool Has(const Battler& mon, Item item) const {
    return mon.item == item && ItemWorks(mon);
  }
  bool Has(const Battler& mon, Trait trait) const {
    return seat_facts_[mon.seat].traits.Has(trait);
  }
  bool Has(FieldCondition condition) const {
    return state_.field.conditions.Has(condition);
  }
  // Like Has, but the move in flight may ignore an ability's trait.
  bool Keeps(const Battler& mon, Trait trait) const {
    return Has(mon, trait) && (seat_facts_[mon.seat].sturdy_traits.Has(trait) ||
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
    return generation_ < 6 ||
           (!HasType(mon, Type::kGrass) && !Keeps(mon, Trait::kPowderProof));
  }
  bool SlipsTraps(const Battler& mon) const {
    return generation_ >= 6 && HasType(mon, Type::kGhost);
  }
  bool PassesSubstitute(const ActiveMove& move) const {
    return move.Has(kBypassesSubstitute) ||
           (move.infiltrates && generation_ >= 6);
  }
  bool Asleep(const Battler& mon) const {
    return mon.status == Status::kSleep || Has(mon, Trait::kAlwaysAsleep);
  }
  bool MakesContact(const Battler& user, const ActiveMove& move) const {
    return move.Has(kContact) && !Has(user, Trait::kAvoidsContact);
  }
  // The species that its own forme belongs to.
  Species Family(const Battler& mon) const {
    return dex_[mon.base_species].base_species;
  }

  // HP. The less a rule asks, the fewer cases the odds have to tell apart.

  bool HpAtMost(const Pokemon& mon, int limit) const {
    return Uncertain(mon) ? uncertain_hp_->AtMost(mon, limit) : mon.hp <= limit;
  }
  bool HpAtMost(const Pokemon& mon, int num, int den) const {
    return HpAtMost(mon, mon.max_hp * num / den);
  }
  bool FullHp(const Pokemon& mon) const {
    return !HpAtMost(mon, mon.max_hp - 1);
  }
  // The part of `amount` that it has to lose.
  int HpUpTo(const Pokemon& mon, int amount) const {
    return Uncertain(mon) ? uncertain_hp_->UpTo(mon, amount)
                          : std::min<int>(mon.hp, amount);
  }
  int Hp(const Pokemon& mon) const { return HpUpTo(mon, UINT16_MAX); }
  // Its HP as moves that deal a part of it see it.
  int UndynamaxedHp(const Battler& mon) const {
    return mon.dynamaxed() && rules_.settings().dynamax_hp_halves
               ? Hp(mon) / 2
               : mon.Undynamaxed(Hp(mon));
  }
  // To be called before a record of the damage that it took is read.
  void NeedDamageTo(const Pokemon& mon) const {
    if (Uncertain(mon)) uncertain_hp_->NeedDamage(mon);
  }
  // That of the last hit by a foe this turn.
  int FoeDamage(const Battler& mon) const {
    NeedDamageTo(mon);
    return mon.foe_damage;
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
    return IndexOf(effect).Handles(hook);
  }
  bool Handles(Move move, Hook hook) const {
    const int first = Effect(Move::kNone).index();
    return indexed_effects_[first + static_cast<int>(move)].Handles(hook);
  }

  const internal::MovePlan& PlanOf(Move move) const {
    return plans_[static_cast<int>(move)];
  }

  // Sends an event to all who listen, in order, until one concludes it.
  template <typename E>
  E& Send(E& event, const Battler& target) const {
    return Send(event, nullptr, target);
  }
  template <typename E>
  E& Send(E& event, const Battler* user, const Battler& target) const {
    if (!AnyoneHears(E::kHook)) return event;
    const uint64_t heard = audience_[E::kHook] & ConcernedBy(user, target);
    if (heard == 0) return event;
    Dispatch(E::kHook, event, user, target, heard);
    return Sent(event);
  }
  // Likewise, with the move's own handler sorted among the listeners.
  template <typename E>
  E& SendWith(Move own, E& event, const Battler& user,
              const Battler& target) const {
    if (!Handles(own, E::kHook)) return Send(event, &user, target);
    DispatchInOrder(E::kHook, event, &user, target, own);
    return Sent(event);
  }
  // Sends an event to one effect alone, whether or not it works.
  template <typename Id, typename E>
  E& SendTo(Id effect, E& event, const Battler& self) const {
    if (!Handles(effect, E::kHook)) return event;
    CallOwn(effect, E::kHook, event, self);
    return Sent(event);
  }

  // Who a Pokémon on the bench is as the source of an effect: it has no
  // working ability or item.
  Battler StandIn(MonId id) const;

 protected:
  // Those that have fainted too. It is unrolled, as the turn loop lives on it.
  template <typename Visit>
  [[gnu::always_inline]] void ForEachSeated(Visit visit) const {
    auto& [p1, p2] = state_.sides;
    const bool doubles = doubles_;
    [[clang::always_inline]] {
      visit(p1.active[0]);
      if (doubles) visit(p1.active[1]);
      visit(p2.active[0]);
      if (doubles) visit(p2.active[1]);
    }
  }

  // To be called when what a Pokémon, a side or the field holds has changed.
  void Refresh(const Battler& mon);
  // Quicker, if one volatile has come or gone and nothing else has changed.
  void RefreshVolatile(const Battler& mon, Volatile id);
  void RefreshSide(int side);
  void RefreshField();
  void RefreshAll();
  bool MasksAreFresh() const;

  bool Uncertain(const Pokemon& mon) const {
    if (uncertain_hp_ == nullptr) [[likely]]
      return false;
    return uncertain_hp_->Covers(mon);
  }
  // A reaction's handler may have written to anything.
  template <typename E>
  E& Sent(E& event) const {
    if (E::kHook == Hook::kUpdate) {
      due_ |= kSpeeds | kOrder;
    } else if (!E::kIsQuery) {
      due_ |= kAfterAnyChange;
    }
    return event;
  }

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
    ForEachHandler(effect, hook, [&](const Handler& handler) {
      if ((handler.scope & scopes) != 0) {
        out.push_back({KeyOf(handler.rank, speed, effect, self.seat), &handler,
                       &self, effect, 0, false});
      }
      return true;
    });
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
  internal::UncertainHp* uncertain_hp_ = nullptr;
  const std::array<Battler*, kSeats> seats_;
  const bool doubles_;
  // What has to be looked at anew. The lowest bits are the seats whose Speed
  // has to be asked for.
  enum Due : uint32_t {
    kUpdate = 1 << kSeats,
    kSpeeds = kUpdate << 1,  // A stat, a stage or a memory may have changed.
    kOrder = kSpeeds << 1,
    kAfterAnyChange = kUpdate | kSpeeds | kOrder,
    kEverything = kAfterAnyChange | (kUpdate - 1),
  };
  mutable uint32_t due_ = kEverything;

  // Whether the Pokémon's own effects hear events that are about others.
  bool ListensFromAfar(Hook hook, const Battler& mon) const {
    return (audience_[hook] & SourcesAt(mon.seat) * internal::kFromAfar) != 0;
  }

 private:
  using IndexedEffect = internal::IndexedEffect;

  // Effects come from fifteen sources. The first three of these are followed by
  // one for each further seat, and kSide by the second side.
  enum Source : int {
    kConditions = 0,  // A status, volatiles and the conditions of the slot.
    kAbility = kSeats,
    kItem = 2 * kSeats,
    kSide = 3 * kSeats,
    kField = kSide + 2,
    kSources,
  };
  // A hook's audience has this many bits for each source: its Ways.
  static constexpr int kWayBits = 4;
  static constexpr uint64_t BitOf(int source) {
    return uint64_t{1} << kWayBits * source;
  }
  static constexpr uint64_t SourcesAt(int seat) {
    return (BitOf(kConditions) | BitOf(kAbility) | BitOf(kItem))
           << kWayBits * seat;
  }
  static int WaysIn(uint64_t audience, int source) {
    return audience >> kWayBits * source & ((1 << kWayBits) - 1);
  }
  // The bits of an audience that hear an event about these two.
  static uint64_t ConcernedBy(const Battler* user, const Battler& target) {
    constexpr int kPlaces = 8, kNoUser = kPlaces - 1;
    static constexpr auto kConcerned = [] {
      constexpr uint64_t kP1 = BitOf(kSide), kP2 = BitOf(kSide + 1);
      // After the seats come the stand-ins.
      constexpr uint64_t kOwn[kPlaces] = {SourcesAt(0) | kP1,
                                          SourcesAt(1) | kP1,
                                          SourcesAt(2) | kP2,
                                          SourcesAt(3) | kP2,
                                          kP1,
                                          kP2};
      constexpr uint64_t kEverySource = 0x111'1111'1111'1111;
      std::array<uint64_t, size_t{kPlaces} * kPlaces> table = {};
      for (size_t i = 0; i < table.size(); ++i) {
        table[i] = kEverySource * internal::kFromAfar |
                   kOwn[i % kPlaces] * internal::kAsTarget |
                   kOwn[i / kPlaces] * internal::kAsUser;
      }
      return table;
    }();
    return kConcerned[size_t{kPlaces} *
                          (user != nullptr ? user->seat : kNoUser) +
                      target.seat];
  }

  // What is known of one seat's Pokémon.
  struct SeatFacts {
    friend bool operator==(const SeatFacts&, const SeatFacts&) = default;

    TraitSet traits;         // Of the effects that work.
    TraitSet sturdy_traits;  // Those that no move can ignore.
    // The parts of those two.
    TraitSet condition_traits, held_traits, sturdy_held_traits;
    // What the audiences hold of it.
    VolatileSet volatiles;
    Ability ability = Ability::kNone;
    Item item = Item::kNone;
    Status status = Status::kNone;
    EnumSet<SlotCondition, uint8_t> slot_conditions;
    uint8_t listening_conditions = 0;
    bool ability_works = false;
    bool item_works = false;
  };

  const IndexedEffect& IndexOf(Effect effect) const {
    return indexed_effects_[effect.index()];
  }
  // The effect must handle the hook.
  const internal::IndexedHandler& FirstHandler(const IndexedEffect& effect,
                                               Hook hook) const {
    return indexed_handlers_[effect.first_handler + effect.places[hook] - 1];
  }
  // Until `visit` returns false.
  template <typename Visit>
  void ForEachHandler(Effect effect, Hook hook, Visit visit) const {
    if (!Handles(effect, hook)) return;
    const internal::IndexedHandler* handler =
        &FirstHandler(IndexOf(effect), hook);
    while (visit(*handler) && !handler->last) ++handler;
  }

  // position_dispatch.cc
  void Dispatch(Hook hook, HookEvent& event, const Battler* user,
                const Battler& target, uint64_t heard) const;
  [[gnu::noinline]] void DispatchInOrder(Hook hook, HookEvent& event,
                                         const Battler* user,
                                         const Battler& target,
                                         Effect own) const;
  void CallOwn(Effect effect, Hook hook, HookEvent& event,
               const Battler& self) const;
  void GatherConditions(Battler& holder, Hook hook, int scopes, int speed,
                        Listeners& out) const;
  void GatherFromSide(int side, Hook hook, int scopes, Battler& self, int speed,
                      Listeners& out) const;
  void GatherFromField(Hook hook, Battler& self, int speed,
                       Listeners& out) const;

  // position_masks.cc
  template <typename Visit>
  void ForEachInterest(const IndexedEffect& effect, Visit visit) const;
  void Join(int source, Effect effect);
  void Leave(int source, Effect effect);
  template <typename Before, typename After>
  int Replace(int source, Before for_each_before, After for_each_after);
  std::pair<bool, bool> WhatWorks(const Battler& mon, TraitSet own) const;
  void Listen(const Battler& mon);
  void ListenToConditions(const Battler& mon);
  bool SuppressesAbilities(const Battler& mon) const;

  const IndexedEffect* const indexed_effects_;
  const internal::IndexedHandler* const indexed_handlers_;
  const internal::MovePlan* const plans_;
  // Bits by seat.
  uint8_t ability_suppressors_ = 0;
  uint8_t weather_suppressors_ = 0;
  Trace* trace_ = nullptr;
  EnumArray<Hook, uint64_t> audience_;
  // The seats, then one for each side's stand-ins.
  std::array<SeatFacts, kSeats + 2> seat_facts_;
  // A source's effect, if just one of them has handlers and that one works.
  std::array<const IndexedEffect*, kSources> lone_effects_ = {};
  // What the audiences hold of the sides and the field.
  std::array<EnumSet<SideCondition, uint32_t>, 2> side_conditions_;
  EnumSet<FieldCondition, uint16_t> field_conditions_;
  Weather weather_ = Weather::kNone;
  Terrain terrain_ = Terrain::kNone;
};

namespace internal {

// Showdown's Gens 2 to 4 give no target to a move from Mimic or Sketch, so it
// goes to a foe at random.
inline bool CannotBeAimed(const Position& battle, const Battler& mon,
                          int slot) {
  if (battle.generation() > 4 || battle.generation() < 2 || mon.transformed())
    return false;
  return mon.own_moves[slot].id != Move::kNone ||
         (battle.state().older.sketched.Has(mon.id) &&
          mon.moves[slot].id != Move::kSketch &&
          mon.moves[slot].max_pp == battle.dex()[mon.moves[slot].id].pp);
}

}  // namespace internal
}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_POSITION_H_
