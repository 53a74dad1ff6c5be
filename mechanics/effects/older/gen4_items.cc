// How Gen 4's items differ from Gen 5's.

#include "mechanics/effects/older_games.h"

namespace pokeround::internal {
namespace {

using enum Item;

// These go by the species of the moment, so Transform counts.
void DefineSpeciesItems(RulesBuilder& rules) {
  using enum Species;
  const auto orb = [&](Item item, Species family, Type type) {
    rules.Redefine(item, On(kUser, [=](Power& e) {
      e.ScaleIf(e.battle.dex()[e.user.species].base_species == family &&
                    OneOf(e.move.type, {type, Type::kDragon}),
          kFifthMore);
    }).At(PowerOrder::kTypeItem));
  };
  orb(kAdamantOrb, kDialga, Type::kSteel);
  orb(kLustrousOrb, kPalkia, Type::kWater);
  orb(kGriseousOrb, kGiratina, Type::kGhost);
  rules.Redefine(
      kGriseousOrb, Trait::kFixesAbility, On([](BoundItem& e) { e.Fail(); }));
  rules.Redefine(kDeepSeaScale, On([](Defense& e) {
    e.ScaleIf(e.stat == Stat::kSpd && e.target.species == kClamperl, kDouble);
  }).At(StatOrder::kItem));
  rules.Redefine(kDeepSeaTooth, On(kUser, [](Attack& e) {
    e.ScaleIf(e.move.special() && e.user.species == kClamperl, kDouble);
  }).At(StatOrder::kItem));
  rules.Redefine(kThickClub, On(kUser, [](Attack& e) {
    e.ScaleIf(e.move.physical() && OneOf(e.user.species, {kCubone, kMarowak}),
        kDouble);
  }).At(StatOrder::kItem));
  rules.Remove(kLightBall).Define(kLightBall, On(kUser, [](Power& e) {
    e.ScaleIf(e.user.species == kPikachu, kDouble);
  }));
  for (const auto& [item, species] :
      {std::pair(kLuckyPunch, kChansey), std::pair(kStick, kFarfetchd)}) {
    rules.Redefine(item, On(kUser, [species](CriticalStage& e) {
      if (e.user.species != species) return;
      e.stage = 2 + (e.battle.generation() >= 3 ? e.stage : 0);
    }));
  }
  for (int i = 1; i < kCapacityOf<Item>; ++i) {
    if (rules.dex()[static_cast<Item>(i)].plate_type != Type::kNone)
      rules.Remove(static_cast<Item>(i), Hook::kBoundItem);
  }
}

void DefineAccuracyItems(RulesBuilder& rules) {
  rules.Redefine({kBrightPowder, kLaxIncense},
      On([](Accuracy& e) { e.Multiply(9, 10); }).At(Order::kLate));
  rules.Redefine(kWideLens,
      On(kUser, [](Accuracy& e) { e.Multiply(11, 10); }).At(Order::kLater));
  rules.Redefine(kZoomLens, On(kUser, [](Accuracy& e) {
    if (!e.battle.WillMove(e.target)) e.Multiply(6, 5);
  }).At(Order::kLater));
  rules.Redefine(Volatile::kMicleBerry,
      On(kUser, [](Accuracy& e) { e.Multiply(6, 5); }).At(Order::kLatest),
      On(kUser, [](SureHit& e, Battler& self) {
        if (!e.move.Has(kOneHitKo)) e.turn.Remove(self, Volatile::kMicleBerry);
      }));
}

// The lock comes once a move has been made, whenever the item did.
void DefineChoiceItems(RulesBuilder& rules) {
  const std::initializer_list<Effect> items = {
      kChoiceBand, kChoiceScarf, kChoiceSpecs};
  Forget(rules, items, Hook::kStart);
  Forget(rules, items, Hook::kModifyMove);
  rules.Define(items, On(kUser, [](AfterMove& e, Battler& self) {
    if (!self.Has(Volatile::kChoiceLock))
      e.turn.Add(self, Volatile::kChoiceLock);
  }));
  rules.Define(Volatile::kChoiceLock, On([](Start& e, Battler& self) {
    self.volatiles.move(Volatile::kChoiceLock) = self.last_move;
    e.FailIf(self.last_move == Move::kNone);
  }));
}

// It guards against every hit of a move, and is used up after the last.
void DefineFocusSash(RulesBuilder& rules) {
  enum Memory : uint8_t { kIdle, kReady, kSpent };
  rules.Remove(kFocusSash)
      .Define(kFocusSash, On([](TryHit& e, Battler& self) {
        if (!e.on_self() && e.turn.FullHp(self)) self.item_memory = kReady;
      }),
          On([](TakeDamage& e, Battler& self) {
            if (self.item_memory == kIdle || !e.lethal_hit()) return;
            self.item_memory = kSpent;
            e.Endure();
          }),
          On([](AfterHits& e, Battler& self) {
            if (std::exchange(self.item_memory, kIdle) == kSpent)
              e.turn.UseItem(self);
          }),
          On([](TurnStart& e, Battler& self) { self.item_memory = kIdle; }));
}

void DefineLifeOrb(RulesBuilder& rules) {
  const auto pay = [](AfterAttack& e) {
    const Turn::Acting orb(e.turn, kLifeOrb);
    if (std::exchange(e.move.orb_toll, false))
      e.turn.Hurt(e.user, e.user.Part(10), &e.user);
  };
  rules.Remove(kLifeOrb).Define(kLifeOrb, On(kUser, pay),
      On(kUser,
          [](BoostedDamage& e) {
            if (!e.move.Has(kFutureMove)) e.Multiply(13, 10);
          }),
      On(kUser, [](DamageRolled& e) {
        e.move.orb_toll |= !e.target.Has(Volatile::kSubstitute);
      }));
  rules.Define(Move::kFling, On(pay));
}

// The count has no limit but its byte.
void DefineMetronome(RulesBuilder& rules) {
  constexpr Volatile kId = Volatile::kMetronome;
  rules.Remove(kId).Define(kId,
      On(kUser,
          [](TryMove& e, Battler& self) {
            if (!e.turn.Has(self, kMetronome))
              return void(e.turn.Remove(self, kId));
            const bool repeats = std::exchange(self.volatiles.move(kId),
                                     e.move.id) == e.move.id &&
                                 self.result_last_turn == Outcome::kDone;
            self.volatiles.count(kId) =
                repeats ? std::min(245, self.volatiles.count(kId) + 1) : 0;
          })
          .At(Order::kLater),
      On(kUser, [](BoostedDamage& e) {
        if (const int repeats = e.user.volatiles.count(kId))
          e.Multiply(10 + repeats, 10);
      }));
}

// They need a rival move, and only cancel Stall.
void DefineHastening(RulesBuilder& rules) {
  const auto hasten = [](Bracket& e, const Battler& self) {
    const bool rival =
        std::ranges::any_of(e.turn.state().queue, [&](const Action& action) {
          return action.kind == ActionKind::kMove && action.seat != self.seat;
        });
    e.value += rival;
    return rival;
  };
  rules.Redefine(kQuickClaw, On([=](Bracket& e, Battler& self) {
    if (e.turn.Chance(1, 5) && hasten(e, self)) e.turn.Mention(self);
  }).At(Order::kLater));
  // Its memory says that it is to be eaten when its holder moves.
  rules.Redefine(kCustapBerry, On([=](Bracket& e, Battler& self) {
    const int part = self.ability == Ability::kGluttony ? 2 : 4;
    self.item_memory = e.turn.HpAtMost(self, 1, part) && hasten(e, self);
  }).At(Order::kLater),
      On(kUser, [](BeforeMove& e, Battler& self) {
        if (std::exchange(self.item_memory, 0) != 0) e.turn.EatItem(self);
      }).At(BeforeMoveOrder::kExpire));
  rules.Redefine({kFullIncense, kLaggingTail},
      On([](Bracket& e) { e.value = -2; }).At(Order::kEarly));
}

}  // namespace

void DefineGen4Items(RulesBuilder& rules) {
  DefineSpeciesItems(rules);
  DefineAccuracyItems(rules);
  DefineChoiceItems(rules);
  DefineFocusSash(rules);
  DefineLifeOrb(rules);
  DefineMetronome(rules);
  DefineHastening(rules);
  rules.Redefine(kBigRoot, On([](TryHeal& e) {
    if (OneOf<Effect>(e.cause, {Rule::kDrain, Volatile::kLeechSeed,
                                   Volatile::kIngrain, Volatile::kAquaRing})) {
      e.what = e.what * 13 / 10;
    }
  }).At(Order::kEarly));
  rules.Remove(kIronBall, Hook::kEffectiveness);
  rules.Redefine({kKingsRock, kRazorFang}, On(kUser, [](ModifyMove& e) {
    if (e.move.Has(kTakesKingsRock))
      e.move.kings_rock = e.turn.generation() == 2 ? 12 : 10;
  }).At(Order::kLate));
  rules.Redefine(kMentalHerb,
      On([](Flung& e) { e.turn.Remove(e.target, Volatile::kAttract); }),
      On([](Update& e, Battler& self) {
        if (self.Has(Volatile::kAttract) && e.turn.UseItem(self))
          e.turn.Remove(self, Volatile::kAttract);
      }));
  // It looks again once its holder's ability has acted.
  rules.Define(kWhiteHerb, On([](SwitchIn& e, Battler& self) {
    Start start(e.turn, self, &self, kWhiteHerb);
    e.turn.SendTo(self.item, start, self);
  }));
}

}  // namespace pokeround::internal
