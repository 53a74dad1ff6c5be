// What a battle reports as it goes.

#ifndef POKEROUND_MECHANICS_RULES_EVENT_H_
#define POKEROUND_MECHANICS_RULES_EVENT_H_

#include <cstdint>

#include "mechanics/rules/active_move.h"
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

// Steps that change nothing, but that a full log shows or takes its order from.
// Comments are as for EventKind. A set of seats has a bit for each.
enum class AsideKind : uint8_t {
  kActs,        // The cause acts. It gives the other fields their meaning.
  kRefused,     // The cause wards off the condition in effect, or a drag. Or
                // it keeps the item or ability in effect. other: the source.
  kUnaffected,  // By the status in effect, or the cause. other: the source.
  kStageKept,   // By the cause. value: the Stat, or 0 for all that would fall.
  kStageAtLimit,  // value: the Stat.
  kUsingItem,     // effect: the item, ahead of what it does. value: 1 if eaten.
  kTargets,       // Of its move. other: the last. value: their seats.
  kTried,         // Its move is past TryMove. value: the Outcome.
  kPrepared,      // Its move is past PrepareHit. other: the first target.
  kUnshielded,    // The cause has lifted its protection.
  kPierced,       // A hit has got through its protection. other: the user.
  kShielded,      // Its ability has set the effectiveness of a hit.
  kHit,           // One is about to land. other: the target. value: from 1.
  kApplied,       // Its move's effect on other is over. value: the Outcome.
  kSpread,        // Its spread move is over. value: the seats that it reached.
  kFainted,       // It has gone back to the forme that it keeps.
  kArriving,      // Entry effects begin. value: the seats that came in.
  kEntryEffect,   // effect is next. value: its SwitchInOrder.
  kArrived,       // Entry effects are over.
  kTurnEnding,    // End-of-turn effects begin.
  kTick,          // The timer of effect is about to count down.
};

struct Aside {
  AsideKind kind = AsideKind::kActs;
  MonId subject = MonId::kNone;
  MonId other = MonId::kNone;
  Effect effect;
  Effect cause;
  int value = 0;
  const ActiveMove* move = nullptr;  // In flight, if any.
};

class EventSink {
 public:
  virtual ~EventSink() = default;
  // `state` is the battle just after the event.
  virtual void OnEvent(const Event& event, const State& state) = 0;
  // Asked once for each step or play-out. False spares it the calls below.
  virtual bool HearsAsides() const { return true; }
  virtual void OnAside(const Aside& /*aside*/, const State& /*state*/) {}
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_EVENT_H_
