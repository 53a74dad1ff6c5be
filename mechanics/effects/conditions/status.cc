// The major statuses, confusion, flinching and infatuation.

#include <array>
#include <cstdint>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

bool ThawsItself(const BeforeMove& e) {
  return e.move.Has(kDefrosts) &&
         (e.move.id != Move::kBurnUp || e.turn.HasType(e.user, Type::kFire));
}

void DefineSleep(RulesBuilder& rules) {
  rules.Define(Status::kSleep, On([](Start& e, Battler& self) {
    self.status_count = 2 + e.turn.Pick(3);
  }).OutsideChampions(),
      On([](Start& e, Battler& self) {
        self.status_count = 2 + e.turn.PickWeighted(std::array{1, 2});
      }).InChampions(),
      On([](Start& e, Battler& self) {
        e.turn.Remove(self, Volatile::kNightmare);
      }),
      On([](End& e, Battler& self) {
        e.turn.Remove(self, Volatile::kNightmare);
      }),
      On(kUser, [](BeforeMove& e, Battler& self) {
        if (self.status_count <= 1) {
          e.turn.Cure(self);
          return;
        }
        --self.status_count;
        if (!e.move.Has(kUsableAsleep)) CannotMove(e);
      }).At(BeforeMoveOrder::kSleepAndFreeze));
}

void DefineFreeze(RulesBuilder& rules) {
  rules.Define(Status::kFreeze, On([](Start& e, Battler& self) {
    if (self.species == Species::kShayminSky &&
        e.turn.Family(self) == Species::kShaymin) {
      e.turn.ChangeForme(self, Species::kShaymin, FormeChange::kLasting);
    }
  }),
      On([](Start& e, Battler& self) { self.status_count = 3; }).InChampions(),
      On(kUser,
          [](BeforeMove& e, Battler& self) {
            if (ThawsItself(e)) return;
            const bool champions = e.turn.rules().game() == Game::kChampions;
            if ((champions && self.status_count <= 1) ||
                e.turn.Chance(1, champions ? 4 : 5)) {
              e.turn.Cure(self);
              return;
            }
            if (champions) --self.status_count;
            CannotMove(e);
          })
          .At(BeforeMoveOrder::kSleepAndFreeze),
      On(kUser,
          [](ModifyMove& e, Battler& self) {
            if (e.move.Has(kDefrosts)) e.turn.Cure(self);
          }),
      On([](DamagingHit& e, Battler& self) {
        if (e.move.type == Type::kFire) e.turn.Cure(self);
      }),
      On([](AfterHits& e, Battler& self) {
        if (e.move.Has(kThawsTarget)) e.turn.Cure(self);
      }));
}

void DefineAttraction(RulesBuilder& rules) {
  rules.Define({Move::kAttract, Move::kCaptivate},
      On([](MayAffect& e) { e.FailIf(!OppositeGenders(e.user, e.target)); }));
  rules.Define(Volatile::kAttract, Trait::kNotPassed,
      On([](Start& e, Battler& self) {
        e.FailIf(!OppositeGenders(self, *e.source) ||
                 !e.turn.Propose<Attracted>(self, e.source));
      }),
      On([](Update& e, Battler& self) {
        if (e.turn.Find(self.volatiles.source(Volatile::kAttract)) == nullptr)
          e.turn.Remove(self, Volatile::kAttract);
      }),
      On(kUser, [](BeforeMove& e) {
        e.turn.Mention(e.user);
        if (e.turn.Chance(1, 2)) CannotMove(e);
      }).At(BeforeMoveOrder::kAttract));
}

Part InflictsOneOf(Status a, Status b, Status c) {
  return On([statuses = std::array{a, b, c}](AddedEffect& e) {
    // Showdown does not credit the move, so Infiltrator is no help.
    const Turn::Acting uncredited(e.turn, {});
    if (e.target.status == Status::kNone)
      e.turn.Inflict(e.target, statuses[e.turn.Pick(3)], &e.user);
  });
}

}  // namespace

void DefineStatuses(RulesBuilder& rules) {
  DefineSleep(rules);
  DefineFreeze(rules);
  DefineAttraction(rules);
  const int paralysis_odds = rules.dex().game == Game::kChampions ? 8 : 4;
  rules.Define(Status::kParalysis, On(kUser, [=](BeforeMove& e) {
    if (e.turn.Chance(1, paralysis_odds)) CannotMove(e);
  }).At(BeforeMoveOrder::kParalysis));
  rules.Define(Status::kBurn, On([](EndOfTurn& e, Battler& self) {
    e.turn.Hurt(self, self.Part(16));
  }).At(EndOfTurnOrder::kBurn));
  rules.Define(Status::kPoison, On([](EndOfTurn& e, Battler& self) {
    e.turn.Hurt(self, self.Part(8));
  }).At(EndOfTurnOrder::kPoison));
  rules.Define(Status::kToxic, On([](EndOfTurn& e, Battler& self) {
    if (self.status_count < 15) ++self.status_count;
    e.turn.Hurt(self, self.Part(16) * self.status_count);
  }).At(EndOfTurnOrder::kPoison));

  rules.Define(Volatile::kConfusion, On([](Start& e, Battler& self) {
    const int least = e.cause == Move::kAxeKick ? 3 : 2;
    self.volatiles.count(Volatile::kConfusion) = least + e.turn.Pick(6 - least);
  }),
      On(kUser, [](BeforeMove& e, Battler& self) {
        uint8_t& attempts = self.volatiles.count(Volatile::kConfusion);
        if (attempts <= 1) {
          e.turn.Remove(self, Volatile::kConfusion);
          return;
        }
        --attempts;
        e.turn.Mention(self);
        if (!e.turn.Chance(33, 100)) return;
        e.turn.HurtItselfInConfusion(self);
        e.Fail();
      }).At(BeforeMoveOrder::kConfusion));
  rules.Define(
      Volatile::kFlinch, Lasts(1), On(kUser, [](BeforeMove& e, Battler& self) {
        CannotMove(e);
        e.turn.Notify<Flinched>(self);
      }).At(BeforeMoveOrder::kFlinch));

  rules.Define(Move::kYawn,
      On([](CheckHit& e) { e.FailIf(e.target.status != Status::kNone); }));
  rules.Define(Volatile::kYawn, Trait::kNotPassed,
      Lasts(2, EndOfTurnOrder::kYawn), On([](End& e, Battler& self) {
        e.turn.Inflict(self, Status::kSleep,
            Culprit(e.turn, self.volatiles.source(Volatile::kYawn)).get());
      }));
  rules.Define(Move::kToxic, On([](SureHit& e) {
    e.certain |= e.turn.HasType(e.user, Type::kPoison);
  }),
      On([](Reach& e) {
        if (e.battle.HasType(e.user, Type::kPoison)) e.Settle();
      }).At(Order::kEarly));
  rules.Define(Move::kTriAttack,
      InflictsOneOf(Status::kBurn, Status::kParalysis, Status::kFreeze));
  rules.Define(Move::kDireClaw,
      InflictsOneOf(Status::kPoison, Status::kParalysis, Status::kSleep));
  rules.Define(Move::kBurningJealousy, On([](AddedEffect& e) {
    if (e.target.Is(Flag::kStatsRaisedThisTurn))
      e.turn.Inflict(e.target, Status::kBurn, &e.user);
  }));
  rules.Define(Move::kAlluringVoice, On([](AddedEffect& e) {
    if (e.target.Is(Flag::kStatsRaisedThisTurn))
      e.turn.Add(e.target, Volatile::kConfusion, &e.user);
  }));
  rules.Define(Move::kPsychoShift, On([](CheckHit& e) {
    e.FailIf(e.user.status == Status::kNone);
    e.move.status = e.user.status;
  }),
      On([](SelfEffect& e) { e.turn.Cure(e.user); }));
}

}  // namespace pokeround::internal
