// What the jobs `samples` and `odds` report of the states that a step leads to.

#ifndef POKEROUND_TESTS_REFEREE_FACTS_H_
#define POKEROUND_TESTS_REFEREE_FACTS_H_

#include <array>
#include <map>
#include <string>

#include "mechanics/state/state.h"

namespace pokeround::referee {

// Each member's HP and status, and who has fainted, summed over states.
class Facts {
 public:
  // `weight` is a count or a probability.
  void Add(const State& state, double weight);
  // Such as {"p1.3.hp":{"207":0.25},"fainted":{"":1}}.
  std::string ToJson() const;

 private:
  using Tally = std::map<int, double>;
  static constexpr int kIds = 16;

  std::array<Tally, kIds> hp_;      // By MonId.
  std::array<Tally, kIds> status_;  // Likewise.
  Tally fainted_;                   // A bit for each MonId.
};

}  // namespace pokeround::referee

#endif  // POKEROUND_TESTS_REFEREE_FACTS_H_
