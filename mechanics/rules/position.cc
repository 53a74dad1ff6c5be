// What is true of a position.

#include "mechanics/rules/position.h"

#include <array>

namespace pokeround {
namespace {

ConstBattlers AsConst(const Battlers& battlers) {
  ConstBattlers list;
  for (const Battler* mon : battlers) list.push_back(mon);
  return list;
}

}  // namespace

ConstBattlers Position::OnField() const { return AsConst(Actives()); }

ConstBattlers Position::Foes(const Pokemon& mon) const {
  return AsConst(FoesOf(mon));
}

Battlers Position::Actives() const {
  Battlers actives;
  ForEachActive([&](Battler& mon) { actives.push_back(&mon); });
  return actives;
}

Battlers Position::Standing(int side) const {
  Battlers standing;
  for (Battler& mon : state_.sides[side].active) {
    if (mon.has_hp() && mon.on_field()) standing.push_back(&mon);
  }
  return standing;
}

Battler* Position::AllyOf(const Battler& mon) const {
  Battler& ally = state_.sides[mon.side()].active[1 - mon.position()];
  return ally.has_hp() && ally.on_field() ? &ally : nullptr;
}

Battler* Position::Find(MonId id) const {
  for (Battler& mon : state_.sides[SideOf(id)].active) {
    if (mon.id == id && mon.on_field()) return &mon;
  }
  return nullptr;
}

Battler Position::StandIn(MonId id) const {
  const Side& side = state_.sides[SideOf(id)];
  Battler stand_in;
  Seat(dex_, side.at(std::max(0, side.PositionOf(id))), kSeats + SideOf(id),
       stand_in);
  return stand_in;
}

bool Position::CanAim(const Battler& user, int location,
                      MoveTarget kind) const {
  if (location == 0 || location > state_.slots() || -location > state_.slots())
    return false;
  const bool self = location == user.LocationOf(user);
  switch (kind) {
    case MoveTarget::kNormal:
    case MoveTarget::kAny:
    case MoveTarget::kRandomNormal:
    case MoveTarget::kScripted:
      return !self;
    case MoveTarget::kAdjacentAlly:
      return location < 0 && !self;
    case MoveTarget::kAdjacentAllyOrSelf:
      return location < 0;
    case MoveTarget::kAdjacentFoe:
      return location > 0;
    default:
      return false;
  }
}

bool Position::MoveIgnoresAbilityOf(const Battler& mon) const {
  return move_ != nullptr && move_->Has(kIgnoresAbility) &&
         mover_->on_field() && (mover_ != &mon || generation_ < 8) &&
         !Has(mon, Trait::kShieldsAbility);
}

Weather Position::WeatherFor(const Battler& mon) const {
  if (mover_ != nullptr && Has(*mover_, Trait::kOwnSun) &&
      !acting_.Is(EffectKind::kItem) && !acting_.Is(EffectKind::kVolatile) &&
      acting_ != Move::kElectroShot &&
      (!acting_.Is(EffectKind::kAbility) ||
       rules_[acting_].traits.Has(Trait::kOwnSun))) {
    return Weather::kSun;
  }
  const Weather actual = weather();
  constexpr EnumSet<Weather> kSunAndRain = {
      Weather::kSun, Weather::kHarshSun, Weather::kRain, Weather::kHeavyRain};
  return kSunAndRain.Has(actual) && Has(mon, Trait::kSunAndRainProof)
             ? Weather::kNone
             : actual;
}

bool Position::InSun(const Battler& mon) const {
  const Weather felt = WeatherFor(mon);
  return felt == Weather::kSun || felt == Weather::kHarshSun;
}

bool Position::InRain(const Battler& mon) const {
  const Weather felt = WeatherFor(mon);
  return felt == Weather::kRain || felt == Weather::kHeavyRain;
}

Types Position::TypesBeforeTera(const Battler& mon) const {
  Types types = {{mon.types[0], mon.types[1], mon.added_type}};
  if (mon.Has(Volatile::kRoost)) [[unlikely]] {
    if (types.list[1] == Type::kFlying) types.list[1] = Type::kNone;
    if (types.list[0] == Type::kFlying) {
      const Type left = generation_ >= 5 ? Type::kNormal : Type::kTypeless;
      types.list[0] = types.list[1] == Type::kNone ? left : types.list[1];
      types.list[1] = Type::kNone;
    }
  }
  return types;
}

bool Position::Grounded(const Battler& mon, bool despite_flying) const {
  if (Has(FieldCondition::kGravity) || Has(mon, Trait::kGrounded)) return true;
  if (!despite_flying && HasType(mon, Type::kFlying)) return false;
  return !Keeps(mon, Trait::kLevitates) && !Has(mon, Trait::kFloats);
}

bool Position::HeldAloft(const Battler& mon) const {
  if (mon.Has(Volatile::kSkyDrop)) return true;
  for (const Battler& foe : state_.sides[1 - mon.side()].active) {
    if (foe.Has(Volatile::kSkyDrop) &&
        foe.volatiles.source(Volatile::kSkyDrop) == mon.id) {
      return true;
    }
  }
  return false;
}

}  // namespace pokeround
