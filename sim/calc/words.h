// The words of the one-line notation, which is both written and read.

#ifndef POKEROUND_SIM_CALC_WORDS_H_
#define POKEROUND_SIM_CALC_WORDS_H_

#include <string_view>

#include "mechanics/dex/dex.h"

namespace pokeround::calc {

inline constexpr PerStat<std::string_view> kShortStats = {
    {"HP", "Atk", "Def", "SpA", "SpD", "Spe"}};

inline constexpr std::string_view kSeatNames[] = {"p1a", "p1b", "p2a", "p2b"};

constexpr std::string_view AdjectiveOf(Status status) {
  constexpr EnumArray<Status, std::string_view> kAdjectives = {
      {"", "burned", "frozen", "paralyzed", "poisoned", "asleep",
       "badly poisoned"}};
  return kAdjectives[status];
}

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_WORDS_H_
