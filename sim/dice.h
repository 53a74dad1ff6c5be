// The source of every random result.

#ifndef POKEROUND_SIM_DICE_H_
#define POKEROUND_SIM_DICE_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "mechanics/rules/effect.h"

namespace pokeround {

enum class DrawKind : uint8_t {
  kAccuracy,   // 0: it hits.
  kCritical,   // 0: it is critical.
  kRoll,       // 0 is 100%, 15 is 85%.
  kSecondary,  // 0: the added effect happens.
  kHits,       // The number of hits, counting up; with Loaded Dice, down.
  kTie,        // Which of the tied goes next, in the order p1a, p1b, p2a, p2b.
  kOther,      // For a chance, 0 is "it happens". Ranges count upwards.
  kCount,
};

// A question to the dice. The answer is a number below `count`.
struct Draw {
  int Weight(int outcome) const {
    return weights.empty() ? 1 : weights[outcome];
  }

  DrawKind kind;
  Effect effect;  // The move or effect that asks.
  int count;
  int total;                     // The sum of all weights.
  bool is_chance = false;        // A yes (0) or no (1).
  std::span<const int> weights;  // Empty if all are 1.
  // For a damage roll, the HP that each outcome takes; else empty. Outcomes
  // with equal entries lead to equal states.
  std::span<const int> results;
  int hp = 0;     // For a damage roll, all the HP that there is to take.
  int seat = -1;  // For a damage roll, where its target stands.
};

// The moment before a hit of a move that strikes one target several times. Two
// plays that were alike up to the first hit go on alike from a later one if
// their states are equal and `progress` has changed in the same way.
struct Checkpoint {
  bool first_hit;
  std::span<const std::byte> progress;  // What the state does not hold.
};

// Takes the place of the generator: scripts, and exact enumeration.
class DiceOverride {
 public:
  virtual ~DiceOverride() = default;
  virtual int Decide(const Draw& draw) = 0;
  // False if the next roll can be decided without its results.
  virtual bool NeedsResults() const { return true; }
  // False abandons the move, and leaves a state that is of no use.
  virtual bool Pass(const Checkpoint& /*checkpoint*/) { return true; }
};

// A seeded generator of tagged draws. A certainty draws nothing.
class Dice {
 public:
  // Different streams of one seed are independent.
  explicit Dice(uint64_t seed = 0, uint64_t stream = 0)
      : state_(Mix(Mix(seed + kIncrement) + stream)) {}
  explicit Dice(DiceOverride& override) : override_(&override) {}

  // Dice for something else, which leave these as they are.
  Dice Fork() const { return Dice(state_, kIncrement); }

  // The seed with which Dice(seed, stream) are these, as they are now.
  uint64_t SeedFor(uint64_t stream) const {
    return Unmix(Unmix(state_) - stream) - kIncrement;
  }

  bool overridden() const { return override_ != nullptr; }
  // Only for overridden dice.
  bool NeedsResults() const { return override_->NeedsResults(); }
  bool Pass(const Checkpoint& checkpoint) {
    return override_->Pass(checkpoint);
  }

  bool Chance(DrawKind kind, Effect effect, int num, int den) {
    if (num >= den || num <= 0) return num > 0;
    if (override_ == nullptr) return Below(den) < num;
    const int weights[] = {num, den - num};
    return override_->Decide({kind, effect, 2, den, true, weights, {}}) == 0;
  }

  int Uniform(DrawKind kind, Effect effect, int count,
              std::span<const int> results = {}, int hp = 0, int seat = -1) {
    if (count == 1) return 0;
    if (override_ == nullptr) return Below(count);
    return override_->Decide(
        {kind, effect, count, count, false, {}, results, hp, seat});
  }

  int Weighted(DrawKind kind, Effect effect, std::span<const int> weights) {
    int total = 0;
    for (int weight : weights) total += weight;
    if (override_ != nullptr) {
      return override_->Decide({kind,
                                effect,
                                static_cast<int>(weights.size()),
                                total,
                                false,
                                weights,
                                {}});
    }
    int outcome = 0;
    for (int rest = Below(total); rest >= weights[outcome];)
      rest -= weights[outcome++];
    return outcome;
  }

  // A number below `count` straight from the generator, for players' picks.
  // The bias is under `count` in 2^32.
  int Below(int count) {
    state_ += kIncrement;
    return static_cast<int>(
        (Mix(state_) >> 32) * static_cast<uint64_t>(count) >> 32);
  }

 private:
  // The SplitMix64 generator.
  static constexpr uint64_t kIncrement = 0x9e3779b97f4a7c15;
  static constexpr uint64_t Mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
  static constexpr uint64_t Unmix(uint64_t bits) {
    bits = (bits ^ (bits >> 31) ^ (bits >> 62)) * 0x319642b2d24d8ec3;
    bits = (bits ^ (bits >> 27) ^ (bits >> 54)) * 0x96de1b173f119089;
    return bits ^ (bits >> 30) ^ (bits >> 60);
  }

  uint64_t state_ = 0;
  DiceOverride* override_ = nullptr;
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_DICE_H_
