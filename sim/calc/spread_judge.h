// Judges spreads against one demand.

#ifndef POKEROUND_SIM_CALC_SPREAD_JUDGE_H_
#define POKEROUND_SIM_CALC_SPREAD_JUDGE_H_

#include <cstdint>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "sim/calc/spread.h"

namespace pokeround::calc::internal {

using Stats = EnumSet<Stat, uint8_t>;
inline constexpr Stats kAllStats = {Stat::kHp,  Stat::kAtk, Stat::kDef,
                                    Stat::kSpa, Stat::kSpd, Stat::kSpe};

inline bool Reaches(double chance, double needed) {
  constexpr double kRoundingError = 1e-12;
  return chance >= needed - kRoundingError;
}

// The demand's position, with its Pokémon trained so.
State Trained(const Dex& dex, const Demand& demand, const Training& training);

class Judge {
 public:
  Judge(const Rules& rules, const Demand& demand,
        const SequenceOptions& options);

  absl::StatusOr<double> Chance(const Training& training);
  // Grows as the damage or the Speed gets nearer to what is asked.
  double Closeness(const Training& training) const;

  // Finds the stats that the demand reads, and those that can only help. The
  // functions below need it.
  absl::Status Study();
  Stats reads() const { return reads_; }
  Stats helps() const { return helps_; }
  absl::StatusOr<bool> Passes(const Training& training);

  Demand::Kind kind() const { return demand_.kind; }
  double needed() const { return needed_; }
  void set_needed(double chance) { needed_ = chance; }

 private:
  bool WinsRace(const State& state) const;

  const Rules& rules_;
  const Demand& demand_;
  const Budget* budget_;
  double needed_;
  std::unique_ptr<Sequence> sequence_;
  Stats reads_, helps_;
  absl::flat_hash_map<uint64_t, double>
      chances_;  // By the stats that it reads.
};

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_SPREAD_JUDGE_H_
