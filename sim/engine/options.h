// What each side may choose.

#ifndef POKEROUND_SIM_ENGINE_OPTIONS_H_
#define POKEROUND_SIM_ENGINE_OPTIONS_H_

#include <array>
#include <cstdint>

#include "mechanics/rules/position.h"
#include "sim/choice.h"
#include "sim/dice.h"

namespace pokeround::internal {

// Whether a player picks the target of such a move in doubles.
constexpr bool TakesAim(MoveTarget kind) {
  return kind <= MoveTarget::kAdjacentAllyOrSelf && kind != MoveTarget::kSelf;
}

bool MustStruggle(const Position& battle, const Battler& mon);

inline bool SideMustChoose(const State& state, int side) {
  const auto& active = state.sides[side].active;
  if (state.phase == Phase::kSwitches)
    return active[0].exit != Exit::kNone || active[1].exit != Exit::kNone;
  return state.phase != Phase::kOver;
}

// All that one slot may do, counted but not listed. Its side must have moves or
// switches to choose.
class Menu {
 public:
  // In the bits of a way to move, each move slot has one for each target from
  // -2 to 2.
  static constexpr int kAimBits = 5;

  // Both must outlive it.
  Menu(const Position& battle, const Battler& mon);

  int size() const { return static_cast<int>(sums_ >> 56); }
  // Moves as they are, with a transformation, and with Z-Power or Dynamax; then
  // switches; then the pass.
  Option operator[](int index) const;
  bool Has(Option option) const;

  bool may_pass() const { return (bits_ >> kPassBit & 1) != 0; }
  // A bit for each party position.
  int switches() const {
    return static_cast<int>(bits_ >> kWayBits * kSwitches) &
           ((1 << kMaxTeamSize) - 1);
  }
  // Visits each gimmick, and kNone, with its bits.
  template <typename Visit>
  void ForEachWayToMove(Visit visit) const {
    const uint32_t plain = AimBits(kPlain);
    visit(Gimmick::kNone, plain);
    visit(gimmicks_[kTransformed], plain);
    if (gimmicks_[kPowered] != Gimmick::kNone)
      visit(gimmicks_[kPowered], AimBits(kPowered));
  }

 private:
  // Each way has 16 of `bits_`. For moves, each slot has one for each target.
  enum Way : uint8_t { kPlain, kTransformed, kPowered, kSwitches };
  static constexpr int kWayBits = 16,
                       kPassBit = kWayBits * kSwitches + kMaxTeamSize;

  // Whom the move in that slot asks its user to choose among, in doubles.
  MoveTarget KindOf(int way, int slot) const;
  MoveTarget UnusualKindOf(int way, int slot) const;
  uint64_t BitsOf(Way way, int slots) const;
  uint32_t AimBits(Way way) const;
  uint64_t Moves();
  uint64_t Gimmicks(uint64_t plain);
  uint64_t Replacements() const;

  const Position& battle_;
  const Battler& mon_;
  std::array<Gimmick, 4> gimmicks_ = {};  // By way.
  bool as_listed_ = true;                 // Its plain moves aim as in the dex.
  bool forced_ = false;                   // It is locked, or has to Struggle.
  uint64_t bits_ = 0;
  uint64_t sums_;  // Each byte counts the bits up to the end of that byte.
};

void ListOptions(const Position& battle, const Battler& mon,
                 OptionList& options);

// Why two options that are each allowed do not go together; null if they do.
const char* ConflictOf(const State& state, int side, const Choice& choice);

// Outside team preview it leaves the order of the team as it is.
void PickAtRandom(const Position& battle, int side, Dice& dice, Choice& choice);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_ENGINE_OPTIONS_H_
