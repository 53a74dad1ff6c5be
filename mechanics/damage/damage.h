// The damage formula. It is pure: random results go in, and what a hit uses up
// comes out. It splits at the roll, so that all 16 rolls share the work.

#ifndef POKEROUND_MECHANICS_DAMAGE_DAMAGE_H_
#define POKEROUND_MECHANICS_DAMAGE_DAMAGE_H_

#include <cstdint>
#include <optional>

#include "mechanics/rules/active_move.h"
#include "mechanics/rules/position.h"
#include "mechanics/rules/trace.h"

namespace pokeround {

inline constexpr int kRolls = 16;  // Gens 1 and 2 have 39.
inline constexpr int kConfusionPower = 40;

// The damage of a move that skips the formula; none for any other.
std::optional<int> DirectDamage(const Position& battle, const Battler& user,
                                const Battler& target, const ActiveMove& move);

// Before the power chain. 0 if the move deals no damage.
int StartingPowerOf(const Position& battle, const Battler& user,
                    const Battler& target, const ActiveMove& move);

int64_t BaseDamage(int level, int power, int attack, int defense,
                   bool wraps_at_32_bits = true);

// A hit, worked out up to its roll.
struct Hit {
  // What is left of the formula.
  enum class Ending : uint8_t {
    kUsual,
    kGen5,             // Its minimum comes ahead of the final chain.
    kRoundedDown,      // Gen 4's cartridges.
    kRoundedDownEven,  // One type halves it before another doubles it.
    kRollAlone,
    kGameBoyRoll,
    kNoRoll,
  };

  int rolls() const;
  // Roll 0 is 100% and roll 15 is 85%. Not capped by the target's HP.
  int Damage(int roll, Trace* trace = nullptr) const;

  int64_t before_roll = 0;
  int power = 0;
  int same_type = 0;  // A modifier; 0 skips the step.
  int effectiveness = 0;
  int final_chain = 0;
  bool burned = false;
  bool through_protection = false;
  bool wraps_at_32_bits = true;

  bool eats_berry = false;      // The target's.
  bool spends_stellar = false;  // The user's boost for this type.
  Ending ending = Ending::kUsual;
};

// The position's move in flight should be `move`. The move's record for the
// target says whether the hit is critical, and gets its effectiveness.
Hit PrepareDamage(const Position& battle, const Battler& user,
                  const Battler& target, ActiveMove& move, int starting_power);

// The hit that a confused Pokémon gives itself.
Hit PrepareConfusionDamage(const Position& battle, const Battler& mon);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_DAMAGE_DAMAGE_H_
