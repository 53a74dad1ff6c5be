#include "mechanics/damage/speed.h"

#include <algorithm>

#include "mechanics/damage/older.h"
#include "mechanics/rules/modifier.h"
#include "mechanics/rules/queries.h"

namespace pokeround {

namespace {

int GameBoySpeed(const Position& battle, const Battler& mon) {
  const int raw = mon.stats[Stat::kSpe],
            staged = AtGameBoyStage(raw, mon.boosts.spe);
  const int speed = battle.generation() == 1
                        ? internal::Gen1Stat(mon, Stat::kSpe)
                        : internal::Gen2Stat(battle, mon, Stat::kSpe);
  battle.Note(Step::kStage, mon.boosts.spe, raw, staged);
  if (speed < staged) battle.Note(Step::kParalysis, kQuarter, staged, speed);
  return speed;
}

}  // namespace

int OlderTurnOrderKey(const Position& battle, const Battler& mon) {
  if (battle.field().quick_claws && battle.Has(mon, Item::kQuickClaw))
    return 2 * kMaxSpeed;
  return TurnOrder(battle).KeyOf(FinalSpeed(battle, mon));
}

int FinalSpeed(const Position& battle, const Battler& mon) {
  const int raw = mon.stats[Stat::kSpe];
  if (battle.generation() <= 2) [[unlikely]]
    return GameBoySpeed(battle, mon);
  int speed = AtStage(raw, internal::FeltStage(battle, mon, mon.boosts.spe));
  battle.Note(Step::kStage, mon.boosts.spe, raw, speed);
  if (!mon.on_field()) return speed;
  if (battle.Hears(Hook::kSpeed, mon)) {
    Speed query(battle);
    const int chain = std::max(battle.Send(query, mon).chain,
                               battle.rules().settings().min_speed_chain);
    battle.Note(Step::kSpeed, chain, speed, Modify(speed, chain));
    speed = Modify(speed, chain);
  }
  // In Gens 3 and 4 it is a link of the chain.
  if (mon.status == Status::kParalysis && battle.generation() >= 5 &&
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
