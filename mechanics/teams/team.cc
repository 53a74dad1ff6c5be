#include "mechanics/teams/team.h"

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
  if (dex.game == Game::kChampions)
    return base + ev + (stat == Stat::kHp ? 75 : 20);
  const int iv =
      dex.generation < 3 ? EarlyIv(training.ivs, stat) : training.ivs[stat];
  const int scaled = (2 * base + iv + ev / 4) * training.level / 100;
  return scaled + (stat == Stat::kHp ? training.level + 10 : 5);
}

// The product wraps at 16 bits, as in the games.
int WithNature(int value, const NatureData& nature, Stat stat) {
  if (stat == Stat::kHp || nature.raised == nature.lowered) return value;
  if (stat == nature.raised) return static_cast<uint16_t>(value * 110) / 100;
  if (stat == nature.lowered) return static_cast<uint16_t>(value * 90) / 100;
  return value;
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
                      : WithNature(value, dex[training.nature], stat);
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
