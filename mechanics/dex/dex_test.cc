#include "mechanics/dex/dex.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mechanics/dex/names.h"

namespace pokeround {
namespace {

using ::testing::ElementsAre;

const Dex& Gen(int generation) { return DexOf(static_cast<Game>(generation)); }

TEST(DexTest, HoldsASpecies) {
  const SpeciesData& garchomp = Gen(9)[Species::kGarchomp];
  EXPECT_THAT(garchomp.base_stats.values,
              ElementsAre(108, 130, 95, 80, 85, 102));
  EXPECT_THAT(garchomp.types, ElementsAre(Type::kDragon, Type::kGround));
  EXPECT_THAT(
      garchomp.abilities,
      ElementsAre(Ability::kSandVeil, Ability::kNone, Ability::kRoughSkin));
  EXPECT_EQ(garchomp.weight, 950);
  EXPECT_EQ(garchomp.base_species, Species::kGarchomp);
}

TEST(DexTest, LinksFormesAndTheirItems) {
  const Dex& dex = Gen(7);
  EXPECT_EQ(dex[Species::kCharizardMegaX].battle_only_from,
            Species::kCharizard);
  EXPECT_EQ(dex[Species::kCharizardMegaX].required_item, Item::kCharizarditeX);
  EXPECT_EQ(dex[Item::kCharizarditeX].megas[0].to, Species::kCharizardMegaX);
  EXPECT_EQ(dex[Species::kUnownB].base_species, Species::kUnown);
  EXPECT_EQ(dex[Item::kPikaniumZ].z_move_from, Move::kVoltTackle);
  EXPECT_EQ(Gen(8)[Species::kCharizard].gmax_move, Move::kGMaxWildfire);
}

TEST(DexTest, HoldsAMove) {
  const MoveData& fang = Gen(9)[Move::kFireFang];
  EXPECT_TRUE(fang.Has(kBite));
  EXPECT_FALSE(fang.Has(kPunch));
  EXPECT_EQ(fang.secondaries[0].status, Status::kBurn);
  EXPECT_EQ(fang.secondaries[1].volatile_status, Volatile::kFlinch);
  EXPECT_EQ(Gen(9)[Move::kCloseCombat].self_boosts,
            (Boosts{.def = -1, .spd = -1}));
  EXPECT_EQ(Gen(9)[Move::kBodyPress].attack_stat, Stat::kDef);
  EXPECT_EQ(Gen(9)[Move::kRainDance].weather, Weather::kRain);
  EXPECT_TRUE(Gen(9)[Move::kThousandArrows].Has(kIgnoresImmunity));
  EXPECT_FALSE(Gen(9)[Move::kThunderWave].Has(kIgnoresImmunity));
}

TEST(DexTest, ADifferenceHoldsForEarlierGamesOnly) {
  EXPECT_EQ(Gen(6)[Move::kFlamethrower].power, 90);
  EXPECT_EQ(Gen(5)[Move::kFlamethrower].power, 95);
  EXPECT_EQ(Gen(1)[Move::kFlamethrower].power, 95);
  EXPECT_EQ(Gen(8)[Move::kTeleport].priority, -6);
  EXPECT_EQ(Gen(7)[Move::kTeleport].priority, 0);
  EXPECT_EQ(Gen(4)[Move::kCrunch].category, Category::kPhysical);
  EXPECT_EQ(Gen(3)[Move::kCrunch].category, Category::kSpecial);
  EXPECT_EQ(Gen(2)[Species::kPikachu].abilities[0], Ability::kNone);
  EXPECT_EQ(Gen(9)[Move::kHaze].pp, 30);
  EXPECT_EQ(DexOf(Game::kChampions)[Move::kHaze].pp, 20);
}

TEST(DexTest, SaysWhatAGameHas) {
  EXPECT_FALSE(Gen(8)[Species::kKoraidon].exists);
  EXPECT_EQ(Gen(8)[Species::kKoraidon].base_stats[Stat::kAtk], 135);
  EXPECT_TRUE(Gen(9)[Move::kPursuit].exists);
  EXPECT_FALSE(Gen(9)[Move::kPursuit].standard);
  EXPECT_TRUE(Gen(7)[Move::kPursuit].standard);
  int first_generation = 0;
  for (const SpeciesData& species : Gen(1).species.values)
    first_generation += species.standard;
  EXPECT_EQ(first_generation, 151);
}

TEST(DexTest, HoldsEachGamesTypeChart) {
  EXPECT_EQ(Gen(9).matchups[Type::kWater][Type::kFire], Matchup::kWeak);
  EXPECT_EQ(Gen(9).matchups[Type::kGround][Type::kFlying], Matchup::kImmune);
  EXPECT_EQ(Gen(6).matchups[Type::kGhost][Type::kSteel], Matchup::kNeutral);
  EXPECT_EQ(Gen(5).matchups[Type::kGhost][Type::kSteel], Matchup::kResists);
  EXPECT_EQ(Gen(1).matchups[Type::kGhost][Type::kPsychic], Matchup::kImmune);
  for (Type plain : {Type::kNone, Type::kTypeless, Type::kStellar}) {
    for (int other = 0; other < kCountOf<Type>; ++other) {
      EXPECT_EQ(Gen(9).matchups[plain].values[other], Matchup::kNeutral);
      EXPECT_EQ(Gen(9).matchups.values[other][plain], Matchup::kNeutral);
    }
  }
}

TEST(DexTest, EveryGameHasFiguresForEveryEntry) {
  for (int game = 1; game <= static_cast<int>(Game::kChampions); ++game) {
    const Dex& dex = DexOf(static_cast<Game>(game));
    SCOPED_TRACE(NameOf(dex.game));
    EXPECT_EQ(static_cast<int>(dex.game), game);
    EXPECT_EQ(dex.generation, dex.game == Game::kChampions ? 9 : game);
    EXPECT_EQ(dex[Nature::kAdamant].lowered, Stat::kSpa);
    for (int i = 1; i < kCountOf<Species>; ++i) {
      const auto id = static_cast<Species>(i);
      EXPECT_GT(dex[id].base_stats[Stat::kHp], 0) << NameOf(id);
      EXPECT_NE(dex[id].types[0], Type::kNone) << NameOf(id);
      EXPECT_EQ(dex[dex[id].base_species].number, dex[id].number) << NameOf(id);
    }
    for (int i = 1; i < kCountOf<Move>; ++i) {
      const auto id = static_cast<Move>(i);
      EXPECT_NE(dex[id].type, Type::kNone) << NameOf(id);
      EXPECT_GT(dex[id].pp, 0) << NameOf(id);
    }
  }
}

}  // namespace
}  // namespace pokeround
