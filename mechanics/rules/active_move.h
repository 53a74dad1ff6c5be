// One use of a move: a copy of its data that effects may edit, and what it has
// done so far.

#ifndef POKEROUND_MECHANICS_RULES_ACTIVE_MOVE_H_
#define POKEROUND_MECHANICS_RULES_ACTIVE_MOVE_H_

#include <array>
#include <cstdint>

#include "mechanics/dex/dex.h"
#include "mechanics/rules/effect.h"
#include "mechanics/state/small_list.h"
#include "mechanics/state/state.h"

namespace pokeround {

// The latest hit on one target.
struct HitRecord {
  uint16_t damage = 0;
  int8_t effectiveness = 0;
  bool critical = false;
  bool through_protection = false;  // So it deals a quarter.
  bool shielded =
      false;  // An ability set its effectiveness, for later hits too.
};

struct ActiveMove : MoveData {
  ActiveMove() = default;
  ActiveMove(const Dex& dex, Move move) : MoveData(dex[move]), id(move) {}

  bool is_status() const { return category == Category::kStatus; }
  bool physical() const { return category == Category::kPhysical; }
  bool special() const { return category == Category::kSpecial; }
  bool multi_hit() const { return max_hits != 0; }
  // A Z-Move, a status move with Z-Power, or a Max Move.
  bool powered() const { return Has(kZMove | kMaxMove); }
  bool aims_at_field() const { return target >= MoveTarget::kAll; }
  void Drop(uint64_t dropped) { flags &= ~dropped; }
  HitRecord& on(const Battler& victim) { return records[victim.seat]; }
  const HitRecord& on(const Battler& victim) const {
    return records[victim.seat];
  }

  Move id = Move::kNone;
  Move max_base = Move::kNone;  // What a Max Move was made from.
  Effect origin;                // What called, reflected or forces it.
  Effect retyped_by;            // The ability that changed its type.
  uint16_t memory = 0;          // For the move's own handlers.
  uint16_t total_damage = 0;
  uint8_t hit = 0;        // From 1.
  uint8_t hit_seats = 0;  // A bit for each target that it reached.
  bool aimless = false;   // It has no target: events name the user.
  bool spread = false;
  bool bounced = false;
  bool danced = false;
  bool delayed = false;  // Future Sight, as it lands.
  bool prankster = false;
  bool infiltrates = false;
  bool hits_ghosts = false;
  bool sheer_force = false;
  bool parental_bond = false;
  bool always_same_type = false;
  bool stellar_boosted = false;
  bool self_boosted = false;
  // Before Gen 5.
  bool orb_toll = false;   // A Life Orb has powered a hit.
  uint8_t kings_rock = 0;  // Its own chance to flinch, in percent.
  std::array<HitRecord, kSeats> records;
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_ACTIVE_MOVE_H_
