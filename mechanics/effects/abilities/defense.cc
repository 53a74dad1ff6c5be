// Abilities that soften or shrug off moves and damage.

#include <algorithm>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Ability;

Part Weakens(Type type, StatOrder rank = StatOrder::kGuard) {
  return On([=](Attack& e) { e.ScaleIf(e.move.type == type, kHalf); }).At(rank);
}

template <typename Gain>
Part Absorbs(Type type, Gain gain) {
  return On([=](TryHit& e) {
    if (e.on_self() || e.move.type != type) return;
    gain(e);
    BeImmune(e);
  });
}

Part HealedBy(Type type) {
  return Absorbs(type,
      [](TryHit& e) { e.turn.Heal(e.target, e.target.Part(4), &e.user); });
}

Part RaisedBy(Type type, Boosts boosts) {
  return Absorbs(
      type, [=](TryHit& e) { e.turn.Boost(e.target, boosts, &e.user); });
}

Part Attracts(Type type) {
  return On(kAnyone, [=](Redirect& e, Battler& self) {
    const MoveTarget kind = OneOf(e.move.target, {MoveTarget::kRandomNormal,
                                                     MoveTarget::kAdjacentFoe})
                                ? MoveTarget::kNormal
                                : e.move.target;
    if (e.move.type != type || e.move.Has(kPledge) ||
        !e.turn.CanAim(e.user, e.user.LocationOf(self), kind)) {
      return;
    }
    if (&e.target != &self) e.turn.Mention(self);
    e.move.Drop(kSmartTarget);
    e.To(self);
  });
}

template <typename Test>
Part ShrugsOff(Test test) {
  return On([=](TryHit& e) {
    if (test(e)) BeImmune(e);
  });
}

void DefineAbsorbing(RulesBuilder& rules) {
  rules.Define({kWaterAbsorb, kDrySkin}, HealedBy(Type::kWater));
  rules.Define(kVoltAbsorb, HealedBy(Type::kElectric));
  rules.Define(kEarthEater, HealedBy(Type::kGround));
  rules.Define(kMotorDrive, RaisedBy(Type::kElectric, {.spe = 1}));
  rules.Define(kWellBakedBody, RaisedBy(Type::kFire, {.def = 2}));
  rules.Define(kLightningRod, RaisedBy(Type::kElectric, {.spa = 1}),
      Attracts(Type::kElectric));
  rules.Define(
      kStormDrain, RaisedBy(Type::kWater, {.spa = 1}), Attracts(Type::kWater));
  rules.Define(kSapSipper,
      RaisedBy(Type::kGrass, {.atk = 1}).At(TryHitOrder::kEarlyAbility),
      On(kTargetsSide, [](TryHitSide& e, Battler& self) {
        if (e.move.type == Type::kGrass && &e.user != &self &&
            e.user.AlliedTo(self)) {
          e.turn.Boost(self, {.atk = 1}, &e.user);
        }
      }));
  rules.Define(kFlashFire,
      Absorbs(Type::kFire,
          [](TryHit& e) {
            e.move.accuracy = 0;
            e.turn.Add(e.target, Volatile::kFlashFire);
          }),
      On([](End& e, Battler& self) {
        e.turn.Remove(self, Volatile::kFlashFire);
      }));
  rules.Define(
      Volatile::kFlashFire, Trait::kNotPassed, On(kUser, [](Attack& e) {
        e.ScaleIf(
            e.move.type == Type::kFire && e.battle.Has(e.user, kFlashFire),
            kHalfMore);
      }).At(StatOrder::kAbility));
  OnEntry(rules, kWindRider, [](Turn& turn, Battler& self) {
    if (turn.side(self).conditions.Has(SideCondition::kTailwind))
      turn.Boost(self, {.atk = 1});
  });
  rules.Define(kWindRider, On([](TryHit& e, Battler& self) {
    if (e.on_self() || !e.move.Has(kWind)) return;
    e.turn.Boost(self, {.atk = 1});
    BeImmune(e);
  }),
      On([](SideConditionStart& e, Battler& self) {
        if (e.what == SideCondition::kTailwind) e.turn.Boost(self, {.atk = 1});
      }));
}

void DefineMoveImmunities(RulesBuilder& rules) {
  rules.Define({kLevitate, kEelevate}, Trait::kLevitates);
  rules.Define(kBulletproof,
      ShrugsOff([](const TryHit& e) { return e.move.Has(kBullet); }));
  rules.Define(kSoundproof, ShrugsOff([](const TryHit& e) {
    return e.move.Has(kSound) && (!e.on_self() || e.turn.generation() <= 7);
  }));
  rules.Define(kGoodAsGold, ShrugsOff([](const TryHit& e) {
    return e.move.is_status() && !e.on_self();
  }));
  rules.Define(kTelepathy, ShrugsOff([](const TryHit& e) {
    return !e.move.is_status() && !e.on_self() && e.user.AlliedTo(e.target);
  }));
  const Part repels_powder = ShrugsOff(
      [](const TryHit& e) { return e.move.Has(kPowder) && !e.on_self(); });
  rules.Define({kOvercoat, Item::kSafetyGoggles}, Trait::kSandProof,
      Trait::kHailProof, Trait::kPowderProof);
  rules.Define(kOvercoat, repels_powder.At(TryHitOrder::kEarlyAbility));
  rules.Define(Item::kSafetyGoggles, repels_powder);
  rules.Define(kWonderGuard, ShrugsOff([](const TryHit& e) {
    const bool lifting =
        e.move.id == Move::kSkyDrop && !e.user.Has(Volatile::kSkyDrop);
    if (e.on_self() || e.move.is_status() || e.move.id == Move::kStruggle ||
        lifting) {
      return false;
    }
    return TypeEffectiveness(e.turn, e.user, e.target, e.move).effectiveness <=
               0 ||
           ImmuneToMove(e.turn, e.target, e.move);
  }));
  rules.Define(kSturdy,
      ShrugsOff([](const TryHit& e) { return e.move.Has(kOneHitKo); }),
      On([](TakeDamage& e) {
        if (!e.turn.FullHp(e.target) || !e.lethal_hit()) return;
        e.turn.Mention(e.target);
        e.Endure();
      }).At(DamageOrder::kSturdy));
  rules.Define({kDazzling, kQueenlyMajesty, kArmorTail},
      On(kUsersFoes, [](TryMove& e, Battler& self) {
        const bool at_side =
            e.move.target == MoveTarget::kAll
                ? OneOf(e.move.id, {Move::kPerishSong, Move::kFlowerShield,
                                       Move::kRototiller})
                : e.move.target != MoveTarget::kFoeSide &&
                      e.target.AlliedTo(self);
        if (e.move.priority > 0 && at_side) CannotMove(e);
      }));
  rules.Define(kDamp,
      On(kAnyone,
          [](TryMove& e) {
            if (OneOf(e.move.id,
                    {Move::kExplosion, Move::kMindBlown, Move::kMistyExplosion,
                        Move::kSelfDestruct})) {
              CannotMove(e);
            }
          }),
      On(kAnyone, [](TakeDamage& e) { e.FailIf(e.cause == kAftermath); }));
  rules.Define({kBattleArmor, kShellArmor}, On([](MayCrit& e) { e.Fail(); }));
  rules.Define(kShieldDust, Trait::kBlocksAddedEffects);
  rules.Define({kSuctionCups, kGuardDog}, StandsFirm().At(Order::kEarly));
}

void DefineSoftening(RulesBuilder& rules) {
  rules.Define(kThickFat, Weakens(Type::kFire), Weakens(Type::kIce));
  rules.Define(kPurifyingSalt, Weakens(Type::kGhost));
  rules.Define(kWaterBubble, Weakens(Type::kFire, StatOrder::kAbility),
      On(kUser,
          [](Attack& e) { e.ScaleIf(e.move.type == Type::kWater, kDouble); }));
  rules.Define(kHeatproof, Weakens(Type::kFire).Since(9),
      On([](Power& e) { e.ScaleIf(e.move.type == Type::kFire, kHalf); })
          .At(PowerOrder::kHeatproof)
          .Until(8),
      On([](TakeDamage& e) {
        if (e.cause == Status::kBurn) e.amount = std::max(1, e.amount / 2);
      }));
  rules.Define(kDrySkin, On([](Power& e) {
    e.ScaleIf(e.move.type == Type::kFire, kQuarterMore);
  }).At(PowerOrder::kDrySkin));
  rules.Define(kFurCoat, On([](Defense& e) {
    e.ScaleIf(e.stat == Stat::kDef, kDouble);
  }).At(StatOrder::kGuard));
  rules.Define(kMarvelScale, On([](Defense& e) {
    e.ScaleIf(
        e.stat == Stat::kDef && e.target.status != Status::kNone, kHalfMore);
  }).At(StatOrder::kGuard));
  rules.Define({kFilter, kSolidRock, kPrismArmor}, On([](FinalDamage& e) {
    e.ScaleIf(e.hit().effectiveness > 0, kThreeQuarters);
  }));
  rules.Define({kMultiscale, kShadowShield},
      On([](FinalDamage& e) { e.ScaleIf(e.battle.FullHp(e.target), kHalf); }));
  rules.Define(kIceScales,
      On([](FinalDamage& e) { e.ScaleIf(e.move.special(), kHalf); }));
  rules.Define(kAuraGuard,
      On([](FinalDamage& e) { e.ScaleIf(e.move.Has(kContact), kHalf); }));
  rules.Define(kFluffy, On([](FinalDamage& e) {
    if ((e.move.type == Type::kFire) != e.move.Has(kContact))
      e.Scale(e.move.Has(kContact) ? kHalf : kDouble);
  }));
  rules.Define(kTeraShell, On([](TotalEffectiveness& e) {
    if (e.target.species != Species::kTerapagosTerastal) return;
    const bool fresh = !e.move.is_status() && e.move.id != Move::kStruggle &&
                       e.value >= 0 && e.battle.FullHp(e.target);
    e.shielded = fresh || (e.move.hit > 1 && e.hit().shielded);
    if (e.shielded) e.value = -1;
  }));
  rules.Define(kWonderSkin, On([](Accuracy& e) {
    if (e.move.is_status()) e.value = 50;
  }).At(Order::kEarly));
  rules.Define(kTangledFeet, On([](Accuracy& e) {
    e.ScaleIf(e.target.Has(Volatile::kConfusion), kHalf);
  }).At(Order::kLate));
}

}  // namespace

void DefineDefensiveAbilities(RulesBuilder& rules) {
  DefineAbsorbing(rules);
  DefineMoveImmunities(rules);
  DefineSoftening(rules);
  rules.Define(
      kMagicGuard, On([](TakeDamage& e) { e.FailIf(e.move == nullptr); }));
  rules.Define(
      kRockHead, On([](TakeDamage& e) { e.FailIf(e.cause == Rule::kRecoil); }));
  rules.Define(kPoisonHeal, On([](TakeDamage& e, Battler& self) {
    if (e.cause != Status::kPoison && e.cause != Status::kToxic) return;
    e.turn.Heal(self, self.Part(8));
    e.Fail();
  }).At(DamageOrder::kAbsorb));
  rules.Define(
      kHeavyMetal, On([](Weight& e) { e.Scale(kDouble); }).At(Order::kEarly));
  rules.Define(
      {kLightMetal, Item::kFloatStone}, On([](Weight& e) { e.Scale(kHalf); }));
}

}  // namespace pokeround::internal
