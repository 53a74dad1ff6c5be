// How Gen 2's items differ from Gen 3's.

#include "mechanics/effects/older_games.h"

namespace pokeround::internal {
namespace {

using enum Item;

void DefineBerries(RulesBuilder& rules) {
  using enum Status;
  for (const auto& [berry, amount] :
      {std::pair(kBerry, 10), std::pair(kGoldBerry, 30)}) {
    rules.Define(berry,
        On([amount](Eat& e, Battler& self) { e.turn.Heal(self, amount); }),
        On([](EndOfTurn& e, Battler& self) {
          if (e.turn.HpAtMost(self, 1, 2)) e.turn.EatItem(self);
        }).At(Gen2EndOfTurnOrder::kBerries));
  }
  DefineCuringBerry(rules, kBitterBerry, {}, true);
  DefineCuringBerry(rules, kBurntBerry, {kFreeze});
  DefineCuringBerry(rules, kIceBerry, {kBurn});
  DefineCuringBerry(rules, kMintBerry, {kSleep});
  DefineCuringBerry(rules, kMiracleBerry,
      {kBurn, kFreeze, kParalysis, kPoison, kSleep, kToxic}, true);
  DefineCuringBerry(rules, kPRZCureBerry, {kParalysis});
  DefineCuringBerry(rules, kPSNCureBerry, {kPoison, kToxic});
  rules.Define(kMysteryBerry, On([](Update& e, Battler& self) {
    const int index = self.SlotOf(self.last_move);
    if (index < 0 || self.moves[index].pp != 0 || !e.turn.EatItem(self)) return;
    self.moves[index].pp = std::min<int>(5, self.moves[index].max_pp);
  }));
}

}  // namespace

void DefineGen2Items(RulesBuilder& rules) {
  DefineBerries(rules);
  for (const auto& [listed, type] : OlderTypeItems()) {
    // The game gives Dragon Fang's effect to Dragon Scale.
    rules.Remove(listed).Define(listed);
    rules.Define(listed == kDragonFang ? kDragonScale : listed,
        On(kUser, [type](BoostedDamage& e) {
          if (e.move.type == type) e.Multiply(11, 10);
        }));
  }
  rules.Define(kBerserkGene, On([](Update& e, Battler& self) {
    if (e.turn.UseItem(self)) e.turn.Add(self, Volatile::kConfusion);
  }));
  rules.Redefine(kBrightPowder, On([](Accuracy& e) { e.value -= 20; }));
  rules.Redefine(kFocusBand, On([](TakeDamage& e) {
    if (!e.lethal_hit() || !e.turn.Chance(30, 256)) return;
    e.turn.Mention(e.target);
    e.Endure();
  }).At(DamageOrder::kFocusItem));
}

}  // namespace pokeround::internal
