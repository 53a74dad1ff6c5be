// Moves that skip the damage formula, and those that cost or spare HP.

#include <algorithm>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

void DefineCounter(
    RulesBuilder& rules, Move move, Volatile waiting, Category returned) {
  rules.Define(move,
      On([=](PrepareMove& e, Battler& self) { e.turn.Add(self, waiting); }),
      On([=](Try& e) { e.FailIf(e.user.volatiles.count(waiting) == 0); }),
      On([=](FixedDamage& e) {
        e.value = std::max(1, e.user.volatiles.amount(waiting));
      }));
  rules.Define(waiting, Trait::kNotPassed, Lasts(1),
      On([=](DamagingHit& e, Battler& self) {
        if (e.user.AlliedTo(self) || e.move.category != returned) return;
        self.volatiles.count(waiting) = 1 + SeatOf(e.user);
        self.volatiles.amount(waiting) = 2 * e.damage();
      }),
      On(kUser, [=](Redirect& e, Battler& self) {
        if (e.move.id == move && self.volatiles.count(waiting) != 0)
          e.To(e.turn.state().at(self.volatiles.count(waiting) - 1));
      }).At(Order::kLate));
}

bool BehindShield(const Position& battle, const Battler& mon) {
  return mon.volatiles.set().HasAny(
             {Volatile::kProtect, Volatile::kBanefulBunker,
                 Volatile::kKingsShield, Volatile::kSpikyShield}) ||
         battle.side(mon).conditions.Has(SideCondition::kMatBlock);
}

void DefineOneHitKos(RulesBuilder& rules) {
  rules.Define({kFissure, kGuillotine, kHornDrill, kSheerCold},
      On([](MayAffect& e) {
        const bool icy = e.move.id == kSheerCold &&
                         e.battle.HasType(e.target, Type::kIce) &&
                         e.battle.generation() >= 7;
        e.FailIf(
            !e.battle.OutOfReach(e.target) &&
            (e.target.dynamaxed() || e.user.level() < e.target.level() || icy));
      }),
      On([](SureHit& e) {
        if (e.turn.OutOfReach(e.target)) return;
        e.certain = false;
        e.accuracy =
            (e.move.id == kSheerCold && !e.turn.HasType(e.user, Type::kIce) &&
                        e.turn.generation() >= 7
                    ? 20
                    : 30) +
            e.user.level() - e.target.level();
      }));
}

}  // namespace

void DefineDirectDamage(RulesBuilder& rules) {
  DefineCounter(rules, kCounter, Volatile::kCounter, Category::kPhysical);
  DefineCounter(rules, kMirrorCoat, Volatile::kMirrorCoat, Category::kSpecial);
  rules.Define({kMetalBurst, kComeuppance}, On([](ChooseTarget& e) {
    if (e.user.last_attacker != MonId::kNone)
      e.To(e.turn.state().at(e.user.last_attacker_seat));
  }),
      On([](Try& e) { e.FailIf(!e.user.Is(Flag::kHitByFoeThisTurn)); }),
      On([](FixedDamage& e) {
        e.value = std::max(1, e.battle.FoeDamage(e.user) * 3 / 2);
      }));
  DefineOneHitKos(rules);
  rules.Define(
      {kSuperFang, kNaturesMadness, kRuination}, On([](FixedDamage& e) {
        e.value = std::max(1, e.battle.UndynamaxedHp(e.target) / 2);
      }));
  rules.Define(kGuardianOfAlola, On([](FixedDamage& e) {
    const int damage = e.battle.UndynamaxedHp(e.target) * 3 / 4;
    e.value = std::max(1,
        BehindShield(e.battle, e.target) ? Modify(damage, kQuarter) : damage);
  }));
  rules.Define(kEndeavor, On([](MayAffect& e) {
    e.FailIf(e.battle.HpAtMost(e.target, e.battle.Hp(e.user)));
  }),
      On([](FixedDamage& e) {
        const int gap = e.battle.UndynamaxedHp(e.target) - e.battle.Hp(e.user);
        e.value = gap < 0 ? 1 : gap;
      }));
  rules.Define(kFinalGambit, On([](BeforeDamage& e) {
    e.move.memory = e.turn.Hp(e.user);
    e.turn.KnockOut(e.user);
  }),
      On([](FixedDamage& e) {
        e.value = std::max<int>(e.move.memory, e.battle.Hp(e.user));
      }));
  // Its memory is the percentage of the level, which is 100 on average.
  rules.Define(kPsywave,
      On([](BeforeDamage& e) { e.move.memory = 50 + e.turn.Pick(101); }),
      On([](FixedDamage& e) {
        e.value = std::max(1,
            (e.move.memory != 0 ? e.move.memory : 100) * e.user.level() / 100);
      }));

  rules.Define({kFalseSwipe, kHoldBack}, On([](TakeDamage& e) {
    if (e.lethal_hit()) e.Endure();
  }).At(DamageOrder::kFalseSwipe));
  rules.Define({kHighJumpKick, kJumpKick, kAxeKick, kSupercellSlam},
      On([](MoveFailed& e) { e.turn.Hurt(e.user, e.user.Part(2), &e.user); }));
  rules.Define({kMindBlown, kSteelBeam}, On([](MoveFailed& e) {
    if (!e.move.multi_hit()) e.turn.PayHalfHp(e.user, e.move);
  }));
  OnAnyHit<Apply>(rules, {kFlameBurst}, [](auto& e) {
    if (Battler* ally = e.turn.AllyOf(e.target))
      e.turn.Hurt(*ally, ally->Part(16), &e.user);
  });
  rules.Define(kPainSplit, On([](Apply& e) {
    const int hp = e.turn.UndynamaxedHp(e.target);
    const int average = std::max(1, (hp + e.turn.Hp(e.user)) / 2);
    e.turn.SetHp(e.target, e.turn.Hp(e.target) - hp + average);
    e.turn.SetHp(e.user, average);
  }));
}

}  // namespace pokeround::internal
