// What a battle reports as it goes.

#ifndef POKEROUND_MECHANICS_RULES_EVENT_H_
#define POKEROUND_MECHANICS_RULES_EVENT_H_

#include <cstdint>

#include "mechanics/rules/effect.h"
#include "mechanics/state/state.h"

namespace pokeround {

// Each comment names the fields that the kind uses besides `subject` and
// `cause`.
enum class EventKind : uint8_t {
  kTurn,    // value: the turn that begins.
  kSwitch,  // effect: the species. other: who left.
  kDrag,    // Likewise.
  kSwap,    // It changed places with its ally.
  kMove,    // effect: the move. other: its target.
  kCant,    // effect: the move that it could not use.
  kCharge,  // effect: the move.
  kFail,    // The subject's move failed.
  kMiss,    // other: the target.
  kImmune,
  kBlocked,  // The cause protected the subject.
  kCritical,
  kEffectiveness,  // value: the power of two, which is not 0.
  kPower,          // value: the hit's power after all modifiers.
  kHitCount,       // value.
  kDamage,         // value: HP lost. other: who did it.
  kHeal,           // value: HP gained. other: who did it.
  kSetHp,          // value: the new HP.
  kFaint,
  kBoost,       // detail: the Stat. value: the change.
  kSetBoosts,   // Its stages were replaced.
  kStart,       // effect: a status or any condition. For a side's, the subject
                // is one of that side; for the field's, there is none.
  kEnd,         // Likewise.
  kActivate,    // effect: what acted.
  kItemGained,  // effect: the item.
  kItemLost,    // effect: the item.
  kAbility,     // effect: its new ability.
  kTypes,       // Its types changed.
  kForme,       // effect: the species. detail: 1 if it lasts.
  kTransform,   // other: whom it copied.
  kReveal,      // Its Illusion broke.
  kZPower,
  kTerastallize,  // detail: the Type.
  kEndOfTurn,     // End-of-turn effects have run.
  kOver,          // detail: the Winner.
  kCount,
};

struct Event {
  EventKind kind = EventKind::kTurn;
  MonId subject = MonId::kNone;
  MonId other = MonId::kNone;
  uint8_t detail = 0;
  Effect effect;
  Effect cause;
  int value = 0;
};

class EventSink {
 public:
  virtual ~EventSink() = default;
  // `state` is the battle just after the event.
  virtual void OnEvent(const Event& event, const State& state) = 0;
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_EVENT_H_
