// How Gen 3 differs from Gen 4.

#include "mechanics/effects/older_games.h"

namespace pokeround::internal {
namespace {

constexpr Hindrance kAsleep = {.id = Status::kSleep,
    .at = BeforeMoveOrder::kSleepAndFreeze,
    .counted = true,
    .spares = kUsableAsleep};

// The turns that it has last talked or snored through count again when it comes
// back in.
void DefineSleep(RulesBuilder& rules) {
  rules.Redefine(Status::kSleep,
      On(kUser,
          [](BeforeMove& e, Battler& self) {
            self.sleep_memory = e.move.Has(kUsableAsleep)
                                    ? std::min(7, self.sleep_memory + 1)
                                    : 0;
          })
          .At(BeforeMoveOrder::kSleepAndFreeze),
      Hinders<kAsleep>(), On([](SwitchIn& e, Battler& self) {
        self.status_count += self.sleep_memory;
        self.sleep_memory = 0;
      }));
}

// It takes any hit of its category, and Hidden Power counts as physical.
void DefineCounter(RulesBuilder& rules, Volatile waiting, Category returned) {
  rules.Remove(waiting, Hook::kDamagingHit)
      .Define(waiting, On([=](TakeDamage& e, Battler& self) {
        if (e.move == nullptr || !e.by_foe()) return;
        const Category category = e.move->id == Move::kHiddenPower
                                      ? Category::kPhysical
                                      : e.move->category;
        if (category != returned) return;
        self.volatiles.count(waiting) = 1 + SeatOf(*e.source);
        self.volatiles.amount(waiting) = 2 * e.loss();
      }).At(DamageOrder::kBide))
      .Redefine(waiting, On(kUser, [=](Redirect& e, Battler& self) {
        if (self.volatiles.count(waiting) != 0)
          e.To(e.turn.state().at(self.volatiles.count(waiting) - 1));
      }).At(Order::kLate));
}

// It draws moves to its user's place, whoever stands there by then.
void DefineFollowMe(RulesBuilder& rules) {
  rules.Remove(Volatile::kFollowMe, Hook::kRedirect)
      .Define(Volatile::kFollowMe, On([](Start& e, Battler& self) {
        MarksOf(e.turn, self).Add(SeatMark::kFollowMe);
      }));
  rules.Define(Rule::kHouseRule, On([](Redirect& e) {
    for (const int location : {1, 2}) {
      Battler& place = e.turn.AtLocation(e.user, location);
      if (MarksOf(e.turn, place).Has(SeatMark::kFollowMe) && place.has_hp() &&
          e.turn.CanAim(e.user, location, e.move.target)) {
        return e.To(place);
      }
    }
  }).At(Order::kEarly));
}

bool BarredFromMirrorMove(Move move) {
  using enum Move;
  return OneOf(
      move, {kCurse, kDoomDesire, kFocusPunch, kFutureSight, kMimic, kPsychUp,
                kRolePlay, kSketch, kSpitUp, kTaunt, kTeeterDance, kTransform});
}

void DefineMoves(RulesBuilder& rules) {
  using enum Move;
  DefineCounter(rules, Volatile::kCounter, Category::kPhysical);
  DefineCounter(rules, Volatile::kMirrorCoat, Category::kSpecial);
  DefineReturningMirrorMove(rules, BarredFromMirrorMove);
  rules.Remove(kBlizzard, Hook::kModifyMove);
  rules.Redefine(kBrickBreak,
      On([](CheckHit& e) { ClearScreens(e.turn, 1 - e.user.side()); }));
  // Showdown doubles it both before and after each hit.
  rules.Redefine(kFuryCutter, On([](BeforeDamage& e) {
    if (!e.user.Has(Volatile::kFuryCutter))
      e.turn.Add(e.user, Volatile::kFuryCutter);
  }),
      On([](Apply& e) { e.turn.Add(e.user, Volatile::kFuryCutter); }));
  rules.Define({kHiddenPower, kWeatherBall},
      On([](ModifyMove& e) { e.move.category = CategoryOfType(e.move.type); }));
  rules.Redefine(kSpite, On([](Apply& e) {
    const Move move = e.target.last_move;
    const int lost = e.turn.SpendPp(e.target, move, 2 + e.turn.Pick(4));
    e.FailIf(lost == 0);
    if (lost != 0) e.turn.Mention(e.target, nullptr, move, lost);
  }));
  constexpr Volatile kStock = Volatile::kStockpile;
  rules.Remove(kStock, Hook::kEnd)
      .Redefine(kStock,
          On([](Start& e, Battler& self) { self.volatiles.count(kStock) = 1; }),
          On([](Restart& e, Battler& self) {
            if (self.volatiles.count(kStock) % 4 == 3) return e.Fail();
            ++self.volatiles.count(kStock);
          }));
}

void DefineConditions(RulesBuilder& rules) {
  rules.Redefine(Status::kFreeze, On([](DamagingHit& e) {
    if (e.turn.dex()[e.move.id].type == Type::kFire) e.turn.Cure(e.target);
  }));
  rules.Remove(Weather::kSand, Hook::kDefense);
  rules.Remove(Volatile::kIngrain, Trait::kGrounded);
  DefineDrawnEncore(rules, 3, 6);
  DefineDrawnDisable(rules, 2, 5);
  rules.Reschedule(Volatile::kDisable, 0);
  rules.Remove(Volatile::kTaunt, Hook::kStart)
      .Define(Volatile::kTaunt, Lasts(2))
      .Reschedule(
          Volatile::kTaunt, static_cast<int>(Gen4EndOfTurnOrder::kTaunt))
      .Reorder(Volatile::kTaunt, Hook::kBeforeMove, 0);
  rules.Redefine(Volatile::kUproar, LastsBetween(Volatile::kUproar, 2, 5));
  if (rules.generation() < 3) return;
  DefineSleep(rules);
  DefineFollowMe(rules);
}

// Its memory says that it loafs this turn, whatever a recharge has spared it.
void DefineTruant(RulesBuilder& rules) {
  const auto set = [](Turn& turn, Battler& self, bool loafs) {
    self.ability_memory = loafs;
    loafs ? turn.Add(self, Volatile::kTruant)
          : turn.Remove(self, Volatile::kTruant);
  };
  rules.Redefine(Ability::kTruant, On([=](SwitchIn& e, Battler& self) {
    set(e.turn, self, e.turn.state().turn != 0);
  }),
      On([=](EndOfTurn& e, Battler& self) {
        set(e.turn, self, self.ability_memory == 0);
      }).At(EndOfTurnOrder::kFieldTimers));
}

void DefineAbilities(RulesBuilder& rules) {
  using enum Ability;
  DefineContactAnswers(rules, {1, 3}, {1, 10});
  DefineTruant(rules);
  rules.Remove(kPressure, Trait::kAnnounced);
  rules.Redefine(kHustle, On(kUser, [](Accuracy& e) {
    e.ScaleIf(e.move.type != Type::kTypeless &&
                  CategoryOfType(e.move.type) == Category::kPhysical,
        3277);
  }).At(Order::kEarly));
  rules.Redefine(kLightningRod, On(kUsersFoes, [](Redirect& e, Battler& self) {
    if (e.turn.dex()[e.move.id].type == Type::kElectric &&
        e.turn.CanAim(e.user, e.user.LocationOf(self), e.move.target)) {
      e.To(self);
    }
  }));
  rules.Redefine(kMagnetPull, On(kAnyone, [](Trap& e, const Battler& self) {
    e.TrapIf(&e.target != &self && e.battle.HasType(e.target, Type::kSteel));
  }));
  rules.Redefine(
      kShadowTag, On(kTargetsFoes, [](Trap& e) { e.trapped = true; }));
  rules.Remove(kRainDish).Define(kRainDish, On([](EndOfTurn& e, Battler& self) {
    if (e.turn.InRain(self)) e.turn.Heal(self, self.Part(16));
  }).At(Gen4EndOfTurnOrder::kAbilities));
  rules.Redefine(kRockHead, On([](TakeDamage& e) {
    e.FailIf(e.cause == Rule::kRecoil && e.turn.move()->id != Move::kStruggle);
  }));
  rules.Redefine(kVoltAbsorb, On([](TryHit& e) {
    if (e.on_self() || e.move.type != Type::kElectric ||
        e.move.id == Move::kThunderWave)
      return;
    e.turn.Heal(e.target, e.target.Part(4), &e.user);
    BeImmune(e);
  }));
}

// They wait for the end of the turn.
void DefineBerries(
    RulesBuilder& rules, int part, std::initializer_list<Effect> berries) {
  Forget(rules, berries, Hook::kUpdate);
  rules.Define(berries, On([=](EndOfTurn& e, Battler& self) {
    if (e.turn.HpAtMost(self, 1, part)) e.turn.EatItem(self);
  }).At(Gen4EndOfTurnOrder::kItems));
}

void DefineItems(RulesBuilder& rules) {
  using enum Item;
  DefineBerries(rules, 2,
      {kAguavBerry, kFigyBerry, kIapapaBerry, kMagoBerry, kOranBerry,
          kSitrusBerry, kWikiBerry});
  DefineBerries(rules, 4,
      {kApicotBerry, kGanlonBerry, kLansatBerry, kLiechiBerry, kPetayaBerry,
          kSalacBerry, kStarfBerry});
  rules.Redefine(
      kSitrusBerry, On([](Eat& e, Battler& self) { e.turn.Heal(self, 30); }));
  rules.Remove(kBerryJuice)
      .Define(kBerryJuice, On([](EndOfTurn& e, Battler& self) {
        if (e.turn.HpAtMost(self, 1, 2) && e.turn.UseItem(self))
          e.turn.Heal(self, 20);
      }).At(Gen4EndOfTurnOrder::kItems));
  rules.Remove(kEnigmaBerry).Define(kEnigmaBerry);
  const auto raise_stat = [&](Item item, Type type, int modifier) {
    rules.Remove(item).Define(item, On(kUser, [=](Attack& e) {
      e.ScaleIf(e.move.type == type, modifier);
    }).At(StatOrder::kItem));
  };
  for (const auto& [item, type] : OlderTypeItems())
    raise_stat(item, type, kTenthMore);
  raise_stat(kSeaIncense, Type::kWater, 4300);
  rules.Redefine(kLaxIncense,
      On([](Accuracy& e) { e.Multiply(19, 20); }).At(Order::kLate));
  rules.Remove(kLightBall).Define(kLightBall, On(kUser, [](Attack& e) {
    e.ScaleIf(e.move.special() && e.user.species == Species::kPikachu, kDouble);
  }).At(StatOrder::kItem));
  rules.Remove(kQuickClaw).Define(kQuickClaw);  // See Field::quick_claws.
}

}  // namespace

std::span<const std::pair<Item, Type>> OlderTypeItems() {
  using enum Type;
  static constexpr std::pair<Item, Type> kItems[] = {
      {Item::kBlackBelt, kFighting}, {Item::kBlackGlasses, kDark},
      {Item::kCharcoal, kFire}, {Item::kDragonFang, kDragon},
      {Item::kHardStone, kRock}, {Item::kMagnet, kElectric},
      {Item::kMetalCoat, kSteel}, {Item::kMiracleSeed, kGrass},
      {Item::kMysticWater, kWater}, {Item::kNeverMeltIce, kIce},
      {Item::kPinkBow, kNormal}, {Item::kPoisonBarb, kPoison},
      {Item::kPolkadotBow, kNormal}, {Item::kSharpBeak, kFlying},
      {Item::kSilkScarf, kNormal}, {Item::kSilverPowder, kBug},
      {Item::kSoftSand, kGround}, {Item::kSpellTag, kGhost},
      {Item::kTwistedSpoon, kPsychic}};
  return kItems;
}

void DefineGen3(RulesBuilder& rules) {
  DefineMoves(rules);
  DefineConditions(rules);
  DefineAbilities(rules);
  DefineItems(rules);
}

}  // namespace pokeround::internal
