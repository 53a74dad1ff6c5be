// The rules of a battle in which only the calculator's attacks happen.

#ifndef POKEROUND_SIM_CALC_SCRIPTED_RULES_H_
#define POKEROUND_SIM_CALC_SCRIPTED_RULES_H_

#include "mechanics/effects/standard_rules.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/calc/move_use.h"

namespace pokeround::calc::internal {

using Seats = EnumSet<int, uint8_t>;

struct Script {
  int target = 2;
  Seats attackers;  // They and the target alone take damage.
  bool misses = false;
  const MoveUse* playing[kSeats] = {};  // Each seat's use in this turn, if any.
};

// Scripted rules follow `script` on this thread for as long as it lives. That
// lets one set of rules, which is slow to build, serve every calculation.
class Following {
 public:
  explicit Following(const Script& script);
  ~Following();
  Following(const Following&) = delete;
  Following& operator=(const Following&) = delete;

 private:
  const Script* outer_;
};

Rules MakeScriptedRules(const Rules& base);
// Built on first use, and kept for good.
const Rules& ScriptedRules(const RuleSet& rule_set);

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_SCRIPTED_RULES_H_
