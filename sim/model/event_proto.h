// Events as messages.

#ifndef POKEROUND_SIM_MODEL_EVENT_PROTO_H_
#define POKEROUND_SIM_MODEL_EVENT_PROTO_H_

#include "mechanics/rules/event.h"
#include "mechanics/state/state.h"
#include "proto/event.pb.h"

namespace pokeround {

// `state` is the battle just after the event.
v1::Event EventToProto(const Event& event, const State& state);

class EventRecorder final : public EventSink {
 public:
  void OnEvent(const Event& event, const State& state) override {
    *log_.add_events() = EventToProto(event, state);
  }
  const v1::EventLog& log() const { return log_; }

 private:
  v1::EventLog log_;
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_MODEL_EVENT_PROTO_H_
