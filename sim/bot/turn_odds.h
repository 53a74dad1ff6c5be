// What the choices of one turn of a log could have led to. See docs/bot.md.

#ifndef POKEROUND_SIM_BOT_TURN_ODDS_H_
#define POKEROUND_SIM_BOT_TURN_ODDS_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/follow/beliefs.h"

namespace pokeround {

// Each draw of the hidden sets has exact odds, and these are their mean.
struct TurnOdds {
  // One whose HP or status can change.
  struct Member {
    int side = 0;
    Species species = Species::kNone;
    int hp_before = 0;  // In percent.
    Status status_before = Status::kNone;
    std::array<double, 101> hp = {};  // By percent; 0 is a faint.
    EnumArray<Status, double> status;
  };

  std::array<std::string, 2> choices;  // As far as the log shows them.
  std::vector<Member> members;
  double unexplored = 0;  // What the budget has left out.
};

// Null or empty priors stand for follow::OrStandIns.
absl::StatusOr<TurnOdds> OddsOfTurn(
    const follow::Follower& follower,
    std::shared_ptr<const follow::Priors> priors, int turn, uint64_t seed = 1);

std::string TurnOddsJson(const TurnOdds& odds);

}  // namespace pokeround

#endif  // POKEROUND_SIM_BOT_TURN_ODDS_H_
