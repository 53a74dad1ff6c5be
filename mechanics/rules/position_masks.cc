// Keeps track of which hooks have a listener, and of which effects work.

#include <array>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>

#include "mechanics/rules/position.h"

namespace pokeround {
namespace {

std::array<Battler*, kSeats> SeatsOf(State& state) {
  return {&state.at(0), &state.at(1), &state.at(2), &state.at(3)};
}

}  // namespace

Position::Position(const Rules& rules, const State& state)
    : rules_(rules),
      dex_(rules.dex()),
      state_(const_cast<State&>(state)),
      generation_(rules.generation()),
      seats_(SeatsOf(state_)),
      doubles_(state.slots() == 2),
      indexed_effects_(rules.index().effects.data()),
      indexed_handlers_(rules.index().handlers.data()),
      plans_(rules.plans()) {
  RefreshAll();
}

Position::Position(const Position& twin, const State& state)
    : rules_(twin.rules_),
      dex_(twin.dex_),
      state_(const_cast<State&>(state)),
      generation_(twin.generation_),
      seats_(SeatsOf(state_)),
      doubles_(twin.doubles_),
      indexed_effects_(twin.indexed_effects_),
      indexed_handlers_(twin.indexed_handlers_),
      plans_(twin.plans_),
      ability_suppressors_(twin.ability_suppressors_),
      weather_suppressors_(twin.weather_suppressors_),
      audience_(twin.audience_),
      seat_facts_(twin.seat_facts_),
      lone_effects_(twin.lone_effects_),
      side_conditions_(twin.side_conditions_),
      field_conditions_(twin.field_conditions_),
      weather_(twin.weather_),
      terrain_(twin.terrain_) {}

template <typename Visit>
void Position::ForEachInterest(const IndexedEffect& effect, Visit visit) const {
  const auto interests = effect.interests;
  visit(interests[0].hook, interests[0].ways);
  visit(interests[1].hook, interests[1].ways);
  if (interests[2].ways == 0) [[likely]]
    return;
  visit(interests[2].hook, interests[2].ways);
  visit(interests[3].hook, interests[3].ways);
  if (!effect.crowded) [[likely]]
    return;
  for (const internal::IndexedHandler& handler : std::span(
           indexed_handlers_ + effect.first_handler, effect.handler_count)) {
    visit(handler.hook, handler.ways);
  }
}

void Position::Join(int source, Effect effect) {
  ForEachInterest(IndexOf(effect), [&](Hook hook, uint64_t ways) {
    audience_[hook] |= ways << kWayBits * source;
  });
}

// Takes the source's other effects out of the same hooks too.
void Position::Leave(int source, Effect effect) {
  const uint64_t others = ~(BitOf(source + 1) - BitOf(source));
  ForEachInterest(IndexOf(effect),
                  [&](Hook hook, uint64_t) { audience_[hook] &= others; });
}

// For a source that can have several effects. Counts those that listen.
template <typename Before, typename After>
int Position::Replace(int source, Before for_each_before,
                      After for_each_after) {
  for_each_before([&](Effect effect) { Leave(source, effect); });
  const IndexedEffect* lone = nullptr;
  int count = 0;
  for_each_after([&](Effect effect) {
    if (IndexOf(effect).interests[0].ways == 0) return;
    Join(source, effect);
    lone = &IndexOf(effect);
    ++count;
  });
  lone_effects_[source] = count == 1 ? lone : nullptr;
  return count;
}

bool Position::SuppressesAbilities(const Battler& mon) const {
  return IndexOf(mon.ability).traits.Has(Trait::kSuppressesAbilities) &&
         mon.on_field() && !mon.Has(Volatile::kGastroAcid) &&
         !mon.transformed() && !mon.Is(Flag::kAbilityEnding);
}

void Position::ListenToConditions(const Battler& mon) {
  SeatFacts& facts = seat_facts_[mon.seat];
  const auto slot_conditions = side(mon).slot[mon.position()].conditions.set;
  if (facts.status == mon.status && facts.volatiles == mon.volatiles.set() &&
      facts.slot_conditions == slot_conditions) {
    return;
  }
  const auto for_each_held = [&](auto visit) {
    if (facts.status != Status::kNone) visit(facts.status);
    facts.volatiles.ForEach(visit);
    facts.slot_conditions.ForEach(visit);
  };
  facts.listening_conditions =
      Replace(kConditions + mon.seat, for_each_held, [&](auto join) {
        facts.status = mon.status;
        facts.volatiles = mon.volatiles.set();
        facts.slot_conditions = slot_conditions;
        facts.condition_traits = {};
        for_each_held([&](Effect effect) {
          facts.condition_traits |= IndexOf(effect).traits;
          join(effect);
        });
      });
}

// Whether its ability does, and whether its item does.
std::pair<bool, bool> Position::WhatWorks(const Battler& mon,
                                          TraitSet own) const {
  const TraitSet ability = IndexOf(mon.ability).traits;
  const AbilityData& ability_data = dex_[mon.ability];
  const bool item_allowed = mon.on_field() &&
                            !own.Has(Trait::kSuppressesOwnItem) &&
                            !Has(FieldCondition::kMagicRoom);
  const bool gassed =
      ability_suppressors_ != 0 && !ability.Has(Trait::kSuppressesAbilities) &&
      !(item_allowed && IndexOf(mon.item).traits.Has(Trait::kShieldsAbility)) &&
      !mon.Has(Volatile::kCommanding);
  const bool ability_works =
      mon.on_field() &&
      !(mon.transformed() && ability_data.Has(kOffWhenTransformed)) &&
      (!(gassed || own.Has(Trait::kSuppressesOwnAbility)) ||
       ability_data.Has(kUnsuppressible));
  const bool klutz = ability_works && ability.Has(Trait::kSuppressesOwnItem);
  return {ability_works, (item_allowed && !klutz) ||
                             dex_[mon.item].is_primal_orb ||
                             (item_allowed && dex_[mon.item].ignores_klutz)};
}

void Position::Listen(const Battler& mon) {
  const int seat = mon.seat;
  SeatFacts& facts = seat_facts_[seat];
  ListenToConditions(mon);
  if (facts.ability != mon.ability || facts.item != mon.item) {
    Leave(kAbility + seat, facts.ability);
    Leave(kItem + seat, facts.item);
    Join(kAbility + seat, facts.ability = mon.ability);
    Join(kItem + seat, facts.item = mon.item);
  }

  const IndexedEffect& ability = IndexOf(mon.ability);
  const IndexedEffect& item = IndexOf(mon.item);
  const AbilityData& ability_data = dex_[mon.ability];
  const TraitSet own = facts.condition_traits;
  bool ability_works = mon.on_field(), item_works = ability_works;
  constexpr TraitSet kSuppressing = {Trait::kSuppressesOwnAbility,
                                     Trait::kSuppressesOwnItem};
  if (!mon.on_field() || mon.transformed() || ability_suppressors_ != 0 ||
      (own | ability.traits).HasAny(kSuppressing) ||
      Has(FieldCondition::kMagicRoom)) {
    std::tie(ability_works, item_works) = WhatWorks(mon, own);
  }

  const TraitSet item_traits = item_works ? item.traits : TraitSet();
  const TraitSet held =
      ability_works ? item_traits | ability.traits : item_traits;
  facts.ability_works = ability_works;
  facts.item_works = item_works;
  facts.held_traits = held;
  facts.sturdy_held_traits = ability_data.Has(kBreakable) ? item_traits : held;
  facts.traits = own | held;
  facts.sturdy_traits = own | facts.sturdy_held_traits;
  lone_effects_[kAbility + seat] = ability_works ? &ability : nullptr;
  lone_effects_[kItem + seat] = item_works ? &item : nullptr;

  due_ |= kAfterAnyChange | 1 << seat;
  const bool suppresses = (own | held).Has(Trait::kSuppressesWeather) &&
                          !mon.Is(Flag::kAbilityEnding);
  if (suppresses != ((weather_suppressors_ >> seat & 1) != 0)) {
    weather_suppressors_ ^= 1 << seat;
    due_ = kEverything;
  }
}

void Position::RefreshVolatile(const Battler& mon, Volatile id) {
  const IndexedEffect& effect = IndexOf(id);
  if (mon.seat >= kSeats || id == Volatile::kGastroAcid ||
      id == Volatile::kCommanding ||
      effect.traits.HasAny({Trait::kSuppressesOwnAbility,
                            Trait::kSuppressesOwnItem,
                            Trait::kSuppressesWeather})) {
    return Refresh(mon);
  }
  SeatFacts& facts = seat_facts_[mon.seat];
  const int source = kConditions + mon.seat;
  const bool listens = effect.interests[0].ways != 0;
  if (mon.Has(id)) {
    facts.volatiles.Add(id);
    facts.condition_traits |= effect.traits;
    if (listens) {
      Join(source, id);
      lone_effects_[source] =
          ++facts.listening_conditions == 1 ? &effect : nullptr;
    }
  } else if (!listens && effect.traits.empty()) {
    facts.volatiles.Remove(id);
  } else {
    ListenToConditions(mon);
  }
  facts.traits = facts.condition_traits | facts.held_traits;
  facts.sturdy_traits = facts.condition_traits | facts.sturdy_held_traits;
  // A Speed can depend on Dynamax, and on nothing else that lacks a handler.
  const bool paces =
      effect.Handles(Hook::kSpeed) || id == Volatile::kDynamax ||
      effect.traits.HasAny({Trait::kIgnoresParalysis, Trait::kSunAndRainProof});
  due_ |= kAfterAnyChange | paces << mon.seat;
}

void Position::Refresh(const Battler& mon) {
  if (mon.seat >= kSeats) return;
  if (SuppressesAbilities(mon) != ((ability_suppressors_ >> mon.seat & 1) != 0))
    return RefreshAll();
  Listen(mon);
}

void Position::RefreshSide(int side) {
  auto& held = side_conditions_[side];
  const auto now = state_.sides[side].conditions.set;
  if (held == now) return;
  Replace(
      kSide + side, [&](auto leave) { held.ForEach(leave); },
      [&](auto join) { now.ForEach(join); });
  held = now;
  due_ = kEverything;
}

void Position::RefreshField() {
  const auto for_each_held = [&](auto visit) {
    if (weather_ != Weather::kNone) visit(weather_);
    if (terrain_ != Terrain::kNone) visit(terrain_);
    field_conditions_.ForEach(visit);
  };
  Replace(kField, for_each_held, [&](auto join) {
    weather_ = field().weather;
    terrain_ = field().terrain;
    field_conditions_ = field().conditions.set;
    for_each_held(join);
    rules_.rules_with_handlers().ForEach(join);
  });
  due_ = kEverything;
}

void Position::RefreshAll() {
  ability_suppressors_ = 0;
  for (int seat = 0; seat < kSeats; ++seat)
    ability_suppressors_ |= SuppressesAbilities(state_.at(seat)) << seat;
  for (int side = 0; side < 2; ++side) {
    for (int i = 0; i < state_.slots(); ++i)
      Listen(state_.sides[side].active[i]);
    RefreshSide(side);
  }
  RefreshField();
}

bool Position::MasksAreFresh() const {
  const Position fresh(rules_, state_);
  return seat_facts_ == fresh.seat_facts_ && audience_ == fresh.audience_ &&
         lone_effects_ == fresh.lone_effects_ &&
         weather_suppressors_ == fresh.weather_suppressors_;
}

}  // namespace pokeround
