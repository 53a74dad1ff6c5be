// Collects the listeners of an event, puts them in order and calls them.

#include <algorithm>
#include <bit>
#include <cstdint>

#include "mechanics/rules/position.h"

namespace pokeround {
namespace {

constexpr int kEveryScope = 0xff;
constexpr int kSeatShift = 12, kPlaceShift = 16;

// These go target first, whatever the Speeds.
constexpr HookSet kUnhurried = {Hook::kReach, Hook::kTryHit,
                                Hook::kDamagingHit};

// Two links of a chain commute, three may not.
constexpr HookSet kRoundedChains = {Hook::kPower, Hook::kFinalDamage,
                                    Hook::kAccuracy};

int SideScopes(int side, const Battler* user, const Battler& target) {
  return (side == target.side() ? kTargetsSide : kTargetsFoes) |
         (user == nullptr        ? 0
          : side == user->side() ? kUsersSide
                                 : kUsersFoes);
}

}  // namespace

void Position::GatherConditions(Battler& holder, Hook hook, int scopes,
                                int speed, Listeners& out) const {
  const auto add = [&](Effect effect) {
    AddHandlers(effect, hook, scopes, holder, speed, out);
  };
  add(holder.status);
  (holder.volatiles.set() & rules_.VolatilesThatHear(hook)).ForEach(add);
  side(holder).slot[holder.position()].conditions.set.ForEach(add);
}

void Position::GatherFrom(Battler& holder, Hook hook, int scopes, int speed,
                          Listeners& out) const {
  if (WaysIn(audience_[hook], kConditions + holder.seat) != 0)
    GatherConditions(holder, hook, scopes, speed, out);
  AddHandlers(holder.ability, hook, scopes, holder, speed, out);
  AddHandlers(holder.item, hook, scopes, holder, speed, out);
}

void Position::GatherFromSide(int side, Hook hook, int scopes, Battler& self,
                              int speed, Listeners& out) const {
  const Court& court = state_.sides[side].conditions;
  court.set.ForEach([&](SideCondition id) {
    const int first = out.size();
    AddHandlers(id, hook, scopes, self, speed, out);
    if (out.size() == first || !kHazards.Has(id)) return;
    // Hazards strike in the order in which they were laid.
    out[first].key |=
        static_cast<uint64_t>(std::ranges::find(court.hazards, id) -
                              court.hazards.begin())
        << kPlaceShift;
  });
}

void Position::GatherFromField(Hook hook, Battler& self, int speed,
                               Listeners& out) const {
  const auto add = [&](Effect effect) {
    AddHandlers(effect, hook, kEveryScope, self, speed, out);
  };
  field().conditions.set.ForEach(add);
  if (field().weather != Weather::kNone) add(field().weather);
  if (field().terrain != Terrain::kNone) add(field().terrain);
  rules_.RulesThatHear(hook).ForEach(add);
}

void Position::GatherAround(Battler& mon, Hook hook, int speed,
                            Listeners& out) const {
  constexpr int kWays = internal::kAsTarget | internal::kFromAfar;
  const uint64_t audience = audience_[hook];
  if ((audience & SourcesAt(mon.seat) * kWays) != 0)
    GatherFrom(mon, hook, kTarget | kTargetsSide, speed, out);
  if ((WaysIn(audience, kSide + mon.side()) & kWays) != 0)
    GatherFromSide(mon.side(), hook, kTarget, mon, speed, out);
  if (WaysIn(audience, kField) != 0) GatherFromField(hook, mon, speed, out);
}

void Position::Gather(Hook hook, const Battler* user, const Battler& target,
                      Listeners& out) const {
  Battler& self = const_cast<Battler&>(target);
  const bool unhurried = kUnhurried.Has(hook);
  for (uint64_t rest = audience_[hook] & ConcernedBy(user, target);
       rest != 0;) {
    const int source = std::countr_zero(rest) / kWayBits;
    const int ways = WaysIn(rest, source);
    rest ^= ways * BitOf(source);
    int scopes = ways & kEither;
    if (source == kField) {
      GatherFromField(hook, self, 0, out);
    } else if (source >= kSide) {
      GatherFromSide(source - kSide, hook,
                     scopes | SideScopes(source - kSide, user, target), self, 0,
                     out);
    } else {
      const int seat = source % kSeats;
      Battler& holder = *seats_[seat];
      if ((ways & internal::kFromAfar) != 0 && holder.has_hp())
        scopes |= SideScopes(seat >> 1, user, target);
      const int speed = unhurried ? 1 + (&holder == &target) : holder.speed;
      if (source < kAbility) {
        GatherConditions(holder, hook, scopes, speed, out);
      } else {
        AddHandlers(source < kItem ? Effect(holder.ability) : holder.item, hook,
                    scopes, holder, speed, out);
      }
    }
  }
  // Of equally fast redirectors, the one that has been there longest wins.
  if (hook != Hook::kRedirect) return;
  for (Listener& listener : out)
    listener.key |= static_cast<uint64_t>(listener.self->seniority) << 28;
}

void Position::GatherForEach(Hook hook, const Battler& user,
                             const Battlers& targets, Listeners& out) const {
  const bool unhurried = kUnhurried.Has(hook);
  for (int index = 0; index < targets.size(); ++index) {
    if (!Hears(hook, user, *targets[index])) continue;
    const int first = out.size();
    Gather(hook, &user, *targets[index], out);
    for (int i = first; i < out.size(); ++i) {
      out[i].index = index;
      // Within a rank, one target after the other.
      if (unhurried)
        out[i].key -= static_cast<uint64_t>(4 * (kSeats - index)) << 32;
    }
  }
  if (out.size() > 1) Sort(out, !unhurried);
}

void Position::Sort(Listeners& listeners, bool draw_ties) const {
  const int size = listeners.size();
  for (int i = 1; i < size; ++i) {
    const Listener listener = listeners[i];
    int hole = i;
    for (; hole > 0 && listeners[hole - 1].key > listener.key; --hole)
      listeners[hole] = listeners[hole - 1];
    listeners[hole] = listener;
  }
  if (!draw_ties) return;
  const auto same = [&](int a, int b, int shift) {
    return listeners[a].key >> shift == listeners[b].key >> shift;
  };
  for (int first = 0; first + 1 < size;) {
    if (!same(first, first + 1, kPlaceShift)) {
      ++first;
      continue;
    }
    // Each tied holder's effects stay together, in the order of their ids.
    SmallList<int, kSeats + 4> starts = {first};
    int end = first + 1;
    for (; end < size && same(first, end, kPlaceShift); ++end) {
      if (!same(end - 1, end, kSeatShift)) starts.push_back(end);
    }
    starts.push_back(end);
    const int pick = starts.size() > 2 ? BreakTie(starts.size() - 1) : 0;
    std::rotate(&listeners[first], &listeners[starts[pick]],
                listeners.begin() + starts[pick + 1]);
    first += starts[pick + 1] - starts[pick];
  }
}

bool Position::Works(const Listener& listener) const {
  const Battler& self = *listener.self;
  switch (listener.effect.kind()) {
    case EffectKind::kAbility:
      return AbilityWorks(self) &&
             !(dex_[listener.effect.as<Ability>()].Has(kBreakable) &&
               MoveIgnoresAbilityOf(self));
    case EffectKind::kItem:
      return ItemWorks(self);
    case EffectKind::kStatus:
      return self.status == listener.effect.as<Status>();
    case EffectKind::kVolatile:
      return self.Has(listener.effect.as<Volatile>());
    case EffectKind::kWeather:
      return weather_suppressors_ == 0;
    default:
      return true;
  }
}

// Most events that are heard at all have one handler, which certainly works.
// It is called without a list, at under half the cost.
void Position::Dispatch(Hook hook, HookEvent& event, const Battler* user,
                        const Battler& target, uint64_t heard) const {
  const unsigned source = std::countr_zero(heard) / kWayBits;
  const uint64_t ways = heard >> kWayBits * source;
  const IndexedEffect* effect = lone_effects_[source];
  if (ways >> kWayBits != 0 || effect == nullptr || weather_suppressors_ != 0 ||
      (move_ != nullptr && move_->Has(kIgnoresAbility))) {
    return DispatchInOrder(hook, event, user, target, {});
  }
  const internal::IndexedHandler& handler = FirstHandler(*effect, hook);
  if (!handler.last) return DispatchInOrder(hook, event, user, target, {});
  const bool seated = source < kSide;
  Battler* self =
      seated ? seats_[source % kSeats] : const_cast<Battler*>(&target);
  if ((ways & kEither) == 0) {
    const int side = seated ? source % kSeats >> 1 : source & 1;
    if ((seated && !self->has_hp()) ||
        (handler.scope & SideScopes(side, user, target)) == 0) {
      return;
    }
  }
  Call({0, &handler, self, handler.effect, 0, false}, event);
}

void Position::DispatchInOrder(Hook hook, HookEvent& event, const Battler* user,
                               const Battler& target, Effect own) const {
  Listeners listeners;
  Gather(hook, user, target, listeners);
  if (!own.none()) {
    AddHandlers(own, hook, kEveryScope, const_cast<Battler&>(*user),
                user->speed, listeners);
  }
  if (listeners.size() > 1) {
    const bool is_query = hook < Hook::kStart;
    Sort(listeners, is_query ? listeners.size() > 2 && kRoundedChains.Has(hook)
                             : !kUnhurried.Has(hook));
  }
  for (const Listener& listener : listeners) {
    if (!Works(listener)) continue;
    Call(listener, event);
    if (event.concluded) return;
  }
}

void Position::CallOwn(Effect effect, Hook hook, HookEvent& event,
                       const Battler& self) const {
  ForEachHandler(effect, hook, [&](const Handler& handler) {
    Call({0, &handler, const_cast<Battler*>(&self), effect, 0, false}, event);
    return !event.concluded;
  });
}

}  // namespace pokeround
