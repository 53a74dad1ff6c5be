// A hit of Gens 1 to 4, for programs that were written against this header. It
// forwards to the engine: new code calls sim/calc/damage.h, in any game.

#ifndef POKEROUND_MECHANICS_EARLY_EARLY_H_
#define POKEROUND_MECHANICS_EARLY_EARLY_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "mechanics/damage/damage.h"
#include "mechanics/rules/active_move.h"
#include "mechanics/rules/position.h"
#include "mechanics/rules/trace.h"
#include "mechanics/state/small_list.h"

namespace pokeround {

inline constexpr int kLastEarlyGeneration = 4;

// A hit, worked out up to its roll.
struct EarlyHit {
  struct Factor {
    Step step;
    Effect source;
    int num, den;
  };

  // Roll 0 is the highest. Not capped by the target's HP.
  int Damage(int roll, Trace* trace = nullptr) const;

  int before_roll = 0;
  int rolls = 1;       // 39 in Gens 1 and 2, then 16; 1 if nothing is rolled.
  int top_roll = 100;  // Roll r is (top_roll - r) / top_roll.
  SmallList<Factor, 8> after_roll;  // Stays empty: Damage() traces the steps.
  int power = 0;                    // 0 if the move skips the formula.
  int effectiveness = 0;
  bool critical = false;
  bool eats_berry = false;  // The target's.
  bool immune = false;
  Effect stopped_by;  // What makes the target immune, unless its types do.
  std::optional<Hit> formula;
};

// The move with the type, category, power and hits that it has for this user.
ActiveMove ResolveEarlyMove(const Position& battle, const Battler& user,
                            const Battler& target, Move move);

// Hit number `move.hit`, critical if the move's record for the target says so.
// `power` replaces the move's own unless it is 0.
absl::StatusOr<EarlyHit> PrepareEarlyDamage(const Position& battle,
                                            const Battler& user,
                                            const Battler& target,
                                            const ActiveMove& move,
                                            int power = 0);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_EARLY_EARLY_H_
