#include "mechanics/formulas/warframe.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/strings/str_format.h"

namespace pokeround::formulas {
namespace {

using internal::CheckBounds;
using internal::Explain;

constexpr int64_t kMillion = 1'000'000;
constexpr int64_t kCertain = kMillion * kMillion;

// With these bounds a chance fits in 64 bits.
constexpr double kGreatestFigure = 100;
constexpr size_t kMostBonuses = 64;

int64_t Millionths(double value) { return std::llround(value * kMillion); }
double FromMillionths(int64_t value) {
  return static_cast<double>(value) / kMillion;
}

absl::Status CheckBonuses(std::string_view name,
                          const std::vector<double>& bonuses) {
  if (bonuses.size() > kMostBonuses) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s: at most %d can be given, not %d", name,
                        kMostBonuses, bonuses.size()));
  }
  absl::Status status;
  for (size_t i = 0; i < bonuses.size(); ++i) {
    status.Update(CheckBounds({{absl::StrFormat("%s[%d]", name, i), bonuses[i],
                                -kGreatestFigure, kGreatestFigure}}));
  }
  return status;
}

absl::Status Check(const Weapon& weapon) {
  absl::Status status = CheckBounds({
      {"damage", weapon.damage, 0, 1e12},
      {"base_chance", weapon.base_chance, 0, kGreatestFigure},
      {"flat_chance", weapon.flat_chance, -kGreatestFigure, kGreatestFigure},
      {"base_multiplier", weapon.base_multiplier, 0, kGreatestFigure},
      {"pellets", weapon.pellets, 1, 100},
  });
  status.Update(CheckBonuses("chance_bonuses", weapon.chance_bonuses));
  status.Update(CheckBonuses("multiplier_bonuses", weapon.multiplier_bonuses));
  return status;
}

// One plus the bonuses, in millionths. Penalties stop at a factor of 0.
int64_t FactorOf(std::string_view name, const std::vector<double>& bonuses,
                 Explanation* explanation) {
  int64_t sum = 0;
  for (double bonus : bonuses) sum += Millionths(bonus);
  const int64_t factor = std::max<int64_t>(0, kMillion + sum);
  if (!bonuses.empty()) {
    Explain(explanation, "%s bonuses: %+.10g%% in all, a factor of %.10g", name,
            FromMillionths(100 * sum), FromMillionths(factor));
  }
  return factor;
}

}  // namespace

absl::StatusOr<CriticalHits> CriticalHits::Of(const Weapon& weapon,
                                              Explanation* explanation) {
  if (absl::Status status = Check(weapon); !status.ok()) return status;
  CriticalHits hits;
  hits.damage_ = weapon.damage;
  hits.pellets_ = weapon.pellets;

  const int64_t chance_factor =
      FactorOf("Chance", weapon.chance_bonuses, explanation);
  hits.chance_ =
      std::max<int64_t>(0, Millionths(weapon.base_chance) * chance_factor +
                               Millionths(weapon.flat_chance) * kMillion);
  Explain(explanation, "Critical chance: %.10g%% × %.10g%s = %.10g%%",
          100 * weapon.base_chance, FromMillionths(chance_factor),
          weapon.flat_chance == 0
              ? ""
              : absl::StrFormat(" + %.10g%%", 100 * weapon.flat_chance),
          100 * hits.chance());

  const int64_t multiplier_factor =
      FactorOf("Multiplier", weapon.multiplier_bonuses, explanation);
  hits.multiplier_ = static_cast<double>(Millionths(weapon.base_multiplier) *
                                         multiplier_factor) /
                     kCertain;
  Explain(explanation, "Critical multiplier: %.10g × %.10g = %.10g",
          weapon.base_multiplier, FromMillionths(multiplier_factor),
          hits.multiplier_);

  for (const Tier& tier : hits.Tiers()) {
    Explain(explanation,
            "Tier %d, %.10g%% of hits: %.10g × max(0, %d × (%.10g − 1) + 1) = "
            "%.10g",
            tier.number, 100 * tier.probability, weapon.damage, tier.number,
            hits.multiplier_, weapon.damage * tier.multiplier);
  }
  if (weapon.pellets > 1) {
    Explain(explanation, "Pellets: %d a shot, each with its own roll",
            weapon.pellets);
  }
  return hits;
}

double CriticalHits::chance() const {
  return static_cast<double>(chance_) / kCertain;
}

double CriticalHits::MultiplierOf(int64_t tier) const {
  // In whole units, so that five tiers of 0.8 come to exactly 0.
  const double gain = std::round(multiplier_ * kCertain) - kCertain;
  return std::max(0.0,
                  (static_cast<double>(tier) * gain + kCertain) / kCertain);
}

std::vector<Tier> CriticalHits::Tiers() const {
  const int64_t lower = chance_ / kCertain;
  const int64_t excess = chance_ % kCertain;
  std::vector<Tier> tiers = {{lower,
                              static_cast<double>(kCertain - excess) / kCertain,
                              MultiplierOf(lower)}};
  if (excess > 0) {
    tiers.push_back({lower + 1, static_cast<double>(excess) / kCertain,
                     MultiplierOf(lower + 1)});
  }
  return tiers;
}

HitDamage CriticalHits::ShotDamage() const {
  const std::vector<Tier> tiers = Tiers();
  Tier weaker = tiers.front(), stronger = tiers.back();
  // Below a multiplier of 1, the higher tier is the weaker.
  if (weaker.multiplier > stronger.multiplier) std::swap(weaker, stronger);
  HitDamage shot = {
      .least = pellets_ * damage_ * weaker.multiplier,
      .step = damage_ * (stronger.multiplier - weaker.multiplier)};
  if (shot.step == 0) return shot;
  for (int pellet = 1; pellet <= pellets_; ++pellet) {
    shot.odds.push_back(0);
    for (int strong = pellet; strong > 0; --strong) {
      shot.odds[strong] = shot.odds[strong] * weaker.probability +
                          shot.odds[strong - 1] * stronger.probability;
    }
    shot.odds[0] *= weaker.probability;
  }
  return shot;
}

int64_t CriticalHits::SampleTier(std::mt19937_64& random) const {
  const auto draw = static_cast<int64_t>(
      absl::Uint128High64(absl::uint128(random()) * kCertain));
  return chance_ / kCertain + (draw < chance_ % kCertain ? 1 : 0);
}

double CriticalHits::SampleShot(std::mt19937_64& random) const {
  double total = 0;
  for (int pellet = 0; pellet < pellets_; ++pellet)
    total += damage_ * MultiplierOf(SampleTier(random));
  return total;
}

std::string_view ColourOf(int64_t tier, bool orange_tier) {
  if (tier == 0) return "white";
  if (tier == 1) return "yellow";
  return tier == 2 && orange_tier ? "orange" : "red";
}

}  // namespace pokeround::formulas
