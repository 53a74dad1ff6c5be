// A Pokémon's stages, status and volatile conditions.

#include <algorithm>
#include <cstdint>

#include "mechanics/damage/matchup.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {
namespace {

int RoomFor(int stage, int change) {
  return std::clamp(stage + change, -6, 6) - stage;
}

}  // namespace

bool Engine::Boost(Battler& mon, Boosts boosts, Battler* source) {
  if (mon.hp == 0 || !mon.on_field() ||
      state_.sides[1 - mon.side()].standing == 0) {
    return false;
  }
  if (Hears(Hook::kChangeBoost, mon)) {
    ChangeBoost event(*this, mon, source, acting_, boosts);
    boosts = Send(event, source, mon).what;
  }
  const Boosts wanted = boosts;
  ForEachStage([&](Stat stat) {
    boosts[stat] = static_cast<int8_t>(RoomFor(mon.boosts[stat], boosts[stat]));
  });
  EnumSet<Stat, uint8_t> prevented;
  if (Hears(Hook::kTryBoost, mon)) {
    TryBoost event(*this, mon, source, acting_, boosts);
    boosts = Send(event, source, mon).what;
    prevented = event.prevented;
  }
  bool changed = false, raised = false, lowered = false;
  ForEachStage([&](Stat stat) {
    if (boosts[stat] == 0) {
      if (reporting() && wanted[stat] != 0 && !prevented.Has(stat)) [[unlikely]]
        Mention(AsideKind::kStageAtLimit, &mon, source, {},
                static_cast<int>(stat));
      return;
    }
    (boosts[stat] > 0 ? raised : lowered) = true;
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
  if (changed && raised) mon.flags.Add(Flag::kStatsRaisedThisTurn);
  if (changed && lowered) mon.flags.Add(Flag::kStatsLoweredThisTurn);
  return changed;
}

void Engine::CopyBoosts(Battler& mon, const Battler& model) {
  SetBoosts(mon, model.boosts);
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
  if (mon.hp == 0 || mon.status == status) return false;
  if (source == nullptr) source = &mon;
  const bool corrodes =
      (status == Status::kPoison || status == Status::kToxic) &&
      Has(*source, Trait::kPoisonsAnyType);
  if (!corrodes && ImmuneToStatus(*this, mon, status)) {
    Mention(AsideKind::kUnaffected, &mon, source, status);
    return false;
  }
  if (!Propose<TryStatus>(mon, source, status)) return false;
  mon.status = status;
  mon.status_count = 0;
  mon.marks.Set(Mark::kSleptByFoe,
                status == Status::kSleep && !mon.AlliedTo(*source));
  Refresh(mon);
  Report(EventKind::kStart, &mon, status, 0, source);
  Tell<Start>(status, mon, source);
  Propose<AfterStatus>(mon, source, status);
  return true;
}

bool Engine::Cure(Pokemon& mon) {
  const Status status = mon.status;
  if (mon.hp == 0 || status == Status::kNone) return false;
  Battler* battler = Find(mon.id);
  if (battler != nullptr) Tell<End>(status, *battler);
  mon.status = Status::kNone;
  mon.status_count = 0;
  mon.marks.Remove(Mark::kSleptByFoe);
  if (battler != nullptr) Refresh(*battler);
  Report(EventKind::kEnd, &mon, status);
  return true;
}

bool Engine::Add(Battler& mon, Volatile id, Battler* source) {
  // A Gem still powers the move that its holder faints for.
  if ((mon.hp == 0 && id != Volatile::kGem) || !mon.on_field()) return false;
  if (source == nullptr) source = &mon;
  if (mon.Has(id))
    return Handles(id, Hook::kRestart) && Tell<Restart>(id, mon, source);
  if (!Propose<TryVolatile>(mon, source, id)) return false;
  mon.volatiles.Add(id);
  if (payload::kTurns.Has(id)) mon.volatiles.turns(id) = rules_.Duration(id);
  if (payload::kSources.Has(id)) mon.volatiles.source(id) = source->id;
  Refresh(mon);
  if (!Tell<Start>(id, mon, source)) {
    mon.volatiles.Remove(id);
    Refresh(mon);
    return false;
  }
  Report(EventKind::kStart, &mon, id, 0, source);
  return true;
}

bool Engine::Remove(Battler& mon, Volatile id) {
  if (mon.hp == 0 || !mon.Has(id)) return false;
  Tell<End>(id, mon);
  Erase(mon, id);
  return true;
}

bool Engine::Erase(Battler& mon, Volatile id) {
  if (!mon.Has(id)) return false;
  mon.volatiles.Remove(id);
  Refresh(mon);
  Report(EventKind::kEnd, &mon, id);
  return true;
}

}  // namespace pokeround::internal
