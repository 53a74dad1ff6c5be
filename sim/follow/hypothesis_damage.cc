// The likelihood of a hit that the candidate deals or takes.

#include <algorithm>
#include <optional>

#include "sim/follow/hypothesis.h"

namespace pokeround::follow::internal {
namespace {

// Its damage depends on more than the log shows when it is used.
bool IsUnfit(const Dex& dex, Move move) {
  using enum Move;
  constexpr Move kUnfit[] = {kBeatUp,  kBide,  kEchoedVoice, kFling,  kMeFirst,
                             kPursuit, kRound, kTrumpCard,   kSkyDrop};
  // A request's stats do not tell the IVs that give Hidden Power its power.
  if (move == kHiddenPower && dex.generation < 6) return true;
  // These carry damage over from earlier turns.
  if ((move == kFuryCutter && dex.generation <= 3) ||
      (dex[move].volatile_status == Volatile::kPartiallyTrapped &&
       dex.generation == 1)) {
    return true;
  }
  return dex[move].target == MoveTarget::kScripted ||
         dex[move].Has(kPledge | kFutureMove) ||
         std::ranges::count(kUnfit, move) != 0;
}

// The one stat of its user, or of its target, that a move's damage rests on.
std::optional<Stat> StatBehind(const Dex& dex, const State& state, Move id,
                               bool of_target) {
  using enum Move;
  const MoveData& move = dex[id];
  constexpr Move kOnSeveral[] = {kElectroBall,  kFoulPlay,     kGyroBall,
                                 kPhotonGeyser, kShellSideArm, kTeraBlast,
                                 kTeraStarstorm};
  if (move.power == 0 || move.Has(kZMove | kMaxMove) ||
      std::ranges::count(kOnSeveral, id) != 0 ||
      state.field.conditions.Has(FieldCondition::kWonderRoom)) {
    return std::nullopt;
  }
  if (const Stat own = of_target ? move.defense_stat : move.attack_stat;
      own != Stat::kHp)
    return own;
  if (move.category == Category::kPhysical)
    return of_target ? Stat::kDef : Stat::kAtk;
  return of_target ? Stat::kSpd : Stat::kSpa;
}

}  // namespace

// Adds to `fit` what the engine makes of the hit from `start`.
void Hypothesis::FitHit(const State& start, int user, int target,
                        const Health& after, HitFit& fit) const {
  const Tracker::Use& use = tracker_.use();
  const bool takes = start.at(target).id == id_;
  const Battler& self = state().at(takes ? target : user);
  const Battler& victim = state().at(target);
  // In Gen 4 the line of a Focus Sash follows that of the damage.
  const bool sashed = tracker_.rules().generation() == 4 &&
                      start.at(target).item == Item::kFocusSash &&
                      start.at(target).full_hp();
  const bool spares = endures_ || sashed || use.move == Move::kFalseSwipe ||
                      use.move == Move::kHoldBack;
  const HpRange goal = tracker_.HpOf(victim, after);
  const int hp_at_start = start.at(self.seat).hp;
  const HpRange own = hp_at_start != self.hp ? HpRange{hp_at_start, hp_at_start}
                      : hp_.most != 0        ? hp_
                                             : tracker_.HpOf(self);
  // A spectator's log gives only a share of the known one's HP too.
  const Battler& other = state().at(takes ? user : target);
  const HpRange others = tracker_.HpOf(other);
  const bool vague = others.least != others.most;
  if (others.least > others.most ||
      (vague && start.at(other.seat).hp != other.hp))
    return;

  // Several of its moves can be behind a Z-Move or a Max Move.
  const bool powered = tracker_.rules().dex()[use.move].Has(kZMove | kMaxMove);
  for (const MoveSlot& slot : start.at(user).moves) {
    if (own.least > own.most || (powered && slot.id == Move::kNone)) break;
    const auto rolls_at = [&](int hp, int other_hp = 0) {
      State state = start;
      state.at(self.seat).hp = hp;
      if (vague) state.at(other.seat).hp = std::max(other_hp, others.least);
      return RollsOf(tracker_.rules(), state,
                     {use.move, powered ? slot.id : use.move, user, target,
                      use.spread, (use.critical_seats >> target & 1) != 0});
    };
    const std::optional<Rolls> lowest = rolls_at(own.least);
    if (vague && rolls_at(own.least, others.most) != lowest) {
      // Its damage turns on HP that the log does not give.
      fit = {.likelihood = 1,
             .left = goal,
             .known = true,
             .reaches = true,
             .spares = true};
      return;
    }
    const bool steady = own.least == own.most || rolls_at(own.most) == lowest;
    double fitting = 0;
    for (int hp = own.least; hp <= own.most && lowest.has_value(); ++hp) {
      fit.known = true;
      const Rolls rolls = (steady ? lowest : rolls_at(hp)).value_or(*lowest);
      const HpRange before = takes ? HpRange{hp, hp} : others;
      for (int from = before.least; from <= before.most; ++from) {
        for (const int damage : rolls) {
          const int rest = std::max<int>(spares, from - damage);
          fit.reaches |= rest <= goal.most;
          fit.spares |= rest >= goal.least;
          if (damage == 0 || rest < goal.least || rest > goal.most) continue;
          fitting += 1.0 / static_cast<double>(rolls.size());
          fit.left = {
              fit.left.most == 0 ? rest : std::min(fit.left.least, rest),
              std::max(fit.left.most, rest)};
        }
      }
    }
    const int cases = (own.most - own.least + 1) *
                      (takes ? 1 : others.most - others.least + 1);
    fit.likelihood = std::max(fit.likelihood, fitting / cases);
    if (!powered) break;
  }
}

void Hypothesis::WeighHit(const PublicEvent& event) {
  const Tracker::Use& use = tracker_.use();
  const Dex& dex = tracker_.rules().dex();
  const Battler& target = state().at(event.subject.seat());
  const Battler* self = Self();
  const Battler* user = nullptr;
  for (int seat = 0; seat < kSeats; ++seat) {
    if (state().at(seat).id == use.user) user = &state().at(seat);
  }
  // Only a move's first hit on each target counts.
  if (scene_ != Scene::kMove || self == nullptr || user == nullptr ||
      user == &target || (self != user && self != &target) ||
      (use.hit_seats >> target.seat & 1) != 0 || use.delayed ||
      (dex[use.move].Has(kSmartTarget) && use.hit_seats != 0) ||
      dex[use.move].category == Category::kStatus || IsUnfit(dex, use.move) ||
      (!use.chosen && user->last_move == Move::kMeFirst)) {
    return;
  }
  const Battler& other = self == user ? target : *user;
  if (!IsGiven(other) || tracker_.stint(self->seat).foreign_stats ||
      !start_.at(user->seat).on_field() || !start_.at(target.seat).on_field() ||
      start_.at(target.seat).Has(Volatile::kSubstitute) !=
          target.Has(Volatile::kSubstitute) ||
      use.absorbed) {
    return;
  }
  // Brick Break and its like have already broken the screens.
  State start = start_;
  start.sides[target.side()].conditions =
      state().sides[target.side()].conditions;
  HitFit fit;
  FitHit(start, user->seat, target.seat, event.health, fit);
  // Its ally may have an ability such as Friend Guard that has not shown.
  const Battler& ally = state().at(self->seat ^ 1);
  if (ally.on_field() && ally.ability == Ability::kNone) {
    for (const Ability ability : dex[ally.species].abilities) {
      const auto& definition = tracker_.rules()[ability];
      const bool clouds = definition.traits.Has(Trait::kSuppressesWeather) &&
                          !definition.traits.Has(Trait::kAnnounced);
      if (definition.from_afar.empty() && !clouds) continue;
      start.at(ally.seat).ability = ability;
      FitHit(start, user->seat, target.seat, event.health, fit);
    }
  }
  if (!fit.known) return;
  const bool takes = self == &target;
  if (const std::optional<Stat> stat =
          StatBehind(dex, state(), use.move, takes))
    Bound(*stat, takes ? !fit.spares : !fit.reaches,
          takes ? !fit.reaches : !fit.spares);
  if (fit.likelihood == 0)
    return Reject(takes ? Misfit::Kind::kTaken : Misfit::Kind::kDealt,
                  use.move);
  likelihood_ *= fit.likelihood;
  if (takes && narrows_) hp_ = fit.left;
}

}  // namespace pokeround::follow::internal
