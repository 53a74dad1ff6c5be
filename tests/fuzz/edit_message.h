// Changes to a message that keep it well formed.

#ifndef POKEROUND_TESTS_FUZZ_EDIT_MESSAGE_H_
#define POKEROUND_TESTS_FUZZ_EDIT_MESSAGE_H_

#include "sim/dice.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace pokeround::fuzz {

// Sets, adds or clears one field at any depth. A string gets a name of the kind
// that its field's name suggests.
void EditMessage(google::protobuf::Message& message, Dice& dice);

}  // namespace pokeround::fuzz

#endif  // POKEROUND_TESTS_FUZZ_EDIT_MESSAGE_H_
