// Hooks whose handlers act, through a Turn. A handler's second parameter is its
// holder; for a side's or the field's effect it is the event's target, and for
// a move's own handler the move's user.

#ifndef POKEROUND_MECHANICS_RULES_REACTIONS_H_
#define POKEROUND_MECHANICS_RULES_REACTIONS_H_

#include "mechanics/rules/active_move.h"
#include "mechanics/rules/effect.h"
#include "mechanics/rules/event.h"
#include "mechanics/rules/hook.h"
#include "mechanics/rules/modifier.h"

namespace pokeround {

class Turn;

template <Hook kId>
struct Reaction : HookEvent {
  static constexpr Hook kHook = kId;
  static constexpr bool kIsQuery = false;
  explicit Reaction(Turn& turn) : turn(turn) {}

  Turn& turn;
};

// Something happens to `target` because of `cause`. `source` is who is behind
// it, if anyone is.
template <Hook kId>
struct Change : Reaction<kId> {
  Change(Turn& turn, Battler& target, Battler* source, Effect cause)
      : Reaction<kId>(turn), target(target), source(source), cause(cause) {}
  bool by_other() const { return source != nullptr && source != &target; }
  bool by_foe() const { return source != nullptr && !source->AlliedTo(target); }

  Battler& target;
  Battler* source;
  Effect cause;
};

// A change with its subject: the status, the stages, the item.
template <Hook kId, typename What>
struct ChangeOf : Change<kId> {
  ChangeOf(Turn& turn, Battler& target, Battler* source, Effect cause,
           What what)
      : Change<kId>(turn, target, source, cause), what(what) {}
  What what;
};

// A condition that is about to start. A full log names what refuses it.
template <Hook kId, typename What>
struct Onset : ChangeOf<kId, What> {
  using ChangeOf<kId, What>::ChangeOf;
  void Fail() {
    this->turn.Mention(AsideKind::kRefused, &this->target, this->source,
                       this->what);
    HookEvent::Fail();
  }
  void FailIf(bool condition) {
    if (condition) Fail();
  }
};

template <Hook kId>
struct MoveReaction : Reaction<kId> {
  MoveReaction(Turn& turn, Battler& user, Battler& target, ActiveMove& move)
      : Reaction<kId>(turn), user(user), target(target), move(move) {}
  const HitRecord& hit() const { return move.on(target); }
  // Of the latest hit on the target, and of all hits before the current one.
  // Unlike the records themselves, these are right while odds are worked out.
  int damage() const { return ExactHit().damage; }
  // Whether that took any HP, which is cheaper to ask.
  bool harmed() const { return hit().damage != 0; }
  bool critical() const { return ExactHit().critical; }
  int total_damage() const {
    for (int seat = 0; seat < kSeats; ++seat) {
      if (move.records[seat].damage != 0 || (move.hit_seats >> seat & 1) != 0)
        this->turn.NeedDamageTo(this->turn.state().at(seat));
    }
    return move.total_damage;
  }
  bool on_self() const { return &user == &target; }

  Battler& user;
  Battler& target;
  ActiveMove& move;

 private:
  const HitRecord& ExactHit() const {
    this->turn.NeedDamageTo(target);
    return hit();
  }
};

// An effect's own life. Only that effect hears these.

// A condition begins (fail to refuse it), or an ability or item is gained. For
// one that comes in with its holder, see SwitchIn.
using Start = Change<Hook::kStart>;
// It is there already. Without a handler, that fails.
using Restart = Change<Hook::kRestart>;
using End = Reaction<Hook::kEnd>;
// Baton Pass has handed it on.
using Passed = Reaction<Hook::kPassed>;
// The target eats this berry, which need not be its own.
using Eat = Change<Hook::kEat>;
// Fling has hit the target with this item.
using Flung = Change<Hook::kFlung>;

// The course of a battle.

// To each member's species, before the leads come out.
using BattleStart = Reaction<Hook::kBattleStart>;
// To its species and then to its effects. It has its seat, but is not seen yet.
using Entering = Reaction<Hook::kEntering>;
// One sorted event for all who came in together. With kAnyone, a handler hears
// it once, whoever they are.
using SwitchIn = Reaction<Hook::kSwitchIn>;
using BeforeSwitchOut = Change<Hook::kBeforeSwitchOut>;
using SwitchOut = Reaction<Hook::kSwitchOut>;
// The target is losing its volatiles: it switches or faints.
using Departure = Change<Hook::kDeparture>;
// Ally Switch has moved it.
using Swapped = Reaction<Hook::kSwapped>;
// Stop or fail to keep the target in.
using DragOut = Change<Hook::kDragOut>;
// To its species and then to its effects. Fail to prevent it.
using Terastallize = Reaction<Hook::kTerastallize>;
// The target has Mega Evolved or, if `what`, Terastallized. Its species hears
// it first.
using Evolved = ChangeOf<Hook::kEvolved, bool>;
using TurnStart = Reaction<Hook::kTurnStart>;
// After each action and each hit: where berries and cures look.
using Update = Reaction<Hook::kUpdate>;
// See Turn::ScheduleItemCheck.
using ItemCheck = Reaction<Hook::kItemCheck>;
// Gens 1 and 2: after its own move, or its failure to make one; or else as it
// comes in by choice.
struct OwnResidual : Reaction<Hook::kOwnResidual> {
  using Reaction::Reaction;
  bool on_entry = false;
};
using EndOfTurn = Reaction<Hook::kEndOfTurn>;

// Before a decision. Its moves' own handlers hear it too.
struct DisableMoves : Change<Hook::kDisableMoves> {
  using Change::Change;
  // Disables the moves that pass the test. One that is disabled `firmly` counts
  // towards Struggle even in Dynamax.
  template <typename Test>
  void Where(Test test, bool firmly = false) {
    for (int i = 0; i < kMaxMoves && target.moves[i].id != Move::kNone; ++i) {
      if ((target.disabled_slots >> i & 1) != 0 || !test(target.moves[i].id))
        continue;
      target.disabled_slots |= 1 << i;
      if (firmly) target.max_disabled_slots |= 1 << i;
    }
  }
};

// The target faints. `what` says whether a move's hit did it.
using Faint = ChangeOf<Hook::kFaint, bool>;
// The user's move has knocked out `what` Pokémon.
using KnockOut = ChangeOf<Hook::kKnockOut, int>;
// At the end of a turn, in weather that is not suppressed.
using WeatherTick = Reaction<Hook::kWeatherTick>;
using WeatherChange = Change<Hook::kWeatherChange>;
using TerrainChange = Reaction<Hook::kTerrainChange>;
using TrySetWeather = Onset<Hook::kTrySetWeather, Weather>;
// To each Pokémon of that side.
using SideConditionStart = ChangeOf<Hook::kSideConditionStart, SideCondition>;
using FieldConditionStart =
    ChangeOf<Hook::kFieldConditionStart, FieldCondition>;

// Changes to a Pokémon. Fail a Try… to prevent it.

struct TakeDamage : Change<Hook::kTakeDamage> {
  using Change::Change;
  // Leaves the target 1 HP.
  void Endure();
  bool lethal_hit() const;
  // What the target is about to lose, as one number.
  int loss() const;

  int amount = 0;
  const ActiveMove* move = nullptr;  // Null unless it is a hit, or confusion's.
};

// It has just fallen to half of its HP.
using HalfHp = Reaction<Hook::kHalfHp>;

struct TryHeal : ChangeOf<Hook::kTryHeal, int> {
  using ChangeOf::ChangeOf;
  void Scale(int modifier) { chain = Chain(chain, modifier); }
  int chain = kOne;
};

// Before the change is cut to what the stages have room for.
using ChangeBoost = ChangeOf<Hook::kChangeBoost, Boosts>;

// After that. Zero a stage to prevent its change.
struct TryBoost : ChangeOf<Hook::kTryBoost, Boosts> {
  using ChangeOf::ChangeOf;
  void Prevent(Stat stat) {
    what[stat] = 0;
    prevented.Add(stat);
  }
  EnumSet<Stat, uint8_t> prevented;
};

// `what` is the change of one stage.
using AfterEachBoost = ChangeOf<Hook::kAfterEachBoost, int>;

struct AfterBoost : ChangeOf<Hook::kAfterBoost, Boosts> {
  using ChangeOf::ChangeOf;
  EnumSet<Stat, uint8_t> prevented;
};

using TryStatus = Onset<Hook::kTryStatus, Status>;
using AfterStatus = ChangeOf<Hook::kAfterStatus, Status>;
using TryVolatile = Onset<Hook::kTryVolatile, Volatile>;
using Attracted = Change<Hook::kAttracted>;
using Flinched = Reaction<Hook::kFlinched>;
using ItemEaten = ChangeOf<Hook::kItemEaten, Item>;
// Eaten, used or flung; it is gone by now.
using ItemUsed = ChangeOf<Hook::kItemUsed, Item>;
using ItemTaken = Reaction<Hook::kItemTaken>;

// The course of a move, in order. "Own" hooks go to the move alone; "both" go
// to the move and then to the listeners.

// When the move is chosen: 1 goes first in its priority bracket, -1 last.
struct Bracket : Reaction<Hook::kBracket> {
  Bracket(Turn& turn, const MoveData& move) : Reaction(turn), move(move) {}
  const MoveData& move;
  int value = 0;
};
// Own. Before switches.
using PrepareMove = Reaction<Hook::kPrepareMove>;
// Own. After switches and transformations, before all moves.
using FocusMove = Reaction<Hook::kFocusMove>;

struct OverrideMove : Reaction<Hook::kOverrideMove> {
  OverrideMove(Turn& turn, Move move) : Reaction(turn), move(move) {}
  Move move;
};

// Fail or stop if the user cannot move.
using BeforeMove = MoveReaction<Hook::kBeforeMove>;
using MoveAborted = MoveReaction<Hook::kMoveAborted>;
// Own. The last chance to fail without spending PP.
using CommitMove = MoveReaction<Hook::kCommitMove>;

template <Hook kId>
struct Retarget : MoveReaction<kId> {
  using MoveReaction<kId>::MoveReaction;
  void To(Battler& battler) {
    chosen = &battler;
    this->Settle();
  }
  Battler* chosen = nullptr;
};
// Own.
using ChooseTarget = Retarget<Hook::kChooseTarget>;
// Both.
using ModifyType = MoveReaction<Hook::kModifyType>;
// Both. A listener may fail it.
using ModifyMove = MoveReaction<Hook::kModifyMove>;
// In doubles. The first to redirect wins.
using Redirect = Retarget<Hook::kRedirect>;
// Both. Charging moves stop here.
using TryMove = MoveReaction<Hook::kTryMove>;
// Own. Block to end the move as a success.
using Try = MoveReaction<Hook::kTry>;
// Both.
using PrepareHit = MoveReaction<Hook::kPrepareHit>;
// For a move at a side: to each Pokémon of that side.
using TryHitSide = MoveReaction<Hook::kTryHitSide>;
// For each target. Protection blocks; an immunity stops.
using TryHit = MoveReaction<Hook::kTryHit>;

// Both. Just before the accuracy draw.
struct SureHit : MoveReaction<Hook::kSureHit> {
  using MoveReaction::MoveReaction;
  bool certain = false;
  int accuracy = 0;  // In percent.
};
using Missed = MoveReaction<Hook::kMissed>;
// Own. The move is going to hit.
using BeforeHits = MoveReaction<Hook::kBeforeHits>;

// Each hit.

// Own, with the first target.
using CheckHit = MoveReaction<Hook::kCheckHit>;
// A substitute blocks this if it takes the hit, and stops it if it is immune.
using Intercept = MoveReaction<Hook::kIntercept>;
// Own. Counters and draws that decide the power.
using BeforeDamage = MoveReaction<Hook::kBeforeDamage>;
// Both. The formula has run.
using DamageRolled = MoveReaction<Hook::kDamageRolled>;
// Own. What the move does beyond its data; fail if that is nothing.
using Apply = MoveReaction<Hook::kApply>;
using Struck = MoveReaction<Hook::kStruck>;
// Own, if the move has kHasSelfEffect.
using SelfEffect = MoveReaction<Hook::kSelfEffect>;
// Own. An added effect with no content in the dex has come up.
using AddedEffect = MoveReaction<Hook::kAddedEffect>;
using DamagingHit = MoveReaction<Hook::kDamagingHit>;
// Own.
using AfterHit = MoveReaction<Hook::kAfterHit>;
// Both.
using SubstituteHit = MoveReaction<Hook::kSubstituteHit>;

// After all hits. Sheer Force skips the first two.

// For each target that was hit.
using AfterHits = MoveReaction<Hook::kAfterHits>;
// Both. Once, with the last target.
using AfterAttack = MoveReaction<Hook::kAfterAttack>;
// Own.
using MoveFailed = MoveReaction<Hook::kMoveFailed>;
// Both. Whether it worked or not.
using AfterMove = MoveReaction<Hook::kAfterMove>;

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_REACTIONS_H_
