// From the messages of a query to the calculator's own types. An error begins
// with its field's path.

#ifndef POKEROUND_SIM_CALC_POSITION_H_
#define POKEROUND_SIM_CALC_POSITION_H_

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/damage.pb.h"
#include "sim/calc/budget.h"
#include "sim/calc/knock_out.h"
#include "sim/model/state_proto.h"

namespace pokeround::calc::internal {

// An error with `path` in front, which brings its own dot or colon.
absl::Status Under(std::string_view path, const absl::Status& status);
template <typename T>
absl::StatusOr<T> Under(std::string_view path, absl::StatusOr<T> result) {
  return result.ok() ? std::move(result) : Under(path, result.status());
}

// A partner that does nothing, for `side` of `state`.
v1::Pokemon& AddBystander(v1::BattleState& state, int side);

// Fills in the partners. If it was written by hand, its Pokémon take the formes
// that they fight in.
absl::StatusOr<Scenario> ReadPosition(v1::BattleState message);

// Readies a position that a battle has reached.
absl::Status PrepareLivePosition(Scenario& scenario);

absl::StatusOr<std::vector<MoveUse>> ReadUses(
    const google::protobuf::RepeatedPtrField<v1::Attack>& attacks,
    std::string_view field, int usual_user, Scenario& scenario);

inline Risks ReadRisks(const v1::Risks& risks) {
  return {risks.misses(), risks.critical_hits(), risks.added_effects()};
}

// 0 seconds are the usual ten.
absl::StatusOr<Budget> ReadBudget(double seconds, const Progress& progress);

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_POSITION_H_
