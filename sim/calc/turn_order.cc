#include "sim/calc/turn_order.h"

#include <algorithm>
#include <array>
#include <functional>
#include <tuple>
#include <utility>
#include <vector>

#include "mechanics/damage/speed.h"
#include "mechanics/rules/gimmicks.h"
#include "mechanics/rules/queries.h"
#include "sim/calc/explain.h"
#include "sim/calc/plain_luck.h"
#include "sim/engine/stepper.h"

namespace pokeround::calc {

std::vector<Mover> TurnOrder(const Rules& rules, const State& state,
                             const std::array<Move, kSeats>& moves) {
  const Dex& dex = rules.dex();
  State copy = state;  // A Custap Berry gets eaten.
  internal::PlainLuck luck;
  Dice dice(luck);
  pokeround::internal::Stepper stepper(rules, copy, dice);
  std::vector<Mover> order;
  for (const Battler* mon : stepper.turn().Actives()) {
    Recorder recorder;
    stepper.turn().set_trace(&recorder);
    const int speed = FinalSpeed(stepper.turn(), *mon);
    stepper.turn().set_trace(nullptr);

    const Move chosen =
        moves[mon->seat] == Move::kNone ? Move::kTackle : moves[mon->seat];
    const Move move =
        mon->dynamaxed() ? MaxMoveOf(dex, *mon, dex[chosen]) : chosen;
    Priority priority(stepper.turn(), dex[move]);
    stepper.turn().Send(stepper.turn().SendTo(move, priority, *mon), *mon);
    Bracket bracket(stepper.turn(), dex[chosen]);
    stepper.turn().Send(bracket, *mon);
    order.push_back(
        {.seat = mon->seat,
         .priority = priority.value,
         .bracket = bracket.value,
         .speed = speed,
         .key = TurnOrderKey(rules.game(), speed,
                             stepper.turn().Has(FieldCondition::kTrickRoom)),
         .working = std::move(recorder.lines)});
  }
  const auto rank = [](const Mover& mover) {
    return std::tuple(mover.priority, mover.bracket, mover.key);
  };
  std::ranges::stable_sort(order, std::greater(), rank);
  for (int i = 0; i < std::ssize(order); ++i) {
    const bool tied = i > 0 && rank(order[i]) == rank(order[i - 1]);
    order[i].place = tied ? order[i - 1].place : i + 1;
  }
  return order;
}

}  // namespace pokeround::calc
