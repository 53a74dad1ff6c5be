// The checks that a move must pass on each target before it hits. Each check
// runs across all the targets before the next begins.

#include "mechanics/damage/accuracy.h"
#include "mechanics/damage/matchup.h"
#include "mechanics/rules/queries.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {

Outcome Engine::Prepare(Battler& user, Battler& target, ActiveMove& move) {
  Outcome outcome = RunOwn<Try>(user, target, move);
  if (outcome == Outcome::kDone)
    outcome = RunBoth<PrepareHit>(user, target, move);
  if (outcome == Outcome::kFailed) Report(EventKind::kFail, &user);
  return outcome;
}

bool Engine::AttemptOnField(Battler& user, Battler& target, ActiveMove& move) {
  latest_target_ = &target;
  if (Prepare(user, target, move) != Outcome::kDone) return false;
  if (move.target != MoveTarget::kAll &&
      Run<TryHitSide>(user, target, move) != Outcome::kDone) {
    return false;
  }
  Mention(AsideKind::kHit, &user, &target, {}, 1);
  Victim victim = {&target, -1, Victim::kStruck};
  if (Strike(user, {&victim, 1}, move) && victim.fate == Victim::kStruck)
    return true;
  if (victim.fate == Victim::kSpared) user.result_this_turn = Outcome::kSilent;
  Report(EventKind::kFail, &user);
  return false;
}

bool Engine::Attempt(Battler& user, Battlers& targets, ActiveMove& move) {
  move.spread = targets.size() > 1 && !move.Has(kSmartTarget);
  if (const Outcome prepared = Prepare(user, *targets[0], move);
      prepared != Outcome::kDone) {
    return prepared == Outcome::kBlocked;
  }

  Mention(AsideKind::kPrepared, &user, targets[0]);

  bool failed = false;
  const auto keep_if = [&](auto passes) {
    targets.KeepIf([&](Battler* target) {
      const bool passed = passes(*target);
      failed |= !passed;
      return passed;
    });
  };
  keep_if([&](Battler& target) { return InReach(user, target, move); });
  if (!targets.empty()) {
    const Outcomes outcomes = RunOnEach<TryHit>(user, targets, move);
    int index = 0;
    targets.KeepIf([&](Battler*) {
      const Outcome outcome = outcomes[index++];
      failed |= outcome == Outcome::kFailed || outcome == Outcome::kSilent;
      return outcome == Outcome::kDone;
    });
  }
  keep_if([&](Battler& target) { return Susceptible(user, target, move); });
  keep_if([&](Battler& target) { return Connects(user, target, move, true); });
  if (targets.empty()) {
    if (!failed && user.on_field()) user.result_this_turn = Outcome::kSilent;
    if (move.spread) Mention(AsideKind::kSpread, &user);
    return false;
  }
  if (move.Has(kBreaksProtect)) {
    for (Battler* target : targets) BreakProtection(*target);
  }
  RunOwn<BeforeHits>(user, *targets[0], move);
  const bool worked = RunHits(user, targets, move);
  if (move.spread)
    MentionTargets(AsideKind::kSpread, user, worked ? targets : Battlers());
  return worked;
}

void Engine::LandMove(Battler& user, Battler& target, ActiveMove& move) {
  const Acting acting(*this, move.id);
  SetMove(&move, &user);
  Battlers targets = {&target};
  Attempt(user, targets, move);
  SetMove(nullptr, nullptr);
  CheckWinner(nullptr);
}

bool Engine::InReach(Battler& user, Battler& target, const ActiveMove& move) {
  Reach query(*this, user, target, move);
  if (SendWith(move.id, query, user, target).ok()) return true;
  Report(EventKind::kMiss, &user, {}, 0, &target);
  return false;
}

bool Engine::Susceptible(Battler& user, Battler& target,
                         const ActiveMove& move) {
  MayAffect query(*this, user, target, move);
  const bool immune = ImmuneToMove(*this, target, move) ||
                      (move.Has(kPowder) && &target != &user &&
                       HasType(target, Type::kGrass)) ||
                      !SendTo(move.id, query, user).ok() ||
                      (move.prankster && Has(user, Trait::kPrankster) &&
                       !target.AlliedTo(user) && HasType(target, Type::kDark));
  if (immune) Report(EventKind::kImmune, &target);
  return !immune;
}

bool Engine::Connects(Battler& user, Battler& target, ActiveMove& move,
                      bool first_hit) {
  latest_target_ = &target;
  if (move.target == MoveTarget::kSelf && move.is_status() &&
      !OutOfReach(target)) {
    return true;
  }
  SureHit event(*this, user, target, move);
  event.certain = move.accuracy == 0;
  event.accuracy = move.accuracy;
  if (!event.certain && !move.Has(kOneHitKo)) {
    event.accuracy = first_hit ? HitChance(*this, user, target, move)
                               : LaterHitChance(*this, user, target, move);
  }
  Send(SendTo(move.id, event, user), &user, target);
  if (event.certain ||
      dice_.Chance(DrawKind::kAccuracy, move.id, event.accuracy, 100)) {
    return true;
  }
  if (first_hit) {
    Report(EventKind::kMiss, &user, {}, 0, &target);
    Run<Missed>(user, target, move);
  }
  return false;
}

void Engine::BreakProtection(Battler& target) {
  bool broke = false;
  target.volatiles.set().ForEach([&](Volatile id) {
    broke |= rules_[id].traits.Has(Trait::kProtects) && Remove(target, id);
  });
  side(target).conditions.set.ForEach([&](SideCondition id) {
    broke |=
        rules_[id].traits.Has(Trait::kProtects) && Remove(target.side(), id);
  });
  if (!broke) return;
  Mention(AsideKind::kUnshielded, &target);
  Erase(target, Volatile::kStall);
}

}  // namespace pokeround::internal
