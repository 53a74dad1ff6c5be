#include <chrono>
#include <cstdint>
#include <string>

#include "absl/strings/str_format.h"
#include "sim/outcomes/outcomes.h"
#include "tests/referee/facts.h"
#include "tests/referee/jobs.h"
#include "tests/referee/replay.h"
#include "util/status_macros.h"

namespace pokeround::referee {

absl::StatusOr<std::string> OddsJob(const Json& request) {
  POKEROUND_ASSIGN_OR_RETURN(const Replay start, Replay::AfterSteps(request));
  POKEROUND_ASSIGN_OR_RETURN(const Choices choices,
                             start.ReadChoices(request["choices"]));
  POKEROUND_ASSIGN_OR_RETURN(const int64_t budget,
                             request.Integer("budget_ms", 1, INT32_MAX));
  OutcomeOptions options;
  options.max_time = std::chrono::milliseconds(budget);
  POKEROUND_ASSIGN_OR_RETURN(
      const Outcomes outcomes,
      EnumerateOutcomes(*start.rules, start.state, choices, options));
  Summary summary;
  outcomes.ForEachTerm([&](const Term& term) { summary.Add(term); });
  return absl::StrFormat(R"({"unexplored":%.17g,"terms":%d,"odds":%s})",
                         outcomes.unexplored(), outcomes.term_count(),
                         FactsJson(summary));
}

}  // namespace pokeround::referee
