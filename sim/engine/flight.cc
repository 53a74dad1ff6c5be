// The steps of a move that concern its user: up to the moment when it has
// targets, and once it is done with them. volley.cc has those in between.

#include <algorithm>
#include <memory>

#include "mechanics/rules/gimmicks.h"
#include "mechanics/rules/queries.h"
#include "sim/engine/engine.h"
#include "sim/engine/track.h"

namespace pokeround::internal {
namespace {

// Chains of moves that call moves end here at the latest.
constexpr int kMaxCallDepth = 8;

Effect OriginOf(Cue cue) {
  constexpr Move kMoves[] = {Move::kNone, Move::kRound, Move::kFirePledge,
                             Move::kGrassPledge, Move::kWaterPledge};
  return cue == Cue::kNone ? Effect() : kMoves[static_cast<int>(cue)];
}

}  // namespace

// One use of one move.
template <Track kOfGame>
class Engine::Flight {
 public:
  using enum MoveStep;
  static constexpr Track kTrack = kOfGame;

  // `paid` is the move in the user's slot. Only a move that is its user's own
  // has an `action`.
  Flight(Engine& engine, Battler& user, Battler* target, ActiveMove& move,
         Move paid, const Action* action = nullptr)
      : engine_(engine),
        user_(user),
        move_(move),
        action_(action),
        paid_(paid),
        first_aim_(target != nullptr ? *target : user),
        target_(target),
        plan_(engine.PlanOf(move.id).steps |
              (move.powered() ? kOpenToEdits<kTrack> : 0)) {}

  Plan plan() const { return plan_; }
  [[gnu::always_inline]] void AssumeTrack() const {
    engine_.AssumeTrack<kTrack>();
  }

  // From launch to follow-through.
  [[gnu::always_inline]] void Fly() {
    user_.result_this_turn = Outcome::kNone;
    if (RunPhase<MovePhase::kLaunch>(*this) && HasTargets()) {
      outcome_ = Fire() ? Outcome::kDone : Outcome::kFailed;
      RunPhase<MovePhase::kFollowThrough>(*this);
    }
    // A move that it has called has the last word.
    if (user_.result_this_turn == Outcome::kNone && user_.on_field())
      user_.result_this_turn = outcome_;
  }

  // Readiness.

  POKEROUND_STEP Do(At<kAble>) {
    const Outcome able = Ask<BeforeMove>(first_aim_);
    if (able != Outcome::kDone) {
      Ask<MoveAborted>(first_aim_);
      return Abort(able);
    }
    // A recharge is queued as Struggle, and a copied dance may have taken it.
    const bool recharged =
        paid_ == Move::kStruggle && user_.locked_move == Move::kStruggle;
    return !recharged || Abort(Outcome::kFailed);
  }

  POKEROUND_STEP Do(At<kAbleOrResidual>) {
    const Outcome able = Ask<BeforeMove>(first_aim_);
    if (able == Outcome::kDone) return true;
    Ask<MoveAborted>(first_aim_);
    engine_.RunOwnResidual(user_);
    return Abort(able);
  }

  POKEROUND_STEP Do(At<kSelection>) {
    auto& marks = engine_.state_.older.marks;
    if (marks[user_.seat].Has(SeatMark::kNoSelection)) {
      engine_.RunOwnResidual(user_);
      return Abort(Outcome::kFailed);
    }
    marks[first_aim_.seat].Remove(SeatMark::kBrokenSubstitute);
    return true;
  }

  POKEROUND_STEP Do(At<kCommit>) {
    return AskMove<CommitMove>(first_aim_) == Outcome::kDone ||
           Abort(Outcome::kFailed);
  }

  POKEROUND_STEP Do(At<kPayPp>) {
    if (move_.danced) {
      dances_freely_ = !user_.Has(Volatile::kLockedMove);
      return true;
    }
    if (engine_.LockOf(user_) != Move::kNone) {
      move_.origin = Volatile::kLockedMove;
    } else if (engine_.SpendPp(user_, paid_, 1) == 0 &&
               move_.id != Move::kStruggle) {
      engine_.Report(EventKind::kCant, &user_, move_.id);
      return Abort(Outcome::kFailed);
    }
    user_.last_move = move_.id;
    user_.last_max_base = move_.max_base;
    user_.last_target = action_->target;
    user_.flags.Set(Flag::kLastMoveWasZ, move_.Has(kZMove));
    return true;
  }

  POKEROUND_STEP Do(At<kPayAtCursor>) {
    engine_.PayAtCursor(user_, move_);
    return true;
  }

  POKEROUND_STEP Do(At<kForgetCaller>) {
    engine_.ForgetCaller(user_);
    return true;
  }

  POKEROUND_STEP Do(At<kPowerUp>) {
    if (spends_z_power()) {
      engine_.BreakIllusion(user_);
      engine_.side(user_).flags.Add(SideFlag::kUsedZMove);
      engine_.Report(EventKind::kZPower, &user_);
    }
    if (spends_z_power() || action_->Is(ActionFlag::kMaxMove)) {
      engine_.FollowBaseType(user_, first_aim_, paid_, move_);
      plan_ = engine_.PlanOf(move_.id).steps | kOpenToEdits<kTrack>;
    }
    return true;
  }

  // Launch.

  POKEROUND_STEP Do(At<kAim>) {
    if (engine_.Handles(move_.id, Hook::kChooseTarget)) [[unlikely]] {
      ChooseTarget event(engine_, user_, user_, move_);
      if (engine_.SendTo(move_.id, event, user_).chosen != nullptr)
        target_ = event.chosen;
    }
    const bool at_itself = move_.target == MoveTarget::kSelf ||
                           move_.target == MoveTarget::kAllies;
    target_ = at_itself ? &user_ : target_;
    engine_.SetMove(&move_, &user_);
    move_.aimless = target_ == nullptr;
    engine_.latest_target_ = &subject();
    return true;
  }

  POKEROUND_STEP Do(At<kOwnShape>) {
    const MoveTarget listed = move_.target;
    AskMove<ModifyType>(subject());
    AskMove<ModifyMove>(subject());
    if (move_.target != listed)
      target_ = engine_.RandomTarget(user_, move_.target);
    return true;
  }

  POKEROUND_STEP Do(At<kShape>) {
    Ask<ModifyType>(subject());
    const bool allowed = Ask<ModifyMove>(subject()) == Outcome::kDone;
    if (user_.on_field()) {
      user_.last_move_type = move_.Has(kZMove) && !move_.is_status()
                                 ? engine_.dex_[move_.id].type
                                 : move_.type;
    }
    return allowed && !user_.fainted();
  }

  POKEROUND_STEP Do(At<kRecordUse>) {
    engine_.RecordUseInGen1(user_, move_);
    return true;
  }

  POKEROUND_STEP Do(At<kAnnounce>) {
    if (!engine_.reporting()) return true;
    const Acting origin(engine_, move_.origin);
    engine_.Report(EventKind::kMove, &user_, move_.id, 0, target_);
    return true;
  }

  POKEROUND_STEP Do(At<kZEffect>) {
    if (spends_z_power() && move_.is_status())
      engine_.GrantZEffect(user_, move_);
    return true;
  }

  POKEROUND_STEP Do(At<kFindTargets>) {
    if (target_ == nullptr) return Fail();
    if (engine_.AnyoneHears(Hook::kRedirect)) plan_ |= kOpenToEdits<kTrack>;
    engine_.FindTargets(user_, *target_, move_, targets_);
    engine_.MentionTargets(AsideKind::kTargets, user_, targets_);
    if (!targets_.empty()) target_ = targets_.back();
    return true;
  }

  POKEROUND_STEP Do(At<kPressure>) {
    if constexpr (kTrack != Track::kSinceGen5) {
      // Gen 4 takes a move that Quick Claw has hastened for the item's doing.
      if (action_ == nullptr || !action_->Is(ActionFlag::kQuick) ||
          user_.item != Item::kQuickClaw) {
        engine_.PayForOlderPressure(user_, targets_, move_, paid_);
      }
      return true;
    }
    const auto& foes = engine_.state_.sides[1 - user_.side()].active;
    if (engine_.Has(foes[0], Trait::kPressure) ||
        engine_.Has(foes[1], Trait::kPressure)) [[unlikely]] {
      engine_.PayForPressure(user_, targets_, move_, paid_);
    }
    return true;
  }

  POKEROUND_STEP Do(At<kCharge>) {
    const Outcome tried = AskMove<TryMove>(*target_);
    return tried == Outcome::kDone || Tried(tried);
  }

  POKEROUND_STEP Do(At<kForbid>) { return Tried(Ask<TryMove>(*target_)); }

  POKEROUND_STEP Do(At<kNeedTargets>) { return HasTargets(); }

  POKEROUND_STEP Do(At<kForgetDamage>) {
    engine_.ForgetDamage(move_);
    return true;
  }

  POKEROUND_STEP Do(At<kSelfDestruct>) {
    if (move_.Has(kFaintsUser)) engine_.KnockOut(user_);
    return true;
  }

  // Follow-through.

  POKEROUND_STEP Do(At<kFinalBoost>) {
    if (worked() && move_.final_self_boosts.any())
      engine_.Boost(user_, move_.final_self_boosts);
    return true;
  }

  POKEROUND_STEP Do(At<kAfterAttack>) {
    const bool heard = engine_.Handles(move_.id, Hook::kAfterAttack) ||
                       engine_.AnyoneHears(Hook::kAfterAttack);
    if (heard && worked() && !engine_.ForcesSheerly(user_, move_) &&
        !move_.Has(kFutureMove)) {
      AtUsersCost(
          [&] { engine_.RunBoth<AfterAttack>(user_, *target_, move_); });
    }
    return true;
  }

  POKEROUND_STEP Do(At<kCrash>) {
    if (!worked()) AtUsersCost([&] { AskMove<MoveFailed>(*target_); });
    return true;
  }

  // The close. What counts here is the last move that it has led to.

  POKEROUND_STEP Do(At<kAfterMove>) {
    last_ = &LastMove();
    engine_.state_.field.last_success = worked() ? last_->id : Move::kNone;
    engine_.RunBoth<AfterMove>(user_, first_aim_, *last_);
    return true;
  }

  POKEROUND_STEP Do(At<kOwnAfterMove>) {
    AskMove<AfterMove>(first_aim_);
    target_ = &engine_.AtLocation(user_, 1);
    return !move_.Has(kSwitchesUser);
  }

  POKEROUND_STEP Do(At<kAfterLastMove>) {
    ActiveMove& last = LastMove();
    target_ = last.target == MoveTarget::kSelf ? &user_
                                               : &engine_.AtLocation(user_, 1);
    engine_.Run<AfterMove>(user_, *target_, last);
    return true;
  }

  POKEROUND_STEP Do(At<kResidual>) {
    if (target_->has_hp()) engine_.RunOwnResidual(user_);
    return true;
  }

  POKEROUND_STEP Do(At<kRememberChosen>) {
    engine_.SetMove(&move_, &user_);
    return true;
  }

  POKEROUND_STEP Do(At<kDancer>) {
    if (last_->Has(kDance) && worked() && !last_->danced)
      engine_.ShareDance(user_, last_->id);
    if (dances_freely_) engine_.Erase(user_, Volatile::kLockedMove);
    return true;
  }

 private:
  [[gnu::always_inline]] bool Fire() {
    if constexpr (kTrack <= Track::kGens3And4) {
      if (targets_.size() > 1 && !move_.aims_at_field())
        return engine_.FireAtSeveral<kTrack>(user_, targets_, move_, plan_);
    }
    move_.spread = false;
    return engine_.FireAtOne<kTrack>(user_, *targets_[0], move_, plan_);
  }

  ActiveMove& LastMove() const {
    return engine_.move_ == &engine_.called_move_ ? engine_.called_move_
                                                  : move_;
  }
  Battler& subject() const { return target_ != nullptr ? *target_ : user_; }
  bool worked() const { return outcome_ == Outcome::kDone; }
  bool spends_z_power() const {
    return action_ != nullptr && action_->Is(ActionFlag::kZMove);
  }

  template <typename E>
  Outcome Ask(Battler& target) {
    return engine_.RunAndReplan<kTrack, E>(user_, target, move_, plan_);
  }
  template <typename E>
  Outcome AskMove(Battler& target) {
    return engine_.RunOwn<E>(user_, target, move_);
  }

  bool Abort(Outcome outcome) {
    user_.result_this_turn = outcome;
    return false;
  }
  bool Fail() {
    engine_.Report(EventKind::kFail, &user_);
    return false;
  }
  bool HasTargets() { return !targets_.empty() || Fail(); }
  bool Tried(Outcome tried) {
    engine_.Mention(AsideKind::kTried, &user_, target_, {},
                    static_cast<int>(tried));
    if (tried != Outcome::kDone) outcome_ = tried;
    return tried == Outcome::kDone;
  }

  // What an attack costs its user can set off its Emergency Exit.
  template <typename Act>
  void AtUsersCost(Act act) {
    const int hp_before = engine_.HpAgainstHalf(user_);
    act();
    if (&user_ != target_ && !move_.is_status())
      engine_.CheckHalfHp(user_, hp_before);
  }

  Engine& engine_;
  Battler& user_;
  ActiveMove& move_;
  const Action* const action_;
  const Move paid_;
  Battler& first_aim_;  // Its target as it set out, or else its user.
  Battler* target_;
  Plan plan_;
  Outcome outcome_ = Outcome::kFailed;
  bool dances_freely_ = false;  // Then a copied Petal Dance starts no rampage.
  ActiveMove* last_ = nullptr;
  Battlers targets_;
};

template <Track kTrack>
void Engine::TakeMoveActionOn(Battler& user, const Action& action,
                              Effect origin) {
  AssumeTrack<kTrack>();
  user.moves_tried += user.moves_tried < 2;
  const bool z = action.Is(ActionFlag::kZMove),
             max = action.Is(ActionFlag::kMaxMove),
             danced = origin.Is(EffectKind::kAbility);
  Move paid = action.move;
  if (Hears(Hook::kOverrideMove, user) && paid != Move::kStruggle && !z &&
      !max && !danced) {
    OverrideMove event(*this, paid);
    paid = Send(event, user).move;
  }

  ActiveMove& move = *std::construct_at(&chosen_move_, dex_, paid);
  move.priority = action.priority;
  move.prankster = action.Is(ActionFlag::kPrankster);
  if (z) move = WithZPower(dex_, user, move);
  if (max) move = AsMaxMove(dex_, user, move);
  if (action.Is(ActionFlag::kIgnoresAbility)) move.flags |= kIgnoresAbility;
  move.danced = danced;
  move.origin = origin.none() ? OriginOf(action.cue) : origin;
  Battler* target = paid == action.move ? ChosenTarget(user, move, action)
                                        : RandomTarget(user, move.target);
  SetMove(&move, &user);
  latest_target_ = target != nullptr ? target : &user;

  const Acting acting(*this, move.id);
  Flight<kTrack> flight(*this, user, target, move, paid, &action);
  if (!RunPhase<MovePhase::kReadiness>(flight)) return ClearMove(false);
  flight.Fly();
  RunPhase<MovePhase::kClose>(flight);
  if (!ResolveFaints()) CheckWinner(nullptr);
}

template void Engine::TakeMoveActionOn<Track::kSinceGen5>(Battler&,
                                                          const Action&,
                                                          Effect);
template void Engine::TakeMoveActionOn<Track::kGens3And4>(Battler&,
                                                          const Action&,
                                                          Effect);
template void Engine::TakeMoveActionOn<Track::kGen2>(Battler&, const Action&,
                                                     Effect);
template void Engine::TakeMoveActionOn<Track::kGen1>(Battler&, const Action&,
                                                     Effect);

template <Track kTrack>
void Engine::FlyCalled(Battler& user, Battler* target, ActiveMove& move,
                       Move paid) {
  Flight<kTrack>(*this, user, target, move, paid).Fly();
}

void Engine::CallMove(Battler& user, Move id, const MoveCall& call) {
  if (call_depth_ == kMaxCallDepth) return;
  ActiveMove move(dex_, id);
  const bool by_move = acting_.Is(EffectKind::kMove) && move_ != nullptr;
  if (by_move && move_->Has(kZMove) && !move.is_status())
    move = WithZPower(dex_, user, move);
  if (move_ != nullptr) move.priority = move_->priority;
  move.prankster =
      call.bounced ? call.prankster : move_ != nullptr && move_->prankster;
  move.bounced = call.bounced;
  move.origin = acting_;
  move.Drop(kIgnoresAbility);
  if (by_move && move_->Has(kIgnoresAbility)) move.flags |= kIgnoresAbility;

  const Acting acting(*this, move.id);
  Battler* target =
      call.target != nullptr ? call.target : RandomTarget(user, move.target);
  ++call_depth_;
  OnTrack([&]<Track kTrack>() { FlyCalled<kTrack>(user, target, move, id); });
  --call_depth_;
  if (move_ == &move) {
    called_move_ = move;
    move_ = &called_move_;
  }
}

ActiveMove Engine::Resolve(Battler& user, Battler& target, Move id,
                           Gimmick gimmick, Cue cue) {
  const ActiveMove base(dex_, id);
  ActiveMove& move = chosen_move_ = base;
  if (gimmick == Gimmick::kZMove) move = WithZPower(dex_, user, base);
  if (gimmick == Gimmick::kDynamax) move = AsMaxMove(dex_, user, base);
  move.origin = OriginOf(cue);
  SetMove(&move, &user);
  const Acting acting(*this, move.id);
  if (move.powered()) FollowBaseType(user, target, id, move);
  Priority priority(*this, dex_[move.id]);
  move.priority =
      static_cast<int8_t>(Send(SendTo(move.id, priority, user), user).value);

  // These steps are the same on every track.
  Flight<Track::kSinceGen5> flight(*this, user, &target, move, id);
  flight.Do(At<MoveStep::kAim>());
  flight.Do(At<MoveStep::kOwnShape>());
  flight.Do(At<MoveStep::kShape>());
  if (move.target == MoveTarget::kAllAdjacent ||
      move.target == MoveTarget::kAllAdjacentFoes) {
    Battlers targets;
    FindTargets(user, target, move, targets);
    move.spread = targets.size() > 1;
  }
  RunBoth<PrepareHit>(user, target, move);
  move.hit = 1;
  return move;
}

}  // namespace pokeround::internal
