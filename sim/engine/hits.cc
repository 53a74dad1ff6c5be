// How many times a move hits, and for how much.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include "mechanics/damage/accuracy.h"
#include "mechanics/damage/damage.h"
#include "mechanics/damage/older.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {

int Engine::CountHits(const Battler& user, const ActiveMove& move) {
  const bool loaded = Has(user, Trait::kHitsMoreOften);
  if (move.min_hits == move.max_hits) {
    return move.max_hits == 10 && loaded
               ? 10 - dice_->Uniform(DrawKind::kHits, move.id, 7)
               : std::max<int>(1, move.max_hits);
  }
  if (move.min_hits != 2 || move.max_hits != 5) {
    return move.min_hits + dice_->Uniform(DrawKind::kHits, move.id,
                                          move.max_hits - move.min_hits + 1);
  }
  static constexpr std::array kWeights = {7, 7, 3, 3},
                              kOlderWeights = {3, 3, 1, 1};
  const int hits =
      2 + dice_->Weighted(DrawKind::kHits, move.id,
                          generation_ >= 5 ? kWeights : kOlderWeights);
  return hits < 4 && loaded ? 5 - dice_->Uniform(DrawKind::kHits, move.id, 2)
                            : hits;
}

// A user that has been put to sleep stops hitting, unless it set out asleep.
bool Engine::StaysAwakeFor(const Battler& user, const ActiveMove& move) const {
  if (user.status != Status::kSleep) return true;
  if (generation_ == 4) return false;
  return move.Has(kUsableAsleep) ||
         (move.origin.Is(EffectKind::kMove) &&
          dex_[move.origin.as<Move>()].Has(kUsableAsleep));
}

bool Engine::PassCheckpoint(const Battler& target, const ActiveMove& move) {
  if (!dice_->overridden()) return true;
  struct {
    ActiveMove move;
    std::array<uint8_t, 3 * kSeats + 2> seats;
  } progress;
  std::memset(static_cast<void*>(&progress), 0, sizeof(progress));
  std::memcpy(&progress.move, &move, sizeof(move));
  // The coming hit writes these before anything reads them.
  progress.move.on(target).damage = 0;
  progress.move.on(target).critical = false;
  uint8_t* next = progress.seats.data();
  const auto note = [&](const Battler* mon) {
    *next++ = mon != nullptr ? mon->seat + 1 : 0;
  };
  note(latest_target_);
  note(swapping_);
  for (const Fainting& fainting : fainting_) {
    note(fainting.mon);
    note(fainting.source);
    *next++ = fainting.by_hit;
  }
  return dice_->Pass({move.hit == 1, std::as_bytes(std::span(&progress, 1))});
}

int Engine::DrawRoll(const Hit& hit, const Battler& target, int hp) {
  const int rolls =
      hit.ending < Hit::Ending::kGameBoyRoll ? kRolls : hit.rolls();
  if (!dice_->overridden()) return dice_->Below(rolls);
  if (!dice_->NeedsResults())
    return dice_->Uniform(DrawKind::kRoll, acting_, rolls);
  std::array<int, kGameBoyRolls> results;
  for (int roll = 0; roll < rolls; ++roll)
    results[roll] = std::min(hp, hit.Damage(roll));
  return dice_->Uniform(DrawKind::kRoll, acting_, rolls,
                        std::span(results).first(rolls), hp, target.seat);
}

// All its rolls at once, critical or not, for a target whose HP is uncertain.
Hit Engine::ExpectHit(Battler& user, Battler& target, ActiveMove& move,
                      int power, int critical_odds) {
  const Hit hit = PrepareDamage(*this, user, target, move, power);
  Hit critical = hit;
  if (critical_odds != 0) {
    move.on(target).critical = true;
    critical = PrepareDamage(*this, user, target, move, power);
    move.on(target).critical = false;
  }
  uncertain_hp_->Expect(target, hit, critical, critical_odds);
  return hit;
}

int Engine::RollOnGameBoy(Battler& user, Battler& target, ActiveMove& move,
                          int hp, int power, bool all_at_once) {
  // In Gen 1 each hit deals what the first did.
  if (generation_ == 1 && move.hit > 1) {
    Note(Step::kDirect, kOne, 0, state_.older.last_damage);
    return state_.older.last_damage;
  }
  move.on(target).critical =
      dice_->Chance(DrawKind::kCritical, move.id,
                    GameBoyCriticalChance(*this, user, target, move), 256);
  const Hit hit = all_at_once ? ExpectHit(user, target, move, power, 0)
                              : PrepareDamage(*this, user, target, move, power);
  if (hit.rolls() == 1) Note(Step::kDirect, kOne, 0, hit.before_roll);
  const int damage = all_at_once ? UncertainHp::kExpected
                                 : hit.Damage(DrawRoll(hit, target, hp));
  if (reporting()) ReportHit(user, target, move, hit);
  RunBoth<DamageRolled>(user, target, move);
  return damage;
}

// Negative if the move deals none.
int Engine::Roll(Battler& user, Battler& target, ActiveMove& move, int hp,
                 bool all_at_once) {
  const Acting acting(*this, move.id);
  RunOwn<BeforeDamage>(user, target, move);
  if (const std::optional<int> direct =
          DirectDamage(*this, user, target, move)) {
    Note(Step::kDirect, kOne, 0, *direct);
    return *direct;
  }
  const int power = StartingPowerOf(*this, user, target, move);
  if (power == 0) return -1;
  if (generation_ <= 2) [[unlikely]]
    return RollOnGameBoy(user, target, move, hp, power, all_at_once);

  const int odds = CriticalOdds(*this, user, target, move);
  const bool folded =
      all_at_once && odds > 1 && uncertain_hp_->folds_critical_hits();
  move.on(target).critical =
      odds != 0 && !folded &&
      dice_->Chance(DrawKind::kCritical, move.id, 1, odds);
  const Hit hit = all_at_once
                      ? ExpectHit(user, target, move, power, folded ? odds : 0)
                      : PrepareDamage(*this, user, target, move, power);
  const int damage = all_at_once ? UncertainHp::kExpected
                                 : hit.Damage(DrawRoll(hit, target, hp));
  if (reporting()) ReportHit(user, target, move, hit);

  if (hit.spends_stellar) {
    move.stellar_boosted = true;
    if (user.species != Species::kTerapagosStellar)
      side(user).stellar_spent.Add(move.type);
  }
  if (hit.eats_berry) {
    const Acting berry(*this, target.item);
    EatItem(target, true);
  }
  RunBoth<DamageRolled>(user, target, move);
  return damage;
}

void Engine::ReportHit(const Battler& user, const Battler& target,
                       const ActiveMove& move, const Hit& hit) {
  const HitRecord& record = move.on(target);
  if (record.shielded) Mention(AsideKind::kShielded, &target);
  Report(EventKind::kPower, &target, move.id, hit.power, &user);
  if (record.critical && generation_ <= 2)
    Report(EventKind::kCritical, &target);
  if (hit.effectiveness != 0)
    Report(EventKind::kEffectiveness, &target, {}, hit.effectiveness);
  if (record.critical && generation_ > 2) Report(EventKind::kCritical, &target);
  if (record.through_protection) Mention(AsideKind::kPierced, &target, &user);
}

std::optional<int> Engine::RollDamage(Battler& user, Battler& target,
                                      ActiveMove& move, int hp) {
  const int damage = Roll(user, target, move, hp, /*all_at_once=*/false);
  return damage >= 0 ? std::optional(damage) : std::nullopt;
}

int Engine::RollAgainstHp(Battler& user, Battler& target, ActiveMove& move) {
  return Roll(user, target, move, HighestHp(target), Uncertain(target));
}

void Engine::Drain(Battler& user, Battler& target, const ActiveMove& move,
                   int damage) {
  if (damage == 0) return;
  const Acting acting(*this, Rule::kDrain);
  Heal(user, ShareOf(damage, move.drain), &target);
}

}  // namespace pokeround::internal
