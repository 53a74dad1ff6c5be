#include "sim/follow/rehearsal.h"

#include <cstdint>
#include <optional>

#include "sim/engine/stepper.h"

namespace pokeround::follow::internal {

int PlainDice::Decide(const Draw& draw) {
  switch (draw.kind) {
    case DrawKind::kCritical:
      return critical ? 0 : 1;
    case DrawKind::kRoll:
      rolls.reset();
      if (!draw.results.empty())
        rolls.emplace(draw.results.begin(), draw.results.end());
      return roll;
    case DrawKind::kAccuracy:
    case DrawKind::kHits:
    case DrawKind::kTie:
      return 0;
    default:
      drew_other = true;
      return draw.count - 1;
  }
}

std::optional<Rolls> RollsOf(const Rules& rules, State state,
                             const LoggedHit& hit) {
  PlainDice luck;
  luck.critical = hit.critical;
  Dice dice(luck);
  pokeround::internal::Stepper stepper(rules, state, dice);
  Battler& user = state.at(hit.user);
  Battler& target = state.at(hit.target);
  const MoveData& data = rules.dex()[hit.move];
  stepper.PrepareDecision();
  ActiveMove move = stepper.Resolve(user, target, hit.base,
                                    data.Has(kMaxMove) ? Gimmick::kDynamax
                                    : data.Has(kZMove) ? Gimmick::kZMove
                                                       : Gimmick::kNone);
  if (move.id != hit.move) return std::nullopt;
  move.spread = hit.spread;
  stepper.turn().SetMove(&move, &user);
  if (!stepper.Approach(user, target, move, /*own_conditions=*/false))
    return Rolls{0};
  if (rules.dex()[user.item].is_gem)
    stepper.turn().Run<Intercept>(user, target, move);
  const std::optional<int> damage =
      stepper.turn().RollDamage(user, target, move, UINT16_MAX);
  if (!damage.has_value() || luck.drew_other) return std::nullopt;
  return luck.rolls.value_or(Rolls{*damage});
}

}  // namespace pokeround::follow::internal
