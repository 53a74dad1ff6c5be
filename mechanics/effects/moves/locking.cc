// Moves that take their user's next turns.

#include <algorithm>
#include <cstdint>

#include "mechanics/effects/shapes.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;
using Break = MoveLock::Break;

// A recharge is queued as Struggle.
constexpr MoveLock kRecharge = {.id = Volatile::kMustRecharge,
    .turns = 2,
    .move = kStruggle,
    .ritual =
        [](BeforeMove& e, Battler& self) {
          e.turn.Report(EventKind::kCant, &self);
          // The rest is Truant's too.
          for (const Volatile id : {Volatile::kMustRecharge, Volatile::kTruant})
            e.turn.Remove(self, id);
          e.Stop();
        },
    .ritual_at = BeforeMoveOrder::kRecharge};

constexpr MoveLock kRampage = {.id = Volatile::kLockedMove,
    .turns = 2,
    .broken_by = {Break::kSleep},
    .idle_in_dynamax = true,
    .least_uses = 2,
    .most_uses = 3,
    .fatigue = Volatile::kConfusion};

void DefineUproar(RulesBuilder& rules) {
  Define(rules, MoveLock{.id = Volatile::kUproar,
                    .turns = 3,
                    .timer = EndOfTurnOrder::kLateEffects,
                    .move = kUproar,
                    .broken_by = {Break::kStruggle, Break::kThroatChop}});
  // Nobody sleeps through it.
  rules.Define(kUproar, On([](CheckHit& e) {
    for (Battler* mon : e.turn.Actives()) {
      if (mon->status == Status::kSleep) e.turn.Cure(*mon);
    }
  }));
  rules.Define(Volatile::kUproar,
      On(kAnyone, [](TryStatus& e) { e.FailIf(e.what == Status::kSleep); }));
}

// How far a Rollout or an Ice Ball has got.
class Momentum {
 public:
  explicit Momentum(const Battler& mon)
      : count_(mon.volatiles.count(Volatile::kRollout)) {}

  int doublings() const { return count_ / kRolloutDoubling; }
  bool spent() const { return count_ % kRolloutDoubling >= kHits; }
  // Hits on a shell have kept it from its full power, which the next move gets.
  bool left_over() const { return spent() && doublings() < kHits; }

 private:
  static constexpr int kHits = 5;

  int count_;
};

int Curled(const Battler& mon) { return mon.Has(Volatile::kDefenseCurl); }

void StartRolling(ModifyMove& e) {
  Battler& user = e.user;
  const bool may_start = !user.Has(Volatile::kRollout) &&
                         user.status != Status::kSleep && !e.move.aimless;
  if (!may_start || !e.turn.Add(user, Volatile::kRollout)) return;
  user.volatiles.move(Volatile::kRollout) = e.move.id;
  if (!e.move.origin.none())
    user.last_target = static_cast<int8_t>(user.LocationOf(e.target));
}

// Each hit but the last buys the lock another turn.
void KeepRolling(Battler& user) {
  if (!user.Has(Volatile::kRollout) || user.status == Status::kSleep ||
      Momentum(user).spent()) {
    return;
  }
  user.volatiles.count(Volatile::kRollout) += 1 + kRolloutDoubling;
  if (!Momentum(user).spent()) user.volatiles.turns(Volatile::kRollout) = 2;
}

void DefineRollout(RulesBuilder& rules) {
  constexpr Volatile kStored = Volatile::kRolloutStorage;
  Define(rules, MoveLock{.id = Volatile::kRollout,
                    .turns = 1,
                    .broken_by = {Break::kStruggle}});
  rules.Define({kRollout, kIceBall}, On([](ModifyMove& e) { StartRolling(e); }),
      On([](StartingPower& e) {
        e.value <<= Momentum(e.user).doublings() + Curled(e.user);
      }),
      On([](DamageRolled& e) { KeepRolling(e.user); }), On([](AfterMove& e) {
        const Momentum momentum(e.user);
        if (momentum.left_over()) e.turn.Add(e.user, kStored);
        if (momentum.left_over() && e.user.Has(kStored))
          e.user.volatiles.count(kStored) = momentum.doublings();
      }));
  rules.Define(kStored, Lasts(2),
      On(kUser,
          [](Power& e) {
            const int stored =
                std::max<int>(1, e.move.power)
                << (e.user.volatiles.count(kStored) + Curled(e.user));
            e.battle.Note(Step::kStartingPower, kOne, e.value, stored);
            e.value = stored;
          }),
      On(kUser, [](DamageRolled& e) { e.turn.Remove(e.user, kStored); }));
  rules.Define(Volatile::kDefenseCurl, Trait::kNotPassed);
}

// What Bide has taken so far, and from whom last.
int Grudge(const Battler& mon) { return mon.volatiles.amount(Volatile::kBide); }

void EndureOrStrike(BeforeMove& e, Battler& self) {
  const bool due = self.volatiles.turns(Volatile::kBide) == 1;
  e.turn.Mention(self, nullptr, {}, due);
  if (!due) return;
  e.Fail();  // The blow takes the place of the move.
  if (Grudge(self) == 0) return;
  ActiveMove blow(e.turn.dex(), kBide);
  blow.flags = kContact | kProtectable;
  if (e.turn.generation() == 4) blow.flags |= kIgnoresImmunity;
  if (e.turn.generation() <= 3) blow.accuracy = 100;
  blow.target = MoveTarget::kNormal;
  blow.volatile_status = Volatile::kNone;
  Battler* culprit = e.turn.Find(self.volatiles.source(Volatile::kBide));
  e.turn.Unleash(self,
      *(culprit != nullptr ? culprit : e.turn.RandomTarget(self, blow.target)),
      blow);
}

void DefineBide(RulesBuilder& rules) {
  Define(rules, MoveLock{.id = Volatile::kBide,
                    .turns = 3,
                    .move = kBide,
                    .broken_by = {Break::kInterruption},
                    .ritual = EndureOrStrike});
  rules.Define(Volatile::kBide, On([](TakeDamage& e, Battler& self) {
    if (e.move == nullptr || e.source == nullptr) return;
    self.volatiles.amount(Volatile::kBide) += e.loss();
    self.volatiles.source(Volatile::kBide) = e.source->id;
  }).At(DamageOrder::kBide));
  rules.Define(kBide,
      On([](CommitMove& e) { e.FailIf(e.user.Has(Volatile::kBide)); }),
      On([](FixedDamage& e) {
        e.FailIf((e.value = 2 * Grudge(e.user)) == 0);
      }));
}

}  // namespace

void DefineLockingMoves(RulesBuilder& rules) {
  Define(rules, kRecharge);
  Define(rules, kRampage);
  DefineUproar(rules);
  DefineRollout(rules);
  DefineBide(rules);
}

}  // namespace pokeround::internal
