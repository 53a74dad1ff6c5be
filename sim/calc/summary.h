// The one line in which players quote a calculation.

#ifndef POKEROUND_SIM_CALC_SUMMARY_H_
#define POKEROUND_SIM_CALC_SUMMARY_H_

#include <span>
#include <string>

#include "sim/calc/damage.h"

namespace pokeround::calc {

// Stands for an item that is not known, so that a summary leaves it out.
inline constexpr Item kSomeItem = Item::kPokeBall;

// The power as players quote it: with the move's own modifier, such as Knock
// Off's, and no other. 0 if the hit skips the formula.
double QuotedPower(Move move, const HitDamage& hit);

// "252+ SpA Kyogre Surf vs. 252 HP / 0 SpD Amoonguss in Rain: 84-99 (38 -
// 44.7%)". It names an item, an ability or a condition only if the damage would
// differ without it. `damage` is the result for the other three.
std::string Summary(const Rules& rules, const State& state, const MoveUse& use,
                    const MoveDamage& damage);

// "13.7%", but never "0%" or "100%" for what is only nearly so.
std::string PercentText(double chance);

// "guaranteed 3HKO" or "13.7% chance to OHKO", from the chance of a knock-out
// by each turn. Unless one attack is `repeated`, it speaks of the last turn.
// `after` is what else changed the target's HP.
std::string Verdict(std::span<const double> by_turn, bool repeated,
                    std::span<const Effect> after = {});

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_SUMMARY_H_
