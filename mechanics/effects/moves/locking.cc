// Moves that take their user's next turns.

#include <algorithm>
#include <cstdint>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

constexpr int kRolloutHits = 5;

void DefineRollout(RulesBuilder& rules) {
  rules.Define({kRollout, kIceBall}, On([](ModifyMove& e) {
    if (e.user.Has(Volatile::kRollout) || e.user.status == Status::kSleep ||
        e.move.aimless || !e.turn.Add(e.user, Volatile::kRollout)) {
      return;
    }
    e.user.volatiles.move(Volatile::kRollout) = e.move.id;
    if (!e.move.origin.none())
      e.user.last_target = static_cast<int8_t>(e.user.LocationOf(e.target));
  }),
      On([](StartingPower& e) {
        e.value <<=
            e.user.volatiles.count(Volatile::kRollout) / kRolloutDoubling;
        e.DoubleIf(e.user.Has(Volatile::kDefenseCurl));
      }),
      On([](DamageRolled& e) {
        uint8_t& count = e.user.volatiles.count(Volatile::kRollout);
        if (!e.user.Has(Volatile::kRollout) ||
            e.user.status == Status::kSleep ||
            count % kRolloutDoubling >= kRolloutHits) {
          return;
        }
        count += 1 + kRolloutDoubling;
        if (count % kRolloutDoubling < kRolloutHits)
          e.user.volatiles.turns(Volatile::kRollout) = 2;
      }),
      On([](AfterMove& e) {
        const int count = e.user.volatiles.count(Volatile::kRollout);
        if (count % kRolloutDoubling != kRolloutHits ||
            count / kRolloutDoubling >= kRolloutHits) {
          return;
        }
        e.turn.Add(e.user, Volatile::kRolloutStorage);
        if (e.user.Has(Volatile::kRolloutStorage))
          e.user.volatiles.count(Volatile::kRolloutStorage) =
              count / kRolloutDoubling;
      }));
  rules.Define(Volatile::kRollout, Lasts(1),
      On([](Lock& e, const Battler& self) {
        e.To(self.volatiles.move(Volatile::kRollout));
      }),
      On([](EndOfTurn& e, Battler& self) {
        if (self.last_move == kStruggle) e.turn.Erase(self, Volatile::kRollout);
      }));
  rules.Define(Volatile::kRolloutStorage, Lasts(2),
      On(kUser,
          [](Power& e) {
            const int doublings =
                e.user.volatiles.count(Volatile::kRolloutStorage) +
                e.user.Has(Volatile::kDefenseCurl);
            const int stored = std::max<int>(1, e.move.power) << doublings;
            e.battle.Note(Step::kStartingPower, kOne, e.value, stored);
            e.value = stored;
          }),
      On(kUser, [](DamageRolled& e, Battler& self) {
        e.turn.Remove(self, Volatile::kRolloutStorage);
      }));
  rules.Define(Volatile::kDefenseCurl, Trait::kNotPassed);
}

void DefineRampage(RulesBuilder& rules) {
  rules.Define(Volatile::kLockedMove, Lasts(2), On([](Start& e, Battler& self) {
    self.volatiles.count(Volatile::kLockedMove) = 2 + e.turn.Pick(2);
    self.volatiles.move(Volatile::kLockedMove) = e.cause.as<Move>();
  }),
      On([](Restart& e, Battler& self) {
        if (self.volatiles.count(Volatile::kLockedMove) >= 2)
          self.volatiles.turns(Volatile::kLockedMove) = 2;
      }),
      On([](Lock& e, const Battler& self) {
        if (!self.dynamaxed()) e.To(self.volatiles.move(Volatile::kLockedMove));
      }),
      On(kUser,
          [](AfterMove& e, Battler& self) {
            if (self.volatiles.turns(Volatile::kLockedMove) == 1)
              e.turn.Remove(self, Volatile::kLockedMove);
          }),
      On([](EndOfTurn& e, Battler& self) {
        uint8_t& left = self.volatiles.count(Volatile::kLockedMove);
        left -= left != 0;
        if (self.status == Status::kSleep)
          e.turn.Erase(self, Volatile::kLockedMove);
      }),
      On([](End& e, Battler& self) {
        if (self.volatiles.count(Volatile::kLockedMove) <= 1)
          e.turn.Add(self, Volatile::kConfusion);
      }));
}

void DefineUproar(RulesBuilder& rules) {
  rules.Define(kUproar, On([](CheckHit& e) {
    for (Battler* mon : e.turn.Actives()) {
      if (mon->status == Status::kSleep) e.turn.Cure(*mon);
    }
  }));
  rules.Define(Volatile::kUproar, Lasts(3, EndOfTurnOrder::kLateEffects),
      On([](Lock& e) { e.To(kUproar); }),
      On(kAnyone, [](TryStatus& e) { e.FailIf(e.what == Status::kSleep); }),
      On([](EndOfTurn& e, Battler& self) {
        if (self.Has(Volatile::kThroatChop) || self.last_move == kStruggle)
          e.turn.Remove(self, Volatile::kUproar);
      }).At(EndOfTurnOrder::kLateEffects));
}

void UnleashBide(Turn& turn, Battler& self) {
  if (self.volatiles.amount(Volatile::kBide) == 0) return;
  Battler* target = turn.Find(self.volatiles.source(Volatile::kBide));
  if (target == nullptr) target = turn.RandomTarget(self, MoveTarget::kNormal);
  ActiveMove move(turn.dex(), kBide);
  move.flags = kContact | kProtectable;
  move.target = MoveTarget::kNormal;
  move.volatile_status = Volatile::kNone;
  turn.Unleash(self, *target, move);
}

void DefineBide(RulesBuilder& rules) {
  rules.Define(kBide,
      On([](CommitMove& e) { e.FailIf(e.user.Has(Volatile::kBide)); }),
      On([](FixedDamage& e) {
        e.value = 2 * e.user.volatiles.amount(Volatile::kBide);
        e.FailIf(e.value == 0);
      }));
  rules.Define(Volatile::kBide, Lasts(3), On([](Lock& e) { e.To(kBide); }),
      On([](TakeDamage& e, Battler& self) {
        if (e.move == nullptr || e.source == nullptr) return;
        self.volatiles.amount(Volatile::kBide) +=
            std::min<int>(e.amount, self.hp);
        self.volatiles.source(Volatile::kBide) = e.source->id;
      }).At(DamageOrder::kBide),
      On(kUser,
          [](BeforeMove& e, Battler& self) {
            const bool ends = self.volatiles.turns(Volatile::kBide) == 1;
            e.turn.Mention(self, nullptr, {}, ends);
            if (!ends) return;
            UnleashBide(e.turn, self);
            e.Fail();
          }),
      On(kUser, [](MoveAborted& e, Battler& self) {
        e.turn.Remove(self, Volatile::kBide);
      }));
}

}  // namespace

void DefineLockingMoves(RulesBuilder& rules) {
  DefineRollout(rules);
  DefineRampage(rules);
  DefineUproar(rules);
  DefineBide(rules);
  // A recharge is queued as Struggle.
  rules.Define(Volatile::kMustRecharge, Lasts(2),
      On([](Lock& e) { e.To(kStruggle); }),
      On(kUser, [](BeforeMove& e, Battler& self) {
        e.turn.Report(EventKind::kCant, &self);
        e.turn.Remove(self, Volatile::kMustRecharge);
        e.turn.Remove(self, Volatile::kTruant);
        e.Stop();
      }).At(BeforeMoveOrder::kRecharge));
}

}  // namespace pokeround::internal
