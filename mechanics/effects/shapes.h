// Many effects are one of a few shapes, and differ only in parameters. Each
// shape has its handlers here, once.

#ifndef POKEROUND_MECHANICS_EFFECTS_SHAPES_H_
#define POKEROUND_MECHANICS_EFFECTS_SHAPES_H_

#include <cstdint>
#include <optional>

#include "mechanics/effects/kit.h"

namespace pokeround::internal {

// A lock: a volatile that leaves its holder no choice of move.
struct MoveLock {
  enum class Break : uint8_t {
    // At the end of the turn.
    kSleep,
    kStruggle,
    kThroatChop,
    // At once, when anything keeps it from moving.
    kInterruption,
  };

  Volatile id;
  int turns;
  EndOfTurnOrder timer = EndOfTurnOrder::kOtherTimers;
  Move move = Move::kNone;  // kNone: the one that the volatile names.
  EnumSet<Break, uint8_t> broken_by;
  bool idle_in_dynamax = false;

  // If `most_uses` is set, the move that starts it runs for a drawn number of
  // turns, as long as each use renews it. A full run leaves `fatigue` behind.
  uint8_t least_uses = 0, most_uses = 0;
  Volatile fatigue = Volatile::kNone;

  // What its holder does when its turn comes, before any move.
  void (*ritual)(BeforeMove&, Battler&) = nullptr;
  BeforeMoveOrder ritual_at = BeforeMoveOrder::kChoice;
};
void Define(RulesBuilder& rules, const MoveLock& lock);

// A timer on a volatile, which may have a move for its subject.
struct Countdown {
  Volatile id;
  int turns;
  EndOfTurnOrder timer;
  // It cannot start if this gives kNone.
  Move (*subject)(const Position&, const Battler& holder) = nullptr;
  // The turns to add, so that it covers the same number of its holder's moves.
  int (*adjustment)(const Position&, const Battler& holder) = nullptr;
};
void Define(RulesBuilder& rules, const Countdown& countdown);

// A restriction: some moves cannot be chosen.
struct Restriction {
  Effect id;
  bool firm = false;  // It counts towards Struggle even in Dynamax.
  // If set, it also stops such a move that was chosen already...
  std::optional<BeforeMoveOrder> stops_at;
  bool stops_called_moves = false;
  uint64_t spares =
      kZMove | kMaxMove;  // ...unless that has one of these flags.
};

// `bars` takes the holder, and a move's id and data.
template <typename Bars>
void Define(RulesBuilder& rules, const Restriction& restriction, Bars bars) {
  rules.Define(restriction.id, On([bars, firm = restriction.firm](
                                      DisableMoves& e) {
    e.Where([&](Move move) { return bars(e.target, move, e.turn.dex()[move]); },
        firm);
  }));
  if (!restriction.stops_at) return;
  const auto stop = [bars, spares = restriction.spares](auto& e) {
    if (bars(e.user, e.move.id, e.move) && !e.move.Has(spares)) CannotMove(e);
  };
  rules.Define(restriction.id,
      On(kUser, [stop](BeforeMove& e) { stop(e); }).At(*restriction.stops_at));
  if (restriction.stops_called_moves)
    rules.Define(restriction.id, On(kUser, [stop](ModifyMove& e) { stop(e); }));
}

// Bars the moves with a flag, even when another move calls them.
inline void DefineBan(RulesBuilder& rules, Effect id, MoveFlag flag,
    uint64_t spares = kZMove | kMaxMove) {
  Define(rules,
      {.id = id,
          .stops_at = BeforeMoveOrder::kBan,
          .stops_called_moves = true,
          .spares = spares},
      [flag](const Battler&, Move, const MoveData& move) {
        return move.Has(flag);
      });
}

// An answer: what the holder does about the hits that it takes.
struct Trigger {
  enum class If : uint8_t {
    kContact,
    kPhysical,
    kAttack,  // Physical or special.
    kWind,
    kFatal,
    kSurvived,
  };

  template <typename E>
  bool Fires(const E& e) const {
    using enum If;
    const auto met = [&](If term, bool holds) {
      return holds || !terms.Has(term);
    };
    return (types.empty() || types.Has(e.move.type)) &&
           (!terms.Has(kContact) || Touches(e)) &&
           met(kPhysical, e.move.physical()) &&
           met(kAttack, !e.move.is_status()) &&
           met(kWind, e.move.Has(pokeround::kWind)) &&
           met(kFatal, !e.target.has_hp()) &&
           met(kSurvived, e.target.has_hp()) && e.turn.Chance(percent, 100);
  }

  EnumSet<If, uint8_t> terms;
  uint8_t percent = 100;
  EnumSet<Type, uint32_t> types;  // Empty: any.
};
inline constexpr Trigger kAnyHit = {}, kTouch = {{Trigger::If::kContact}};

// To each hit, or with AfterHits once to them all. `act` takes the event.
template <typename E = DamagingHit, typename Act>
Part Answers(Trigger trigger, Act act) {
  return On([trigger, act](E& e) {
    if (trigger.Fires(e)) act(e);
  });
}

// The commonest of those acts.

inline auto RaisesOwn(Boosts boosts) {
  return [=](auto& e) { e.turn.Boost(e.target, boosts, &e.user); };
}
inline auto HurtsAttacker(int part) {
  return [=](auto& e) { e.turn.Hurt(e.user, e.user.Part(part), &e.target); };
}
inline auto InflictsOnAttacker(Status status) {
  return [=](auto& e) { e.turn.Inflict(e.user, status, &e.target); };
}
inline auto LowersAttackers(Boosts boosts) {
  return [=](auto& e) { e.turn.Boost(e.user, boosts, &e.target); };
}

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_EFFECTS_SHAPES_H_
