// Abilities that make their holder's attacks stronger or different.

#include <algorithm>
#include <cstdint>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Ability;

Part BoostsMoves(MoveFlag flag, int modifier, PowerOrder rank) {
  return On(kUser, [=](Power& e) {
    e.ScaleIf(e.move.Has(flag), modifier);
  }).At(rank);
}

Part BoostsType(Type type, int modifier = kHalfMore) {
  return On(kUser, [=](Attack& e) {
    e.ScaleIf(e.move.type == type, modifier);
  }).At(StatOrder::kAbility);
}

Part BoostsInPinch(Type type) {
  return On(kUser, [=](Attack& e) {
    e.ScaleIf(
        e.move.type == type && e.battle.HpAtMost(e.user, 1, 3), kHalfMore);
  }).At(StatOrder::kAbility);
}

template <typename Test>
Part BoostsAttackIf(int modifier, Test test) {
  return On(kUser, [=](Attack& e) {
    e.ScaleIf(test(e), modifier);
  }).At(StatOrder::kAbility);
}

// Whether the move's own rules have the last word on its type.
bool KeepsType(const ModifyType& e) {
  const bool own_rule =
      OneOf(e.move.id, {Move::kJudgment, Move::kMultiAttack, Move::kNaturalGift,
                           Move::kRevelationDance, Move::kTechnoBlast,
                           Move::kTerrainPulse, Move::kWeatherBall});
  return (own_rule && !e.turn.move()->Has(kMaxMove)) ||
         (e.move.Has(kZMove) && !e.move.is_status()) ||
         (e.move.id == Move::kTeraBlast && e.user.tera() != Type::kNone);
}

void Retype(ModifyType& e, Type type) {
  e.move.type = type;
  e.move.retyped_by = e.turn.acting();
}

Part TurnsNormalInto(Type type) {
  return On(kUser, [=](ModifyType& e) {
    if (e.move.type == Type::kNormal && !KeepsType(e)) Retype(e, type);
  }).At(Order::kLate);
}

void DefineRetyping(RulesBuilder& rules) {
  rules.Define(kAerilate, TurnsNormalInto(Type::kFlying));
  rules.Define(kDragonize, TurnsNormalInto(Type::kDragon));
  rules.Define(kGalvanize, TurnsNormalInto(Type::kElectric));
  rules.Define(kPixilate, TurnsNormalInto(Type::kFairy));
  rules.Define(kRefrigerate, TurnsNormalInto(Type::kIce));
  rules.Define(kNormalize, On(kUser, [](ModifyType& e) {
    const bool exempt =
        OneOf(e.move.id, {Move::kHiddenPower, Move::kStruggle}) &&
        !e.turn.move()->Has(kMaxMove);
    if (!exempt && !KeepsType(e)) Retype(e, Type::kNormal);
  }).At(Order::kEarly));
  rules.Define(
      {kAerilate, kDragonize, kGalvanize, kPixilate, kRefrigerate, kNormalize},
      On(kUser, [](Power& e) {
        e.ScaleIf(e.move.retyped_by == e.user.ability, kFifthMore);
      }).At(PowerOrder::kFifthMore));
  rules.Define(kLiquidVoice, On(kUser, [](ModifyType& e) {
    if (e.move.Has(kSound) && !e.user.dynamaxed()) e.move.type = Type::kWater;
  }).At(Order::kLate));
}

void DefinePowerBoosts(RulesBuilder& rules) {
  rules.Define(
      kIronFist, BoostsMoves(kPunch, kFifthMore, PowerOrder::kFifthMore));
  rules.Define(
      kToughClaws, BoostsMoves(kContact, kThirdMore, PowerOrder::kThirdMore));
  rules.Define(
      kStrongJaw, BoostsMoves(kBite, kHalfMore, PowerOrder::kHalfMore));
  rules.Define(
      kMegaLauncher, BoostsMoves(kPulse, kHalfMore, PowerOrder::kHalfMore));
  rules.Define(
      kSharpness, BoostsMoves(kSlicing, kHalfMore, PowerOrder::kHalfMore));
  rules.Define(kPunkRock,
      BoostsMoves(kSound, kThirdMore, PowerOrder::kPunkRock),
      On([](FinalDamage& e) { e.ScaleIf(e.move.Has(kSound), kHalf); }));
  rules.Define(kReckless, On(kUser, [](Power& e) {
    e.ScaleIf(e.move.recoil || e.move.Has(kCrashes), kFifthMore);
  }).At(PowerOrder::kFifthMore));
  rules.Define(
      kTechnician, On(kUser,
                       [](Power& e) {
                         e.ScaleIf(Modify(e.value, e.chain) <= 60, kHalfMore);
                       })
                       .At(rules.generation() >= 8 ? PowerOrder::kTechnician
                                                   : PowerOrder::kHalfMore));
  rules.Define(kRivalry, On(kUser, [](Power& e) {
    if (e.user.gender != Gender::kNone && e.target.gender != Gender::kNone) {
      e.Scale(e.user.gender == e.target.gender ? kQuarterMore : kThreeQuarters);
    }
  }).At(PowerOrder::kRivalry));
  rules.Define(kAnalytic, On(kUser, [](Power& e) {
    e.ScaleIf(std::ranges::none_of(e.battle.OnField(),
                  [&](const Battler* mon) {
                    return mon != &e.user && e.battle.WillMove(*mon);
                  }),
        kThirdMore);
  }).At(PowerOrder::kThirdMore));
  rules.Define(kFlareBoost, On(kUser, [](Power& e) {
    e.ScaleIf(e.user.status == Status::kBurn && e.move.special(), kHalfMore);
  }).At(PowerOrder::kHalfMore));
  rules.Define(kToxicBoost, On(kUser, [](Power& e) {
    e.ScaleIf(e.user.poisoned() && e.move.physical(), kHalfMore);
  }).At(PowerOrder::kHalfMore));
  OnEntry(rules, kSupremeOverlord, [](Turn& turn, Battler& self) {
    self.ability_memory = std::min<int>(5, turn.side(self).total_fainted);
  });
  rules.Define(kSupremeOverlord, Trait::kStanding, On(kUser, [](Power& e) {
    e.ScaleIf(e.user.ability_memory != 0,
        static_cast<int>(RoundHalfUp(
            int64_t{kOne} * (10 + std::min(5U, e.user.ability_memory)), 10)));
  }).At(PowerOrder::kThirdMore));
}

void DefineAttackBoosts(RulesBuilder& rules) {
  rules.Define(kBlaze, BoostsInPinch(Type::kFire));
  rules.Define(kOvergrow, BoostsInPinch(Type::kGrass));
  rules.Define(kSwarm, BoostsInPinch(Type::kBug));
  rules.Define(kTorrent, BoostsInPinch(Type::kWater));
  rules.Define(kDragonsMaw, BoostsType(Type::kDragon));
  rules.Define(kFireMane, BoostsType(Type::kFire));
  rules.Define(kRockyPayload, BoostsType(Type::kRock));
  rules.Define(kSteelworker, BoostsType(Type::kSteel));
  rules.Define(
      kTransistor, BoostsType(Type::kElectric,
                       rules.generation() >= 9 ? kThirdMore : kHalfMore));
  rules.Define({kHugePower, kPurePower},
      BoostsAttackIf(
          kDouble, [](const Attack& e) { return e.move.physical(); }));
  rules.Define(kGuts, Trait::kIgnoresBurn,
      BoostsAttackIf(kHalfMore, [](const Attack& e) {
        return e.move.physical() && e.user.status != Status::kNone;
      }));
  rules.Define(kDefeatist, BoostsAttackIf(kHalf, [](const Attack& e) {
    return e.battle.HpAtMost(e.user, 1, 2);
  }));
  rules.Define(kStakeout, BoostsAttackIf(kDouble, [](const Attack& e) {
    return !e.target.Is(Flag::kSettled);
  }));
  rules.Define({kPlus, kMinus}, BoostsAttackIf(kHalfMore, [](const Attack& e) {
    const Battler* ally = e.battle.Ally(e.user);
    return e.move.special() && ally != nullptr &&
           (e.battle.Has(*ally, kPlus) || e.battle.Has(*ally, kMinus));
  }));
  rules.Define(kHustle,
      On(kUser,
          [](Attack& e) {
            if (e.move.physical()) e.ScaleNow(kHalfMore);
          })
          .At(StatOrder::kAbility),
      On(kUser, [](Accuracy& e) {
        e.ScaleIf(e.move.physical(), 3277);
      }).At(Order::kLate));
  OnEntry(rules, kSlowStart,
      [](Turn& turn, Battler& self) { self.ability_memory = 5; });
  rules.Define(kSlowStart,
      // In Gen 7 it goes by the listed category, which for most Z-Moves is
      // physical.
      BoostsAttackIf(kHalf,
          [](const Attack& e) {
            return e.user.ability_memory != 0 &&
                   (e.battle.generation() >= 8
                           ? e.move.category
                           : e.battle.dex()[e.move.id].category) ==
                       Category::kPhysical;
          }),
      On([](Speed& e, const Battler& self) {
        e.ScaleIf(self.ability_memory != 0, kHalf);
      }),
      On([](EndOfTurn& e, Battler& self) {
        if (self.ability_memory != 0 && self.Is(Flag::kSettled) &&
            --self.ability_memory == 0)
          e.turn.Mention(self);
      }).At(EndOfTurnOrder::kLateEffects));
}

}  // namespace

void DefineOffensiveAbilities(RulesBuilder& rules) {
  DefineRetyping(rules);
  DefinePowerBoosts(rules);
  DefineAttackBoosts(rules);
  rules.Define(kAdaptability, Trait::kStrongerSameType);
  rules.Define(kNeuroforce, On(kUser, [](FinalDamage& e) {
    e.ScaleIf(e.hit().effectiveness > 0, kQuarterMore);
  }));
  rules.Define(kTintedLens, On(kUser, [](FinalDamage& e) {
    e.ScaleIf(e.hit().effectiveness < 0, kDouble);
  }));
  rules.Define(kSniper, On(kUser, [](FinalDamage& e) {
    e.ScaleIf(e.hit().critical, kHalfMore);
  }));
  rules.Define(kSuperLuck, On(kUser, [](CriticalStage& e) { ++e.stage; }));
  rules.Define(kMerciless, On(kUser, [](CriticalStage& e) {
    e.stage += e.target.poisoned() ? CriticalStage::kCertain : 0;
  }));
  rules.Define(kCompoundEyes,
      On(kUser, [](Accuracy& e) { e.Scale(kThirdMore); }).At(Order::kLate));
}

}  // namespace pokeround::internal
