// Every state that a step can lead to, with its probability. See
// docs/outcomes.md.

#ifndef POKEROUND_SIM_OUTCOMES_OUTCOMES_H_
#define POKEROUND_SIM_OUTCOMES_OUTCOMES_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/choice.h"
#include "sim/dice.h"
#include "sim/outcomes/term.h"

namespace pokeround {
namespace internal {
struct Sum;
}  // namespace internal

// The answer to every draw of a kind. DrawKind says which result is the first.
// A certainty, such as Wicked Blow's critical hit, is not a draw.
enum class Fixed : uint8_t { kNo, kFirst, kLast };

struct OutcomeOptions {
  OutcomeOptions& AlwaysHit() {
    fixed[DrawKind::kAccuracy] = Fixed::kFirst;
    return *this;
  }
  OutcomeOptions& NoCriticalHits() {
    fixed[DrawKind::kCritical] = Fixed::kLast;
    return *this;
  }
  OutcomeOptions& NoAddedEffects() {
    fixed[DrawKind::kSecondary] = Fixed::kLast;
    return *this;
  }

  // The budget. The work stops when any part of it is spent.
  std::chrono::nanoseconds max_time = std::chrono::nanoseconds::max();
  size_t max_outcomes = std::numeric_limits<size_t>::max();
  size_t max_bytes = size_t{256} << 20;

  EnumArray<DrawKind, Fixed> fixed;
  // Approximate: of each hit's rolls, those that knock out are one group and
  // the rest another, and the middle roll stands for its group.
  bool coarse = false;
  // States merge that differ only in Battler::foe_damage, unless Metal Burst,
  // Comeuppance or a plugin could read it, or this is set.
  bool keep_foe_damage = false;
  // If set, it picks the replacements that are asked for in mid-turn, as after
  // U-turn, and the turn is played on to its end. They must be legal, and must
  // not depend on how much HP anyone has left.
  std::function<Choices(const State&)> replacements;
  // If set, it is asked now and then, and false stops the work as a budget
  // does.
  std::function<bool()> keep_going;
  // Plays and keeps each state by itself, as under a plugin with handlers.
  bool one_by_one = false;
};

// Distinct states with their probabilities, which add up to 1 - unexplored().
// They are kept as a sum of terms, each of which stands for many.
class Outcomes {
 public:
  using Visitor = absl::FunctionRef<void(const State&, double probability)>;
  using TermVisitor = absl::FunctionRef<void(const Term&)>;

  explicit Outcomes(std::unique_ptr<internal::Sum> sum);
  Outcomes(Outcomes&&) noexcept;
  Outcomes& operator=(Outcomes&&) noexcept;
  ~Outcomes();

  // The states, which it counts at each call. There can be billions.
  size_t size() const;
  size_t term_count() const;
  // Exactly 0 if the budget was enough. If not, some of this may belong to
  // states that are listed: their probabilities are then lower bounds.
  double unexplored() const;

  // In no special order. The state is valid only during the call.
  void ForEach(Visitor visit) const;
  // The `count` likeliest, in falling order.
  void ForLikeliest(size_t count, Visitor visit) const;
  // Far quicker than ForEach. A state can be in several terms.
  void ForEachTerm(TermVisitor visit) const;

 private:
  std::unique_ptr<internal::Sum> sum_;
};

// All that Advance can make of `state`, up to the next decision. Fails as
// Advance does on an illegal choice.
absl::StatusOr<Outcomes> EnumerateOutcomes(const Rules& rules,
                                           const State& state,
                                           const Choices& choices,
                                           const OutcomeOptions& options = {});

// Clears the records of this turn's damage that nothing can read any more.
// Outcomes are in this form; use it to look up a state that Advance gave.
void ForgetStaleDamage(State& state);
// The same under rules that may have plugins.
void ForgetStaleDamage(const Rules& rules, State& state);

namespace internal {

struct StartingHp {
  MonId mon = MonId::kNone;
  HpDistribution hp;  // Its chances need not add up to 1.
};

// For legal choices. `max_outcomes` holds only for states that are listed one
// by one. None if the rules need that Pokémon's HP to be one number.
std::optional<Outcomes> EnumerateFrom(const Rules& rules, const State& state,
                                      const StartingHp& start,
                                      const Choices& choices,
                                      const OutcomeOptions& options);

}  // namespace internal
}  // namespace pokeround

#endif  // POKEROUND_SIM_OUTCOMES_OUTCOMES_H_
