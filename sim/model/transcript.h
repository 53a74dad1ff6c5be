// A battle's events, kept to be told later as text or as messages.

#ifndef POKEROUND_SIM_MODEL_TRANSCRIPT_H_
#define POKEROUND_SIM_MODEL_TRANSCRIPT_H_

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "mechanics/rules/event.h"
#include "mechanics/state/state.h"
#include "sim/narrator.h"

namespace pokeround {

class Transcript final : public EventSink {
 public:
  void OnEvent(const Event& event, const State& state) override {
    entries_.emplace_back(event, state);
  }

  // Each event with the state just after it.
  std::span<const std::pair<Event, State>> entries() const { return entries_; }
  // Keeps the first `size` of them.
  void Truncate(size_t size) { entries_.resize(size); }

  std::string Text() const {
    Narrator narrator;
    for (const auto& [event, state] : entries_) narrator.OnEvent(event, state);
    return narrator.TakeText();
  }

 private:
  std::vector<std::pair<Event, State>> entries_;
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_MODEL_TRANSCRIPT_H_
