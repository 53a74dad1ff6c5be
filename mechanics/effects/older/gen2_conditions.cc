// How Gen 2's statuses and conditions differ from Gen 3's.

#include "mechanics/effects/older_games.h"

namespace pokeround::internal {
namespace {

using enum Gen2EndOfTurnOrder;

constexpr Hindrance kFrozen = {.id = Status::kFreeze,
    .at = BeforeMoveOrder::kSleepAndFreeze,
    .spares = kDefrosts};
constexpr Hindrance kParalysed = {.id = Status::kParalysis,
    .at = BeforeMoveOrder::kParalysis,
    .strikes = {63, 256}};

// Toxic's count goes up first, but on entry only afterwards.
void Fester(OwnResidual& e, Battler& self) {
  ToxicCount count(self);
  if (!e.on_entry) count.Raise();
  const int sixteenth =
      self.status == Status::kToxic ? self.Part(16) : self.max_hp / 16;
  e.turn.Hurt(self, count ? sixteenth * count.value() : self.Part(8));
  if (e.on_entry) count.Raise();
}

void DefinePoisonAndBurns(RulesBuilder& rules) {
  for (const Status status : {Status::kBurn, Status::kPoison, Status::kToxic}) {
    rules.Remove(status).Define(status, On([](OwnResidual& e, Battler& self) {
      Fester(e, self);
    }).At(Order::kEarliest));
  }
  rules.Define(Status::kToxic,
      On([](Start& e, Battler& self) { self.counts.toxic = 0; }),
      On([](End& e, Battler& self) {
        self.counts.toxic = self.status_count + 1;
      }),
      On([](SwitchIn& e, Battler& self) {
        e.turn.ReplaceStatus(self, Status::kPoison);
      }));
}

// Any move that could burn thaws it, even through a substitute.
template <typename E>
void Thaw(E& e) {
  const bool tri_attack = e.move.id == Move::kTriAttack &&
                          e.move.memory == static_cast<int>(Status::kBurn);
  if (tri_attack || e.move.secondaries[0].status == Status::kBurn)
    e.turn.Cure(e.target);
}

void DefineFreeze(RulesBuilder& rules) {
  rules.Remove(Status::kFreeze)
      .Define(Status::kFreeze, Hinders<kFrozen>(),
          On([](AfterHits& e) { Thaw(e); }),
          On([](SubstituteHit& e) { Thaw(e); }),
          On(kUser,
              [](AfterAttack& e, Battler& self) {
                if (e.move.Has(kDefrosts)) e.turn.Cure(self);
              }),
          On([](EndOfTurn& e, Battler& self) {
            if (e.turn.Chance(25, 256)) e.turn.Cure(self);
          }).At(kThaw));
}

// It runs for all its turns whatever they hit, and ends in a fresh confusion.
void DefineRampage(RulesBuilder& rules) {
  constexpr Volatile kId = Volatile::kLockedMove;
  rules.Remove(kId);
  Define(rules,
      MoveLock{.id = kId,
          .turns = 2,
          .broken_by = {MoveLock::Break::kSleep, MoveLock::Break::kStruggle}});
  rules.Define(kId, LastsBetween(kId, 2, 3), On([](Start& e, Battler& self) {
    self.volatiles.move(kId) = e.cause.as<Move>();
  }),
      On(kUser, [](MoveAborted& e, Battler& self) { e.turn.Erase(self, kId); }),
      On([](End& e, Battler& self) {
        e.turn.Erase(self, Volatile::kConfusion);
        if (!e.turn.side(self).conditions.Has(SideCondition::kSafeguard))
          e.turn.Add(self, Volatile::kConfusion);
      }));
  rules.Define({Move::kOutrage, Move::kPetalDance, Move::kThrash},
      On([](MoveFailed& e) { e.turn.Add(e.user, kId); }).Since(2));
}

void DefineResiduals(RulesBuilder& rules) {
  const auto move = [&](Volatile id, Order rank, auto act) {
    rules.Remove(id, Hook::kEndOfTurn)
        .Define(id, On([act](OwnResidual& e, Battler& self) {
          if (!e.on_entry && self.has_hp()) act(e.turn, self);
        }).At(rank));
  };
  move(Volatile::kLeechSeed, Order::kEarlier, [](Turn& turn, Battler& self) {
    Battler& sower = turn.AtLocation(self, 1);
    if (!sower.has_hp()) return;
    turn.Heal(
        sower, turn.Hurt(self, turn.HpUpTo(self, self.Part(8)), &sower), &self);
  });
  const auto quarter = [](Turn& turn, Battler& self) {
    turn.Hurt(self, self.Part(4));
  };
  move(Volatile::kNightmare, Order::kEarly, quarter);
  move(Volatile::kCurse, Order::kUsual, quarter);
}

// Lock-On finds it there, but cannot change its stages.
void DefineHidingPlaces(RulesBuilder& rules) {
  using enum Move;
  const auto locked_on = [](const Battler& user, const Battler& target) {
    return user.volatiles.source(Volatile::kLockOn) == target.id;
  };
  for (const Volatile id : {Volatile::kDig, Volatile::kFly}) {
    const auto doubled = [id](Move move) {
      return id == Volatile::kDig ? OneOf(move, {kEarthquake, kMagnitude})
                                  : OneOf(move, {kGust, kTwister});
    };
    rules.Remove(id, Hook::kFinalDamage)
        .Redefine(id,
            On([=](Power& e) { e.ScaleIf(doubled(e.move.id), kDouble); }),
            On([=](Reach& e) {
              const Move move = e.move.id;
              if (doubled(move) ||
                  (id == Volatile::kDig
                          ? move == kFissure
                          : OneOf(move, {kThunder, kWhirlwind}))) {
                return;
              }
              e.FailIf(
                  !locked_on(e.user, e.target) ||
                  OneOf(move, {kAttract, kCurse, kEarthquake, kFissure,
                                  kForesight, kMagnitude, kMeanLook, kMimic,
                                  kNightmare, kSpiderWeb, kTransform}));
            }),
            On([=](TryBoost& e) {
              if (e.by_other() && locked_on(*e.source, e.target)) e.what = {};
            }));
  }
  rules.Remove(Volatile::kLockOn, Hook::kReach);
}

bool BlockedBySubstitute(const ActiveMove& move) {
  using enum Move;
  return move.status != Status::kNone || move.boosts.any() ||
         move.volatile_status == Volatile::kConfusion ||
         OneOf(move.id, {kLeechSeed, kLockOn, kMindReader, kNightmare,
                            kPainSplit, kSketch});
}

void TakeHitForHolder(Intercept& e) {
  if (e.move.Has(kStalls)) return e.Stop();
  if (e.on_self()) return;
  if (e.move.id == Move::kSwagger) {
    e.move.volatile_status = Volatile::kNone;
  } else if (e.move.drain ||
             (e.move.is_status() && BlockedBySubstitute(e.move))) {
    return e.Stop();
  }
  if (e.move.is_status()) return;
  if (WearDownSubstitute(e).value_or(0) == 0) return e.Stop();
  if (e.move.recoil) e.turn.PayRecoil(e.user, e.move, 1);
  e.turn.Run<SubstituteHit>(e.user, e.target, e.move);
  e.Block();
}

void DefineWeather(RulesBuilder& rules) {
  rules.Redefine(Weather::kSand, On([](WeatherTick& e, Battler& self) {
    if (HurtBySand(e.turn, self)) e.turn.Hurt(self, self.Part(8));
  }));
  rules.Remove(Move::kSolarBeam, Hook::kPower)
      .Define(Weather::kRain, On([](WeatherDamage& e) {
        e.ScaleIf(e.move.id == Move::kSolarBeam, kHalf);
      }));
}

void OrderTheEndOfTurn(RulesBuilder& rules) {
  Reschedule(rules, {SlotCondition::kFutureMove}, kFutureMove);
  Reschedule(rules, {Weather::kRain, Weather::kSand, Weather::kSun}, kWeather);
  Reschedule(rules, {Volatile::kPartiallyTrapped}, kBinding);
  Reschedule(rules, {Volatile::kPerishSong}, kPerishSong);
  Reschedule(rules, {Item::kLeftovers}, kLeftovers);
  Reschedule(rules,
      {SideCondition::kLightScreen, SideCondition::kReflect,
          SideCondition::kSafeguard},
      kSideTimers);
  Reschedule(rules, {Item::kBerryJuice}, kBerries);
  Reschedule(rules, {Volatile::kEncore}, kEncore);
}

}  // namespace

void DefineGen2Conditions(RulesBuilder& rules) {
  DefinePoisonAndBurns(rules);
  DefineFreeze(rules);
  rules.Remove(Status::kParalysis)
      .Define(Status::kParalysis, Hinders<kParalysed>());
  rules.Define(Volatile::kConfusion, On([](Start& e, Battler& self) {
    if (e.cause == Item::kBerserkGene)
      self.volatiles.count(Volatile::kConfusion) = UINT8_MAX;
  }));
  DefineRampage(rules);
  DefineResiduals(rules);
  DefineHidingPlaces(rules);
  DefineWeather(rules);
  rules.Redefine(
      Volatile::kSubstitute, On([](Intercept& e) { TakeHitForHolder(e); }));
  rules.Redefine(Volatile::kPartiallyTrapped,
      LastsBetween(Volatile::kPartiallyTrapped, 3, 5));
  rules.Redefine(Volatile::kBide, LastsBetween(Volatile::kBide, 3, 4),
      On([](Lock& e) { e.Loosely(Move::kBide); }).At(Order::kLate));
  rules.Redefine(
      Volatile::kFocusEnergy, On(kUser, [](CriticalStage& e) { ++e.stage; }));
  rules.Remove(Volatile::kForesight, Trait::kNotPassed);
  rules.Define(Volatile::kMinimize, On([](BoostedDamage& e) {
    e.ScaleIf(e.move.Has(kPunishesMinimize), kDouble);
  }));
  rules.Remove(SideCondition::kSpikes, Hook::kRestart);
  rules.Define(SideCondition::kMist, Lasts(0));
  // A stat that has reached its cap keeps its stage.
  rules.Define(Rule::kHouseRule, On([](TryBoost& e) {
    for (const Stat stat :
        {Stat::kAtk, Stat::kDef, Stat::kSpa, Stat::kSpd, Stat::kSpe}) {
      if (e.what[stat] > 0 && AtGen2Cap(e.turn, e.target, stat))
        e.what[stat] = 0;
    }
  }).Since(2));
  OrderTheEndOfTurn(rules);
  rules.Remove(Volatile::kUproar);  // It would lock a move that is not there.
}

}  // namespace pokeround::internal
