// Keeps track of which hooks have a listener, and of which effects work.

#include <cstdint>
#include <span>

#include "mechanics/rules/position.h"

namespace pokeround {

Position::Position(const Rules& rules, const State& state)
    : rules_(rules),
      dex_(rules.dex()),
      state_(const_cast<State&>(state)),
      generation_(rules.generation()),
      indexed_effects_(rules.index().effects.data()),
      indexed_handlers_(rules.index().handlers.data()) {
  RefreshAll();
}

Position::Position(const Position& twin, const State& state)
    : rules_(twin.rules_),
      dex_(twin.dex_),
      state_(const_cast<State&>(state)),
      generation_(twin.generation_),
      indexed_effects_(twin.indexed_effects_),
      indexed_handlers_(twin.indexed_handlers_),
      ability_suppressors_(twin.ability_suppressors_),
      weather_suppressors_(twin.weather_suppressors_),
      audience_(twin.audience_),
      ears_(twin.ears_),
      lone_effects_(twin.lone_effects_),
      side_conditions_(twin.side_conditions_),
      field_conditions_(twin.field_conditions_),
      weather_(twin.weather_),
      terrain_(twin.terrain_) {}

template <typename Visit>
void Position::ForEachInterest(const IndexedEffect& effect, Visit visit) const {
  for (const auto [hook, ways] : effect.interests) visit(hook, ways);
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

// For a source that can have several effects.
template <typename Before, typename After>
void Position::Replace(int source, Before for_each_before,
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
}

bool Position::SuppressesAbilities(const Battler& mon) const {
  return IndexOf(mon.ability).traits.Has(Trait::kSuppressesAbilities) &&
         mon.on_field() && !mon.Has(Volatile::kGastroAcid) &&
         !mon.transformed() && !mon.Is(Flag::kAbilityEnding);
}

void Position::ListenToConditions(const Battler& mon) {
  Ears& ears = ears_[mon.seat];
  const auto slot_conditions = side(mon).slot[mon.position()].conditions.set;
  if (ears.status == mon.status && ears.volatiles == mon.volatiles.set() &&
      ears.slot_conditions == slot_conditions) {
    return;
  }
  const auto for_each_held = [&](auto visit) {
    if (ears.status != Status::kNone) visit(ears.status);
    ears.volatiles.ForEach(visit);
    ears.slot_conditions.ForEach(visit);
  };
  Replace(kConditions + mon.seat, for_each_held, [&](auto join) {
    ears.status = mon.status;
    ears.volatiles = mon.volatiles.set();
    ears.slot_conditions = slot_conditions;
    ears.condition_traits = {};
    for_each_held([&](Effect effect) {
      ears.condition_traits |= IndexOf(effect).traits;
      join(effect);
    });
  });
}

void Position::Listen(const Battler& mon) {
  const int seat = mon.seat;
  Ears& ears = ears_[seat];
  ListenToConditions(mon);
  if (ears.ability != mon.ability || ears.item != mon.item) {
    Leave(kAbility + seat, ears.ability);
    Leave(kItem + seat, ears.item);
    Join(kAbility + seat, ears.ability = mon.ability);
    Join(kItem + seat, ears.item = mon.item);
  }

  const IndexedEffect& ability = IndexOf(mon.ability);
  const IndexedEffect& item = IndexOf(mon.item);
  const AbilityData& ability_data = dex_[mon.ability];
  const TraitSet own = ears.condition_traits;
  const bool item_allowed = mon.on_field() &&
                            !own.Has(Trait::kSuppressesOwnItem) &&
                            !Has(FieldCondition::kMagicRoom);
  const bool gassed =
      ability_suppressors_ != 0 &&
      !ability.traits.Has(Trait::kSuppressesAbilities) &&
      !(item_allowed && item.traits.Has(Trait::kShieldsAbility)) &&
      !mon.Has(Volatile::kCommanding);
  const bool ability_works =
      mon.on_field() &&
      !(mon.transformed() && ability_data.Has(kOffWhenTransformed)) &&
      (!(gassed || own.Has(Trait::kSuppressesOwnAbility)) ||
       ability_data.Has(kUnsuppressible));
  const bool klutz =
      ability_works && ability.traits.Has(Trait::kSuppressesOwnItem);
  const bool item_works = (item_allowed && !klutz) ||
                          dex_[mon.item].is_primal_orb ||
                          (item_allowed && dex_[mon.item].ignores_klutz);

  const TraitSet without_ability = item_works ? own | item.traits : own;
  const TraitSet traits =
      ability_works ? without_ability | ability.traits : without_ability;
  ears.ability_works = ability_works;
  ears.item_works = item_works;
  ears.traits = traits;
  ears.sturdy_traits = ability_data.Has(kBreakable) ? without_ability : traits;
  lone_effects_[kAbility + seat] = ability_works ? &ability : nullptr;
  lone_effects_[kItem + seat] = item_works ? &item : nullptr;

  weather_suppressors_ &= ~(1 << seat);
  if (traits.Has(Trait::kSuppressesWeather) && !mon.Is(Flag::kAbilityEnding))
    weather_suppressors_ |= 1 << seat;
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
  return ears_ == fresh.ears_ && audience_ == fresh.audience_ &&
         lone_effects_ == fresh.lone_effects_ &&
         weather_suppressors_ == fresh.weather_suppressors_;
}

}  // namespace pokeround
