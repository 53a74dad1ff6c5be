// Abilities that work on items.

#include <cstdint>
#include <utility>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Ability;

bool IsBerry(const Position& battle, Effect effect) {
  return effect.Is(EffectKind::kItem) &&
         battle.dex()[effect.as<Item>()].is_berry;
}

// Its memory is the berry, and above it the ends of turn until it comes up.
void DefineCudChew(RulesBuilder& rules) {
  constexpr uint32_t kTurn = 1 << 16;
  rules.Define(kCudChew, On([](ItemEaten& e, Battler& self) {
    if (e.cause != Move::kBugBite && e.cause != Move::kPluck) {
      self.ability_memory = static_cast<uint32_t>(e.what) +
                            (e.turn.state().queue.empty() ? kTurn : 2 * kTurn);
    }
  }),
      On([](EndOfTurn& e, Battler& self) {
        if (self.ability_memory < kTurn || !self.has_hp() ||
            (self.ability_memory -= kTurn) >= kTurn) {
          return;
        }
        if (self.ability_memory < kCapacityOf<Item>) {
          const auto berry = static_cast<Item>(self.ability_memory);
          e.turn.Mention(self, nullptr, berry);
          e.turn.Feed(self, berry, nullptr);
        }
        self.ability_memory = 0;
      }).At(EndOfTurnOrder::kLateEffects));
}

// Its memory says that the last berry was one that weakens a hit.
void DefineRipen(RulesBuilder& rules) {
  rules.Define(kRipen, On([](TryHeal& e) {
    if (IsBerry(e.turn, e.cause)) e.Scale(kDouble);
  }),
      On([](ChangeBoost& e) {
        if (IsBerry(e.turn, e.cause))
          ForEachStage([&](Stat stat) { e.what[stat] *= 2; });
      }),
      On([](ItemEaten& e, Battler& self) {
        self.ability_memory = e.turn.Handles(e.what, Hook::kFinalDamage);
      }),
      On([](FinalDamage& e) {
        e.ScaleIf(e.eats_berry || e.target.ability_memory != 0, kHalf);
      }).At(Order::kLate),
      On([](DamageRolled& e, Battler& self) { self.ability_memory = 0; }));
}

void DefineThieves(RulesBuilder& rules) {
  rules.Define(kMagician, On(kUser, [](AfterAttack& e, Battler& self) {
    if (self.exit == Exit::kForced || self.item != Item::kNone ||
        self.Has(Volatile::kGem) || e.move.id == Move::kFling ||
        e.move.is_status()) {
      return;
    }
    Battlers marks;
    for (int seat = 0; seat < kSeats; ++seat) {
      Battler& mon = e.turn.state().at(seat);
      if ((e.move.hit_seats >> seat & 1) != 0 && mon.item != Item::kNone)
        marks.push_back(&mon);
    }
    e.turn.SortBySpeed(marks);
    for (Battler* mark : marks) {
      if (HandOver(e.turn, *mark, self, self, false)) return;
    }
  }));
  rules.Define(kPickpocket, On([](AfterHits& e, Battler& self) {
    const bool leaving = self.exit != Exit::kNone ||
                         self.Is(Flag::kBeingDragged) ||
                         e.user.exit == Exit::kForced;
    if (!e.on_self() && e.move.Has(kContact) && self.item == Item::kNone &&
        !leaving) {
      HandOver(e.turn, e.user, self, self, false);
    }
  }));
  rules.Define(kPickup, On([](EndOfTurn& e, Battler& self) {
    Battlers users = e.turn.Actives();
    users.KeepIf([&](Battler* mon) {
      return mon != &self && mon->last_item != Item::kNone &&
             mon->Is(Flag::kUsedItemThisTurn);
    });
    if (self.item == Item::kNone && !users.empty()) {
      e.turn.GiveItem(
          self, std::exchange(
                    users[e.turn.Pick(users.size())]->last_item, Item::kNone));
    }
  }).At(EndOfTurnOrder::kLateEffects));
}

}  // namespace

void DefineItemAbilities(RulesBuilder& rules) {
  DefineCudChew(rules);
  DefineRipen(rules);
  DefineThieves(rules);
  rules.Define(kKlutz, Trait::kSuppressesOwnItem);
  rules.Define(kCheekPouch,
      On([](ItemEaten& e, Battler& self) { e.turn.Heal(self, self.Part(3)); }));
  // Its memory says that it has yet to recover from Neutralizing Gas.
  rules.Define(kGluttony, On([](Start& e, Battler& self) {
    self.ability_memory = e.cause == kNeutralizingGas;
  }),
      On([](TakeDamage& e, Battler& self) { self.ability_memory = 0; }));
  rules.Define(kStickyHold, On([](KeepItem& e, const Battler& self) {
    const bool knocked =
        e.battle.move() != nullptr && e.battle.move()->id == Move::kKnockOff;
    e.FailIf(self.has_hp() && self.item != Item::kStickyBarb &&
             (&e.user != &self || knocked));
  }));
  rules.Define(kHarvest, On([](EndOfTurn& e, Battler& self) {
    if (!self.has_hp() || self.item != Item::kNone ||
        !e.turn.dex()[self.last_item].is_berry) {
      return;
    }
    if (OneOf(e.turn.weather(), {Weather::kSun, Weather::kHarshSun}) ||
        e.turn.Chance(1, 2)) {
      Regrow(e.turn, self);
    }
  }).At(EndOfTurnOrder::kLateEffects));
  rules.Define(kSymbiosis, On(kTargetsSide, [](ItemUsed& e, Battler& self) {
    if (e.target.exit == Exit::kNone) HandOver(e.turn, self, e.target, self);
  }));
}

}  // namespace pokeround::internal
