#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "sim/battle.h"
#include "tests/referee/facts.h"
#include "tests/referee/jobs.h"
#include "tests/referee/replay.h"
#include "util/status_macros.h"

namespace pokeround::referee {

absl::StatusOr<std::string> SamplesJob(const Json& request) {
  POKEROUND_ASSIGN_OR_RETURN(const Replay start, Replay::AfterSteps(request));
  POKEROUND_ASSIGN_OR_RETURN(const Choices choices,
                             start.ReadChoices(request["choices"]));
  POKEROUND_ASSIGN_OR_RETURN(const int64_t samples,
                             request.Integer("samples", 0, INT32_MAX));
  POKEROUND_ASSIGN_OR_RETURN(const int64_t seed,
                             request.Integer("seed", 0, UINT32_MAX));
  Summary summary;
  for (int64_t sample = 0; sample < samples; ++sample) {
    State state = start.state;
    Dice dice(seed, sample);
    POKEROUND_RETURN_IF_ERROR(Advance(*start.rules, state, choices, dice));
    summary.Add(state, 1);
  }
  return absl::StrCat("{\"counts\":", FactsJson(summary), "}");
}

}  // namespace pokeround::referee
