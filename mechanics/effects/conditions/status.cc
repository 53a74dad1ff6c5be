// The major statuses, confusion, flinching and infatuation.

#include <array>

#include "mechanics/effects/shapes.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

bool ThawsItself(const BeforeMove& e) {
  return e.move.Has(kDefrosts) &&
         (e.move.id != Move::kBurnUp || e.turn.HasType(e.user, Type::kFire));
}

constexpr Hindrance kAsleep = {.id = Status::kSleep,
    .at = BeforeMoveOrder::kSleepAndFreeze,
    .counted = true,
    .spares = kUsableAsleep};
constexpr Hindrance kFrozen = {.id = Status::kFreeze,
    .at = BeforeMoveOrder::kSleepAndFreeze,
    .bypassed = ThawsItself,
    .wears_off = {1, 5}};
constexpr Hindrance kFrozenInChampions = {.id = Status::kFreeze,
    .at = BeforeMoveOrder::kSleepAndFreeze,
    .bypassed = ThawsItself,
    .counted = true,
    .wears_off = {1, 4}};
template <int kOneIn>
constexpr Hindrance kParalysed = {.id = Status::kParalysis,
    .at = BeforeMoveOrder::kParalysis,
    .strikes = {1, kOneIn}};
constexpr Hindrance kConfused = {.id = Volatile::kConfusion,
    .at = BeforeMoveOrder::kConfusion,
    .counted = true,
    .mentioned = true,
    .strikes = {33, 100},
    .self_hit = true};
constexpr Hindrance kInfatuated = {.id = Volatile::kAttract,
    .at = BeforeMoveOrder::kAttract,
    .mentioned = true,
    .strikes = {1, 2}};

void DefineSleep(RulesBuilder& rules) {
  const auto end_nightmare = [](Turn& turn, Battler& self) {
    turn.Remove(self, Volatile::kNightmare);
  };
  rules.Define(Status::kSleep, Hinders<kAsleep>(),
      On([](Start& e, Battler& self) {
        self.status_count = 2 + e.turn.Pick(3);
      }).OutsideChampions(),
      On([](Start& e, Battler& self) {
        self.status_count = 2 + e.turn.PickWeighted(std::array{1, 2});
      }).InChampions(),
      Does<Start>(kTarget, end_nightmare), Does<End>(kTarget, end_nightmare));
}

void DefineFreeze(RulesBuilder& rules) {
  const auto thaw = [](auto& e) { e.turn.Cure(e.target); };
  rules.Define(Status::kFreeze, Hinders<kFrozen>().OutsideChampions(),
      Hinders<kFrozenInChampions>().InChampions(),
      On([](Start& e, Battler& self) {
        if (self.species == Species::kShayminSky &&
            e.turn.Family(self) == Species::kShaymin) {
          e.turn.ChangeForme(self, Species::kShaymin, FormeChange::kLasting);
        }
      }),
      On([](Start& e, Battler& self) { self.status_count = 3; }).InChampions(),
      On(kUser,
          [](ModifyMove& e, Battler& self) {
            if (e.move.Has(kDefrosts)) e.turn.Cure(self);
          }),
      Answers({.types = {Type::kFire}}, thaw), On([=](AfterHits& e) {
        if (e.move.Has(kThawsTarget)) thaw(e);
      }));
}

void DefineAttraction(RulesBuilder& rules) {
  rules.Define({Move::kAttract, Move::kCaptivate},
      On([](MayAffect& e) { e.FailIf(!OppositeGenders(e.user, e.target)); }));
  rules.Define(Volatile::kAttract, Trait::kNotPassed, Hinders<kInfatuated>(),
      EndsWithoutItsSource(Volatile::kAttract), On([](Start& e, Battler& self) {
        e.FailIf(!OppositeGenders(self, *e.source) ||
                 !e.turn.Propose<Attracted>(self, e.source));
      }));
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
  rules.Define(Status::kParalysis, Hinders<kParalysed<4>>().OutsideChampions(),
      Hinders<kParalysed<8>>().InChampions());
  rules.Define(Status::kBurn, HurtsEachTurn(16, EndOfTurnOrder::kBurn));
  rules.Define(Status::kPoison, HurtsEachTurn(8, EndOfTurnOrder::kPoison));
  rules.Define(Status::kToxic, On([](EndOfTurn& e, Battler& self) {
    if (self.status_count < 15) ++self.status_count;
    e.turn.Hurt(self, self.Part(16) * self.status_count);
  }).At(EndOfTurnOrder::kPoison));

  rules.Define(Volatile::kConfusion, On([](Start& e, Battler& self) {
    const int least = e.cause == Move::kAxeKick ? 3 : 2;
    self.volatiles.count(Volatile::kConfusion) = least + e.turn.Pick(6 - least);
  }),
      Hinders<kConfused>());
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
  // Before Gen 8 its memory says that its user was of another type before
  // Protean acted.
  rules.Define(Move::kToxic, On([](PrepareHit& e) {
    e.move.memory = !e.turn.HasType(e.user, Type::kPoison);
  }).Until(7),
      On([](SureHit& e) {
        e.certain |=
            e.turn.HasType(e.user, Type::kPoison) && e.move.memory == 0;
      }),
      On([](Reach& e) {
        if (e.battle.HasType(e.user, Type::kPoison) && e.move.memory == 0)
          e.Settle();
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
