// What a Pokémon's foes are told of its HP, and the way back.

#ifndef POKEROUND_SIM_PUBLIC_HP_H_
#define POKEROUND_SIM_PUBLIC_HP_H_

#include <algorithm>

#include "mechanics/dex/dex.h"

namespace pokeround {

// Rounded up, but 100 only at full HP.
constexpr int HpPercent(unsigned hp, unsigned max_hp) {
  const auto percent = static_cast<int>((100 * hp + max_hp - 1) / max_hp);
  return percent - (percent == 100 && hp < max_hp);
}

// As `game` shows it: Champions rounds down, but to 0 only at 0 HP.
constexpr int HpPercent(Game game, unsigned hp, unsigned max_hp) {
  return game == Game::kChampions
             ? static_cast<int>(std::max<unsigned>(hp != 0, 100 * hp / max_hp))
             : HpPercent(hp, max_hp);
}

namespace internal {

// Empty if `least` is above `most`.
struct HpRange {
  int least = 0, most = 0;
};

// All the HP for which `shown`, which never falls as HP rises, gives `value`.
template <typename Shown>
constexpr HpRange HpShownAs(int value, int max_hp, Shown shown) {
  const auto first_above = [&](int limit) {
    int low = 0, high = max_hp + 1;
    while (low < high) {
      const int middle = (low + high) / 2;
      if (shown(middle) > limit) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  };
  return {first_above(value - 1), first_above(value) - 1};
}

constexpr HpRange HpOfPercent(Game game, int percent, int max_hp) {
  return HpShownAs(percent, max_hp,
                   [&](int hp) { return HpPercent(game, hp, max_hp); });
}

}  // namespace internal
}  // namespace pokeround

#endif  // POKEROUND_SIM_PUBLIC_HP_H_
