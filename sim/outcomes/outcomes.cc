#include "sim/outcomes/outcomes.h"

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "sim/battle.h"
#include "sim/outcomes/enumerator.h"
#include "sim/outcomes/expansion.h"
#include "sim/outcomes/stale.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

using internal::MonSet;
using internal::Sum;
using Clock = std::chrono::steady_clock;

absl::Status Check(const Rules& rules, const State& state,
                   const Choices& choices, const OutcomeOptions& options) {
  if (options.max_time.count() <= 0)
    return absl::InvalidArgumentError("the budget of time must be above 0");
  if (options.max_outcomes == 0)
    return absl::InvalidArgumentError("the budget of outcomes must be above 0");
  if (options.max_bytes < internal::kFewestBytes) {
    return absl::InvalidArgumentError(
        "the budget of memory must be at least 1 MB");
  }
  const Position battle(rules, state);
  for (int side = 0; side < 2; ++side)
    POKEROUND_RETURN_IF_ERROR(
        internal::CheckChoice(battle, side, choices[side]));
  return absl::OkStatus();
}

// Those whose HP may be kept as a distribution, until a rule says otherwise.
MonSet Coverable(const Rules& rules, const State& state,
                 const OutcomeOptions& options) {
  MonSet covered;
  // Gen 1 remembers the exact damage of the last hit.
  if (!rules.all_built_in() || rules.settings().plugin_handlers ||
      rules.generation() == 1 || options.one_by_one || options.coarse ||
      options.keep_foe_damage || options.fixed[DrawKind::kRoll] != Fixed::kNo ||
      state.phase == Phase::kTeamPreview) {
    return covered;
  }
  internal::ForEachMember(state,
                          [&](const Pokemon& mon) { covered.Add(mon.id); });
  return covered;
}

// Null if `start` cannot stay a distribution.
std::unique_ptr<Sum> Factor(const Rules& rules, const State& state,
                            const Choices& choices,
                            const OutcomeOptions& options,
                            std::chrono::nanoseconds max_time,
                            const internal::StartingHp& start) {
  const Clock::time_point started = Clock::now();
  for (MonSet covered = Coverable(rules, state, options);
       start.mon == MonId::kNone || covered.Has(start.mon);) {
    std::unique_ptr<Sum> sum = internal::Enumerate(
        rules, state, choices, options, max_time - (Clock::now() - started),
        covered, start);
    if (sum->wrongly_covered.empty()) return sum;
    covered.RemoveAll(sum->wrongly_covered);
  }
  return nullptr;
}

}  // namespace

Outcomes::Outcomes(std::unique_ptr<Sum> sum) : sum_(std::move(sum)) {}
Outcomes::Outcomes(Outcomes&&) noexcept = default;
Outcomes& Outcomes::operator=(Outcomes&&) noexcept = default;
Outcomes::~Outcomes() = default;

size_t Outcomes::size() const { return internal::CountStates(*sum_, SIZE_MAX); }

size_t Outcomes::term_count() const { return sum_->terms.size(); }

double Outcomes::unexplored() const { return sum_->unexplored; }

void Outcomes::ForEach(Visitor visit) const {
  internal::ForEachState(*sum_, visit);
}

void Outcomes::ForLikeliest(size_t count, Visitor visit) const {
  internal::ForLikeliestStates(*sum_, count, visit);
}

void Outcomes::ForEachTerm(TermVisitor visit) const {
  const auto visit_with = [&](const State& state, double probability,
                              const internal::Factors& factors) {
    Term term = {state, probability};
    internal::ForEachMember(state, [&](const Pokemon& mon) {
      const int member = internal::IndexOf(mon.id);
      term.hp[member] =
          sum_->distributions[factors[member] != 0 ? factors[member] : mon.hp];
    });
    visit(term);
  };
  if (!sum_->terms.factored()) {
    return ForEach([&](const State& state, double probability) {
      visit_with(state, probability, {});
    });
  }
  State state;
  internal::Factors factors;
  for (uint32_t term = 0; term < term_count(); ++term) {
    const double probability =
        sum_->terms.Load(term, sum_->distributions, state, factors);
    visit_with(state, probability, factors);
  }
}

absl::StatusOr<Outcomes> EnumerateOutcomes(const Rules& rules,
                                           const State& state,
                                           const Choices& choices,
                                           const OutcomeOptions& options) {
  POKEROUND_RETURN_IF_ERROR(Check(rules, state, choices, options));
  const size_t most = options.max_outcomes;
  if (most == SIZE_MAX || Coverable(rules, state, options).empty())
    return Outcomes(
        Factor(rules, state, choices, options, options.max_time, {}));

  // Too many states for the budget are listed one by one, up to that budget.
  const Clock::time_point started = Clock::now();
  std::unique_ptr<Sum> sum =
      Factor(rules, state, choices, options, options.max_time / 2, {});
  if (sum->unexplored == 0 && internal::CountStates(*sum, most) <= most)
    return Outcomes(std::move(sum));
  sum.reset();
  return Outcomes(
      internal::Enumerate(rules, state, choices, options,
                          options.max_time - (Clock::now() - started), {}, {}));
}

std::optional<Outcomes> internal::EnumerateFrom(const Rules& rules,
                                                const State& state,
                                                const StartingHp& start,
                                                const Choices& choices,
                                                const OutcomeOptions& options) {
  std::unique_ptr<Sum> sum =
      Factor(rules, state, choices, options, options.max_time, start);
  if (sum == nullptr) return std::nullopt;
  return Outcomes(std::move(sum));
}

void ForgetStaleDamage(State& state) {
  internal::ForgetStaleDamage(state, internal::MayRetaliate(state),
                              internal::MayFlee(state));
}

void ForgetStaleDamage(const Rules& rules, State& state) {
  internal::ForgetStaleDamage(
      state, rules.settings().plugin_handlers || internal::MayRetaliate(state),
      !rules.all_built_in() || internal::MayFlee(state));
}

}  // namespace pokeround
