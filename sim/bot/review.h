// Where a battle was won and lost. See docs/bot.md.

#ifndef POKEROUND_SIM_BOT_REVIEW_H_
#define POKEROUND_SIM_BOT_REVIEW_H_

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/follow/beliefs.h"
#include "sim/search/solver.h"

namespace pokeround {

// One decision. Chances are the first player's, and a swing is a change in
// that.
struct ReviewedDecision {
  struct Play {
    std::string
        made;  // As far as the log shows it; empty for a side that waits.
    std::string better;  // Empty unless the whole choice shows, and had a cost.
    double cost = 0;     // To its own side's chance, against best play.
  };

  int turn = 0;
  bool replacement = false;  // Else the turn's moves.
  double chance = 0;         // Before it.
  std::array<Play, 2> plays;
  // The swing to expect from the two choices, and the rest of the swing up to
  // the next decision.
  double play = 0, luck = 0;
};

struct Review {
  std::string format;
  std::array<std::string, 2> players;
  Winner winner = Winner::kNone;
  std::vector<ReviewedDecision> decisions;
  // After the last of them. A forfeit leaves it as it was.
  double last_chance = 0;
  std::vector<std::string> warnings;
};

// Each decision gets the budget of `options`, whose progress is that of the
// whole. Null or empty priors stand for follow::OrStandIns.
absl::StatusOr<Review> ReviewBattle(
    const follow::Follower& follower,
    std::shared_ptr<const follow::Priors> priors, const SolveOptions& options);

std::string ReviewText(const Review& review, int costliest = 5);
std::string ReviewJson(const Review& review);
std::string ReviewSvg(const Review& review);

}  // namespace pokeround

#endif  // POKEROUND_SIM_BOT_REVIEW_H_
