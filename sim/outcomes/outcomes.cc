#include "sim/outcomes/outcomes.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "sim/battle.h"
#include "sim/outcomes/stale.h"
#include "sim/outcomes/state_table.h"
#include "sim/outcomes/walker.h"
#include "util/status_macros.h"

namespace pokeround {
namespace internal {
namespace {

using Clock = std::chrono::steady_clock;
constexpr size_t kNoLimit = std::numeric_limits<size_t>::max();
// Ids are 32 bits.
constexpr size_t kMostBytes = size_t{8} << 30;
constexpr size_t kFewestBytes = size_t{1} << 20;

// Some is held back for the allocator, and for the plays between two checks.
size_t UsableBytes(size_t budget) {
  return std::min(budget - std::max(budget / 16, kFewestBytes / 4), kMostBytes);
}

// The states that have come through the same number of stretches.
struct Layer {
  Layer(const Rules& rules, const OutcomeOptions& options)
      : walker(rules, options) {}
  bool idle() const { return walker.done() && next == order.size(); }

  StateTable states;
  std::vector<StateTable::Id> order;
  size_t next = 0;  // In `order`.
  Walker walker;
};

// Works through the layers in turn, so that all the ways to a state have merged
// before it is played on. A layer that would take more than its share of the
// budget is set aside with its unlikelier states, until the later layers have
// finished what it gave them.
class Enumerator {
 public:
  Enumerator(const Rules& rules, const OutcomeOptions& options)
      : rules_(rules), options_(options) {}

  Outcomes Run(const State& state, const Choices& choices) {
    may_retaliate_ = MayRetaliate(state);
    Walker& root = layers_.emplace_back(rules_, options_).walker;
    root.start() = state;
    root.Begin(1, &choices);
    size_t depth = 0;
    while (!spent_) {
      Work(depth);
      if (depth + 1 < layers_.size() && layers_[depth + 1].states.size() != 0) {
        Layer& layer = layers_[++depth];
        layer.states.Seal();
        layer.order = layer.states.RoughlySorted();
        continue;
      }
      for (; layers_[depth].idle(); --depth) {
        if (depth == 0) return Finish(true);
        layers_[depth].states.Clear();
        layers_[depth].order = std::vector<StateTable::Id>();
        layers_[depth].next = 0;
      }
    }
    return Finish(false);
  }

 private:
  static constexpr int kPlaysPerCheck = 32;

  // Plays on from one layer until it is idle or has had its share.
  void Work(size_t depth) {
    if (depth + 1 == layers_.size()) layers_.emplace_back(rules_, options_);
    Layer& layer = layers_[depth];
    Walker& walker = layer.walker;
    StateTable& later = layers_[depth + 1].states;

    if (walker.done()) Load(layer);
    const int shares = SharesLeft(walker.start());
    const Clock::duration time = Elapsed();
    const size_t bytes = Bytes();
    const auto time_limit = time + (options_.max_time - time) / shares;
    const size_t byte_limit =
        bytes + (max_bytes_ - std::min(bytes, max_bytes_)) / shares;
    // Few outcomes need few states on the way, though many merge.
    const size_t size_limit =
        std::min(options_.max_outcomes, kNoLimit / 16) * 16;

    while (!layer.idle()) {
      if (walker.done()) Load(layer);
      if (!Keep(walker.PlayNext(), walker, later)) {
        spent_ = true;
        return;
      }
      if (++plays_ % kPlaysPerCheck != 0) continue;
      const Clock::duration now = Elapsed();
      const size_t used = Bytes();
      spent_ = now >= options_.max_time || used >= max_bytes_ ||
               (options_.keep_going && !options_.keep_going());
      const bool had_share =
          now >= time_limit || used >= byte_limit || later.size() >= size_limit;
      if (spent_ || (had_share && later.size() != 0)) return;
    }
  }

  // False if the play gave one outcome too many.
  bool Keep(Walker::End end, Walker& walker, StateTable& later) {
    if (end == Walker::End::kCheckpoint) return true;
    State& state = walker.state();
    ForgetStaleDamage(state, options_.keep_foe_damage ||
                                 rules_.settings().plugin_handlers ||
                                 (may_retaliate_ && MayRetaliate(state)));
    return end == Walker::End::kAction
               ? later.Add(state, walker.probability(), kNoLimit)
               : finals_->Add(state, walker.probability(),
                              options_.max_outcomes);
  }

  static void Load(Layer& layer) {
    const StateTable::Id id = layer.order[layer.next++];
    layer.states.Unpack(id, layer.walker.start());
    layer.walker.Begin(layer.states.probability(id));
  }

  // One for each stretch that is to come.
  static int SharesLeft(const State& state) {
    if (state.queue.empty()) return 2 * state.slots() + 2;
    return 1 + static_cast<int>(std::ranges::count(
                   state.queue, ActionKind::kMove, &Action::kind));
  }

  Clock::duration Elapsed() const { return Clock::now() - started_; }

  size_t Bytes() const {
    size_t bytes = finals_->bytes();
    for (const Layer& layer : layers_)
      bytes += layer.states.bytes() + layer.walker.bytes();
    return bytes;
  }

  Outcomes Finish(bool complete) {
    finals_->Seal();
    double unexplored = 0;
    if (!complete) {
      long double rest = 1;
      finals_->ForEachId(
          [&](StateTable::Id id) { rest -= finals_->probability(id); });
      unexplored = std::max(static_cast<double>(rest),
                            std::numeric_limits<double>::epsilon());
    }
    return {std::move(finals_), unexplored};
  }

  const Rules& rules_;
  const OutcomeOptions& options_;
  const Clock::time_point started_ = Clock::now();
  const size_t max_bytes_ = UsableBytes(options_.max_bytes);
  bool may_retaliate_ = true;
  std::deque<Layer> layers_;
  std::unique_ptr<StateTable> finals_ = std::make_unique<StateTable>();
  uint64_t plays_ = 0;
  bool spent_ = false;
};

}  // namespace
}  // namespace internal

using internal::StateTable;

Outcomes::Outcomes(std::unique_ptr<StateTable> table, double unexplored)
    : table_(std::move(table)), unexplored_(unexplored) {}
Outcomes::Outcomes(Outcomes&&) noexcept = default;
Outcomes& Outcomes::operator=(Outcomes&&) noexcept = default;
Outcomes::~Outcomes() = default;

size_t Outcomes::size() const { return table_->size(); }

void Outcomes::ForEach(Visitor visit) const {
  if (size() == 0) return;
  State state;
  StateTable::Id last = 0;
  table_->Unpack(last, state);
  table_->ForEachId([&](StateTable::Id id) {
    table_->Repack(std::exchange(last, id), id, state);
    visit(state, table_->probability(id));
  });
}

void Outcomes::ForLikeliest(size_t count, Visitor visit) const {
  std::vector<StateTable::Id> ids = table_->RoughlySorted();
  const std::span likeliest(ids.data(), std::min(count, ids.size()));
  std::ranges::partial_sort(ids, ids.begin() + std::ssize(likeliest), {},
                            [&](StateTable::Id id) {
                              return std::pair(-table_->probability(id), id);
                            });
  State state;
  for (const StateTable::Id id : likeliest) {
    table_->Unpack(id, state);
    visit(state, table_->probability(id));
  }
}

absl::StatusOr<Outcomes> EnumerateOutcomes(const Rules& rules,
                                           const State& state,
                                           const Choices& choices,
                                           const OutcomeOptions& options) {
  if (options.max_time.count() <= 0)
    return absl::InvalidArgumentError("the budget of time must be above 0");
  if (options.max_outcomes == 0)
    return absl::InvalidArgumentError("the budget of outcomes must be above 0");
  if (options.max_bytes < internal::kFewestBytes) {
    return absl::InvalidArgumentError(
        "the budget of memory must be at least 1 MB");
  }
  for (int side = 0; side < 2; ++side)
    POKEROUND_RETURN_IF_ERROR(CheckChoice(rules, state, side, choices[side]));
  return internal::Enumerator(rules, options).Run(state, choices);
}

void ForgetStaleDamage(State& state) {
  internal::ForgetStaleDamage(state, internal::MayRetaliate(state));
}

void ForgetStaleDamage(const Rules& rules, State& state) {
  internal::ForgetStaleDamage(
      state, rules.settings().plugin_handlers || internal::MayRetaliate(state));
}

}  // namespace pokeround
