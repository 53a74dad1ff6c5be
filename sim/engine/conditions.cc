// A Pokémon's stages, status and volatile conditions.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "mechanics/damage/matchup.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {
namespace {

int RoomFor(int stage, int change) {
  return std::clamp(stage + change, -6, 6) - stage;
}

// The seven stages, one to a lane.
using Lanes = int8_t __attribute__((vector_size(8)));

Lanes InLanes(const Boosts& boosts) {
  Lanes lanes = {};
  std::memcpy(&lanes, &boosts, sizeof(boosts));
  return lanes;
}

// RoomFor, of each stage.
Boosts WithinLimits(const Boosts& stages, Boosts change) {
  const Lanes now = InLanes(stages);
  const Lanes room = __builtin_elementwise_min(
      __builtin_elementwise_max(InLanes(change), -6 - now), 6 - now);
  std::memcpy(static_cast<void*>(&change), &room, sizeof(change));
  return change;
}

EnumSet<Stat, uint8_t> StatsIn(const Boosts& boosts) {
  static_assert(static_cast<int>(Stat::kAtk) == 1);
  constexpr Lanes kBits = {2, 4, 8, 16, 32, 64, -128};
  const auto bits = std::bit_cast<uint64_t>((InLanes(boosts) != 0) & kBits);
  // The product's top byte is the sum of them all.
  return std::bit_cast<EnumSet<Stat, uint8_t>>(
      static_cast<uint8_t>(bits * 0x0101'0101'0101'0101 >> 56));
}

}  // namespace

bool Engine::Boost(Battler& mon, Boosts boosts, Battler* source) {
  if (!mon.has_hp() || !mon.on_field() ||
      state_.sides[1 - mon.side()].standing == 0) {
    return false;
  }
  if (Hears(Hook::kChangeBoost, mon)) {
    ChangeBoost event(*this, mon, source, acting_, boosts);
    boosts = Send(event, source, mon).what;
  }
  const Boosts wanted = boosts;
  boosts = WithinLimits(mon.boosts, boosts);
  EnumSet<Stat, uint8_t> prevented;
  if (Hears(Hook::kTryBoost, mon)) {
    TryBoost event(*this, mon, source, acting_, boosts);
    boosts = Send(event, source, mon).what;
    prevented = event.prevented;
  }
  bool changed = false, raised = false, lowered = false;
  (StatsIn(wanted) | StatsIn(boosts)).ForEach([&](Stat stat) {
    if (boosts[stat] == 0) {
      if (!prevented.Has(stat)) {
        Mention(AsideKind::kStageAtLimit, &mon, source, {},
                static_cast<int>(stat));
      }
      return;
    }
    raised |= boosts[stat] > 0;
    lowered |= boosts[stat] < 0;
    const int change = RoomFor(mon.boosts[stat], boosts[stat]);
    if (change == 0) return;
    changed = true;
    mon.boosts[stat] = static_cast<int8_t>(mon.boosts[stat] + change);
    Report(EventKind::kBoost, &mon, {}, change, source, static_cast<int>(stat));
    Propose<AfterEachBoost>(mon, source, change);
  });
  if (Hears(Hook::kAfterBoost, mon)) {
    AfterBoost event(*this, mon, source, acting_, boosts);
    event.prevented = prevented;
    Send(event, source, mon);
  }
  due_ |= kSpeeds | kOrder;
  if (changed && raised) mon.flags.Add(Flag::kStatsRaisedThisTurn);
  if (changed && lowered) mon.flags.Add(Flag::kStatsLoweredThisTurn);
  return changed;
}

void Engine::CopyBoosts(Battler& mon, const Battler& model) {
  SetBoosts(mon, model.boosts);
  if (generation_ <= 5) return;
  for (Volatile id : {Volatile::kDragonCheer, Volatile::kFocusEnergy,
                      Volatile::kGMaxChiStrike, Volatile::kLaserFocus}) {
    Remove(mon, id);
  }
  for (Volatile id : {Volatile::kDragonCheer, Volatile::kFocusEnergy,
                      Volatile::kGMaxChiStrike, Volatile::kLaserFocus}) {
    if (model.Has(id) && Add(mon, id) && payload::kCounts.Has(id))
      mon.volatiles.count(id) = model.volatiles.count(id);
  }
}

bool Engine::Inflict(Battler& mon, Status status, Battler* source) {
  if (mon.status == Status::kNone) return ForceStatus(mon, status, source);
  Mention(AsideKind::kUnaffected, &mon, source, status);
  return false;
}

bool Engine::ForceStatus(Battler& mon, Status status, Battler* source) {
  if (!mon.has_hp() || mon.status == status) return false;
  if (source == nullptr) source = &mon;
  const bool corrodes =
      (status == Status::kPoison || status == Status::kToxic) &&
      Has(*source, Trait::kPoisonsAnyType);
  if (!corrodes && ImmuneToStatus(*this, mon, status)) {
    Mention(AsideKind::kUnaffected, &mon, source, status);
    return false;
  }
  if (!Propose<TryStatus>(mon, source, status)) return false;
  // These games remember something of a status that is replaced.
  if (generation_ <= 2 && mon.status != Status::kNone)
    Tell<End>(mon.status, mon);
  mon.status = status;
  mon.status_count = mon.sleep_memory = 0;
  mon.marks.Set(Mark::kSleptByFoe,
                status == Status::kSleep && !mon.AlliedTo(*source));
  if (mon.seat >= kSeats) {
    // It stands in for one on the bench, as when Spicy Spray meets Future
    // Sight.
    Pokemon& benched = side(mon).at(side(mon).PositionOf(mon.id));
    benched.status = status;
    benched.status_count = 0;
  }
  Refresh(mon);
  Report(EventKind::kStart, &mon, status, 0, source);
  Tell<Start>(status, mon, source);
  Propose<AfterStatus>(mon, source, status);
  return true;
}

void Engine::ReplaceStatus(Battler& mon, Status status) {
  mon.status = status;
  mon.status_count = 0;
  Refresh(mon);
  Report(EventKind::kStart, &mon, status);
}

bool Engine::Cure(Pokemon& mon) {
  const Status status = mon.status;
  if (!mon.has_hp() || status == Status::kNone) return false;
  Battler* battler = Find(mon.id);
  if (battler != nullptr) Tell<End>(status, *battler);
  mon.status = Status::kNone;
  mon.status_count = mon.sleep_memory = 0;
  mon.marks.Remove(Mark::kSleptByFoe);
  if (battler != nullptr) Refresh(*battler);
  Report(EventKind::kEnd, &mon, status);
  return true;
}

bool Engine::Add(Battler& mon, Volatile id, Battler* source) {
  // A Gem still powers the move that its holder faints for.
  if ((!mon.has_hp() && id != Volatile::kGem) || !mon.on_field()) return false;
  if (source == nullptr) source = &mon;
  if (mon.Has(id))
    return Handles(id, Hook::kRestart) && Tell<Restart>(id, mon, source);
  if (!Propose<TryVolatile>(mon, source, id)) return false;
  mon.volatiles.Add(id);
  if (payload::kTurns.Has(id)) mon.volatiles.turns(id) = rules_.Duration(id);
  if (payload::kSources.Has(id)) mon.volatiles.source(id) = source->id;
  RefreshVolatile(mon, id);
  if (!Tell<Start>(id, mon, source)) {
    mon.volatiles.Remove(id);
    RefreshVolatile(mon, id);
    return false;
  }
  Report(EventKind::kStart, &mon, id, 0, source);
  return true;
}

bool Engine::Remove(Battler& mon, Volatile id) {
  if (!mon.has_hp() || !mon.Has(id)) return false;
  Tell<End>(id, mon);
  Erase(mon, id);
  return true;
}

bool Engine::Erase(Battler& mon, Volatile id) {
  if (!mon.Has(id)) return false;
  mon.volatiles.Remove(id);
  RefreshVolatile(mon, id);
  Report(EventKind::kEnd, &mon, id);
  return true;
}

}  // namespace pokeround::internal
