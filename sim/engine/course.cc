// The course of a battle: its actions, and the decisions between them.

#include <array>
#include <cassert>
#include <cstdint>
#include <utility>

#include "mechanics/rules/queries.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {

bool Engine::Submit(const Choices& choices) {
  return OnTrack([&]<Track kTrack>() { return SubmitOn<kTrack>(choices); });
}

bool Engine::RunNextAction() {
  return OnTrack([&]<Track kTrack>() { return RunNextActionOn<kTrack>(); });
}

void Engine::RunToDecision() {
  OnTrack([&]<Track kTrack>() { RunToDecisionOn<kTrack>(); });
}

template <Track kTrack>
bool Engine::SubmitOn(const Choices& choices) {
  AssumeTrack<kTrack>();
  const Phase phase = state_.phase;
  if (phase == Phase::kTeamPreview) {
    StartBattle(choices);
    return true;
  }
  if (phase == Phase::kSwitches) due_ |= kUpdate;
  RefreshSpeeds();
  QueueChoices<kTrack>(choices);
  // Unless an effect can have stirred, the queue is in order and nobody leaves.
  if (phase == Phase::kSwitches ||
      (!AnyoneHears(Hook::kUpdate) && !AnyoneHears(Hook::kBracket))) {
    return true;
  }
  return SettleAction<kTrack>(ActionKind::kNone, *seats_[0]);
}

void Engine::StartBattle(const Choices& choices) {
  for (int n = 0; n < 2; ++n) {
    Side& side = state_.sides[n];
    std::array<Pokemon, kMaxTeamSize> party;
    for (int i = 0; i < choices[n].team_size; ++i) {
      party[i] = side.at(choices[n].team[i]);
      if (!Handles(party[i].species, Hook::kBattleStart)) continue;
      Battler member = StandIn(party[i].id);
      Tell<BattleStart>(member.species, member);
      party[i] = Unseat(dex_, member);
    }
    side.size = side.standing = choices[n].team_size;
    for (int i = 0; i < side.slots; ++i)
      Seat(dex_, party[i], 2 * n + i, side.active[i]);
    for (int i = side.slots; i < kMaxTeamSize; ++i)
      side.bench[i - side.slots] = party[i];
  }
  state_.phase = Phase::kMoves;
  for (int seat = 0; seat < kSeats && doubles(); ++seat)
    seats_[seat]->seniority = seat;
  for (Side& side : state_.sides) {
    for (int i = 0; i < side.slots; ++i) Enter(side.active[i], nullptr, false);
  }
}

template <Track kTrack>
bool Engine::RunNextActionOn() {
  assert(MasksAreFresh());
  if (state_.queue.empty()) {
    BeginTurn<kTrack>();
    return false;
  }
  const Action action = state_.queue.TakeFirst();
  Battler& actor = *seats_[action.seat];
  if (action.kind != ActionKind::kMove) {
    due_ |= kUpdate;
    NoteHpAgainstHalf(action);
  }
  return !Perform<kTrack>(action) || SettleAction<kTrack>(action.kind, actor);
}

template <Track kTrack>
void Engine::RunToDecisionOn() {
  bool more = true;
  while (more) [[clang::always_inline]]
    more = RunNextActionOn<kTrack>();
}

// A newcomer's Trace may yet take Emergency Exit, but only from the field.
void Engine::NoteHpAgainstHalf(const Action& action) {
  if (!AnyoneHears(Hook::kHalfHp)) [[likely]]
    return;
  ForEachSeated([&](const Battler& mon) {
    const bool watched =
        action.kind == ActionKind::kEndOfTurn
            ? mon.on_field()
            : action.kind == ActionKind::kArrive && mon.seat == action.seat;
    hp_before_[mon.seat] = watched ? HpAgainstHalf(mon) : 0;
  });
}

void Engine::CheckEveryHalfHp(ActionKind kind) {
  const auto hp_before = std::exchange(hp_before_, {});
  if (kind != ActionKind::kArrive && kind != ActionKind::kEndOfTurn) return;
  for (int seat = 0; seat < kSeats; ++seat) {
    if (seats_[seat]->has_hp()) CheckHalfHp(*seats_[seat], hp_before[seat]);
  }
}

// False if the action came to nothing because its Pokémon has fainted.
template <Track kTrack>
bool Engine::Perform(const Action& action) {
  AssumeTrack<kTrack>();
  Battler& mon = *seats_[action.seat];
  switch (action.kind) {
    case ActionKind::kMove:
      if (!mon.on_field()) return false;
      TakeMoveActionOn<kTrack>(mon, action, {});
      break;
    case ActionKind::kPrepareMove:
      if (!mon.on_field()) return false;
      Tell<PrepareMove>(action.move, mon);
      break;
    case ActionKind::kFocusMove:
      if (!mon.on_field()) return false;
      Tell<FocusMove>(action.move, mon);
      break;
    case ActionKind::kReplace:
    case ActionKind::kSwitch:
      Switch(mon, action.other, action.exit, false);
      break;
    case ActionKind::kArrive:
      generation_ >= 5 ? Arrive(mon)
                       : ArriveAlone(mon, action.exit == Exit::kForced);
      break;
    case ActionKind::kRevive:
      Revive(mon, action.other);
      break;
    case ActionKind::kItemCheck:
      Notify<ItemCheck>(mon);
      break;
    case ActionKind::kMegaEvolve:
      MegaEvolve(mon);
      break;
    case ActionKind::kDynamax:
      Add(mon, Volatile::kDynamax);
      side(mon).flags.Add(SideFlag::kUsedDynamax);
      break;
    case ActionKind::kTerastallize:
      GoTera(mon);
      break;
    default:
      EndTurn();
  }
  return true;
}

// Whether anyone is about to be dragged out, to faint or to change places.
bool Engine::Unsettled() const {
  decltype(Battler::flags) flags;
  ForEachSeated([&](const Battler& mon) { flags |= mon.flags; });
  return flags.Has(Flag::kBeingDragged) || !fainting_.empty() ||
         swapping_ != nullptr || over();
}

// False if the battle is over.
bool Engine::SettleDisturbances() {
  for (Battler* mon : seats_) {
    if (mon->Is(Flag::kBeingDragged)) DragIn(*mon);
  }
  ClearMove(true);
  if (ResolveFaints()) {
    state_.queue = {};
    return false;
  }
  if (swapping_ != nullptr) SwapSeats(swapping_->side());
  return true;
}

// What follows every action. False if the battle needs a decision or is over.
template <Track kTrack>
bool Engine::SettleAction(ActionKind kind, Battler& actor) {
  AssumeTrack<kTrack>();
  Queue& queue = state_.queue;
  if (Unsettled() && !SettleDisturbances()) return false;
  ClearMove(true);

  AssumeTrack<kTrack>();
  if (queue.empty()) ReplaceTheFainted();
  if constexpr (kTrack != Track::kSinceGen5) {
    // Replacements come ahead of any update, and before Gen 4 of any move.
    const ActionKind next = queue.next_kind();
    if (next == ActionKind::kReplace) return true;
    if (generation_ <= 3 &&
        (next == ActionKind::kMove || next == ActionKind::kEndOfTurn)) {
      ReplaceTheFainted();
    }
    if (AnyoneLeaves() && AskForSwitches()) return false;
    RunUpdate();
    return true;
  }
  if (kind == ActionKind::kMegaEvolve && generation_ == 7) {
    RunUpdate();
    if (Action* move = queue.Find(ActionKind::kMove, actor.seat))
      Schedule(queue.Take(move));
    return true;
  }
  if (queue.next_kind() == ActionKind::kReplace) return true;

  RunUpdate();
  if (AnyoneHears(Hook::kHalfHp)) CheckEveryHalfHp(kind);
  if (AnyoneLeaves() && AskForSwitches()) return false;
  if (generation_ >= 8 && (queue.next_kind() == ActionKind::kMove ||
                           queue.next_kind() == ActionKind::kDynamax)) {
    ReorderQueue();
  }
  return true;
}

void Engine::ReplaceTheFainted() {
  ForEachSeated([](Battler& mon) {
    if (mon.fainted()) mon.exit = Exit::kForced;
  });
}

bool Engine::AnyoneLeaves() const {
  uint8_t exits = 0;
  ForEachSeated(
      [&](const Battler& mon) { exits |= static_cast<uint8_t>(mon.exit); });
  return exits != 0;
}

// True if the battle stops here.
bool Engine::AskForSwitches() {
  const auto leaving = [](const Side& side) {
    return side.active[0].exit != Exit::kNone ||
           side.active[1].exit != Exit::kNone;
  };
  for (Side& side : state_.sides) {
    if (!leaving(side)) continue;
    const bool has_reserves = side.reserves() > 0;
    for (Battler& mon : side.active) {
      if (mon.exit == Exit::kNone) continue;
      if (!has_reserves) {
        if (!slot(mon).conditions.Has(SlotCondition::kRevivalBlessing))
          mon.exit = Exit::kNone;
      } else if (mon.has_hp() && mon.exit != Exit::kRevival &&
                 !mon.Is(Flag::kPursuitDone)) {
        Propose<BeforeSwitchOut>(mon, nullptr);
        mon.flags.Set(Flag::kPursuitDone, mon.on_field());
        ClearMove(true);
        if (ResolveFaints()) {
          state_.queue = {};
          return true;
        }
      }
    }
  }
  if (!AnyoneLeaves()) return false;
  state_.phase = Phase::kSwitches;
  return true;
}

template <Track kTrack>
void Engine::BeginTurn() {
  ++state_.turn;
  state_.phase = Phase::kMoves;
  state_.field.last_success = Move::kNone;
  NotifyAll<TurnStart>();
  AssumeTrack<kTrack>();
  ForEachActive([&](Battler& mon) { BeginTurnOf<kTrack>(mon); });
  for (Side& side : state_.sides) {
    side.flags.Set(SideFlag::kFaintedLastTurn,
                   side.Is(SideFlag::kFaintedThisTurn));
    side.flags.Remove(SideFlag::kFaintedThisTurn);
  }
  if constexpr (kTrack != Track::kSinceGen5) {
    AssumeTrack<kTrack>();
    BeginOlderTurn();
    if (over()) return;
  }
  constexpr int kTurnsOfGrace = 100;
  if (state_.turn > kTurnsOfGrace) [[unlikely]] {
    if (state_.turn > kTurnLimit) return Finish(Winner::kTie);
    if (rules_.settings().endless_battle_clause && EndEndlessBattle()) return;
  }
  Report(EventKind::kTurn, nullptr, {}, state_.turn);
}

template <Track kTrack>
void Engine::BeginTurnOf(Battler& mon) {
  AssumeTrack<kTrack>();
  // What the leads did on entry counts towards the first turn.
  if (state_.turn != 1) {
    mon.flags.RemoveAll({Flag::kUsedItemThisTurn, Flag::kStatsRaisedThisTurn,
                         Flag::kStatsLoweredThisTurn});
    mon.hp_when_hurt = 0;
  }
  mon.flags.RemoveAll({Flag::kNewlySwitched, Flag::kHitByFoeThisTurn});
  mon.result_last_turn = std::exchange(mon.result_this_turn, Outcome::kNone);
  mon.damaged_by = {};
  mon.foe_damage = 0;

  // It forgets an attacker that has left the field.
  const auto is_attacker = [&](const Battler* foe) {
    return (foe->id == mon.last_attacker) & foe->on_field();
  };
  const int first_foe = ~mon.seat & 2;
  int present = is_attacker(seats_[first_foe]);
  if (doubles()) present |= is_attacker(seats_[first_foe + 1]);
  mon.last_attacker =
      static_cast<MonId>(present * static_cast<int>(mon.last_attacker));
  mon.last_attacker_seat *= present;

  WorkOutLimits(mon);
  mon.flags.Add(Flag::kSettled);
}

void Engine::PrepareDecision() {
  RefreshSpeeds();
  for (Battler* mon : Actives()) WorkOutLimits(*mon);
}

void Engine::WorkOutLimits(Battler& mon) {
  mon.disabled_slots = mon.max_disabled_slots = mon.imprisoned_slots = 0;
  Propose<DisableMoves>(mon, nullptr);
  bool disables = false;
  for (const MoveSlot& slot : mon.moves) disables |= PlanOf(slot.id).disables;
  for (int i = 0; disables && i < kMaxMoves; ++i)
    Tell<DisableMoves>(mon.moves[i].id, mon, nullptr);
  if (dex_[mon.last_move].Has(kNotTwiceInARow) && mon.Knows(mon.last_move))
    mon.disabled_slots |= 1 << mon.SlotOf(mon.last_move);
  Lock lock(*this);
  mon.locked_move = Send(lock, mon).move;
  mon.flags.Set(Flag::kTrapped,
                (lock.move != Move::kNone && !lock.loose) || Trapped(mon));
}

Move Engine::LockOf(const Battler& mon) const {
  if (!AnyoneHears(Hook::kLock)) return Move::kNone;
  Lock lock(*this);
  return Send(lock, mon).move;
}

bool Engine::Trapped(const Battler& mon) const {
  if (!AnyoneHears(Hook::kTrap)) return false;
  Trap trap(*this, mon);
  return Send(trap, mon).trapped;
}

// Our handlers of Update do nothing a second time, unless something has changed
// since the first. A tie is still drawn each time.
void Engine::UpdateAll() {
  Done(kUpdate);
  Battlers heard = Hearing(Hook::kUpdate);
  if (heard.size() > 1 && OrderBySpeed(heard)) due_ |= kUpdate;
  for (Battler* mon : heard) Notify<Update>(*mon);
}

void Engine::ClearMove(bool remember) {
  if (move_ == nullptr) return;
  if (move_->Has(kIgnoresAbility)) due_ |= kUpdate;
  if (remember) {
    state_.field.last_move =
        move_->max_base != Move::kNone ? move_->max_base : move_->id;
    state_.field.last_move_was_z = move_->Has(kZMove);
  }
  SetMove(nullptr, nullptr);
}

}  // namespace pokeround::internal
