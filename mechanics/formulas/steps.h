// What the formulas share: checking inputs, and writing down steps.

#ifndef POKEROUND_MECHANICS_FORMULAS_STEPS_H_
#define POKEROUND_MECHANICS_FORMULAS_STEPS_H_

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"

namespace pokeround::formulas {

// The steps of a calculation, one a line. Pass null to go without.
using Explanation = std::vector<std::string>;

namespace internal {

template <typename... Args>
void Explain(Explanation* explanation, const absl::FormatSpec<Args...>& format,
             const Args&... args) {
  if (explanation != nullptr)
    explanation->push_back(absl::StrFormat(format, args...));
}

struct Bounded {
  template <typename Number>
  Bounded(std::string_view name, Number value, double least, double most)
      : name(name),
        value(static_cast<double>(value)),
        least(least),
        most(most) {}

  std::string_view name;
  double value, least, most;
};

// An error that names the first input out of its bounds. NaN always is.
inline absl::Status CheckBounds(std::initializer_list<Bounded> inputs) {
  for (const auto& [name, value, least, most] : inputs) {
    if (value >= least && value <= most) continue;
    return absl::InvalidArgumentError(
        absl::StrFormat("%s: must be from %.10g to %.10g, not %.10g", name,
                        least, most, value));
  }
  return absl::OkStatus();
}

}  // namespace internal
}  // namespace pokeround::formulas

#endif  // POKEROUND_MECHANICS_FORMULAS_STEPS_H_
