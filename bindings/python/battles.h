// What Python's Battle, Priors and Follower hold.

#ifndef POKEROUND_BINDINGS_PYTHON_BATTLES_H_
#define POKEROUND_BINDINGS_PYTHON_BATTLES_H_

#include <memory>
#include <string>

#include "bindings/python/bridge.h"
#include "sim/follow/beliefs.h"
#include "sim/play/battle.h"

namespace pokeround::python {

// With its log in English.
struct NarratedBattle : Battle {
  std::string log = {};
  bool keeps_log = false;
};

struct SharedPriors {
  std::shared_ptr<follow::Priors> priors;
};

struct Followed {
  const follow::Follower& Started() const {
    if (!follower.started()) throw Error("the battle has not begun");
    return follower;
  }

  follow::Follower follower;
  std::shared_ptr<const follow::Priors> priors;
  follow::Beliefs beliefs{nullptr};
};

void DefineSearch(nb::module_& module);
void DefineView(nb::module_& module);
void DefineFollower(nb::module_& module);

}  // namespace pokeround::python

#endif  // POKEROUND_BINDINGS_PYTHON_BATTLES_H_
