// Abilities that weigh on the others on the field.

#include <algorithm>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Ability;

Part Radiates(Type type) {
  return On(kAnyone, [=](Power& e) {
    if (e.move.type != type || &e.user == &e.target || !e.Once()) return;
    const bool reversed =
        std::ranges::any_of(e.battle.OnField(), [&](const Battler* mon) {
          return mon->has_hp() && e.battle.Keeps(*mon, Trait::kReversesAuras);
        });
    e.Scale(reversed ? kThreeQuarters : 5448);
  }).At(PowerOrder::kAura);
}

void DefineRuin(RulesBuilder& rules, Ability ability, Category weakened) {
  rules.Define(ability, On(kAnyone, [=](Attack& e) {
    e.ScaleIf(e.move.category == weakened && !e.battle.Has(e.user, ability) &&
                  e.Once(),
        kThreeQuarters);
  }));
}

void DefineRuin(RulesBuilder& rules, Ability ability, Stat weakened) {
  rules.Define(ability, On(kAnyone, [=](Defense& e) {
    e.ScaleIf(
        e.stat == weakened && !e.battle.Has(e.target, ability) && e.Once(),
        kThreeQuarters);
  }));
}

void Neutralize(Turn& turn) {
  for (Battler* mon : turn.Actives()) {
    if (turn.Has(*mon, Trait::kShieldsAbility) ||
        mon->Has(Volatile::kCommanding)) {
      continue;
    }
    turn.BreakIllusion(*mon);
    if (OneOf(mon->ability, {kDesolateLand, kPrimordialSea, kDeltaStream}))
      turn.EndAbility(*mon);
  }
}

void ClearGas(Turn& turn, Battler& self) {
  Battlers others = turn.Actives();
  others.KeepIf([&](Battler* mon) { return mon != &self; });
  const bool lingers = std::ranges::any_of(others,
      [&](const Battler* mon) { return turn.Has(*mon, kNeutralizingGas); });
  if (lingers || self.transformed() || self.Is(Flag::kAbilityEnding)) return;
  turn.SetAbilityEnding(self, true);
  turn.Mention(self);
  turn.SortBySpeed(others);
  for (Battler* mon : others) {
    if (!turn.dex()[mon->ability].Has(kUnsuppressible) &&
        !turn.Has(*mon, Trait::kShieldsAbility)) {
      turn.StartAbility(*mon);
    }
  }
}

}  // namespace

void DefinePresenceAbilities(RulesBuilder& rules) {
  rules.Define({kAirLock, kAsOneGlastrier, kAsOneSpectrier, kAuraBreak,
                   kBeadsOfRuin, kCloudNine, kComatose, kDarkAura, kFairyAura,
                   kMoldBreaker, kNeutralizingGas, kPressure, kSlowStart,
                   kSupremeOverlord, kSwordOfRuin, kTabletsOfRuin, kTeravolt,
                   kTurboblaze, kUnnerve, kVesselOfRuin, kZeroToHero},
      Trait::kAnnounced);
  rules.Define(kDarkAura, Radiates(Type::kDark));
  rules.Define(kFairyAura, Radiates(Type::kFairy));
  rules.Define(kAuraBreak, Trait::kReversesAuras);
  DefineRuin(rules, kTabletsOfRuin, Category::kPhysical);
  DefineRuin(rules, kVesselOfRuin, Category::kSpecial);
  DefineRuin(rules, kSwordOfRuin, Stat::kDef);
  DefineRuin(rules, kBeadsOfRuin, Stat::kSpd);
  rules.Define(kNeutralizingGas, Trait::kSuppressesAbilities,
      On([](SwitchIn& e) {
        Neutralize(e.turn);
      }).At(SwitchInOrder::kNeutralizingGas),
      On([](End& e, Battler& self) { ClearGas(e.turn, self); }));
  rules.Define(kPressure, Trait::kPressure);
  rules.Define({kUnnerve, kAsOneGlastrier, kAsOneSpectrier},
      On(kTargetsFoes, [](MayEat& e, const Battler& self) {
        e.FailIf(!self.Is(Flag::kArriving));
      }));
  rules.Define(kBadDreams, On([](EndOfTurn& e, Battler& self) {
    for (Battler* foe : e.turn.FoesOf(self)) {
      if (self.has_hp() && e.turn.Asleep(*foe))
        e.turn.Hurt(*foe, foe->Part(8), &self);
    }
  }).At(EndOfTurnOrder::kLateEffects));
  rules.Define(kArenaTrap,
      On(kTargetsFoes, [](Trap& e) { e.TrapIf(e.battle.Grounded(e.target)); }));
  rules.Define(kMagnetPull, On(kTargetsFoes, [](Trap& e) {
    e.TrapIf(e.battle.HasType(e.target, Type::kSteel));
  }));
  rules.Define(kShadowTag, On(kTargetsFoes, [](Trap& e) {
    e.TrapIf(!e.battle.Has(e.target, kShadowTag));
  }));

  rules.Define(kBattery, On(kUsersSide, [](Power& e, const Battler& self) {
    e.ScaleIf(&e.user != &self && e.move.special(), kThirdMore);
  }).At(PowerOrder::kAllyAbility));
  rules.Define(kPowerSpot, On(kUsersSide, [](Power& e, const Battler& self) {
    e.ScaleIf(&e.user != &self, kThirdMore);
  }).At(PowerOrder::kAllyAbility));
  rules.Define(kSteelySpirit, On(kUsersSide, [](Power& e) {
    e.ScaleIf(e.move.type == Type::kSteel, kHalfMore);
  }).At(PowerOrder::kAllyAbility));
  rules.Define(
      kFriendGuard, On(kTargetsSide, [](FinalDamage& e, const Battler& self) {
        e.ScaleIf(&e.target != &self, kThreeQuarters);
      }));
  rules.Define(kVictoryStar,
      On(kUsersSide, [](Accuracy& e) { e.Scale(4506); }).At(Order::kLate));
}

}  // namespace pokeround::internal
