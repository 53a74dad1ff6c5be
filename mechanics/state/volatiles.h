// The conditions that a Pokémon loses when it leaves the field.

#ifndef POKEROUND_MECHANICS_STATE_VOLATILES_H_
#define POKEROUND_MECHANICS_STATE_VOLATILES_H_

#include <array>
#include <cassert>
#include <cstdint>
#include <initializer_list>

#include "mechanics/dex/dex.h"
#include "mechanics/state/enum_set.h"
#include "mechanics/state/volatile_descriptors.h"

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
  constexpr explicit PayloadIndex(
      bool (*keeps)(const internal::VolatileDescriptor&)) {
    for (const auto& descriptor : internal::kVolatileDescriptors) {
      if (keeps(descriptor)) place[descriptor.id] = ++size;
    }
  }
  constexpr bool Has(Volatile owner) const { return place[owner] != 0; }
  constexpr int operator[](Volatile owner) const {
    assert(Has(owner));
    return place[owner] - 1;
  }

  EnumArray<Volatile, uint8_t> place;
  uint8_t size = 0;
};

// volatile_descriptors.h says what each field means.
namespace payload {
using enum Volatile;
using Descriptor = internal::VolatileDescriptor;

inline constexpr PayloadIndex kTurns([](const Descriptor& d) {
  return d.turns.kept;
});
inline constexpr PayloadIndex kCounts([](const Descriptor& d) {
  return d.count.of != Descriptor::Counts::kNothing;
});
inline constexpr PayloadIndex kAmounts([](const Descriptor& d) {
  return d.amount.kept;
});
inline constexpr PayloadIndex kMoves([](const Descriptor& d) {
  return d.move != Descriptor::NamesMove::kNo;
});
inline constexpr PayloadIndex kSources([](const Descriptor& d) {
  return d.source != Descriptor::Source::kNotKept;
});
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
