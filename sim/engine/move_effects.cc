// What a hit does besides damage, as the move's data has it.

#include <algorithm>
#include <cstdint>

#include "sim/engine/engine.h"

namespace pokeround::internal {
namespace {

// The best result of a move's parts is the move's.
class Tally {
 public:
  Outcome best() const { return best_; }
  void Add(Outcome outcome) { best_ = std::max(best_, outcome); }
  void Add(bool done) { Add(done ? Outcome::kDone : Outcome::kFailed); }

 private:
  Outcome best_ = Outcome::kNone;
};

// Starts the conditions that the move names.
void StartConditions(Engine& engine, Battler& user, Battler& target,
                     const ActiveMove& move, Tally& tally) {
  if (move.volatile_status != Volatile::kNone)
    tally.Add(engine.Add(target, move.volatile_status, &user));
  if (move.side_condition != SideCondition::kNone)
    tally.Add(engine.Add(target.side(), move.side_condition, user));
  if (move.slot_condition != SlotCondition::kNone)
    tally.Add(engine.Add(target, move.slot_condition, user));
  if (move.weather != Weather::kNone)
    tally.Add(engine.SetWeather(move.weather, user));
  if (move.terrain != Terrain::kNone)
    tally.Add(engine.SetTerrain(move.terrain, user));
  if (move.field_condition != FieldCondition::kNone)
    tally.Add(engine.Add(move.field_condition, user));
}

}  // namespace

// Recover's healing and Toxic's poison are all or nothing: if one fails, the
// move does no more.
bool Engine::ApplyEssentials(Battler& user, Battler& target,
                             const ActiveMove& move) {
  if (move.heal && !target.fainted()) {
    const int whole = target.stats[Stat::kHp];
    // Gen 2 rounds as the latest games do.
    const int amount = generation_ == 2
                           ? static_cast<int>(RoundHalfUp(
                                 int64_t{whole} * move.heal.num, move.heal.den))
                           : ShareOf(whole, move.heal);
    if (FullHp(target) || Heal(target, amount, &user) == 0) return false;
  }
  return move.status == Status::kNone || Inflict(target, move.status, &user);
}

// kNone if the move has nothing to do beyond its damage.
Outcome Engine::ApplyPrimaryEffects(Battler& user, const Victim& victim,
                                    ActiveMove& move, bool may_leave) {
  Battler& target = *victim.mon;
  Tally tally;
  if (victim.fate == Victim::kStruck) {
    if (move.boosts.any() && !target.fainted())
      tally.Add(Boost(target, move.boosts, &user));
    if (ApplyEssentials(user, target, move)) {
      if ((move.heal && !target.fainted()) || move.status != Status::kNone)
        tally.Add(true);
      StartConditions(*this, user, target, move, tally);
      if (move.Has(kForcesSwitch)) tally.Add(CanSwitch(target));
      if (Handles(move.id, Hook::kApply))
        tally.Add(RunOwn<Apply>(user, target, move));
      if (!move.aims_at_field()) Run<Struck>(user, target, move);
    } else {
      tally = {};
      tally.Add(false);
    }
  }
  Mention(AsideKind::kApplied, &user, &target, {},
          static_cast<int>(tally.best()));
  if (move.Has(kFaintsUserOnHit)) KnockOut(user);
  if (move.Has(kSwitchesUser)) tally.Add(CanSwitch(user) && may_leave);
  return tally.best();
}

void Engine::LeaveAfter(Battler& user, Move move) {
  if (!user.has_hp()) return;
  user.exit = move == Move::kBatonPass         ? Exit::kBatonPass
              : move == Move::kShedTail        ? Exit::kShedTail
              : move == Move::kRevivalBlessing ? Exit::kRevival
                                               : Exit::kOwnMove;
  due_ |= kUpdate;
}

void Engine::ApplySelfEffects(Battler& user, Battler& target,
                              ActiveMove& move) {
  if (move.self_boosted) return;
  if (move.self_boosts.any()) {
    if (move.self_chance == 0 ||
        dice_->Chance(DrawKind::kSecondary, move.id, move.self_chance, 100)) {
      Boost(user, move.self_boosts);
    }
    move.self_boosted = !move.multi_hit();
  }
  if (move.self_volatile != Volatile::kNone)
    Add(user, move.self_volatile, &user);
  RunOwn<SelfEffect>(user, target, move);
}

void Engine::ApplySecondaries(Battler& user, const Victim& victim,
                              ActiveMove& move) {
  Battler& target = *victim.mon;
  const bool exposed = victim.fate == Victim::kStruck && target.has_hp() &&
                       !Keeps(target, Trait::kBlocksAddedEffects);
  for (const Secondary& effect : move.secondaries) {
    const bool on_user = effect.self_boosts.any();
    if (!(on_user ? user.has_hp() : exposed) ||
        !dice_->Chance(DrawKind::kSecondary, move.id, effect.chance, 100)) {
      continue;
    }
    ApplySecondary(user, target, move, effect);
  }
}

void Engine::ApplySecondary(Battler& user, Battler& target, ActiveMove& move,
                            const Secondary& effect) {
  if (effect.self_boosts.any()) {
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

// False if something holds the target in place, and that is a failure.
bool Engine::Phaze(Battler& user, Battler& target) {
  if (!target.has_hp() || !user.has_hp() || !CanSwitch(target)) return true;
  DragOut event(*this, target, &user, acting_);
  if (Send(event, &user, target).ok()) target.flags.Add(Flag::kBeingDragged);
  return event.outcome != Outcome::kFailed;
}

}  // namespace pokeround::internal
