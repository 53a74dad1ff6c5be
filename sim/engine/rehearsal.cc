// A move in pieces, for calculators that look at each hit.

#include <algorithm>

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
      !Susceptible(user, target, move)) {
    return false;
  }
  RunOwn<BeforeHits>(user, target, move);
  return true;
}

void Engine::StrikeAndSpare(Battler& user, Battler& target, ActiveMove& move) {
  const Acting acting(*this, move.id);
  Victim victim = {&target, -1, Victim::kStruck};
  Strike(user, {&victim, 1}, move);
  for (const Fainting& fainting : fainting_) fainting.mon->hp = 1;
  fainting_.clear();
  RunUpdate();
}

}  // namespace pokeround::internal
