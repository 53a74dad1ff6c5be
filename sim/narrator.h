// Events as lines of English.

#ifndef POKEROUND_SIM_NARRATOR_H_
#define POKEROUND_SIM_NARRATOR_H_

#include <string>

#include "mechanics/rules/event.h"
#include "mechanics/state/state.h"

namespace pokeround {

// One line without its end, such as "P2's Garchomp loses 45 HP (138/183)."
// `state` is the battle just after the event.
std::string Narrate(const Event& event, const State& state);

// Gathers a battle's log: a heading for each turn, and under it a line for each
// event that a player would see.
class Narrator final : public EventSink {
 public:
  void OnEvent(const Event& event, const State& state) override;
  // The lines since the last call.
  std::string TakeText();

 private:
  std::string text_;
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_NARRATOR_H_
