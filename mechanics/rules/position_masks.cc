// Keeps track of which hooks have a listener, and of which effects work.

#include "mechanics/rules/position.h"

namespace pokeround {

Position::Position(const Rules& rules, const State& state)
    : rules_(rules),
      dex_(rules.dex()),
      state_(const_cast<State&>(state)),
      generation_(rules.generation()) {
  RefreshAll();
}

bool Position::SuppressesAbilities(const Battler& mon) const {
  return rules_[mon.ability].traits.Has(Trait::kSuppressesAbilities) &&
         mon.on_field() && !mon.Has(Volatile::kGastroAcid) &&
         !mon.transformed() && !mon.Is(Flag::kAbilityEnding);
}

void Position::Listen(const Battler& mon) {
  const Definition& ability = rules_[mon.ability];
  const Definition& item = rules_[mon.item];
  const AbilityData& ability_data = dex_[mon.ability];
  Listening own;
  if (mon.status != Status::kNone) own |= rules_[mon.status];
  mon.volatiles.set().ForEach([&](Volatile id) { own |= rules_[id]; });
  side(mon).slot[mon.position()].conditions.set.ForEach(
      [&](SlotCondition id) { own |= rules_[id]; });

  const bool item_allowed = mon.on_field() &&
                            !own.traits.Has(Trait::kSuppressesOwnItem) &&
                            !Has(FieldCondition::kMagicRoom);
  const bool gassed =
      ability_suppressors_ != 0 &&
      !ability.traits.Has(Trait::kSuppressesAbilities) &&
      !(item_allowed && item.traits.Has(Trait::kShieldsAbility)) &&
      !mon.Has(Volatile::kCommanding);
  Ears& ears = ears_[mon.seat];
  ears.ability_works =
      mon.on_field() &&
      !(mon.transformed() && ability_data.Has(kOffWhenTransformed)) &&
      (ability_data.Has(kUnsuppressible) ||
       !(gassed || own.traits.Has(Trait::kSuppressesOwnAbility)));
  const bool klutz =
      ears.ability_works && ability.traits.Has(Trait::kSuppressesOwnItem);
  ears.item_works = (item_allowed && !klutz) || dex_[mon.item].is_primal_orb ||
                    (item_allowed && dex_[mon.item].ignores_klutz);

  ears.sturdy_traits = own.traits;
  if (ears.item_works) ears.sturdy_traits |= item.traits;
  ears.traits = ears.sturdy_traits;
  if (ears.ability_works) ears.traits |= ability.traits;
  if (!ability_data.Has(kBreakable)) ears.sturdy_traits = ears.traits;

  ears.condition_hooks = own.as_user | own.as_target | own.from_afar;
  own |= ability;
  own |= item;
  Enlist(mon.seat, own);

  const int bit = 1 << mon.seat;
  weather_suppressors_ &= ~bit;
  if (ears.traits.Has(Trait::kSuppressesWeather) &&
      !mon.Is(Flag::kAbilityEnding)) {
    weather_suppressors_ |= bit;
  }
}

void Position::Enlist(int bit, const Listening& listening) {
  Listening& before = enlisted_[bit];
  const auto toggle = [&](const HookSet& changed, int way) {
    changed.ForEach([&](Hook hook) { audience_[hook] ^= 1U << (way + bit); });
  };
  toggle(before.as_target ^ listening.as_target, kAsTarget);
  toggle(before.as_user ^ listening.as_user, kAsUser);
  toggle(before.from_afar ^ listening.from_afar, kFromAfar);
  before = listening;
}

void Position::Refresh(const Battler& mon) {
  if (mon.seat >= kSeats) return;
  if (SuppressesAbilities(mon) != ((ability_suppressors_ >> mon.seat & 1) != 0))
    return RefreshAll();
  Listen(mon);
}

void Position::RefreshSide(int side) {
  Listening listening;
  state_.sides[side].conditions.set.ForEach(
      [&](SideCondition id) { listening |= rules_[id]; });
  Enlist(kSideBit + side, listening);
}

void Position::RefreshField() {
  Listening listening;
  listening.from_afar = rules_.rule_hooks() | rules_[field().weather].hooks |
                        rules_[field().terrain].hooks;
  field().conditions.set.ForEach(
      [&](FieldCondition id) { listening.from_afar |= rules_[id].hooks; });
  Enlist(kFieldBit, listening);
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
         weather_suppressors_ == fresh.weather_suppressors_;
}

}  // namespace pokeround
