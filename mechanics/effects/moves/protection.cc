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

bool Concerns(Covers covers, const ActiveMove& move) {
  switch (covers) {
    case Covers::kAttacksOnOthers:
      return move.target != MoveTarget::kSelf;
    case Covers::kSpreadMoves:
      return OneOf(move.target,
          {MoveTarget::kAllAdjacent, MoveTarget::kAllAdjacentFoes});
    case Covers::kPriorityMoves:
      return move.priority > 0;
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
  if (e.user.volatiles.turns(Volatile::kLockedMove) == 2)
    e.turn.Erase(e.user, Volatile::kLockedMove);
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
    if (!Concerns(covers, e.move) || Bypasses(e, covers)) return;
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

void DefineSideGuards(RulesBuilder& rules) {
  rules.Define({kWideGuard, kQuickGuard, kCraftyShield, kMatBlock},
      On([](Try& e) { e.FailIf(!e.turn.AnyoneWillAct()); }));
  rules.Define({kWideGuard, kQuickGuard},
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

// A substitute is HP of its own. This gives what it has lost, or nothing if the
// move cannot hurt it.
std::optional<int> WearDown(Intercept& e) {
  uint16_t& hp = e.target.volatiles.amount(Volatile::kSubstitute);
  if (ImmuneToMove(e.turn, e.target, e.move)) return std::nullopt;
  const std::optional<int> damage =
      e.turn.RollDamage(e.user, e.target, e.move, hp);
  if (!damage) return std::nullopt;
  const int lost = std::min<int>(*damage, hp);
  hp -= lost;
  e.turn.Announce(e.target);
  if (hp == 0) e.turn.Remove(e.target, Volatile::kSubstitute);
  return lost;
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
  if (e.on_self() || e.move.Has(kBypassesSubstitute) || e.move.infiltrates)
    return;
  if (const std::optional<int> lost = WearDown(e)) {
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
