// The decisions of a log, and the choices that were made at them.

#ifndef POKEROUND_SIM_BOT_MOMENTS_H_
#define POKEROUND_SIM_BOT_MOMENTS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/follow/decisions.h"
#include "sim/search/solver.h"

namespace pokeround::internal {

// How often the sets that a log never shows are drawn.
inline constexpr int kWorlds = 6;
inline constexpr std::string_view kNotShown = "(not shown)";

// The rows of the sides that choose at one place in the log.
struct Moment {
  int turn() const { return *any_row().observation.field.turn; }
  bool replacement() const {
    return *any_row().observation.field.phase ==
           static_cast<int>(Phase::kSwitches);
  }
  const follow::LoggedDecision& any_row() const {
    return *rows[rows[0] == nullptr];
  }

  size_t event = 0;
  std::array<const follow::LoggedDecision*, 2> rows = {};
};

// Of what DecisionsIn gave, without team preview. They point into `rows`.
std::vector<Moment> MomentsOf(const std::vector<follow::LoggedDecision>& rows,
                              const std::vector<size_t>& events);

bool IsWhole(const follow::LoggedDecision& row);

// The choice that the row shows. What it leaves open is the likeliest of
// `rated`.
std::optional<Choice> ChoiceShown(const Rules& rules, const State& world,
                                  const follow::LoggedDecision& row,
                                  const std::vector<RatedChoice>& rated);

struct Played {
  Choices choices;
  std::array<std::string, 2> words;  // Empty for a side that waits.
  bool fits = true;                  // Both choices can be made in this world.
};

// What the log hides of the choices is taken to be the likeliest.
absl::StatusOr<Played> PlayedAt(const Moment& moment, Solver& solver,
                                const Rules& rules, const State& world,
                                uint64_t seed);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_BOT_MOMENTS_H_
