// Changes to a state that a person could make in its file.

#ifndef POKEROUND_TESTS_RANDOM_EDIT_H_
#define POKEROUND_TESTS_RANDOM_EDIT_H_

#include "mechanics/state/state.h"
#include "sim/dice.h"

namespace pokeround::test {

// Gives one field or condition a random value. The result may well be
// impossible, but each enumerator stays in its range.
void EditAtRandom(State& state, Dice& dice);

}  // namespace pokeround::test

#endif  // POKEROUND_TESTS_RANDOM_EDIT_H_
