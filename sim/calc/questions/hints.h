// What a player may have meant besides, where it would change the answer.

#ifndef POKEROUND_SIM_CALC_QUESTIONS_HINTS_H_
#define POKEROUND_SIM_CALC_QUESTIONS_HINTS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "sim/calc/questions/staging.h"

namespace pokeround::calc::internal {

// The answer for a cast, in a few words; nothing if it has none.
using Gist = absl::FunctionRef<std::optional<std::string>(const Cast&)>;

// For entry effects that have not run, and Mega formes that were not taken.
std::vector<std::string> FormeAndEntryHints(const Format& format,
                                            const Cast& cast,
                                            const std::string& answer,
                                            Gist gist);

// Those, and then for abilities that were not given and words that do nothing.
std::vector<std::string> AllHints(const Format& format, const Cast& cast,
                                  const std::string& answer, Gist gist);

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_QUESTIONS_HINTS_H_
