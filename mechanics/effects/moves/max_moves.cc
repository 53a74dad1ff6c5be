// Dynamax, Max Moves and G-Max Moves.

#include <algorithm>
#include <array>
#include <cstdint>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

template <typename Act>
Part ForEachFoe(Act act) {
  return On([act](SelfEffect& e) {
    // Infiltrator is no help with these.
    e.move.infiltrates = false;
    for (Battler* foe : e.turn.FoesOf(e.user)) act(e.turn, *foe, e.user);
  });
}

template <typename Act>
Part ForOwnSide(Act act) {
  return On([act](SelfEffect& e) {
    for (Battler* mon : e.turn.Standing(e.user.side()))
      act(e.turn, *mon, e.user);
  });
}

Part LowersFoes(Boosts boosts) {
  return ForEachFoe([=](Turn& turn, Battler& foe, Battler& user) {
    turn.Boost(foe, boosts, &user);
  });
}

Part RaisesSide(Boosts boosts) {
  return ForOwnSide([=](Turn& turn, Battler& mon, Battler& user) {
    turn.Boost(mon, boosts, &user);
  });
}

Part Afflicts(Volatile id) {
  return ForEachFoe([=](Turn& turn, Battler& foe, Battler& user) {
    turn.Add(foe, id, &user);
  });
}

template <typename... Statuses>
Part InflictsOneOf(Statuses... statuses) {
  return ForEachFoe([list = std::array{statuses...}](
                        Turn& turn, Battler& foe, Battler& user) {
    turn.Inflict(foe, list[turn.Pick(list.size())], &user);
  });
}

Part Brings(Weather weather) {
  return On([=](SelfEffect& e) { e.turn.SetWeather(weather, e.user); });
}

Part Brings(Terrain terrain) {
  return On([=](SelfEffect& e) { e.turn.SetTerrain(terrain, e.user); });
}

Part Brings(SideCondition id) {
  return On([=](SelfEffect& e) { e.turn.Add(1 - e.user.side(), id, e.user); });
}

void DefineScourge(
    RulesBuilder& rules, Move move, SideCondition id, Type spared) {
  rules.Define(move, Brings(id));
  rules.Define(id, Lasts(4, EndOfTurnOrder::kSideTimers),
      On([=](EndOfTurn& e, Battler& self) {
        if (!e.turn.HasType(self, spared)) e.turn.Hurt(self, self.Part(6));
      }).At(EndOfTurnOrder::kUpkeep));
}

void DefineMaxMoves(RulesBuilder& rules) {
  rules.Define(kMaxAirstream, RaisesSide({.spe = 1}));
  rules.Define(kMaxKnuckle, RaisesSide({.atk = 1}));
  rules.Define(kMaxOoze, RaisesSide({.spa = 1}));
  rules.Define(kMaxQuake, RaisesSide({.spd = 1}));
  rules.Define(kMaxSteelspike, RaisesSide({.def = 1}));
  rules.Define(kMaxDarkness, LowersFoes({.spd = -1}));
  rules.Define(kMaxFlutterby, LowersFoes({.spa = -1}));
  rules.Define(kMaxPhantasm, LowersFoes({.def = -1}));
  rules.Define(kMaxStrike, LowersFoes({.spe = -1}));
  rules.Define(kMaxWyrmwind, LowersFoes({.atk = -1}));
  rules.Define(kMaxFlare, Brings(Weather::kSun));
  rules.Define(kMaxGeyser, Brings(Weather::kRain));
  rules.Define(kMaxHailstorm, Brings(Weather::kHail));
  rules.Define(kMaxRockfall, Brings(Weather::kSand));
  rules.Define(kMaxLightning, Brings(Terrain::kElectric));
  rules.Define(kMaxMindstorm, Brings(Terrain::kPsychic));
  rules.Define(kMaxOvergrowth, Brings(Terrain::kGrassy));
  rules.Define(kMaxStarfall, Brings(Terrain::kMisty));
}

void DefineGMaxMoves(RulesBuilder& rules) {
  DefineScourge(
      rules, kGMaxCannonade, SideCondition::kGMaxCannonade, Type::kWater);
  DefineScourge(
      rules, kGMaxVineLash, SideCondition::kGMaxVineLash, Type::kGrass);
  DefineScourge(
      rules, kGMaxVolcalith, SideCondition::kGMaxVolcalith, Type::kRock);
  DefineScourge(
      rules, kGMaxWildfire, SideCondition::kGMaxWildfire, Type::kFire);
  rules.Define(kGMaxSteelsurge, Brings(SideCondition::kGMaxSteelsurge));
  rules.Define(kGMaxStonesurge, Brings(SideCondition::kStealthRock));
  rules.Define(kGMaxResonance, On([](SelfEffect& e) {
    e.turn.Add(e.user.side(), SideCondition::kAuroraVeil, e.user);
  }));
  rules.Define(kGMaxGravitas,
      On([](SelfEffect& e) { e.turn.Add(FieldCondition::kGravity, e.user); }));
  rules.Define(kGMaxBefuddle,
      InflictsOneOf(Status::kSleep, Status::kParalysis, Status::kPoison));
  rules.Define(
      kGMaxStunShock, InflictsOneOf(Status::kParalysis, Status::kPoison));
  rules.Define(kGMaxMalodor, InflictsOneOf(Status::kPoison));
  rules.Define(kGMaxVoltCrash, InflictsOneOf(Status::kParalysis));
  rules.Define(
      {kGMaxCentiferno, kGMaxSandblast}, Afflicts(Volatile::kPartiallyTrapped));
  rules.Define({kGMaxGoldRush, kGMaxSmite}, Afflicts(Volatile::kConfusion));
  rules.Define(kGMaxCuddle, Afflicts(Volatile::kAttract));
  rules.Define(kGMaxMeltdown, Afflicts(Volatile::kTorment));
  rules.Define(kGMaxTerror, Afflicts(Volatile::kTrapped));
  rules.Define(kGMaxFoamBurst, LowersFoes({.spe = -2}));
  rules.Define(kGMaxTartness, LowersFoes({.evasion = -1}));
  rules.Define(
      kGMaxDepletion, ForEachFoe([](Turn& turn, Battler& foe, Battler&) {
        if (const int lost = turn.SpendPp(foe, foe.last_base_move(), 2))
          turn.Mention(foe, nullptr, foe.last_base_move(), lost);
      }));
  rules.Define(
      kGMaxFinale, ForOwnSide([](Turn& turn, Battler& mon, Battler& user) {
        turn.Heal(mon, mon.max_hp / 6, &user);
      }));
  rules.Define(
      kGMaxChiStrike, ForOwnSide([](Turn& turn, Battler& mon, Battler& user) {
        turn.Add(mon, Volatile::kGMaxChiStrike, &user);
      }));
  rules.Define(Volatile::kGMaxChiStrike, Trait::kNotPassed,
      On([](Start& e, Battler& self) {
        self.volatiles.count(Volatile::kGMaxChiStrike) = 1;
      }),
      On([](Restart& e, Battler& self) {
        uint8_t& stages = self.volatiles.count(Volatile::kGMaxChiStrike);
        stages = std::min(3, stages + 1);
      }),
      On(kUser, [](CriticalStage& e) {
        e.stage += e.user.volatiles.count(Volatile::kGMaxChiStrike);
      }));
  rules.Define(kGMaxReplenish, On([](SelfEffect& e) {
    if (e.turn.Chance(1, 2)) return;
    for (Battler* mon : e.turn.Standing(e.user.side())) {
      if (mon->item == Item::kNone && e.turn.dex()[mon->last_item].is_berry)
        Regrow(e.turn, *mon);
    }
  }));
  OnAnyHit<Apply>(rules, {kGMaxSnooze}, [](auto& e) {
    if (e.target.status == Status::kNone && !e.turn.Chance(1, 2))
      e.turn.Add(e.target, Volatile::kYawn, &e.user);
  });
  rules.Define(kGMaxSweetness, On([](SelfEffect& e) {
    Side& side = e.turn.side(e.user);
    for (int i = 0; i < side.size; ++i) e.turn.Cure(side.at(i));
  }));
  rules.Define(kGMaxWindRage, On([](SelfEffect& e) {
    BlowAway(e.turn, e.user.side(), 1 - e.user.side());
    e.turn.ClearTerrain();
  }));
}

}  // namespace

void DefineDynamax(RulesBuilder& rules) {
  rules.Define(Volatile::kDynamax, Trait::kNotPassed,
      On([](Start& e, Battler& self) {
        for (Volatile lost :
            {Volatile::kMinimize, Volatile::kSubstitute, Volatile::kTorment}) {
          e.turn.Remove(self, lost);
        }
        if (OneOf(self.species,
                {Species::kCramorantGulping, Species::kCramorantGorging}) &&
            !self.transformed()) {
          e.turn.ChangeForme(self, Species::kCramorant);
        }
        if (self.base_species == Species::kShedinja) return;
        const int twentieths = 30 + self.dynamax_level;
        const int hp = e.turn.Hp(self) * twentieths / 20;
        self.max_hp = self.max_hp * twentieths / 20;
        e.turn.SetHp(self, hp);
      }),
      On([](End& e, Battler& self) {
        const int hp = self.Undynamaxed(e.turn.Hp(self));
        self.max_hp = self.stats[Stat::kHp];
        e.turn.SetHp(self, hp);
      }),
      On([](EndOfTurn& e, Battler& self) {
        // A written state may have spent all three already.
        uint8_t& spent = self.volatiles.count(Volatile::kDynamax);
        if (spent < 3) ++spent;
      }).At(EndOfTurnOrder::kDynamax),
      On([](TurnStart& e, Battler& self) {
        if (self.volatiles.count(Volatile::kDynamax) >= 3)
          e.turn.Remove(self, Volatile::kDynamax);
      }),
      On([](BeforeSwitchOut& e, Battler& self) {
        e.turn.Remove(self, Volatile::kDynamax);
      }).At(Order::kLate),
      On([](TryVolatile& e) { e.FailIf(e.what == Volatile::kFlinch); }),
      StandsFirm().At(Order::kEarlier), On([](FinalDamage& e) {
        e.ScaleIf(
            OneOf(e.move.id, {kBehemothBash, kBehemothBlade, kDynamaxCannon}),
            kDouble);
      }));
  DefineMaxMoves(rules);
  DefineGMaxMoves(rules);
}

}  // namespace pokeround::internal
