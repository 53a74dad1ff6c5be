// Berries.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/shapes.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Item;

bool InPinch(const Position& battle, const Battler& mon) {
  if (!battle.HpAtMost(mon, 1, 2)) return false;
  return battle.HpAtMost(mon, 1, 4) ||
         (battle.Has(mon, Ability::kGluttony) && !mon.Is(Flag::kArriving) &&
             mon.ability_memory == 0);
}

template <typename Test>
Part EatenIf(Test test) {
  return On([=](Update& e, Battler& self) {
    if (test(e.turn, self)) e.turn.EatItem(self);
  });
}

Part EatenInPinch() {
  return EatenIf([](const Position& battle, const Battler& self) {
    return InPinch(battle, self);
  });
}

Part EatenAtHalf() {
  return EatenIf([](const Position& battle, const Battler& self) {
    return battle.HpAtMost(self, 1, 2);
  });
}

Part Raises(Boosts boosts) {
  return On([=](Eat& e, Battler& self) { e.turn.Boost(self, boosts); });
}

void DefineFlavoured(RulesBuilder& rules, Item berry, Stat disliked_with) {
  const int part = rules.generation() >= 8   ? 3
                   : rules.generation() == 7 ? 2
                                             : 8;
  rules.Define(berry, EatenInPinch(), On([=](Eat& e, Battler& self) {
    e.turn.Heal(self, self.Part(part));
    if (e.turn.dex()[self.training.nature].lowered == disliked_with)
      e.turn.Add(self, Volatile::kConfusion, e.source);
  }));
}

void DefineHealing(RulesBuilder& rules) {
  rules.Define(kOranBerry, EatenAtHalf(),
      On([](Eat& e, Battler& self) { e.turn.Heal(self, 10); }));
  rules.Define(kSitrusBerry, EatenAtHalf(),
      On([](Eat& e, Battler& self) { e.turn.Heal(self, self.Part(4)); }));
  DefineFlavoured(rules, kFigyBerry, Stat::kAtk);
  DefineFlavoured(rules, kIapapaBerry, Stat::kDef);
  DefineFlavoured(rules, kWikiBerry, Stat::kSpa);
  DefineFlavoured(rules, kAguavBerry, Stat::kSpd);
  DefineFlavoured(rules, kMagoBerry, Stat::kSpe);
  rules.Define(kEnigmaBerry, On([](Struck& e, Battler& self) {
    if (e.hit().effectiveness > 0 && e.turn.EatItem(self))
      e.turn.Heal(self, self.Part(4));
  }));
  rules.Define({kOranBerry, kSitrusBerry, kFigyBerry, kIapapaBerry, kWikiBerry,
                   kAguavBerry, kMagoBerry, kEnigmaBerry},
      On([](MayEat& e, const Battler& self) {
        e.FailIf(self.Has(Volatile::kHealBlock));
      }).Since(5));
  rules.Define(kBerryJuice, On([](Update& e, Battler& self) {
    if (e.turn.HpAtMost(self, 1, 2) &&
        (!self.Has(Volatile::kHealBlock) || e.turn.generation() <= 4) &&
        e.turn.UseItem(self)) {
      e.turn.Heal(self, 20);
    }
  }));
  rules.Define(kLeppaBerry, EatenIf([](const Position&, const Battler& self) {
    return std::ranges::any_of(self.moves,
        [](const MoveSlot& slot) { return slot.pp == 0 && slot.max_pp != 0; });
  }),
      On([](Eat& e, Battler& self) {
        auto slot = std::ranges::find_if(self.moves, [](const MoveSlot& move) {
          return move.pp == 0 && move.max_pp != 0;
        });
        if (slot == self.moves.end()) {
          slot = std::ranges::find_if(self.moves,
              [](const MoveSlot& move) { return move.pp < move.max_pp; });
        }
        if (slot != self.moves.end()) {
          e.turn.Mention(self, nullptr, slot->id);
          slot->pp = std::min<int>(slot->max_pp,
              slot->pp + (e.turn.Has(self, Ability::kRipen) ? 20 : 10));
        }
      }));
}

void DefineCures(RulesBuilder& rules) {
  using enum Status;
  DefineCuringBerry(rules, kAspearBerry, {kFreeze});
  DefineCuringBerry(rules, kCheriBerry, {kParalysis});
  DefineCuringBerry(rules, kChestoBerry, {kSleep});
  DefineCuringBerry(rules, kPechaBerry, {kPoison, kToxic});
  DefineCuringBerry(rules, kRawstBerry, {kBurn});
  DefineCuringBerry(rules, kPersimBerry, {}, true);
  DefineCuringBerry(rules, kLumBerry,
      {kBurn, kFreeze, kParalysis, kPoison, kSleep, kToxic}, true);
  rules.Define(kLumBerry, On([](AfterStatus& e, Battler& self) {
    e.turn.EatItem(self);
  }).At(Order::kLate));
}

void DefinePinchBerries(RulesBuilder& rules) {
  rules.Define(kLiechiBerry, EatenInPinch(), Raises({.atk = 1}));
  rules.Define(kGanlonBerry, EatenInPinch(), Raises({.def = 1}));
  rules.Define(kPetayaBerry, EatenInPinch(), Raises({.spa = 1}));
  rules.Define(kApicotBerry, EatenInPinch(), Raises({.spd = 1}));
  rules.Define(kSalacBerry, EatenInPinch(), Raises({.spe = 1}));
  rules.Define(kLansatBerry, EatenInPinch(), On([](Eat& e, Battler& self) {
    e.turn.Add(self, Volatile::kFocusEnergy);
  }));
  rules.Define(kStarfBerry, EatenInPinch(), On([](Eat& e, Battler& self) {
    Boosts plan;
    if (PlanRandomRaise(e.turn, self, Stat::kSpe, plan) != Stat::kHp)
      e.turn.Boost(self, plan);
  }));
  rules.Define(kCustapBerry, On([](Bracket& e, Battler& self) {
    if (MayHasten(e, self) && InPinch(e.turn, self) && e.turn.EatItem(self)) {
      e.value = 1;
    }
  }).At(Order::kLater));
  rules.Define(kMicleBerry, On([](EndOfTurn& e, Battler& self) {
    if (InPinch(e.turn, self)) e.turn.EatItem(self);
  }),
      On([](Eat& e, Battler& self) {
        e.turn.Add(self, Volatile::kMicleBerry);
      }));
  rules.Define(
      Volatile::kMicleBerry, Lasts(2), On(kUser, [](SureHit& e, Battler& self) {
        if (e.move.Has(kOneHitKo)) return;
        e.turn.Remove(self, Volatile::kMicleBerry);
        e.accuracy = Modify(e.accuracy, kFifthMore);
      }));
}

void DefineResisting(RulesBuilder& rules, Item berry, Type type) {
  rules.Define(berry, On([=](FinalDamage& e) {
    if (e.move.type != type ||
        (type != Type::kNormal && e.hit().effectiveness <= 0) ||
        e.on_substitute() || !e.target.has_hp() ||
        (e.move.Has(kCrashes) && e.move.memory != 0)) {
      return;
    }
    MayEat query(e.battle, berry);
    e.eats_berry = e.battle.Send(query, e.target).ok();
    e.ScaleIf(e.eats_berry, kHalf);
  }));
}

void DefineAnswering(RulesBuilder& rules, Category category, Item spiky,
    Item hardening, Boosts boosts) {
  rules.Define(spiky, On([=](DamagingHit& e, Battler& self) {
    if (e.move.category != category || !e.user.has_hp() || !e.user.on_field() ||
        e.turn.Has(e.user, Ability::kMagicGuard)) {
      return;
    }
    if (e.turn.EatItem(self)) {
      e.turn.Hurt(e.user,
          e.user.Part(e.turn.Has(self, Ability::kRipen) ? 4 : 8), &self);
    }
  }));
  rules.Define(hardening, Raises(boosts), On([=](AfterHits& e, Battler& self) {
    if (e.move.category == category && !e.move.heal) e.turn.EatItem(self);
  }));
}

}  // namespace

void DefineBerries(RulesBuilder& rules) {
  DefineHealing(rules);
  DefineCures(rules);
  DefinePinchBerries(rules);
  DefineAnswering(
      rules, Category::kPhysical, kJabocaBerry, kKeeBerry, {.def = 1});
  DefineAnswering(
      rules, Category::kSpecial, kRowapBerry, kMarangaBerry, {.spd = 1});
  using enum Type;
  for (const auto& [berry, type] :
      {std::pair(kBabiriBerry, kSteel), {kChartiBerry, kRock},
          {kChilanBerry, kNormal}, {kChopleBerry, kFighting},
          {kCobaBerry, kFlying}, {kColburBerry, kDark}, {kHabanBerry, kDragon},
          {kKasibBerry, kGhost}, {kKebiaBerry, kPoison}, {kOccaBerry, kFire},
          {kPasshoBerry, kWater}, {kPayapaBerry, kPsychic},
          {kRindoBerry, kGrass}, {kRoseliBerry, kFairy}, {kShucaBerry, kGround},
          {kTangaBerry, kBug}, {kWacanBerry, kElectric}, {kYacheBerry, kIce}}) {
    DefineResisting(rules, berry, type);
  }
  // Those that do nothing do not count as eaten when they are stolen or flung.
  rules.Define(
      {kBelueBerry, kBlukBerry, kCornnBerry, kDurinBerry, kGrepaBerry,
          kHondewBerry, kKelpsyBerry, kMagostBerry, kNanabBerry, kNomelBerry,
          kPamtreBerry, kPinapBerry, kPomegBerry, kQualotBerry, kRabutaBerry,
          kRazzBerry, kSpelonBerry, kTamatoBerry, kWatmelBerry, kWepearBerry},
      On([](Eat& e) { e.Fail(); }));
}

}  // namespace pokeround::internal
