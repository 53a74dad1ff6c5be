// The clauses that change play.

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {

void DefineFreezeClause(RulesBuilder& rules) {
  rules.Define(Rule::kHouseRule, On([](TryStatus& e) {
    if (e.what != Status::kFreeze || !e.by_foe()) return;
    const Side& side = e.turn.side(e.target);
    for (int i = 0; i < side.size; ++i)
      e.FailIf(side.at(i).status == Status::kFreeze);
  }));
}

void DefineSleepClause(RulesBuilder& rules) {
  rules.Define(Rule::kSleepClause, On([](TryStatus& e) {
    if (e.what != Status::kSleep || !e.by_foe()) return;
    const Side& side = e.turn.side(e.target);
    for (int i = 0; i < side.size; ++i)
      e.FailIf(side.at(i).has_hp() && side.at(i).Is(Mark::kSleptByFoe));
  }));
}

}  // namespace pokeround::internal
