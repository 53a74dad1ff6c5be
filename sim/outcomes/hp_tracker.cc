#include "sim/outcomes/hp_tracker.h"

#include <algorithm>
#include <cstdint>

namespace pokeround::internal {

void HpTracker::Set(const Pokemon& mon, Id hp) {
  factors_[IndexOf(mon.id)] = Distributions::Certain(hp) ? 0 : hp;
  Side& side = state_.sides[mon.side()];
  side.at(side.PositionOf(mon.id)).hp = distributions_.Lowest(hp);
}

bool HpTracker::TakesLow(const Distributions::Cases& cases) {
  if (cases.low_chance == 0 || cases.low_chance == 1)
    return cases.low_chance == 1;
  return forks_.Fork(std::array{cases.low_chance, 1 - cases.low_chance}) == 0;
}

bool HpTracker::AtMost(const Pokemon& mon, int limit) {
  if (Distributions::Certain(HpOf(mon))) return mon.hp <= limit;
  const Distributions::Cases cases = distributions_.Split(HpOf(mon), limit);
  const bool low = TakesLow(cases);
  Set(mon, low ? cases.low : cases.high);
  return low;
}

int HpTracker::UpTo(const Pokemon& mon, int most) {
  if (!AtMost(mon, most - 1)) return most;
  const HpDistribution hp = distributions_[HpOf(mon)];
  if (hp.certain()) return hp.lowest;
  const int value = hp.lowest + forks_.Fork(hp.chances);
  Set(mon, value);
  return value;
}

void HpTracker::Expect(const Pokemon& mon, const Hit& hit, const Hit& critical,
                       int odds) {
  const Id damage = distributions_.OfHit(hit, critical, odds);
  expected_[IndexOf(mon.id)] = damage;
  // Damage that wraps around to 0 is no hit at all.
  if (distributions_.Lowest(damage) == 0) NeedDamage(mon);
}

bool HpTracker::Lethal(const Pokemon& mon, int amount) {
  if (amount != kExpected) return AtMost(mon, amount);
  Id& damage = expected_[IndexOf(mon.id)];
  if (!AtMost(mon, distributions_.Highest(damage))) return false;
  if (AtMost(mon, distributions_.Lowest(damage))) return true;
  // The two would depend on each other, unless one of them is certain.
  const Distributions::Cases cases =
      distributions_.Split(damage, UpTo(mon, UINT16_MAX) - 1);
  const bool falls_short = TakesLow(cases);
  damage = falls_short ? cases.low : cases.high;
  return !falls_short;
}

HpTracker::Id HpTracker::DamageOf(const Pokemon& mon, int amount) const {
  return amount == kExpected ? expected_[IndexOf(mon.id)]
                             : std::min<int>(amount, UINT16_MAX);
}

void HpTracker::Lose(const Pokemon& mon, int amount) {
  const Distributions::Cases cases =
      distributions_.Subtract(HpOf(mon), DamageOf(mon, amount));
  Set(mon, TakesLow(cases) ? 0 : cases.high);
}

int HpTracker::LoseAndShare(const Pokemon& mon, int amount, Fraction share) {
  const Distributions::Losses& losses =
      distributions_.SubtractByShare(HpOf(mon), DamageOf(mon, amount), share);
  const int taken = losses.chances.size() > 1 ? forks_.Fork(losses.chances) : 0;
  Set(mon, losses.left[taken]);
  return losses.lost[taken];
}

}  // namespace pokeround::internal
