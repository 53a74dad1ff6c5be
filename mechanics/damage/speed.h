// Speed, the turn-order key, and weight.

#ifndef POKEROUND_MECHANICS_DAMAGE_SPEED_H_
#define POKEROUND_MECHANICS_DAMAGE_SPEED_H_

#include "mechanics/rules/position.h"

namespace pokeround {

inline constexpr int kMaxSpeed = 10000;

// With stages, modifiers and paralysis.
int FinalSpeed(const Position& battle, const Battler& mon);

// Within a priority bracket the higher key moves first.
constexpr int TurnOrderKey(Game game, int speed, bool trick_room) {
  if (game == Game::kChampions) return trick_room ? -speed : speed;
  return (trick_room ? kMaxSpeed - speed : speed) % 8192;
}

inline int TurnOrderKey(const Position& battle, const Battler& mon) {
  return TurnOrderKey(battle.dex().game, FinalSpeed(battle, mon),
                      battle.Has(FieldCondition::kTrickRoom));
}

// In tenths of a kilogram.
int FinalWeight(const Position& battle, const Battler& mon);

// A stat with its stage and nothing else, as effects compare them.
int StagedStat(const Position& battle, const Battler& mon, Stat stat);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_DAMAGE_SPEED_H_
