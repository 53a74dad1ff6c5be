// Pokémon leaving, entering and changing places.

#include <algorithm>
#include <utility>

#include "sim/engine/engine.h"

namespace pokeround::internal {

// Leaves in `left` what a Pokémon is once it has lost all that it had on the
// field.
void Engine::Withdraw(const Battler& mon, Pokemon& left) const {
  Unseat(dex_, mon, left);
  left.max_hp = mon.stats[Stat::kHp];
  left.hp = std::min(mon.hp, mon.stats[Stat::kHp]);
  if (mon.Is(Mark::kEntrained)) left.marks.Remove(Mark::kEntrained);
  if (mon.status == Status::kToxic) left.status_count = 0;
  if (rules_.game() == Game::kChampions) left.times_hit = 0;
}

void Engine::Switch(Battler& mon, MonId incoming, Exit exit, bool dragged) {
  Side& own = side(mon);
  if (mon.on_field()) {
    mon.flags.Add(Flag::kBeingRecalled);
    if (!dragged && !mon.Is(Flag::kPursuitDone)) {
      Propose<BeforeSwitchOut>(mon, nullptr);
      if (generation_ >= 5) RunUpdate();
    }
    Notify<SwitchOut>(mon);
    if (!mon.has_hp()) {
      // Before Gen 5 the switch goes on once Pursuit has felled it.
      if (generation_ >= 5) return;
      return state_.queue.Insert(
          state_.queue.begin(),
          {.kind = ActionKind::kSwitch, .seat = mon.seat, .other = incoming});
    }
    EndAbility(mon);
  }
  const int position = own.PositionOf(incoming);
  // Only a Pokémon that was revived where it fell replaces itself.
  if (position < own.slots && (incoming != mon.id || mon.on_field())) return;
  CancelActions(mon);

  if (generation_ <= 5 && incoming != mon.id) [[unlikely]]
    return SwitchInOlderGame(mon, own.at(position), exit, dragged);
  if ((exit == Exit::kBatonPass || exit == Exit::kShedTail) && mon.on_field()) {
    PassOn(mon, own.at(position), exit);
    return Enter(mon, &own.at(position), /*dragged=*/false);
  }
  Propose<Departure>(mon, nullptr);
  if (incoming != mon.id) [[likely]] {
    Pokemon& benched = own.bench[position - own.slots];
    Exchange(mon, benched);
    return Enter(mon, &benched, dragged);
  }
  Pokemon left;
  Withdraw(mon, left);
  Seat(dex_, left, mon.seat, mon);
  Enter(mon, &left, dragged);
}

void Engine::Exchange(Battler& mon, Pokemon& benched) {
  const Pokemon incoming = benched;
  Withdraw(mon, benched);
  Seat(dex_, incoming, mon.seat, mon);
}

// An exchange that hands on stages and volatiles, or just a substitute.
void Engine::PassOn(Battler& mon, Pokemon& benched, Exit exit) {
  Volatiles passed;
  mon.volatiles.set().ForEach([&](Volatile id) {
    if (exit == Exit::kShedTail ? id != Volatile::kSubstitute
                                : rules_[id].traits.Has(Trait::kNotPassed)) {
      return;
    }
    passed.Add(id);
    passed.CopyPayload(mon.volatiles, id);
  });
  const Boosts boosts = exit == Exit::kBatonPass ? mon.boosts : Boosts();
  Propose<Departure>(mon, nullptr);
  Exchange(mon, benched);
  mon.volatiles = passed;
  mon.boosts = boosts;
  passed.set().ForEach([&](Volatile id) { Tell<Passed>(id, mon); });
}

void Engine::Enter(Battler& mon, const Pokemon* replaced, bool dragged) {
  mon.flags |= {Flag::kOnField, Flag::kArriving, Flag::kNewlySwitched};
  MakeJunior(mon);
  Refresh(mon);
  Tell<Entering>(mon.species, mon);
  Notify<Entering>(mon);
  Report(dragged ? EventKind::kDrag : EventKind::kSwitch, &mon, mon.species, 0,
         replaced);
  if (dragged && generation_ >= 5) return Arrive(mon);
  Schedule({.kind = ActionKind::kArrive,
            .seat = mon.seat,
            .exit = dragged ? Exit::kForced : Exit::kNone});
}

void Engine::Arrive(Battler& first) {
  Queue& queue = state_.queue;
  int arriving = 1 << first.seat;
  while (queue.next_kind() == ActionKind::kArrive)
    arriving |= 1 << queue.TakeFirst().seat;
  Battlers heard;
  if (arriving == 1 << first.seat && !AnyoneHears(Hook::kSwitchIn)) {
    first.flags.Remove(Flag::kArriving);
  } else {
    ForEachActive([&](Battler& mon) {
      const bool arrives = (arriving >> mon.seat & 1) != 0;
      if (arrives) mon.flags.Remove(Flag::kArriving);
      if (arrives ? Hears(Hook::kSwitchIn, mon)
                  : ListensFromAfar(Hook::kSwitchIn, mon)) {
        heard.push_back(&mon);
      }
    });
  }
  Mention(AsideKind::kArriving, nullptr, nullptr, {}, arriving);
  if (!heard.empty()) RunEntryEffects(heard, arriving);
  Mention(AsideKind::kArrived, nullptr);
}

void Engine::RunEntryEffects(Battlers& heard, int arriving) {
  // One draw settles a tie for all the effects of the two.
  if (heard.size() > 1) SortBySpeed(heard);
  Listeners listeners;
  for (int i = 0; i < heard.size(); ++i) {
    if ((arriving >> heard[i]->seat & 1) != 0) {
      GatherAround(*heard[i], Hook::kSwitchIn, kSeats - i, listeners);
    } else {
      GatherFrom(*heard[i], Hook::kSwitchIn, kTargetsSide, kSeats - i,
                 listeners);
    }
  }
  if (listeners.size() > 1) Sort(listeners, false);
  for (const Listener& listener : listeners) {
    if (!StillHolds(listener)) continue;
    Mention(AsideKind::kEntryEffect, listener.self, nullptr, listener.effect,
            listener.handler->rank);
    SwitchIn event(*this);
    if (Works(listener)) Call(listener, event);
    Sent(event);
    if (ResolveFaints()) return;
  }
}

void Engine::DragIn(Battler& mon) {
  mon.flags.Remove(Flag::kBeingDragged);
  const Side& own = side(mon);
  if (!mon.has_hp() || own.reserves() == 0 || over()) return;
  int position = own.slots;
  for (int skip = dice_->Uniform(KindOfHitsDraw(), acting_, own.reserves());
       own.at(position).fainted() || skip-- > 0;) {
    ++position;
  }
  if (Propose<DragOut>(mon, nullptr))
    Switch(mon, own.at(position).id, Exit::kNone, true);
}

void Engine::Revive(Battler& user, MonId id) {
  Side& own = side(user);
  const int position = own.PositionOf(id);
  Pokemon& mon = own.at(position);
  const Acting acting(*this, Move::kRevivalBlessing);
  ++own.standing;
  mon.marks.Remove(Mark::kFainted);
  PutHp(mon, std::max(1, mon.max_hp / 2));
  queue_sorted_ = false;
  Report(EventKind::kHeal, &mon, {}, mon.hp, &user);
  Remove(user, SlotCondition::kRevivalBlessing);
  if (position < own.slots) {
    const Battler& seated = own.active[position];
    state_.queue.Append({.speed = seated.speed,
                         .kind = ActionKind::kReplace,
                         .seat = seated.seat,
                         .other = id});
  }
}

void Engine::SwapSeats(int side) {
  auto& active = state_.sides[side].active;
  Report(EventKind::kSwap, swapping_);
  const int moved_to = 1 - std::exchange(swapping_, nullptr)->position();
  std::swap(active[0], active[1]);
  std::swap(active[0].seat, active[1].seat);
  std::swap(state_.older.marks[2 * side], state_.older.marks[2 * side + 1]);
  for (Action& action : state_.queue) {
    if (action.seat >> 1 == side && action.kind != ActionKind::kEndOfTurn)
      action.seat ^= 1;
  }
  queue_sorted_ = false;
  RefreshAll();
  Notify<Swapped>(active[1 - moved_to]);
  Notify<Swapped>(active[moved_to]);
}

}  // namespace pokeround::internal
