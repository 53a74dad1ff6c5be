// Plays one stretch of a turn once for each way that its draws can fall.

#ifndef POKEROUND_SIM_OUTCOMES_WALKER_H_
#define POKEROUND_SIM_OUTCOMES_WALKER_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "mechanics/rules/position.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/choice.h"
#include "sim/dice.h"
#include "sim/outcomes/hp_tracker.h"
#include "sim/outcomes/outcomes.h"

namespace pokeround::internal {

// A stretch ends before the next move, before the end of the turn, or at a
// decision. The engine cannot be resumed inside an action, so each play starts
// from a copy and is given the same answers again, up to the last that changes.
// Plays that meet at a checkpoint go on from there as one.
class Walker final : private DiceOverride, private HpTracker::Forks {
 public:
  enum class End { kCheckpoint, kAction, kDecision };

  // The references must outlive it.
  Walker(const Rules& rules, const OutcomeOptions& options, MonSet covered,
         Distributions& distributions)
      : rules_(rules),
        options_(options),
        hp_(covered, options.fixed[DrawKind::kCritical] == Fixed::kNo,
            distributions, state_, *this) {}

  // To be set before Begin, and left alone until the walk is done.
  State& start() { return start_; }
  Factors& start_factors() { return start_factors_; }
  // With `choices`, the start is a decision; without, it is between actions.
  void Begin(double probability, const Choices* choices = nullptr);
  bool done() const { return origin_ == origins_.size(); }

  // Plays the next path, likelier answers first. Unless that ends at a
  // checkpoint, state(), hp() and probability() are its result.
  End PlayNext();
  State& state() { return state_; }
  HpTracker& hp() { return hp_; }
  double probability() const { return probability_; }

  size_t bytes() const { return sizeof(*this) + 2 * most_meeting_bytes_; }

 private:
  struct Branch {
    int answer;
    double chance;
  };
  // A draw on the current path. Its branches are branches_[first, end).
  struct Crossing {
    size_t first, taken, end;
  };
  // A checkpoint that paths go on from, or the start.
  struct Origin {
    std::vector<int> answers;  // One way to get there.
    double probability;
  };

  int Decide(const Draw& draw) override;
  int Fork(std::span<const double> chances) override;
  template <typename Add>
  int Answer(Add add_branches);
  bool NeedsResults() const override;
  bool Pass(const Checkpoint& checkpoint) override;
  bool Play();
  void AddBranches(const Draw& draw);
  void AddRolls(const Draw& draw);
  void Meet(const Checkpoint& checkpoint);
  void Backtrack();

  const Rules& rules_;
  const OutcomeOptions& options_;
  const Choices* choices_ = nullptr;
  State start_, state_;
  Factors start_factors_ = {};
  HpTracker hp_;
  std::optional<Position> at_start_;  // Each play copies its listeners.

  // All origins lie behind `round_` checkpoints, and all meetings one more.
  std::vector<Origin> origins_, meetings_;
  absl::flat_hash_map<std::string, size_t> meeting_index_;
  size_t origin_ = 0;
  int round_ = 0;
  size_t meeting_bytes_ = 0, most_meeting_bytes_ = 0;
  std::vector<Crossing> forks_;
  std::vector<Branch> branches_;

  // Of the play in progress.
  std::vector<int> answers_;
  double probability_ = 0;
  int checkpoints_passed_ = 0;
  bool met_ = false;
  size_t answers_at_first_hit_ = 0;
  std::vector<std::byte> progress_at_first_hit_;
  std::string key_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_OUTCOMES_WALKER_H_
