// What the arena's two jobs share: the battles to play, and who plays them.

#ifndef POKEROUND_TOOLS_TRAIN_CONTEST_H_
#define POKEROUND_TOOLS_TRAIN_CONTEST_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "sim/deal/dealer.h"
#include "sim/search/solver.h"

namespace pokeround::train {

// A format and its teams: "gen9randombattle", or "gen9vgc2025regi=FOLDER".
class Venue {
 public:
  // Of a folder, training gets two files in three, and matches the third.
  static absl::StatusOr<Venue> Read(std::string_view text, bool for_training);

  const Format& format() const { return format_; }
  const Rules& rules() const { return StandardRules(format_.rules); }
  Team Draw(Dice& dice) const;

 private:
  Format format_;
  std::optional<Dealer> dealer_;
  std::vector<Team> teams_;
  bool mixes_teams_ = false;
};

// "net", "hand-made", a net's file, or "ucb" for Search. Settings may follow:
// "net,ms=5,temperature=0.1". With "fair=1" it sees only its own view.
struct Entrant {
  static absl::StatusOr<Entrant> Read(std::string_view text);

  EvaluatorFactory evaluator;  // None for "ucb".
  SolveOptions options;
  bool fair = false;
};

struct Contest {
  std::vector<Venue> venues;  // They take turns.
  int battles = 0;
  uint64_t seed = 0;
  int threads = 0;
};

// Each pair of teams is played twice, with the teams swapped. Prints the
// result.
absl::Status PlayMatch(const Contest& contest, const Entrant& first,
                       const Entrant& second);

// Writes what was learnt to `path` + ".positions" and ".options".
absl::Status PlayItself(const Contest& contest, const Entrant& player,
                        const std::string& path);
// The names of the features, and the records' layout, as JSON.
std::string RecordLayout();

}  // namespace pokeround::train

#endif  // POKEROUND_TOOLS_TRAIN_CONTEST_H_
