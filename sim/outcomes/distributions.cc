#include "sim/outcomes/distributions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "mechanics/damage/older.h"
#include "mechanics/rules/modifier.h"

namespace pokeround::internal {
namespace {

// Sums in another order differ by rounding, and must still count as equal.
constexpr double kRounding = 1e-13;

double Sum(std::span<const double> weights) {
  return std::accumulate(weights.begin(), weights.end(), 0.0);
}

int64_t ShareOf(int amount, Fraction share) {
  return RoundHalfUp(int64_t{amount} * share.num, share.den);
}

// All that its damage depends on, but for its size before the roll.
uint64_t ModifiersOf(const Hit& hit) {
  return uint64_t{static_cast<uint32_t>(hit.final_chain)} << 32 |
         static_cast<uint32_t>(hit.same_type) << 16 |
         static_cast<uint8_t>(hit.effectiveness) << 8 |
         static_cast<int>(hit.ending) << 2 | hit.burned << 1 |
         hit.through_protection;
}

template <typename Map>
size_t BytesOf(const Map& map) {
  // While it doubles, it holds its old slots and its new ones.
  return 3 * map.capacity() * (sizeof(typename Map::value_type) + 1);
}

}  // namespace

HpDistribution Distributions::operator[](Id id) const {
  if (Certain(id)) return HpDistribution::Of(static_cast<int>(id));
  const Entry& entry = EntryOf(id);
  return {entry.lowest, std::span(chances_).subspan(entry.first, entry.size)};
}

Distributions::Id Distributions::Add(int lowest,
                                     std::span<const double> weights) {
  for (; weights.front() == 0; ++lowest) weights = weights.subspan(1);
  while (weights.back() == 0) weights = weights.first(weights.size() - 1);
  if (weights.size() == 1) return lowest;

  const size_t first = chances_.size();
  const auto size = static_cast<int>(weights.size());
  const double scale = 1 / Sum(weights);
  chances_.resize(first + size);
  const std::span chances = std::span(chances_).subspan(first);
  double mean = 0;
  for (int i = 0; i < size; ++i) mean += i * (chances[i] = weights[i] * scale);
  // The factor is no power of two, or even dice would land on a boundary.
  const uint64_t hash = static_cast<uint64_t>(mean * 31415.9) << 32 |
                        static_cast<uint32_t>(size) << 16 | lowest;
  Id& latest = by_hash_[hash];
  for (Id id = latest; id != 0; id = EntryOf(id).next_alike) {
    const bool equal = std::ranges::equal(
        chances, (*this)[id].chances,
        [](double a, double b) { return std::abs(a - b) <= kRounding * a; });
    if (!equal) continue;
    chances_.resize(first);
    return id;
  }
  entries_.push_back({static_cast<uint32_t>(first), lowest, size, latest,
                      std::ranges::max(chances)});
  return latest = kFirstUncertain + entries_.size() - 1;
}

Distributions::Id Distributions::OfHit(const Hit& hit, const Hit& critical,
                                       int odds) {
  const auto [place, is_new] =
      hits_.try_emplace({hit.before_roll, ModifiersOf(hit),
                         critical.before_roll, ModifiersOf(critical), odds});
  if (!is_new) return place->second;
  const int rolls = hit.rolls();
  std::array<int, size_t{2} * kGameBoyRolls> room;
  const std::span<int> damage = std::span(room).first(size_t{2} * rolls);
  for (int roll = 0; roll < rolls; ++roll) {
    damage[roll] = hit.Damage(roll);
    damage[rolls + roll] = odds != 0 ? critical.Damage(roll) : damage[roll];
  }
  const auto [lowest, highest] = std::ranges::minmax(damage);
  scratch_.assign(highest - lowest + 1, 0);
  for (int roll = 0; roll < rolls; ++roll) {
    scratch_[damage[roll] - lowest] += std::max(0, odds - 1);
    scratch_[damage[rolls + roll] - lowest] += 1;
  }
  return place->second = Add(lowest, scratch_);
}

template <typename Answer>
Distributions::Cases Distributions::Remember(Question question, Id id,
                                             uint32_t other, Answer answer) {
  const auto [place, is_new] = answers_.try_emplace({question, id, other});
  if (is_new) place->second = answer();
  return place->second;
}

// `limit` lies within its values, and below the highest.
Distributions::Cases Distributions::SplitScratch(int lowest, int limit) {
  const auto low = std::span(scratch_).first(limit - lowest + 1);
  const auto high = std::span(scratch_).subspan(low.size());
  const double below = Sum(low);
  // Rounding must not make a case that can be look like one that cannot.
  return {std::min(below / (below + Sum(high)), std::nextafter(1.0, 0.0)),
          Add(lowest, low), Add(limit + 1, high)};
}

Distributions::Cases Distributions::Split(Id id, int limit) {
  if (Highest(id) <= limit) return {1, id, id};
  if (Lowest(id) > limit) return {0, id, id};
  return Remember(Question::kSplit, id, limit, [&] {
    const HpDistribution whole = (*this)[id];
    scratch_.assign(whole.chances.begin(), whole.chances.end());
    return SplitScratch(whole.lowest, limit);
  });
}

Distributions::Cases Distributions::Subtract(Id hp, Id damage) {
  const int highest = Highest(hp) - Lowest(damage);
  if (highest <= 0) return {1, 0, 0};
  if (Certain(hp) && Certain(damage)) return {0, 0, hp - damage};
  return Remember(Question::kSubtract, hp, damage, [&]() -> Cases {
    const HpDistribution before = (*this)[hp], blows = (*this)[damage];
    const int lowest = std::max(0, before.lowest - Highest(damage));
    scratch_.assign(highest - lowest + 1, 0);
    const auto size = static_cast<int>(before.chances.size());
    blows.ForEach([&](int blow, double chance) {
      const int shift = before.lowest - blow - lowest;
      const int felled = std::clamp(-shift, 0, size);
      scratch_[0] += chance * Sum(before.chances.first(felled));
      for (int i = felled; i < size; ++i)
        scratch_[i + shift] += chance * before.chances[i];
    });
    return lowest == 0 ? SplitScratch(0, 0)
                       : Cases{0, 0, Add(lowest, scratch_)};
  });
}

void Distributions::AddSurvivals(Id hp, Id damage, Fraction share,
                                 Losses& losses) {
  // A copy, as new distributions move the old ones.
  const int lowest = Lowest(damage);
  const std::span all = (*this)[damage].chances;
  const std::vector<double> blows(all.begin(), all.end());
  const int end = std::min(Highest(damage) + 1, Highest(hp));
  for (int first = lowest, next = first; first < end; first = next) {
    while (next < end && ShareOf(next, share) == ShareOf(first, share)) ++next;
    const auto alike = std::span(blows).subspan(first - lowest, next - first);
    const double chance = Sum(alike);
    if (chance == 0) continue;
    const Cases cases = Subtract(hp, Add(first, alike));
    losses.chances.push_back(chance * (1 - cases.low_chance));
    losses.lost.push_back(first);
    losses.left.push_back(cases.high);
  }
}

// It then loses what it had.
void Distributions::AddKnockOuts(Id hp, Id damage, Fraction share,
                                 Losses& losses) const {
  const HpDistribution blows = (*this)[damage];
  int64_t last_share = -1;
  (*this)[hp].ForEach([&](int had, double chance) {
    if (had > Highest(damage)) return;
    if (std::exchange(last_share, ShareOf(had, share)) != ShareOf(had, share)) {
      losses.chances.push_back(0);
      losses.lost.push_back(had);
      losses.left.push_back(0);
    }
    losses.chances.back() +=
        chance * Sum(blows.chances.subspan(std::max(0, had - blows.lowest)));
  });
}

const Distributions::Losses& Distributions::SubtractByShare(Id hp, Id damage,
                                                            Fraction share) {
  const auto [place, is_new] =
      losses_.try_emplace({hp, damage, share.num, share.den});
  if (is_new) {
    AddSurvivals(hp, damage, share, place->second);
    AddKnockOuts(hp, damage, share, place->second);
    cases_of_losses_ += place->second.chances.capacity();
  }
  return place->second;
}

Distributions::Id Distributions::Heal(Id hp, int amount, int max_hp) {
  const int lowest = Lowest(hp) + std::min(amount, max_hp);
  if (Certain(hp) || lowest >= max_hp) return std::min(lowest, max_hp);
  const auto answer = [&]() -> Cases {
    scratch_.assign(std::min(Highest(hp) + amount, max_hp) - lowest + 1, 0);
    (*this)[hp].ForEach([&](int value, double chance) {
      scratch_[std::min(value + amount, max_hp) - lowest] += chance;
    });
    return {0, 0, Add(lowest, scratch_)};
  };
  return Remember(Question::kHeal, hp,
                  static_cast<uint32_t>(amount) << 16 | max_hp, answer)
      .high;
}

size_t Distributions::bytes() const {
  return 3 * (entries_.capacity() * sizeof(Entry) +
              chances_.capacity() * sizeof(double)) +
         BytesOf(by_hash_) + BytesOf(hits_) + BytesOf(answers_) +
         BytesOf(losses_) +
         cases_of_losses_ * (sizeof(double) + sizeof(int) + sizeof(Id));
}

void Distributions::Seal() {
  by_hash_ = {};
  hits_ = {};
  answers_ = {};
  losses_ = {};
}

}  // namespace pokeround::internal
