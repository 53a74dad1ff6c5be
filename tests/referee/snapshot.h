// The part of a state that is compared with Showdown's: see lib/snapshot.mjs.

#ifndef POKEROUND_TESTS_REFEREE_SNAPSHOT_H_
#define POKEROUND_TESTS_REFEREE_SNAPSHOT_H_

#include <string>

#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"

namespace pokeround::referee {

// JSON in the corpus' canonical form: no spaces, keys and names sorted.
std::string Snapshot(const Rules& rules, const State& state);

}  // namespace pokeround::referee

#endif  // POKEROUND_TESTS_REFEREE_SNAPSHOT_H_
