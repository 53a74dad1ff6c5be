// Distributions of HP or of damage. Each is kept once and goes by a number, and
// so is each answer about one.

#ifndef POKEROUND_SIM_OUTCOMES_DISTRIBUTIONS_H_
#define POKEROUND_SIM_OUTCOMES_DISTRIBUTIONS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "mechanics/damage/damage.h"
#include "sim/outcomes/term.h"

namespace pokeround::internal {

class Distributions {
 public:
  // Below kFirstUncertain it is that very value, for certain.
  using Id = uint32_t;
  static constexpr Id kFirstUncertain = 1 << 16;
  static bool Certain(Id id) { return id < kFirstUncertain; }

  // A distribution as two cases. One that cannot be has no meaning.
  struct Cases {
    double low_chance;  // Exactly 0 or 1 if there is only one case.
    Id low, high;
  };

  // The cases of a loss, in lists of one length.
  struct Losses {
    std::vector<double> chances;
    std::vector<int> lost;  // One of the amounts.
    std::vector<Id> left;
  };

  // Valid until another is added.
  HpDistribution operator[](Id id) const;
  int Lowest(Id id) const {
    return static_cast<int>(Certain(id) ? id : EntryOf(id).lowest);
  }
  int Highest(Id id) const {
    return Lowest(id) + (Certain(id) ? 0 : EntryOf(id).size - 1);
  }
  // The chance of its likeliest value.
  double Peak(Id id) const { return Certain(id) ? 1 : EntryOf(id).peak; }

  // `weights` is by value from `lowest`, and need not add up to 1.
  Id Add(int lowest, std::span<const double> weights);
  // A hit that is `critical` one time in `odds`, unless that is 0.
  Id OfHit(const Hit& hit, const Hit& critical, int odds);
  // Low is at most `limit`.
  Cases Split(Id id, int limit);
  // Low is that nothing is left.
  Cases Subtract(Id hp, Id damage);
  // A case for each value of `share` of what is lost, with nothing left or with
  // something. Valid until the next call.
  const Losses& SubtractByShare(Id hp, Id damage, Fraction share);
  Id Heal(Id hp, int amount, int max_hp);

  size_t bytes() const;
  // Frees what only the questions above need.
  void Seal();

 private:
  struct Entry {
    uint32_t first;  // In `chances_`.
    int lowest, size;
    Id next_alike;  // With the same hash; 0 if there is none.
    double peak;
  };
  enum class Question : uint8_t { kSplit, kSubtract, kHeal };
  using HitKey = std::tuple<int64_t, uint64_t, int64_t, uint64_t, int>;

  const Entry& EntryOf(Id id) const { return entries_[id - kFirstUncertain]; }
  template <typename Answer>
  Cases Remember(Question question, Id id, uint32_t other, Answer answer);
  void AddSurvivals(Id hp, Id damage, Fraction share, Losses& losses);
  void AddKnockOuts(Id hp, Id damage, Fraction share, Losses& losses) const;
  Cases SplitScratch(int lowest, int limit);

  std::vector<Entry> entries_;
  std::vector<double> chances_, scratch_;
  absl::flat_hash_map<uint64_t, Id> by_hash_;
  absl::flat_hash_map<HitKey, Id> hits_;
  absl::flat_hash_map<std::tuple<Question, Id, uint32_t>, Cases> answers_;
  absl::flat_hash_map<std::tuple<Id, Id, int, int>, Losses> losses_;
  size_t cases_of_losses_ = 0;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_OUTCOMES_DISTRIBUTIONS_H_
