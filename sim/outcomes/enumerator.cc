#include "sim/outcomes/enumerator.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <utility>
#include <vector>

#include "sim/battle.h"
#include "sim/outcomes/stale.h"
#include "sim/outcomes/walker.h"

namespace pokeround::internal {
namespace {

using Clock = std::chrono::steady_clock;
constexpr size_t kNoLimit = std::numeric_limits<size_t>::max();
// Ids are 32 bits.
constexpr size_t kMostBytes = std::min<uint64_t>(uint64_t{8} << 30, kNoLimit);

// Some is held back for the allocator, and for the plays between two checks.
size_t UsableBytes(size_t budget) {
  return std::min(budget - std::max(budget / 16, kFewestBytes / 4), kMostBytes);
}

bool ReadsAnyRecord(const Rules& rules, const OutcomeOptions& options) {
  return options.keep_foe_damage || rules.settings().plugin_handlers;
}

// The states that have come through the same number of stretches.
struct Layer {
  Layer(const Rules& rules, const OutcomeOptions& options, MonSet covered,
        Distributions& distributions)
      : terms(covered), walker(rules, options, covered, distributions) {}
  bool idle() const { return walker.done() && next == order.size(); }

  TermTable terms;
  std::vector<uint32_t> order;
  size_t next = 0;  // In `order`.
  Walker walker;
};

// Works through the layers in turn, so that all the ways to a state have merged
// before it is played on. A layer that would take more than its share of the
// budget is set aside with its unlikelier states, until the later layers have
// finished what it gave them.
class Enumerator {
 public:
  Enumerator(const Rules& rules, const OutcomeOptions& options,
             std::chrono::nanoseconds max_time, MonSet covered)
      : rules_(rules),
        options_(options),
        max_time_(max_time),
        covered_(covered),
        sum_(std::make_unique<Sum>(covered)) {}

  std::unique_ptr<Sum> Run(const State& state, const Choices& choices,
                           const StartingHp& start) {
    may_retaliate_ = MayRetaliate(state);
    may_flee_ = !rules_.all_built_in() || MayFlee(state);
    Begin(state, choices, start);
    size_t depth = 0;
    while (!spent_) {
      Work(depth);
      if (!spent_ && layers_[depth + 1].terms.size() != 0) {
        Layer& layer = layers_[++depth];
        layer.terms.Seal(sum_->distributions);
        layer.order = layer.terms.Order();
        continue;
      }
      for (; !spent_ && layers_[depth].idle(); --depth) {
        if (depth == 0) return Finish(true);
        layers_[depth].terms.Clear();
        layers_[depth].order = std::vector<uint32_t>();
        layers_[depth].next = 0;
      }
    }
    return Finish(false);
  }

 private:
  static constexpr int kPlaysPerCheck = 32;

  Layer& AddLayer() {
    return layers_.emplace_back(rules_, options_, covered_,
                                sum_->distributions);
  }

  void Begin(const State& state, const Choices& choices,
             const StartingHp& start) {
    Walker& root = AddLayer().walker;
    root.start() = state;
    if (start.mon != MonId::kNone) {
      const Distributions::Id hp =
          sum_->distributions.Add(start.hp.lowest, start.hp.chances);
      Side& side = root.start().sides[SideOf(start.mon)];
      side.at(side.PositionOf(start.mon)).hp = sum_->distributions.Lowest(hp);
      if (!Distributions::Certain(hp))
        root.start_factors()[IndexOf(start.mon)] = hp;
    }
    root.Begin(1, &choices);
  }

  // Plays on from one layer until it is idle or has had its share.
  void Work(size_t depth) {
    if (depth + 1 == layers_.size()) AddLayer();
    Layer& layer = layers_[depth];
    Walker& walker = layer.walker;
    TermTable& later = layers_[depth + 1].terms;

    if (walker.done()) Load(layer);
    const int shares = SharesLeft(walker.start());
    const Clock::duration time = Elapsed();
    const size_t bytes = Bytes();
    const auto time_limit = time + (max_time_ - time) / shares;
    const size_t byte_limit =
        bytes + (max_bytes_ - std::min(bytes, max_bytes_)) / shares;
    // Few outcomes need few states on the way, though many merge.
    const size_t size_limit =
        later.factored() ? kNoLimit
                         : std::min(options_.max_outcomes, kNoLimit / 16) * 16;

    while (!layer.idle()) {
      if (walker.done()) Load(layer);
      if (!Keep(walker.PlayNext(), walker, later)) {
        spent_ = true;
        return;
      }
      if (++plays_ % kPlaysPerCheck != 0 || Finished(depth)) continue;
      const Clock::duration now = Elapsed();
      const size_t used = Bytes();
      spent_ = now >= max_time_ || used >= max_bytes_ ||
               (options_.keep_going && !options_.keep_going());
      const bool had_share =
          now >= time_limit || used >= byte_limit || later.size() >= size_limit;
      if (spent_ || (had_share && later.size() != 0)) return;
    }
  }

  bool Finished(size_t depth) const {
    return layers_[depth + 1].terms.size() == 0 &&
           std::all_of(layers_.begin(),
                       layers_.begin() + std::ptrdiff_t(depth) + 1,
                       [](const Layer& layer) { return layer.idle(); });
  }

  // False if the play gave one outcome too many, or was not to be had that way.
  bool Keep(Walker::End end, Walker& walker, TermTable& later) {
    sum_->wrongly_covered = walker.hp().needed();
    if (!sum_->wrongly_covered.empty()) return false;
    if (end == Walker::End::kCheckpoint) return true;
    State& state = walker.state();
    ForgetStaleDamage(state,
                      ReadsAnyRecord(rules_, options_) ||
                          (may_retaliate_ && MayRetaliate(state)),
                      may_flee_);
    if (end == Walker::End::kAction)
      return later.Add(state, walker.hp().factors(), walker.probability(),
                       kNoLimit);
    // In mid-turn, the next step may read what is left of the records.
    for (int seat = 0; seat < kSeats; ++seat) {
      const Battler& mon = state.at(seat);
      if (covered_.Has(mon.id) &&
          (mon.foe_damage != 0 || (may_flee_ && mon.hp_when_hurt != 0))) {
        sum_->wrongly_covered.Add(mon.id);
      }
    }
    return sum_->wrongly_covered.empty() &&
           sum_->terms.Add(state, walker.hp().factors(), walker.probability(),
                           options_.max_outcomes);
  }

  void Load(Layer& layer) const {
    Walker& walker = layer.walker;
    walker.Begin(layer.terms.Load(layer.order[layer.next++],
                                  sum_->distributions, walker.start(),
                                  walker.start_factors()));
  }

  // One for each stretch that is to come.
  static int SharesLeft(const State& state) {
    if (state.queue.empty()) return 2 * state.slots() + 2;
    return 1 + static_cast<int>(std::ranges::count(
                   state.queue, ActionKind::kMove, &Action::kind));
  }

  Clock::duration Elapsed() const { return Clock::now() - started_; }

  size_t Bytes() const {
    size_t bytes = sum_->terms.bytes() + sum_->distributions.bytes();
    for (const Layer& layer : layers_)
      bytes += layer.terms.bytes() + layer.walker.bytes();
    return bytes;
  }

  std::unique_ptr<Sum> Finish(bool complete) {
    if (!sum_->wrongly_covered.empty()) return std::move(sum_);
    sum_->terms.Seal(sum_->distributions);
    sum_->distributions.Seal();
    if (!complete) {
      sum_->unexplored = std::max(1 - sum_->terms.probability(),
                                  std::numeric_limits<double>::epsilon());
    }
    return std::move(sum_);
  }

  const Rules& rules_;
  const OutcomeOptions& options_;
  const std::chrono::nanoseconds max_time_;
  const MonSet covered_;
  const Clock::time_point started_ = Clock::now();
  const size_t max_bytes_ = UsableBytes(options_.max_bytes);
  bool may_retaliate_ = true, may_flee_ = true;
  std::unique_ptr<Sum> sum_;
  std::deque<Layer> layers_;
  uint64_t plays_ = 0;
  bool spent_ = false;
};

}  // namespace

std::unique_ptr<Sum> Enumerate(const Rules& rules, const State& state,
                               const Choices& choices,
                               const OutcomeOptions& options,
                               std::chrono::nanoseconds max_time,
                               MonSet covered, const StartingHp& start) {
  return Enumerator(rules, options, max_time, covered)
      .Run(state, choices, start);
}

}  // namespace pokeround::internal
