// The course of a battle: its actions, and the decisions between them.

#include <array>
#include <cassert>
#include <cstdint>

#include "mechanics/rules/queries.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {
namespace {

bool AnyoneLeaves(const State& state) {
  uint8_t exits = 0;
  for (int seat = 0; seat < kSeats; ++seat)
    exits |= static_cast<uint8_t>(state.at(seat).exit);
  return exits != 0;
}

// Forgets an attacker that has left the field.
void ForgetAbsentAttacker(const State& state, Battler& mon) {
  int present = 0;
  for (const Battler& foe : state.sides[1 - mon.side()].active)
    present |= (foe.id == mon.last_attacker) & foe.on_field();
  mon.last_attacker =
      static_cast<MonId>(present * static_cast<int>(mon.last_attacker));
  mon.last_attacker_seat *= present;
}

}  // namespace

bool Engine::Submit(const Choices& choices) {
  const Phase phase = state_.phase;
  if (phase == Phase::kTeamPreview) {
    StartBattle(choices);
    return true;
  }
  RefreshSpeeds();
  QueueChoices(choices);
  // Unless an effect can have stirred, the queue is in order and nobody leaves.
  if (phase == Phase::kSwitches ||
      (!AnyoneHears(Hook::kUpdate) && !AnyoneHears(Hook::kBracket))) {
    return true;
  }
  return SettleAction(ActionKind::kNone, state_.at(0), {});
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
    state_.at(seat).seniority = seat;
  for (Side& side : state_.sides) {
    for (int i = 0; i < side.slots; ++i) Enter(side.active[i], nullptr, false);
  }
}

bool Engine::RunNextAction() {
  assert(MasksAreFresh());
  if (state_.queue.empty()) {
    BeginTurn();
    return false;
  }
  const Action action = state_.queue.TakeFirst();
  std::array<int, kSeats> hp_before = {};
  hp_before[action.seat] =
      state_.at(action.seat).hp * (action.kind == ActionKind::kArrive);
  if (AnyoneHears(Hook::kHalfHp) && action.kind == ActionKind::kEndOfTurn) {
    for (const Battler* mon : Actives()) hp_before[mon->seat] = mon->hp;
  }
  return !Perform(action) ||
         SettleAction(action.kind, state_.at(action.seat), hp_before);
}

// False if the action came to nothing because its Pokémon has fainted.
bool Engine::Perform(const Action& action) {
  Battler& mon = state_.at(action.seat);
  switch (action.kind) {
    case ActionKind::kMove:
      if (!mon.on_field()) return false;
      RunMove(mon, action);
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
      Arrive(mon);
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

// What follows every action. False if the battle needs a decision or is over.
bool Engine::SettleAction(ActionKind kind, Battler& actor,
                          const std::array<int, kSeats>& hp_before) {
  Queue& queue = state_.queue;
  for (int seat = 0; seat < kSeats; ++seat) {
    if (state_.at(seat).Is(Flag::kBeingDragged)) [[unlikely]]
      DragIn(state_.at(seat));
  }
  ClearMove(true);
  if (ResolveFaints()) {
    queue = {};
    return false;
  }
  if (swapping_ != nullptr) [[unlikely]]
    SwapSeats(swapping_->side());

  if (queue.empty()) {
    for (int seat = 0; seat < kSeats; ++seat) {
      Battler& mon = state_.at(seat);
      mon.exit = mon.fainted() ? Exit::kForced : mon.exit;
    }
  } else if (kind == ActionKind::kMegaEvolve && generation_ == 7) {
    RunUpdate();
    if (Action* move = queue.Find(ActionKind::kMove, actor.seat))
      Schedule(queue.Take(move));
    return true;
  } else if (queue.next_kind() == ActionKind::kReplace) {
    return true;
  }

  RunUpdate();
  for (int seat = 0; seat < kSeats && AnyoneHears(Hook::kHalfHp); ++seat) {
    if (state_.at(seat).hp != 0) CheckHalfHp(state_.at(seat), hp_before[seat]);
  }
  if (AnyoneLeaves(state_) && AskForSwitches()) return false;
  if (generation_ >= 8 && (queue.next_kind() == ActionKind::kMove ||
                           queue.next_kind() == ActionKind::kDynamax)) {
    ReorderQueue();
  }
  return true;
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
      } else if (mon.hp != 0 && mon.exit != Exit::kRevival &&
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
  if (!AnyoneLeaves(state_)) return false;
  state_.phase = Phase::kSwitches;
  return true;
}

void Engine::BeginTurn() {
  ++state_.turn;
  state_.phase = Phase::kMoves;
  state_.field.last_success = Move::kNone;
  NotifyAll<TurnStart>();
  for (Side& side : state_.sides) {
    for (int i = 0; i < side.slots; ++i) {
      Battler& mon = side.active[i];
      if (!mon.on_field()) continue;
      mon.flags.RemoveAll({Flag::kNewlySwitched, Flag::kHitByFoeThisTurn});
      mon.result_last_turn = mon.result_this_turn;
      mon.result_this_turn = Outcome::kNone;
      mon.damaged_by = {};
      mon.foe_damage = 0;
      // What the leads did on entry counts towards the first turn.
      if (state_.turn != 1) {
        mon.flags.RemoveAll({Flag::kUsedItemThisTurn,
                             Flag::kStatsRaisedThisTurn,
                             Flag::kStatsLoweredThisTurn});
        mon.hp_when_hurt = 0;
      }
      ForgetAbsentAttacker(state_, mon);
      WorkOutLimits(mon);
      mon.flags.Add(Flag::kSettled);
    }
    side.flags.Set(SideFlag::kFaintedLastTurn,
                   side.Is(SideFlag::kFaintedThisTurn));
    side.flags.Remove(SideFlag::kFaintedThisTurn);
  }
  constexpr int kTurnsOfGrace = 100;
  if (state_.turn > kTurnsOfGrace) [[unlikely]] {
    if (state_.turn > kTurnLimit) return Finish(Winner::kTie);
    if (rules_.settings().endless_battle_clause && EndEndlessBattle()) return;
  }
  Report(EventKind::kTurn, nullptr, {}, state_.turn);
}

void Engine::PrepareDecision() {
  RefreshSpeeds();
  for (Battler* mon : Actives()) WorkOutLimits(*mon);
}

void Engine::WorkOutLimits(Battler& mon) {
  mon.disabled_slots = mon.max_disabled_slots = mon.imprisoned_slots = 0;
  Propose<DisableMoves>(mon, nullptr);
  for (const MoveSlot& slot : mon.moves)
    Tell<DisableMoves>(slot.id, mon, nullptr);
  if (dex_[mon.last_move].Has(kNotTwiceInARow) && mon.Knows(mon.last_move))
    mon.disabled_slots |= 1 << mon.SlotOf(mon.last_move);
  Lock lock(*this);
  mon.locked_move = Send(lock, mon).move;
  Trap trap(*this, mon);
  mon.flags.Set(Flag::kTrapped,
                mon.locked_move != Move::kNone || Send(trap, mon).trapped);
}

void Engine::UpdateAll() { NotifyAll<Update>(); }

void Engine::ClearMove(bool remember) {
  if (move_ == nullptr) return;
  if (remember) {
    state_.field.last_move =
        move_->max_base != Move::kNone ? move_->max_base : move_->id;
    state_.field.last_move_was_z = move_->Has(kZMove);
  }
  SetMove(nullptr, nullptr);
}

}  // namespace pokeround::internal
