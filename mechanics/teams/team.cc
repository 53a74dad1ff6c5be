#include "mechanics/teams/team.h"

#include <algorithm>
#include <cstdint>
#include <initializer_list>

namespace pokeround {
namespace {

constexpr Stat kStats[] = {Stat::kHp,  Stat::kAtk, Stat::kDef,
                           Stat::kSpa, Stat::kSpd, Stat::kSpe};

// Before Gen 3 an IV stands for a DV of half its size. Both special stats share
// one DV, and that of HP is made of the others' lowest bits.
int EarlyIv(const PerStat<uint8_t>& ivs, Stat stat) {
  if (stat != Stat::kHp)
    return ivs[stat == Stat::kSpd ? Stat::kSpa : stat] & 30;
  int dv = 0;
  for (Stat source : {Stat::kAtk, Stat::kDef, Stat::kSpe, Stat::kSpa})
    dv = 2 * dv + ivs[source] / 2 % 2;
  return 2 * dv;
}

int BeforeNature(const Dex& dex, int base, const Training& training,
                 Stat stat) {
  const int ev = training.evs[stat];
  const bool points = dex.game == Game::kChampions;
  if (points && !dex.level_clause)
    return base + ev + (stat == Stat::kHp ? 75 : 20);
  const int iv = points               ? 31
                 : dex.generation < 3 ? EarlyIv(training.ivs, stat)
                                      : training.ivs[stat];
  // The first stat point is worth 4 EVs, and each further one 8.
  const int effort = points ? std::max(0, 2 * ev - 1) : ev / 4;
  const int scaled = (2 * base + iv + effort) * training.level / 100;
  return scaled + (stat == Stat::kHp ? training.level + 10 : 5);
}

// The product wraps at 16 bits, as in the games.
int WithNature(const Dex& dex, int value, const NatureData& nature, Stat stat) {
  if (stat == Stat::kHp || nature.raised == nature.lowered) return value;
  if (stat != nature.raised && stat != nature.lowered) return value;
  const int percent = stat == nature.raised ? 110 : 90;
  if (dex.overflow_stat_mod) value = std::min(value, UINT16_MAX / percent);
  return static_cast<uint16_t>(value * percent) / 100;
}

}  // namespace

PerStat<uint16_t> RawStats(const Dex& dex, Species species,
                           const Training& training) {
  const SpeciesData& data = dex[species];
  PerStat<uint16_t> stats;
  for (Stat stat : kStats) {
    const int value = BeforeNature(dex, data.base_stats[stat], training, stat);
    stats[stat] = dex.generation < 3
                      ? value
                      : WithNature(dex, value, dex[training.nature], stat);
  }
  if (data.fixed_max_hp != 0) stats[Stat::kHp] = data.fixed_max_hp;
  return stats;
}

int MaxPp(const Dex& dex, Move move) {
  const MoveData& data = dex[move];
  if (move == Move::kNone || data.Has(kNoPpUps)) return data.pp;
  if (dex.game == Game::kChampions) return (data.pp / 5 + 1) * 4;
  if (move == Move::kTrumpCard) return data.pp;  // Fewer PP make it stronger.
  if (dex.generation < 3 && data.pp == 40) return 61;
  return data.pp * 8 / 5;
}

}  // namespace pokeround
