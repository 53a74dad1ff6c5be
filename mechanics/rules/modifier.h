// The games' integer arithmetic. A modifier m stands for m / 4096.

#ifndef POKEROUND_MECHANICS_RULES_MODIFIER_H_
#define POKEROUND_MECHANICS_RULES_MODIFIER_H_

#include <array>
#include <cstdint>

namespace pokeround {

inline constexpr int kOne = 4096;
inline constexpr int kQuarter = 1024, kHalf = 2048, kThreeQuarters = 3072,
                     kHalfMore = 6144, kDouble = 8192;

constexpr int64_t RoundDown(int64_t num, int64_t den) { return num / den; }
constexpr int64_t RoundHalfUp(int64_t num, int64_t den) {
  return (2 * num + den) / (2 * den);
}
constexpr int64_t RoundHalfDown(int64_t num, int64_t den) {
  return (2 * num + den - 1) / (2 * den);
}
constexpr int64_t RoundUp(int64_t num, int64_t den) {
  return (num + den - 1) / den;
}

constexpr int Wrap16(int64_t value) { return static_cast<uint16_t>(value); }
constexpr int64_t Wrap32(int64_t value) { return static_cast<uint32_t>(value); }

// Adds a link to a chain, rounding half up.
constexpr int Chain(int chain, int modifier) {
  return static_cast<int>((int64_t{chain} * modifier + kOne / 2) >> 12);
}

// Applies a modifier, rounding half down. The product wraps at 32 bits.
constexpr int Modify(int64_t value, int modifier) {
  return static_cast<int>((Wrap32(value * modifier) + kOne / 2 - 1) >> 12);
}

// A stat at a stage from -6 to 6: times (2 + stage) / 2, or 2 / (2 - stage).
// The factors are rounded up in 24 bits, which is exact for any stat and spares
// a division and two unpredictable branches.
inline constexpr auto kStageFactors = [] {
  std::array<uint32_t, 13> factors;
  for (int stage = -6; stage <= 6; ++stage) {
    factors[stage + 6] = RoundUp(int64_t{stage > 0 ? 2 + stage : 2} << 24,
                                 stage < 0 ? 2 - stage : 2);
  }
  return factors;
}();
constexpr int AtStage(int stat, int stage) {
  return static_cast<int>(int64_t{stat} * kStageFactors[stage + 6] >> 24);
}

// The same in Gens 1 and 2, which keep hundredths and stop at 999.
constexpr int AtGameBoyStage(int stat, int stage) {
  const int value = stat * AtStage(100, stage) / 100;
  return value < 1 ? 1 : value > 999 ? 999 : value;
}

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_MODIFIER_H_
