#include "sim/calc/spread_judge.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

#include "mechanics/damage/speed.h"
#include "sim/calc/entry.h"
#include "sim/calc/turn_order.h"
#include "util/status_macros.h"

namespace pokeround::calc::internal {
namespace {

using Kind = Demand::Kind;

constexpr int kSubject = 0, kRival = 2;

bool SameWorking(const MoveDamage& a, const MoveDamage& b) {
  return std::ranges::equal(
      a.hits, b.hits, [](const HitDamage& x, const HitDamage& y) {
        return x.rolls == y.rolls &&
               std::ranges::equal(x.before_roll, y.before_roll, {},
                                  &TraceLine::after, &TraceLine::after);
      });
}

int SpeedOf(const Rules& rules, const State& state, int seat) {
  return FinalSpeed(Position(rules, state), state.at(seat));
}

}  // namespace

State Trained(const Dex& dex, const Demand& demand, const Training& training) {
  State state = demand.state;
  state.at(kSubject).training = training;
  Retrain(dex, training.evs, state.at(kSubject));
  return state;
}

Judge::Judge(const Rules& rules, const Demand& demand,
             const SequenceOptions& options)
    : rules_(rules),
      demand_(demand),
      budget_(options.budget),
      needed_(demand.chance) {
  if (!demand.is_race())
    sequence_ =
        std::make_unique<Sequence>(rules, demand.uses, demand.risks, options);
}

absl::StatusOr<double> Judge::Chance(const Training& training) {
  State state = Trained(rules_.dex(), demand_, training);
  if (demand_.is_race()) return WinsRace(state) ? 1 : 0;
  const int target = sequence_->target();
  if ((target == kSubject) != (demand_.kind == Kind::kSurvive)) {
    return absl::InvalidArgumentError(
        "p1a has to be the target of attacks to survive, and of no others");
  }
  if (demand_.hazards)
    POKEROUND_RETURN_IF_ERROR(TakeHazards(rules_, state, target).status());
  double fainted = 1;
  if (state.at(target).hp != 0) {
    POKEROUND_ASSIGN_OR_RETURN(const KnockOutOdds odds, sequence_->Odds(state));
    fainted = odds.by_turn.back();
  }
  return demand_.kind == Kind::kSurvive ? 1 - fainted : fainted;
}

double Judge::Closeness(const Training& training) const {
  const State state = Trained(rules_.dex(), demand_, training);
  if (demand_.is_race()) {
    const int speed = SpeedOf(rules_, state, kSubject);
    const bool trick_room =
        state.field.conditions.Has(FieldCondition::kTrickRoom);
    return demand_.kind == Kind::kUnderspeed || trick_room ? -speed : speed;
  }
  double share = 0;
  for (const MoveUse& use : demand_.uses) {
    const MoveDamage damage =
        CalculateRolls(rules_, state, use).value_or(MoveDamage());
    share += 0.5 * (damage.least + damage.most) / state.at(use.target).hp;
  }
  return demand_.kind == Kind::kSurvive ? -share : share;
}

absl::Status Judge::Study() {
  if (demand_.is_race()) {
    reads_ = {Stat::kSpe};
    return absl::OkStatus();
  }
  const Dex& dex = rules_.dex();
  const Training& least = demand_.state.at(kSubject).training;
  POKEROUND_RETURN_IF_ERROR(Chance(least).status());
  bool one_hit = demand_.uses.size() == 1;
  for (const MoveUse& use : demand_.uses) {
    Training none = least;
    none.evs = {};
    POKEROUND_ASSIGN_OR_RETURN(
        const MoveDamage plain,
        CalculateRolls(rules_, Trained(dex, demand_, none), use));
    one_hit &= plain.hits.size() <= 1;
    kAllStats.ForEach([&](Stat stat) {
      Training most = none;
      most.evs[stat] = EvLimitsOf(dex).each;
      const auto trained =
          CalculateRolls(rules_, Trained(dex, demand_, most), use);
      if (!trained.ok() || !SameWorking(plain, *trained)) reads_.Add(stat);
    });
    // It decides which of two goes first.
    if (use.same_turn && demand_.kind == Kind::kKnockOut)
      reads_.Add(Stat::kSpe);
    const ActiveMove& move = plain.move;
    helps_ = {demand_.kind == Kind::kSurvive ? DefenseStatOf(move)
                                             : AttackStatOf(move)};
  }
  if (demand_.kind == Kind::kSurvive || !one_hit) reads_.Add(Stat::kHp);
  // A weaker hit can be the worse one, if it leaves a berry uneaten until the
  // next damage comes.
  const Battler& target = demand_.state.at(sequence_->target());
  const bool wasting =
      target.status != Status::kNone || !target.volatiles.set().empty();
  if (!one_hit || (wasting && dex[target.item].is_berry) ||
      rules_.settings().plugin_handlers) {
    helps_ = {};
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Judge::Passes(const Training& training) {
  constexpr int kStatBits = 10;
  const PerStat<uint16_t> stats =
      RawStats(rules_.dex(), demand_.state.at(kSubject).species, training);
  uint64_t key = 0;
  reads_.ForEach([&](Stat stat) { key = key << kStatBits | stats[stat]; });
  auto known = chances_.find(key);
  if (known == chances_.end()) {
    if (budget_ != nullptr) POKEROUND_RETURN_IF_ERROR(budget_->Check());
    POKEROUND_ASSIGN_OR_RETURN(const double chance, Chance(training));
    known = chances_.emplace(key, chance).first;
  }
  return Reaches(known->second, needed_);
}

bool Judge::WinsRace(const State& state) const {
  if (demand_.kind == Kind::kUnderspeed)
    return SpeedOf(rules_, state, kSubject) < SpeedOf(rules_, state, kRival);
  std::array<Move, kSeats> moves = {};
  for (const MoveUse& use : demand_.uses) moves[use.user & 3] = use.move;
  std::array<int, kSeats> places = {};
  for (const Mover& mover : TurnOrder(rules_, state, moves))
    places[mover.seat] = mover.place;
  return places[kSubject] < places[kRival];
}

}  // namespace pokeround::calc::internal
