// From what has been tracked to a State.

#include <algorithm>
#include <array>
#include <cstdint>

#include "sim/battle.h"
#include "sim/follow/tracker.h"

namespace pokeround::follow::internal {

bool Tracker::Pause() {
  FinishMove();
  if (state_.phase == Phase::kOver) return true;
  if (state_.phase == Phase::kTeamPreview)
    return std::min(enrolled_[0], enrolled_[1]) >= state_.slots();
  bool anyone_leaves = false, anyone_falls = false;
  // One that flees at the end of the turn is replaced ahead of the fallen.
  bool anyone_flees = false;
  for (int seat = 0; seat < kSeats; ++seat) {
    const Battler& mon = state_.at(seat);
    const Side& side = state_.sides[seat >> 1];
    anyone_flees |= mon.on_field() && mon.exit != Exit::kNone &&
                    side.standing > 1 + state_.at(seat ^ 1).on_field();
  }
  for (Side& side : state_.sides) {
    int reserves = side.standing;
    for (const Battler& mon : side.active) reserves -= mon.on_field();
    for (int i = 0; i < side.slots; ++i) {
      Battler& mon = side.active[i];
      if (mon.fainted() && (state_.queue.empty() || generation() <= 3) &&
          !anyone_flees)
        mon.exit = Exit::kForced;
      const bool possible = mon.exit == Exit::kRevival
                                ? side.standing < sizes_[mon.side()]
                                : reserves > 0;
      if (!possible) mon.exit = Exit::kNone;
      side.slot[i].conditions.Remove(SlotCondition::kRevivalBlessing);
      if (mon.exit == Exit::kRevival)
        side.slot[i].conditions.Add(SlotCondition::kRevivalBlessing, 1);
      anyone_leaves |= mon.exit != Exit::kNone;
      anyone_falls |= !mon.fainted() && (mon.hp == 0 || !mon.on_field());
    }
    anyone_falls |= side.standing == 0;
  }
  state_.phase = anyone_leaves ? Phase::kSwitches : Phase::kMoves;
  return !anyone_falls && (anyone_leaves || turn_begins_);
}

State Tracker::Trimmed(std::array<int, 2> brought) const {
  State state = state_;
  const bool preview = state.phase == Phase::kTeamPreview;
  if (state.phase != Phase::kSwitches) state.queue = {};
  for (int n = 0; n < 2; ++n) {
    Side& side = state.sides[n];
    const Side& all = state_.sides[n];
    const auto rank = [&](int position) {
      const MonId id = all.at(position).id;
      const Record& known = record(id);
      if (preview) return known.place != 0 ? known.place : kMaxTeamSize + 1;
      return position < side.slots || known.entered || known.requested ? 0
             : (brought[n] >> MemberOf(id) & 1) != 0                   ? 1
             : known.exists()                                          ? 2
                                                                       : 3;
    };
    std::array<int, kMaxTeamSize> order = {0, 1, 2, 3, 4, 5};
    std::ranges::stable_sort(order, {}, rank);
    side.size = preview || sizes_[n] == 0
                    ? std::max<int>(enrolled_[n], side.slots)
                    : sizes_[n];
    side.standing = 0;
    side.bench = {};
    for (int i = 0; i < side.size; ++i) {
      if (i >= side.slots) {
        side.at(i) = all.at(order[i]);
      } else if (stints_[kMaxSlots * n + i].name == 0) {
        Seat(dex(), all.at(order[i]), kMaxSlots * n + i, side.active[i]);
      }
      side.standing += !side.at(i).fainted();
    }
    for (int i = 0; i < side.slots; ++i) {
      MonId& model = side.active[i].illusion;
      if (side.PositionOf(model) < 0) model = MonId::kNone;
    }
  }
  return state;
}

std::optional<PlayerView> Tracker::ViewFor(const History& history, int side,
                                           std::array<int, 2> brought) const {
  State state = Trimmed(brought);
  for (int seat = 0; seat < kSeats && state.phase != Phase::kTeamPreview;
       seat += 3 - state.slots()) {
    if (stints_[seat].name == 0) return std::nullopt;
  }
  WorkOutLimits(history, state);
  PlayerView seen = PlayerViewOf(*rules_, format_, state, told_, side);
  // What a request says is not hidden.
  for (int i = 0; i < state.slots() && requests_[side] >= 0 &&
                  state.phase == Phase::kMoves;
       ++i) {
    const Request::Active& told = history.requests[requests_[side]].active[i];
    Battler& mon = seen.view.state.sides[side].active[i];
    if (told.trapped) mon.flags.Add(Flag::kTrapped);
    mon.imprisoned_slots |= state.at(mon.seat).imprisoned_slots &
                            (told.struggles ? 0xf : told.disabled_slots);
  }
  return seen;
}

void Tracker::WorkOutLimits(const History& history, State& trimmed) const {
  if (trimmed.phase != Phase::kMoves) return;
  PrepareDecision(*rules_, trimmed);
  for (int n = 0; n < 2; ++n) {
    if (requests_[n] < 0) continue;
    const Request& request = history.requests[requests_[n]];
    for (int i = 0; i < trimmed.slots(); ++i) {
      Battler& mon = trimmed.sides[n].active[i];
      const Request::Active& told = request.active[i];
      if (request.phase != Phase::kMoves || !mon.on_field()) continue;
      if (told.trapped) mon.flags.Add(Flag::kTrapped);
      if (told.only_fights) {
        mon.locked_move = mon.moves[mon.run.cursor].id;
        continue;
      }
      if (told.locked_move != Move::kNone) {
        if (InGame(told.locked_move)) mon.locked_move = told.locked_move;
        continue;
      }
      // What no line accounts for is put down to Imprison, which spares Z-Moves
      // and Max Moves as a hidden ban does.
      int unexplained =
          told.struggles ? (1 << mon.move_count()) - 1 : told.disabled_slots;
      for (int slot = 0; slot < kMaxMoves; ++slot)
        unexplained &= ~((mon.moves[slot].pp == 0) << slot);
      if (mon.dynamaxed()) continue;
      mon.disabled_slots &= told.struggles ? 0xf : told.disabled_slots;
      mon.imprisoned_slots |= unexplained & ~mon.disabled_slots;
    }
  }
}

}  // namespace pokeround::follow::internal
