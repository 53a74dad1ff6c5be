#include "sim/calc/entry.h"

#include <array>
#include <utility>
#include <vector>

#include "mechanics/rules/gimmicks.h"
#include "sim/calc/knock_out.h"
#include "sim/calc/plain_luck.h"
#include "sim/engine/stepper.h"
#include "sim/model/standing_effects.h"
#include "util/status_macros.h"

namespace pokeround::calc {
namespace {

using pokeround::internal::Stepper;

void SwitchInAlone(Stepper& stepper, Effect effect, Battler& mon) {
  SwitchIn event(stepper.turn());
  stepper.turn().SendTo(effect, event, mon);
}

// Leaves the state at the start of the same turn.
absl::Status RunQueue(const Rules& rules, State& state) {
  internal::PlainLuck luck;
  Dice dice(luck);
  Stepper stepper(rules, state, dice);
  while (!state.queue.empty() && stepper.RunNextAction()) {
  }
  if (state.phase != Phase::kMoves)
    return absl::FailedPreconditionError("they make a Pokémon leave the field");
  stepper.PrepareDecision();
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Effect>> TakeHazards(const Rules& rules,
                                                State& state, int seat) {
  internal::PlainLuck luck;
  Dice dice(luck);
  Stepper stepper(rules, state, dice);
  Battler& mon = state.at(seat);
  std::vector<Effect> hurtful;
  const auto hazards = stepper.turn().side(mon).conditions.hazards;
  for (const SideCondition hazard : hazards) {
    const int hp = mon.hp;
    if (hazard == SideCondition::kNone || hp == 0) break;
    SwitchInAlone(stepper, hazard, mon);
    if (mon.hp < hp) hurtful.emplace_back(hazard);
  }
  if (mon.hp != 0) stepper.turn().Notify<Update>(mon);
  return hurtful;
}

absl::Status RunEntryEffects(const Rules& rules, State& state) {
  State entered = state;
  for (int seat = 0; seat < kSeats; ++seat) {
    if (!entered.at(seat).on_field()) continue;
    entered.queue.Append(
        {.kind = ActionKind::kArrive, .seat = static_cast<uint8_t>(seat)});
  }
  for (Side& side : entered.sides) side.conditions.set.RemoveAll(kHazards);
  POKEROUND_RETURN_IF_ERROR(RunQueue(rules, entered));
  for (int side = 0; side < 2; ++side) {
    entered.sides[side].conditions.set |=
        state.sides[side].conditions.set & kHazards;
  }
  state = entered;
  return absl::OkStatus();
}

absl::Status MegaEvolveLeads(const Rules& rules, State& state) {
  const bool p2_first = state.at(2).speed > state.at(0).speed;
  for (const int seat : {p2_first ? 2 : 0, p2_first ? 0 : 2}) {
    if (MegaFormeOf(rules.dex(), state.at(seat)) != Species::kNone &&
        !rules.dex()[state.at(seat).species].is_mega) {
      state.queue.Append({.kind = ActionKind::kMegaEvolve,
                          .seat = static_cast<uint8_t>(seat)});
    }
  }
  return state.queue.empty() ? absl::OkStatus() : RunQueue(rules, state);
}

void StartAbility(const Rules& rules, State& state, int seat) {
  internal::PlainLuck luck;
  Dice dice(luck);
  Stepper stepper(rules, state, dice);
  Battler& mon = state.at(seat);
  if (stepper.turn().Has(mon, mon.ability))
    SwitchInAlone(stepper, mon.ability, mon);
  stepper.PrepareDecision();
}

void ChangeStages(const Rules& rules, State& state, int seat, Boosts change,
                  int source) {
  internal::PlainLuck luck;
  Dice dice(luck);
  Stepper(rules, state, dice)
      .turn()
      .Boost(state.at(seat), change, &state.at(source));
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
