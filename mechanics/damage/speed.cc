#include "mechanics/damage/speed.h"

#include <algorithm>

#include "mechanics/rules/modifier.h"
#include "mechanics/rules/queries.h"

namespace pokeround {

int FinalSpeed(const Position& battle, const Battler& mon) {
  const int raw = mon.stats[Stat::kSpe];
  int speed = battle.generation() > 2 ? AtStage(raw, mon.boosts.spe)
                                      : AtGameBoyStage(raw, mon.boosts.spe);
  battle.Note(Step::kStage, mon.boosts.spe, raw, speed);
  if (!mon.on_field()) return speed;
  if (battle.Hears(Hook::kSpeed, mon)) {
    Speed query(battle);
    const int chain = std::max(battle.Send(query, mon).chain,
                               battle.rules().settings().min_speed_chain);
    battle.Note(Step::kSpeed, chain, speed, Modify(speed, chain));
    speed = Modify(speed, chain);
  }
  if (mon.status == Status::kParalysis &&
      !battle.Has(mon, Trait::kIgnoresParalysis)) {
    const int divisor = battle.generation() >= 7 ? 2 : 4;
    battle.Note(Step::kParalysis, kOne / divisor, speed, speed / divisor);
    speed /= divisor;
  }
  if (speed <= kMaxSpeed) return speed;
  battle.Note(Step::kCap, kOne, speed, kMaxSpeed);
  return kMaxSpeed;
}

int FinalWeight(const Position& battle, const Battler& mon) {
  Weight query(battle);
  query.value = mon.weight;
  battle.Note(Step::kWeight, mon.seat, battle.dex()[mon.species].weight,
              mon.weight);
  return std::max(1, battle.Send(query, mon).value);
}

int StagedStat(const Position& battle, const Battler& mon, Stat stat) {
  Stat stage = stat;
  if (battle.Has(FieldCondition::kWonderRoom)) {
    if (stat == Stat::kDef) stage = Stat::kSpd;
    if (stat == Stat::kSpd) stage = Stat::kDef;
  }
  return AtStage(mon.stats[stat], mon.boosts[stage]);
}

}  // namespace pokeround
