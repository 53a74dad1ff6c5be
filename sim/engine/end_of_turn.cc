// The end of a turn: its effects and its timers, in one sorted list.

#include <array>
#include <cstdint>

#include "sim/engine/engine.h"

namespace pokeround::internal {
namespace {

bool RunsOut(uint8_t& turns) { return turns != 0 && --turns == 0; }

}  // namespace

bool Engine::StillHolds(const Listener& listener) const {
  const Battler& self = *listener.self;
  const Effect effect = listener.effect;
  if (effect.Is(EffectKind::kSlotCondition)) {
    return side(self).slot[self.position()].conditions.Has(
        effect.as<SlotCondition>());
  }
  const bool shared_timer =
      listener.handler == nullptr && !effect.Is(EffectKind::kVolatile);
  if (!shared_timer && !self.on_field()) return false;
  switch (effect.kind()) {
    case EffectKind::kAbility:
      return effect == self.ability;
    case EffectKind::kItem:
      return effect == self.item;
    case EffectKind::kVolatile:
      return self.Has(effect.as<Volatile>());
    case EffectKind::kSideCondition:
      return side(self).conditions.Has(effect.as<SideCondition>());
    case EffectKind::kFieldCondition:
      return Has(effect.as<FieldCondition>());
    case EffectKind::kWeather:
      return effect == field().weather;
    case EffectKind::kTerrain:
      return effect == field().terrain;
    default:
      return true;
  }
}

// Counts a condition down, and says whether that ended it.
bool Engine::Tick(Effect effect, Battler& holder) {
  Mention(AsideKind::kTick, &holder, nullptr, effect);
  Field& field = state_.field;
  switch (effect.kind()) {
    case EffectKind::kVolatile: {
      const auto id = effect.as<Volatile>();
      if (payload::kTurns.Has(id) && !RunsOut(holder.volatiles.turns(id)))
        return false;
      Remove(holder, id);
      return true;
    }
    case EffectKind::kSlotCondition:
      return RunsOut(slot(holder).conditions[effect.as<SlotCondition>()]) &&
             Remove(holder, effect.as<SlotCondition>());
    case EffectKind::kSideCondition:
      return RunsOut(side(holder).conditions[effect.as<SideCondition>()]) &&
             Remove(holder.side(), effect.as<SideCondition>());
    case EffectKind::kFieldCondition:
      return RunsOut(field.conditions[effect.as<FieldCondition>()]) &&
             Remove(effect.as<FieldCondition>());
    case EffectKind::kTerrain:
      return RunsOut(field.terrain_turns) && ClearTerrain();
    default:
      if (RunsOut(field.weather_turns)) return ClearWeather();
      if (weather() != Weather::kNone) NotifyAll<WeatherTick>();
      if (generation_ >= 7) RunUpdate();
      return false;
  }
}

void Engine::AddTimer(Effect effect, Battler& holder, int speed,
                      Listeners& out) const {
  // Nothing depends on the order in which the conditions of sides run out.
  const int place = effect.Is(EffectKind::kSideCondition) ? holder.side() : 0;
  out.push_back(
      {KeyOf(rules_[effect].timer_rank, speed, effect, holder.seat, place),
       nullptr, &holder, effect, 0, true});
}

void Engine::GatherEndOfTurn(Battler& mon, Listeners& out) const {
  side(mon).slot[mon.position()].conditions.set.ForEach(
      [&](SlotCondition id) { AddTimer(id, mon, mon.speed, out); });
  if (!mon.on_field()) return;
  const int first = out.size();
  if (Hears(Hook::kEndOfTurn, mon))
    GatherAround(mon, Hook::kEndOfTurn, mon.speed, out);
  // A volatile with a handler ticks just before that runs.
  VolatileSet timed = mon.volatiles.set() & rules_.timed_volatiles();
  if (timed.empty()) return;
  for (int i = first; i < out.size(); ++i) {
    if (!out[i].effect.Is(EffectKind::kVolatile)) continue;
    out[i].ticks = timed.Has(out[i].effect.as<Volatile>());
    timed.Remove(out[i].effect.as<Volatile>());
  }
  timed.ForEach([&](Volatile id) {
    AddTimer(id, mon, mon.speed, out);
    // Without a handler its order cannot matter, so it is never tied.
    if (!Handles(id, Hook::kEnd))
      out[out.size() - 1].key |= static_cast<uint64_t>(1 + mon.seat) << 16;
  });
}

void Engine::EndTurn() {
  ClearMove(false);
  RefreshSpeeds();
  Mention(AsideKind::kTurnEnding, nullptr);
  Listeners listeners;
  Battler& anyone = *seats_[0];
  if (field().weather != Weather::kNone)
    AddTimer(field().weather, anyone, 0, listeners);
  if (field().terrain != Terrain::kNone)
    AddTimer(field().terrain, anyone, 0, listeners);
  field().conditions.set.ForEach(
      [&](FieldCondition id) { AddTimer(id, anyone, 0, listeners); });
  for (Side& side : state_.sides) {
    auto timed = side.conditions.set;
    timed.RemoveAll(kHazards);
    timed.ForEach(
        [&](SideCondition id) { AddTimer(id, side.active[0], 0, listeners); });
  }
  ForEachSeated([&](Battler& mon) {
    const bool timed = !slot(mon).conditions.set.empty() ||
                       mon.volatiles.set().HasAny(rules_.timed_volatiles());
    if (timed || Hears(Hook::kEndOfTurn, mon)) GatherEndOfTurn(mon, listeners);
  });
  if (listeners.size() > 1) {
    if (generation_ <= 4) GroupByPokemon(listeners);
    Sort(listeners, true);
  }

  for (const Listener& listener : listeners) {
    if (!StillHolds(listener)) continue;
    if (listener.ticks && Tick(listener.effect, *listener.self)) {
      if (over()) return;
      continue;
    }
    if (listener.handler != nullptr && Works(listener)) {
      EndOfTurn event(*this);
      Call(listener, event);
      Sent(event);
    }
    if (ResolveFaints()) return;
  }
  Report(EventKind::kEndOfTurn, nullptr);
}

}  // namespace pokeround::internal
