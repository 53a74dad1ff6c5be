// Plays a step in every way, a stretch at a time.

#ifndef POKEROUND_SIM_OUTCOMES_ENUMERATOR_H_
#define POKEROUND_SIM_OUTCOMES_ENUMERATOR_H_

#include <chrono>
#include <memory>

#include "mechanics/rules/rules.h"
#include "sim/choice.h"
#include "sim/outcomes/distributions.h"
#include "sim/outcomes/outcomes.h"
#include "sim/outcomes/term_table.h"

namespace pokeround::internal {

inline constexpr size_t kFewestBytes = size_t{1} << 20;

struct Sum {
  explicit Sum(MonSet covered) : terms(covered) {}

  Distributions distributions;
  TermTable terms;
  double unexplored = 0;
  // Then the rest is of no use: a rule has read the damage of these.
  MonSet wrongly_covered;
};

// The HP of those that are `covered` is kept as distributions. With none, each
// state is played and listed by itself, whatever the rules read.
std::unique_ptr<Sum> Enumerate(const Rules& rules, const State& state,
                               const Choices& choices,
                               const OutcomeOptions& options,
                               std::chrono::nanoseconds max_time,
                               MonSet covered, const StartingHp& start);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_OUTCOMES_ENUMERATOR_H_
