// How Gen 1's statuses and conditions differ from Gen 2's.

#include "mechanics/effects/older_games.h"

namespace pokeround::internal {
namespace {

using enum BeforeMoveOrder;

constexpr Volatile kRun = Volatile::kLockedMove,
                   kBound = Volatile::kPartiallyTrapped;

// It stands for the selected move, as the player has only "Fight" to pick.
Part OnlyFights() {
  return On([](Lock& e, const Battler& self) {
    e.Loosely(self.moves[self.run.cursor].id);
  }).At(Order::kLatest);
}

// It stays out of reach, if it was.
void Interrupt(Turn& turn, Battler& mon) {
  for (const Volatile id : {Volatile::kBide, kRun, Volatile::kTwoTurnMove})
    turn.Erase(mon, id);
}

void DefineHindrances(RulesBuilder& rules) {
  // It does not move on the turn that it wakes.
  rules.Remove(Status::kSleep)
      .Define(Status::kSleep, FallsAsleep(), OnlyFights(),
          On(kUser, [](BeforeMove& e, Battler& self) {
            self.last_move = Move::kNone;
            if (--self.status_count != 0) return CannotMove(e);
            e.turn.Cure(self);
            e.Fail();
          }).At(kSleepAndFreeze));
  rules.Remove(Status::kFreeze, Hook::kEndOfTurn)
      .Redefine(Status::kFreeze, OnlyFights(),
          On(kUser, [](BeforeMove& e, Battler& self) {
            self.last_move = Move::kNone;
            CannotMove(e);
          }).At(kSleepAndFreeze));
  rules.Redefine(
      Status::kParalysis, On(kUser, [](BeforeMove& e, Battler& self) {
        if (!e.turn.Chance(63, 256)) return;
        CannotMove(e);
        Interrupt(e.turn, self);
      }).At(kParalysis));
  rules.Redefine(
      Volatile::kConfusion, On(kUser, [](BeforeMove& e, Battler& self) {
        if (--self.volatiles.count(Volatile::kConfusion) == 0)
          return void(e.turn.Remove(self, Volatile::kConfusion));
        e.turn.Mention(self);
        if (e.turn.Chance(1, 2)) return;
        Stumble(e.turn, self, Gen1ConfusionDamage(self));
        Interrupt(e.turn, self);
        Emerge(e.turn, self);
        e.Fail();
      }).At(kConfusion));
  rules.Define(Volatile::kFlinch, On([](Start& e, Battler& self) {
    e.turn.Remove(self, Volatile::kMustRecharge);
  }));
}

void DefineResiduals(RulesBuilder& rules) {
  rules.Redefine({Status::kBurn, Status::kPoison, Status::kToxic},
      On([](OwnResidual& e, Battler& self) {
        ToxicCount count(self);
        count.Raise();
        e.turn.Hurt(self, self.Part(16) * (count ? count.value() : 1));
      }).At(Order::kEarliest));
  // The sower gains it all, however little there was to take.
  rules.Redefine(Volatile::kLeechSeed, On([](OwnResidual& e, Battler& self) {
    Battler& sower = e.turn.AtLocation(self, 1);
    if (!sower.has_hp()) return;
    ToxicCount count(self);
    count.Raise();
    const int sapped = self.Part(16) * (count ? count.value() : 1);
    e.turn.Hurt(self, sapped, &sower);
    e.turn.Heal(sower, sapped, &self);
  }));
}

// A stat is only worked out anew when its stage changes. So a cut outlives its
// status, and any move that changes a stage cuts its user's foe once more.
void DefineStats(RulesBuilder& rules) {
  rules.Define(Status::kBurn,
      On([](End& e, Battler& self) { ++self.counts.attack_cuts; }));
  rules.Define(Status::kParalysis,
      On([](End& e, Battler& self) { ++self.counts.speed_cuts; }));
  constexpr std::array kStats = {
      Stat::kAtk, Stat::kDef, Stat::kSpa, Stat::kSpd, Stat::kSpe};
  rules.Define(Rule::kHouseRule, On([=](TryBoost& e) {
    for (const Stat stat : kStats) {
      const int change = e.what[stat], step = change > 0 ? 1 : -1;
      if (change == 0 ||
          Gen1Stat(e.target, stat) != (change > 0 ? kGameBoyMaxStat : 1))
        continue;
      // At its limit the game takes back one stage, and no more.
      e.target.boosts[stat] =
          static_cast<int8_t>(e.target.boosts[stat] + change - step);
      e.what[stat] = 0;
    }
  }).At(Order::kLate),
      On([=](AfterBoost& e) {
        for (const Stat stat : kStats) {
          if (e.what[stat] == 0) continue;
          SetGen1Cuts(e.target, stat, 0);
          const int bit = 1 << static_cast<int>(stat);
          e.target.counts.uncapped |= bit;
          if (e.what[stat] > 0 || Gen1Stat(e.target, stat) <= kGameBoyMaxStat)
            e.target.counts.uncapped &= ~bit;
        }
        if (!e.what.any() || !e.cause.Is(EffectKind::kMove)) return;
        Battler& foe = e.turn.AtLocation(*e.source, 1);
        if (!OneOf(foe.status, {Status::kBurn, Status::kParalysis})) return;
        const Stat stat = foe.status == Status::kBurn ? Stat::kAtk : Stat::kSpe;
        SetGen1Cuts(foe, stat, Gen1Cuts(foe, stat) + 1);
      }));
}

void DefineRecharge(RulesBuilder& rules) {
  constexpr Volatile kId = Volatile::kMustRecharge;
  rules.Define(kId, Lasts(0))
      .Reorder(kId, Hook::kBeforeMove, static_cast<int>(kDisable))
      .Define(kId,
          On(kUser,
              [](AfterMove& e, Battler& self) {
                if (!e.target.has_hp()) e.turn.Erase(self, kId);
              }),
          // Sleep never misses it, and replaces any status.
          On([](SureHit& e) { e.certain |= e.move.status == Status::kSleep; }),
          On([](Intercept& e, Battler& self) {
            if (e.move.status != Status::kSleep) return;
            if (e.turn.ForceStatus(self, Status::kSleep, &e.user))
              e.turn.Erase(self, kId);
            e.Block();
          }));
}

// Its turns count its holder's attempts to move.
void DefineDisable(RulesBuilder& rules) {
  constexpr Volatile kId = Volatile::kDisable;
  rules.Remove(kId).Define(kId, On([](Start& e, Battler& self) {
    SmallList<int, kMaxMoves> slots;
    for (int i = 0; i < kMaxMoves; ++i) {
      if (self.moves[i].pp != 0) slots.push_back(i);
    }
    if (slots.empty()) return e.Fail();
    self.run.disabled_slot = slots[e.turn.Pick(slots.size())];
    self.volatiles.move(kId) = self.moves[self.run.disabled_slot].id;
    self.volatiles.turns(kId) = 1 + e.turn.Pick(8);
  }),
      On([](End& e, Battler& self) { self.run.disabled_slot = 0; }),
      On([](DisableMoves& e, Battler& self) {
        self.disabled_slots |= 1 << self.run.disabled_slot;
      }),
      On(kUser, [](BeforeMove& e, Battler& self) {
        if (self.volatiles.turns(kId) <= 1)
          return void(e.turn.Remove(self, kId));
        --self.volatiles.turns(kId);
        if (self.volatiles.move(kId) !=
            (self.Has(Volatile::kBide) ? Move::kBide : e.move.id))
          return;
        CannotMove(e);
        e.turn.Erase(self, Volatile::kTwoTurnMove);
      }).At(kBan));
}

bool Binds(const Position& battle, const Battler& mon) {
  return mon.Has(kRun) &&
         battle.dex()[mon.volatiles.move(kRun)].volatile_status == kBound;
}

// A rampage counts its uses, and a binding move its turns.
void DefineRuns(RulesBuilder& rules) {
  rules.Remove(kRun).Define(kRun, Lasts(2), On([](Start& e, Battler& self) {
    self.volatiles.move(kRun) = e.cause.as<Move>();
    if (!Binds(e.turn, self)) {
      self.volatiles.turns(kRun) = self.run.accuracy = 0;
      self.volatiles.count(kRun) = 2 + e.turn.Pick(2);
      return;
    }
    constexpr std::array kTurns = {2, 2, 2, 3, 3, 3, 4, 5};
    self.volatiles.turns(kRun) = kTurns[e.turn.PickTurns(kTurns.size())];
    self.run.damage = e.turn.state().older.last_damage;
    e.turn.Add(e.turn.AtLocation(self, 1), kBound, &self);
  }),
      On([](Lock& e, const Battler& self) {
        Binds(e.battle, self) ? e.Loosely(self.volatiles.move(kRun))
                              : e.To(self.volatiles.move(kRun));
      }).At(Order::kLate),
      // It starts anew on a foe that has come in.
      On(kUser,
          [](BeforeMove& e, Battler& self) {
            if (Binds(e.turn, self) && !e.turn.AtLocation(self, 1).Has(kBound))
              e.turn.Erase(self, kRun);
          }),
      On(kUser,
          [](AfterMove& e, Battler& self) {
            if (!Binds(e.turn, self)) {
              if (self.volatiles.count(kRun) == 0) e.turn.Erase(self, kRun);
            } else if (!e.target.has_hp()) {
              e.turn.Erase(self, kRun);
            } else if (self.volatiles.turns(kRun) != 1) {
              e.turn.Add(e.target, kBound, &self);
            }
          }),
      On([](TurnStart& e, Battler& self) {
        if (Binds(e.turn, self) && !e.turn.AtLocation(self, 1).Has(kBound))
          e.turn.Erase(self, kRun);
      }));
  rules.Remove(kBound).Define(kBound, Lasts(2), OnlyFights(),
      On([](Restart& e, Battler& self) { self.volatiles.turns(kBound) = 2; }),
      On([](SureHit& e) {
        e.certain |= e.target.volatiles.source(kBound) == e.user.id;
      }),
      On(kUser, [](BeforeMove& e) { CannotMove(e); }).At(kTruant),
      On([](TurnStart& e, Battler& self) {
        const Battler* binder = e.turn.Find(self.volatiles.source(kBound));
        if (binder == nullptr || !Binds(e.turn, *binder))
          e.turn.Erase(self, kBound);
      }));
}

bool BlockedBySubstitute(const Intercept& e) {
  return OneOf(e.move.status, {Status::kPoison, Status::kToxic}) ||
         e.move.volatile_status == Volatile::kConfusion ||
         (e.move.boosts.any() && !e.on_self());
}

// The attacker is spared all that its move would have done to itself, if the
// substitute breaks.
void TakeHitForHolder(Intercept& e) {
  if (e.move.is_status() && BlockedBySubstitute(e)) return e.Stop();
  if (e.move.is_status() || e.on_self()) return;
  const std::optional<int> damage =
      e.turn.RollDamage(e.user, e.target, e.move, UINT16_MAX);
  if (!damage) return e.Stop();
  e.turn.state().older.last_damage = *damage;
  if (WearDownSubstitute(e.turn, e.target, *damage);
      !e.target.Has(Volatile::kSubstitute)) {
    if (e.move.self_volatile != kRun) e.move.Drop(kHasSelfEffect);
  } else {
    e.turn.PayRecoil(e.user, e.move, *damage);
    if (e.move.drain) {
      const Turn::Acting acting(e.turn, Rule::kDrain);
      e.turn.Heal(e.user,
          e.turn.state().older.last_damage = std::max(1, *damage / 2),
          &e.target);
    }
    const Secondary& effect = e.move.secondaries[0];
    if (effect.volatile_status == Volatile::kConfusion &&
        e.turn.Chance(
            static_cast<int>(RoundUp(int64_t{effect.chance} * 256, 100)) - 1,
            256)) {
      e.turn.Add(e.target, Volatile::kConfusion, &e.user);
    }
  }
  e.turn.Run<SubstituteHit>(e.user, e.target, e.move);
  e.Block();
}

}  // namespace

// Harm to itself goes astray if it has a substitute: to its foe's, or nowhere.
void Stumble(Turn& turn, Battler& mon, int damage) {
  turn.state().older.last_damage = damage;
  if (!mon.Has(Volatile::kSubstitute)) return void(turn.PayHp(mon, damage));
  Battler& foe = turn.AtLocation(mon, 1);
  if (foe.Has(Volatile::kSubstitute)) WearDownSubstitute(turn, foe, damage);
}

void DefineGen1Conditions(RulesBuilder& rules) {
  DefineHindrances(rules);
  DefineResiduals(rules);
  DefineStats(rules);
  DefineRecharge(rules);
  DefineDisable(rules);
  DefineRuns(rules);
  rules.Redefine(Volatile::kSubstitute,
      On([](Intercept& e) { TakeHitForHolder(e); }),
      On([](End& e, Battler& self) {
        MarksOf(e.turn, self).Add(SeatMark::kBrokenSubstitute);
      }));
  rules.Define(Volatile::kSubstitute, On([](Start& e, Battler& self) {
    ++self.volatiles.amount(Volatile::kSubstitute);
  }));
  rules.Define(
      {SideCondition::kLightScreen, SideCondition::kReflect}, Lasts(0));
  rules.Redefine(SideCondition::kMist, On([](TryBoost& e) {
    if (e.by_other() && e.cause.Is(EffectKind::kMove) &&
        e.turn.move()->is_status())
      PreventDrops(e);
  }));
}

}  // namespace pokeround::internal
