// The timed conditions of a side.

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

void DefineScreen(RulesBuilder& rules, SideCondition screen) {
  rules.Define(screen, Lasts(5, EndOfTurnOrder::kSideTimers), On([=](Start& e) {
    if (e.turn.Has(*e.source, Item::kLightClay))
      e.turn.side(e.target).conditions[screen] = 8;
  }),
      On([=](FinalDamage& e) {
        const SideCondition plain = e.move.physical()
                                        ? SideCondition::kReflect
                                        : SideCondition::kLightScreen;
        const bool applies =
            screen == SideCondition::kAuroraVeil
                ? !e.battle.side(e.target).conditions.Has(plain)
                : screen == plain;
        if (!applies || &e.user == &e.target || e.hit().critical ||
            e.move.infiltrates) {
          return;
        }
        const int two_thirds = e.battle.generation() == 5 ? 2703 : 2732;
        e.Scale(e.battle.rules().settings().battle_royal || e.battle.doubles()
                    ? two_thirds
                    : kHalf);
      }));
}

}  // namespace

void DefineScreens(RulesBuilder& rules) {
  rules.Define(Item::kLightClay);
  for (SideCondition screen : {SideCondition::kReflect,
           SideCondition::kLightScreen, SideCondition::kAuroraVeil}) {
    DefineScreen(rules, screen);
  }
  rules.Define(
      Move::kAuroraVeil, On([](Try& e) { e.FailIf(!e.turn.InSnowOrHail()); }));
  rules.Define({Move::kBrickBreak, Move::kPsychicFangs, Move::kRagingBull},
      On([](CheckHit& e) { ClearScreens(e.turn, e.target.side()); }));

  rules.Define(SideCondition::kTailwind, Lasts(4, EndOfTurnOrder::kSideTimers),
      On([](Speed& e) { e.Scale(kDouble); }));
  rules.Define(SideCondition::kLuckyChant,
      Lasts(5, EndOfTurnOrder::kSideTimers), On([](MayCrit& e) { e.Fail(); }));
  rules.Define(SideCondition::kMist, Lasts(5, EndOfTurnOrder::kSideTimers),
      On([](TryBoost& e) {
        if (e.by_other() && !Infiltrates(e)) PreventDrops(e);
      }));
  rules.Define(SideCondition::kSafeguard, Lasts(5, EndOfTurnOrder::kSideTimers),
      On([](TryStatus& e) {
        e.FailIf(e.by_other() && e.cause != Volatile::kYawn && !Infiltrates(e));
      }),
      On([](TryVolatile& e) {
        e.FailIf(OneOf(e.what, {Volatile::kConfusion, Volatile::kYawn}) &&
                 e.by_other() && !Infiltrates(e));
      }));
  rules.Define(Move::kCourtChange, On([](Apply& e) {
    bool any = false;
    for (const Side& side : e.turn.state().sides) {
      side.conditions.set.ForEach([&](SideCondition id) {
        any |= !e.turn.rules()[id].traits.Has(Trait::kProtects);
      });
    }
    e.FailIf(!any);
    if (any) e.turn.SwapCourts();
  }));
}

}  // namespace pokeround::internal
