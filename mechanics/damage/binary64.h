// Showdown's Gens 2 to 4 multiply by factors such as 1.1 in floating point, and
// the error decides some results. This is that arithmetic, in integers.

#ifndef POKEROUND_MECHANICS_DAMAGE_BINARY64_H_
#define POKEROUND_MECHANICS_DAMAGE_BINARY64_H_

#include <bit>
#include <cstdint>

namespace pokeround::internal {

// An IEEE 754 double that is 0, or from 2^-10 to 2^31.
class Binary64 {
 public:
  constexpr explicit Binary64(int whole) : Binary64(whole, 0, false) {}
  constexpr Binary64(int num, int den)
      : Binary64(Binary64(num) / Binary64(den)) {}

  constexpr int Floor() const {
    return mantissa_ == 0 ? 0 : static_cast<int>(mantissa_ >> -exponent_);
  }
  constexpr bool whole() const {
    return mantissa_ == 0 || std::countr_zero(mantissa_) >= -exponent_;
  }
  constexpr int Ceil() const { return Floor() + !whole(); }

  friend constexpr Binary64 operator*(Binary64 a, Binary64 b) {
    return {Wide{a.mantissa_} * b.mantissa_, a.exponent_ + b.exponent_, false};
  }
  friend constexpr Binary64 operator/(Binary64 a, Binary64 b) {
    const Wide dividend = Wide{a.mantissa_} << 64;
    return {dividend / b.mantissa_, a.exponent_ - b.exponent_ - 64,
            dividend % b.mantissa_ != 0};
  }

 private:
  using Wide = __uint128_t;
  static constexpr int kDigits = 53;

  // Rounds `digits` times 2^`exponent`, or a little more if `inexact`, to the
  // nearest and then to the even.
  constexpr Binary64(Wide digits, int exponent, bool inexact) {
    if (digits == 0) return;
    const auto high = static_cast<uint64_t>(digits >> 64);
    const int excess =
        (high != 0 ? 64 + std::bit_width(high)
                   : std::bit_width(static_cast<uint64_t>(digits))) -
        kDigits;
    exponent_ = exponent + excess;
    if (excess <= 0) {
      mantissa_ = static_cast<uint64_t>(digits) << -excess;
      return;
    }
    mantissa_ = static_cast<uint64_t>(digits >> excess);
    const Wide half = Wide{1} << (excess - 1), rest = digits & (2 * half - 1);
    mantissa_ +=
        rest > half || (rest == half && (inexact || mantissa_ % 2 != 0));
  }

  uint64_t mantissa_ = 0;
  int exponent_ = 0;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_DAMAGE_BINARY64_H_
