// Moves whose power depends on the battle.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

int StagesAboveZero(const Battler& mon) {
  int total = 0;
  ForEachStage([&](Stat stat) { total += std::max<int>(0, mon.boosts[stat]); });
  return total;
}

bool HasYetToAct(const Position& battle, const Battler& mon) {
  return mon.Is(Flag::kNewlySwitched) || battle.WillMove(mon);
}

Part ByTargetsHp(int most) {
  return On([=](StartingPower& e) {
    e.value = std::max(1, Modify(int64_t{100} * most,
                              e.battle.Hp(e.target) * kOne / e.target.max_hp) /
                              100);
  });
}

Part Follows(Move other) {
  return On([=](Power& e) {
    e.ScaleIf(e.battle.field().last_success == other, kDouble);
  });
}

void DefineComputed(RulesBuilder& rules) {
  rules.Define(
      {kEruption, kWaterSpout, kDragonEnergy}, On([](StartingPower& e) {
        e.value =
            !e.user.has_hp()
                ? 0
                : std::max(1, e.value * e.battle.Hp(e.user) / e.user.max_hp);
      }));
  rules.Define({kFlail, kReversal}, On([](StartingPower& e) {
    e.value = Stepped(48 * e.battle.Hp(e.user) / e.user.max_hp,
        {{33, 20}, {17, 40}, {10, 80}, {5, 100}, {2, 150}, {0, 200}});
  }));
  rules.Define({kCrushGrip, kWringOut}, ByTargetsHp(120));
  rules.Define(kHardPress, ByTargetsHp(100));
  rules.Define({kEruption, kWaterSpout, kDragonEnergy, kFlail, kReversal,
                   kCrushGrip, kWringOut, kHardPress},
      Trait::kReadsHp);
  rules.Define({kLowKick, kGrassKnot}, On([](StartingPower& e) {
    e.value = Stepped(FinalWeight(e.battle, e.target),
        {{2000, 120}, {1000, 100}, {500, 80}, {250, 60}, {100, 40}, {0, 20}});
  }));
  rules.Define({kHeavySlam, kHeatCrash}, On([](StartingPower& e) {
    e.value = 20 + 20 * std::clamp(FinalWeight(e.battle, e.user) /
                                       FinalWeight(e.battle, e.target),
                            1, 5);
  }));
  rules.Define({kLowKick, kGrassKnot, kHeavySlam, kHeatCrash},
      On([](CheckHit& e) { e.FailIf(e.target.dynamaxed()); }).Since(8));
  rules.Define(kElectroBall, On([](StartingPower& e) {
    const int speed = FinalSpeed(e.battle, e.target);
    e.value = Stepped(speed == 0 ? 0 : FinalSpeed(e.battle, e.user) / speed,
        {{4, 150}, {3, 120}, {2, 80}, {1, 60}, {0, 40}});
  }));
  rules.Define(kGyroBall, On([](StartingPower& e) {
    const int speed = FinalSpeed(e.battle, e.user);
    e.value = speed == 0 ? 1
                         : std::min(150,
                               25 * FinalSpeed(e.battle, e.target) / speed + 1);
  }));
  rules.Define({kStoredPower, kPowerTrip},
      On([](StartingPower& e) { e.value += 20 * StagesAboveZero(e.user); }));
  rules.Define(kPunishment, On([](StartingPower& e) {
    e.value = std::min(200, 60 + 20 * StagesAboveZero(e.target));
  }));
  rules.Define(kReturn, On([](StartingPower& e) {
    e.value = std::max(1, e.user.happiness * 2 / 5);
  }));
  rules.Define(kFrustration, On([](StartingPower& e) {
    e.value = std::max(1, (255 - e.user.happiness) * 2 / 5);
  }));
  rules.Define(
      kRageFist, On([](StartingPower& e) { e.value *= 1 + e.user.times_hit; }));
  rules.Define(kLastRespects, On([](StartingPower& e) {
    e.value *= 1 + e.battle.side(e.user).total_fainted;
  }));
  rules.Define({kTripleKick, kTripleAxel},
      On([](StartingPower& e) { e.value *= std::max<int>(1, e.move.hit); }));
  rules.Define(kTrumpCard, On([](StartingPower& e) {
    const Move paid = e.move.origin.Is(EffectKind::kMove)
                          ? e.move.origin.as<Move>()
                          : e.move.id;
    e.value = e.user.Knows(paid)
                  ? Stepped(e.user.PpOf(paid),
                        {{4, 40}, {3, 50}, {2, 60}, {1, 80}, {0, 200}})
                  : 40;
  }));
  // Its memory has a bit for each party position that joins in.
  rules.Define(kBeatUp, On([](ModifyMove& e) {
    const Side& side = e.turn.side(e.user);
    for (int i = 0; i < side.size; ++i) {
      const Pokemon& member = side.at(i);
      if (member.id == e.user.id ||
          (!member.fainted() && member.status == Status::kNone)) {
        e.move.memory |= 1 << i;
      }
    }
    e.move.min_hits = e.move.max_hits = std::popcount(e.move.memory);
  }),
      On([](StartingPower& e) {
        unsigned rest = e.move.memory;
        for (int hit = 1; hit < e.move.hit; ++hit) rest &= rest - 1;
        const Pokemon& member =
            rest != 0 ? e.battle.side(e.user).at(std::countr_zero(rest))
                      : e.user;
        e.value =
            5 + e.battle.dex()[member.set_species].base_stats[Stat::kAtk] / 10;
      }));
}

void DefineDoubled(RulesBuilder& rules) {
  rules.Define(kAcrobatics,
      On([](StartingPower& e) { e.DoubleIf(e.user.item == Item::kNone); }));
  rules.Define(kAssurance,
      On([](StartingPower& e) { e.DoubleIf(e.target.hp_when_hurt != 0); }));
  rules.Define({kAvalanche, kRevenge}, On([](StartingPower& e) {
    e.DoubleIf(e.user.damaged_by.Has(e.target.id));
  }));
  rules.Define({kBoltBeak, kFishiousRend}, On([](StartingPower& e) {
    e.DoubleIf(HasYetToAct(e.battle, e.target));
  }));
  rules.Define(kPayback, On([](StartingPower& e) {
    e.DoubleIf(!HasYetToAct(e.battle, e.target));
  }));
  rules.Define({kHex, kInfernalParade}, On([](StartingPower& e) {
    e.DoubleIf(e.target.status != Status::kNone || e.battle.Asleep(e.target));
  }));
  rules.Define({kStompingTantrum, kTemperFlare}, On([](StartingPower& e) {
    e.DoubleIf(e.user.result_last_turn == Outcome::kFailed);
  }));
  rules.Define(kSmellingSalts, On([](StartingPower& e) {
    e.DoubleIf(e.target.status == Status::kParalysis);
  }),
      On([](Apply& e) {
        if (e.target.status == Status::kParalysis) e.turn.Cure(e.target);
      }));
  rules.Define(kWakeUpSlap,
      On([](StartingPower& e) { e.DoubleIf(e.battle.Asleep(e.target)); }),
      On([](Apply& e) {
        if (e.target.status == Status::kSleep) e.turn.Cure(e.target);
      }));
  rules.Define(kBrine, On([](Power& e) {
    e.ScaleIf(e.battle.HpAtMost(e.target, 1, 2), kDouble);
  }));
  rules.Define(kFacade, On([](Power& e) {
    e.ScaleIf(e.user.status != Status::kNone && e.user.status != Status::kSleep,
        kDouble);
  }));
  rules.Define({kVenoshock, kBarbBarrage},
      On([](Power& e) { e.ScaleIf(e.target.poisoned(), kDouble); }));
  rules.Define(kLashOut, On([](Power& e) {
    e.ScaleIf(e.user.Is(Flag::kStatsLoweredThisTurn), kDouble);
  }));
  rules.Define(kRetaliate, On([](Power& e) {
    e.ScaleIf(e.battle.side(e.user).Is(SideFlag::kFaintedLastTurn), kDouble);
  }));
  rules.Define(kFusionBolt, Follows(kFusionFlare));
  rules.Define(kFusionFlare, Follows(kFusionBolt));
  rules.Define({kCollisionCourse, kElectroDrift}, On([](Power& e) {
    e.ScaleIf(
        TypeEffectiveness(e.battle, e.user, e.target, e.move).effectiveness > 0,
        5461);
  }));
}

void DefineDrawn(RulesBuilder& rules) {
  rules.Define(kFickleBeam, On([](BeforeDamage& e) {
    e.move.memory = e.turn.Chance(3, 10);
    if (e.move.memory != 0) e.turn.Mention(e.user);
  }),
      On([](Power& e) { e.ScaleIf(e.move.memory != 0, kDouble); }));
  rules.Define(kMagnitude, On([](ModifyMove& e) {
    e.move.power = std::array{10, 30, 50, 70, 90, 110,
        150}[e.turn.PickWeighted(std::array{1, 2, 4, 6, 4, 2, 1})];
  }));
  rules.Define(kPresent, On([](ModifyMove& e) {
    e.move.power = 40 * e.turn.PickWeighted(std::array{2, 4, 3, 1});
    if (e.move.power != 0) return;
    e.move.heal = {1, 4};
    e.move.infiltrates = true;
  }));
}

void DefineGrowing(RulesBuilder& rules) {
  rules.Define(kFuryCutter, On([](BeforeDamage& e) {
    if (e.move.hit == 1 || !e.user.Has(Volatile::kFuryCutter))
      e.turn.Add(e.user, Volatile::kFuryCutter);
  }),
      On([](StartingPower& e) {
        e.value = std::min(
            160, e.value << e.user.volatiles.count(Volatile::kFuryCutter));
      }));
  rules.Define(
      Volatile::kFuryCutter, Lasts(2), On([](Restart& e, Battler& self) {
        uint8_t& doublings = self.volatiles.count(Volatile::kFuryCutter);
        // Its power stops at 160.
        if (e.turn.dex()[kFuryCutter].power << doublings < 160) ++doublings;
        self.volatiles.turns(Volatile::kFuryCutter) = 2;
      }));
  rules.Define(kEchoedVoice,
      On([](TryMove& e) { e.turn.Add(FieldCondition::kEchoedVoice, e.user); }),
      On([](StartingPower& e) {
        e.value *= std::max<int>(1, e.battle.field().echoes);
      }));
  rules.Define(FieldCondition::kEchoedVoice, Lasts(2),
      On([](Start& e) { e.turn.state().field.echoes = 1; }),
      On([](End& e) { e.turn.state().field.echoes = 0; }), On([](Restart& e) {
        Field& field = e.turn.state().field;
        if (std::exchange(field.conditions[FieldCondition::kEchoedVoice], 2) !=
                2 &&
            field.echoes < 5) {
          ++field.echoes;
        }
      }));
}

}  // namespace

void DefineVariablePower(RulesBuilder& rules) {
  DefineComputed(rules);
  DefineDoubled(rules);
  DefineDrawn(rules);
  DefineGrowing(rules);
}

}  // namespace pokeround::internal
