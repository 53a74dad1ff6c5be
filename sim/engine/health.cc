// HP, fainting and the end of the battle.

#include <algorithm>
#include <cstdint>

#include "mechanics/damage/damage.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {

// The part of a hit's damage that makes a difference to its user; none if any
// number will do.
Fraction Engine::SharePassedOn(const Battler& user,
                               const ActiveMove& move) const {
  // Before Gen 5 a share is rounded down.
  if (generation_ <= 4 && (move.recoil || move.drain)) return {1, 1};
  if (move.recoil)
    return move.multi_hit() || move.drain ? Fraction{1, 1} : move.recoil;
  const bool wasted =
      move.drain && !AnyoneHears(Hook::kTryHeal) && FullHp(user);
  return wasted ? Fraction() : move.drain;
}

int Engine::LoseUncertainHp(Battler& mon, int amount, const Battler* source,
                            const ActiveMove* move) {
  if (const Fraction share =
          move != nullptr ? SharePassedOn(*source, *move) : Fraction();
      share && amount != 0) {
    return uncertain_hp_->LoseAndShare(mon, amount, share);
  }
  uncertain_hp_->Lose(mon, amount);
  return amount == UncertainHp::kExpected ? 1 : amount;
}

int Engine::LoseHp(Battler& mon, int amount, Battler* source,
                   const ActiveMove* move) {
  if (Uncertain(mon)) {
    amount = LoseUncertainHp(mon, amount, source, move);
  } else {
    amount = std::min<int>(amount, mon.hp);
    mon.hp -= amount;
  }
  due_ |= kUpdate;
  Report(EventKind::kDamage, &mon, {}, amount, source);
  if (amount != 0 && !mon.has_hp()) {
    mon.exit = Exit::kNone;
    // A stand-in for a Pokémon on the bench does not outlive its move.
    fainting_.push_back(
        {&mon, source != nullptr && source->seat < kSeats ? source : nullptr,
         move != nullptr});
  }
  return amount;
}

int Engine::TakeHit(Battler& mon, int amount, Battler* source,
                    const ActiveMove* move) {
  if (!mon.has_hp() || !mon.on_field()) return 0;
  const Move own = move != nullptr ? move->id : Move::kNone;
  if (Hears(Hook::kTakeDamage, mon) || Handles(own, Hook::kTakeDamage)) {
    TakeDamage event(*this, mon, source, acting_);
    event.amount = amount;
    event.move = move;
    if (!SendWith(own, event, source != nullptr ? *source : mon, mon).ok())
      return 0;
    amount = event.amount;
  }
  amount = LoseHp(mon, amount, source, move);
  if (amount != 0) mon.hp_when_hurt = mon.hp;
  return amount;
}

int Engine::Hurt(Battler& mon, int amount, Battler* source) {
  return TakeHit(mon, std::max(1, amount), source, nullptr);
}

int Engine::PayHp(Battler& mon, int amount) {
  return !mon.has_hp() ? 0 : LoseHp(mon, std::max(1, amount), nullptr, nullptr);
}

int Engine::Heal(Battler& mon, int amount, Battler* source) {
  amount = std::max(1, amount);
  if (Hears(Hook::kTryHeal, source != nullptr ? *source : mon, mon)) {
    TryHeal event(*this, mon, source, acting_, amount);
    if (!Send(event, source, mon).ok()) return 0;
    amount = Modify(event.what, event.chain);
  }
  if (!mon.has_hp() || !mon.on_field() || FullHp(mon)) return 0;
  if (Uncertain(mon)) {
    uncertain_hp_->Gain(mon, amount);
  } else {
    amount = std::min(amount, mon.max_hp - mon.hp);
    mon.hp += amount;
  }
  due_ |= kUpdate;
  Report(EventKind::kHeal, &mon, {}, amount, source);
  return amount;
}

void Engine::PutHp(Pokemon& mon, int hp) {
  mon.hp = hp;
  if (Uncertain(mon)) uncertain_hp_->Settle(mon);
  due_ |= kUpdate;
}

void Engine::SetHp(Battler& mon, int hp) {
  if (!mon.has_hp()) return;
  PutHp(mon, std::clamp<int>(hp, 1, mon.max_hp));
  Report(EventKind::kSetHp, &mon, {}, mon.hp);
}

void Engine::KnockOut(Battler& mon) {
  if (!mon.has_hp() || !mon.on_field()) return;
  PutHp(mon, 0);
  mon.exit = Exit::kNone;
  fainting_.push_back({&mon, nullptr, false});
}

void Engine::HitItself(Battler& mon, int amount, const ActiveMove& move) {
  TakeHit(mon, std::max(1, amount), &mon, &move);
}

void Engine::FaintFirst(Battler& mon) {
  if (fainting_.empty() || fainting_.back().mon != &mon) return;
  std::rotate(fainting_.begin(), fainting_.end() - 1, fainting_.end());
  FaintAll(/*check_winner=*/true);
}

void Engine::HurtItselfInConfusion(Battler& mon) {
  const Hit hit = PrepareConfusionDamage(*this, mon);
  if (generation_ <= 2) {
    PayHp(mon, hit.Damage(0));
    return;
  }
  ActiveMove blow;
  blow.type = Type::kTypeless;
  TakeHit(mon, hit.Damage(DrawRoll(hit, mon, HighestHp(mon))), &mon, &blow);
}

void Engine::PayRecoil(Battler& user, const ActiveMove& move, int damage) {
  const bool recoils = move.recoil || move.Has(kCostsHalfHp) ||
                       move.id == Move::kStruggle ||
                       move.id == Move::kChloroblast;
  if (!recoils || damage == 0) return;
  const int hp_before = HpAgainstHalf(user);
  const int half = (user.max_hp + 1) / 2;
  if (move.Has(kCostsHalfHp)) {
    // As the move's own doing, it gets past Rock Head.
    const Acting acting(*this, move.id);
    Hurt(user, half, &user);
  } else if (move.id == Move::kStruggle && !move.recoil) {
    const Acting acting(*this, Rule::kRecoil);
    PayHp(user, (user.stats[Stat::kHp] + (generation_ >= 5 ? 2 : 0)) / 4);
  } else {
    const Acting acting(*this, Rule::kRecoil);
    Hurt(user, move.recoil ? ShareOf(damage, move.recoil) : half, &user);
  }
  CheckHalfHp(user, hp_before);
}

void Engine::CheckHalfHpAfterHits(Battler& mon, int damage) {
  if (!mon.has_hp() || !Hears(Hook::kHalfHp, mon) || !HpAtMost(mon, 1, 2))
    return;
  NeedDamageTo(mon);
  CheckHalfHp(mon, mon.hp_when_hurt + damage);
}

void Engine::PayHalfHp(Battler& user, ActiveMove& move) {
  if (!move.Has(kCostsHalfHp)) return;
  move.Drop(kCostsHalfHp);
  Hurt(user, (user.max_hp + 1) / 2, &user);
}

void Engine::FaintAll(bool check_winner) {
  const int count = fainting_.size();
  Fainting last = fainting_[0];
  while (!fainting_.empty()) {
    last = fainting_[0];
    fainting_.KeepIf(
        [&](const Fainting& other) { return other.mon != last.mon; });
    if (over()) continue;
    const int waiting = fainting_.size();
    FaintOne(last);
    check_winner |= fainting_.size() > waiting;
  }
  if (generation_ <= 3) CutTurnShort();
  if (over() || (check_winner && CheckWinner(last.mon))) return;
  if (last.by_hit && last.source != nullptr)
    Propose<pokeround::KnockOut>(*last.mon, last.source, count);
}

void Engine::FaintOne(const Fainting& fainting) {
  constexpr int kMostCounted = 100;
  Battler& mon = *fainting.mon;
  Side& own = side(mon);
  Report(EventKind::kFaint, &mon);
  --own.standing;
  if (own.total_fainted < kMostCounted) ++own.total_fainted;
  own.flags.Add(SideFlag::kFaintedThisTurn);
  Propose<Faint>(mon, fainting.source, fainting.by_hit);
  EndAbility(mon);

  const bool reverts = mon.Is(Mark::kRevertsOnFaint);
  if (reverts && !mon.transformed()) {
    mon.base_species = mon.set_species;
    mon.base_ability = mon.set_ability;
    mon.flags.Add(Flag::kStatsAltered);
  }
  if (generation_ <= 5) VacateSeat(mon, /*passing=*/false);
  Propose<Departure>(mon, nullptr);
  Pokemon left;
  Withdraw(mon, left);
  left.marks.RemoveAll(
      {Mark::kTerastallized, Mark::kRevertsOnFaint, Mark::kSleptByFoe});
  left.marks.Add(Mark::kFainted);
  left.status = Status::kNone;
  left.status_count = left.sleep_memory = 0;
  if (reverts) RecomputeMaxHp(left);
  const Exit exit = mon.exit;
  Seat(dex_, left, mon.seat, mon);
  mon.exit = exit;
  Refresh(mon);
  Mention(AsideKind::kFainted, &mon);
}

bool Engine::CheckWinner(const Battler* last_to_faint) {
  if (over()) return true;
  const bool p1_left = state_.sides[0].standing != 0,
             p2_left = state_.sides[1].standing != 0;
  if (p1_left && p2_left) return false;
  if (p1_left || p2_left) {
    Finish(p1_left ? Winner::kP1 : Winner::kP2);
  } else if (last_to_faint != nullptr && generation_ >= 5) {
    Finish(last_to_faint->side() == 0 ? Winner::kP1 : Winner::kP2);
  } else {
    Finish(Winner::kTie);
  }
  return true;
}

void Engine::Finish(Winner winner) {
  state_.phase = Phase::kOver;
  state_.winner = winner;
  Report(EventKind::kOver, nullptr, {}, 0, nullptr, static_cast<int>(winner));
}

}  // namespace pokeround::internal
