// The conditions that a Pokémon loses when it leaves the field.

#ifndef POKEROUND_MECHANICS_STATE_VOLATILES_H_
#define POKEROUND_MECHANICS_STATE_VOLATILES_H_

#include <array>
#include <cassert>
#include <cstdint>
#include <initializer_list>

#include "mechanics/dex/dex.h"
#include "mechanics/state/enum_set.h"

namespace pokeround {

// Names a Pokémon wherever it goes: by its side and its place in the team as
// it was built.
enum class MonId : uint8_t { kNone };
constexpr MonId MakeMonId(int side, int member) {
  return static_cast<MonId>(side * 8 + member + 1);
}
constexpr int SideOf(MonId id) { return static_cast<int>(id) / 8; }
constexpr int MemberOf(MonId id) { return static_cast<int>(id) % 8 - 1; }

using VolatileSet = EnumSet<Volatile, uint64_t, 2>;

// Which volatiles keep a certain kind of payload, and where.
struct PayloadIndex {
  constexpr PayloadIndex(std::initializer_list<Volatile> owners) {
    for (Volatile owner : owners) place[owner] = ++size;
  }
  constexpr bool Has(Volatile owner) const { return place[owner] != 0; }
  constexpr int operator[](Volatile owner) const {
    assert(Has(owner));
    return place[owner] - 1;
  }

  EnumArray<Volatile, uint8_t> place;
  uint8_t size = 0;
};

namespace payload {
using enum Volatile;

// Ends of turn left; 0 for no limit. A condition that always ends with the
// turn needs no entry.
inline constexpr PayloadIndex kTurns = {kAllySwitch,   kBide,
                                        kBounce,       kDig,
                                        kDisable,      kDive,
                                        kEmbargo,      kEncore,
                                        kFly,          kFuryCutter,
                                        kHealBlock,    kLaserFocus,
                                        kLockedMove,   kLockOn,
                                        kMagnetRise,   kMicleBerry,
                                        kMustRecharge, kPartiallyTrapped,
                                        kPerishSong,   kPhantomForce,
                                        kRollout,      kRolloutStorage,
                                        kSkyDrop,      kStall,
                                        kSyrupBomb,    kTaunt,
                                        kTelekinesis,  kThroatChop,
                                        kTorment,      kTwoTurnMove,
                                        kUproar,       kYawn};

inline constexpr PayloadIndex kCounts = {
    kAllySwitch,        // Uses in a row, up to 6.
    kConfusion,         // Move attempts until it ends, 1 to 5.
    kCounter,           // The attacker's seat plus 1, or 0.
    kDragonCheer,       // Critical stages, 1 or 2.
    kDynamax,           // Turns spent, 0 to 3.
    kFocusPunch,        // 1 once focus is lost.
    kFuryCutter,        // Doublings, up to 2.
    kGMaxChiStrike,     // Critical stages, up to 3.
    kHelpingHand,       // Helping Hands received, up to 4.
    kLeechSeed,         // The seat that it heals.
    kLockedMove,        // Turns of the rampage left, up to 3.
    kMagicCoat,         // 1 if Prankster raised it.
    kMetronome,         // Repeats, up to 5.
    kMirrorCoat,        // As kCounter.
    kPartiallyTrapped,  // Bit 0: Binding Band. Bit 1: outlasts its source.
    kProtosynthesis,    // The Stat, plus 8 if it came from Booster Energy.
    kPursuit,           // A bit for the position of each foe in pursuit.
    kQuarkDrive,        // As kProtosynthesis.
    kRollout,           // Hits made, plus 8 times the doublings.
    kRolloutStorage,    // Doublings, up to 4.
    kShellTrap,         // 1 once it is sprung.
    kStall,             // Successes in a row, up to 6.
    kStockpile,         // Layers + 4 * Defense gained + 16 * Sp. Def gained.
    kTwoTurnMove,       // The target's location, plus 2.
};

// HP: the substitute's own, or the damage to be returned.
inline constexpr PayloadIndex kAmounts = {kBide, kCounter, kMirrorCoat,
                                          kSubstitute};

inline constexpr PayloadIndex kMoves = {kChoiceLock, kDisable,   kEncore,
                                        kLockedMove, kMetronome, kRollout,
                                        kTwoTurnMove};

// The other Pokémon involved: who caused it, or whom it aims at.
inline constexpr PayloadIndex kSources = {
    kAttract,          kBide,    kCommanded, kLockOn,  kOctolock,
    kPartiallyTrapped, kSkyDrop, kSyrupBomb, kTrapped, kYawn};
}  // namespace payload

// A set of volatiles with their payloads, which are zero while it is absent.
class Volatiles {
 public:
  const VolatileSet& set() const { return set_; }
  bool Has(Volatile id) const { return set_.Has(id); }
  void Add(Volatile id) { set_.Add(id); }
  void Remove(Volatile id) {
    CopyPayload(Volatiles(), id);
    set_.Remove(id);
  }
  void CopyPayload(const Volatiles& from, Volatile id) {
    if (payload::kTurns.Has(id)) turns(id) = from.turns(id);
    if (payload::kCounts.Has(id)) count(id) = from.count(id);
    if (payload::kAmounts.Has(id)) amount(id) = from.amount(id);
    if (payload::kMoves.Has(id)) move(id) = from.move(id);
    if (payload::kSources.Has(id)) source(id) = from.source(id);
  }

  uint8_t& turns(Volatile id) { return turns_[payload::kTurns[id]]; }
  uint8_t& count(Volatile id) { return counts_[payload::kCounts[id]]; }
  uint16_t& amount(Volatile id) { return amounts_[payload::kAmounts[id]]; }
  Move& move(Volatile id) { return moves_[payload::kMoves[id]]; }
  MonId& source(Volatile id) { return sources_[payload::kSources[id]]; }
  int turns(Volatile id) const { return turns_[payload::kTurns[id]]; }
  int count(Volatile id) const { return counts_[payload::kCounts[id]]; }
  int amount(Volatile id) const { return amounts_[payload::kAmounts[id]]; }
  Move move(Volatile id) const { return moves_[payload::kMoves[id]]; }
  MonId source(Volatile id) const { return sources_[payload::kSources[id]]; }

 private:
  VolatileSet set_;
  std::array<uint16_t, payload::kAmounts.size> amounts_ = {};
  std::array<Move, payload::kMoves.size> moves_ = {};
  std::array<uint8_t, payload::kTurns.size> turns_ = {};
  std::array<uint8_t, payload::kCounts.size> counts_ = {};
  std::array<MonId, payload::kSources.size> sources_ = {};
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_STATE_VOLATILES_H_
