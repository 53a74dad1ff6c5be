// Speed, the turn-order key, and weight.

#ifndef POKEROUND_MECHANICS_DAMAGE_SPEED_H_
#define POKEROUND_MECHANICS_DAMAGE_SPEED_H_

#include <algorithm>

#include "mechanics/rules/position.h"

namespace pokeround {

inline constexpr int kMaxSpeed = 10000;

// With stages, modifiers and paralysis.
int FinalSpeed(const Position& battle, const Battler& mon);

// Within a priority bracket the higher key moves first.
constexpr int TurnOrderKey(Game game, int speed, bool trick_room) {
  if (game == Game::kChampions) return trick_room ? -speed : speed;
  return (trick_room ? kMaxSpeed - speed : speed) & 8191;
}

inline int TurnOrderKey(const Position& battle, const Battler& mon) {
  const bool plain = mon.boosts.spe == 0 && mon.status != Status::kParalysis &&
                     !battle.Hears(Hook::kSpeed, mon);
  return TurnOrderKey(battle.dex().game,
                      plain ? std::min<int>(mon.stats[Stat::kSpe], kMaxSpeed)
                            : FinalSpeed(battle, mon),
                      battle.Has(FieldCondition::kTrickRoom));
}

// In tenths of a kilogram.
int FinalWeight(const Position& battle, const Battler& mon);

// A stat with its stage and nothing else, as effects compare them.
int StagedStat(const Position& battle, const Battler& mon, Stat stat);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_DAMAGE_SPEED_H_
