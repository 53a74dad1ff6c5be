// The hits of a move that has got through, and their damage.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include "mechanics/damage/accuracy.h"
#include "mechanics/damage/damage.h"
#include "mechanics/damage/matchup.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {

int Engine::CountHits(const Battler& user, const ActiveMove& move) {
  const bool loaded = Has(user, Trait::kHitsMoreOften);
  if (move.min_hits == move.max_hits) {
    return move.max_hits == 10 && loaded
               ? 10 - dice_.Uniform(DrawKind::kHits, move.id, 7)
               : std::max<int>(1, move.max_hits);
  }
  if (move.min_hits != 2 || move.max_hits != 5) {
    return move.min_hits + dice_.Uniform(DrawKind::kHits, move.id,
                                         move.max_hits - move.min_hits + 1);
  }
  static constexpr std::array kWeights = {7, 7, 3, 3};
  const int hits = 2 + dice_.Weighted(DrawKind::kHits, move.id, kWeights);
  return hits < 4 && loaded ? 5 - dice_.Uniform(DrawKind::kHits, move.id, 2)
                            : hits;
}

bool Engine::RunHits(Battler& user, const Battlers& targets, ActiveMove& move) {
  const int planned = move.multi_hit() ? CountHits(user, move) : 1;
  // Dragon Darts gives each of two targets one hit.
  const bool split = move.Has(kSmartTarget) && targets.size() > 1;
  if (!split) move.Drop(kSmartTarget);
  const bool usable_asleep = move.Has(kUsableAsleep) ||
                             (move.origin.Is(EffectKind::kMove) &&
                              dex_[move.origin.as<Move>()].Has(kUsableAsleep));
  Victims victims;
  for (Battler* target : targets)
    victims.push_back({target, -1, Victim::kFailed});
  move.total_damage = 0;

  int hits = 0;
  while (hits < planned &&
         std::ranges::any_of(
             targets, [](const Battler* target) { return target->hp != 0; })) {
    if (hits > 0 && user.status == Status::kSleep && !usable_asleep) break;
    if (hits > 0 && move.Has(kAccuracyEachHit) &&
        !Connects(user, *targets[0], move, false)) {
      break;
    }
    move.hit = hits + 1;
    const std::span<Victim> struck =
        split ? std::span(&victims[hits], 1)
              : std::span(victims.begin(), victims.end());
    for (Victim& victim : struck) victim = {victim.mon, -1, Victim::kStruck};
    if (planned > 1 && dice_.overridden() && targets.size() == 1 &&
        !PassCheckpoint(*targets[0], move)) [[unlikely]] {
      return false;
    }
    Mention(AsideKind::kHit, &user, struck[0].mon, {}, move.hit);
    if (!Strike(user, struck, move) && !(split && hits > 0)) break;
    ++hits;
    for (const Victim& victim : struck)
      move.total_damage += std::max(0, victim.damage);
    RunUpdate();
    if (user.hp == 0 && targets.size() == 1) break;
  }
  if (hits == 0) {
    if (move_ == &move) Report(EventKind::kFail, &user);
    return false;
  }
  ConcludeHits(user, victims, move, hits, split);
  return true;
}

bool Engine::PassCheckpoint(const Battler& target, const ActiveMove& move) {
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
  return dice_.Pass({move.hit == 1, std::as_bytes(std::span(&progress, 1))});
}

void Engine::ConcludeHits(Battler& user, const Victims& victims,
                          ActiveMove& move, int hits, bool split) {
  constexpr int kMostHitsCounted = 6;
  ResolveFaints(user.hp == 0);
  if (move.multi_hit() && !split)
    Report(EventKind::kHitCount, victims[0].mon, {}, hits);
  PayRecoil(user, move, move.total_damage);

  Battlers struck;
  for (const Victim& victim : victims) {
    Battler& mon = *victim.mon;
    if (!split || &victim != victims.begin()) move.hit_seats |= 1 << mon.seat;
    if (victim.fate != Victim::kStruck && !split) continue;
    struck.push_back(&mon);
    if (victim.damage < 0 || &mon == &user) continue;
    mon.times_hit =
        std::min(kMostHitsCounted, mon.times_hit + (split ? 1 : hits));
    if (!mon.on_field()) continue;
    if (victim.damage > 0) mon.damaged_by.Add(user.id);
    if (mon.AlliedTo(user)) continue;
    mon.flags.Add(Flag::kHitByFoeThisTurn);
    mon.foe_damage = victim.damage;
    mon.last_attacker = user.id;
    mon.last_attacker_seat = SeatOf(user);
  }
  RunUpdate();
  if (move.sheer_force && Has(user, Trait::kDropsAddedEffects) &&
      !rules_.Since(Regulation::kMC))
    return;
  if (!struck.empty()) RunOnEach<AfterHits>(user, struck, move);
  if (!AnyoneHears(Hook::kHalfHp)) return;
  for (const Victim& victim : victims) {
    Battler& mon = *victim.mon;
    const int damage =
        victims.size() == 1 ? move.total_damage : std::max(0, victim.damage);
    if (mon.hp != 0 && (move.hit_seats >> mon.seat & 1) != 0)
      CheckHalfHp(mon, mon.hp_when_hurt + damage);
  }
}

// One hit on each victim. False if it failed on them all.
bool Engine::Strike(Battler& user, std::span<Victim> victims,
                    ActiveMove& move) {
  if (RunOwn<CheckHit>(user, *victims[0].mon, move) != Outcome::kDone) {
    for (Victim& victim : victims) victim.fate = Victim::kFailed;
    return false;
  }
  if (!move.aims_at_field()) DealDamage(user, victims, move);
  ApplyPrimaryEffects(user, victims, move);

  Battler* const latest_target = latest_target_;
  const auto reached = [](const Victim& victim) {
    return victim.fate <= Victim::kSubstitute;
  };
  if (move.Has(kHasSelfEffect)) {
    for (const Victim& victim : victims) {
      if (reached(victim)) ApplyToUser(user, *victim.mon, move);
    }
  }
  if (move.secondaries[0].chance != 0) {
    for (const Victim& victim : victims) {
      if (reached(victim)) ApplyAddedEffects(user, victim, move);
    }
  }
  latest_target_ = latest_target;
  if (move.Has(kForcesSwitch)) {
    for (Victim& victim : victims) ForceOut(user, victim, move);
  }
  ReactToDamage(user, victims, move);
  return std::ranges::any_of(victims, [](const Victim& victim) {
    return victim.fate != Victim::kFailed;
  });
}

void Engine::DealDamage(Battler& user, std::span<Victim> victims,
                        ActiveMove& move) {
  for (Victim& victim : victims) {
    const Outcome outcome = Run<Intercept>(user, *victim.mon, move);
    if (outcome == Outcome::kBlocked)
      victim = {victim.mon, 0, Victim::kSubstitute};
    if (outcome == Outcome::kSilent) victim.fate = Victim::kSpared;
  }
  for (Victim& victim : victims) {
    if (victim.fate != Victim::kStruck) continue;
    latest_target_ = victim.mon;
    // A hit can make its target immune to the next.
    if (move.hit != 1 && ImmuneToMove(*this, *victim.mon, move)) {
      victim.fate = Victim::kFailed;
    } else if (!move.is_status()) {
      victim.damage =
          RollDamage(user, *victim.mon, move, victim.mon->hp).value_or(-1);
    }
  }
  for (Victim& victim : victims) {
    if (victim.fate != Victim::kStruck || victim.damage < 0) continue;
    victim.damage = TakeHit(*victim.mon, victim.damage, &user, &move);
    move.on(*victim.mon).damage = victim.damage;
    if (victim.damage == 0 || !move.drain) continue;
    const Acting acting(*this, Rule::kDrain);
    Heal(user,
         static_cast<int>(RoundHalfUp(int64_t{victim.damage} * move.drain.num,
                                      move.drain.den)),
         victim.mon);
  }
}

void Engine::ReactToDamage(Battler& user, std::span<Victim> victims,
                           ActiveMove& move) {
  Battlers damaged;
  for (const Victim& victim : victims) {
    if (victim.fate == Victim::kStruck && victim.damage >= 0)
      damaged.push_back(victim.mon);
  }
  if (damaged.empty()) return;
  const int hp_before = user.hp;
  RunOnEach<DamagingHit>(user, damaged, move);
  if (user.hp != 0 || rules_.game() == Game::kChampions) {
    for (Battler* mon : damaged) RunOwn<AfterHit>(user, *mon, move);
  }
  if (user.hp != 0) CheckHalfHp(user, hp_before);
}

void Engine::Unleash(Battler& user, Battler& target, ActiveMove& move) {
  const Acting acting(*this, move.id);
  SetMove(&move, &user);
  Victim victim = {&target, -1, Victim::kStruck};
  if (Run<PrepareHit>(user, target, move) == Outcome::kDone)
    Strike(user, {&victim, 1}, move);
  called_move_ = move;
  SetMove(&called_move_, &user);
}

int Engine::DrawRoll(const Hit& hit, const Battler& target, int hp) {
  if (!dice_.overridden()) return dice_.Below(kRolls);
  if (!dice_.NeedsResults())
    return dice_.Uniform(DrawKind::kRoll, acting_, kRolls);
  std::array<int, kRolls> results;
  for (int roll = 0; roll < kRolls; ++roll)
    results[roll] = std::min(hp, hit.Damage(roll));
  return dice_.Uniform(DrawKind::kRoll, acting_, kRolls, results, hp,
                       target.seat);
}

std::optional<int> Engine::RollDamage(Battler& user, Battler& target,
                                      ActiveMove& move, int hp) {
  const Acting acting(*this, move.id);
  RunOwn<BeforeDamage>(user, target, move);
  if (const std::optional<int> direct =
          DirectDamage(*this, user, target, move)) {
    Note(Step::kDirect, kOne, 0, *direct);
    return direct;
  }
  const int power = StartingPowerOf(*this, user, target, move);
  if (power == 0) return std::nullopt;

  const int odds = CriticalOdds(*this, user, target, move);
  const bool critical = move.on(target).critical =
      odds != 0 && dice_.Chance(DrawKind::kCritical, move.id, 1, odds);
  const Hit hit = PrepareDamage(*this, user, target, move, power);
  const int damage = hit.Damage(DrawRoll(hit, target, hp));
  if (reporting()) [[unlikely]] {
    if (move.on(target).shielded) Mention(AsideKind::kShielded, &target);
    Report(EventKind::kPower, &target, move.id, hit.power, &user);
    if (hit.effectiveness != 0)
      Report(EventKind::kEffectiveness, &target, {}, hit.effectiveness);
    if (critical) Report(EventKind::kCritical, &target);
    if (move.on(target).through_protection)
      Mention(AsideKind::kPierced, &target, &user);
  }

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

}  // namespace pokeround::internal
