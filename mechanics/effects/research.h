// The `research` rules: Gens 7 and 8 as DaWoblefet's damage guide has them,
// wherever it differs from Showdown on purpose. docs/damage.md lists the
// places.

#ifndef POKEROUND_MECHANICS_EFFECTS_RESEARCH_H_
#define POKEROUND_MECHANICS_EFFECTS_RESEARCH_H_

#include "mechanics/rules/rules.h"

namespace pokeround {

// A plugin for the standard rules of Gen 7 or Gen 8.
void AddResearchRules(RulesBuilder& rules);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_EFFECTS_RESEARCH_H_
