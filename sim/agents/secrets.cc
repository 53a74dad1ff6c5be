#include "sim/agents/secrets.h"

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace pokeround::internal {
namespace {

bool IsHidden(Secrecy secrecy, bool for_foes) {
  return secrecy >= (for_foes ? Secrecy::kFromFoes : Secrecy::kFromBoth);
}

}  // namespace

void DrawStatusCount(const Dex& dex, Pokemon& mon, int turns_asleep,
                     Dice& dice) {
  if (mon.status == Status::kSleep) {
    const auto [shortest, longest] = SleepCountsIn(dex.generation);
    const int least = std::max(1, shortest - turns_asleep);
    const int most = std::max(least, longest - turns_asleep);
    mon.status_count = least + dice.Below(most - least + 1);
    if (dex.generation == 5)
      mon.sleep_memory = std::min(longest, mon.status_count + turns_asleep);
  } else if (mon.status == Status::kFreeze && dex.game == Game::kChampions) {
    mon.status_count = 1 + dice.Below(3);
  }
}

void HideSecrets(bool for_foes, Volatiles& volatiles) {
  for (const VolatileDescriptor& spec : kVolatileDescriptors) {
    const Volatile id = spec.id;
    if (!volatiles.Has(id)) continue;
    if (IsHidden(spec.secrecy, for_foes)) volatiles.Remove(id);
    if (IsHidden(spec.turns.secrecy, for_foes)) volatiles.turns(id) = 0;
    if (IsHidden(spec.count.secrecy, for_foes))
      volatiles.count(id) &= spec.count.public_bits;
    if (IsHidden(spec.amount.secrecy, for_foes)) volatiles.amount(id) = 0;
  }
}

void DrawSecrets(bool for_foes, bool mid_turn, Battler& mon, Dice& dice) {
  const auto draw = [&](VolatileDescriptor::Range range) {
    return range.least + dice.Below(range.most - range.least + 1);
  };
  Volatiles& volatiles = mon.volatiles;
  for (const VolatileDescriptor& spec : kVolatileDescriptors) {
    const Volatile id = spec.id;
    if (!volatiles.Has(id)) continue;
    if (IsHidden(spec.turns.secrecy, for_foes))
      volatiles.turns(id) = draw(spec.turns.drawn) + mid_turn;
    if (IsHidden(spec.count.secrecy, for_foes))
      volatiles.count(id) |= draw(spec.count.drawn);
    if (IsHidden(spec.amount.secrecy, for_foes) && spec.amount.usual_part != 0)
      volatiles.amount(id) = mon.Part(spec.amount.usual_part);
  }
}

void DrawFieldSecrets(const Dex& dex, State& state, Dice& dice) {
  if (dex.generation >= 5) return;
  if (const Fraction odds = QuickClawOddsIn(dex.generation))
    state.field.quick_claws = dice.Below(odds.den) < odds.num;
  for (int seat = 0; seat < kSeats; ++seat) {
    // Only its user's set would tell the damage.
    Slot& slot = state.sides[seat / 2].slot[seat % 2];
    if (slot.conditions.Has(SlotCondition::kFutureMove) && slot.wish_hp == 0)
      slot.wish_hp = state.at(seat).Part(4);
  }
}

void DrawPendingMoves(const Dex& dex, State& state, Dice& dice) {
  for (Action& action : state.queue) {
    if (action.kind == ActionKind::kEndOfTurn) continue;
    const Battler& mon = state.at(action.seat);
    action.speed = mon.speed;
    if (action.kind != ActionKind::kMove || action.move != Move::kNone)
      continue;
    action.move = mon.moves[dice.Below(mon.move_count())].id;
    for (const Volatile lock : {Volatile::kChoiceLock, Volatile::kLockedMove,
                                Volatile::kRollout, Volatile::kTwoTurnMove}) {
      if (mon.Has(lock) && !mon.dynamaxed())
        action.move = mon.volatiles.move(lock);
    }
    action.priority = dex[action.move].priority;
    if (mon.dynamaxed()) action.flags.Add(ActionFlag::kMaxMove);
    const MoveTarget kind = dex[action.move].target;
    if (kind == MoveTarget::kNormal || kind == MoveTarget::kAny ||
        kind == MoveTarget::kAdjacentFoe || mon.dynamaxed()) {
      const int slot = dice.Below(state.slots());
      action.target = static_cast<int8_t>(slot + 1);
      action.other = state.sides[1 - mon.side()].active[slot].id;
    }
  }
  const auto key = [](const Action& action) {
    return std::tuple(action.kind, !action.Is(ActionFlag::kPromoted),
                      action.Is(ActionFlag::kQuashed), -action.priority,
                      -action.speed, action.seat);
  };
  std::ranges::sort(state.queue, {}, key);
}

}  // namespace pokeround::internal
