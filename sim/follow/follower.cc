#include "sim/follow/follower.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sim/follow/journal.h"
#include "util/status_macros.h"

namespace pokeround::follow {
namespace {

absl::Status NotStarted() {
  return absl::FailedPreconditionError("the log ends before the battle begins");
}

}  // namespace

Follower::Follower(const FollowOptions& options)
    : journal_(std::make_unique<internal::Journal>(options)) {}
Follower::Follower(const Follower& other)
    : journal_(std::make_unique<internal::Journal>(*other.journal_)) {}
Follower& Follower::operator=(const Follower& other) {
  if (this != &other) *journal_ = *other.journal_;
  return *this;
}
Follower::~Follower() = default;

absl::Status Follower::Feed(std::string_view lines) {
  for (const std::string_view line :
       absl::StrSplit(absl::StripSuffix(lines, "\n"), '\n')) {
    POKEROUND_RETURN_IF_ERROR(journal_->Read(line));
  }
  return absl::OkStatus();
}

absl::Status Follower::Chose(std::string_view choice) {
  return journal_->ReadChoice(choice);
}

void Follower::FeedLast(std::string_view line) {
  if (!journal_->Read(line).ok())
    journal_->Warn(journal_->line_, "the log is cut off in this line");
}

std::vector<std::string> Follower::TakeWarnings() {
  return journal_->TakeWarnings();
}

bool Follower::started() const { return journal_->started(); }
const Format& Follower::format() const { return journal_->format(); }
int Follower::turn() const {
  return started() ? journal_->tracker().state().turn : 0;
}
Winner Follower::winner() const {
  return started() ? journal_->tracker().state().winner : Winner::kNone;
}
const std::string& Follower::player_name(int side) const {
  return journal_->header().players[side];
}

std::optional<int> Follower::player() const {
  const auto [first, second] = journal_->has_requests_;
  return first != second ? std::optional<int>(second) : std::nullopt;
}

absl::StatusOr<PlayerView> Follower::ViewFor(int side) const {
  if (!started()) return NotStarted();
  const auto [tracker, decides] = journal_->Paused();
  const std::optional<PlayerView> view =
      tracker.ViewFor(journal_->history(), side);
  if (!view.has_value() ||
      (!decides && view->view.state.phase == Phase::kTeamPreview))
    return NotStarted();
  return *view;
}

absl::StatusOr<State> Follower::Position(Dice& dice) const {
  if (!started()) return NotStarted();
  return journal_->World(journal_->premises(), {}, dice);
}

absl::StatusOr<Follower> FollowerOf(Battle& battle, int side) {
  POKEROUND_ASSIGN_OR_RETURN(const showdown::Match* match, battle.History());
  const auto viewer = static_cast<showdown::Viewer>(side);
  FollowOptions options = {.format = battle.format(), .viewer = viewer};
  options.teams[side] =
      AtFormatLevel(battle.format(), match->setup().players[side].team.team);
  Follower follower(options);
  POKEROUND_RETURN_IF_ERROR(follower.Feed(match->log().Text(viewer) +
                                          "|request|" + battle.Request(side)));
  return follower;
}

}  // namespace pokeround::follow
