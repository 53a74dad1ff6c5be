// A move from its user's turn to the point where it has targets, and after it.

#include <algorithm>
#include <memory>
#include <utility>

#include "mechanics/rules/gimmicks.h"
#include "mechanics/rules/queries.h"
#include "sim/engine/engine.h"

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

int Engine::SpendPp(Battler& mon, Move move, int amount) {
  const int index = mon.SlotOf(move);
  if (index < 0) return 0;
  mon.used_slots |= 1 << index;
  amount = std::min<int>(amount, mon.moves[index].pp);
  mon.moves[index].pp -= amount;
  return amount;
}

void Engine::RunMove(Battler& user, const Action& action, Effect origin) {
  const bool z = action.Is(ActionFlag::kZMove),
             max = action.Is(ActionFlag::kMaxMove);
  const bool danced = origin.Is(EffectKind::kAbility);
  if (user.moves_tried < 2) ++user.moves_tried;

  Move base = action.move;
  if (Hears(Hook::kOverrideMove, user) && base != Move::kStruggle && !z &&
      !max && !danced) {
    OverrideMove event(*this, base);
    base = Send(event, user).move;
  }
  ActiveMove& move = *std::construct_at(&chosen_move_, dex_, base);
  move.priority = action.priority;
  move.prankster = action.Is(ActionFlag::kPrankster);
  if (z) move = WithZPower(dex_, user, move);
  if (max) move = AsMaxMove(dex_, user, move);
  if (action.Is(ActionFlag::kIgnoresAbility)) move.flags |= kIgnoresAbility;
  move.danced = danced;
  move.origin = origin.none() ? OriginOf(action.cue) : origin;
  Battler* target = base == action.move ? ChosenTarget(user, move, action)
                                        : RandomTarget(user, move.target);
  Battler& subject = target != nullptr ? *target : user;
  SetMove(&move, &user);
  latest_target_ = &subject;

  const Acting acting(*this, move.id);
  if (!CommitToMove(user, target, action, base, move)) return ClearMove(false);
  const bool unlocked_dance = danced && !user.Has(Volatile::kLockedMove);
  if (z) {
    BreakIllusion(user);
    side(user).flags.Add(SideFlag::kUsedZMove);
    Report(EventKind::kZPower, &user);
  }
  if (z || max) PowerUp(user, subject, ActiveMove(dex_, base), move);
  const bool worked = UseMove(user, target, move, base, z) == Outcome::kDone;

  // What counts from here on is the last move that it led to.
  ActiveMove& last = move_ == &called_move_ ? called_move_ : move;
  state_.field.last_success = worked ? last.id : Move::kNone;
  RunBoth<AfterMove>(user, subject, last);
  if (last.Has(kDance) && worked && !last.danced) CopyDance(user, last.id);
  if (unlocked_dance) Erase(user, Volatile::kLockedMove);
  if (!ResolveFaints()) CheckWinner(nullptr);
}

// All that can stop a move before it is announced, and then its PP.
bool Engine::CommitToMove(Battler& user, Battler* target, const Action& action,
                          Move base, ActiveMove& move) {
  Battler& subject = target != nullptr ? *target : user;
  const Outcome able = Run<BeforeMove>(user, subject, move);
  if (able != Outcome::kDone) {
    Run<MoveAborted>(user, subject, move);
    user.result_this_turn = able;
    return false;
  }
  // A recharge is queued as Struggle, and a copied dance may have taken it.
  const bool stale_recharge =
      base == Move::kStruggle && user.locked_move == Move::kStruggle;
  if (stale_recharge ||
      RunOwn<CommitMove>(user, subject, move) != Outcome::kDone) {
    user.result_this_turn = Outcome::kFailed;
    return false;
  }
  if (move.danced) return true;
  Lock lock(*this);
  if (Send(lock, user).move != Move::kNone) {
    move.origin = Volatile::kLockedMove;
  } else if (SpendPp(user, base, 1) == 0 && move.id != Move::kStruggle) {
    Report(EventKind::kCant, &user, move.id);
    user.result_this_turn = Outcome::kFailed;
    return false;
  }
  user.last_move = move.id;
  user.last_max_base = move.max_base;
  user.last_target = action.target;
  user.flags.Set(Flag::kLastMoveWasZ, move.Has(kZMove));
  return true;
}

// A Max Move, and Weather Ball's Z-Move, follow the type that the base move
// takes.
void Engine::PowerUp(Battler& user, Battler& target, const ActiveMove& listed,
                     ActiveMove& move) {
  const bool max = move.Has(kMaxMove);
  if (listed.is_status() || (!max && listed.id != Move::kWeatherBall)) return;
  ActiveMove base = listed;
  base.priority = move.priority;
  RunOwn<ModifyType>(user, target, base);
  if (max) Run<ModifyType>(user, target, base);
  const Effect origin = move.origin;
  move = max ? AsMaxMove(dex_, user, base) : WithZPower(dex_, user, base);
  move.origin = origin;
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
  ++call_depth_;
  UseMove(
      user,
      call.target != nullptr ? call.target : RandomTarget(user, move.target),
      move, id, false);
  --call_depth_;
  if (move_ == &move) {
    called_move_ = move;
    move_ = &called_move_;
  }
}

void Engine::MoveAtOnce(Battler& user, Move move, Battler& target) {
  Queue& queue = state_.queue;
  if (Action* mega = queue.Find(ActionKind::kMegaEvolve, user.seat)) {
    queue.Take(mega);
    MegaEvolve(user);
  } else if (Action* tera = queue.Find(ActionKind::kTerastallize, user.seat)) {
    queue.Take(tera);
    GoTera(user);
  }
  RunMove(user,
          {.move = move,
           .priority = dex_[move].priority,
           .target = static_cast<int8_t>(user.LocationOf(target))},
          acting_);
}

// A move that it calls has the last word on how its user's turn went.
Outcome Engine::UseMove(Battler& user, Battler* target, ActiveMove& move,
                        Move paid, bool z_power) {
  user.result_this_turn = Outcome::kNone;
  const Outcome outcome = ExecuteMove(user, target, move, paid, z_power);
  if (user.result_this_turn == Outcome::kNone && user.on_field())
    user.result_this_turn = outcome;
  return outcome;
}

// Lets effects edit this use of the move. False if one forbids it.
bool Engine::ShapeMove(Battler& user, Battler*& target, ActiveMove& move) {
  if (Handles(move.id, Hook::kChooseTarget)) {
    ChooseTarget event(*this, user, user, move);
    if (SendTo(move.id, event, user).chosen != nullptr) target = event.chosen;
  }
  if (move.target == MoveTarget::kSelf || move.target == MoveTarget::kAllies)
    target = &user;
  SetMove(&move, &user);
  move.aimless = target == nullptr;
  latest_target_ = target != nullptr ? target : &user;
  const MoveTarget listed = move.target;
  RunOwn<ModifyType>(user, *latest_target_, move);
  RunOwn<ModifyMove>(user, *latest_target_, move);
  if (move.target != listed) target = RandomTarget(user, move.target);
  Battler& subject = target != nullptr ? *target : user;
  Run<ModifyType>(user, subject, move);
  const bool allowed = Run<ModifyMove>(user, subject, move) == Outcome::kDone;
  if (user.on_field()) {
    user.last_move_type =
        move.Has(kZMove) && !move.is_status() ? dex_[move.id].type : move.type;
  }
  return allowed && !user.fainted();
}

Outcome Engine::ExecuteMove(Battler& user, Battler* target, ActiveMove& move,
                            Move paid, bool z_power) {
  if (!ShapeMove(user, target, move)) return Outcome::kFailed;
  {
    const Acting origin(*this, move.origin);
    Report(EventKind::kMove, &user, move.id, 0, target);
  }
  if (z_power && move.is_status()) ApplyZPower(user, move);
  if (target == nullptr) {
    Report(EventKind::kFail, &user);
    return Outcome::kFailed;
  }
  Battlers targets = TargetsOf(user, *target, move);
  MentionTargets(AsideKind::kTargets, user, targets);
  if (!targets.empty()) target = targets.back();
  PayForPressure(user, targets, move, paid);

  const Outcome tried = RunBoth<TryMove>(user, *target, move);
  Mention(AsideKind::kTried, &user, target, {}, static_cast<int>(tried));
  if (tried != Outcome::kDone) return tried;
  if (move.Has(kFaintsUser)) KnockOut(user);
  if (targets.empty()) {
    Report(EventKind::kFail, &user);
    return Outcome::kFailed;
  }
  if (!(move.aims_at_field() ? AttemptOnField(user, *targets[0], move)
                             : Attempt(user, targets, move))) {
    const int hp_before = user.hp;
    RunOwn<MoveFailed>(user, *target, move);
    if (&user != target && !move.is_status()) CheckHalfHp(user, hp_before);
    return Outcome::kFailed;
  }
  if (move.final_self_boosts.any()) Boost(user, move.final_self_boosts);
  if (!(move.sheer_force && Has(user, Trait::kDropsAddedEffects)) &&
      !move.Has(kFutureMove)) {
    const int hp_before = user.hp;
    RunBoth<AfterAttack>(user, *target, move);
    if (&user != target && !move.is_status()) CheckHalfHp(user, hp_before);
  }
  return Outcome::kDone;
}

void Engine::ApplyZPower(Battler& user, const ActiveMove& move) {
  const Acting acting(*this, Rule::kZPower);
  ZEffect effect = move.z_effect;
  if (effect == ZEffect::kCurse && HasType(user, Type::kGhost))
    effect = ZEffect::kHeal;
  switch (effect) {
    case ZEffect::kNone:
      break;
    case ZEffect::kBoost:
      Boost(user, move.z_boosts);
      break;
    case ZEffect::kCurse:
      Boost(user, {.atk = 1});
      break;
    case ZEffect::kHeal:
      Heal(user, user.max_hp);
      break;
    case ZEffect::kHealReplacement:
      Add(user, SlotCondition::kHealReplacement, user);
      break;
    case ZEffect::kClearNegativeBoosts:
      SetBoosts(user, Raised(user.boosts));
      break;
    case ZEffect::kRedirect:
      Add(user, Volatile::kFollowMe);
      break;
    case ZEffect::kCritical:
      Add(user, Volatile::kFocusEnergy);
  }
}

void Engine::PayForPressure(Battler& user, const Battlers& targets,
                            const ActiveMove& move, Move paid) {
  int extra = 0;
  for (const Battler& foe : state_.sides[1 - user.side()].active) {
    if (!Has(foe, Trait::kPressure)) continue;
    const bool aimed_at = move.target != MoveTarget::kFoeSide &&
                          std::ranges::count(targets, &foe) != 0;
    extra += move.Has(kAlwaysPressured) ? foe.hp != 0 : aimed_at;
  }
  if (extra == 0) return;
  if (move.origin.Is(EffectKind::kMove)) {
    SpendPp(user, move.origin.as<Move>(), extra);
  } else if (move.origin.none() || move.origin == Volatile::kPursuit) {
    SpendPp(user, paid, extra);
  }
}

void Engine::CopyDance(Battler& user, Move dance) {
  Battlers dancers = Actives();
  dancers.KeepIf([&](Battler* mon) {
    return mon != &user && Has(*mon, Trait::kCopiesDances) && !OutOfReach(*mon);
  });
  // The slowest goes first, by raw Speed; then the one that came last.
  std::ranges::sort(dancers, {}, [](const Battler* mon) {
    return std::pair(mon->stats[Stat::kSpe], -mon->seniority);
  });
  Battler& first_target = *latest_target_;
  for (Battler* dancer : dancers) {
    if (ResolveFaints()) return;
    if (dancer->fainted()) continue;
    const Battler& target =
        !first_target.AlliedTo(*dancer) && user.AlliedTo(*dancer) ? first_target
                                                                  : user;
    RunMove(*dancer,
            {.move = dance,
             .priority = dex_[dance].priority,
             .target = static_cast<int8_t>(dancer->LocationOf(target))},
            dancer->ability);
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
  if (move.powered()) PowerUp(user, target, base, move);
  Priority priority(*this, dex_[move.id]);
  move.priority =
      static_cast<int8_t>(Send(SendTo(move.id, priority, user), user).value);
  Battler* aimed_at = &target;
  ShapeMove(user, aimed_at, move);
  const bool hits_several = move.target == MoveTarget::kAllAdjacent ||
                            move.target == MoveTarget::kAllAdjacentFoes;
  move.spread = hits_several && TargetsOf(user, target, move).size() > 1;
  RunBoth<PrepareHit>(user, target, move);
  move.hit = 1;
  return move;
}

}  // namespace pokeround::internal
