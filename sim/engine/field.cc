// The conditions of slots, sides and the field; weather and terrain.

#include <algorithm>
#include <utility>

#include "sim/engine/engine.h"

namespace pokeround::internal {

bool Engine::Add(Battler& mon, SlotCondition id, Battler& source) {
  auto& conditions = slot(mon).conditions;
  if (conditions.Has(id)) return false;
  conditions.Add(id, rules_.Duration(id));
  Refresh(mon);
  Tell<Start>(id, mon, &source);
  Report(EventKind::kStart, &mon, id, 0, &source);
  return true;
}

bool Engine::Remove(Battler& mon, SlotCondition id) {
  if (!slot(mon).conditions.Has(id)) return false;
  Report(EventKind::kEnd, &mon, id);
  Tell<End>(id, mon);
  slot(mon).conditions.Remove(id);
  Refresh(mon);
  return true;
}

bool Engine::Add(int side, SideCondition id, Battler& source) {
  Court& court = state_.sides[side].conditions;
  Battler& first = state_.sides[side].active[0];
  if (court.Has(id)) {
    if (!Handles(id, Hook::kRestart) || !Tell<Restart>(id, first, &source))
      return false;
    Report(EventKind::kStart, &first, id, 0, &source);
    return true;
  }
  const bool is_hazard = kHazards.Has(id);
  court.Add(id, is_hazard ? 1 : rules_.Duration(id));
  if (is_hazard) *std::ranges::find(court.hazards, SideCondition::kNone) = id;
  RefreshSide(side);
  Tell<Start>(id, first, &source);
  Report(EventKind::kStart, &first, id, 0, &source);
  ForEachHeard(Hook::kSideConditionStart, [&](Battler& mon) {
    if (mon.side() == side) Propose<SideConditionStart>(mon, &source, id);
  });
  return true;
}

bool Engine::Remove(int side, SideCondition id) {
  Court& court = state_.sides[side].conditions;
  if (!court.Has(id)) return false;
  Battler& first = state_.sides[side].active[0];
  Tell<End>(id, first);
  court.Remove(id);
  if (kHazards.Has(id)) {
    std::fill(std::remove(court.hazards.begin(), court.hazards.end(), id),
              court.hazards.end(), SideCondition::kNone);
  }
  RefreshSide(side);
  Report(EventKind::kEnd, &first, id);
  return true;
}

void Engine::SwapCourts() {
  Court& a = state_.sides[0].conditions;
  Court& b = state_.sides[1].conditions;
  std::swap(a, b);
  // A side's guard stays with those who put it up.
  const auto exchanged = a.set | b.set;
  exchanged.ForEach([&](SideCondition id) {
    if (!rules_[id].traits.Has(Trait::kProtects)) return;
    const bool in_a = a.Has(id);
    a.set.Set(id, b.Has(id));
    b.set.Set(id, in_a);
    std::swap(a[id], b[id]);
  });
  RefreshAll();
}

bool Engine::Add(FieldCondition id, Battler& source) {
  if (Has(id))
    return Handles(id, Hook::kRestart) && Tell<Restart>(id, source, &source);
  state_.field.conditions.Add(id, rules_.Duration(id));
  RefreshAll();
  Report(EventKind::kStart, nullptr, id, 0, &source);
  Tell<Start>(id, source, &source);
  Propose<FieldConditionStart>(source, &source, id);
  return true;
}

bool Engine::Remove(FieldCondition id) {
  if (!Has(id)) return false;
  Tell<End>(id, *seats_[0]);
  state_.field.conditions.Remove(id);
  RefreshAll();
  Report(EventKind::kEnd, nullptr, id);
  return true;
}

bool Engine::SetWeather(Weather weather, Battler& source) {
  Field& field = state_.field;
  // An ability once made its weather last, and in Gen 2 a move could renew it.
  const bool renews = acting_.Is(EffectKind::kAbility)
                          ? generation_ <= 5 && field.weather_turns != 0
                          : generation_ <= 2 && weather != Weather::kSand;
  if ((field.weather == weather && !renews) ||
      !Propose<TrySetWeather>(source, &source, weather)) {
    return false;
  }
  field.weather = weather;
  field.weather_turns = rules_.Duration(weather);
  field.weather_keeper = field.weather_turns == 0 ? source.id : MonId::kNone;
  RefreshField();
  Tell<Start>(weather, source, &source);
  Report(EventKind::kStart, nullptr, weather, 0, &source);
  AnnounceWeatherChange();
  return true;
}

bool Engine::ClearWeather() {
  Field& field = state_.field;
  const Weather weather = std::exchange(field.weather, Weather::kNone);
  if (weather == Weather::kNone) return false;
  field.weather_turns = 0;
  field.weather_keeper = MonId::kNone;
  RefreshField();
  Report(EventKind::kEnd, nullptr, weather);
  AnnounceWeatherChange();
  return true;
}

void Engine::AnnounceWeatherChange() {
  ForEachHeard(Hook::kWeatherChange,
               [&](Battler& mon) { Propose<WeatherChange>(mon, nullptr); });
}

bool Engine::SetTerrain(Terrain terrain, Battler& source) {
  Field& field = state_.field;
  if (field.terrain == terrain) return false;
  field.terrain = terrain;
  field.terrain_turns = rules_.Duration(terrain);
  RefreshField();
  Tell<Start>(terrain, source, &source);
  Report(EventKind::kStart, nullptr, terrain, 0, &source);
  NotifyAll<TerrainChange>();
  return true;
}

bool Engine::ClearTerrain() {
  const Terrain terrain = std::exchange(state_.field.terrain, Terrain::kNone);
  if (terrain == Terrain::kNone) return false;
  state_.field.terrain_turns = 0;
  RefreshField();
  Report(EventKind::kEnd, nullptr, terrain);
  NotifyAll<TerrainChange>();
  return true;
}

}  // namespace pokeround::internal
