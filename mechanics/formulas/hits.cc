#include "mechanics/formulas/hits.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <numeric>
#include <utility>

#include "absl/status/status.h"
#include "mechanics/formulas/steps.h"

namespace pokeround::formulas {
namespace {

using internal::CheckBounds;

constexpr double kNegligible = 1e-30;
// Ten hits of 0.1 must make 1, whichever way their binary form was rounded.
constexpr double kTolerance = 1e-12;
constexpr double kMostEqualHits = 1e11;  // The tolerance is a hit at 1e12.
constexpr int64_t kMostWork = 500'000'000;
constexpr size_t kMostCounts = 100'000;

absl::Status TooManyHits() {
  return absl::InvalidArgumentError(
      "hp: takes too many hits of this size to count");
}

absl::Status Check(double hp, const HitDamage& damage) {
  absl::Status status = CheckBounds({{"hp", hp, 1e-6, 1e15},
                                     {"least", damage.least, 0, 1e300},
                                     {"step", damage.step, 0, 1e300}});
  const double total =
      std::accumulate(damage.odds.begin(), damage.odds.end(), 0.0);
  if (!(std::abs(total - 1) < 1e-9) || std::ranges::min(damage.odds) < 0) {
    status.Update(absl::InvalidArgumentError(
        "odds: must be probabilities that add up to 1"));
  }
  return status;
}

// The odds of each total so far, among the cases in which HP is left.
class Survivors {
 public:
  explicit Survivors(const HitDamage& damage) : damage_(damage) {}

  bool empty() const { return odds_.empty(); }
  int64_t hits() const { return hits_; }
  int64_t work() const { return work_; }

  void Hit() {
    next_.assign(odds_.size() + damage_.odds.size() - 1, 0);
    work_ += std::ssize(next_);
    for (size_t steps = 0; steps < damage_.odds.size(); ++steps) {
      const double probability = damage_.odds[steps];
      if (probability == 0) continue;
      for (size_t i = 0; i < odds_.size(); ++i)
        next_[i + steps] += odds_[i] * probability;
      work_ += std::ssize(odds_);
    }
    std::swap(odds_, next_);
    ++hits_;
  }

  // Takes out the totals that reach `hp`, and returns their probability.
  double RemoveReaching(double hp) {
    double reached = 0;
    for (; !empty() && GreatestTotal() >= hp; odds_.pop_back())
      reached += odds_.back();
    while (!empty() && odds_.back() < kNegligible) odds_.pop_back();
    const auto first =
        std::ranges::find_if(odds_, [](double p) { return p >= kNegligible; });
    first_steps_ += first - odds_.begin();
    odds_.erase(odds_.begin(), first);
    return reached;
  }

 private:
  double GreatestTotal() const {
    const int64_t steps = first_steps_ + std::ssize(odds_) - 1;
    return static_cast<double>(hits_) * damage_.least +
           static_cast<double>(steps) * damage_.step;
  }

  const HitDamage& damage_;
  std::vector<double> odds_ = {1}, next_;
  int64_t first_steps_ = 0;  // The steps in the total that odds_[0] is for.
  int64_t hits_ = 0;
  int64_t work_ = 0;
};

}  // namespace

absl::StatusOr<std::vector<HitCount>> HitsToZero(double hp,
                                                 const HitDamage& damage) {
  if (absl::Status status = Check(hp, damage); !status.ok()) return status;
  hp *= 1 - kTolerance;
  std::vector<HitCount> counts;
  if (damage.step == 0 || damage.odds[0] == 1) {
    if (damage.least == 0) return counts;
    const double hits = std::max(1.0, std::ceil(hp / damage.least));
    if (hits > kMostEqualHits) return TooManyHits();
    counts.push_back({static_cast<int64_t>(hits), 1});
    return counts;
  }
  for (Survivors survivors(damage); !survivors.empty();) {
    if (survivors.work() > kMostWork || counts.size() > kMostCounts)
      return TooManyHits();
    survivors.Hit();
    const double probability = survivors.RemoveReaching(hp);
    if (probability > 0) counts.push_back({survivors.hits(), probability});
  }
  return counts;
}

absl::StatusOr<std::vector<HitCount>> HitsToZeroByRolls(
    double hp, std::span<const int64_t> rolls) {
  if (absl::Status status = CheckBounds({{"hp", hp, 1, 65535}}); !status.ok())
    return status;
  if (hp != std::floor(hp)) {
    return absl::InvalidArgumentError(
        "hp: must be a whole number for a Pokémon");
  }
  if (rolls.empty() || std::ranges::min(rolls) < 0) {
    return absl::InvalidArgumentError(
        "rolls: must be one or more amounts of 0 or more");
  }
  // Damage beyond the HP changes nothing, and would only widen the table.
  const auto capped = [hp](int64_t roll) {
    return std::min(roll, static_cast<int64_t>(hp));
  };
  const int64_t least = capped(std::ranges::min(rolls));
  HitDamage damage = {
      static_cast<double>(least), 1,
      std::vector<double>(capped(std::ranges::max(rolls)) - least + 1)};
  for (int64_t roll : rolls) ++damage.odds[capped(roll) - least];
  for (double& odds : damage.odds) odds /= static_cast<double>(rolls.size());
  return HitsToZero(hp, damage);
}

}  // namespace pokeround::formulas
