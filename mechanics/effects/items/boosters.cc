// Items that change stats, power, accuracy and order while they are held.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Item;

Part BoostsType(Type type) {
  return On(kUser, [=](Power& e) {
    e.ScaleIf(e.move.type == type, kFifthMore);
  }).At(PowerOrder::kTypeItem);
}

Part BoostsDragonAnd(Type type, Species family, Species twin = Species::kNone) {
  return On(kUser, [=](Power& e) {
    e.ScaleIf(OneOf(e.battle.Family(e.user), {family, twin}) &&
                  OneOf(e.move.type, {type, Type::kDragon}),
        kFifthMore);
  }).At(PowerOrder::kTypeItem);
}

// It stays put whichever of the two is of the family.
Part BoundTo(Species family) {
  return On([=](BoundItem& e, const Battler& self) {
    e.FailIf(
        e.battle.Family(self) == family || e.battle.Family(e.other) == family);
  });
}

Part DoublesAttack(
    Category category, Species family, Species relative = Species::kNone) {
  return On(kUser, [=](Attack& e) {
    e.ScaleIf(e.move.category == category &&
                  OneOf(e.battle.Family(e.user), {family, relative}),
        kDouble);
  }).At(StatOrder::kItem);
}

Part SharpensFor(Species family, Species relative = Species::kNone) {
  return On(kUser, [=](CriticalStage& e) {
    e.stage += OneOf(e.battle.Family(e.user), {family, relative}) ? 2 : 0;
  });
}

bool IsDitto(const Battler& mon) {
  return mon.species == Species::kDitto && !mon.transformed();
}

void DefineMegaStone(RulesBuilder& rules, Item stone) {
  // These go by the forme, as only some formes of their species can use them.
  const bool by_forme =
      OneOf(stone, {kFloettite, kMagearnite, kMeowsticite, kTatsugirinite});
  rules.Define(stone, On([=](BoundItem& e, const Battler& self) {
    for (const auto& [from, to] : e.battle.dex()[stone].megas) {
      e.FailIf(by_forme ? OneOf(self.base_species, {from, to})
                        : e.battle.Family(self) ==
                              e.battle.dex()[from].base_species);
    }
  }));
}

// The dex tells which items are plates, gems and the like.
void DefineFamilies(RulesBuilder& rules) {
  for (int i = 1; i < kCapacityOf<Item>; ++i) {
    const auto item = static_cast<Item>(i);
    const ItemData& data = rules.dex()[item];
    if (data.is_z_crystal) {
      rules.Define(item, On([](BoundItem& e) { e.Fail(); }));
    } else if (data.plate_type != Type::kNone) {
      rules.Define(
          item, BoostsType(data.plate_type), BoundTo(Species::kArceus));
    }
    if (data.memory_type != Type::kNone)
      rules.Define(item, BoundTo(Species::kSilvally));
    if (data.drive_type != Type::kNone)
      rules.Define(item, BoundTo(Species::kGenesect));
    if (data.megas[0].from != Species::kNone) DefineMegaStone(rules, item);
  }
}

void DefineTypeItems(RulesBuilder& rules) {
  using enum Type;
  for (const auto& [item, type] :
      {std::pair(kBlackBelt, kFighting), {kBlackGlasses, kDark},
          {kCharcoal, kFire}, {kDragonFang, kDragon}, {kFairyFeather, kFairy},
          {kHardStone, kRock}, {kMagnet, kElectric}, {kMetalCoat, kSteel},
          {kMiracleSeed, kGrass}, {kMysticWater, kWater}, {kNeverMeltIce, kIce},
          {kOddIncense, kPsychic}, {kPoisonBarb, kPoison},
          {kRockIncense, kRock}, {kRoseIncense, kGrass}, {kSeaIncense, kWater},
          {kSharpBeak, kFlying}, {kSilkScarf, kNormal}, {kSilverPowder, kBug},
          {kSoftSand, kGround}, {kSpellTag, kGhost}, {kTwistedSpoon, kPsychic},
          {kWaveIncense, kWater}}) {
    rules.Define(item, BoostsType(type));
  }
  for (const auto& [gem, type] : {std::pair(kBugGem, kBug), {kDarkGem, kDark},
           {kDragonGem, kDragon}, {kElectricGem, kElectric},
           {kFairyGem, kFairy}, {kFightingGem, kFighting}, {kFireGem, kFire},
           {kFlyingGem, kFlying}, {kGhostGem, kGhost}, {kGrassGem, kGrass},
           {kGroundGem, kGround}, {kIceGem, kIce}, {kNormalGem, kNormal},
           {kPoisonGem, kPoison}, {kPsychicGem, kPsychic}, {kRockGem, kRock},
           {kSteelGem, kSteel}, {kWaterGem, kWater}}) {
    rules.Define(gem, On(kUser, [type](Intercept& e, Battler& self) {
      if (e.move.type == type && !e.on_self() && !e.move.is_status() &&
          !e.move.Has(kPledge) && e.turn.UseItem(self)) {
        e.turn.Add(self, Volatile::kGem);
      }
    }));
  }
  rules.Define(Volatile::kGem, Lasts(1),
      On(kUser, [](Power& e) { e.Scale(kThirdMore); }).At(PowerOrder::kGem));
}

void DefineSpeciesItems(RulesBuilder& rules) {
  using enum Species;
  rules.Define(
      {kAdamantOrb, kAdamantCrystal}, BoostsDragonAnd(Type::kSteel, kDialga));
  rules.Define(
      {kLustrousOrb, kLustrousGlobe}, BoostsDragonAnd(Type::kWater, kPalkia));
  rules.Define(
      {kGriseousOrb, kGriseousCore}, BoostsDragonAnd(Type::kGhost, kGiratina));
  rules.Define(kSoulDew, BoostsDragonAnd(Type::kPsychic, kLatias, kLatios));
  rules.Define(kAdamantCrystal, BoundTo(kDialga));
  rules.Define(kLustrousGlobe, BoundTo(kPalkia));
  rules.Define(kGriseousCore, BoundTo(kGiratina));
  rules.Define(kGriseousOrb, BoundTo(kGiratina).Until(8));
  rules.Define(kRustedSword, BoundTo(kZacian));
  rules.Define(kRustedShield, BoundTo(kZamazenta));
  rules.Define({kCornerstoneMask, kHearthflameMask, kWellspringMask},
      On(kUser,
          [](Power& e) {
            e.ScaleIf(e.battle.dex()[e.user.base_species].required_item ==
                          e.user.item,
                kFifthMore);
          })
          .At(PowerOrder::kTypeItem),
      On([](BoundItem& e, const Battler& self) {
        e.FailIf(e.battle.Family(self) == kOgerpon);
      }));
  rules.Define(kLightBall, DoublesAttack(Category::kPhysical, kPikachu),
      DoublesAttack(Category::kSpecial, kPikachu));
  rules.Define(
      kThickClub, DoublesAttack(Category::kPhysical, kCubone, kMarowak));
  rules.Define(kDeepSeaTooth, DoublesAttack(Category::kSpecial, kClamperl));
  rules.Define(kDeepSeaScale, On([](Defense& e) {
    e.ScaleIf(
        e.stat == Stat::kSpd && e.target.base_species == kClamperl, kDouble);
  }).At(StatOrder::kItem));
  rules.Define(kMetalPowder, On([](Defense& e) {
    e.ScaleIf(e.stat == Stat::kDef && IsDitto(e.target), kDouble);
  }).At(StatOrder::kItem));
  rules.Define(kQuickPowder, On([](Speed& e, const Battler& self) {
    e.ScaleIf(IsDitto(self), kDouble);
  }));
  rules.Define(kLeek, SharpensFor(kFarfetchd, kSirfetchd));
  rules.Define(kStick, SharpensFor(kFarfetchd));
  rules.Define(kLuckyPunch, SharpensFor(kChansey));
}

void DefineChoiceItems(RulesBuilder& rules) {
  for (const auto& [item, category] :
      {std::pair(kChoiceBand, Category::kPhysical),
          std::pair(kChoiceSpecs, Category::kSpecial)}) {
    rules.Define(item, On(kUser, [category](Attack& e) {
      e.ScaleIf(e.move.category == category && !e.user.dynamaxed(), kHalfMore);
    }).At(StatOrder::kItem));
  }
  rules.Define(kChoiceScarf, On([](Speed& e, const Battler& self) {
    e.ScaleIf(!self.dynamaxed(), kHalfMore);
  }));
  rules.Define({kChoiceBand, kChoiceSpecs, kChoiceScarf},
      On([](Start& e, Battler& self) {
        e.turn.Remove(self, Volatile::kChoiceLock);
      }),
      On(kUser, [](ModifyMove& e, Battler& self) {
        if (self.Has(Volatile::kChoiceLock) || e.move.bounced ||
            e.move.origin == Volatile::kSnatch) {
          return;
        }
        if (e.turn.Add(self, Volatile::kChoiceLock))
          self.volatiles.move(Volatile::kChoiceLock) = e.move.id;
      }));
  rules.Define(Volatile::kChoiceLock, Trait::kNotPassed,
      On(kUser,
          [](BeforeMove& e, Battler& self) {
            if (!e.turn.dex()[self.item].is_choice) {
              e.turn.Remove(self, Volatile::kChoiceLock);
            } else if (e.turn.ItemWorks(self) && !self.dynamaxed() &&
                       !OneOf(e.move.id,
                           {self.volatiles.move(Volatile::kChoiceLock),
                               Move::kStruggle})) {
              CannotMove(e);
            }
          }),
      On([](DisableMoves& e, Battler& self) {
        const Move chosen = self.volatiles.move(Volatile::kChoiceLock);
        if (!e.turn.dex()[self.item].is_choice || !self.Knows(chosen)) {
          e.turn.Remove(self, Volatile::kChoiceLock);
        } else if (e.turn.ItemWorks(self) && !self.dynamaxed()) {
          e.Where([=](Move move) { return move != chosen; });
        }
      }));
}

void CountRepeats(TryMove& e, Battler& self) {
  uint8_t& repeats = self.volatiles.count(Volatile::kMetronome);
  const bool same = std::exchange(self.volatiles.move(Volatile::kMetronome),
                        e.move.id) == e.move.id;
  const bool charged = self.Has(Volatile::kTwoTurnMove);
  repeats = same && (charged || self.result_last_turn == Outcome::kDone)
                ? std::min(5, repeats + 1)
                : charged;
}

void DefineMetronome(RulesBuilder& rules) {
  OnEntry(rules, kMetronome,
      [](Turn& turn, Battler& self) { turn.Add(self, Volatile::kMetronome); });
  rules.Define(kMetronome, Trait::kStanding);
  rules.Define(Volatile::kMetronome,
      On(kUser,
          [](TryMove& e, Battler& self) {
            if (!e.turn.Has(self, kMetronome)) {
              e.turn.Remove(self, Volatile::kMetronome);
            } else if (!e.move.Has(kCallsMove)) {
              CountRepeats(e, self);
            }
          })
          .At(Order::kLater),
      On(kUser, [](FinalDamage& e) {
        const int repeats = e.user.volatiles.count(Volatile::kMetronome);
        e.ScaleIf(repeats != 0, kOne + kOne * repeats / 5);
      }));
}

}  // namespace

void DefineBoostingItems(RulesBuilder& rules) {
  DefineFamilies(rules);
  DefineTypeItems(rules);
  DefineSpeciesItems(rules);
  DefineChoiceItems(rules);
  DefineMetronome(rules);
  rules.Define(kMuscleBand, On(kUser, [](Power& e) {
    e.ScaleIf(e.move.physical(), kTenthMore);
  }).At(PowerOrder::kCategoryItem));
  rules.Define(kWiseGlasses, On(kUser, [](Power& e) {
    e.ScaleIf(e.move.special(), kTenthMore);
  }).At(PowerOrder::kCategoryItem));
  rules.Define(kPunchingGlove,
      On(kUser, [](Power& e) { e.ScaleIf(e.move.Has(kPunch), 4506); })
          .At(PowerOrder::kFifthMore),
      On(kUser, [](ModifyMove& e) {
        if (e.move.Has(kPunch)) e.move.Drop(kContact);
      }).At(Order::kEarly));
  rules.Define(kExpertBelt, On(kUser, [](FinalDamage& e) {
    e.ScaleIf(e.hit().effectiveness > 0, kFifthMore);
  }));
  rules.Define(kLifeOrb, On(kUser, [](FinalDamage& e) { e.Scale(5324); }),
      On(kUser, [](AfterAttack& e, Battler& self) {
        if (!e.on_self() && !e.move.is_status() &&
            !self.Is(Flag::kBeingDragged)) {
          e.turn.Hurt(self, self.Part(10), &self);
        }
      }));
  rules.Define(kAssaultVest, On([](Defense& e) {
    e.ScaleIf(e.stat == Stat::kSpd, kHalfMore);
  }).At(StatOrder::kItem));
  rules.Define(kEviolite, On([](Defense& e) {
    e.ScaleIf(e.battle.dex()[e.target.base_species].can_evolve, kHalfMore);
  }).At(StatOrder::kItem));
  rules.Define(
      {kScopeLens, kRazorClaw}, On(kUser, [](CriticalStage& e) { ++e.stage; }));
  rules.Define({kKingsRock, kRazorFang}, AddsFlinching());
  rules.Define(kLoadedDice, Trait::kHitsMoreOften,
      On(kUser, [](ModifyMove& e) { e.move.Drop(kAccuracyEachHit); }));
  rules.Define(kWideLens,
      On(kUser, [](Accuracy& e) { e.Scale(kTenthMore); }).At(Order::kLater));
  rules.Define(kZoomLens, On(kUser, [](Accuracy& e) {
    e.ScaleIf(!e.battle.WillMove(e.target), kFifthMore);
  }).At(Order::kLater));
  rules.Define({kBrightPowder, kLaxIncense},
      On([](Accuracy& e) { e.Scale(3686); }).At(Order::kLater));
  rules.Define({kIronBall, kMachoBrace, kPowerAnklet, kPowerBand, kPowerBelt,
                   kPowerBracer, kPowerLens, kPowerWeight},
      On([](Speed& e) { e.Scale(kHalf); }));
  rules.Define(
      {kLaggingTail, kFullIncense}, On([](Bracket& e) { e.value = -1; }));
  rules.Define(kQuickClaw, On([](Bracket& e, Battler& self) {
    if (!MayHasten(e, self) || !e.turn.Chance(1, 5)) return;
    e.turn.Mention(self);
    e.value = 1;
  }).At(Order::kLater));
}

}  // namespace pokeround::internal
