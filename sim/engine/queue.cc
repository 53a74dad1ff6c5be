// The order of a turn's actions.

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <utility>

#include "mechanics/damage/speed.h"
#include "mechanics/rules/gimmicks.h"
#include "mechanics/rules/queries.h"
#include "sim/engine/engine.h"
#include "sim/engine/options.h"

namespace pokeround::internal {
namespace {

// An action's key is its stage, its priority bracket and its Speed. Lower keys
// go first.
constexpr int kStageShift = 24, kBracketShift = 16;
using ActionFlags = decltype(Action::flags);

// All of a key that follows from the flags.
constexpr auto kKeysByFlags = [] {
  std::array<uint32_t, 1 << kCountOf<ActionFlag>> keys;
  for (size_t bits = 0; bits < keys.size(); ++bits) {
    const auto flags = std::bit_cast<ActionFlags>(static_cast<uint8_t>(bits));
    const int bracket =
        flags.Has(ActionFlag::kQuick) - flags.Has(ActionFlag::kSlow);
    keys[bits] = flags.Has(ActionFlag::kQuashed) << kStageShift |
                 (128 - bracket) << kBracketShift | 32767;
  }
  return keys;
}();

uint32_t KeyOfAction(const Action& action) {
  const ActionKind kind =
      action.Is(ActionFlag::kPromoted) ? ActionKind::kReplace : action.kind;
  return kKeysByFlags[std::bit_cast<uint8_t>(action.flags)] +
         (2 * static_cast<int>(kind) << kStageShift) -
         3 * action.priority * (1 << kBracketShift) - action.speed;
}

ActionKind ActionOf(Gimmick gimmick) {
  switch (gimmick) {
    case Gimmick::kMega:
    case Gimmick::kUltraBurst:
      return ActionKind::kMegaEvolve;
    case Gimmick::kDynamax:
      return ActionKind::kDynamax;
    case Gimmick::kTera:
      return ActionKind::kTerastallize;
    default:
      return ActionKind::kNone;
  }
}

constexpr MoveTargets kAtOne = {
    MoveTarget::kNormal,       MoveTarget::kAny,
    MoveTarget::kAdjacentFoe,  MoveTarget::kAdjacentAlly,
    MoveTarget::kRandomNormal, MoveTarget::kAdjacentAllyOrSelf,
    MoveTarget::kScripted};

bool PlainlyUsable(const Battler& mon, int slot) {
  return mon.moves[slot].pp != 0 && !mon.dynamaxed() &&
         ((mon.disabled_slots | mon.imprisoned_slots) >> slot & 1) == 0;
}

// Sorts a few numbers with no branch that depends on them.
void SortKeys(uint64_t* keys, int count) {
  for (int i = 1; i < count; ++i) {
    uint64_t key = keys[i];
    for (int j = 0; j < i; ++j) {
      const uint64_t other = keys[j];
      keys[j] = key < other ? key : other;
      key = key < other ? other : key;
    }
    keys[i] = key;
  }
}

}  // namespace

// Our handlers of Speed read nothing else that no Refresh tells of.
int Engine::SpeedKeyOf(const Battler& mon) {
  if (!AnyoneHears(Hook::kSpeed) && generation_ >= 5)
    return TurnOrderKey(*this, mon);
  const uint64_t inputs = uint64_t{mon.ability_memory} << 32 |
                          uint64_t{static_cast<uint8_t>(mon.boosts.spe)} << 16 |
                          mon.stats[Stat::kSpe];
  KnownSpeed& known = speeds_[mon.seat];
  if (((inputs ^ known.inputs) | (due_ & 1 << mon.seat)) != 0) {
    known = {inputs, TurnOrderKey(*this, mon)};
    Done(1 << mon.seat);
  }
  assert(known.key == TurnOrderKey(*this, mon));
  return known.key;
}

void Engine::RefreshDueSpeeds() {
  int changed = 0;
  ForEachActive([&](Battler& mon) {
    const auto key = static_cast<int16_t>(SpeedKeyOf(mon));
    changed |= key ^ std::exchange(mon.speed, key);
  });
  Done(kSpeeds);
  due_ |= changed != 0 ? kUpdate | kOrder : 0;
}

// Says whether any were tied.
bool Engine::OrderBySpeed(Battlers& battlers) {
  std::array<uint64_t, kSeats> keys;
  for (int i = 0; i < battlers.size(); ++i)
    keys[i] = (32767 - battlers[i]->speed) << 8 | battlers[i]->seat << 4 | i;
  SortKeys(keys.data(), battlers.size());
  const Battlers unsorted = battlers;
  for (int i = 0; i < battlers.size(); ++i)
    battlers[i] = unsorted[keys[i] & 15];
  return DrawTies(
      battlers.begin(), battlers.end(),
      [](const Battler* a, const Battler* b) { return a->speed == b->speed; });
}

void Engine::SortPair(Action* pair) {
  const uint32_t key = KeyOfAction(pair[0]), other = KeyOfAction(pair[1]);
  bool swap = other < key;
  if (key == other) [[unlikely]] {
    swap = (pair[1].seat < pair[0].seat) != (BreakTie(2) == 1);
    queue_sorted_ = false;
  }
  const Action sooner = pair[swap], later = pair[!swap];
  pair[0] = sooner;
  pair[1] = later;
}

void Engine::SortQueue(Action* first, Action* last) {
  const int count = static_cast<int>(last - first);
  if (count == 2) return SortPair(first);
  // An action's key, its seat and its place.
  std::array<uint64_t, Queue::kCapacity> keys;
  bool in_order = true;
  uint64_t previous = 0;
  for (int i = 0; i < count; ++i) {
    const uint64_t key = KeyOfAction(first[i]);
    in_order &= std::exchange(previous, key) < key;
    keys[i] = key << 8 | first[i].seat << 4 | i;
  }
  if (in_order) return;
  SortKeys(keys.data(), count);
  SmallList<Action, Queue::kCapacity> unsorted;
  for (int i = 0; i < count; ++i) unsorted.push_back(first[i]);
  bool tied = false;
  previous = 0;
  for (int i = 0; i < count; ++i) {
    first[i] = unsorted[keys[i] & 15];
    tied |= std::exchange(previous, keys[i] >> 8) == keys[i] >> 8;
  }
  if (!tied) return;
  queue_sorted_ = false;
  DrawTies(first, last, [](const Action& a, const Action& b) {
    return KeyOfAction(a) == KeyOfAction(b);
  });
}

void Engine::ReorderQueue() {
  RefreshSpeeds();
  if ((due_ & kOrder) == 0 && queue_sorted_ && !AnyoneHears(Hook::kPriority))
    return;
  Done(kOrder);
  int changed = !queue_sorted_;
  for (Action& action : state_.queue) {
    if (action.kind == ActionKind::kEndOfTurn) continue;
    const int16_t speed = seats_[action.seat]->speed;
    const int8_t priority = action.priority;
    if (action.kind == ActionKind::kMove) SetPriority(action);
    changed |= (speed ^ std::exchange(action.speed, speed)) |
               (priority ^ action.priority);
  }
  if (changed == 0) return;
  queue_sorted_ = built_in_;
  if (state_.queue.size() > 2 ||
      state_.queue.begin()[1].kind != ActionKind::kEndOfTurn) {
    SortQueue(state_.queue.begin(), state_.queue.end());
  }
}

template <Track kTrack>
void Engine::QueueChoices(const Choices& choices) {
  AssumeTrack<kTrack>();
  Queue& queue = state_.queue;
  const int waiting = queue.size();
  Done(kOrder);
  const int step = doubles() ? 1 : 2;
  for (int seat = 0; seat < kSeats; seat += step)
    QueueOption<kTrack>(*seats_[seat], choices[seat >> 1].slots[seat & 1]);
  AssumeTrack<kTrack>();
  if (generation_ == 4 && waiting == 0) SetOlderBrackets();
  queue_sorted_ = built_in_ && waiting == 0;
  queue.size() - waiting == 2 ? SortPair(queue.begin() + waiting)
                              : SortQueue(queue.begin() + waiting, queue.end());
  if (waiting != 0)
    std::rotate(queue.begin(), queue.begin() + waiting, queue.end());
  if (state_.phase == Phase::kMoves)
    queue.Append({.kind = ActionKind::kEndOfTurn});
}

template void Engine::QueueChoices<Track::kSinceGen5>(const Choices&);
template void Engine::QueueChoices<Track::kGens3And4>(const Choices&);
template void Engine::QueueChoices<Track::kGen2>(const Choices&);
template void Engine::QueueChoices<Track::kGen1>(const Choices&);

template <Track kTrack>
void Engine::QueueOption(Battler& mon, const Option& option) {
  Queue& queue = state_.queue;
  if (option.kind == Option::Kind::kPass) return;
  if (option.kind == Option::Kind::kSwitch) {
    ActionKind kind = state_.phase == Phase::kMoves ? ActionKind::kSwitch
                                                    : ActionKind::kReplace;
    if (kind == ActionKind::kReplace &&
        slot(mon).conditions.Has(SlotCondition::kRevivalBlessing)) {
      kind = ActionKind::kRevive;
    }
    const int speed = mon.on_field() ? mon.speed : TurnOrderKey(*this, mon);
    queue.Append({.speed = static_cast<int16_t>(speed),
                  .kind = kind,
                  .seat = mon.seat,
                  .other = side(mon).at(option.index).id,
                  .exit = mon.exit});
    mon.exit = Exit::kNone;
    return;
  }

  Move move = mon.moves[option.index].id;
  int location = option.target;
  Gimmick gimmick = mon.dynamaxed() ? Gimmick::kDynamax : option.gimmick;
  if (mon.locked_move != Move::kNone) {
    move = mon.locked_move;
    location = mon.Has(Volatile::kTwoTurnMove)
                   ? mon.volatiles.count(Volatile::kTwoTurnMove) - 2
                   : mon.last_target;
    gimmick = Gimmick::kNone;
  } else if (!PlainlyUsable(mon, option.index) && MustStruggle(*this, mon)) {
    move = Move::kStruggle;
    gimmick = Gimmick::kNone;
  }
  if constexpr (kTrack == Track::kGen1)
    move = SelectInGen1(mon, option.index, move);
  AssumeTrack<kTrack>();
  Action action = PlanMove(mon, move, location, gimmick);
  const ActionKind change = ActionOf(option.gimmick);
  const bool held_back = change == ActionKind::kMegaEvolve && HeldAloft(mon);
  // Gen 7 gives a Mega's move its place once it has evolved, which is then
  // never.
  if (held_back && generation_ == 7) {
    action = {.move = move,
              .kind = action.kind,
              .seat = mon.seat,
              .target = action.target,
              .other = action.other};
  }
  queue.Append(action);
  if (const ActionKind kind = PreparationOf(action);
      kind != ActionKind::kNone) {
    queue.Append(
        {.move = move, .speed = mon.speed, .kind = kind, .seat = mon.seat});
  }
  if (change != ActionKind::kNone && !held_back) {
    queue.Append({.speed = mon.speed, .kind = change, .seat = mon.seat});
  }
}

Action Engine::PlanMove(Battler& mon, Move move, int location,
                        Gimmick gimmick) {
  Action action = {.move = move,
                   .speed = mon.speed,
                   .kind = ActionKind::kMove,
                   .seat = mon.seat};
  if (gimmick == Gimmick::kZMove) action.flags.Add(ActionFlag::kZMove);
  if (gimmick == Gimmick::kDynamax) action.flags.Add(ActionFlag::kMaxMove);
  if (Hears(Hook::kBracket, mon) && generation_ >= 5) {
    Bracket bracket(*this, dex_[move]);
    Send(bracket, mon);
    action.flags.Set(ActionFlag::kQuick, bracket.value > 0);
    action.flags.Set(ActionFlag::kSlow, bracket.value < 0);
  }
  const MoveTarget kind = PlanOf(move).target;
  if (location == 0 && !doubles() && kind != MoveTarget::kAdjacentAlly) {
    location = kAtUser.Has(kind) ? -1 : 1;
  } else if (location == 0 && kAtOne.Has(kind)) {
    // A move with several targets finds them when it is used.
    if (const Battler* target = RandomTarget(mon, kind))
      location = mon.LocationOf(*target);
  }
  action.target = static_cast<int8_t>(location);
  if (location != 0) action.other = AtLocation(mon, location).id;
  SetPriority(action);
  return action;
}

ActionKind Engine::PreparationOf(const Action& move) const {
  if (!PlanOf(move.move).prepared || move.Is(ActionFlag::kZMove) ||
      move.Is(ActionFlag::kMaxMove)) {
    return ActionKind::kNone;
  }
  return Handles(move.move, Hook::kPrepareMove) ? ActionKind::kPrepareMove
                                                : ActionKind::kFocusMove;
}

void Engine::AskForPriority(Action& action) {
  const Battler& mon = *seats_[action.seat];
  Move move = action.move;
  if (action.Is(ActionFlag::kMaxMove)) {
    move = MaxMoveOf(dex_, mon, dex_[move]);
  } else if (action.Is(ActionFlag::kZMove) &&
             ZMoveOf(dex_, mon, move) != Move::kNone) {
    move = ZMoveOf(dex_, mon, move);
  }
  const MovePlan& plan = PlanOf(move);
  action.priority = plan.priority;
  if (generation_ < 8) action.flags.Remove(ActionFlag::kPrankster);
  if (!Hears(Hook::kPriority, mon) && !plan.own_priority) return;
  Priority query(*this, dex_[move]);
  action.priority =
      static_cast<int8_t>(Send(SendTo(move, query, mon), mon).value);
  if (Has(mon, Trait::kPrankster) && move == action.move &&
      query.move.category == Category::kStatus) {
    action.flags.Add(ActionFlag::kPrankster);
  }
}

// Puts an action among those that are waiting, by its Pokémon's Speed of now.
void Engine::Schedule(Action action) {
  Battler& mon = *seats_[action.seat];
  // A move in flight can change what its user's ability lets others feel.
  action.speed = mon.speed = static_cast<int16_t>(
      move_ == nullptr ? SpeedKeyOf(mon) : TurnOrderKey(*this, mon));
  due_ |= kAfterAnyChange;
  if (action.kind == ActionKind::kMove) SetPriority(action);
  Queue& queue = state_.queue;
  const uint32_t key = KeyOfAction(action);
  if (key < KeyOfAction(*queue.begin()))
    return queue.Insert(queue.begin(), action);
  Action* place = std::ranges::find_if(
      queue, [&](const Action& other) { return KeyOfAction(other) >= key; });
  int tied = 0, earlier_seats = 0;
  for (; place + tied != queue.end() && KeyOfAction(place[tied]) == key; ++tied)
    earlier_seats += place[tied].seat < action.seat;
  if (tied != 0) {
    queue_sorted_ = false;
    // The draw runs from seat order to its reverse.
    const int pick = BreakTie(tied + 1);
    place += 2 * earlier_seats > tied ? tied - pick : pick;
  }
  queue.Insert(place, action);
}

bool Engine::AnyoneWillAct() const {
  return std::ranges::any_of(state_.queue, [](const Action& action) {
    return action.kind == ActionKind::kMove ||
           action.kind == ActionKind::kSwitch ||
           action.kind == ActionKind::kReplace;
  });
}

bool Engine::CancelMove(const Battler& mon) {
  Action* action = state_.queue.Find(ActionKind::kMove, mon.seat);
  if (action != nullptr) state_.queue.Take(action);
  return action != nullptr;
}

void Engine::CancelActions(const Battler& mon) {
  Queue& queue = state_.queue;
  for (Action* action = queue.begin(); action != queue.end();) {
    if (action->seat == mon.seat && action->kind != ActionKind::kEndOfTurn) {
      queue.Take(action);
    } else {
      ++action;
    }
  }
}

void Engine::Promote(Action& action, Cue cue) {
  queue_sorted_ = false;
  action.flags.Add(ActionFlag::kPromoted);
  action.flags.Remove(ActionFlag::kQuashed);
  action.cue = cue;
  action.flags.Set(ActionFlag::kIgnoresAbility,
                   cue != Cue::kNone && move_->Has(kIgnoresAbility));
  std::rotate(state_.queue.begin(), &action, &action + 1);
}

void Engine::Quash(Action& action) {
  queue_sorted_ = false;
  action.flags.Add(ActionFlag::kQuashed);
  action.flags.Remove(ActionFlag::kPromoted);
  // Later generations sort the queue before the next move anyway.
  if (generation_ >= 8) return;
  const Action quashed = state_.queue.Take(&action);
  state_.queue.Insert(
      std::ranges::find(state_.queue, ActionKind::kEndOfTurn, &Action::kind),
      quashed);
}

void Engine::AddMove(Battler& mon, Move move, int location) {
  queue_sorted_ = false;
  Action action = PlanMove(mon, move, location, Gimmick::kNone);
  // Of a move that needs preparing, Showdown repeats only the preparation.
  if (const ActionKind kind = PreparationOf(action); kind != ActionKind::kNone)
    action.kind = kind;
  action.flags.Add(ActionFlag::kPromoted);
  state_.queue.Insert(state_.queue.begin(), action);
}

void Engine::ReplaceMove(Battler& mon, Move move) {
  const Action* old = PendingMove(mon);
  if (old == nullptr) return;
  const auto place =
      old->flags &
      EnumSet<ActionFlag, uint8_t>{ActionFlag::kPromoted, ActionFlag::kQuashed};
  CancelActions(mon);
  Action action = PlanMove(mon, move, 0, Gimmick::kNone);
  if (!rules_.Since(Regulation::kMC)) action.flags |= place;
  Schedule(action);
  if (const ActionKind kind = PreparationOf(action);
      kind != ActionKind::kNone) {
    // Showdown puts the move right behind its preparation; the next sort mends
    // that.
    Schedule({.move = move, .kind = kind, .seat = mon.seat});
  }
}

void Engine::ScheduleItemCheck(Battler& mon) {
  if (state_.queue.Find(ActionKind::kItemCheck, mon.seat) == nullptr)
    Schedule({.kind = ActionKind::kItemCheck, .seat = mon.seat});
}

}  // namespace pokeround::internal
