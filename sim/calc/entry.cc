#include "sim/calc/entry.h"

#include <array>
#include <utility>
#include <vector>

#include "mechanics/early/early.h"
#include "sim/calc/knock_out.h"
#include "sim/calc/plain_luck.h"
#include "sim/engine/engine.h"
#include "sim/model/standing_effects.h"

namespace pokeround::calc {
namespace {

using pokeround::internal::Engine;

void SwitchInAlone(Engine& engine, Effect effect, Battler& mon) {
  SwitchIn event(engine);
  engine.SendTo(effect, event, mon);
}

}  // namespace

absl::StatusOr<std::vector<Effect>> TakeHazards(const Rules& rules,
                                                State& state, int seat) {
  if (!PlaysTurns(rules))
    return absl::UnimplementedError("hazards count from Gen 7 on");
  internal::PlainLuck luck;
  Dice dice(luck);
  Engine engine(rules, state, dice, nullptr);
  Battler& mon = state.at(seat);
  std::vector<Effect> hurtful;
  const auto hazards = engine.side(mon).conditions.hazards;
  for (const SideCondition hazard : hazards) {
    const int hp = mon.hp;
    if (hazard == SideCondition::kNone || hp == 0) break;
    SwitchInAlone(engine, hazard, mon);
    if (mon.hp < hp) hurtful.emplace_back(hazard);
  }
  if (mon.hp != 0) engine.Notify<Update>(mon);
  return hurtful;
}

absl::Status RunEntryEffects(const Rules& rules, State& state) {
  if (rules.generation() <= kLastEarlyGeneration)
    return absl::UnimplementedError("entry effects run from Gen 5 on");
  State entered = state;
  for (int seat = 0; seat < kSeats; ++seat) {
    if (!entered.at(seat).on_field()) continue;
    entered.queue.Append(
        {.kind = ActionKind::kArrive, .seat = static_cast<uint8_t>(seat)});
  }
  for (Side& side : entered.sides) side.conditions.set.RemoveAll(kHazards);
  internal::PlainLuck luck;
  Dice dice(luck);
  Engine engine(rules, entered, dice, nullptr);
  while (!entered.queue.empty() && engine.RunNextAction()) {
  }
  if (entered.phase != Phase::kMoves)
    return absl::FailedPreconditionError("they make a Pokémon leave the field");
  engine.PrepareDecision();
  for (int side = 0; side < 2; ++side) {
    entered.sides[side].conditions.set |=
        state.sides[side].conditions.set & kHazards;
  }
  state = entered;
  return absl::OkStatus();
}

void WakeStandingEffects(const Rules& rules, State& state) {
  // As for those that have just come in, who spend their items at once.
  EnumSet<int, uint8_t> settled;
  for (int seat = 0; seat < kSeats; ++seat) {
    settled.Set(seat, state.at(seat).Is(Flag::kSettled));
    state.at(seat).flags.Remove(Flag::kSettled);
  }
  pokeround::internal::ImplyStandingEffects(rules, state);
  settled.ForEach([&](int seat) { state.at(seat).flags.Add(Flag::kSettled); });
}

}  // namespace pokeround::calc
