// All that an effect can do to a battle. The simulator implements it.

#ifndef POKEROUND_MECHANICS_RULES_TURN_H_
#define POKEROUND_MECHANICS_RULES_TURN_H_

#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "mechanics/rules/event.h"
#include "mechanics/rules/position.h"
#include "mechanics/rules/reactions.h"

namespace pokeround {

// How a move that another effect calls differs from a chosen one.
struct MoveCall {
  Battler* target = nullptr;  // Null: a random one.
  bool bounced = false;
  bool prankster = false;  // Of a bounced move.
};

enum class FormeChange : uint8_t {
  kUntilSwitch,
  kLasting,             // With the new forme's ability.
  kLastingSameAbility,  // Disguise and Ice Face.
};

// Where a function takes no cause, it is the effect whose handler is running.
// Those that return bool say whether anything happened.
class Turn : public Position {
 public:
  Turn(const Rules& rules, State& state, EventSink* sink)
      : Position(rules, state), sink_(sink), mentioned_(AsidesHeardBy(sink)) {}
  Turn(const Position& twin, State& state, EventSink* sink)
      : Position(twin, state), sink_(sink), mentioned_(AsidesHeardBy(sink)) {}

  // Payloads, memories, stages and PP may be written directly. What effects a
  // Pokémon, a side or the field holds changes only through the functions
  // below.
  using Position::side;
  using Position::state;
  State& state() { return state_; }
  Side& side(const Pokemon& mon) { return state_.sides[mon.side()]; }
  Slot& slot(const Battler& mon) { return side(mon).slot[mon.position()]; }

  void Report(EventKind kind, const Pokemon* subject, Effect effect = {},
              int value = 0, const Pokemon* other = nullptr, int detail = 0) {
    if (sink_ != nullptr) [[unlikely]] {
      sink_->OnEvent({kind, subject ? subject->id : MonId::kNone,
                      other ? other->id : MonId::kNone,
                      static_cast<uint8_t>(detail), effect, acting_, value},
                     state_);
    }
  }
  // Reports that the running effect did something for `mon`.
  void Announce(const Pokemon& mon) {
    Report(EventKind::kActivate, &mon, acting_);
  }

  // For a sink that wants few asides, and cannot spare the time for the others.
  using AsideKinds = EnumSet<AsideKind, uint32_t>;
  void MentionOnly(AsideKinds kinds) { mentioned_ = mentioned_ & kinds; }

  bool reporting() const { return sink_ != nullptr; }
  bool Mentions(AsideKind kind) const { return mentioned_.Has(kind); }
  void Mention(AsideKind kind, const Pokemon* subject,
               const Pokemon* other = nullptr, Effect effect = {},
               int value = 0) {
    if (mentioned_.Has(kind)) [[unlikely]]
      SendAside(kind, subject, other, effect, value);
  }
  // Lets a full log show the running effect at work.
  void Mention(const Pokemon& mon, const Pokemon* other = nullptr,
               Effect effect = {}, int value = 0) {
    Mention(AsideKind::kActs, &mon, other, effect, value);
  }

  // Makes `effect` the cause of what happens while it lives.
  class Acting {
   public:
    Acting(Turn& turn, Effect effect) : turn_(turn), outer_(turn.acting_) {
      turn.acting_ = effect;
    }
    Acting(const Acting&) = delete;
    Acting& operator=(const Acting&) = delete;
    ~Acting() { turn_.acting_ = outer_; }

   private:
    Turn& turn_;
    Effect outer_;
  };

  // Dice.
  virtual bool Chance(int num, int den) = 0;
  virtual int Pick(int count) = 0;
  virtual int PickWeighted(std::span<const int> weights) = 0;
  // The turns of a condition that the move in flight starts.
  virtual int PickTurns(int count) = 0;
  // Fastest first, with ties drawn.
  virtual void SortBySpeed(Battlers& battlers) = 0;

  // HP. These return the HP that moved; an amount under 1 counts as 1. While
  // odds are worked out, only whether that is 0 can be relied on, unless the
  // amount came from HpUpTo.
  virtual int Hurt(Battler& mon, int amount, Battler* source = nullptr) = 0;
  // A cost, which nothing prevents.
  virtual int PayHp(Battler& mon, int amount) = 0;
  virtual int Heal(Battler& mon, int amount, Battler* source = nullptr) = 0;
  // Past Heal Block and its like. It stays between 1 and the maximum.
  virtual void SetHp(Battler& mon, int hp) = 0;
  virtual void KnockOut(Battler& mon) = 0;
  // Harm that counts as a hit of its own move.
  virtual void HitItself(Battler& mon, int amount, const ActiveMove& move) = 0;
  // If it has no HP it faints now, ahead of those who already wait to.
  virtual void FaintFirst(Battler& mon) = 0;
  // Whether the amount that TakeDamage is about would take all of its HP.
  bool Lethal(const Battler& mon, int amount) const {
    return Uncertain(mon) ? uncertain_hp_->Lethal(mon, amount)
                          : amount >= mon.hp;
  }
  virtual void HurtItselfInConfusion(Battler& mon) = 0;
  virtual void PayRecoil(Battler& user, const ActiveMove& move, int damage) = 0;
  // Mind Blown's cost, if it is still owed.
  virtual void PayHalfHp(Battler& user, ActiveMove& move) = 0;

  // Stages.
  virtual bool Boost(Battler& mon, Boosts boosts, Battler* source) = 0;
  bool Boost(Battler& mon, Boosts boosts) { return Boost(mon, boosts, &mon); }
  void SetBoosts(Battler& mon, Boosts boosts) {
    mon.boosts = boosts;
    due_ |= kSpeeds | kOrder;
    Report(EventKind::kSetBoosts, &mon);
  }

  // Conditions.
  virtual bool Inflict(Battler& mon, Status status, Battler* source) = 0;
  // Replaces a status that it has: Rest.
  virtual bool ForceStatus(Battler& mon, Status status, Battler* source) = 0;
  // Makes it another at once, with no say for anyone.
  virtual void ReplaceStatus(Battler& mon, Status status) = 0;
  virtual bool Cure(Pokemon& mon) = 0;
  virtual bool Add(Battler& mon, Volatile id, Battler* source = nullptr) = 0;
  virtual bool Remove(Battler& mon, Volatile id) = 0;
  // Removes it without its End handler.
  virtual bool Erase(Battler& mon, Volatile id) = 0;
  virtual bool Add(Battler& mon, SlotCondition id, Battler& source) = 0;
  virtual bool Remove(Battler& mon, SlotCondition id) = 0;
  virtual bool Add(int side, SideCondition id, Battler& source) = 0;
  virtual bool Remove(int side, SideCondition id) = 0;
  virtual void SwapCourts() = 0;
  virtual bool Add(FieldCondition id, Battler& source) = 0;
  virtual bool Remove(FieldCondition id) = 0;
  virtual bool SetWeather(Weather weather, Battler& source) = 0;
  virtual bool ClearWeather() = 0;
  virtual void AnnounceWeatherChange() = 0;
  virtual bool SetTerrain(Terrain terrain, Battler& source) = 0;
  virtual bool ClearTerrain() = 0;

  // Items.
  virtual bool EatItem(Battler& mon, bool forced = false) = 0;
  // The effect of a berry that `mon` does not hold.
  virtual void Feed(Battler& mon, Item berry, Battler* source) = 0;
  virtual bool UseItem(Battler& mon) = 0;
  // It is gone without its effect, and Recycle brings it back if `recyclable`.
  virtual void SpendItem(Battler& mon, bool recyclable) = 0;
  // kNone if there is none, or if it stays.
  virtual Item TakeItem(Battler& mon, Battler& taker) = 0;
  // Undoes TakeItem.
  virtual void ReturnItem(Battler& mon, Item item) = 0;
  virtual bool GiveItem(Battler& mon, Item item) = 0;

  // Abilities, types and formes.
  virtual bool SetAbility(Battler& mon, Ability ability) = 0;
  virtual bool SwapAbilities(Battler& user, Battler& target) = 0;
  // Whether its ability is safe from the running effect, which it then shows.
  bool ShieldsAbility(const Battler& mon) {
    if (!Has(mon, Trait::kShieldsAbility)) return false;
    Mention(AsideKind::kRefused, &mon, nullptr, mon.ability);
    return true;
  }
  virtual void StartAbility(Battler& mon) = 0;
  virtual void EndAbility(Battler& mon) = 0;
  // Whether an ability that acts on the whole field has begun to let go.
  virtual void SetAbilityEnding(Battler& mon, bool ending) = 0;
  virtual void BreakIllusion(Battler& mon) = 0;
  virtual bool SetTypes(Battler& mon, Type first,
                        Type second = Type::kNone) = 0;
  virtual void ChangeForme(Battler& mon, Species forme,
                           FormeChange how = FormeChange::kUntilSwitch) = 0;
  virtual bool Transform(Battler& mon, Battler& model) = 0;
  // Stages and critical-hit bonuses.
  virtual void CopyBoosts(Battler& mon, const Battler& model) = 0;

  // Moves.
  virtual void CallMove(Battler& user, Move move,
                        const MoveCall& call = {}) = 0;
  // The user takes its turn now, after any transformation that it has chosen.
  virtual void MoveAtOnce(Battler& user, Move move, Battler& target) = 0;
  // From the check of reach on, for a move that was used earlier.
  virtual void LandMove(Battler& user, Battler& target, ActiveMove& move) = 0;
  // One hit, past all checks of the target, except in Gens 2 and 3.
  virtual void Unleash(Battler& user, Battler& target, ActiveMove& move) = 0;
  // The damage of a hit on something with `hp`; none if the move deals none.
  virtual std::optional<int> RollDamage(Battler& user, Battler& target,
                                        ActiveMove& move, int hp) = 0;
  virtual Battler* RandomTarget(Battler& user, MoveTarget kind) = 0;
  virtual int SpendPp(Battler& mon, Move move, int amount) = 0;

  // The queue.
  using Position::PendingMove;
  Action* PendingMove(const Battler& mon) {
    return mon.fainted() ? nullptr
                         : state_.queue.Find(ActionKind::kMove, mon.seat);
  }
  // Whether a move or a switch is still to come.
  virtual bool AnyoneWillAct() const = 0;
  virtual bool CancelMove(const Battler& mon) = 0;
  virtual void CancelActions(const Battler& mon) = 0;
  virtual void Promote(Action& action, Cue cue = Cue::kNone) = 0;
  virtual void Quash(Action& action) = 0;
  // It uses the move next, besides its own action.
  virtual void AddMove(Battler& mon, Move move, int location) = 0;
  // Its pending move becomes another.
  virtual void ReplaceMove(Battler& mon, Move move) = 0;
  // Its item hears ItemCheck once the running action is over.
  virtual void ScheduleItemCheck(Battler& mon) = 0;
  // Takes effect once the running move is over.
  virtual void SwapWithAlly(Battler& mon) = 0;

  // Sends an event about a move to its listeners, and says how it went.
  template <typename E>
  Outcome Run(Battler& user, Battler& target, ActiveMove& move) {
    if (!Hears(E::kHook, user, target)) return Outcome::kDone;
    E event(*this, user, target, move);
    return Send(event, &user, target).outcome;
  }
  // Likewise to the move's own handler.
  template <typename E>
  Outcome RunOwn(Battler& user, Battler& target, ActiveMove& move) {
    if (!Handles(move.id, E::kHook)) return Outcome::kDone;
    E event(*this, user, target, move);
    return SendTo(move.id, event, user).outcome;
  }
  // Sends an event that is only about `mon`.
  template <typename E>
  void Notify(Battler& mon) {
    if (!Hears(E::kHook, mon)) return;
    E event(*this);
    Send(event, mon);
  }
  // Sends a change to its listeners, and says whether they let it pass.
  template <typename E, typename... What>
  bool Propose(Battler& target, Battler* source, const What&... what) {
    if (!(source != nullptr ? Hears(E::kHook, *source, target)
                            : Hears(E::kHook, target))) {
      return true;
    }
    E event(*this, target, source, acting_, what...);
    return Send(event, source, target).ok();
  }

 protected:
  void SetSink(EventSink* sink) {
    sink_ = sink;
    mentioned_ = AsidesHeardBy(sink);
  }

 private:
  static AsideKinds AsidesHeardBy(const EventSink* sink) {
    return std::bit_cast<AsideKinds>(
        sink != nullptr && sink->HearsAsides() ? ~uint32_t{0} : 0);
  }
  [[gnu::cold, gnu::noinline]] void SendAside(AsideKind kind,
                                              const Pokemon* subject,
                                              const Pokemon* other,
                                              Effect effect, int value) {
    sink_->OnAside(
        {kind, subject ? subject->id : MonId::kNone,
         other ? other->id : MonId::kNone, effect, acting_, value, move_},
        state_);
  }

  EventSink* sink_;
  AsideKinds mentioned_;
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_TURN_H_
