// What Python's Battle holds.

#ifndef POKEROUND_BINDINGS_PYTHON_BATTLES_H_
#define POKEROUND_BINDINGS_PYTHON_BATTLES_H_

#include <string>

#include "bindings/python/bridge.h"
#include "sim/play/battle.h"

namespace pokeround::python {

// With its log in English.
struct NarratedBattle : Battle {
  std::string log = {};
  bool keeps_log = false;
};

void DefineView(nb::module_& module);
void DefineFollower(nb::module_& module);

}  // namespace pokeround::python

#endif  // POKEROUND_BINDINGS_PYTHON_BATTLES_H_
