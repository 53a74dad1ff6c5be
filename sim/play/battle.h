// One battle with all that goes with it: rules, format, state, dice, what its
// players know, and its history. The command line, C and Python stand on it.

#ifndef POKEROUND_SIM_PLAY_BATTLE_H_
#define POKEROUND_SIM_PLAY_BATTLE_H_

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/agents/player_view.h"
#include "sim/engine/stepper.h"
#include "sim/model/state_proto.h"
#include "sim/showdown/match.h"

namespace pokeround {

// A call that returns an error changes nothing. Without a history, a copy and a
// step allocate nothing.
class Battle {
 public:
  struct Options {
    Sheets sheets = Sheets::kClosed;
    bool keeps_history = false;  // For Showdown's log and a replay.
  };

  // At its first decision. Step `n`, from 1, plays with Dice(seed, n), as a
  // replay does.
  static absl::StatusOr<Battle> Start(const showdown::Setup& setup,
                                      Options options,
                                      EventSink* sink = nullptr);
  // For a caller that has dice of its own.
  static absl::StatusOr<Battle> Start(const Format& format, const Team& p1,
                                      const Team& p2, Sheets sheets, Dice& dice,
                                      EventSink* sink = nullptr);
  // Plays it once more, for `sink` and for what the players know.
  static absl::StatusOr<Battle> Resume(showdown::Match match,
                                       EventSink* sink = nullptr);
  // A position without a past: its players know what it shows.
  explicit Battle(const Scenario& scenario, Sheets sheets = Sheets::kClosed,
                  uint64_t seed = 1)
      : Battle(scenario, Knowledge(sheets), seed) {}
  // They also keep all that is `known` and true of it.
  Battle(const Scenario& scenario, const Knowledge& known, uint64_t seed)
      : scenario_(scenario),
        rules_(&scenario.rules()),
        knowledge_(known),
        seed_(seed) {}

  const Scenario& scenario() const { return scenario_; }
  const Format& format() const { return scenario_.format; }
  const State& state() const { return scenario_.state; }
  const Rules& rules() const { return *rules_; }
  Sheets sheets() const { return knowledge_.sheets(); }
  uint64_t seed() const { return seed_; }
  uint64_t next_step() const { return next_step_; }
  void Reseed(uint64_t seed, uint64_t next_step) {
    seed_ = seed;
    next_step_ = next_step;
  }

  // Plays on to the next decision.
  absl::Status Step(const Choices& choices, EventSink* sink = nullptr);
  // With other dice than its own, which ends its history.
  absl::Status Step(const Choices& choices, Dice& dice,
                    EventSink* sink = nullptr);
  // Random choices, to the end or through `last_turn`. The players learn only
  // what the last position shows.
  void PlayOut(Dice& dice, int last_turn = kTurnLimit,
               EventSink* sink = nullptr);
  // The same battle after an edit, at an outcome or at a search's leaf: without
  // its history, but with what was known.
  Battle At(const State& state) const;

  Knowledge knowledge() const;
  // `knowledge` must be what knowledge() gave for this very position.
  void Restore(const Knowledge& knowledge) {
    knowledge_ = knowledge;
    witnessed_ = true;
  }
  PlayerView ViewFor(int side) const;

  bool has_history() const { return match_ != nullptr; }
  // Its log and its replay, which are made only now.
  absl::StatusOr<const showdown::Match*> History();
  // `match` must end in this very position.
  void Restore(showdown::Match match);
  // The JSON of the side's "|request|"; "null" once the battle is over.
  std::string Request(int side) const;

 private:
  absl::Status Play(const Choices& choices, Dice& dice, EventSink* sink);
  internal::Stepper& StepperFor(Dice& dice, EventSink* sink);
  void ForgetHistory();

  Scenario scenario_;
  const Rules* rules_;  // Looking them up would take a lock.
  Knowledge knowledge_;
  bool witnessed_ = false;  // Else `knowledge_` is of an earlier position.
  uint64_t seed_ = 1, next_step_ = 1;
  std::shared_ptr<showdown::Match> match_;  // Copies share their past.
  std::vector<std::pair<Choices, uint64_t>> untold_;  // With their seeds.
  internal::Uncopied<internal::Stepper> stepper_;
};

// A whole battle that agrees with `seen`, and in which its player knows as
// much.
absl::StatusOr<Battle> SampleBattle(const PlayerView& seen,
                                    const CandidateSets& candidates,
                                    uint64_t seed);

}  // namespace pokeround

#endif  // POKEROUND_SIM_PLAY_BATTLE_H_
