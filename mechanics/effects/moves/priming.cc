// Moves that make later hits surer or stronger.

#include <algorithm>
#include <cstdint>

#include "mechanics/effects/shapes.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

void DefineIdentifying(
    RulesBuilder& rules, Volatile id, Type defender, Type first, Type second) {
  rules.Define(id, Trait::kNotPassed, Trait::kCannotEvade,
      On([=](IgnoreImmunity& e, const Battler& self) {
        e.value |= e.battle.HasType(self, defender) &&
                   (e.type == first || e.type == second);
      }));
}

bool LockedOn(const Battler& user, const Battler& target) {
  return user.volatiles.source(Volatile::kLockOn) == target.id;
}

template <typename E>
void Discharge(E& e) {
  if (e.move.id != kCharge &&
      (e.turn.generation() <= 8 || e.move.type == Type::kElectric)) {
    e.turn.Remove(e.user, Volatile::kCharge);
  }
}

void DefineCriticalBonuses(RulesBuilder& rules) {
  rules.Define(Volatile::kFocusEnergy, On([](Start& e, Battler& self) {
    e.FailIf(self.Has(Volatile::kDragonCheer));
  }),
      On(kUser, [](CriticalStage& e) { e.stage += 2; }));
  rules.Define(Volatile::kDragonCheer, On([](Start& e, Battler& self) {
    e.FailIf(self.Has(Volatile::kFocusEnergy));
    self.volatiles.count(Volatile::kDragonCheer) =
        e.turn.HasType(self, Type::kDragon) ? 2 : 1;
  }),
      On(kUser, [](CriticalStage& e) {
        e.stage += e.user.volatiles.count(Volatile::kDragonCheer);
      }));
  rules.Define(Volatile::kLaserFocus, Lasts(2),
      On([](Restart& e, Battler& self) {
        self.volatiles.turns(Volatile::kLaserFocus) = 2;
        e.turn.Mention(self);
      }),
      On(kUser, [](CriticalStage& e) { e.stage += CriticalStage::kCertain; }));
}

}  // namespace

void DefinePrimingMoves(RulesBuilder& rules) {
  DefineCriticalBonuses(rules);
  rules.Define(Volatile::kCharge,
      On([](Restart& e, Battler& self) { e.turn.Announce(self); }),
      On(kUser,
          [](Power& e) { e.ScaleIf(e.move.type == Type::kElectric, kDouble); })
          .At(PowerOrder::kCharge),
      On(kUser, [](MoveAborted& e) { Discharge(e); }),
      On(kUser, [](AfterMove& e) { Discharge(e); }));
  rules.Define(kHelpingHand, On([](Reach& e) { e.Settle(); }).At(Order::kFirst),
      On([](CheckHit& e) {
        e.FailIf(
            !e.target.Is(Flag::kNewlySwitched) && !e.turn.WillMove(e.target));
      }));
  rules.Define(Volatile::kHelpingHand, Lasts(1),
      On([](Start& e, Battler& self) {
        self.volatiles.count(Volatile::kHelpingHand) = 1;
      }),
      On([](Restart& e, Battler& self) {
        uint8_t& hands = self.volatiles.count(Volatile::kHelpingHand);
        hands = std::min(4, hands + 1);
      }),
      On(kUser, [](Power& e) {
        int modifier = kHalfMore;
        for (int i = 1; i < e.user.volatiles.count(Volatile::kHelpingHand); ++i)
          modifier = modifier * 3 / 2;
        e.Scale(modifier);
      }).At(PowerOrder::kHelpingHand));

  rules.Define({kLockOn, kMindReader},
      On([](CheckHit& e) { e.FailIf(e.user.Has(Volatile::kLockOn)); }),
      On([](Apply& e) { e.turn.Add(e.user, Volatile::kLockOn, &e.target); }));
  rules.Define(Volatile::kLockOn, Trait::kNotPassed, Lasts(2),
      On(kUser,
          [](Reach& e) {
            if (LockedOn(e.user, e.target)) e.Settle();
          })
          .At(Order::kEarly),
      On(kUser, [](SureHit& e) { e.certain |= LockedOn(e.user, e.target); }));
  rules.Define({kForesight, kOdorSleuth},
      On([](CheckHit& e) { e.FailIf(e.target.Has(Volatile::kMiracleEye)); }));
  DefineIdentifying(rules, Volatile::kForesight, Type::kGhost, Type::kNormal,
      Type::kFighting);
  rules.Define(kMiracleEye,
      On([](CheckHit& e) { e.FailIf(e.target.Has(Volatile::kForesight)); }));
  DefineIdentifying(rules, Volatile::kMiracleEye, Type::kDark, Type::kPsychic,
      Type::kPsychic);

  rules.Define(Volatile::kMinimize, Trait::kNotPassed,
      On([](SureHit& e) { e.certain |= e.move.Has(kPunishesMinimize); }),
      On([](FinalDamage& e) {
        e.ScaleIf(e.move.Has(kPunishesMinimize), kDouble);
      }));
  rules.Define(Volatile::kGlaiveRush, Trait::kNotPassed,
      On([](SureHit& e) { e.certain = true; }),
      On([](FinalDamage& e) { e.Scale(kDouble); }),
      EndsAtNextMove(Volatile::kGlaiveRush));
  rules.Define(Volatile::kRage, On([](Struck& e, Battler& self) {
    if (!e.on_self() && !e.move.is_status())
      e.turn.Boost(self, {.atk = 1}, &e.user);
  }),
      EndsAtNextMove(Volatile::kRage));
  rules.Define(Volatile::kTarShot, On([](Start& e, Battler& self) {
    e.FailIf(self.Is(Mark::kTerastallized));
  }),
      On([](Effectiveness& e) {
        e.value += e.move.type == Type::kFire &&
                   e.type == e.battle.TypesOf(e.target).list[0];
      }).At(Order::kLater));
}

}  // namespace pokeround::internal
