// The cheapest EVs, or stat points, that meet several demands at once.

#ifndef POKEROUND_SIM_CALC_SPREAD_H_
#define POKEROUND_SIM_CALC_SPREAD_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/calc/knock_out.h"

namespace pokeround::calc {

using Evs = PerStat<uint8_t>;

// What the Pokémon in seat 0 has to do.
struct Demand {
  enum class Kind : uint8_t { kSurvive, kKnockOut, kOutspeed, kUnderspeed };

  bool is_race() const { return kind >= Kind::kOutspeed; }

  Kind kind = Kind::kSurvive;
  State state;
  std::vector<MoveUse> uses;  // To outspeed seat 2: the moves chosen, if any.
  double chance = 1;
  Risks risks;
  bool hazards = false;  // The target takes those on its side first.
};

struct EvLimits {
  int each, total;
};
EvLimits EvLimitsOf(const Dex& dex);

// Gives it other EVs, and keeps the share of its HP that is left.
void Retrain(const Dex& dex, const Evs& evs, Battler& mon);

// The chance that the demand's Pokémon, given `evs`, does what it asks.
absl::StatusOr<double> ChanceOfSuccess(const Rules& rules, const Demand& demand,
                                       const Evs& evs);
bool IsEnough(double chance, const Demand& demand);

// Seat 0 holds the same Pokémon in every demand, and keeps at least the EVs
// that it has. Nothing if no spread will do.
absl::StatusOr<std::optional<Evs>> CheapestSpread(
    const Rules& rules, std::span<const Demand> demands);

struct TrainingOptions {
  bool choose_nature = false;
  bool choose_speed_iv = false;  // To underspeed.
  SequenceOptions sequence;
};

struct TrainingSearch {
  std::optional<Training> cheapest;
  // If there is none: what meets most demands, the earlier first, and comes
  // nearest to the others.
  std::optional<Training> nearest;
  std::vector<int> impossible_alone;  // Places in `demands`.
  bool gave_up = false;               // The budget ran out.
};

// CheapestSpread, with more to choose and more to say.
absl::StatusOr<TrainingSearch> SearchTraining(const Rules& rules,
                                              std::span<const Demand> demands,
                                              const TrainingOptions& options);

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_SPREAD_H_
