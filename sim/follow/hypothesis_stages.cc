// What the candidate's changes of stage say of its ability and its stats.

#include <utility>

#include "mechanics/effects/kit.h"
#include "sim/engine/stepper.h"
#include "sim/follow/hypothesis.h"

namespace pokeround::follow::internal {

void Hypothesis::WeighStages(const PublicEvent& event) {
  const Battler* self = Self();
  const Battler& mon = state().at(event.subject.seat());
  if (self != &mon || tracker_.stint(mon.seat).foreign_stats) return;
  const bool beast = event.verb == Verb::kAbility &&
                     event.effect == Ability::kBeastBoost && event.from.none();
  const bool after_beast = std::exchange(beast_boosts_, beast);
  const auto best = [&](bool with_stages) {
    return pokeround::internal::BestStat(Position(tracker_.rules(), state()),
                                         mon, with_stages);
  };
  if (event.verb == Verb::kConditionStart &&
      (event.condition == Volatile::kProtosynthesis ||
       event.condition == Volatile::kQuarkDrive) &&
      static_cast<int>(best(true)) != event.value) {
    return Reject(Misfit::Kind::kBestStat, mon.ability);
  }
  if ((event.verb != Verb::kBoost && event.verb != Verb::kUnboost) ||
      event.value == 0)
    return;
  if (after_beast) {
    if (!event.stats.Has(best(false)))
      Reject(Misfit::Kind::kBestStat, mon.ability);
    return;
  }

  // Contrary and Simple show in what its own move does to it.
  const Tracker::Use& use = tracker_.use();
  const MoveData& move = tracker_.rules().dex()[use.move];
  if (use.user != id_ || !event.from.none() || use.z_power ||
      move.Has(kHasScript) || last_verb_ == Verb::kAbility)
    return;
  const Boosts change =
      move.target == MoveTarget::kSelf ? move.boosts : move.self_boosts;
  ForEachStage([&](Stat stat) {
    // An ability that answers the hit may change the same stage.
    if (!event.stats.Has(stat) || change[stat] == 0 || stat == Stat::kSpe ||
        std::exchange(own_stages_weighed_, true))
      return;
    State copy = state();
    Dice dice;
    Battler& changed = copy.at(mon.seat);
    changed.item = Item::kNone;
    pokeround::internal::Stepper(tracker_.rules(), copy, dice)
        .turn()
        .Boost(changed, pokeround::internal::OneStat(stat, change[stat]),
               &changed);
    if (changed.boosts[stat] - mon.boosts[stat] !=
        (event.verb == Verb::kBoost ? event.value : -event.value))
      Reject(Misfit::Kind::kStages, use.move);
  });
}

}  // namespace pokeround::follow::internal
