#include "sim/follow/training.h"

#include <algorithm>
#include <climits>
#include <cstdint>
#include <cstdlib>

namespace pokeround::follow::internal {
namespace {

constexpr Stat kStats[] = {Stat::kHp,  Stat::kAtk, Stat::kDef,
                           Stat::kSpa, Stat::kSpd, Stat::kSpe};
constexpr int kBestIv = 31;

// The least effort with which each stat reaches its goal.
void Reach(const Dex& dex, Species species, const PerStat<uint16_t>& goal,
           Training& training) {
  const bool points = dex.game == Game::kChampions;
  for (const Stat stat : kStats) SetEffort(dex, stat, kBestIv, training);
  const PerStat<uint16_t> plain = RawStats(dex, species, training);
  PerStat<int> low, high;
  for (const Stat stat : kStats) {
    const bool lower = goal[stat] != 0 && goal[stat] < plain[stat] && !points;
    low[stat] = lower ? 0 : kBestIv;
    high[stat] = MostEffort(dex);
  }
  for (int round = 0; round < 7; ++round) {
    for (const Stat stat : kStats)
      SetEffort(dex, stat, (low[stat] + high[stat]) / 2, training);
    const PerStat<uint16_t> stats = RawStats(dex, species, training);
    for (const Stat stat : kStats) {
      const int middle = (low[stat] + high[stat]) / 2;
      if (stats[stat] >= goal[stat]) {
        high[stat] = middle;
      } else {
        low[stat] = std::min(high[stat], middle + 1);
      }
    }
  }
  for (const Stat stat : kStats) SetEffort(dex, stat, high[stat], training);
}

}  // namespace

int MostEffort(const Dex& dex) {
  return kBestIv + (dex.game == Game::kChampions ? 32 : 63);
}

void SetEffort(const Dex& dex, Stat stat, int effort, Training& training) {
  const int above = std::max(0, effort - kBestIv);
  training.ivs[stat] = std::min(effort, kBestIv);
  training.evs[stat] = dex.game == Game::kChampions ? above : 4 * above;
}

Nature NatureThat(const Dex& dex, Stat raises, Stat lowers) {
  for (int i = 0; i < kCountOf<Nature>; ++i) {
    const auto nature = static_cast<Nature>(i);
    if (dex[nature].raised == raises && dex[nature].lowered == lowers)
      return nature;
  }
  return Nature::kSerious;
}

void MatchMaxHp(const Dex& dex, Species species, int max_hp,
                Training& training) {
  if (max_hp == 0) return;
  PerStat<uint16_t> goal;
  goal[Stat::kHp] = max_hp;
  Training reached = training;
  Reach(dex, species, goal, reached);
  training.evs[Stat::kHp] = reached.evs[Stat::kHp];
  training.ivs[Stat::kHp] = reached.ivs[Stat::kHp];
}

Training TrainingFor(const Dex& dex, Species species, int level,
                     const PerStat<uint16_t>& stats) {
  Training best;
  int least = INT_MAX;
  for (int nature = 1; nature < kCountOf<Nature>; ++nature) {
    Training training = {.level = static_cast<uint8_t>(level),
                         .nature = static_cast<Nature>(nature)};
    Reach(dex, species, stats, training);
    const PerStat<uint16_t> reached = RawStats(dex, species, training);
    int cost = 0;
    for (const Stat stat : kStats) {
      if (stats[stat] == 0) continue;
      cost += 4096 * std::abs(reached[stat] - stats[stat]) +
              training.evs[stat] + 8 * (kBestIv - training.ivs[stat]);
    }
    if (cost >= least) continue;
    least = cost;
    best = training;
  }
  return best;
}

}  // namespace pokeround::follow::internal
