// The events of a followed battle, and the position that they lead to.

#ifndef POKEROUND_SIM_FOLLOW_JOURNAL_H_
#define POKEROUND_SIM_FOLLOW_JOURNAL_H_

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/follow/follower.h"
#include "sim/follow/header.h"
#include "sim/follow/public_event.h"
#include "sim/follow/tracker.h"
#include "sim/follow/vocabulary.h"

namespace pokeround::follow::internal {

// Whether the side's secrets are the viewer's too.
inline bool Sees(showdown::Viewer viewer, int side) {
  return viewer >= showdown::Viewer::kOmniscient ||
         static_cast<int>(viewer) == side;
}

class Journal {
 public:
  explicit Journal(const FollowOptions& options) : options_(options) {}

  absl::Status Read(std::string_view line);
  void Warn(int line, std::string_view text);
  std::vector<std::string> TakeWarnings();

  bool started() const { return reading_.has_value(); }
  const Format& format() const { return format_; }
  const Header& header() const { return header_; }
  const History& history() const { return history_; }
  const Premises& premises() const { return premises_; }
  const Nicknames& names() const { return names_; }
  const Tracker& tracker() const { return reading_->tracker; }
  // Changes whenever what was read before has come to mean something else.
  int revision() const { return revision_; }

  // Whether a request waits for the lines that lead up to it.
  bool holds_request() const { return held_request_.has_value(); }
  // Whether that one is for a switch, and the lines have come to one.
  bool AtRequestedSwitch() const;

  // The tracker after Pause, and what that said.
  std::pair<Tracker, bool> Paused() const;
  // The latest decision, had the battle begun with these sets. `brought` is as
  // for Tracker::Trimmed.
  absl::StatusOr<State> World(const Premises& premises,
                              std::array<int, 2> brought, Dice& dice) const;
  // Likewise the decisions that come before some events, which are in order.
  std::vector<absl::StatusOr<State>> Worlds(const Premises& premises,
                                            std::array<int, 2> brought,
                                            std::span<const size_t> events,
                                            Dice& dice) const;

 private:
  // The way back to a seat's latest switch, for when an Illusion comes to
  // light.
  struct Checkpoint {
    Tracker before;
    size_t event;
  };
  struct Reading {
    Tracker tracker;
    // The way back from a line that is refused. A copy before each line would
    // cost more than the line.
    Checkpoint recent = {tracker, 0};
    std::array<std::optional<Checkpoint>, kSeats> checkpoints;
  };

  absl::Status ReadFields(std::string_view line);
  absl::Status ReadSheet(std::string_view rest, PublicEvent& event);
  absl::Status ReadRequestLine(std::string_view json);
  absl::Status ReadChoice(std::string_view text);
  void ReleaseRequest();
  absl::Status Add(const PublicEvent& event);
  absl::Status Begin();
  absl::Status BeginWithoutPreview();
  absl::Status TakeTeam(const Dex& dex, int side, const Team& team,
                        Premises& premises);
  void WarnOfMisfits(int side);
  absl::Status Reread(const Format& format, const Premises& premises);
  Objection Step(Reading& reading, size_t index, int depth = 0);
  bool HoldsRequestForSwitch() const;
  bool Finish(Tracker& tracker) const;
  absl::Status ReadUpTo(size_t end, size_t& read, Tracker& tracker) const;
  absl::StatusOr<State> WorldOf(const Tracker& paused,
                                std::array<int, 2> brought, Dice& dice) const;

  FollowOptions options_;
  Header header_;
  Format format_;
  Nicknames names_;
  History history_;
  Premises premises_;
  std::optional<Reading> reading_;
  std::vector<std::string> warnings_;
  // Some servers send a request ahead of the lines that lead up to it.
  std::optional<bool> requests_lead_;
  std::optional<PublicEvent> held_request_;
  size_t held_since_ = 0;
  std::array<bool, 2> has_requests_ = {};
  std::array<std::array<bool, kMaxTeamSize>, 2> doubted_ = {};
  int line_ = 0;
  int revision_ = 0;
  int warned_ = 0;
  // A bit for each line after a "|split|" that is for other eyes.
  int skipped_ = 0;
  bool oversized_ = false;        // A team has more than six.
  bool done_ = false;             // With the last turn that is wanted.
  bool awaits_requests_ = false;  // That turn's may still come.

  friend class follow::Follower;
};

}  // namespace pokeround::follow::internal

#endif  // POKEROUND_SIM_FOLLOW_JOURNAL_H_
