#include "sim/agents/typical_sets.h"

#include <cstdlib>

namespace pokeround::internal {

Move PlainAttack(const Dex& dex, Type type, Category category) {
  constexpr int kUsualPower = 85;
  Move best = Move::kNone;
  const auto distance = [&](Move move) {
    return std::abs(dex[move].power - kUsualPower) * 8 - dex[move].pp / 5;
  };
  for (int i = 1; i < kCountOf<Move>; ++i) {
    const auto move = static_cast<Move>(i);
    const MoveData& data = dex[move];
    if (data.standard && data.type == type && data.category == category &&
        data.accuracy >= 90 && data.target != MoveTarget::kRandomNormal &&
        data.Has(kMetronomeCallable) && !data.Has(kHasScript | kRecharges) &&
        (best == Move::kNone || distance(move) < distance(best))) {
      best = move;
    }
  }
  return best;
}

Training EvenTraining(const Dex& dex, int level) {
  Training even = {.level = static_cast<uint8_t>(level)};
  for (uint8_t& ev : even.evs.values)
    ev = dex.game == Game::kChampions ? 11 : 85;
  return even;
}

}  // namespace pokeround::internal
