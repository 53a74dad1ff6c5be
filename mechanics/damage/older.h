// The formulas of Gens 1 to 4. Those of damage.h, accuracy.h and speed.h turn
// to these where their game calls for it.

#ifndef POKEROUND_MECHANICS_DAMAGE_OLDER_H_
#define POKEROUND_MECHANICS_DAMAGE_OLDER_H_

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

#include "mechanics/damage/binary64.h"
#include "mechanics/damage/damage.h"
#include "mechanics/rules/active_move.h"
#include "mechanics/rules/position.h"
#include "mechanics/rules/queries.h"

namespace pokeround::internal {

// A query's factors on `value`, and then its chain if that leaves a whole
// number.
template <typename Base>
Binary64 Resolve(const Stretched<Base>& query, Binary64 value) {
  for (const auto& [by, source] : query.factors) {
    const int before = value.Floor();
    value = value * Binary64(by.num, by.den);
    if (Trace* trace = query.battle.trace())
      trace->Note(
          {Step::kPreScale, source, by.num, before, value.Floor(), by.den});
  }
  if (query.chain == kOne || !value.whole()) return value;
  return Binary64(Modify(value.Floor(), query.chain));
}

// The working of the base damage, which has no + 2 yet.
inline void NoteBaseDamage(const Position& battle, int level, int64_t damage) {
  if (Trace* trace = battle.trace())
    trace->Note({Step::kBaseDamage, {}, level, 0, damage, 50});
}

// An explosion halves its target's Defense.
inline int Exploded(const Position& battle, const ActiveMove& move,
                    int defense) {
  if (!move.Has(kFaintsUser)) return defense;
  const int halved = std::max(1, defense / 2);
  if (Trace* trace = battle.trace()) {
    trace->Note({Step::kPreScale, move.id, 1, defense, halved, 2});
    trace->Note({Step::kDefense, {}, kOne, halved, halved});
  }
  return halved;
}

// The plain fraction that a modifier in 4096ths stands for.
inline std::pair<int, int> FractionBehind(int modifier) {
  if (modifier == kOne * 2 / 3) return {2, 3};
  const int percent = (100 * modifier + kHalf) / kOne;
  const int common = std::gcd(percent, 100);
  return {percent / common, 100 / common};
}

// gens3_and_4.cc

// A stage as Simple makes it count.
int FeltStage(const Position& battle, const Battler& mon, int stage);
Hit PrepareGen3Or4Damage(const Position& battle, const Battler& user,
                         const Battler& target, ActiveMove& move, int power);

// game_boy.cc

inline constexpr int kGameBoyRolls = 39, kGameBoyMaxStat = 999;

// How often paralysis has quartered its Speed, or a burn halved its Attack.
int Gen1Cuts(const Battler& mon, Stat stat);
void SetGen1Cuts(Battler& mon, Stat stat, int cuts);
// With its stage and those cuts.
int Gen1Stat(const Battler& mon, Stat stat);
// With its stage, screens and items; and if `burnable`, with a burn.
int Gen2Stat(const Position& battle, const Battler& mon, Stat stat,
             bool burnable = true);

// In 256ths.
int GameBoyCriticalChance(const Position& battle, const Battler& user,
                          const Battler& target, const ActiveMove& move);
// Before stages, for a move that can miss.
int GameBoyAccuracy(const ActiveMove& move);
// After them. 256 never misses.
int GameBoyHitChance(const Position& battle, const Battler& user,
                     const Battler& target, const ActiveMove& move,
                     int accuracy);

Hit PrepareGameBoyDamage(const Position& battle, const Battler& user,
                         const Battler& target, ActiveMove& move, int power);
int Gen1ConfusionDamage(const Battler& mon);

// The member of the party that deals this hit of Beat Up. The move's memory has
// a bit for each party position that joins in.
const Pokemon& BeatUpMember(const Position& battle, const Battler& user,
                            const ActiveMove& move);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_DAMAGE_OLDER_H_
