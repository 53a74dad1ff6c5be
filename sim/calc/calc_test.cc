#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mechanics/dex/names.h"
#include "mechanics/early/early.h"
#include "mechanics/effects/standard_rules.h"
#include "mechanics/teams/reader.h"
#include "sim/calc/batch.h"
#include "sim/calc/damage.h"
#include "sim/calc/entry.h"
#include "sim/calc/explain.h"
#include "sim/calc/knock_out.h"
#include "sim/calc/scene.h"
#include "sim/calc/scripted_rules.h"
#include "sim/calc/spread.h"
#include "sim/calc/summary.h"
#include "sim/calc/turn_order.h"
#include "sim/dice.h"
#include "tests/random_battle.h"

namespace pokeround::calc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using enum Game;

struct Duel {
  Duel(Game game, std::string_view user_paste, std::string_view target_paste,
       int slots = 1, int level = 100)
      : rules(StandardRules({.game = game, .research = game <= kGen4})),
        level(level),
        state(MakeScene(rules.dex(), slots, Read(user_paste),
                        Read(target_paste))) {}

  Battler Read(std::string_view paste) const {
    const TeamOptions options = {.default_level = level,
                                 .keep_battle_formes = true,
                                 .require_moves = false,
                                 .full_game_boy_evs = false};
    return MakeFighter(
        rules.dex(),
        ReadTeam(rules.dex(), paste, options).value().team.members[0]);
  }
  Battler& user() { return state.at(0); }
  Battler& target() { return state.at(2); }
  void Screen(SideCondition screen) {
    state.sides[1].conditions.Add(screen, 0);
  }

  MoveDamage Damage(const MoveUse& use) const {
    return CalculateDamage(rules, state, use).value();
  }
  // The count, the ends and the sum of all rolls of all hits.
  std::string Digest(const MoveUse& use) const {
    std::vector<int> rolls;
    for (const HitDamage& hit : Damage(use).hits)
      rolls.insert(rolls.end(), hit.rolls.begin(), hit.rolls.end());
    if (rolls.empty()) return "none";
    return absl::StrCat(rolls.size(), " ", rolls.front(), " ", rolls.back(),
                        " ", std::reduce(rolls.begin(), rolls.end()));
  }
  std::string Steps(const MoveUse& use) const {
    const MoveDamage damage = Damage(use);
    std::string text;
    for (const Working& row :
         ExplainHit(rules.generation(), damage.move, damage.hits[0])) {
      absl::StrAppend(&text, row.step, ": ", row.text, "\n");
    }
    return text;
  }
  double Chance(const std::vector<MoveUse>& uses, Risks risks = {}) const {
    return Sequence(rules, uses, risks).Odds(state).value().by_turn.back();
  }

  const Rules& rules;
  int level;
  State state;
};

// The expected digests of Gens 1 to 6 are those of @smogon/calc, so Gens 1 to 4
// have their research rules here.

TEST(EarlyGames, Gen1ShrinksStatsAndItsCriticalHitsDropModifiers) {
  Duel duel(kGen1, "Tauros", "Cloyster");
  duel.user().boosts.atk = 2;
  duel.Screen(SideCondition::kReflect);
  EXPECT_EQ(duel.Digest({Move::kHyperBeam}), "39 97 114 4096");
  EXPECT_EQ(duel.Digest({.move = Move::kHyperBeam, .critical = true}),
            "39 187 220 7922");
  EXPECT_THAT(duel.Steps({Move::kHyperBeam}),
              HasSubstr("Defence in a byte: 790 × 1/4 = 197.5 → 197 (down)"));
}

TEST(EarlyGames, Gen2) {
  Duel club(kGen2, "Marowak @ Thick Club", "Steelix");
  club.user().boosts.atk = -1;
  EXPECT_EQ(club.Digest({Move::kEarthquake}), "39 129 152 5468");
  Duel sun(kGen2, "Charizard @ Charcoal", "Snorlax");
  sun.state.field.weather = Weather::kSun;
  EXPECT_EQ(sun.Digest({.move = Move::kFireBlast, .critical = true}),
            "39 424 499 17994");
}

TEST(EarlyGames, Gen3) {
  Duel duel(kGen3, "Medicham @ Choice Band", "Zapdos", 2);
  duel.user().status = Status::kBurn;
  duel.Screen(SideCondition::kReflect);
  EXPECT_EQ(duel.Digest({Move::kRockSlide}), "16 42 50 736");
}

TEST(EarlyGames, Gen3GivesTheRollsOfE2) {
  Duel duel(kGen3, "Umbreon", "Espeon");
  duel.user().stats[Stat::kSpa] = 219;
  duel.target().stats[Stat::kSpd] = 289;
  EXPECT_THAT(duel.Damage({Move::kBite}).hits[0].rolls,
              ElementsAre(102, 103, 104, 105, 106, 108, 109, 110, 111, 112, 114,
                          115, 116, 117, 118, 120));
}

TEST(EarlyGames, Gen4) {
  Duel duel(kGen4, "Porygon-Z @ Life Orb", "Tyranitar @ Chilan Berry");
  duel.state.field.weather = Weather::kSand;
  EXPECT_EQ(duel.Digest({Move::kTriAttack}), "16 33 39 570");
  EXPECT_EQ(Duel(kGen4, "Garchomp", "Bronzong").Digest({Move::kEarthquake}),
            "none");
}

TEST(EarlyGames, HaveWhatTheEngineHas) {
  Duel duel(kGen3, "Dugtrio", "Snorlax");
  EXPECT_THAT(CalculateDamage(duel.rules, duel.state, {Move::kCloseCombat})
                  .status()
                  .message(),
              HasSubstr("is not in Gen 3"));
  EXPECT_TRUE(duel.Damage({Move::kMagnitude}).drawn);
  EXPECT_EQ(duel.Digest({.move = Move::kMagnitude, .power = 100}),
            duel.Digest({Move::kEarthquake}));
  const int plain = duel.Damage({Move::kEarthquake}).most;
  duel.target().volatiles.Add(Volatile::kDig);
  EXPECT_NEAR(duel.Damage({Move::kEarthquake}).most, 2 * plain, 4);
}

TEST(EarlyGames, ShowdownBoostsPowerWhereTheCartridgeBoostsDamage) {
  Duel duel(kGen3, "Umbreon", "Espeon", 2);
  duel.user().stats[Stat::kSpa] = 219;
  duel.target().stats[Stat::kSpd] = 289;
  duel.user().volatiles.Add(Volatile::kHelpingHand);
  duel.user().volatiles.count(Volatile::kHelpingHand) = 1;
  // (38 + 2) × 1.5 × 1.5 × 2, against (57 + 2) × 1.5 × 2.
  EXPECT_EQ(duel.Damage({Move::kBite}).most, 180);
  EXPECT_EQ(
      CalculateDamage(StandardRules({.game = kGen3}), duel.state, {Move::kBite})
          ->most,
      176);
}

TEST(EarlyGames, TheReleasedHeaderGivesTheEnginesRolls) {
  for (const Game game : {kGen1, kGen2, kGen3, kGen4}) {
    Duel duel(game, "Tauros", "Starmie");
    const Position battle(duel.rules, duel.state);
    const ActiveMove move =
        ResolveEarlyMove(battle, duel.user(), duel.target(), Move::kBodySlam);
    const EarlyHit hit =
        PrepareEarlyDamage(battle, duel.user(), duel.target(), move).value();
    const std::vector<int> rolls = duel.Damage({Move::kBodySlam}).hits[0].rolls;
    EXPECT_EQ(hit.rolls, rolls.size());
    EXPECT_EQ(hit.Damage(0), rolls.back());
    EXPECT_EQ(hit.Damage(hit.rolls - 1), rolls.front());
  }
}

template <typename Id>
void ExpectAllImplemented(const Rules& rules) {
  for (int i = 1; i < kCountOf<Id>; ++i) {
    const auto id = static_cast<Id>(i);
    EXPECT_TRUE(!rules.dex()[id].standard || rules.Implements(id))
        << NameOf(id) << " in " << NameOf(rules.game());
  }
}

TEST(OlderGames, KnowAllTheirEffects) {
  for (const Game game : {kGen1, kGen2, kGen3, kGen4, kGen5, kGen6}) {
    const Rules& rules = StandardRules({.game = game});
    ExpectAllImplemented<Move>(rules);
    ExpectAllImplemented<Ability>(rules);
    ExpectAllImplemented<Item>(rules);
  }
}

TEST(MiddleGames, Gen5) {
  EXPECT_EQ(Duel(kGen5, "Scizor @ Steel Gem\nAbility: Technician",
                 "Dragonite\nAbility: Multiscale")
                .Digest({.move = Move::kBulletPunch, .critical = true}),
            "16 128 151 2225");
  Duel dew(kGen5, "Latios @ Soul Dew", "Gastrodon", 2);
  dew.Screen(SideCondition::kLightScreen);
  EXPECT_EQ(dew.Digest({Move::kSurf}), "16 75 88 1302");
}

TEST(MiddleGames, Gen6) {
  EXPECT_EQ(Duel(kGen6, "Sylveon\nAbility: Pixilate", "Garchomp")
                .Digest({Move::kHyperVoice}),
            "16 314 372 5476");
  EXPECT_EQ(
      Duel(kGen6, "Kangaskhan-Mega", "Snorlax").Digest({Move::kPowerUpPunch}),
      "32 100 88 3020");
}

TEST(Explanation, FollowsG9) {
  Duel duel(kGen7, "Kyogre-Primal\nEVs: 252 SpA\nModest Nature",
            "Amoonguss\nEVs: 252 HP / 252 SpD\nCalm Nature", 2, 50);
  duel.state.field.weather = Weather::kRain;
  const MoveUse use = {Move::kWaterSpout};
  EXPECT_EQ(duel.Steps(use), R"(Starting power: 150
Power: 150
Raw Sp. Atk: 255
Attack: 255
Raw Sp. Def: 145
Defence: 145
Base damage: 22 (level 50) × 150 × 255 / 145 → 5803; / 50 → 116; + 2 = 118
Spread: 118 × 3072/4096 = 88.5 → 88 (half down)
Rain: chain 4096 × 6144/4096 = 6144
Weather: 88 × 6144/4096 = 132
Roll: × 85/100 to 100/100 (down): 112, 113, 114, 116, 117, 118, 120, 121, 122, 124, 125, 126, 128, 129, 130, 132
Same-type bonus: × 6144/4096 (half down): 168, 169, 171, 174, 175, 177, 180, 181, 183, 186, 187, 189, 192, 193, 195, 198
Type: × 1/2 (down): 84, 84, 85, 87, 87, 88, 90, 90, 91, 93, 93, 94, 96, 96, 97, 99
)");
  EXPECT_EQ(
      Summary(duel.rules, duel.state, use, duel.Damage(use)),
      "252+ SpA Kyogre-Primal Water Spout vs. 252 HP / 252+ SpD Amoonguss "
      "in Rain: 84-99 (38 - 44.7%)");
  const auto odds = Sequence(duel.rules, {use}).OddsIfRepeated(duel.state);
  EXPECT_EQ(Verdict(odds.value().by_turn, /*repeated=*/true),
            "guaranteed 3HKO");
}

TEST(Explanation, ShowsTheWrapOfG31) {
  Duel duel(kGen8,
            "Dracozolt @ Magnet\nAbility: Hustle\nEVs: 176 Atk\nAdamant Nature",
            "Wingull\nIVs: 0 Def / 0 Spe\nHasty Nature", 1, 50);
  duel.user().boosts = {.atk = 6, .spe = 1};
  duel.target().boosts.def = -6;
  const std::string steps = duel.Steps({Move::kBoltBeak});
  EXPECT_THAT(steps, HasSubstr("Power: 170 × 4915/4096 = 203.9916… → 204"));
  EXPECT_THAT(steps, HasSubstr("Hustle: 624 × 6144/4096 = 936"));
  EXPECT_THAT(steps, HasSubstr("Stage -6: 31 × 2/8 = 7.75 → 7 (down)"));
  EXPECT_THAT(steps,
              HasSubstr("16-bit wrap: 61216, 61936, 62656, 63376, 64096, "
                        "64816, 0, 720,"));
}

TEST(Damage, EachHitSeesWhatTheLastOneDid) {
  const MoveDamage spears =
      Duel(kGen9, "Cloyster\nAbility: Skill Link", "Garchomp @ Yache Berry")
          .Damage({Move::kIcicleSpear});
  ASSERT_EQ(spears.hits.size(), 5);
  EXPECT_EQ(spears.min_hits, 5);
  EXPECT_EQ(2 * spears.hits[0].rolls[0], spears.hits[4].rolls[0]);
  const MoveDamage axel =
      Duel(kGen9, "Weavile", "Pichu").Damage({Move::kTripleAxel});
  ASSERT_EQ(axel.hits.size(), 3);
  EXPECT_EQ(axel.hits[2].power, 60);
}

TEST(Damage, SpansARandomPower) {
  const MoveDamage wave =
      Duel(kGen7, "Mew", "Snorlax", 1, 50).Damage({Move::kPsywave});
  EXPECT_EQ(wave.least, 25);
  EXPECT_EQ(wave.most, 75);
}

TEST(Damage, NamesWhatStopsIt) {
  const Duel duel(kGen9, "Pikachu", "Jolteon");
  EXPECT_EQ(duel.Damage({Move::kThunderbolt}).stopped_by, Ability::kVoltAbsorb);
  EXPECT_EQ(duel.Damage({Move::kPoltergeist}).stopped_by, Move::kPoltergeist);
  EXPECT_FALSE(duel.Damage({Move::kUpperHand}).hits.empty());
}

TEST(Damage, AMaxMoveLosesItsPriority) {
  Duel duel(kGen8, "Sudowoodo", "Snorlax");
  duel.state.field.terrain = Terrain::kPsychic;
  EXPECT_EQ(duel.Damage({Move::kSuckerPunch}).stopped_by, Terrain::kPsychic);
  Dynamax(duel.rules.dex(), duel.user());
  EXPECT_GT(duel.Damage({Move::kSuckerPunch}).least, 0);
}

TEST(KnockOut, BerryBetweenHits) {
  EXPECT_EQ(Duel(kGen9, "Staraptor @ Choice Band\nEVs: 252 Atk\nAdamant Nature",
                 "Garchomp @ Sitrus Berry\nLevel: 80")
                .Chance({{Move::kDualWingbeat}}),
            35.0 / 256);
}

TEST(KnockOut, KnockOffTwice) {
  Duel duel(kGen9, "Weavile\nEVs: 252 Atk", "Garchomp @ Choice Scarf");
  EXPECT_EQ(duel.Chance({{Move::kKnockOff}, {Move::kKnockOff}}), 0);
  EXPECT_EQ(
      duel.Chance({{Move::kKnockOff}, {Move::kKnockOff}, {Move::kKnockOff}}),
      1);
}

TEST(KnockOut, DoubleTargetIntoBerry) {
  Duel duel(kGen9,
            "Urshifu-Rapid-Strike\nEVs: 252 Atk / 252 Spe\nAdamant Nature",
            "Rillaboom @ Sitrus Berry\nEVs: 252 HP / 4 Def", 2, 50);
  Place(duel.Read("Chi-Yu"), 1, duel.state);
  EXPECT_EQ(
      duel.Chance({{Move::kCloseCombat},
                   {.move = Move::kDarkPulse, .user = 1, .same_turn = true}}),
      44.0 / 256);
}

TEST(KnockOut, CountsMissesAndCriticalHitsIfAsked) {
  Duel duel(kGen9, "Tyranitar", "Snorlax");
  const MoveUse edge = {Move::kStoneEdge};
  duel.target().hp = duel.Damage(edge).most + 1;
  EXPECT_EQ(duel.Chance({edge}), 0);
  EXPECT_EQ(duel.Chance({{.move = edge.move, .critical = true}}), 1);
  EXPECT_DOUBLE_EQ(duel.Chance({edge}, {.critical_hits = true}), 1.0 / 8);
  EXPECT_DOUBLE_EQ(duel.Chance({edge}, {true, true}), 0.8 / 8);
  duel.user().status = Status::kParalysis;
  EXPECT_DOUBLE_EQ(duel.Chance({edge}, {false, true}), 1.0 / 8);
  EXPECT_DOUBLE_EQ(duel.Chance({edge}, {true, true}), 0.75 * 0.8 / 8);
}

TEST(KnockOut, CountsAddedEffectsAndTheEndOfTheTurn) {
  Duel duel(kGen9, "Alomomola", "Blissey");
  duel.target().hp = duel.Damage({Move::kScald}).most + 1;
  EXPECT_EQ(duel.Chance({{Move::kScald}}), 0);
  EXPECT_DOUBLE_EQ(duel.Chance({{Move::kScald}}, {.added_effects = true}), 0.3);
}

TEST(KnockOut, HazardsBreakMultiscale) {
  Duel duel(kGen9, "Weavile", "Dragonite\nAbility: Multiscale");
  Court& court = duel.state.sides[1].conditions;
  court.Add(court.hazards[0] = SideCondition::kStealthRock, 1);
  EXPECT_EQ(duel.Chance({{Move::kIcicleCrash}}), 0);
  EXPECT_THAT(TakeHazards(duel.rules, duel.state, 2).value(),
              ElementsAre(Effect(SideCondition::kStealthRock)));
  EXPECT_EQ(duel.Chance({{Move::kIcicleCrash}}), 1);
}

TEST(KnockOut, CarriesStagesAndWaitsOutCharges) {
  Duel duel(kGen9, "Garchomp", "Snorlax @ Assault Vest");
  const auto least_left = [&](const std::vector<MoveUse>& uses) {
    return Sequence(duel.rules, uses)
        .Odds(duel.state)
        .value()
        .hp_left.begin()
        ->first;
  };
  const int hp = duel.target().hp;
  const int danced = least_left({{Move::kSwordsDance}, {Move::kDragonClaw}});
  EXPECT_EQ(least_left(
                {{Move::kHyperBeam}, {Move::kSolarBeam}, {Move::kSuckerPunch}}),
            hp - duel.Damage({Move::kHyperBeam}).most -
                duel.Damage({Move::kSolarBeam}).most -
                duel.Damage({Move::kSuckerPunch}).most);
  duel.user().boosts.atk = 2;
  EXPECT_EQ(danced, hp - duel.Damage({Move::kDragonClaw}).most);
}

// The short cut takes rules to read HP only by its bands, so an effect that
// reads the number and lacks Trait::kReadsHp shows here.
class ShortCut : public testing::Test {
 protected:
  void ExpectSameOdds(const Rules& rules, const State& state,
                      const std::vector<MoveUse>& uses, Risks risks = {}) {
    const Rules* scripted = &internal::ScriptedRules({.game = rules.game()});
    const auto odds = [&](bool enumerates) {
      return Sequence(rules, uses, risks,
                      {.scripted = scripted, .enumerates = enumerates})
          .Odds(state);
    };
    const absl::StatusOr<KnockOutOdds> quick = odds(false), plain = odds(true);
    if (!plain.ok()) return;
    SCOPED_TRACE(absl::StrCat(
        NameOf(uses[0].move), " of ", NameOf(state.at(0).ability), " @ ",
        NameOf(state.at(0).item), " on ", NameOf(state.at(2).ability), " @ ",
        NameOf(state.at(2).item)));
    ASSERT_EQ(quick.status(), absl::OkStatus());
    ++compared_;
    ASSERT_EQ(quick->hp_left.size(), plain->hp_left.size());
    for (const auto& [hp, chance] : plain->hp_left) {
      ASSERT_TRUE(quick->hp_left.contains(hp)) << hp;
      ASSERT_NEAR(quick->hp_left.at(hp), chance, 1e-12) << hp;
    }
    ASSERT_NEAR(quick->attackers_fainted.back(),
                plain->attackers_fainted.back(), 1e-12);
  }

  // Low levels have few rolls, which keeps the enumerator quick.
  Duel Hurt(Game game, int slots = 1) {
    Duel duel(game, "Mew", "Mew", slots, /*level=*/20 + dice_.Below(15));
    for (Battler* mon : {&duel.user(), &duel.target()})
      mon->hp = dice_.Below(3) == 0
                    ? mon->max_hp
                    : mon->max_hp / 3 + dice_.Below(mon->max_hp / 2);
    return duel;
  }

  template <typename Id, typename Try>
  void ForEveryOne(Try attempt) {
    for (int i = 1; i < kCountOf<Id> && !HasFailure(); ++i) {
      const auto id = static_cast<Id>(i);
      for (const Game game : {kGen9, kGen8, kGen7, kChampions}) {
        if (!DexOf(game)[id].standard) continue;
        attempt(game, id);
        break;
      }
    }
  }

  Dice dice_{5};
  int compared_ = 0;
};

TEST_F(ShortCut, HoldsForEveryMove) {
  ForEveryOne<Move>([&](Game game, Move move) {
    Duel duel = Hurt(game);
    duel.target().item =
        dice_.Below(2) == 0 ? Item::kSitrusBerry : Item::kLeftovers;
    // Recoil first, so that the user's HP varies too.
    ExpectSameOdds(duel.rules, duel.state,
                   {{Move::kTakeDown}, {move}, {Move::kPound}});
  });
  EXPECT_GT(compared_, 700);
}

TEST_F(ShortCut, HoldsForEveryAbilityAndItem) {
  constexpr Move kMoves[] = {Move::kDoubleHit, Move::kMegaDrain, Move::kEmber,
                             Move::kTakeDown};
  const auto attempt = [&](Game game, auto give) {
    for (const int seat : {0, 2}) {
      Duel duel = Hurt(game);
      give(duel.state.at(seat));
      ExpectSameOdds(
          duel.rules, duel.state,
          {{kMoves[dice_.Below(4)]}, {kMoves[dice_.Below(4)]}, {Move::kPound}});
    }
  };
  ForEveryOne<Ability>([&](Game game, Ability ability) {
    attempt(game, [=](Battler& mon) { mon.ability = ability; });
  });
  ForEveryOne<Item>([&](Game game, Item item) {
    attempt(game, [=](Battler& mon) { mon.item = item; });
  });
  EXPECT_GT(compared_, 1400);
}

TEST_F(ShortCut, HoldsWithRisksAndTwoAttackers) {
  for (int round = 0; round < 40 && !HasFailure(); ++round) {
    Duel duel = Hurt(kGen9, 2);
    Place(duel.Read("Mew"), 1, duel.state);
    duel.target().item = Item::kFigyBerry;
    if (round % 2 == 0) duel.user().volatiles.Add(Volatile::kConfusion);
    if (round % 2 == 0) duel.user().volatiles.count(Volatile::kConfusion) = 3;
    if (round % 3 == 0) duel.state.field.weather = Weather::kSand;
    ExpectSameOdds(duel.rules, duel.state,
                   {{round % 4 < 2 ? Move::kHeatWave : Move::kWildCharge},
                    {.move = Move::kBulldoze, .user = 1, .same_turn = true}},
                   {true, round % 5 == 0, true});
  }
  EXPECT_EQ(compared_, 40);
}

TEST(KnockOut, StopsWhenItsBudgetIsSpent) {
  const Duel duel(kGen9, "Mew", "Snorlax");
  const Budget stopped(1, [](double) { return false; }), spent(1e-12);
  const auto code = [&](const Budget& budget) {
    return Sequence(duel.rules, {{Move::kPound}}, {}, {.budget = &budget})
        .Odds(duel.state)
        .status()
        .code();
  };
  EXPECT_EQ(code(stopped), absl::StatusCode::kCancelled);
  EXPECT_EQ(code(spent), absl::StatusCode::kDeadlineExceeded);
}

TEST(KnockOut, Gen1RechargesBetweenHyperBeams) {
  const Duel duel(kGen1, "Tauros", "Starmie");
  EXPECT_EQ(duel.Chance({{Move::kHyperBeam}}), 0);
  EXPECT_EQ(duel.Chance({{Move::kHyperBeam}, {Move::kBodySlam}}), 1);
}

TEST(EarlyGames, TheirWorkingAddsUp) {
  for (const Game game : {kGen1, kGen2, kGen3, kGen4}) {
    const std::string steps =
        Duel(game, "Golem", "Slowbro").Steps({Move::kExplosion});
    EXPECT_THAT(steps, HasSubstr("Explosion: "));
    EXPECT_THAT(steps, testing::Not(HasSubstr("out of range")));
    EXPECT_THAT(steps, testing::Not(HasSubstr("× 0 ")));
  }
}

TEST(KnockOut, EarlyGamesPlayTurnsToo) {
  Duel duel(kGen3, "Marowak", "Snorlax");
  const std::vector<int> rolls = duel.Damage({Move::kBonemerang}).hits[0].rolls;
  duel.target().hp = 2 * rolls[8];
  int enough = 0;
  for (const int first : rolls) {
    for (const int second : rolls) enough += first + second >= 2 * rolls[8];
  }
  EXPECT_EQ(duel.Chance({{Move::kBonemerang}}), enough / 256.0);
  EXPECT_NEAR(duel.Chance({{Move::kBonemerang}}, {.misses = true}),
              0.9 * enough / 256.0, 1e-12);
}

TEST(TurnOrderTest, FollowsG25PriorityAndTrickRoom) {
  Duel duel(kGen8, "Landorus-Therian @ Choice Scarf\nEVs: 252 Spe", "Scizor", 1,
            50);
  duel.user().boosts.spe = -1;
  const auto first = [&](Move reply) {
    return TurnOrder(duel.rules, duel.state,
                     {Move::kNone, Move::kNone, reply})[0];
  };
  EXPECT_EQ(first(Move::kNone).speed, 142);
  EXPECT_EQ(ExplainSpeed(8, first(Move::kNone).working).back().text,
            "95 × 6144/4096 = 142.5 → 142 (half down)");
  EXPECT_EQ(first(Move::kBulletPunch).seat, 2);
  duel.state.field.conditions.Add(FieldCondition::kTrickRoom, 0);
  EXPECT_EQ(first(Move::kNone).seat, 2);
}

TEST(Lanes, AgreeWithTheScalarFormulaThroughOverflow) {
  Dice dice(1);
  for (int i = 0; i < 20000; ++i) {
    const Hit hit = {.before_roll = dice.Below(2 << dice.Below(28)),
                     .same_type = 2048 * dice.Below(5),
                     .effectiveness = dice.Below(13) - 6,
                     .final_chain = dice.Below(20000),
                     .burned = dice.Below(4) == 0,
                     .through_protection = dice.Below(4) == 0,
                     .wraps_at_32_bits = dice.Below(8) != 0};
    Rolls vector, scalar;
    VectorRolls(hit, vector);
    ScalarRolls(hit, scalar);
    ASSERT_TRUE(vector == scalar) << "case " << i;
  }
}

TEST(Batch, AgreesWithSingleCalculations) {
  Dice dice(2);
  for (int round = 0; round < 48; ++round) {
    const Game game = static_cast<Game>(7 + round % 4);
    const Rules& rules = StandardRules({.game = game});
    const Team team = test::WideTeam(game, dice),
               foes = test::WideTeam(game, dice);
    std::vector<Battler> users, targets;
    std::vector<BatchAttack> attacks;
    for (int i = 0; i < kMaxTeamSize; ++i) {
      users.push_back(MakeFighter(rules.dex(), team.members[i]));
      targets.push_back(MakeFighter(rules.dex(), foes.members[i]));
    }
    for (const Battler& user : users) {
      for (int i = 0; i < user.move_count(); ++i)
        attacks.push_back({&user, user.moves[i].id, false, dice.Below(4) == 0});
    }
    State state =
        MakeScene(rules.dex(), 1 + round / 4 % 2, users[0], targets[0]);
    state.field.weather = static_cast<Weather>(dice.Below(kCountOf<Weather>));
    state.field.terrain = static_cast<Terrain>(dice.Below(kCountOf<Terrain>));
    std::vector<Rolls> rolls(attacks.size() * targets.size());
    ASSERT_EQ(CalculateBatch(rules, state, attacks, targets, rolls),
              absl::OkStatus());

    for (size_t i = 0; i < rolls.size(); ++i) {
      const BatchAttack& attack = attacks[i / targets.size()];
      Place(*attack.user, 0, state);
      Place(targets[i % targets.size()], 2, state);
      const MoveDamage damage =
          CalculateDamage(rules, state,
                          {.move = attack.move, .critical = attack.critical})
              .value();
      Rolls expected = {};
      for (size_t roll = 0; roll < kRolls && !damage.hits.empty(); ++roll) {
        expected[roll] =
            damage.hits[0].rolls[roll % damage.hits[0].rolls.size()];
      }
      ASSERT_EQ(rolls[i], expected)
          << "round " << round << ": " << NameOf(attack.move) << " on "
          << NameOf(state.at(2).ability);
    }
  }
}

// Tries every HP with every value of each demand's own entry of `stats`, and
// says what the cheapest spread costs.
std::optional<int> BruteForce(const Rules& rules,
                              std::span<const Demand> demands,
                              std::span<const Stat> stats,
                              std::span<const int> levels) {
  std::optional<int> best;
  for (const int hp : levels) {
    int total = hp;
    for (size_t i = 0; i < demands.size(); ++i) {
      Sequence sequence(rules, demands[i].uses);
      const auto enough = std::ranges::find_if(levels, [&](int ev) {
        Evs evs = {{static_cast<uint8_t>(hp)}};
        evs[stats[i]] = ev;
        State state = demands[i].state;
        Retrain(rules.dex(), evs, state.at(0));
        const double fainted = sequence.Odds(state).value().by_turn.back();
        return IsEnough(sequence.target() == 0 ? 1 - fainted : fainted,
                        demands[i]);
      });
      total += enough == levels.end() ? 1000 : *enough;
    }
    if (total <= EvLimitsOf(rules.dex()).total && total < best.value_or(1000))
      best = total;
  }
  return best;
}

TEST(Spread, AgreesWithBruteForce) {
  constexpr Item kItems[] = {Item::kNone, Item::kSitrusBerry, Item::kLeftovers,
                             Item::kFigyBerry, Item::kAssaultVest};
  constexpr Stat kStats[] = {Stat::kDef, Stat::kSpd, Stat::kAtk};
  // With these IVs and at level 20, a stat grows at every 20th EV.
  std::vector<int> levels;
  for (int ev = 0; ev <= 252; ev += 20) levels.push_back(ev);
  Dice dice(3);
  int possible = 0;
  constexpr int kCases = 16;
  for (int number = 0; number < kCases; ++number) {
    Duel duel(kGen9, "Mew\nIVs: 30 HP / 30 Atk / 30 Def / 30 SpD", "Mew", 1,
              20);
    duel.user().item = kItems[dice.Below(std::size(kItems))];
    if (dice.Below(3) == 0) duel.user().status = Status::kPoison;
    if (dice.Below(3) == 0) duel.state.field.weather = Weather::kSand;
    const Move physical = number % 8 == 0 ? Move::kDoubleHit : Move::kStrength;
    std::vector<Demand> demands = {
        {.state = duel.state,
         .uses = {{.move = physical, .user = 2, .target = 0}}},
        {.state = duel.state,
         .uses = {{.move = Move::kSwift, .user = 2, .target = 0}}},
        {.kind = Demand::Kind::kKnockOut,
         .state = duel.state,
         .uses = {{Move::kStrength}}}};
    for (Demand& demand : demands) {
      // The threats grow from case to case, until EVs cannot manage them.
      const MoveUse& use = demand.uses[0];
      const bool threat = use.user == 2;
      uint16_t& stat =
          demand.state.at(2).stats[!threat                ? Stat::kDef
                                   : use.move == physical ? Stat::kAtk
                                                          : Stat::kSpa];
      const int goal = demand.state.at(use.target).hp *
                       (threat ? 100 + 4 * number : 92 + dice.Below(15)) / 100;
      while (CalculateDamage(duel.rules, demand.state, use).value().most < goal)
        stat = threat ? stat * 21 / 20 : stat - 1;
      demand.chance = (1 + dice.Below(16)) / 16.0;
    }

    const std::optional<Evs> found =
        CheapestSpread(duel.rules, demands).value();
    const std::optional<int> best =
        BruteForce(duel.rules, demands, kStats, levels);
    ASSERT_EQ(found.has_value(), best.has_value()) << "case " << number;
    if (!found) continue;
    ++possible;
    EXPECT_EQ(std::reduce(found->values, found->values + 6, 0), best)
        << "case " << number;
    for (const Demand& demand : demands) {
      EXPECT_TRUE(IsEnough(ChanceOfSuccess(duel.rules, demand, *found).value(),
                           demand));
    }
  }
  EXPECT_GT(possible, kCases / 4);
  EXPECT_LT(possible, kCases);
}

TEST(Spread, OutspeedsByOnePoint) {
  const Duel duel(kChampions, "Garchomp", "Charizard\nEVs: 10 Spe", 1, 50);
  const Demand demand = {.kind = Demand::Kind::kOutspeed, .state = duel.state};
  EXPECT_EQ(CheapestSpread(duel.rules, {&demand, 1}).value(),
            (Evs{{0, 0, 0, 0, 0, 9}}));
}

TEST(OlderGames, DifferFromGen7) {
  const auto top = [](Game game, std::string_view user, Move move,
                      std::string_view target) {
    const MoveDamage damage = Duel(game, user, target).Damage({.move = move});
    return damage.hits.empty() ? 0 : damage.hits[0].rolls.back();
  };
  EXPECT_LT(top(kGen6, "Mew", Move::kSwift, "Latias @ Soul Dew"),
            top(kGen7, "Mew", Move::kSwift, "Latias @ Soul Dew"));
  EXPECT_GT(top(kGen6, "Mew", Move::kSheerCold, "Glalie"), 0);
  EXPECT_EQ(top(kGen7, "Mew", Move::kSheerCold, "Glalie"), 0);
  EXPECT_GT(top(kGen5, "Mew", Move::kHiddenPower, "Chansey"),
            top(kGen6, "Mew", Move::kHiddenPower, "Chansey"));

  for (const Game game : {kGen6, kGen7}) {
    Duel duel(game, "Talonflame\nAbility: Gale Wings", "Mew");
    --duel.user().hp;
    EXPECT_EQ(duel.Damage({.move = Move::kPeck}).move.priority, game == kGen6);
  }
}

}  // namespace
}  // namespace pokeround::calc
