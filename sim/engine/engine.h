// The one class that plays a battle. Each group of its functions has a file.

#ifndef POKEROUND_SIM_ENGINE_ENGINE_H_
#define POKEROUND_SIM_ENGINE_ENGINE_H_

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "mechanics/damage/damage.h"
#include "mechanics/rules/turn.h"
#include "sim/choice.h"
#include "sim/dice.h"

namespace pokeround::internal {

class Engine final : public Turn {
 public:
  Engine(const Rules& rules, State& state, Dice& dice, EventSink* sink)
      : Turn(rules, state, sink), dice_(dice) {}
  Engine(const Position& twin, State& state, Dice& dice, EventSink* sink)
      : Turn(twin, state, sink), dice_(dice) {}

  // course.cc: from one decision to the next.

  // The choices must be legal.
  void Play(const Choices& choices) {
    bool more = Submit(choices);
    while (more) more = RunNextAction();
  }
  // These say whether another action follows. Between them the state holds all
  // that there is to know, though its phase means nothing.
  bool Submit(const Choices& choices);
  bool RunNextAction();
  void PrepareDecision();

  bool Chance(int num, int den) override {
    return dice_.Chance(DrawKind::kOther, acting_, num, den);
  }
  int Pick(int count) override {
    return dice_.Uniform(DrawKind::kOther, acting_, count);
  }
  int PickWeighted(std::span<const int> weights) override {
    return dice_.Weighted(DrawKind::kOther, acting_, weights);
  }

  // queue.cc
  void SortBySpeed(Battlers& battlers) override;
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
  void HurtItselfInConfusion(Battler& mon) override;
  void PayRecoil(Battler& user, const ActiveMove& move, int damage) override;
  void PayHalfHp(Battler& user, ActiveMove& move) override;

  // conditions.cc
  using Turn::Boost;
  bool Boost(Battler& mon, Boosts boosts, Battler* source) override;
  void CopyBoosts(Battler& mon, const Battler& model) override;
  bool Inflict(Battler& mon, Status status, Battler* source) override;
  bool ForceStatus(Battler& mon, Status status, Battler* source) override;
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

  // moves.cc
  void CallMove(Battler& user, Move move, const MoveCall& call = {}) override;
  void MoveAtOnce(Battler& user, Move move, Battler& target) override;
  int SpendPp(Battler& mon, Move move, int amount) override;
  ActiveMove Resolve(Battler& user, Battler& target, Move move, Gimmick gimmick,
                     Cue cue = Cue::kNone);

  // targets.cc
  Battler* RandomTarget(Battler& user, MoveTarget kind) override;

  // attempts.cc
  void LandMove(Battler& user, Battler& target, ActiveMove& move) override;

  // hits.cc
  void Unleash(Battler& user, Battler& target, ActiveMove& move) override;
  std::optional<int> RollDamage(Battler& user, Battler& target,
                                ActiveMove& move, int hp) override;

  // rehearsal.cc: a move and an entry in pieces.

  // Whether a resolved move gets as far as its hits, if it does not miss.
  bool Approach(Battler& user, Battler& target, ActiveMove& move,
                bool own_conditions);
  // One hit, after which whoever it knocked out has 1 HP.
  void StrikeAndSpare(Battler& user, Battler& target, ActiveMove& move);
  // The Pokémon in this seat has been written over.
  void Reseat(const Battler& mon) { Refresh(mon); }
  // What its ability and item do on entry, of those with Trait::kStanding.
  void RunStandingEffects(Battler& mon);
  // All that its entry and its Terastallization, if it has the mark, do.
  void EnterAlone(Battler& mon);

 private:
  struct Fainting {
    Battler* mon;
    Battler* source;
    bool by_hit;
  };

  // What one hit has done to one target.
  struct Victim {
    enum Fate : uint8_t { kStruck, kSubstitute, kSpared, kFailed };
    Battler* mon;
    int damage;  // Negative if the hit dealt none, not even 0.
    Fate fate;
  };
  using Victims = SmallList<Victim, kSeats>;
  using Outcomes = std::array<Outcome, kSeats>;

  bool over() const { return state_.phase == Phase::kOver; }
  int BreakTie(int count) const override {
    return dice_.Uniform(DrawKind::kTie, {}, count);
  }

  // Puts each run of tied items, which are in seat order, in a drawn order.
  template <typename T, typename Tied>
  void DrawTies(T* first, T* last, Tied tied) {
    for (; last - first > 1; ++first) {
      int count = 1;
      while (first + count != last && tied(*first, first[count])) ++count;
      if (count == 1) continue;
      T* pick = first + BreakTie(count);
      std::rotate(first, pick, pick + 1);
    }
  }

  // Visits, fastest first, those on the field whose events are heard.
  template <typename Visit>
  void ForEachHeard(Hook hook, Visit visit) {
    if (!AnyoneHears(hook)) return;
    Battlers heard;
    ForEachActive([&](Battler& mon) {
      if (Hears(hook, mon)) heard.push_back(&mon);
    });
    if (heard.size() > 1) SortBySpeed(heard);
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
  void MentionTargets(AsideKind kind, const Battler& user,
                      const Battlers& targets) {
    if (!reporting()) [[likely]]
      return;
    int seats = 0;
    for (const Battler* target : targets) seats |= 1 << target->seat;
    Mention(kind, &user, targets.empty() ? nullptr : targets.back(), {}, seats);
  }
  void RunUpdate() {
    if (AnyoneHears(Hook::kUpdate)) UpdateAll();
  }

  // course.cc
  void UpdateAll();
  void StartBattle(const Choices& choices);
  bool Perform(const Action& action);
  bool SettleAction(ActionKind kind, Battler& actor,
                    const std::array<int, kSeats>& hp_before);
  bool AskForSwitches();
  void BeginTurn();
  void WorkOutLimits(Battler& mon);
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
  void RefreshSpeeds();
  void QueueChoices(const Choices& choices);
  void QueueOption(Battler& mon, const Option& option);
  Action PlanMove(Battler& mon, Move move, int location, Gimmick gimmick);
  ActionKind PreparationOf(const Action& move) const;
  void SetPriority(Action& action);
  void Schedule(Action action);
  void SortPair(Action* pair);
  void SortQueue(Action* first, Action* last);
  void ReorderQueue();

  // health.cc
  int TakeHit(Battler& mon, int amount, Battler* source,
              const ActiveMove* move);
  int LoseHp(Battler& mon, int amount, Battler* source, bool by_hit);
  void CheckHalfHp(Battler& mon, int hp_before) {
    if (Hears(Hook::kHalfHp, mon) && mon.HpAtMost(1, 2) &&
        2 * hp_before > mon.max_hp) {
      Notify<HalfHp>(mon);
    }
  }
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
  void ReplaceAbility(Battler& mon, Ability ability);
  void MakeJunior(Battler& mon);
  void RecomputeMaxHp(Pokemon& mon);
  void MegaEvolve(Battler& mon);
  void GoTera(Battler& mon);
  void NoteEvolved(Battler& mon, bool tera);

  // switching.cc
  void Switch(Battler& mon, MonId incoming, Exit exit, bool dragged);
  Pokemon Withdraw(Battler& mon);
  void Enter(Battler& mon, const Pokemon* replaced, bool dragged);
  void Arrive(Battler& first);
  void RunEntryEffects(Battlers& heard, int arriving);
  void DragIn(Battler& mon);
  void Revive(Battler& user, MonId id);
  void SwapSeats(int side);

  // moves.cc
  void RunMove(Battler& user, const Action& action, Effect origin = {});
  bool CommitToMove(Battler& user, Battler* target, const Action& action,
                    Move base, ActiveMove& move);
  void PowerUp(Battler& user, Battler& target, const ActiveMove& base,
               ActiveMove& move);
  Outcome UseMove(Battler& user, Battler* target, ActiveMove& move, Move paid,
                  bool z_power);
  Outcome ExecuteMove(Battler& user, Battler* target, ActiveMove& move,
                      Move paid, bool z_power);
  bool ShapeMove(Battler& user, Battler*& target, ActiveMove& move);
  void ApplyZPower(Battler& user, const ActiveMove& move);
  void PayForPressure(Battler& user, const Battlers& targets,
                      const ActiveMove& move, Move paid);
  void CopyDance(Battler& user, Move dance);

  // targets.cc
  Battler* ChosenTarget(Battler& user, const MoveData& move,
                        const Action& action);
  Battlers TargetsOf(Battler& user, Battler& target, ActiveMove& move);
  bool AboutToCharge(const Battler& user, const ActiveMove& move) const;

  // attempts.cc
  Outcome Prepare(Battler& user, Battler& target, ActiveMove& move);
  bool AttemptOnField(Battler& user, Battler& target, ActiveMove& move);
  bool Attempt(Battler& user, Battlers& targets, ActiveMove& move);
  bool InReach(Battler& user, Battler& target, const ActiveMove& move);
  bool Susceptible(Battler& user, Battler& target, const ActiveMove& move);
  bool Connects(Battler& user, Battler& target, ActiveMove& move,
                bool first_hit);
  void BreakProtection(Battler& target);

  // hits.cc
  int CountHits(const Battler& user, const ActiveMove& move);
  int DrawRoll(const Hit& hit, const Battler& target, int hp);
  bool RunHits(Battler& user, const Battlers& targets, ActiveMove& move);
  bool PassCheckpoint(const Battler& target, const ActiveMove& move);
  void ConcludeHits(Battler& user, const Victims& victims, ActiveMove& move,
                    int hits, bool split);
  bool Strike(Battler& user, std::span<Victim> victims, ActiveMove& move);
  void DealDamage(Battler& user, std::span<Victim> victims, ActiveMove& move);
  void ReactToDamage(Battler& user, std::span<Victim> victims,
                     ActiveMove& move);

  // move_effects.cc
  Outcome ApplyToTarget(Battler& user, Battler& target, ActiveMove& move);
  void ApplyPrimaryEffects(Battler& user, std::span<Victim> victims,
                           ActiveMove& move);
  void ApplyToUser(Battler& user, Battler& target, ActiveMove& move);
  void ApplyAddedEffects(Battler& user, const Victim& victim, ActiveMove& move);
  void ForceOut(Battler& user, Victim& victim, const ActiveMove& move);

  Dice& dice_;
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
    outcomes[listener.index] = event.outcome;
  }
  return outcomes;
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_ENGINE_ENGINE_H_
