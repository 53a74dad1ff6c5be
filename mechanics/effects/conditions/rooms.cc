// Conditions of the whole field: rooms, Gravity and sports.

#include "mechanics/effects/shapes.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

Part Dampens(Type type) {
  return On([=](Power& e) {
    e.ScaleIf(e.move.type == type, 1352);
  }).At(PowerOrder::kSport);
}

// Ends a flight, and says whether there was one.
bool ShootDown(Turn& turn, Battler& mon) {
  if (!turn.Remove(mon, Volatile::kFly) && !turn.Remove(mon, Volatile::kBounce))
    return false;
  turn.CancelMove(mon);
  turn.Remove(mon, Volatile::kTwoTurnMove);
  return true;
}

bool StopFloating(Turn& turn, Battler& mon) {
  const bool rose = turn.Erase(mon, Volatile::kMagnetRise);
  return turn.Erase(mon, Volatile::kTelekinesis) || rose;
}

bool Rooted(const Battler& mon) {
  return mon.Has(Volatile::kSmackDown) || mon.Has(Volatile::kIngrain);
}

void DefineGravity(RulesBuilder& rules) {
  rules.Define(FieldCondition::kGravity, Lasts(5, EndOfTurnOrder::kFieldTimers),
      On([](Start& e) {
        for (Battler* mon : e.turn.Actives()) {
          ShootDown(e.turn, *mon);
          if (mon->Has(Volatile::kSkyDrop)) {
            e.turn.CancelMove(*mon);
            e.turn.Remove(*mon, Volatile::kTwoTurnMove);
          }
          StopFloating(e.turn, *mon);
        }
      }),
      On([](Accuracy& e) { e.Scale(6840); }));
  DefineBan(
      rules, FieldCondition::kGravity, kBannedInGravity, /*spares=*/kZMove);
  rules.Define({Move::kSplash, Move::kMagnetRise, Move::kTelekinesis},
      On([](Try& e) { e.FailIf(e.turn.Has(FieldCondition::kGravity)); }));
  rules.Define(Move::kGravApple, On([](Power& e) {
    e.ScaleIf(e.battle.Has(FieldCondition::kGravity), kHalfMore);
  }));

  rules.Define(
      Move::kMagnetRise, On([](Try& e) { e.FailIf(Rooted(e.target)); }));
  rules.Define(Volatile::kMagnetRise, Trait::kFloats,
      Lasts(5, EndOfTurnOrder::kMagnetRise));
  rules.Define(Volatile::kTelekinesis, Trait::kFloats,
      Lasts(3, EndOfTurnOrder::kTelekinesis), On([](Start& e, Battler& self) {
        e.FailIf(Rooted(self) || self.base_species == Species::kGengarMega ||
                 OneOf(e.turn.Family(self),
                     {Species::kDiglett, Species::kDugtrio, Species::kPalossand,
                         Species::kSandygast}));
      }),
      On([](SureHit& e) { e.certain |= !e.move.Has(kOneHitKo); }),
      On([](Update& e, Battler& self) {
        if (self.base_species == Species::kGengarMega)
          e.turn.Erase(self, Volatile::kTelekinesis);
      }));
  rules.Define(Volatile::kSmackDown, Trait::kNotPassed, Trait::kGrounded,
      On([](Start& e, Battler& self) {
        const bool held_down = e.turn.Has(self, Item::kIronBall) ||
                               self.Has(Volatile::kIngrain) ||
                               e.turn.Has(FieldCondition::kGravity);
        const bool airborne =
            !held_down && (e.turn.HasType(self, Type::kFlying) ||
                              e.turn.Has(self, Trait::kLevitates));
        const bool flew = ShootDown(e.turn, self);
        e.FailIf(!StopFloating(e.turn, self) && !flew && !airborne);
      }),
      On([](Restart& e, Battler& self) { ShootDown(e.turn, self); }));
  rules.Define(Move::kThousandArrows, On([](Effectiveness& e) {
    if (e.move.type == Type::kGround &&
        e.battle.HasType(e.target, Type::kFlying) &&
        ImmuneToType(e.battle, e.target, Type::kGround)) {
      e.value = 0;
    }
  }));
}

}  // namespace

void DefineRooms(RulesBuilder& rules) {
  for (FieldCondition room : {FieldCondition::kTrickRoom,
           FieldCondition::kMagicRoom, FieldCondition::kWonderRoom}) {
    rules.Define(room, Lasts(5, EndOfTurnOrder::kFieldTimers),
        On([=](Restart& e) { e.turn.Remove(room); }));
  }
  // Body Press keeps its raw stat, and takes the other's stage.
  rules.Define(FieldCondition::kWonderRoom, On([](ModifyMove& e) {
    if (e.move.attack_stat == Stat::kDef) e.move.attack_stat = Stat::kSpd;
  }));
  DefineGravity(rules);
  rules.Define(FieldCondition::kMudSport,
      Lasts(5, EndOfTurnOrder::kFieldTimers), Dampens(Type::kElectric));
  rules.Define(FieldCondition::kWaterSport,
      Lasts(5, EndOfTurnOrder::kFieldTimers), Dampens(Type::kFire));
  rules.Define(FieldCondition::kFairyLock, Lasts(2),
      On([](Trap& e) { e.TrapIf(true); }));
  rules.Define(FieldCondition::kIonDeluge, Lasts(1), On([](ModifyType& e) {
    if (e.move.type == Type::kNormal) e.move.type = Type::kElectric;
  }).At(Order::kLater));
}

}  // namespace pokeround::internal
