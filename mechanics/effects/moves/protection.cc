// Protect and its kin, Endure and Substitute.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "mechanics/effects/shapes.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

// What a shield stops.
enum class Covers : uint8_t {
  kAllMoves,
  kAttacks,
  kAttacksOnOthers,
  kSpreadMoves,
  kPriorityMoves,
  // Max Guard: whatever their flags and their power, and Feint leaves it up.
  kNearlyAll,
};

bool PassesMaxGuard(Move move) {
  return OneOf(move,
      {kAcupressure, kAfterYou, kAllySwitch, kAromatherapy, kAromaticMist,
          kCoaching, kConfide, kCopycat, kCurse, kDecorate, kDoomDesire, kFeint,
          kFutureSight, kGMaxOneBlow, kGMaxRapidFlow, kHealBell, kHoldHands,
          kHowl, kJungleHealing, kLifeDew, kMeanLook, kPerishSong, kPlayNice,
          kPowerTrick, kRoar, kRolePlay, kTearfulLook});
}

bool Concerns(const Position& battle, Covers covers, const ActiveMove& move) {
  switch (covers) {
    case Covers::kAttacksOnOthers:
      return move.target != MoveTarget::kSelf;
    case Covers::kSpreadMoves:
      return OneOf(move.target,
                 {MoveTarget::kAllAdjacent, MoveTarget::kAllAdjacentFoes}) &&
             (battle.generation() >= 7 || !move.is_status());
    case Covers::kPriorityMoves:
      return battle.generation() >= 6
                 ? move.priority > 0
                 : battle.dex()[move.id].priority > 0 && move.id != kFeint;
    case Covers::kNearlyAll:
      return !PassesMaxGuard(move.id);
    default:
      return true;
  }
}

// If the move gets past, notes whether that weakens it.
bool Bypasses(TryHit& e, Covers covers) {
  if (covers == Covers::kNearlyAll) return false;
  HitRecord& record = e.move.on(e.target);
  const bool attacks_only =
      OneOf(covers, {Covers::kAttacks, Covers::kAttacksOnOthers});
  if (e.move.Has(kProtectable) && !(attacks_only && e.move.is_status())) {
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
  // Before Gen 5 it goes on.
  constexpr Volatile kRampage = Volatile::kLockedMove;
  Volatiles& volatiles = e.user.volatiles;
  if (e.turn.generation() <= 4) {
    if (volatiles.count(kRampage) >= 2) volatiles.turns(kRampage) = 2;
  } else if (volatiles.turns(kRampage) == 2) {
    e.turn.Erase(e.user, kRampage);
  }
  e.Block();
}

// A condition that stops moves for a turn.
struct Shield {
  Effect id;
  Covers covers = Covers::kAllMoves;
  TryHitOrder rank = TryHitOrder::kProtect;
};

// `punish` is for a move that touches it, and takes the event.
template <typename Punish = std::nullptr_t>
void DefineShield(RulesBuilder& rules, Shield shield, Punish punish = nullptr) {
  constexpr bool kPunishes = !std::is_null_pointer_v<Punish>;
  if (shield.covers != Covers::kNearlyAll)
    rules.Define(shield.id, Trait::kProtects);
  rules.Define(shield.id, Lasts(1), On([=, covers = shield.covers](TryHit& e) {
    if (!Concerns(e.turn, covers, e.move) || Bypasses(e, covers)) return;
    Deflect(e);
    if constexpr (kPunishes) {
      if (Touches(e)) punish(e);
    }
  }).At(shield.rank));
  if constexpr (kPunishes) {
    rules.Define(shield.id, On([=](Struck& e) {
      if (e.move.powered() && Touches(e)) punish(e);
    }));
  }
}

// Each success in a row makes the next a third as likely; before Gen 6, half.
bool StreakHolds(Turn& turn, Battler& mon, Volatile streak) {
  const int successes = mon.volatiles.count(streak);
  const auto drawn = [&] {
    if (turn.generation() >= 6) {
      int odds = 1;
      for (int i = 0; i < successes; ++i) odds *= 3;
      return turn.Chance(1, odds);
    }
    if (turn.generation() == 2)
      return turn.Chance(255 >> (successes < 8 ? successes : 1), 255);
    // After the eighth, Gen 5 leaves one chance in 2^32.
    constexpr int kHalfOfTheBits = 1 << 16;
    return successes < 8 ? turn.Chance(1, 1 << successes)
                         : turn.Chance(1, kHalfOfTheBits) &&
                               turn.Chance(1, kHalfOfTheBits);
  };
  if (drawn()) return true;
  turn.Erase(mon, streak);
  return false;
}

void Lengthen(const Position& battle, Battler& mon, Volatile streak) {
  const int generation = battle.generation();
  const int most = generation >= 6 ? 6 : OneOf(generation, {3, 4}) ? 3 : 8;
  mon.volatiles.count(streak) = std::min(most, mon.volatiles.count(streak) + 1);
  mon.volatiles.turns(streak) = 2;
}

void DefineSideGuards(RulesBuilder& rules) {
  rules.Define({kWideGuard, kQuickGuard, kCraftyShield, kMatBlock},
      On([](Try& e) { e.FailIf(!e.turn.AnyoneWillAct()); }));
  rules.Define({kWideGuard, kQuickGuard}, On([](Try& e) {
    e.FailIf(!StreakHolds(e.turn, e.user, Volatile::kStall));
  }).Until(5),
      On([](Apply& e) { e.turn.Add(e.user, Volatile::kStall); }));
  rules.Define(kMatBlock, On([](Try& e) { e.FailIf(e.user.moves_tried > 1); }));
  DefineShield(rules,
      {SideCondition::kWideGuard, Covers::kSpreadMoves, TryHitOrder::kGuard});
  DefineShield(rules, {SideCondition::kQuickGuard, Covers::kPriorityMoves,
                          TryHitOrder::kGuard});
  DefineShield(rules, {SideCondition::kMatBlock, Covers::kAttacksOnOthers});
  rules.Define(SideCondition::kCraftyShield, Trait::kProtects, Lasts(1),
      On([](TryHit& e) {
        if (!e.move.is_status() ||
            OneOf(e.move.target, {MoveTarget::kSelf, MoveTarget::kAll})) {
          return;
        }
        e.turn.Report(EventKind::kBlocked, &e.target);
        e.Block();
      }).At(TryHitOrder::kProtect));
}

// The attacker's side of such a hit comes at once, and draining rounds up.
void SettleWithAttacker(Intercept& e, int lost) {
  e.turn.PayRecoil(e.user, e.move, lost);
  if (!e.move.drain || lost == 0) return;
  const Turn::Acting acting(e.turn, Rule::kDrain);
  const int64_t drained =
      RoundUp(int64_t{lost} * e.move.drain.num, e.move.drain.den);
  e.turn.Heal(e.user, static_cast<int>(drained), &e.target);
}

void TakeHitForHolder(Intercept& e) {
  if (e.on_self() || e.turn.PassesSubstitute(e.move)) return;
  if (const std::optional<int> lost = WearDownSubstitute(e)) {
    SettleWithAttacker(e, *lost);
    e.turn.RunOwn<SubstituteHit>(e.user, e.target, e.move);
    e.turn.Run<SubstituteHit>(e.user, e.target, e.move);
    return e.Block();
  }
  e.turn.Report(EventKind::kFail, &e.user);
  e.Stop();
}

void DefineSubstitute(RulesBuilder& rules) {
  rules.Define(kSubstitute, On([](CheckHit& e) {
    e.FailIf(e.target.Has(Volatile::kSubstitute) ||
             e.turn.HpAtMost(e.target, 1, 4) || e.target.max_hp == 1);
  }),
      On([](Apply& e) { e.turn.PayHp(e.target, e.target.max_hp / 4); }));
  rules.Define(Volatile::kSubstitute, On([](Start& e, Battler& self) {
    self.volatiles.amount(Volatile::kSubstitute) = self.max_hp / 4;
    e.turn.Erase(self, Volatile::kPartiallyTrapped);
  }),
      On([](Intercept& e) { TakeHitForHolder(e); }).At(Order::kLate));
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
  rules.Define(Volatile::kStall, Lasts(2), On([](Start& e, Battler& self) {
    Lengthen(e.turn, self, Volatile::kStall);
  }),
      On([](Restart& e, Battler& self) {
        Lengthen(e.turn, self, Volatile::kStall);
      }));
  rules.Define(Volatile::kAllySwitch, Lasts(2), On([](Start& e, Battler& self) {
    Lengthen(e.turn, self, Volatile::kAllySwitch);
  }),
      On([](Restart& e, Battler& self) {
        if (!StreakHolds(e.turn, self, Volatile::kAllySwitch)) return e.Fail();
        Lengthen(e.turn, self, Volatile::kAllySwitch);
      }));

  DefineShield(rules, {Volatile::kProtect});
  DefineShield(rules, {Volatile::kSpikyShield}, HurtsAttacker(8));
  DefineShield(
      rules, {Volatile::kBanefulBunker}, InflictsOnAttacker(Status::kPoison));
  DefineShield(rules, {Volatile::kBurningBulwark, Covers::kAttacks},
      InflictsOnAttacker(Status::kBurn));
  DefineShield(rules, {Volatile::kKingsShield, Covers::kAttacks},
      LowersAttackers(OneStat(Stat::kAtk, rules.generation() >= 8 ? -1 : -2)));
  DefineShield(rules, {Volatile::kObstruct, Covers::kAttacks},
      LowersAttackers({.def = -2}));
  DefineShield(rules, {Volatile::kSilkTrap, Covers::kAttacks},
      LowersAttackers({.spe = -1}));
  DefineShield(rules, {Volatile::kMaxGuard, Covers::kNearlyAll});
  rules.Define(Volatile::kEndure, Lasts(1), On([](TakeDamage& e) {
    if (!e.lethal_hit()) return;
    e.turn.Mention(e.target);
    e.Endure();
  }).At(DamageOrder::kEndure));
  DefineSideGuards(rules);
  DefineSubstitute(rules);
}

}  // namespace pokeround::internal
