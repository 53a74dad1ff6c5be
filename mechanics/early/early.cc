#include "mechanics/early/early.h"

#include <algorithm>
#include <cstdint>

#include "sim/calc/rehearsal.h"

namespace pokeround {

using calc::internal::Rehearsal;

int EarlyHit::Damage(int roll, Trace* trace) const {
  if (immune) return 0;
  return formula ? formula->Damage(roll, trace) : before_roll;
}

ActiveMove ResolveEarlyMove(const Position& battle, const Battler& user,
                            const Battler& target, Move move) {
  Rehearsal rehearsal(battle.rules(), battle.state(),
                      {.move = move, .user = user.seat, .target = target.seat});
  rehearsal.Reach();
  ActiveMove resolved = rehearsal.move();
  resolved.hit = 1;
  resolved.power = StartingPowerOf(battle, user, target, resolved);
  return resolved;
}

absl::StatusOr<EarlyHit> PrepareEarlyDamage(const Position& battle,
                                            const Battler& user,
                                            const Battler& target,
                                            const ActiveMove& move, int power) {
  Rehearsal rehearsal(battle.rules(), battle.state(),
                      {.move = move.id,
                       .user = user.seat,
                       .target = target.seat,
                       .critical = move.on(target).critical,
                       .power = power});
  Rehearsal::Sighting seen;
  if (rehearsal.Reach()) {
    // Only Triple Kick's hits differ by their number.
    const int earlier = move.id == Move::kTripleKick ? move.hit - 1 : 0;
    for (int hit = 0; hit < earlier; ++hit) rehearsal.Strike();
    seen = rehearsal.Strike(battle.trace());
  }
  if (!seen.hit) {
    const int direct = std::max(0, seen.direct.value_or(0));
    return EarlyHit{.before_roll = direct,
                    .immune = direct == 0,
                    .stopped_by = rehearsal.stopped_by()};
  }
  return EarlyHit{.before_roll = static_cast<int>(seen.hit->before_roll),
                  .rolls = seen.hit->rolls(),
                  .top_roll = battle.generation() <= 2 ? 255 : 100,
                  .power = seen.hit->power,
                  .effectiveness = seen.hit->effectiveness,
                  .critical = seen.critical,
                  .eats_berry = seen.hit->eats_berry,
                  .formula = seen.hit};
}

}  // namespace pokeround
