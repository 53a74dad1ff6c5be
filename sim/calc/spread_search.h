// The search through EVs, for one nature and one set of IVs.

#ifndef POKEROUND_SIM_CALC_SPREAD_SEARCH_H_
#define POKEROUND_SIM_CALC_SPREAD_SEARCH_H_

#include <numeric>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "sim/calc/spread_judge.h"

namespace pokeround::calc::internal {

using Judges = std::vector<Judge*>;

inline int TotalOf(const Evs& evs) {
  return std::reduce(std::begin(evs.values), std::end(evs.values), 0);
}

// `least` with the fewest further EVs that satisfy `judges`. After an error,
// which goes to `status`, it is the best found until then.
std::optional<Training> CheapestEvs(const Dex& dex, Species species,
                                    Training least, const Judges& judges,
                                    int most_in_all, absl::Status& status);

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_SPREAD_SEARCH_H_
