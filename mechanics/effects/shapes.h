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

// A hindrance: something that may keep its holder from moving, each time that
// it tries.
struct Hindrance {
  struct Odds {
    int in, of;
  };

  Effect id;  // A status or a volatile.
  BeforeMoveOrder at;
  // Such a move goes ahead, and is no attempt.
  bool (*bypassed)(const BeforeMove&) = nullptr;
  bool counted = false;  // Its count is the attempts that it has left.
  Odds wears_off = {0, 1};
  bool mentioned = false;
  uint64_t spares = 0;  // Moves with one of these flags.
  Odds escapes = {0, 1};
  Odds strikes = {1, 1};
  bool self_hit = false;  // Instead of doing nothing.
};

template <const Hindrance& kIt>
Part Hinders() {
  return On(kUser, [](BeforeMove& e, Battler& self) {
    const auto drawn = [&](Hindrance::Odds odds) {
      return odds.in == odds.of ||
             (odds.in != 0 && e.turn.Chance(odds.in, odds.of));
    };
    constexpr bool kStatus = kIt.id.Is(EffectKind::kStatus);
    const auto count = [&]() -> uint8_t& {
      return kStatus ? self.status_count
                     : self.volatiles.count(kIt.id.as<Volatile>());
    };
    if (kIt.bypassed != nullptr && kIt.bypassed(e)) return;
    if ((kIt.counted && count() <= 1) || drawn(kIt.wears_off)) {
      kStatus ? e.turn.Cure(self) : e.turn.Remove(self, kIt.id.as<Volatile>());
      return;
    }
    if (kIt.counted) --count();
    if (kIt.mentioned) e.turn.Mention(self);
    if (e.move.Has(kIt.spares) || drawn(kIt.escapes) || !drawn(kIt.strikes))
      return;
    if (!kIt.self_hit) return CannotMove(e);
    e.turn.HurtItselfInConfusion(self);
    e.Fail();
  }).At(kIt.at);
}

// A berry that is eaten as soon as it has something to cure.
void DefineCuringBerry(RulesBuilder& rules, Item berry,
    EnumSet<Status, uint8_t> statuses, bool cures_confusion = false);

// A residual: one `part` of its holder's HP at each end of turn.

inline Part HealsEachTurn(int part, EndOfTurnOrder at) {
  return On([=](EndOfTurn& e, Battler& self) {
    e.turn.Heal(self, self.Part(part));
  }).At(at);
}
inline Part HurtsEachTurn(int part, EndOfTurnOrder at) {
  return On([=](EndOfTurn& e, Battler& self) {
    e.turn.Hurt(self, self.Part(part));
  }).At(at);
}

// A hold: a volatile that traps its holder and takes a toll each turn, while
// the Pokémon behind it stays on the field.
struct Hold {
  Volatile id;
  EndOfTurnOrder at;
  void (*toll)(Turn&, Battler& held, Battler* holder);
  uint8_t unattended = 0;  // With this bit in its count it needs nobody.
};
void Define(RulesBuilder& rules, const Hold& hold);

// A volatile that lasts until its holder next tries to move.
inline Part EndsAtNextMove(Volatile id) {
  return On(kUser, [=](BeforeMove& e, Battler& self) {
    e.turn.Remove(self, id);
  }).At(BeforeMoveOrder::kExpire);
}

// One that lasts while the Pokémon behind it is on the field.
inline Part EndsWithoutItsSource(Volatile id) {
  return On([=](Update& e, Battler& self) {
    if (e.turn.Find(self.volatiles.source(id)) == nullptr)
      e.turn.Remove(self, id);
  });
}

// An errand: an act that waits for a lull. That is the end of the turn, or the
// moment after anyone has come in, Mega Evolved or moved.
struct Errand {
  Effect id;
  SwitchInOrder after_switch;
  bool after_tera = false;
  bool after_move = true;
};

// A handler for an `act` that takes the turn and the holder.
template <typename E, typename Act>
Part Does(Scope scope, Act act) {
  return On(scope, [act](E& e, Battler& self) { act(e.turn, self); });
}

template <typename Act>
void Define(RulesBuilder& rules, const Errand& errand, Act act) {
  rules.Define(errand.id, Does<SwitchIn>(kAnyone, act).At(errand.after_switch),
      Does<EndOfTurn>(kTarget, act).At(EndOfTurnOrder::kFormes),
      errand.after_tera ? Does<Evolved>(kAnyone, act)
                        : On(kAnyone, [act](Evolved& e, Battler& self) {
                            if (!e.what) act(e.turn, self);
                          }));
  if (errand.after_move) rules.Define(errand.id, Does<AfterMove>(kAnyone, act));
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
