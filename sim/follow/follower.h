// Follows a battle that is played elsewhere, from the lines of Showdown's
// protocol. docs/follow.md is the manual.

#ifndef POKEROUND_SIM_FOLLOW_FOLLOWER_H_
#define POKEROUND_SIM_FOLLOW_FOLLOWER_H_

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/state/state.h"
#include "mechanics/teams/team.h"
#include "sim/agents/player_view.h"
#include "sim/dice.h"
#include "sim/play/battle.h"
#include "sim/showdown/lines.h"

namespace pokeround::follow {

namespace internal {
class Journal;
}  // namespace internal

// A line of the battle. Chat and HTML may be longer.
inline constexpr size_t kMaxLineBytes = size_t{64} << 10;
// Lines of the battle, and its requests among them.
inline constexpr size_t kMaxEvents = 200'000, kMaxRequests = 10'000;

struct FollowOptions {
  // In place of the one that the log describes.
  std::optional<Format> format;
  // Teams that are known in full. A player's requests give its own.
  std::array<std::optional<Team>, 2> teams;
  // Whose half of a "|split|" and whose requests to read.
  showdown::Viewer viewer = showdown::Viewer::kOmniscient;
  // If not 0, the log is read up to this turn's choices.
  int last_turn = 0;
};

class Follower {
 public:
  explicit Follower(const FollowOptions& options = {});
  Follower(const Follower& other);
  Follower& operator=(const Follower& other);
  ~Follower();

  // Reads whole lines, and stops at one that is broken or contradicts the
  // position. That one changes nothing, and its number begins the error.
  absl::Status Feed(std::string_view lines);
  // Optional: what the player has sent, as Showdown writes it. No line tells
  // the move behind a Max Move, nor the target of one that charges.
  absl::Status Chose(std::string_view choice);
  // Reads a last line that may have been cut off, and skips it with a warning
  // if it does not fit.
  void FeedLast(std::string_view line);
  // What was skipped since the last call.
  std::vector<std::string> TakeWarnings();

  // Whether team preview or the battle has begun. All below need that.
  bool started() const;
  const Format& format() const;
  int turn() const;
  Winner winner() const;
  // The side whose requests it has read, if just one's.
  std::optional<int> player() const;
  const std::string& player_name(int side) const;

  absl::StatusOr<PlayerView> ViewFor(int side) const;

  // A state to play on, at the latest decision in the log. Both teams must be
  // known; Beliefs supplies those that are not. `dice` draw what is secret,
  // such as how long a sleep lasts.
  absl::StatusOr<State> Position(Dice& dice) const;

  const internal::Journal& journal() const { return *journal_; }

 private:
  std::unique_ptr<internal::Journal> journal_;
};

// A battle that is played here, as one of its players has followed it so far.
// It needs a history.
absl::StatusOr<Follower> FollowerOf(Battle& battle, int side);

}  // namespace pokeround::follow

#endif  // POKEROUND_SIM_FOLLOW_FOLLOWER_H_
