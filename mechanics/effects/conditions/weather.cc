// Weather, and the moves that depend on it.

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

void DefinePassingWeather(RulesBuilder& rules, Weather weather, Item rock) {
  rules.Define(rock);
  rules.Define(weather, Lasts(5, EndOfTurnOrder::kWeather), On([=](Start& e) {
    if (e.turn.Has(*e.source, rock)) e.turn.state().field.weather_turns = 8;
  }));
}

Part Favours(Weather weather, Type boosted, Type weakened) {
  return On([=](WeatherDamage& e) {
    if (e.battle.WeatherFor(e.target) != weather) return;
    e.ScaleIf(e.move.type == boosted, kHalfMore);
    e.ScaleIf(e.move.type == weakened, kHalf);
  });
}

Part Smothers(Type type) {
  return On([=](TryMove& e) {
    if (e.move.type != type || e.move.is_status()) return;
    e.turn.Report(EventKind::kFail, &e.user);
    e.Stop();
  }).At(Order::kEarly);
}

Part Toughens(Weather weather, Type type, Stat stat) {
  return On([=](Defense& e) {
    if (e.stat == stat && e.battle.HasType(e.target, type) &&
        e.battle.WeatherFor(e.target) == weather) {
      e.ScaleNow(kHalfMore);
    }
  }).At(StatOrder::kWeather);
}

void ScaleInSun(WeatherDamage& e) {
  if (e.move.id == Move::kHydroSteam &&
      e.battle.WeatherFor(e.user) == Weather::kSun) {
    return e.Scale(kHalfMore);
  }
  if (e.battle.WeatherFor(e.target) != Weather::kSun) return;
  e.ScaleIf(e.move.type == Type::kFire, kHalfMore);
  e.ScaleIf(e.move.type == Type::kWater, kHalf);
}

Type WeatherBallType(const Position& battle, const Battler& user) {
  if (battle.InSun(user)) return Type::kFire;
  if (battle.InRain(user)) return Type::kWater;
  if (battle.weather() == Weather::kSand) return Type::kRock;
  return battle.InSnowOrHail() ? Type::kIce : Type::kNone;
}

void DefineWeatherMoves(RulesBuilder& rules) {
  rules.Define(Move::kWeatherBall, On([](ModifyType& e) {
    if (const Type type = WeatherBallType(e.turn, e.user);
        type != Type::kNone) {
      e.move.type = type;
    }
  }),
      On([](ModifyMove& e) {
        if (WeatherBallType(e.turn, e.user) != Type::kNone) e.move.power *= 2;
      }));
  rules.Define({Move::kThunder, Move::kHurricane, Move::kBleakwindStorm,
                   Move::kSandsearStorm, Move::kWildboltStorm},
      On([](ModifyMove& e) {
        if (e.turn.InRain(e.target)) e.move.accuracy = 0;
      }));
  rules.Define({Move::kThunder, Move::kHurricane}, On([](ModifyMove& e) {
    if (e.turn.InSun(e.target)) e.move.accuracy = 50;
  }));
  rules.Define(Move::kBlizzard, On([](ModifyMove& e) {
    if (e.turn.InSnowOrHail()) e.move.accuracy = 0;
  }));
  rules.Define(Move::kGrowth, On([](ModifyMove& e) {
    // Up to Regulation M-B, Mega Sol's own sun leaves it with no effect.
    if (!e.turn.rules().Since(Regulation::kMC) &&
        e.turn.Has(e.user, Trait::kOwnSun) &&
        e.turn.weather() != Weather::kSun) {
      e.move.boosts = {};
    } else if (e.turn.InSun(e.user)) {
      e.move.boosts = {.atk = 2, .spa = 2};
    }
  }));
  rules.Define(Move::kChillyReception);
}

}  // namespace

void DefineWeather(RulesBuilder& rules) {
  DefinePassingWeather(rules, Weather::kRain, Item::kDampRock);
  rules.Define(
      Weather::kRain, Favours(Weather::kRain, Type::kWater, Type::kFire));
  DefinePassingWeather(rules, Weather::kSun, Item::kHeatRock);
  rules.Define(Weather::kSun, On([](WeatherDamage& e) { ScaleInSun(e); }));
  rules.Define({Weather::kSun, Weather::kHarshSun}, On([](TryStatus& e) {
    e.FailIf(e.what == Status::kFreeze && e.turn.InSun(e.target));
  }));
  rules.Define(
      Ability::kMegaSol, Trait::kOwnSun, On(kUser, [](WeatherDamage& e) {
        ScaleInSun(e);
        e.Settle();
      }).At(Order::kEarly));

  DefinePassingWeather(rules, Weather::kSand, Item::kSmoothRock);
  rules.Define(Weather::kSand,
      Toughens(Weather::kSand, Type::kRock, Stat::kSpd),
      On([](WeatherTick& e, Battler& self) {
        if (HurtBySand(e.turn, self)) e.turn.Hurt(self, self.Part(16));
      }));
  DefinePassingWeather(rules, Weather::kHail, Item::kIcyRock);
  rules.Define(Weather::kHail, On([](WeatherTick& e, Battler& self) {
    if (!e.turn.HasType(self, Type::kIce) &&
        !e.turn.Has(self, Trait::kHailProof)) {
      e.turn.Hurt(self, self.Part(16));
    }
  }));
  DefinePassingWeather(rules, Weather::kSnow, Item::kIcyRock);
  rules.Define(
      Weather::kSnow, Toughens(Weather::kSnow, Type::kIce, Stat::kDef));

  rules.Define({Weather::kHeavyRain, Weather::kHarshSun, Weather::kStrongWinds},
      Lasts(0, EndOfTurnOrder::kWeather));
  rules.Define(Weather::kHeavyRain, Smothers(Type::kFire),
      Favours(Weather::kHeavyRain, Type::kWater, Type::kNone));
  rules.Define(Weather::kHarshSun, Smothers(Type::kWater),
      Favours(Weather::kHarshSun, Type::kFire, Type::kNone));
  rules.Define(Weather::kStrongWinds, On([](Effectiveness& e) {
    if (e.move.is_status() || e.type != Type::kFlying || e.value <= 0) {
      return;
    }
    e.value = 0;
    e.Settle();
  }).At(Order::kLate));
  DefineWeatherMoves(rules);
}

}  // namespace pokeround::internal
