// The driver's jobs: see README.md. Each returns its reply as JSON.

#ifndef POKEROUND_TESTS_REFEREE_JOBS_H_
#define POKEROUND_TESTS_REFEREE_JOBS_H_

#include <string>

#include "absl/status/statusor.h"
#include "tests/referee/json.h"

namespace pokeround::referee {

absl::StatusOr<std::string> BattleJob(const Json& request);
absl::StatusOr<std::string> OddsJob(const Json& request);
absl::StatusOr<std::string> HitJob(const Json& request);
absl::StatusOr<std::string> PlayoutsJob(const Json& request);
absl::StatusOr<std::string> ResumeJob(const Json& request);
absl::StatusOr<std::string> BeliefsJob(const Json& request);
absl::StatusOr<std::string> SamplesJob(const Json& request);
absl::StatusOr<std::string> LegalJob(const Json& request);
absl::StatusOr<std::string> TimeLegalJob(const Json& request);
absl::StatusOr<std::string> DealJob(const Json& request);

}  // namespace pokeround::referee

#endif  // POKEROUND_TESTS_REFEREE_JOBS_H_
