// Abilities that bring, suppress or thrive in weather and terrain.

#include <utility>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Ability;

// The orb's holder leaves the weather to its Primal forme.
void DefineSummoner(RulesBuilder& rules, Ability ability, Weather weather,
    Species primal = Species::kNone, Item orb = Item::kNone) {
  OnEntry(rules, ability, [=](Turn& turn, Battler& self) {
    if (self.species != primal || self.item != orb)
      turn.SetWeather(weather, self);
  });
}

void DefineSurge(RulesBuilder& rules, Ability ability, Terrain terrain) {
  OnEntry(rules, ability,
      [=](Turn& turn, Battler& self) { turn.SetTerrain(terrain, self); });
}

void DefineKeeper(RulesBuilder& rules, Ability ability, Weather weather) {
  DefineSummoner(rules, ability, weather);
  rules.Define(ability,
      On(kAnyone,
          [=](TrySetWeather& e) {
            e.FailIf(e.turn.field().weather == weather &&
                     e.turn.rules().Duration(e.what) != 0);
          }),
      On([=](End& e, Battler& self) {
        MonId& keeper = e.turn.state().field.weather_keeper;
        if (keeper != self.id) return;
        for (const Battler* heir : e.turn.Actives()) {
          if (heir == &self || !e.turn.Has(*heir, ability)) continue;
          keeper = heir->id;
          return;
        }
        e.turn.ClearWeather();
      }));
}

template <typename Test>
Part DoublesSpeedIf(Test test) {
  return On([=](Speed& e, const Battler& self) {
    e.ScaleIf(test(e.battle, self), kDouble);
  });
}

void DefineSummoners(RulesBuilder& rules) {
  DefineSummoner(
      rules, kDrizzle, Weather::kRain, Species::kKyogre, Item::kBlueOrb);
  DefineSummoner(
      rules, kDrought, Weather::kSun, Species::kGroudon, Item::kRedOrb);
  DefineSummoner(rules, kOrichalcumPulse, Weather::kSun);
  DefineSummoner(rules, kSandStream, Weather::kSand);
  DefineSummoner(rules, kSnowWarning,
      rules.generation() >= 9 ? Weather::kSnow : Weather::kHail);
  DefineKeeper(rules, kPrimordialSea, Weather::kHeavyRain);
  DefineKeeper(rules, kDesolateLand, Weather::kHarshSun);
  DefineKeeper(rules, kDeltaStream, Weather::kStrongWinds);
  DefineSurge(rules, kElectricSurge, Terrain::kElectric);
  DefineSurge(rules, kHadronEngine, Terrain::kElectric);
  DefineSurge(rules, kGrassySurge, Terrain::kGrassy);
  DefineSurge(rules, kMistySurge, Terrain::kMisty);
  DefineSurge(rules, kPsychicSurge, Terrain::kPsychic);
  for (Ability ability : {kAirLock, kCloudNine}) {
    OnEntry(rules, ability, [](Turn& turn, Battler& self) {
      turn.SetAbilityEnding(self, false);
      turn.AnnounceWeatherChange();
    });
    rules.Define(
        ability, Trait::kSuppressesWeather, On([](End& e, Battler& self) {
          e.turn.SetAbilityEnding(self, true);
          e.turn.AnnounceWeatherChange();
        }));
  }
  rules.Define(kTeraformZero, On([](Evolved& e, Battler& self) {
    if (!e.what || self.base_species != Species::kTerapagosStellar) return;
    if (e.turn.field().weather != Weather::kNone ||
        e.turn.terrain() != Terrain::kNone)
      e.turn.Mention(self);
    e.turn.ClearWeather();
    e.turn.ClearTerrain();
  }));
}

constexpr int kFromBooster = 8;

bool Energized(const Position& battle, Ability ability) {
  return ability == kProtosynthesis ? battle.weather() == Weather::kSun
                                    : battle.terrain() == Terrain::kElectric;
}

void DefineParadox(RulesBuilder& rules, Ability ability, Volatile boost) {
  const auto adjust = [=](Turn& turn, Battler& self) {
    if (Energized(turn, ability)) {
      turn.Add(self, boost);
    } else if (self.volatiles.count(boost) < kFromBooster) {
      turn.Remove(self, boost);
    }
  };
  const auto raises = [=](const Position& battle, const Battler& mon,
                          Stat stat) {
    return mon.volatiles.count(boost) % kFromBooster ==
               static_cast<int>(stat) &&
           battle.AbilityWorks(mon);
  };
  OnEntry(rules, ability, adjust, SwitchInOrder::kAfterField);
  rules.Define(ability, Trait::kStanding,
      On([=](End& e, Battler& self) { e.turn.Erase(self, boost); }),
      ability == kProtosynthesis
          ? On([=](WeatherChange& e, Battler& self) { adjust(e.turn, self); })
          : On([=](TerrainChange& e, Battler& self) { adjust(e.turn, self); }));
  rules.Define(boost, Trait::kNotPassed, On([=](Start& e, Battler& self) {
    self.volatiles.count(boost) =
        static_cast<int>(BestStat(e.turn, self, true)) +
        (e.cause == Item::kBoosterEnergy ? kFromBooster : 0);
  }),
      On(kUser,
          [=](Attack& e) {
            e.ScaleIf(raises(e.battle, e.user,
                          e.move.physical() ? Stat::kAtk : Stat::kSpa),
                kThirdMore);
          })
          .At(StatOrder::kAbility),
      On([=](Defense& e) {
        e.ScaleIf(raises(e.battle, e.target, e.stat), kThirdMore);
      }).At(StatOrder::kGuard),
      On([=](Speed& e, const Battler& self) {
        e.ScaleIf(raises(e.battle, self, Stat::kSpe), kHalfMore);
      }));
}

// Its memory says that its holder's entry is over.
void SpendBooster(Turn& turn, Battler& self) {
  if (self.item_memory == 0 ||
      !OneOf(self.ability, {kProtosynthesis, kQuarkDrive}) ||
      !turn.AbilityWorks(self) || self.transformed()) {
    return;
  }
  if (!Energized(turn, self.ability) && turn.UseItem(self)) {
    turn.Add(self, self.ability == kProtosynthesis ? Volatile::kProtosynthesis
                                                   : Volatile::kQuarkDrive);
  }
}

void DefineBoosterEnergy(RulesBuilder& rules) {
  const auto arm = [](Turn& turn, Battler& self, bool spend) {
    self.item_memory = 1;
    if (spend) SpendBooster(turn, self);
  };
  rules.Define(Item::kBoosterEnergy, Trait::kStanding,
      On([=](Start& e, Battler& self) { arm(e.turn, self, true); }),
      // A written position keeps its items until play goes on.
      On([=](SwitchIn& e, Battler& self) {
        arm(e.turn, self, !self.Is(Flag::kSettled));
      }).At(SwitchInOrder::kAfterField),
      On([](Update& e, Battler& self) { SpendBooster(e.turn, self); }),
      On([](BoundItem& e, const Battler& self) {
        // Showdown does not count the four latest Paradox Pokémon.
        using enum Species;
        e.FailIf(OneOf(e.battle.dex()[self.base_species].abilities[0],
                     {kProtosynthesis, kQuarkDrive}) &&
                 !OneOf(self.base_species,
                     {kGougingFire, kRagingBolt, kIronBoulder, kIronCrown}));
      }));
}

}  // namespace

void DefineClimateAbilities(RulesBuilder& rules) {
  DefineSummoners(rules);
  DefineParadox(rules, kProtosynthesis, Volatile::kProtosynthesis);
  DefineParadox(rules, kQuarkDrive, Volatile::kQuarkDrive);
  DefineBoosterEnergy(rules);
  rules.Define(kChlorophyll,
      DoublesSpeedIf([](const Position& battle, const Battler& self) {
        return battle.InSun(self);
      }));
  rules.Define(kSwiftSwim,
      DoublesSpeedIf([](const Position& battle, const Battler& self) {
        return battle.InRain(self);
      }));
  rules.Define(kSandRush, Trait::kSandProof,
      DoublesSpeedIf([](const Position& battle, const Battler&) {
        return battle.weather() == Weather::kSand;
      }));
  rules.Define(
      kSlushRush, DoublesSpeedIf([](const Position& battle, const Battler&) {
        return battle.InSnowOrHail();
      }));
  rules.Define(
      kSurgeSurfer, DoublesSpeedIf([](const Position& battle, const Battler&) {
        return battle.terrain() == Terrain::kElectric;
      }));
  rules.Define(kSandVeil, Trait::kSandProof, On([](Accuracy& e) {
    e.ScaleIf(e.battle.weather() == Weather::kSand, 3277);
  }).At(Order::kLate));
  rules.Define(kSnowCloak, Trait::kHailProof, On([](Accuracy& e) {
    e.ScaleIf(e.battle.InSnowOrHail(), 3277);
  }).At(Order::kLate));
  rules.Define(kSandForce, Trait::kSandProof, On(kUser, [](Power& e) {
    e.ScaleIf(
        e.battle.weather() == Weather::kSand &&
            OneOf(e.move.type, {Type::kRock, Type::kGround, Type::kSteel}),
        kThirdMore);
  }).At(PowerOrder::kThirdMore));
  rules.Define(kOrichalcumPulse, On(kUser, [](Attack& e) {
    e.ScaleIf(e.move.physical() && e.battle.InSun(e.user), 5461);
  }).At(StatOrder::kAbility));
  rules.Define(kHadronEngine, On(kUser, [](Attack& e) {
    e.ScaleIf(
        e.move.special() && e.battle.terrain() == Terrain::kElectric, 5461);
  }).At(StatOrder::kAbility));
  rules.Define(kGrassPelt, On([](Defense& e) {
    e.ScaleIf(e.stat == Stat::kDef && e.battle.terrain() == Terrain::kGrassy,
        kHalfMore);
  }).At(StatOrder::kGuard));
  rules.Define(kSolarPower, On(kUser, [](Attack& e) {
    e.ScaleIf(e.move.special() && e.battle.InSun(e.user), kHalfMore);
  }).At(StatOrder::kAbility));
  rules.Define({kSolarPower, kDrySkin}, On([](WeatherTick& e, Battler& self) {
    if (e.turn.InSun(self)) e.turn.Hurt(self, self.Part(8), &self);
  }));
  for (const auto& [ability, part] :
      {std::pair(kDrySkin, 8), std::pair(kRainDish, 16)}) {
    rules.Define(ability, On([part](WeatherTick& e, Battler& self) {
      if (e.turn.InRain(self)) e.turn.Heal(self, self.Part(part));
    }));
  }
  rules.Define(
      kIceBody, Trait::kHailProof, On([](WeatherTick& e, Battler& self) {
        if (e.turn.InSnowOrHail()) e.turn.Heal(self, self.Part(16));
      }));
  rules.Define(kHydration, On([](EndOfTurn& e, Battler& self) {
    if (e.turn.InRain(self)) e.turn.Cure(self);
  }).At(EndOfTurnOrder::kUpkeep));
}

}  // namespace pokeround::internal
