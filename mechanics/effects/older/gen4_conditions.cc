// How Gen 4's statuses, conditions and order of events differ from Gen 5's.

#include "mechanics/effects/older_games.h"

namespace pokeround::internal {
namespace {

using enum Gen4EndOfTurnOrder;

constexpr Hindrance kFrozen = {.id = Status::kFreeze,
    .at = BeforeMoveOrder::kSleepAndFreeze,
    .wears_off = {1, 5},
    .spares = kDefrosts};
constexpr Hindrance kParalysed = {.id = Status::kParalysis,
    .at = BeforeMoveOrder::kParalysis,
    .bypassed =
        [](const BeforeMove& e) {
          return e.turn.Has(e.user, Ability::kMagicGuard);
        },
    .strikes = {1, 4}};

void OrderTheEndOfTurn(RulesBuilder& rules) {
  using Side = SideCondition;
  using V = Volatile;
  Reschedule(rules,
      {Side::kLightScreen, Side::kLuckyChant, Side::kMist, Side::kReflect,
          Side::kSafeguard, Side::kTailwind},
      kSideTimers);
  Reschedule(rules, {SlotCondition::kWish}, kWish);
  Reschedule(rules,
      {Weather::kHail, Weather::kRain, Weather::kSand, Weather::kSun},
      kWeather);
  Reschedule(rules, {Ability::kShedSkin, Ability::kSpeedBoost}, kAbilities);
  Reschedule(rules, {Item::kBlackSludge, Item::kLeftovers}, kItems);
  Reschedule(rules, {Status::kBurn, Status::kPoison, Status::kToxic}, kStatus);
  Reschedule(
      rules, {Item::kFlameOrb, Item::kStickyBarb, Item::kToxicOrb}, kOrbs);
  constexpr std::pair<Effect, Gen4EndOfTurnOrder> kOthers[] = {
      {FieldCondition::kGravity, kGravity}, {V::kIngrain, kIngrain},
      {V::kAquaRing, kAquaRing}, {V::kLeechSeed, kLeechSeed},
      {V::kNightmare, kNightmare}, {V::kCurse, kCurse},
      {V::kPartiallyTrapped, kBinding}, {Ability::kBadDreams, kBadDreams},
      {V::kUproar, kUproar}, {V::kDisable, kDisable}, {V::kEncore, kEncore},
      {V::kTaunt, kTaunt}, {V::kMagnetRise, kMagnetRise},
      {V::kHealBlock, kHealBlock}, {V::kEmbargo, kEmbargo}, {V::kYawn, kYawn},
      {SlotCondition::kFutureMove, kFutureMove}, {V::kPerishSong, kPerishSong},
      {FieldCondition::kTrickRoom, kTrickRoom}};
  for (const auto& [effect, rank] : kOthers) Reschedule(rules, {effect}, rank);
}

// Hazards, then wishes, and then the ability and the item, whatever they are.
void OrderEntry(RulesBuilder& rules) {
  const auto place = [&](Effect effect, Order rank) {
    rules.Reorder(effect, Hook::kSwitchIn, static_cast<int>(rank));
  };
  kHazards.ForEach([&](SideCondition id) { place(id, Order::kFirst); });
  for (const Ability id : {Ability::kFlowerGift, Ability::kForecast})
    place(id, Order::kUsual);
  place(Item::kWhiteHerb, Order::kEarly);
  place(SlotCondition::kHealingWish, Order::kEarlier);
  place(SlotCondition::kLunarDance, Order::kEarlier);
}

void DefineScreen(RulesBuilder& rules, SideCondition id, Category stopped) {
  rules.Remove(id, Hook::kFinalDamage).Define(id, On([=](ScreenedDamage& e) {
    e.ScaleIf(
        e.move.category == stopped && &e.user != &e.target && !e.hit().critical,
        e.battle.Ally(e.target) != nullptr ? kOne * 2 / 3 : kHalf);
  }));
}

void DefineWishes(RulesBuilder& rules) {
  rules.Remove(SlotCondition::kWish, Hook::kStart)
      .Redefine(SlotCondition::kWish, On([](End& e, Battler& self) {
        e.turn.Heal(self, self.Part(2), &self);
      }));
  // The replacement comes at once, and another if hazards fell that one.
  rules.Define({Move::kHealingWish, Move::kLunarDance},
      On([](AfterMove& e) { e.user.exit = Exit::kForced; }));
  for (const SlotCondition wish :
      {SlotCondition::kHealingWish, SlotCondition::kLunarDance}) {
    rules.Define(wish, Lasts(1), On([](SwitchIn& e, Battler& self) {
      if (self.has_hp()) self.last_move = e.turn.field().last_move;
      if (!self.has_hp()) self.exit = Exit::kForced;
    }));
  }
}

void DefineDurations(RulesBuilder& rules) {
  rules.Define(SideCondition::kTailwind, Lasts(3));
  rules.Redefine(Volatile::kTaunt, LastsBetween(Volatile::kTaunt, 3, 5));
  rules.Define(Volatile::kUproar, LastsBetween(Volatile::kUproar, 3, 6));
  constexpr Volatile kBound = Volatile::kPartiallyTrapped;
  rules.Redefine(kBound, On([](Start& e, Battler& self) {
    self.volatiles.turns(kBound) =
        e.turn.Has(*e.source, Item::kGripClaw) ? 6 : 3 + e.turn.PickTurns(4);
  }));
  DefineDrawnEncore(rules, 4, 8);
  DefineDrawnDisable(rules, 4, 7);
}

// Takes the holder's last move for a subject, if that has PP left.
bool Subject(Battler& mon, Volatile id, Move move) {
  mon.volatiles.move(id) = move;
  return mon.PpOf(move) != 0;
}

}  // namespace

void DefineDrawnEncore(RulesBuilder& rules, int least, int most) {
  constexpr Volatile kId = Volatile::kEncore;
  rules.Redefine(kId, On([](Start& e, Battler& self) {
    const Move move = e.turn.generation() == 2
                          ? e.turn.state().older.moves[self.seat]
                          : self.last_move;
    if (!Subject(self, kId, move) || e.turn.dex()[move].Has(kNoEncore))
      return e.Fail();
    // In the games before, it lies in wait for nobody.
    if (move == Move::kPursuit && e.turn.generation() == 4)
      e.turn.Add(self, Volatile::kPursuit);
  }),
      LastsBetween(kId, least, most));
}

void DefineDrawnDisable(RulesBuilder& rules, int least, int most) {
  constexpr Volatile kId = Volatile::kDisable;
  rules.Redefine(
      kId, LastsBetween(kId, least, most), On([](Start& e, Battler& self) {
        self.volatiles.turns(kId) += !e.turn.WillMove(self);
        e.FailIf(!Subject(self, kId, self.last_move));
      }));
}

void DefineGen4Conditions(RulesBuilder& rules) {
  rules.Redefine(Status::kSleep, FallsAsleep());
  rules.Redefine(Status::kFreeze, Hinders<kFrozen>());
  rules.Redefine(Status::kParalysis, Hinders<kParalysed>(),
      On([](Speed& e, const Battler& self) {
        e.ScaleIf(!e.battle.Has(self, Trait::kIgnoresParalysis), kQuarter);
      }).At(Order::kLast));
  rules.Remove(Volatile::kTrapped, Trait::kNotPassed);
  rules.Remove(Volatile::kLockOn, Trait::kNotPassed);
  rules.Remove(Volatile::kLockedMove, Hook::kAfterMove);
  rules.Define(Volatile::kBide, On([](AfterStatus& e, Battler& self) {
    if (OneOf(e.what, {Status::kSleep, Status::kFreeze}))
      e.turn.Remove(self, Volatile::kBide);
  }).Since(4));
  rules.Redefine(Volatile::kHealBlock, On([](TryHeal& e) {
    e.FailIf(OneOf<Effect>(
        e.cause, {Rule::kDrain, Volatile::kLeechSeed, SlotCondition::kWish}));
  }));
  rules.Define(Volatile::kSubstitute, On([](End& e, Battler& self) {
    if (e.turn.generation() == 4) {
      MarksOf(e.turn, self)
          .Set(SeatMark::kBrokenSubstitute,
              e.turn.move() != nullptr && e.turn.move()->id == Move::kUTurn);
    }
  }));
  rules.Define(SideCondition::kToxicSpikes, On([](TryStatus& e) {
    e.FailIf(e.cause == SideCondition::kToxicSpikes &&
             (e.target.Has(Volatile::kSubstitute) ||
                 e.turn.Has(e.target, Ability::kMagicGuard)));
  }));
  rules.Remove(Volatile::kMeFirst, Hook::kPower)
      .Define(Volatile::kMeFirst,
          On(kUser, [](BoostedDamage& e) { e.Multiply(3, 2); }));
  DefineScreen(rules, SideCondition::kReflect, Category::kPhysical);
  DefineScreen(rules, SideCondition::kLightScreen, Category::kSpecial);
  DefineWishes(rules);
  DefineDurations(rules);
  OrderTheEndOfTurn(rules);
  OrderEntry(rules);
}

}  // namespace pokeround::internal
