// The one class that plays a battle. Each group of its functions has a file.
// Only a Stepper can make one, and stepper.h says what it asks of it.

#ifndef POKEROUND_SIM_ENGINE_ENGINE_H_
#define POKEROUND_SIM_ENGINE_ENGINE_H_

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "mechanics/damage/damage.h"
#include "mechanics/rules/move_order.h"
#include "mechanics/rules/turn.h"
#include "sim/choice.h"
#include "sim/dice.h"
#include "sim/engine/victims.h"

namespace pokeround::internal {

using MoveTargets = EnumSet<MoveTarget, uint32_t>;
inline constexpr MoveTargets kAtUser = {
    MoveTarget::kSelf,     MoveTarget::kAll,
    MoveTarget::kAllySide, MoveTarget::kAllyTeam,
    MoveTarget::kAllies,   MoveTarget::kAdjacentAllyOrSelf};

class Engine final : public Turn {
 public:
  // course.cc
  bool Submit(const Choices& choices);
  bool RunNextAction();
  void RunToDecision();
  void PrepareDecision();

  bool Chance(int num, int den) override {
    return dice_->Chance(DrawKind::kOther, acting_, num, den);
  }
  int Pick(int count) override {
    return dice_->Uniform(DrawKind::kOther, acting_, count);
  }
  int PickTurns(int count) override {
    return dice_->Uniform(KindOfHitsDraw(), acting_, count);
  }
  int PickWeighted(std::span<const int> weights) override {
    return dice_->Weighted(DrawKind::kOther, acting_, weights);
  }

  // queue.cc
  void SortBySpeed(Battlers& battlers) override { OrderBySpeed(battlers); }
  bool AnyoneWillAct() const override;
  bool CancelMove(const Battler& mon) override;
  void CancelActions(const Battler& mon) override;
  void Promote(Action& action, Cue cue = Cue::kNone) override;
  void Quash(Action& action) override;
  void AddMove(Battler& mon, Move move, int location) override;
  void ReplaceMove(Battler& mon, Move move) override;
  void ScheduleItemCheck(Battler& mon) override;

  // health.cc
  int Hurt(Battler& mon, int amount, Battler* source = nullptr) override;
  int PayHp(Battler& mon, int amount) override;
  int Heal(Battler& mon, int amount, Battler* source = nullptr) override;
  void SetHp(Battler& mon, int hp) override;
  void KnockOut(Battler& mon) override;
  void HitItself(Battler& mon, int amount, const ActiveMove& move) override;
  void FaintFirst(Battler& mon) override;
  void HurtItselfInConfusion(Battler& mon) override;
  void PayRecoil(Battler& user, const ActiveMove& move, int damage) override;
  void PayHalfHp(Battler& user, ActiveMove& move) override;

  // conditions.cc
  using Turn::Boost;
  bool Boost(Battler& mon, Boosts boosts, Battler* source) override;
  void CopyBoosts(Battler& mon, const Battler& model) override;
  bool Inflict(Battler& mon, Status status, Battler* source) override;
  bool ForceStatus(Battler& mon, Status status, Battler* source) override;
  void ReplaceStatus(Battler& mon, Status status) override;
  bool Cure(Pokemon& mon) override;
  bool Add(Battler& mon, Volatile id, Battler* source = nullptr) override;
  bool Remove(Battler& mon, Volatile id) override;
  bool Erase(Battler& mon, Volatile id) override;

  // field.cc
  bool Add(Battler& mon, SlotCondition id, Battler& source) override;
  bool Remove(Battler& mon, SlotCondition id) override;
  bool Add(int side, SideCondition id, Battler& source) override;
  bool Remove(int side, SideCondition id) override;
  void SwapCourts() override;
  bool Add(FieldCondition id, Battler& source) override;
  bool Remove(FieldCondition id) override;
  bool SetWeather(Weather weather, Battler& source) override;
  bool ClearWeather() override;
  void AnnounceWeatherChange() override;
  bool SetTerrain(Terrain terrain, Battler& source) override;
  bool ClearTerrain() override;

  // items.cc
  bool EatItem(Battler& mon, bool forced = false) override;
  void Feed(Battler& mon, Item berry, Battler* source) override;
  bool UseItem(Battler& mon) override;
  void SpendItem(Battler& mon, bool recyclable) override;
  Item TakeItem(Battler& mon, Battler& taker) override;
  void ReturnItem(Battler& mon, Item item) override;
  bool GiveItem(Battler& mon, Item item) override;

  // formes.cc
  bool SetAbility(Battler& mon, Ability ability) override;
  bool SwapAbilities(Battler& user, Battler& target) override;
  void StartAbility(Battler& mon) override;
  void EndAbility(Battler& mon) override;
  void SetAbilityEnding(Battler& mon, bool ending) override;
  void BreakIllusion(Battler& mon) override;
  bool SetTypes(Battler& mon, Type first, Type second = Type::kNone) override;
  void ChangeForme(Battler& mon, Species forme,
                   FormeChange how = FormeChange::kUntilSwitch) override;
  bool Transform(Battler& mon, Battler& model) override;

  // switching.cc
  void SwapWithAlly(Battler& mon) override { swapping_ = &mon; }

  // flight.cc
  void CallMove(Battler& user, Move move, const MoveCall& call = {}) override;
  ActiveMove Resolve(Battler& user, Battler& target, Move move, Gimmick gimmick,
                     Cue cue = Cue::kNone);

  // moves.cc
  void MoveAtOnce(Battler& user, Move move, Battler& target) override;
  int SpendPp(Battler& mon, Move move, int amount) override;

  // targets.cc
  Battler* RandomTarget(Battler& user, MoveTarget kind) override;

  // volley.cc
  void LandMove(Battler& user, Battler& target, ActiveMove& move) override;
  void Unleash(Battler& user, Battler& target, ActiveMove& move) override;

  // hits.cc
  std::optional<int> RollDamage(Battler& user, Battler& target,
                                ActiveMove& move, int hp) override;

  // rehearsal.cc
  bool Approach(Battler& user, Battler& target, ActiveMove& move,
                bool own_conditions);
  void StrikeAndSpare(Battler& user, Battler& target, ActiveMove& move);
  void RunStandingEffects(Battler& mon);
  void EnterAlone(Battler& mon);

 private:
  friend class Stepper;
  template <Track>
  class Flight;
  template <Track, typename Victims>
  class Volley;

  // `from` is the rules, or a position with an equal state.
  template <typename From>
  Engine(const From& from, State& state, Dice& dice, EventSink* sink)
      : Turn(from, state, sink), dice_(&dice) {}

  struct Fainting {
    Battler* mon;
    Battler* source;
    bool by_hit;
  };

  struct KnownSpeed {
    uint64_t inputs = 0;
    int key = 0;
  };
  using Outcomes = std::array<Outcome, kSeats>;

  bool over() const { return state_.phase == Phase::kOver; }
  // In Gens 1 and 2, what a hit itself draws counts as an added effect.
  DrawKind KindOfHitsDraw() const {
    return generation_ <= 2 && move_ != nullptr && move_->hit != 0
               ? DrawKind::kSecondary
               : DrawKind::kOther;
  }
  // Calls `act` with this game's track as its template argument.
  template <typename Act>
  [[gnu::always_inline]] decltype(auto) OnTrack(Act act) {
    if (generation_ >= 5) [[likely]]
      return act.template operator()<Track::kSinceGen5>();
    if (generation_ >= 3) return act.template operator()<Track::kGens3And4>();
    if (generation_ == 2) return act.template operator()<Track::kGen2>();
    return act.template operator()<Track::kGen1>();
  }
  // Lets the compiler drop the tests for what the track's games do not have.
  template <Track kTrack>
  [[gnu::always_inline]] void AssumeTrack() const {
    const int generation = generation_;
    const bool doubles = doubles_;
    if constexpr (kTrack == Track::kSinceGen5) {
      __builtin_assume(generation >= 5);
    } else if constexpr (kTrack == Track::kGens3And4) {
      __builtin_assume(generation >= 3);
      __builtin_assume(generation <= 4);
    } else {
      __builtin_assume(generation == (kTrack == Track::kGen1 ? 1 : 2));
      __builtin_assume(!doubles);
    }
  }
  int BreakTie(int count) const override {
    return dice_->Uniform(DrawKind::kTie, {}, count);
  }

  // Puts each run of tied items, which are in seat order, in a drawn order.
  // Says whether there was one.
  template <typename T, typename Tied>
  bool DrawTies(T* first, T* last, Tied tied) {
    bool any = false;
    for (; last - first > 1; ++first) {
      int count = 1;
      while (first + count != last && tied(*first, first[count])) ++count;
      if (count == 1) continue;
      any = true;
      T* pick = first + BreakTie(count);
      std::rotate(first, pick, pick + 1);
    }
    return any;
  }

  // Those on the field whose events are heard.
  Battlers Hearing(Hook hook) const {
    Battlers heard;
    ForEachActive([&](Battler& mon) {
      if (Hears(hook, mon)) heard.push_back(&mon);
    });
    return heard;
  }
  // Visits them, fastest first.
  template <typename Visit>
  void ForEachHeard(Hook hook, Visit visit) {
    if (!AnyoneHears(hook)) return;
    Battlers heard = Hearing(hook);
    if (heard.size() > 1) OrderBySpeed(heard);
    for (Battler* mon : heard) visit(*mon);
  }
  template <typename E>
  void NotifyAll() {
    ForEachHeard(E::kHook, [&](Battler& mon) { Notify<E>(mon); });
  }
  // Tells `effect` alone of a change whose cause is the running effect.
  template <typename E, typename Id>
  bool Tell(Id effect, Battler& mon, Battler* source) {
    if (!Handles(effect, E::kHook)) return true;
    E event(*this, mon, source, acting_);
    return SendTo(effect, event, mon).ok();
  }
  template <typename E, typename Id>
  bool Tell(Id effect, Battler& mon) {
    E event(*this);
    return SendTo(effect, event, mon).ok();
  }
  // One sorted event for several targets.
  template <typename E>
  Outcomes RunOnEach(Battler& user, const Battlers& targets, ActiveMove& move);
  template <typename E>
  Outcome RunBoth(Battler& user, Battler& target, ActiveMove& move) {
    const Outcome own = RunOwn<E>(user, target, move);
    return own == Outcome::kDone ? Run<E>(user, target, move) : own;
  }
  // Whoever hears of a move may edit it, so its plan then has to allow for
  // that.
  template <Track kTrack, typename E>
  Outcome RunAndReplan(Battler& user, Battler& target, ActiveMove& move,
                       Plan& plan);
  bool ForcesSheerly(const Battler& user, const ActiveMove& move) const {
    return move.sheer_force && Has(user, Trait::kDropsAddedEffects);
  }
  void MentionTargets(AsideKind kind, const Battler& user,
                      const Battlers& targets) {
    if (!Mentions(kind)) [[likely]]
      return;
    int seats = 0;
    for (const Battler* target : targets) seats |= 1 << target->seat;
    Mention(kind, &user, targets.empty() ? nullptr : targets.back(), {}, seats);
  }
  void RunUpdate() {
    if (AnyoneHears(Hook::kUpdate) && (due_ & kUpdate) != 0) UpdateAll();
  }

  // course.cc
  void UpdateAll();
  void StartBattle(const Choices& choices);
  template <Track kTrack>
  bool SubmitOn(const Choices& choices);
  template <Track kTrack>
  bool RunNextActionOn();
  template <Track kTrack>
  [[gnu::noinline]] void RunToDecisionOn();
  template <Track kTrack>
  [[gnu::always_inline]] inline bool Perform(const Action& action);
  template <Track kTrack>
  bool SettleAction(ActionKind kind, Battler& actor);
  bool Unsettled() const;
  bool SettleDisturbances();
  void NoteHpAgainstHalf(const Action& action);
  void CheckEveryHalfHp(ActionKind kind);
  void ReplaceTheFainted();
  bool AnyoneLeaves() const;
  bool AskForSwitches();
  template <Track kTrack>
  [[gnu::always_inline]] inline void BeginTurn();
  template <Track kTrack>
  [[gnu::always_inline]] inline void BeginTurnOf(Battler& mon);
  void WorkOutLimits(Battler& mon);
  Move LockOf(const Battler& mon) const;
  bool Trapped(const Battler& mon) const;
  void ClearMove(bool remember);

  // endless_battle.cc
  // At the start of a turn. Says whether the clause has ended the battle.
  bool EndEndlessBattle();

  // end_of_turn.cc
  void EndTurn();
  void AddTimer(Effect effect, Battler& holder, int speed,
                Listeners& out) const;
  void GatherEndOfTurn(Battler& mon, Listeners& out) const;
  bool Tick(Effect effect, Battler& holder);
  bool StillHolds(const Listener& listener) const;

  // queue.cc
  static constexpr uint32_t kEverySeat = (1 << kSeats) - 1;  // In `due_`.
  void Done(uint32_t work) { due_ = (due_ & ~work) | always_due_; }
  int SpeedKeyOf(const Battler& mon);
  void RefreshSpeeds() {
    if ((due_ & kSpeeds) != 0) RefreshDueSpeeds();
  }
  void RefreshDueSpeeds();
  bool OrderBySpeed(Battlers& battlers);
  template <Track kTrack>
  void QueueChoices(const Choices& choices);
  template <Track kTrack>
  [[gnu::always_inline]] inline void QueueOption(Battler& mon,
                                                 const Option& option);
  Action PlanMove(Battler& mon, Move move, int location, Gimmick gimmick);
  ActionKind PreparationOf(const Action& move) const;
  void SetPriority(Action& action) {
    const MovePlan& plan = PlanOf(action.move);
    if (action.flags.empty() && !plan.own_priority &&
        !AnyoneHears(Hook::kPriority)) {
      action.priority = plan.priority;
    } else {
      AskForPriority(action);
    }
  }
  void AskForPriority(Action& action);
  void Schedule(Action action);
  void SortPair(Action* pair);
  void SortQueue(Action* first, Action* last);
  void ReorderQueue();

  // health.cc
  int TakeHit(Battler& mon, int amount, Battler* source,
              const ActiveMove* move);
  int ShareOf(int amount, Fraction share) const {
    const int64_t num = int64_t{amount} * share.num;
    return static_cast<int>(generation_ >= 5 ? RoundHalfUp(num, share.den)
                                             : RoundDown(num, share.den));
  }
  Fraction SharePassedOn(const Battler& user, const ActiveMove& move) const;
  int LoseUncertainHp(Battler& mon, int amount, const Battler* source,
                      const ActiveMove* move);
  int LoseHp(Battler& mon, int amount, Battler* source, const ActiveMove* move);
  void PutHp(Pokemon& mon, int hp);
  int HighestHp(const Battler& mon) const {
    return Uncertain(mon) ? uncertain_hp_->Highest(mon) : mon.hp;
  }
  // Its HP, as far as CheckHalfHp will need to know it.
  int HpAgainstHalf(const Battler& mon) const {
    if (Uncertain(mon) && AnyoneHears(Hook::kHalfHp)) {
      // The end of Dynamax moves the half.
      if (mon.dynamaxed()) return Hp(mon);
      return HpAtMost(mon, 1, 2) ? 0 : mon.max_hp;
    }
    return mon.hp;
  }
  void CheckHalfHp(Battler& mon, int hp_before) {
    if (Hears(Hook::kHalfHp, mon) && 2 * hp_before > mon.max_hp &&
        HpAtMost(mon, 1, 2)) {
      Notify<HalfHp>(mon);
    }
  }
  void CheckHalfHpAfterHits(Battler& mon, int damage);
  // Says whether the battle is over.
  bool ResolveFaints(bool check_winner = true) {
    if (!fainting_.empty()) FaintAll(check_winner);
    return over();
  }
  void FaintAll(bool check_winner);
  void FaintOne(const Fainting& fainting);
  bool CheckWinner(const Battler* last_to_faint);
  void Finish(Winner winner);

  // items.cc
  bool HoldsActingItem(const Battler& mon) const;
  void SetItem(Battler& mon, Item item);

  // formes.cc
  bool KeepsAbility(const Battler& mon);
  void TakeOlderShape(Battler& mon, const Battler& model);
  void ReplaceAbility(Battler& mon, Ability ability);
  void MakeJunior(Battler& mon);
  void RecomputeMaxHp(Pokemon& mon);
  void MegaEvolve(Battler& mon);
  void GoTera(Battler& mon);
  void NoteEvolved(Battler& mon, bool tera);

  // switching.cc
  void Switch(Battler& mon, MonId incoming, Exit exit, bool dragged);
  void Withdraw(const Battler& mon, Pokemon& left) const;
  void Exchange(Battler& mon, Pokemon& benched);
  void PassOn(Battler& mon, Pokemon& benched, Exit exit);
  void Enter(Battler& mon, const Pokemon* replaced, bool dragged);
  void Arrive(Battler& first);
  void RunEntryEffects(Battlers& heard, int arriving);
  void DragIn(Battler& mon);
  void Revive(Battler& user, MonId id);
  void SwapSeats(int side);

  // flight.cc
  void TakeMoveAction(Battler& user, const Action& action, Effect origin = {}) {
    OnTrack([&]<Track kTrack>() {
      TakeMoveActionOn<kTrack>(user, action, origin);
    });
  }
  template <Track kTrack>
  void TakeMoveActionOn(Battler& user, const Action& action, Effect origin);
  template <Track kTrack>
  void FlyCalled(Battler& user, Battler* target, ActiveMove& move, Move paid);

  // moves.cc
  void PayForPressure(Battler& user, const Battlers& targets,
                      const ActiveMove& move, Move paid);
  void FollowBaseType(Battler& user, Battler& target, Move listed,
                      ActiveMove& move);
  void GrantZEffect(Battler& user, const ActiveMove& move);
  void MoveOutOfTurn(Battler& user, Move move, const Battler& target,
                     Effect origin);
  void ShareDance(Battler& user, Move dance);

  // targets.cc
  Battler* ChosenTarget(Battler& user, const MoveData& move,
                        const Action& action);
  void FindTargets(Battler& user, Battler& target, ActiveMove& move,
                   Battlers& targets);
  bool AboutToCharge(const Battler& user, const ActiveMove& move) const;

  // volley.cc. These say whether the move has worked.
  template <Track kTrack>
  bool FireAtOne(Battler& user, Battler& target, ActiveMove& move, Plan plan);
  template <Track kTrack>
  bool FireAtSeveral(Battler& user, const Battlers& targets, ActiveMove& move,
                     Plan plan);
  template <Track kTrack>
  bool HitOneOn(Battler& user, Victim& victim, ActiveMove& move);
  bool HitOne(Battler& user, Victim& victim, ActiveMove& move);
  bool TakeEffectOnField(Battler& user, Battler& target, ActiveMove& move);

  // gates.cc
  bool InReach(Battler& user, Battler& target, const ActiveMove& move);
  // Reports it if so.
  bool Immune(const Battler& target, bool immune);
  bool Exempt(const Battler& user, const Battler& target,
              const ActiveMove& move) const;
  bool Connects(Battler& user, Battler& target, ActiveMove& move,
                bool first_hit);
  void BreakProtection(Battler& target);

  // hits.cc
  int CountHits(const Battler& user, const ActiveMove& move);
  bool StaysAwakeFor(const Battler& user, const ActiveMove& move) const;
  bool PassCheckpoint(const Battler& target, const ActiveMove& move);
  int DrawRoll(const Hit& hit, const Battler& target, int hp);
  Hit ExpectHit(Battler& user, Battler& target, ActiveMove& move, int power,
                int critical_odds);
  int RollOnGameBoy(Battler& user, Battler& target, ActiveMove& move, int hp,
                    int power, bool all_at_once);
  int Roll(Battler& user, Battler& target, ActiveMove& move, int hp,
           bool all_at_once);
  int RollAgainstHp(Battler& user, Battler& target, ActiveMove& move);
  void ReportHit(const Battler& user, const Battler& target,
                 const ActiveMove& move, const Hit& hit);
  void Drain(Battler& user, Battler& target, const ActiveMove& move,
             int damage);

  // move_effects.cc
  bool ApplyEssentials(Battler& user, Battler& target, const ActiveMove& move);
  Outcome ApplyPrimaryEffects(Battler& user, const Victim& victim,
                              ActiveMove& move, bool may_leave);
  void LeaveAfter(Battler& user, Move move);
  void ApplySelfEffects(Battler& user, Battler& target, ActiveMove& move);
  void ApplySecondaries(Battler& user, const Victim& victim, ActiveMove& move);
  void ApplySecondary(Battler& user, Battler& target, ActiveMove& move,
                      const Secondary& effect);
  bool Phaze(Battler& user, Battler& target);

  // older_games.cc
  void SetOlderBrackets();
  void CutTurnShort();
  void BeginOlderTurn();
  void VacateSeat(Battler& mon, bool passing);
  void SwitchInOlderGame(Battler& mon, Pokemon& benched, Exit exit,
                         bool dragged);
  void ArriveAlone(Battler& mon, bool dragged);
  static void GroupByPokemon(Listeners& listeners);
  void PayForOlderPressure(Battler& user, const Battlers& targets,
                           const ActiveMove& move, Move paid);
  void NoteBlow(const Battler& user, const Battler& target, Move move);
  void ApplyKingsRock(Battler& user, const Victim& victim,
                      const ActiveMove& move);

  // game_boy.cc
  void Select(const Battler& mon, Move move);
  Move SelectInGen1(Battler& mon, int slot, Move move);
  void PayAtCursor(Battler& user, ActiveMove& move);
  void RecordUseInGen1(Battler& user, const ActiveMove& move);
  void ForgetDamage(const ActiveMove& move);
  void ForgetCaller(Battler& user);
  bool ConnectsOnGameBoy(Battler& user, Battler& target, ActiveMove& move);
  bool AddedEffectComesUp(const ActiveMove& move, int percent,
                          bool confuses = false);
  void ApplyGameBoySecondaries(Battler& user, const Victim& victim,
                               ActiveMove& move);
  void RunOwnResidual(Battler& mon, bool on_entry = false);
  void ArriveOnGameBoy(Battler& mon, bool dragged);
  bool NobodyCanWin() const;

  Dice* dice_;
  // Else nothing that a handler has answered is taken to hold a second time.
  const bool built_in_ = rules_.all_built_in();
  const uint32_t always_due_ = built_in_ ? 0 : kEverything;
  bool queue_sorted_ = false;  // With no tie, by the Speeds that it holds.
  std::array<KnownSpeed, kSeats> speeds_;
  // Before an arrival or the end of a turn, if anyone may hear of HalfHp.
  std::array<int, kSeats> hp_before_ = {};
  SmallList<Fainting, kSeats> fainting_;
  // The move in flight outlives its use, as Mold Breaker lasts through a drag.
  ActiveMove chosen_move_, called_move_;
  Battler* latest_target_ = nullptr;  // Where Dancer aims.
  Battler* swapping_ = nullptr;
  int call_depth_ = 0;
};

template <typename E>
Engine::Outcomes Engine::RunOnEach(Battler& user, const Battlers& targets,
                                   ActiveMove& move) {
  Outcomes outcomes;
  outcomes.fill(Outcome::kDone);
  if (targets.size() == 1) {
    outcomes[0] = Run<E>(user, *targets[0], move);
    return outcomes;
  }
  Listeners listeners;
  GatherForEach(E::kHook, user, targets, listeners);
  for (const Listener& listener : listeners) {
    if (outcomes[listener.index] != Outcome::kDone || !Works(listener))
      continue;
    E event(*this, user, *targets[listener.index], move);
    Call(listener, event);
    outcomes[listener.index] = Sent(event).outcome;
  }
  return outcomes;
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_ENGINE_ENGINE_H_
