// A battle between two named players, with its log, its requests and all that
// a replay needs. docs/protocol.md is the manual.

#ifndef POKEROUND_SIM_SHOWDOWN_MATCH_H_
#define POKEROUND_SIM_SHOWDOWN_MATCH_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/choice.h"
#include "sim/showdown/log.h"
#include "sim/showdown/request.h"
#include "sim/showdown/setup.h"

namespace pokeround::showdown {

// A call that returns an error changes nothing, unless it says otherwise.
class Match {
 public:
  struct Step {
    std::array<std::string, 2> choices;  // ChoiceText's.
    uint64_t seed;
    uint32_t check;  // A digest of the turn and of everyone's HP afterwards.
  };

  // At team preview, or at turn 1 in a format without one. `rules` must outlive
  // it.
  static absl::StatusOr<Match> Start(const Rules& rules, Setup setup);

  const Rules& rules() const { return *rules_; }
  const Setup& setup() const { return setup_; }
  const State& state() const { return state_; }
  const Log& log() const { return log_; }
  const std::vector<Step>& steps() const { return steps_; }
  bool over() const { return state_.phase == Phase::kOver; }
  bool ended_early() const { return ended_early_; }
  bool open_sheets() const { return open_sheets_; }

  // The JSON of the side's "|request|"; empty once the battle is over.
  std::string Request(int side) const;

  // Takes a choice as a client sends it, in place of any earlier one even if it
  // is refused, and plays on once all have chosen. An Unavailable error has
  // told the player something hidden, and so has changed their request.
  absl::Status Choose(int side, std::string_view text);
  // Tells a player whose request has "maybeLocked" which moves Imprison bars.
  absl::Status TestFight(int side);
  // Takes a choice back, which can change the request too.
  absl::Status Undo(int side);
  // Both choices at once. Step `n`, from 1, plays with Dice(seed, n).
  absl::Status Play(const Choices& choices);

  // For the steps to come.
  void Reseed(uint64_t seed) { seed_ = seed; }
  // Logs the open team sheets, once, before the first step.
  absl::Status ShowTeams();
  // By decree, unless it is over already.
  void End(Winner winner);
  // Likewise, for the side with more Pokémon left, then more of their HP in
  // proportion, then more HP.
  void BreakTie();
  // What is empty stays as it is.
  void Rename(int side, std::string_view name, std::string_view avatar);
  // These add a line to the log, which no replay keeps.
  void Announce(std::string_view message);
  void Chat(std::string_view user, std::string_view message);

 private:
  struct Seat {
    std::optional<Choice> choice;
    bool final = false;  // That it was accepted has told the player something.
    internal::Refusals refusals;
  };

  Match(const Rules& rules, Setup setup, const State& state);
  absl::Status RunStep(const Choices& choices, uint64_t number);
  absl::Status CheckMayChoose(int side) const;
  bool Learn(int side, const Choice& refused);

  const Rules* rules_;
  Setup setup_;
  State state_;
  internal::Cast cast_;
  Log log_;
  uint64_t seed_;
  std::vector<Step> steps_;
  std::array<Seat, 2> seats_;
  bool ended_early_ = false;
  bool open_sheets_ = false;
};

}  // namespace pokeround::showdown

#endif  // POKEROUND_SIM_SHOWDOWN_MATCH_H_
