// What certain species do by themselves, or with their own items.

#include <cstdint>
#include <utility>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Species;

void DefineCrowning(RulesBuilder& rules, Species hero, Item relic,
    Species crowned, Move behemoth) {
  rules.Define(hero, On([=](BattleStart& e, Battler& self) {
    if (self.item != relic) return;
    const Dex& dex = e.turn.dex();
    TakeShape(dex, crowned, self);
    self.base_species = crowned;
    self.base_ability = dex[crowned].abilities[0];
    if (const int slot = self.SlotOf(Move::kIronHead); slot >= 0) {
      const auto pp = static_cast<uint8_t>(MaxPp(dex, behemoth));
      self.moves[slot] = {behemoth, pp, pp};
    }
  }));
}

void DefineTypeByItem(RulesBuilder& rules, Species family, Ability ability,
    Type ItemData::* field) {
  rules.Define(ability);
  const Part typed = On([=](Entering& e, Battler& self) {
    if (self.ability != ability && e.turn.generation() >= 8) return;
    const Type type =
        self.ability == ability ? e.turn.dex()[self.item].*field : Type::kNone;
    self.types = {type == Type::kNone ? Type::kNormal : type};
  });
  for (int i = 1; i < kCapacityOf<Species>; ++i) {
    if (rules.dex()[static_cast<Species>(i)].base_species == family)
      rules.Define(static_cast<Species>(i), typed);
  }
}

void DefinePrimal(RulesBuilder& rules, Item orb, Species from, Species primal) {
  rules.Define(orb, On([=](SwitchIn& e, Battler& self) {
    if (self.base_species != from || self.transformed()) return;
    e.turn.ChangeForme(self, primal, FormeChange::kLasting);
    self.marks.Add(Mark::kRevertsOnFaint);
  }).At(SwitchInOrder::kItemsAndFormes),
      On([=](BoundItem& e, const Battler& self) {
        e.FailIf(e.battle.Family(self) == from);
      }));
}

Part TeraForme(Species forme) {
  return On([=](Evolved& e, Battler& self) {
    if (!e.what) return;
    e.turn.ChangeForme(self, forme, FormeChange::kLasting);
    self.marks.Add(Mark::kRevertsOnFaint);
  });
}

// The ability's memory says that it has worked since its holder came in.
void DefineMask(RulesBuilder& rules, Species masked, Species tera,
    Ability ability, Boosts boosts) {
  rules.Define(masked, TeraForme(tera), On([](Terastallize& e, Battler& self) {
    e.FailIf(!OneOf(self.tera_type,
        {Type::kFire, Type::kGrass, Type::kRock, Type::kWater}));
  }));
  OnEntry(rules, ability, [=](Turn& turn, Battler& self) {
    if (self.base_species == tera && self.Is(Mark::kTerastallized) &&
        std::exchange(self.ability_memory, 1) == 0) {
      turn.Boost(self, boosts);
    }
  });
}

}  // namespace

void DefineSpecies(RulesBuilder& rules) {
  DefineCrowning(
      rules, kZacian, Item::kRustedSword, kZacianCrowned, Move::kBehemothBlade);
  DefineCrowning(rules, kZamazenta, Item::kRustedShield, kZamazentaCrowned,
      Move::kBehemothBash);
  DefineTypeByItem(rules, kArceus, Ability::kMultitype, &ItemData::plate_type);
  DefineTypeByItem(
      rules, kSilvally, Ability::kRKSSystem, &ItemData::memory_type);
  DefinePrimal(rules, Item::kBlueOrb, kKyogre, kKyogrePrimal);
  DefinePrimal(rules, Item::kRedOrb, kGroudon, kGroudonPrimal);
  DefineMask(rules, kOgerpon, kOgerponTealTera, Ability::kEmbodyAspectTeal,
      {.spe = 1});
  DefineMask(rules, kOgerponCornerstone, kOgerponCornerstoneTera,
      Ability::kEmbodyAspectCornerstone, {.def = 1});
  DefineMask(rules, kOgerponHearthflame, kOgerponHearthflameTera,
      Ability::kEmbodyAspectHearthflame, {.atk = 1});
  DefineMask(rules, kOgerponWellspring, kOgerponWellspringTera,
      Ability::kEmbodyAspectWellspring, {.spd = 1});
  rules.Define(Ability::kTeraShift, On([](SwitchIn& e, Battler& self) {
    if (e.turn.Family(self) == kTerapagos &&
        self.species != kTerapagosTerastal) {
      e.turn.ChangeForme(self, kTerapagosTerastal, FormeChange::kLasting);
    }
  }).At(SwitchInOrder::kNeutralizingGas));
  rules.Define(kTerapagosTerastal, TeraForme(kTerapagosStellar));
  // Terastallizing fixes Morpeko's mood.
  rules.Define({kMorpeko, kMorpekoHangry}, On([](Evolved& e, Battler& self) {
    if (self.transformed() || self.species == self.base_species) return;
    e.turn.ChangeForme(self, self.species, FormeChange::kLastingSameAbility);
    self.marks.Add(Mark::kRevertsOnFaint);
  }));
}

}  // namespace pokeround::internal
