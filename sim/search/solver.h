// A search that solves the simultaneous choice as a game, under hidden
// information too. See docs/search.md.

#ifndef POKEROUND_SIM_SEARCH_SOLVER_H_
#define POKEROUND_SIM_SEARCH_SOLVER_H_

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "sim/dice.h"
#include "sim/evaluation/evaluator.h"
#include "sim/search/sampled_game.h"

namespace pokeround {
namespace internal {
class Tree;
}  // namespace internal

struct SolveOptions {
  // It stops at whichever of these comes first. 0 is no limit; one is needed. A
  // play-out evaluates one new position.
  int64_t playouts = 20'000;
  double seconds = 0;
  // Without a time limit, the same seed and number of threads give the same
  // result. 0: one for each core.
  int threads = 1;
  uint64_t seed = 1;
  int worlds = 0;  // How many to draw. 0: as the budget allows.
  int batch = 1;   // The most positions that the evaluator gets at once.
  // The share of its choices in which the foe is taken to be naive, and mostly
  // to hit hardest. In the rest it plays its best. 0 gives an equilibrium.
  double naivety = 0;
  // The player's choices that are left out, such as one that was refused.
  std::vector<Choice> excluded;
  // A pair of choices to rate in any case. They must be legal in every world.
  std::optional<Choices> examined;
  // Called on the caller's thread with the share of the budget that is spent;
  // false ends the search.
  std::function<bool(double)> progress;

  internal::Tuning tuning;
};

struct RatedChoice {
  Choice choice;      // The foe's is that of the first world that has it.
  std::string words;  // Such as "Earthquake, Tera Protect".
  double probability = 0;
  double win_rate = 0;  // Its own side's, against the other's strategy.
  int64_t playouts = 0;
  // Of an answer: its probability for a foe that is all naive, and each slot's
  // move.
  double naive_probability = 0;
  std::array<Move, kMaxSlots> moves = {};
};

// `choices` must not be empty.
const RatedChoice& DrawByProbability(std::span<const RatedChoice> choices,
                                     Dice& dice);

struct Strategy {
  const RatedChoice& Draw(Dice& dice) const {
    return DrawByProbability(choices, dice);
  }

  // The likeliest first. A side that waits has none.
  std::vector<RatedChoice> choices, answers;
  double value = 0;  // The player's chance to win; a tie is half.
  // Whether the value is proved to within 0.2 points, with no better strategy.
  bool exact = false;
  int worlds = 0;
  int64_t playouts = 0;
  // The player's chance after SolveOptions::examined.
  std::optional<double> examined_value;
};

// Draws a whole state that agrees with all that the player knows.
using WorldSampler = absl::FunctionRef<absl::StatusOr<State>(Dice&)>;

// Keeps its memory and what it has worked out about damage from one search to
// the next, which changes no result. One thread at a time may call it.
class Solver {
 public:
  // `rules` must outlive it.
  explicit Solver(const Rules& rules,
                  EvaluatorFactory evaluator = LearnedEvaluator);
  Solver(Solver&&) noexcept;
  ~Solver();

  // Both sides see all of `state`.
  absl::StatusOr<Strategy> Solve(const State& state, int side,
                                 const SolveOptions& options = {});
  // The player has one strategy for all the worlds, so it acts on no secret.
  // They come from SampleWorld of a view, or from Beliefs::SampleWorld.
  absl::StatusOr<Strategy> Solve(WorldSampler sampler, int side,
                                 const SolveOptions& options = {});

 private:
  class Run;

  const Rules& rules_;
  EvaluatorFactory evaluator_;
  std::vector<std::unique_ptr<internal::Tree>> trees_;
};

}  // namespace pokeround

#endif  // POKEROUND_SIM_SEARCH_SOLVER_H_
