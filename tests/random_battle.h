// Seeded battles between random teams, for tests that play many.

#ifndef POKEROUND_TESTS_RANDOM_BATTLE_H_
#define POKEROUND_TESTS_RANDOM_BATTLE_H_

#include "sim/fingerprint/random_battle.h"

namespace pokeround::test {

using internal::Era;
using internal::PlainFormats;
using internal::RandomBattle;
using internal::WideTeam;

}  // namespace pokeround::test

#endif  // POKEROUND_TESTS_RANDOM_BATTLE_H_
