// The results of the calculator, once a query or a player's words are read.

#ifndef POKEROUND_SIM_CALC_ANSWERS_H_
#define POKEROUND_SIM_CALC_ANSWERS_H_

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/damage.pb.h"
#include "sim/calc/budget.h"
#include "sim/calc/spread.h"
#include "sim/model/state_proto.h"

namespace pokeround::calc::internal {

// The fields are those of a DamageQuery.
struct DamageOptions {
  Risks risks;
  bool hazards = false;
  bool explain = false;
  int turns = 0;
};

absl::StatusOr<v1::DamageResult> AnswerDamage(Scenario scenario,
                                              const std::vector<MoveUse>& uses,
                                              const DamageOptions& options,
                                              const Budget& budget);

// Only the Pokémon in `seats` are listed.
absl::StatusOr<v1::SpeedResult> AnswerSpeed(const Scenario& scenario,
                                            std::span<const MoveUse> uses,
                                            EnumSet<int, uint8_t> seats);

absl::Status CheckDemandCount(int count);
absl::StatusOr<v1::SpreadResult> AnswerSpread(const RuleSet& rule_set,
                                              std::span<const Demand> demands,
                                              TrainingOptions options,
                                              const Budget& budget);

template <typename T>
void WriteStats(const PerStat<T>& values, v1::StatSpread& out) {
  out.set_hp(values[Stat::kHp]);
  out.set_atk(values[Stat::kAtk]);
  out.set_def(values[Stat::kDef]);
  out.set_spa(values[Stat::kSpa]);
  out.set_spd(values[Stat::kSpd]);
  out.set_spe(values[Stat::kSpe]);
}

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_ANSWERS_H_
