// A plugin's share of the state.

#ifndef POKEROUND_MECHANICS_PLUGINS_MEMORY_H_
#define POKEROUND_MECHANICS_PLUGINS_MEMORY_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "mechanics/state/state.h"

namespace pokeround {
namespace internal {

// The word that plugins share in each kind of holder.
template <typename Holder>
inline constexpr auto kPluginWord = &Holder::plugin_memory;
template <>
inline constexpr auto kPluginWord<Battler> = &Battler::stint_memory;

template <typename Holder>
using PluginWord =
    std::remove_reference_t<decltype(Holder().*kPluginWord<Holder>)>;

}  // namespace internal

// A number from 0 to a maximum, at first 0, in each Pokemon, Battler, Side or
// Field. That of a Pokemon outlasts a switch, and that of a Battler does not.
// It comes from PluginBuilder::Remember, and handlers capture it by value.
template <typename Holder>
class Memory {
 public:
  int Get(const Holder& holder) const {
    return std::min<uint32_t>(max_, (holder.*kWord & mask()) >> shift_);
  }
  // A value out of range becomes the nearest in it.
  void Set(Holder& holder, int value) const {
    const uint32_t bits = std::clamp<int>(value, 0, max_);
    holder.*kWord = (holder.*kWord & ~mask()) | bits << shift_;
  }
  void Add(Holder& holder, int change) const {
    Set(holder, Get(holder) + change);
  }

 private:
  friend class PluginBuilder;
  static constexpr auto kWord = internal::kPluginWord<Holder>;

  Memory(int max, int shift) : max_(max), shift_(shift) {}
  uint32_t mask() const { return (std::bit_ceil(max_ + 1U) - 1) << shift_; }

  uint16_t max_;
  uint8_t shift_;
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_PLUGINS_MEMORY_H_
