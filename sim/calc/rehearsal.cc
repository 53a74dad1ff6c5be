#include "sim/calc/rehearsal.h"

#include <algorithm>
#include <optional>
#include <span>

#include "mechanics/damage/speed.h"

namespace pokeround::calc::internal {

std::span<const Move> UnconditionalMoves() {
  using enum Move;
  static constexpr Move kMoves[] = {
      kBelch,       kDoomDesire,  kFakeOut,   kFirstImpression,
      kFutureSight, kLastResort,  kShellTrap, kSnore,
      kSuckerPunch, kThunderclap, kUpperHand};
  return kMoves;
}

void Shape(const MoveUse& use, ActiveMove& move) {
  if (use.critical) move.flags |= kAlwaysCritical;
  if (move.Has(kFutureMove)) move.Drop(kIgnoresImmunity);
  if (use.hits != 0 && move.multi_hit())
    move.min_hits = move.max_hits = use.hits;
}

void ClearQueueAndSetSpeeds(Turn& turn) {
  turn.state().queue = {};
  turn.ForEachActive([&](Battler& mon) {
    mon.speed = static_cast<int16_t>(TurnOrderKey(turn, mon));
  });
}

ActiveMove ResolveUse(pokeround::internal::Stepper& stepper, Battler& user,
                      Battler& target, const MoveUse& use) {
  ActiveMove move = stepper.Resolve(user, target, use.move,
                                    use.z_move         ? Gimmick::kZMove
                                    : user.dynamaxed() ? Gimmick::kDynamax
                                                       : Gimmick::kNone,
                                    use.cue);
  Shape(use, move);
  return move;
}

void LineUp(const Battler& user, const Battler& target, int priority,
            Queue& queue) {
  if (!queue.empty()) queue.Take(queue.begin());
  if (priority > 0 || (priority == 0 && user.speed > target.speed)) {
    queue.Append({.move = Move::kTackle,
                  .kind = ActionKind::kMove,
                  .seat = target.seat});
  }
}

Rehearsal::Rehearsal(const Rules& rules, const State& state, const MoveUse& use,
                     std::optional<int> outcome)
    : use_(use),
      outcome_(outcome),
      state_(state),
      dice_(*this),
      stepper_(rules, state_, dice_, this),
      user_(state_.at(use.user)),
      target_(state_.at(use.target)) {
  ClearQueueAndSetSpeeds(stepper_.turn());
  move_ = ResolveUse(stepper_, user_, target_, use);
  stepper_.turn().SetMove(&move_, &user_);
  LineUp(user_, target_, move_.priority, state_.queue);

  if (!move_.multi_hit()) return;
  min_hits_ = move_.min_hits;
  max_hits_ = move_.max_hits;
  if (use.hits == 0 && max_hits_ >= 5 && (min_hits_ == 2 || min_hits_ == 10) &&
      stepper_.turn().Has(user_, Trait::kHitsMoreOften)) {
    min_hits_ = 4;
  }
}

bool Rehearsal::Reach() {
  if (move_.is_status()) return false;
  const bool waived = std::ranges::count(UnconditionalMoves(), move_.id) > 0;
  stopped_by_ = {};
  if (!stepper_.Approach(user_, target_, move_, !waived)) return false;
  stopped_by_ = {};
  return true;
}

Rehearsal::Sighting Rehearsal::Strike(Trace* trace, Trace* power_trace) {
  sighting_ = {};
  trace_ = trace;
  power_trace_ = power_trace;
  move_.hit = ++hits_made_;
  stepper_.turn().set_trace(this);
  stepper_.StrikeAndSpare(user_, target_, move_);
  // Sky Drop's first hit only lifts its target.
  if (user_.Has(Volatile::kSkyDrop)) {
    move_.flags |= stepper_.turn().dex()[move_.id].flags & kContact;
    stepper_.StrikeAndSpare(user_, target_, move_);
  }
  return sighting_;
}

int Rehearsal::Decide(const Draw& draw) {
  if (draw.kind == DrawKind::kRoll) {
    // The formula is pure, so this is the hit that the engine holds.
    stepper_.turn().set_trace(power_trace_);
    const int power = use_.power != 0 ? use_.power
                                      : StartingPowerOf(stepper_.turn(), user_,
                                                        target_, move_);
    stepper_.turn().set_trace(trace_);
    sighting_.hit =
        PrepareDamage(stepper_.turn(), user_, target_, move_, power);
    sighting_.critical = move_.on(target_).critical;
    stepper_.turn().set_trace(nullptr);
    return draw.count - 1;
  }
  if (draw.kind == DrawKind::kOther && draw.effect == use_.move &&
      hits_made_ <= 1 && !sighting_.hit && own_outcomes_ == 0) {
    own_outcomes_ = draw.count;
    if (outcome_) return *outcome_;
    if (!draw.weights.empty()) {
      return static_cast<int>(std::ranges::max_element(draw.weights) -
                              draw.weights.begin());
    }
    return draw.count / 2;
  }
  return draw.is_chance ? 1 : 0;
}

void Rehearsal::Note(const TraceLine& line) {
  if (line.step == Step::kDirect) sighting_.direct = line.after;
}

void Rehearsal::OnEvent(const Event& event, const State& state) {
  const bool by_move = event.cause == move_.id;
  if (!by_move) {
    stopped_by_ = event.cause;
  } else if (stopped_by_.none() && event.kind == EventKind::kFail) {
    stopped_by_ = move_.id;
  }
}

}  // namespace pokeround::calc::internal
