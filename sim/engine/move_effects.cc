// What a hit does besides damage, as the move's data has it.

#include <algorithm>
#include <cstdint>
#include <span>

#include "sim/engine/engine.h"

namespace pokeround::internal {
namespace {

Exit ExitAfter(Move move) {
  switch (move) {
    case Move::kBatonPass:
      return Exit::kBatonPass;
    case Move::kShedTail:
      return Exit::kShedTail;
    case Move::kRevivalBlessing:
      return Exit::kRevival;
    default:
      return Exit::kOwnMove;
  }
}

}  // namespace

// kNone if the move has nothing to do to its target.
Outcome Engine::ApplyToTarget(Battler& user, Battler& target,
                              ActiveMove& move) {
  Outcome outcome = Outcome::kNone;
  const auto note = [&](bool done) {
    outcome = std::max(outcome, done ? Outcome::kDone : Outcome::kFailed);
  };
  if (move.boosts.any() && !target.fainted())
    note(Boost(target, move.boosts, &user));
  if (move.heal && !target.fainted()) {
    const int amount = static_cast<int>(RoundHalfUp(
        int64_t{target.stats[Stat::kHp]} * move.heal.num, move.heal.den));
    if (target.full_hp() || Heal(target, amount, &user) == 0)
      return Outcome::kFailed;
    note(true);
  }
  if (move.status != Status::kNone) {
    if (!Inflict(target, move.status, &user)) return Outcome::kFailed;
    note(true);
  }
  if (move.volatile_status != Volatile::kNone)
    note(Add(target, move.volatile_status, &user));
  if (move.side_condition != SideCondition::kNone)
    note(Add(target.side(), move.side_condition, user));
  if (move.slot_condition != SlotCondition::kNone)
    note(Add(target, move.slot_condition, user));
  if (move.weather != Weather::kNone) note(SetWeather(move.weather, user));
  if (move.terrain != Terrain::kNone) note(SetTerrain(move.terrain, user));
  if (move.field_condition != FieldCondition::kNone)
    note(Add(move.field_condition, user));
  if (move.Has(kForcesSwitch)) note(CanSwitch(target));
  if (Handles(move.id, Hook::kApply))
    outcome = std::max(outcome, RunOwn<Apply>(user, target, move));
  if (!move.aims_at_field()) Run<Struck>(user, target, move);
  return outcome;
}

void Engine::ApplyPrimaryEffects(Battler& user, std::span<Victim> victims,
                                 ActiveMove& move) {
  const bool may_leave = !user.Has(Volatile::kCommanded);
  bool did_anything = false;
  for (Victim& victim : victims) {
    if (victim.fate > Victim::kSubstitute) continue;
    Outcome outcome = victim.fate == Victim::kStruck
                          ? ApplyToTarget(user, *victim.mon, move)
                          : Outcome::kNone;
    Mention(AsideKind::kApplied, &user, victim.mon, {},
            static_cast<int>(outcome));
    if (move.Has(kFaintsUserOnHit)) KnockOut(user);
    if (move.Has(kSwitchesUser)) {
      outcome =
          std::max(outcome, CanSwitch(user) && may_leave ? Outcome::kDone
                                                         : Outcome::kFailed);
    }
    if (victim.damage >= 0 || outcome == Outcome::kNone ||
        outcome == Outcome::kDone) {
      did_anything = true;
    } else {
      victim.fate =
          outcome == Outcome::kBlocked ? Victim::kSpared : Victim::kFailed;
    }
  }
  if (did_anything && move.Has(kSwitchesUser) && user.hp != 0 && may_leave)
    user.exit = ExitAfter(move.id);
}

void Engine::ApplyToUser(Battler& user, Battler& target, ActiveMove& move) {
  if (move.self_boosted) return;
  if (move.self_boosts.any()) {
    if (move.self_chance == 0 ||
        dice_.Chance(DrawKind::kSecondary, move.id, move.self_chance, 100)) {
      Boost(user, move.self_boosts);
    }
    move.self_boosted = !move.multi_hit();
  }
  if (move.self_volatile != Volatile::kNone)
    Add(user, move.self_volatile, &user);
  RunOwn<SelfEffect>(user, target, move);
}

void Engine::ApplyAddedEffects(Battler& user, const Victim& victim,
                               ActiveMove& move) {
  Battler& target = *victim.mon;
  const bool exposed = victim.fate == Victim::kStruck && target.hp != 0 &&
                       !Keeps(target, Trait::kBlocksAddedEffects);
  for (const Secondary& effect : move.secondaries) {
    const bool on_user = effect.self_boosts.any();
    if (!(on_user ? user.hp != 0 : exposed) ||
        !dice_.Chance(DrawKind::kSecondary, move.id, effect.chance, 100)) {
      continue;
    }
    if (on_user) {
      Boost(user, effect.self_boosts);
    } else if (effect.boosts.any()) {
      Boost(target, effect.boosts, &user);
    } else if (effect.status != Status::kNone) {
      Inflict(target, effect.status, &user);
    } else if (effect.volatile_status != Volatile::kNone) {
      Add(target, effect.volatile_status, &user);
    } else {
      RunOwn<AddedEffect>(user, target, move);
    }
  }
}

void Engine::ForceOut(Battler& user, Victim& victim, const ActiveMove& move) {
  Battler& target = *victim.mon;
  if (victim.fate != Victim::kStruck || target.hp == 0 || user.hp == 0 ||
      !CanSwitch(target)) {
    return;
  }
  DragOut event(*this, target, &user, acting_);
  if (Send(event, &user, target).ok()) {
    target.flags.Add(Flag::kBeingDragged);
  } else if (event.outcome == Outcome::kFailed && move.is_status()) {
    victim.fate = Victim::kFailed;
  }
}

}  // namespace pokeround::internal
