// The targets of a move, with what its latest hit has done to each.

#ifndef POKEROUND_SIM_ENGINE_VICTIMS_H_
#define POKEROUND_SIM_ENGINE_VICTIMS_H_

#include <algorithm>
#include <cstdint>

#include "mechanics/rules/position.h"

namespace pokeround::internal {

struct Victim {
  enum Fate : uint8_t { kStruck, kSubstitute, kSpared, kFailed };

  bool reached() const { return fate <= kSubstitute; }
  bool damaged() const { return fate == kStruck && damage >= 0; }

  Battler* mon;
  int damage = -1;  // Negative if the hit dealt none, not even 0.
  Fate fate = kStruck;
};

// The two have one interface. With this one the compiler knows every loop's
// length.
class OneVictim {
 public:
  static constexpr bool kSeveral = false;

  explicit OneVictim(Battler& target) : victim_{&target} {}

  static constexpr int size() { return 1; }
  Victim* begin() { return &victim_; }
  Victim* end() { return begin() + 1; }
  const Victim* begin() const { return &victim_; }
  const Victim* end() const { return begin() + 1; }
  // False if none is left, after which it is of no use.
  template <typename Test>
  bool KeepIf(Test test) {
    return test(victim_);
  }

 private:
  Victim victim_;
};

class SeveralVictims : public SmallList<Victim, kSeats> {
 public:
  static constexpr bool kSeveral = true;

  explicit SeveralVictims(const Battlers& targets) {
    for (Battler* target : targets) push_back({target, -1, Victim::kFailed});
  }

  template <typename Test>
  bool KeepIf(Test test) {
    SmallList::KeepIf(test);
    return !empty();
  }
};

// For Rage Fist, Avalanche and Metal Burst.
inline void RecordHits(const Battler& user, Battler& target, int damage,
                       int hits) {
  constexpr int kMostHitsCounted = 6;
  target.times_hit = std::min(kMostHitsCounted, target.times_hit + hits);
  if (!target.on_field()) return;
  if (damage > 0) target.damaged_by.Add(user.id);
  if (target.AlliedTo(user)) return;
  target.flags.Add(Flag::kHitByFoeThisTurn);
  target.foe_damage = damage;
  target.last_attacker = user.id;
  target.last_attacker_seat = SeatOf(user);
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_ENGINE_VICTIMS_H_
