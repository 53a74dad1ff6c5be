// A move and an entry in pieces, for calculators and written positions.

#include <algorithm>

#include "mechanics/damage/matchup.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {

bool Engine::Approach(Battler& user, Battler& target, ActiveMove& move,
                      bool own_conditions) {
  const Acting acting(*this, move.id);
  // A move that has to charge does so, and then goes on.
  if (move.Has(kCharges) &&
      RunOwn<TryMove>(user, target, move) != Outcome::kDone) {
    RunOwn<TryMove>(user, target, move);
  }
  if (Run<TryMove>(user, target, move) != Outcome::kDone) return false;
  if (move.Has(kFaintsUser)) KnockOut(user);
  if (own_conditions && RunOwn<Try>(user, target, move) == Outcome::kFailed) {
    Report(EventKind::kFail, &user);
    return false;
  }
  if (!InReach(user, target, move) ||
      Run<TryHit>(user, target, move) != Outcome::kDone ||
      Immune(target,
             ImmuneToMove(*this, target, move) || Exempt(user, target, move))) {
    return false;
  }
  RunOwn<BeforeHits>(user, target, move);
  return true;
}

void Engine::StrikeAndSpare(Battler& user, Battler& target, ActiveMove& move) {
  const Acting acting(*this, move.id);
  Victim victim = {&target};
  HitOne(user, victim, move);
  for (const Fainting& fainting : fainting_) fainting.mon->hp = 1;
  fainting_.clear();
  RunUpdate();
}

void Engine::RunStandingEffects(Battler& mon) {
  const auto run = [&](auto effect) {
    if (Has(mon, effect) && rules_[effect].traits.Has(Trait::kStanding))
      Tell<SwitchIn>(effect, mon);
  };
  if (mon.ability_memory == 0) run(mon.ability);
  run(mon.item);
}

void Engine::EnterAlone(Battler& mon) {
  const bool tera = mon.Is(Mark::kTerastallized);
  mon.marks.Remove(Mark::kTerastallized);
  Tell<BattleStart>(mon.species, mon);
  mon.ability = mon.base_ability;
  Refresh(mon);
  Tell<Entering>(mon.species, mon);
  if (Has(mon, mon.ability)) Tell<SwitchIn>(mon.ability, mon);
  if (Has(mon, mon.item)) Tell<SwitchIn>(mon.item, mon);
  if (tera) GoTera(mon);
}

}  // namespace pokeround::internal
