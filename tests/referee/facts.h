// What the jobs `samples` and `odds` report of the states that a step leads to.

#ifndef POKEROUND_TESTS_REFEREE_FACTS_H_
#define POKEROUND_TESTS_REFEREE_FACTS_H_

#include <string>

#include "sim/outcomes/summary.h"

namespace pokeround::referee {

// Each member's HP and status, and who has fainted, such as
// {"p1.3.hp":{"207":0.25},"fainted":{"":1}}.
std::string FactsJson(const Summary& summary);

}  // namespace pokeround::referee

#endif  // POKEROUND_TESTS_REFEREE_FACTS_H_
