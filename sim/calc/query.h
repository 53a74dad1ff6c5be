// The calculator behind the messages of proto/damage.proto. Bad input is an
// error that begins with the field's path.

#ifndef POKEROUND_SIM_CALC_QUERY_H_
#define POKEROUND_SIM_CALC_QUERY_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "sim/calc/budget.h"
#include "sim/model/state_proto.h"

namespace pokeround::v1 {
class DamageQuery;
class DamageResult;
class SpeedQuery;
class SpeedResult;
class SpreadQuery;
class SpreadResult;
}  // namespace pokeround::v1

namespace pokeround::calc {

// Any format of FindFormat, or a game alone or with "singles" or "doubles",
// such as "gen3" or "gen4doubles"; or "gen7battleroyal".
absl::StatusOr<Format> FindCalculatorFormat(std::string_view name);

absl::StatusOr<v1::DamageResult> Evaluate(const v1::DamageQuery& query);
absl::StatusOr<v1::SpeedResult> Evaluate(const v1::SpeedQuery& query);
absl::StatusOr<v1::SpreadResult> Evaluate(const v1::SpreadQuery& query);

// The same, with a way to watch them and to stop them.
absl::StatusOr<v1::DamageResult> Evaluate(const v1::DamageQuery& query,
                                          const Progress& progress);
absl::StatusOr<v1::SpreadResult> Evaluate(const v1::SpreadQuery& query,
                                          const Progress& progress);

// In `battle`, which spares it the way through a message. `query` has no state.
absl::StatusOr<v1::DamageResult> Evaluate(const Scenario& battle,
                                          const v1::DamageQuery& query,
                                          const Progress& progress = {});

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_QUERY_H_
