// The choice at hand, in each world that the player thinks possible. The player
// has one strategy for all of them, and the foe one for each.

#ifndef POKEROUND_SIM_SEARCH_ROOTS_H_
#define POKEROUND_SIM_SEARCH_ROOTS_H_

#include <vector>

#include "sim/search/sampled_game.h"

namespace pokeround::internal {

class Roots {
 public:
  // The games must outlive it, and have the same arms for `side`.
  Roots(std::vector<SampledGame*> games, int side, const Tuning& tuning)
      : games_(std::move(games)),
        side_(side),
        tuning_(tuning),
        own_(games_[0]->arms[side]) {}

  // One round of fictitious play, if the visits since the last are worth it.
  void Update();
  // Plays many rounds on the estimates as they are.
  void Settle();

  // The player's arms, with their visits in all worlds.
  const std::vector<Arm>& own() const { return own_; }
  // The first player's chance.
  double value() const;

 private:
  void Assess();
  void Respond();

  std::vector<SampledGame*> games_;
  int side_;
  Tuning tuning_;
  std::vector<Arm> own_;
  int rounds_ = 0;
  size_t calls_to_skip_ = 0;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_SEARCH_ROOTS_H_
