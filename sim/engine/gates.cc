// What the gates in volley.cc ask about one target.

#include "mechanics/damage/accuracy.h"
#include "mechanics/rules/queries.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {

bool Engine::InReach(Battler& user, Battler& target, const ActiveMove& move) {
  if (!AnyoneHears(Hook::kReach) && !Handles(move.id, Hook::kReach))
    return true;
  Reach query(*this, user, target, move);
  if (SendWith(move.id, query, user, target).ok()) return true;
  Report(EventKind::kMiss, &user, {}, 0, &target);
  return false;
}

bool Engine::Immune(const Battler& target, bool immune) {
  if (immune) Report(EventKind::kImmune, &target);
  return immune;
}

// Whether the move spares it for what the move is, and not for its type.
bool Engine::Exempt(const Battler& user, const Battler& target,
                    const ActiveMove& move) const {
  if (!move.Has(kPowder) && !move.prankster &&
      !Handles(move.id, Hook::kMayAffect))
    return false;
  MayAffect query(*this, user, target, move);
  return (move.Has(kPowder) && &target != &user && generation_ >= 6 &&
          HasType(target, Type::kGrass)) ||
         !SendTo(move.id, query, user).ok() ||
         (move.prankster && Has(user, Trait::kPrankster) && generation_ >= 7 &&
          !target.AlliedTo(user) && HasType(target, Type::kDark));
}

bool Engine::Connects(Battler& user, Battler& target, ActiveMove& move,
                      bool first_hit) {
  latest_target_ = &target;
  if (move.target == MoveTarget::kSelf && move.is_status() &&
      !OutOfReach(target) && generation_ >= 5) {
    return true;
  }
  bool certain = move.accuracy == 0;
  int accuracy = move.accuracy;
  if (!certain && !move.Has(kOneHitKo)) {
    accuracy = first_hit ? HitChance(*this, user, target, move)
                         : LaterHitChance(*this, user, target, move);
  }
  if (AnyoneHears(Hook::kSureHit) || Handles(move.id, Hook::kSureHit)) {
    SureHit event(*this, user, target, move);
    event.certain = certain;
    event.accuracy = accuracy;
    Send(SendTo(move.id, event, user), &user, target);
    certain = event.certain;
    accuracy = event.accuracy;
  }
  return certain || dice_->Chance(DrawKind::kAccuracy, move.id, accuracy, 100);
}

void Engine::BreakProtection(Battler& target) {
  bool broke = false;
  target.volatiles.set().ForEach([&](Volatile id) {
    broke |= rules_[id].traits.Has(Trait::kProtects) && Remove(target, id);
  });
  const bool guards_too = generation_ >= 6 || !target.AlliedTo(*mover_);
  side(target).conditions.set.ForEach([&](SideCondition id) {
    broke |= guards_too && rules_[id].traits.Has(Trait::kProtects) &&
             Remove(target.side(), id);
  });
  if (!broke) return;
  Mention(AsideKind::kUnshielded, &target);
  if (generation_ >= 6) Erase(target, Volatile::kStall);
}

}  // namespace pokeround::internal
