// Speed, the turn-order key, and weight.

#ifndef POKEROUND_MECHANICS_DAMAGE_SPEED_H_
#define POKEROUND_MECHANICS_DAMAGE_SPEED_H_

#include <algorithm>

#include "mechanics/rules/modifier.h"
#include "mechanics/rules/position.h"

namespace pokeround {

inline constexpr int kMaxSpeed = 10000;

// With stages, modifiers and paralysis.
int FinalSpeed(const Position& battle, const Battler& mon);

// Within a priority bracket the higher key moves first.
class TurnOrder {
 public:
  constexpr TurnOrder(Game game, bool trick_room)
      : base_(trick_room && Wraps(game) ? kMaxSpeed : 0),
        sign_(trick_room ? -1 : 1),
        mask_(Wraps(game) ? 8191 : -1) {}
  explicit TurnOrder(const Position& battle)
      : TurnOrder(battle.dex().game, battle.Has(FieldCondition::kTrickRoom)) {}

  constexpr int KeyOf(int speed) const {
    return (base_ + sign_ * speed) & mask_;
  }
  // For Gen 5 and later.
  int KeyOf(const Position& battle, const Battler& mon) const {
    if (mon.status == Status::kParalysis || battle.Hears(Hook::kSpeed, mon))
      return KeyOf(FinalSpeed(battle, mon));
    return KeyOf(
        std::min(AtStage(mon.stats[Stat::kSpe], mon.boosts.spe), kMaxSpeed));
  }

 private:
  static constexpr bool Wraps(Game game) {
    return game >= Game::kGen5 && game <= Game::kGen9;
  }

  int base_, sign_, mask_;
};

constexpr int TurnOrderKey(Game game, int speed, bool trick_room) {
  return TurnOrder(game, trick_room).KeyOf(speed);
}

int OlderTurnOrderKey(const Position& battle, const Battler& mon);
inline int TurnOrderKey(const Position& battle, const Battler& mon) {
  if (battle.generation() <= 4) [[unlikely]]
    return OlderTurnOrderKey(battle, mon);
  return TurnOrder(battle).KeyOf(battle, mon);
}

// In tenths of a kilogram.
int FinalWeight(const Position& battle, const Battler& mon);

// A stat with its stage and nothing else, as effects compare them.
int StagedStat(const Position& battle, const Battler& mon, Stat stat);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_DAMAGE_SPEED_H_
