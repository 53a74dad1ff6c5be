#include "mechanics/formulas/pokemon.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"

namespace pokeround::formulas {
namespace {

using internal::CheckBounds;
using internal::Explain;

// With these bounds every product below fits in 64 bits.
absl::Status Check(const BaseInputs& inputs, const Factors& factors = {},
                   double modifier = 1) {
  constexpr double kEffectiveness[] = {0, 0.25, 0.5, 1, 2, 4};
  absl::Status status = CheckBounds({
      {"level", inputs.level, 1, 100},
      {"attack", inputs.attack, 1, 65535},
      {"power", inputs.power, 1, 65535},
      {"defense", inputs.defense, 1, 65535},
      {"roll", factors.roll, kLowestRoll, kHighestRoll},
      {"modifier", modifier, 0, 100},
  });
  if (std::ranges::find(kEffectiveness, factors.effectiveness) ==
      std::end(kEffectiveness)) {
    status.Update(absl::InvalidArgumentError(absl::StrFormat(
        "effectiveness: must be 0, 0.25, 0.5, 1, 2 or 4, not %.10g",
        factors.effectiveness)));
  }
  return status;
}

struct Ratio {
  double value() const {
    return static_cast<double>(num) / static_cast<double>(den);
  }

  int64_t num, den;
};

Ratio SameTypeBonus(const Factors& factors) {
  return {factors.same_type ? 3 : 2, 2};
}
Ratio Effectiveness(const Factors& factors) {
  return {std::llround(factors.effectiveness * 4), 4};
}
Ratio Roll(const Factors& factors) { return {factors.roll, 100}; }

int64_t FlooredBase(const BaseInputs& inputs, Explanation* explanation) {
  const int64_t level_term = 2 * inputs.level / 5 + 2;
  const int64_t product = level_term * inputs.attack * inputs.power;
  const int64_t quotient = product / inputs.defense;
  const int64_t base = quotient / 50 + 2;
  Explain(explanation, "Level: floor(2 × %d ÷ 5) + 2 = %d", inputs.level,
          level_term);
  Explain(explanation, "Attack and power: %d × %d × %d = %d", level_term,
          inputs.attack, inputs.power, product);
  Explain(explanation, "Defense: floor(%d ÷ %d) = %d", product, inputs.defense,
          quotient);
  Explain(explanation, "Base term: floor(%d ÷ 50) + 2 = %d", quotient, base);
  return base;
}

}  // namespace

absl::StatusOr<int64_t> SimpleDamage(const BaseInputs& inputs,
                                     const Factors& factors,
                                     Explanation* explanation) {
  if (absl::Status status = Check(inputs, factors); !status.ok()) return status;
  const Ratio level_term = {2 * inputs.level + 10, 5};
  const Ratio product = {level_term.num * inputs.attack * inputs.power,
                         level_term.den};
  const Ratio quotient = {product.num, product.den * inputs.defense};
  Ratio damage = {quotient.num + 2 * (50 * quotient.den), 50 * quotient.den};
  Explain(explanation, "Level: 2 × %d ÷ 5 + 2 = %.10g", inputs.level,
          level_term.value());
  Explain(explanation, "Attack and power: %.10g × %d × %d = %.10g",
          level_term.value(), inputs.attack, inputs.power, product.value());
  Explain(explanation, "Defense: %.10g ÷ %d = %.10g", product.value(),
          inputs.defense, quotient.value());
  Explain(explanation, "Base term: %.10g ÷ 50 + 2 = %.10g", quotient.value(),
          damage.value());

  const auto scale = [&](std::string_view name, Ratio factor) {
    const Ratio scaled = {damage.num * factor.num, damage.den * factor.den};
    Explain(explanation, "%s: %.10g × %.10g = %.10g", name, damage.value(),
            factor.value(), scaled.value());
    damage = scaled;
  };
  scale("Same-type bonus", SameTypeBonus(factors));
  scale("Effectiveness", Effectiveness(factors));
  scale("Roll", Roll(factors));
  const int64_t rounded = (2 * damage.num + damage.den) / (2 * damage.den);
  Explain(explanation, "Rounded half up: %d", rounded);
  return rounded;
}

absl::StatusOr<int64_t> BaseTerm(const BaseInputs& inputs,
                                 Explanation* explanation) {
  if (absl::Status status = Check(inputs); !status.ok()) return status;
  return FlooredBase(inputs, explanation);
}

absl::StatusOr<int64_t> Gen3Damage(const BaseInputs& inputs,
                                   const Factors& factors, double modifier,
                                   Explanation* explanation) {
  if (absl::Status status = Check(inputs, factors, modifier); !status.ok())
    return status;
  int64_t damage = FlooredBase(inputs, explanation);
  const auto scale = [&](std::string_view name, Ratio factor) {
    const int64_t scaled = damage * factor.num / factor.den;
    Explain(explanation, "%s: floor(%d × %.10g) = %d", name, damage,
            factor.value(), scaled);
    damage = scaled;
  };
  // As a decimal, since floor(100 × 1.15) is 114 in binary.
  scale("Modifier", {std::llround(modifier * 1e6), 1'000'000});
  scale("Same-type bonus", SameTypeBonus(factors));
  scale("Effectiveness", Effectiveness(factors));
  scale("Roll", Roll(factors));
  if (damage == 0 && factors.effectiveness != 0) {
    Explain(explanation, "Without an immunity, a hit deals at least 1");
    damage = 1;
  }
  return damage;
}

}  // namespace pokeround::formulas
