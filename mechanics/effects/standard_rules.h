// The rules of each game, with every built-in effect.

#ifndef POKEROUND_MECHANICS_EFFECTS_STANDARD_RULES_H_
#define POKEROUND_MECHANICS_EFFECTS_STANDARD_RULES_H_

#include "mechanics/dex/dex.h"
#include "mechanics/rules/rules.h"

namespace pokeround {

struct RuleSet {
  friend auto operator<=>(const RuleSet&, const RuleSet&) = default;

  Game game = Game::kGen9;
  bool research = false;  // Gens 7 and 8 as DaWoblefet's damage guide has them.
  bool sleep_clause = false;
  bool dynamax_clause = false;
  bool terastal_clause = false;
};

// Built on first use, and kept for good. Safe to call from any thread.
const Rules& StandardRules(const RuleSet& rule_set);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_EFFECTS_STANDARD_RULES_H_
