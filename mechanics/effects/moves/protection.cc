// Protect and its kin, Endure and Substitute.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

enum class Covers : uint8_t { kAllMoves, kAttacks };

// If the move gets past, notes whether that weakens it.
bool Bypasses(TryHit& e, Covers covers) {
  HitRecord& record = e.move.on(e.target);
  if (e.move.Has(kProtectable) &&
      (covers == Covers::kAllMoves || !e.move.is_status())) {
    if (!e.move.Has(kContact) || !e.turn.Has(e.user, Trait::kPiercesProtection))
      return false;
    record.through_protection = true;
  }
  record.through_protection |=
      e.move.powered() && !OneOf(e.move.id, {kGMaxOneBlow, kGMaxRapidFlow});
  return true;
}

void Deflect(TryHit& e) {
  e.turn.Report(EventKind::kBlocked, &e.target);
  // A rampage that is blocked before its last turn ends without confusion.
  if (e.user.volatiles.turns(Volatile::kLockedMove) == 2)
    e.turn.Erase(e.user, Volatile::kLockedMove);
  e.Block();
}

template <typename Punish>
void DefineShield(
    RulesBuilder& rules, Volatile shield, Covers covers, Punish punish) {
  rules.Define(shield, Trait::kProtects, Lasts(1), On([=](TryHit& e) {
    if (Bypasses(e, covers)) return;
    Deflect(e);
    if (Touches(e)) punish(e.turn, e.user, e.target);
  }).At(TryHitOrder::kProtect),
      On([=](Struck& e) {
        if (e.move.powered() && Touches(e)) punish(e.turn, e.user, e.target);
      }));
}

auto Inflicts(Status status) {
  return [=](Turn& turn, Battler& attacker, Battler& self) {
    turn.Inflict(attacker, status, &self);
  };
}

auto Lowers(Boosts boosts) {
  return [=](Turn& turn, Battler& attacker, Battler& self) {
    turn.Boost(attacker, boosts, &self);
  };
}

// Each success in a row makes the next a third as likely.
bool StreakHolds(Turn& turn, Battler& mon, Volatile streak) {
  int odds = 1;
  for (int i = 0; i < mon.volatiles.count(streak); ++i) odds *= 3;
  if (turn.Chance(1, odds)) return true;
  turn.Erase(mon, streak);
  return false;
}

void Lengthen(Battler& mon, Volatile streak) {
  mon.volatiles.count(streak) = std::min(6, mon.volatiles.count(streak) + 1);
  mon.volatiles.turns(streak) = 2;
}

bool PassesMaxGuard(Move move) {
  return OneOf(move,
      {kAcupressure, kAfterYou, kAllySwitch, kAromatherapy, kAromaticMist,
          kCoaching, kConfide, kCopycat, kCurse, kDecorate, kDoomDesire, kFeint,
          kFutureSight, kGMaxOneBlow, kGMaxRapidFlow, kHealBell, kHoldHands,
          kHowl, kJungleHealing, kLifeDew, kMeanLook, kPerishSong, kPlayNice,
          kPowerTrick, kRoar, kRolePlay, kTearfulLook});
}

void DefineSideGuards(RulesBuilder& rules) {
  rules.Define({kWideGuard, kQuickGuard, kCraftyShield, kMatBlock},
      On([](Try& e) { e.FailIf(!e.turn.AnyoneWillAct()); }));
  rules.Define({kWideGuard, kQuickGuard},
      On([](Apply& e) { e.turn.Add(e.user, Volatile::kStall); }));
  rules.Define(kMatBlock, On([](Try& e) { e.FailIf(e.user.moves_tried > 1); }));
  rules.Define({SideCondition::kWideGuard, SideCondition::kQuickGuard,
                   SideCondition::kCraftyShield, SideCondition::kMatBlock},
      Trait::kProtects, Lasts(1));
  rules.Define(SideCondition::kWideGuard, On([](TryHit& e) {
    if (OneOf(e.move.target,
            {MoveTarget::kAllAdjacent, MoveTarget::kAllAdjacentFoes}) &&
        !Bypasses(e, Covers::kAllMoves)) {
      Deflect(e);
    }
  }).At(TryHitOrder::kGuard));
  rules.Define(SideCondition::kQuickGuard, On([](TryHit& e) {
    if (e.move.priority > 0 && !Bypasses(e, Covers::kAllMoves)) Deflect(e);
  }).At(TryHitOrder::kGuard));
  rules.Define(SideCondition::kMatBlock, On([](TryHit& e) {
    if (e.move.target != MoveTarget::kSelf && !Bypasses(e, Covers::kAttacks)) {
      Deflect(e);
    }
  }).At(TryHitOrder::kProtect));
  rules.Define(SideCondition::kCraftyShield, On([](TryHit& e) {
    if (!e.move.is_status() ||
        OneOf(e.move.target, {MoveTarget::kSelf, MoveTarget::kAll})) {
      return;
    }
    e.turn.Report(EventKind::kBlocked, &e.target);
    e.Block();
  }).At(TryHitOrder::kProtect));
}

void TakeHitForHolder(Intercept& e, Battler& self) {
  if (e.on_self() || e.move.Has(kBypassesSubstitute) || e.move.infiltrates)
    return;
  const int left = self.volatiles.amount(Volatile::kSubstitute);
  const std::optional<int> rolled =
      ImmuneToMove(e.turn, self, e.move)
          ? std::nullopt
          : e.turn.RollDamage(e.user, self, e.move, left);
  if (!rolled) {
    e.turn.Report(EventKind::kFail, &e.user);
    return e.Stop();
  }
  const int damage = std::min(*rolled, left);
  self.volatiles.amount(Volatile::kSubstitute) = left - damage;
  e.turn.Announce(self);
  if (damage == left) e.turn.Remove(self, Volatile::kSubstitute);
  e.turn.PayRecoil(e.user, e.move, damage);
  if (e.move.drain && damage != 0) {
    const Turn::Acting acting(e.turn, Rule::kDrain);
    e.turn.Heal(e.user,
        static_cast<int>(
            RoundUp(int64_t{damage} * e.move.drain.num, e.move.drain.den)),
        &self);
  }
  e.turn.RunOwn<SubstituteHit>(e.user, self, e.move);
  e.turn.Run<SubstituteHit>(e.user, self, e.move);
  e.Block();
}

void DefineSubstitute(RulesBuilder& rules) {
  rules.Define(kSubstitute, On([](CheckHit& e) {
    e.FailIf(e.target.Has(Volatile::kSubstitute) || e.target.HpAtMost(1, 4) ||
             e.target.max_hp == 1);
  }),
      On([](Apply& e) { e.turn.PayHp(e.target, e.target.max_hp / 4); }));
  rules.Define(Volatile::kSubstitute, On([](Start& e, Battler& self) {
    self.volatiles.amount(Volatile::kSubstitute) = self.max_hp / 4;
    e.turn.Erase(self, Volatile::kPartiallyTrapped);
  }),
      On([](Intercept& e, Battler& self) {
        TakeHitForHolder(e, self);
      }).At(Order::kLate));
}

}  // namespace

void DefineProtection(RulesBuilder& rules) {
  rules.Define(
      {kProtect, kDetect, kEndure, kMaxGuard, kBanefulBunker, kBurningBulwark,
          kKingsShield, kObstruct, kSilkTrap, kSpikyShield},
      On([](PrepareHit& e) {
        e.FailIf(!e.turn.AnyoneWillAct() ||
                 !StreakHolds(e.turn, e.user, Volatile::kStall));
      }),
      On([](Apply& e) { e.turn.Add(e.user, Volatile::kStall); }));
  rules.Define(Volatile::kStall, Lasts(2),
      On([](Start& e, Battler& self) { Lengthen(self, Volatile::kStall); }),
      On([](Restart& e, Battler& self) { Lengthen(self, Volatile::kStall); }));
  rules.Define(Volatile::kAllySwitch, Lasts(2), On([](Start& e, Battler& self) {
    Lengthen(self, Volatile::kAllySwitch);
  }),
      On([](Restart& e, Battler& self) {
        if (!StreakHolds(e.turn, self, Volatile::kAllySwitch)) return e.Fail();
        Lengthen(self, Volatile::kAllySwitch);
      }));

  rules.Define(
      Volatile::kProtect, Trait::kProtects, Lasts(1), On([](TryHit& e) {
        if (!Bypasses(e, Covers::kAllMoves)) Deflect(e);
      }).At(TryHitOrder::kProtect));
  DefineShield(rules, Volatile::kSpikyShield, Covers::kAllMoves,
      [](Turn& turn, Battler& attacker, Battler& self) {
        turn.Hurt(attacker, attacker.Part(8), &self);
      });
  DefineShield(rules, Volatile::kBanefulBunker, Covers::kAllMoves,
      Inflicts(Status::kPoison));
  DefineShield(rules, Volatile::kBurningBulwark, Covers::kAttacks,
      Inflicts(Status::kBurn));
  DefineShield(rules, Volatile::kKingsShield, Covers::kAttacks,
      Lowers(OneStat(Stat::kAtk, rules.generation() >= 8 ? -1 : -2)));
  DefineShield(
      rules, Volatile::kObstruct, Covers::kAttacks, Lowers({.def = -2}));
  DefineShield(
      rules, Volatile::kSilkTrap, Covers::kAttacks, Lowers({.spe = -1}));
  rules.Define(Volatile::kMaxGuard, Lasts(1), On([](TryHit& e) {
    if (!PassesMaxGuard(e.move.id)) Deflect(e);
  }).At(TryHitOrder::kProtect));
  rules.Define(Volatile::kEndure, Lasts(1), On([](TakeDamage& e) {
    if (!e.lethal_hit()) return;
    e.turn.Mention(e.target);
    e.Endure();
  }).At(DamageOrder::kEndure));
  DefineSideGuards(rules);
  DefineSubstitute(rules);
}

}  // namespace pokeround::internal
