// The part of a state that is compared with Showdown's: see lib/snapshot.mjs.

#ifndef POKEROUND_TESTS_REFEREE_SNAPSHOT_H_
#define POKEROUND_TESTS_REFEREE_SNAPSHOT_H_

#include <array>
#include <string>

#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"

namespace pokeround::referee {

// JSON in the corpus' canonical form: no spaces, keys and names sorted.
// Showdown keeps the words "No Ability" as an id, for a side whose paste has
// them.
std::string Snapshot(const Rules& rules, const State& state,
                     std::array<bool, 2> says_no_ability = {});

}  // namespace pokeround::referee

#endif  // POKEROUND_TESTS_REFEREE_SNAPSHOT_H_
