// The engine's working copy of a battle: plain bytes, with no pointers and no
// padding. Equal positions have equal bytes.

#ifndef POKEROUND_MECHANICS_STATE_STATE_H_
#define POKEROUND_MECHANICS_STATE_STATE_H_

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "mechanics/dex/dex.h"
#include "mechanics/state/enum_set.h"
#include "mechanics/state/pokemon.h"
#include "mechanics/state/queue.h"

namespace pokeround {

inline constexpr int kMaxSlots = 2;
inline constexpr int kSeats = 2 * kMaxSlots;

// A set of conditions, each with one number: its turns left (0 for no limit),
// or a hazard's layers.
template <typename Enum, typename Word>
struct Conditions {
  bool Has(Enum id) const { return set.Has(id); }
  uint8_t& operator[](Enum id) { return numbers[static_cast<int>(id) - 1]; }
  int operator[](Enum id) const { return numbers[static_cast<int>(id) - 1]; }
  void Add(Enum id, int number) {
    set.Add(id);
    (*this)[id] = number;
  }
  void Remove(Enum id) {
    set.Remove(id);
    (*this)[id] = 0;
  }

  EnumSet<Enum, Word> set;
  std::array<uint8_t,
             (kCountOf<Enum> - 2 + sizeof(Word)) / sizeof(Word) * sizeof(Word)>
      numbers = {};
};

// What waits at an active position, whoever stands there.
struct Slot {
  uint16_t wish_hp = 0;  // Before Gen 5 it is the future move's damage instead.
  Move future_move = Move::kNone;
  MonId future_user = MonId::kNone;
  Conditions<SlotCondition, uint8_t> conditions;
};

enum class SideFlag : uint8_t {
  kFaintedThisTurn,
  kFaintedLastTurn,
  kUsedMega,
  kUsedUltraBurst,
  kUsedZMove,
  kUsedDynamax,
  kUsedTera,
  kCount,
};

inline constexpr EnumSet<SideCondition, uint32_t> kHazards = {
    SideCondition::kGMaxSteelsurge, SideCondition::kSpikes,
    SideCondition::kStealthRock, SideCondition::kStickyWeb,
    SideCondition::kToxicSpikes};

// The conditions of one half of the field, which Court Change exchanges.
struct Court : Conditions<SideCondition, uint32_t> {
  std::array<SideCondition, 5> hazards = {};  // In the order they were laid.
  MonId web_weaver = MonId::kNone;            // Who laid Sticky Web.
  std::array<uint8_t, 2> reserved = {};
};

struct Side {
  bool Is(SideFlag flag) const { return flags.Has(flag); }

  // The party, in Showdown's order: `slots` actives, then the bench.
  Pokemon& at(int position) {
    return position < slots ? active[position] : bench[position - slots];
  }
  const Pokemon& at(int position) const {
    return position < slots ? active[position] : bench[position - slots];
  }
  // The position of a member, or -1 if it was not brought.
  int PositionOf(MonId id) const {
    // With no early exit, since where it stands is anyone's guess.
    int position = -1;
    for (int i = 0; i < kMaxTeamSize - 1; ++i)
      position = bench[i].id == id ? slots + i : position;
    for (int i = 0; i < kMaxSlots; ++i)
      position = active[i].id == id ? i : position;
    return position < size && id != MonId::kNone ? position : -1;
  }
  // How many could be switched in.
  int reserves() const {
    int count = 0;
    for (int i = 0; i < size - slots; ++i) count += !bench[i].fainted();
    return count;
  }

  std::array<Battler, kMaxSlots> active;
  std::array<Pokemon, kMaxTeamSize - 1> bench;
  uint8_t slots = 1;
  uint8_t size = 0;  // At least `slots`.
  Court conditions;
  EnumSet<Type, uint32_t> stellar_spent;  // Types that have had their boost.
  std::array<Slot, kMaxSlots> slot;
  uint8_t standing = 0;       // Members that have not fainted.
  uint8_t total_fainted = 0;  // Up to 100; a revival takes none back.
  EnumSet<SideFlag, uint8_t> flags;
  std::array<uint8_t, 1> reserved = {};
  uint32_t plugin_memory = 0;
};

struct Field {
  Conditions<FieldCondition, uint16_t> conditions;
  Move last_move = Move::kNone;     // Copycat's; a Max Move's base move.
  Move last_success = Move::kNone;  // This turn's, if the latest move worked.
  bool last_move_was_z = false;
  Weather weather = Weather::kNone;
  uint8_t weather_turns = 0;            // 0 for no limit.
  MonId weather_keeper = MonId::kNone;  // Who keeps up an extreme weather.
  Terrain terrain = Terrain::kNone;
  uint8_t terrain_turns = 0;
  uint8_t echoes = 0;        // Turns in a row with Echoed Voice, up to 5.
  bool quick_claws = false;  // Gens 2 and 3: whether they all work this turn.
  uint32_t plugin_memory = 0;
};

// What the battle waits for.
enum class Phase : uint8_t {
  kTeamPreview,
  kMoves,     // The start of a turn.
  kSwitches,  // Replacements, for each Battler that has an Exit.
  kOver,
};

enum class Winner : uint8_t { kNone, kP1, kP2, kTie };

struct State {
  int slots() const { return sides[0].slots; }
  Battler& at(int seat) { return sides[seat >> 1].active[seat & 1]; }
  const Battler& at(int seat) const {
    return sides[seat >> 1].active[seat & 1];
  }
  friend bool operator==(const State& a, const State& b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding.
    return std::memcmp(&a, &b, sizeof(State)) == 0;
  }

  std::array<Side, 2> sides;
  Field field;
  internal::OlderMemory older;
  Queue queue;
  uint16_t turn = 0;
  Phase phase = Phase::kTeamPreview;
  Winner winner = Winner::kNone;
  uint8_t bring = kMaxTeamSize;  // How many each side picks at team preview.
  std::array<uint8_t, 1> reserved = {};
};

static_assert(sizeof(State) <= 2048);
static_assert(std::has_unique_object_representations_v<State>);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_STATE_STATE_H_
