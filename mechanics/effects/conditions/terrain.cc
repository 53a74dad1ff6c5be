// Terrain, and what depends on it.

#include <array>
#include <utility>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

template <typename T>
T ByTerrain(
    const Position& battle, T none, T electric, T grassy, T misty, T psychic) {
  return std::array{none, electric, grassy, misty,
      psychic}[static_cast<int>(battle.terrain())];
}

Type TerrainType(const Position& battle) {
  return ByTerrain(battle, Type::kNormal, Type::kElectric, Type::kGrass,
      Type::kFairy, Type::kPsychic);
}

Part Empowers(Type type, int modifier) {
  return On([=](Power& e) {
    e.ScaleIf(e.move.type == type && e.battle.OnTerrain(e.user), modifier);
  }).At(PowerOrder::kTerrain);
}

Part StrongerOn(Terrain terrain) {
  return On([=](Power& e) {
    e.ScaleIf(
        e.battle.terrain() == terrain && e.battle.Grounded(e.user), kHalfMore);
  });
}

void Mimic(Turn& turn, Battler& mon) {
  const auto types = turn.terrain() == Terrain::kNone
                         ? turn.dex()[mon.base_species].types
                         : std::array{TerrainType(turn), Type::kNone};
  if (turn.TypesOf(mon).list != std::array{types[0], types[1], Type::kNone})
    turn.SetTypes(mon, types[0], types[1]);
}

void DefineTerrainMoves(RulesBuilder& rules) {
  rules.Define(Move::kMistyExplosion, StrongerOn(Terrain::kMisty));
  rules.Define(Move::kExpandingForce, StrongerOn(Terrain::kPsychic),
      On([](ModifyMove& e) {
        if (e.turn.terrain() == Terrain::kPsychic && e.turn.Grounded(e.user))
          e.move.target = MoveTarget::kAllAdjacentFoes;
      }));
  rules.Define(Move::kPsyblade, On([](Power& e) {
    e.ScaleIf(e.battle.terrain() == Terrain::kElectric, kHalfMore);
  }));
  rules.Define(Move::kRisingVoltage, On([](StartingPower& e) {
    e.DoubleIf(e.battle.terrain() == Terrain::kElectric &&
               e.battle.Grounded(e.target));
  }));
  rules.Define(Move::kGrassyGlide, On([](Priority& e, const Battler& self) {
    e.value +=
        e.battle.terrain() == Terrain::kGrassy && e.battle.Grounded(self);
  }));
  rules.Define(Move::kTerrainPulse, On([](ModifyType& e) {
    if (e.turn.Grounded(e.user)) e.move.type = TerrainType(e.turn);
  }),
      On([](ModifyMove& e) {
        if (e.turn.terrain() != Terrain::kNone && e.turn.Grounded(e.user))
          e.move.power *= 2;
      }));
  rules.Define(Move::kCamouflage, On([](Apply& e) {
    const Type type = TerrainType(e.turn);
    e.FailIf(e.turn.TypesOf(e.target).IsOnly(type) ||
             !e.turn.SetTypes(e.target, type));
  }));
  rules.Define(Move::kNaturePower, On([](CheckHit& e) {
    e.turn.CallMove(e.user,
        ByTerrain(e.turn, Move::kTriAttack, Move::kThunderbolt,
            Move::kEnergyBall, Move::kMoonblast, Move::kPsychic),
        {&e.target});
    e.Stop();
  }));
  rules.Define(Move::kSecretPower, On([](ModifyMove& e) {
    e.move.secondaries[0] = ByTerrain<Secondary>(e.turn, e.move.secondaries[0],
        {.chance = 30, .status = Status::kParalysis},
        {.chance = 30, .status = Status::kSleep},
        {.chance = 30, .boosts = {.spa = -1}},
        {.chance = 30, .boosts = {.spe = -1}});
  }),
      // With Parental Bond only the second hit has the effect.
      On([](CheckHit& e) {
        if (e.move.parental_bond) {
          e.move.secondaries[0].chance =
              std::exchange(e.move.memory, e.move.secondaries[0].chance);
        }
      }));
  rules.Define(Move::kGenesisSupernova,
      On([](ModifyMove& e) { e.move.flags |= kHasSelfEffect; }),
      On([](SelfEffect& e) { e.turn.SetTerrain(Terrain::kPsychic, e.user); }));
  rules.Define(Move::kSteelRoller,
      On([](Try& e) { e.FailIf(e.turn.terrain() == Terrain::kNone); }));
  OnAnyHit<Apply>(rules, {Move::kSteelRoller, Move::kSplinteredStormshards},
      [](auto& e) { e.turn.ClearTerrain(); });
  OnAnyHit<AfterHit>(
      rules, {Move::kIceSpinner}, [](auto& e) { e.turn.ClearTerrain(); });
}

}  // namespace

void DefineTerrain(RulesBuilder& rules) {
  rules.Define(Item::kTerrainExtender);
  rules.Define({Terrain::kElectric, Terrain::kGrassy, Terrain::kMisty,
                   Terrain::kPsychic},
      Lasts(5, EndOfTurnOrder::kFieldTimers), On([](Start& e) {
        if (e.turn.Has(*e.source, Item::kTerrainExtender))
          e.turn.state().field.terrain_turns = 8;
      }));
  const int boost = rules.generation() >= 8 ? kThirdMore : kHalfMore;
  rules.Define(Terrain::kElectric, Empowers(Type::kElectric, boost),
      On([](TryStatus& e) {
        e.FailIf(e.what == Status::kSleep && e.turn.OnTerrain(e.target));
      }),
      On([](TryVolatile& e) {
        e.FailIf(e.what == Volatile::kYawn && e.turn.OnTerrain(e.target));
      }));
  rules.Define(Terrain::kGrassy, On([=](Power& e) {
    if (OneOf(e.move.id,
            {Move::kEarthquake, Move::kBulldoze, Move::kMagnitude}) &&
        e.battle.OnTerrain(e.target)) {
      return e.Scale(kHalf);
    }
    e.ScaleIf(e.move.type == Type::kGrass && e.battle.Grounded(e.user), boost);
  }).At(PowerOrder::kTerrain),
      On([](EndOfTurn& e, Battler& self) {
        if (e.turn.OnTerrain(self)) e.turn.Heal(self, self.Part(16));
      }).At(EndOfTurnOrder::kUpkeep));
  rules.Define(Terrain::kMisty, On([](Power& e) {
    e.ScaleIf(
        e.move.type == Type::kDragon && e.battle.OnTerrain(e.target), kHalf);
  }).At(PowerOrder::kTerrain),
      On([](TryStatus& e) { e.FailIf(e.turn.OnTerrain(e.target)); }),
      On([](TryVolatile& e) {
        e.FailIf(e.what == Volatile::kConfusion && e.turn.OnTerrain(e.target));
      }));
  rules.Define(
      Terrain::kPsychic, Empowers(Type::kPsychic, boost), On([](TryHit& e) {
        if (e.move.priority > 0 && !e.target.AlliedTo(e.user) &&
            e.turn.OnTerrain(e.target)) {
          BeImmune(e);
        }
      }).At(TryHitOrder::kGuard));
  rules.Define(Ability::kMimicry,
      On([](TerrainChange& e, Battler& self) { Mimic(e.turn, self); }));
  OnEntry(rules, Ability::kMimicry, Mimic, SwitchInOrder::kItemsAndFormes);
  DefineTerrainMoves(rules);
}

}  // namespace pokeround::internal
