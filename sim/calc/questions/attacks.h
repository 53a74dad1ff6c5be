// From the moves that the words name to their uses in a position.

#ifndef POKEROUND_SIM_CALC_QUESTIONS_ATTACKS_H_
#define POKEROUND_SIM_CALC_QUESTIONS_ATTACKS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/calc/move_use.h"
#include "sim/calc/questions/staging.h"

namespace pokeround::calc::internal {

// What a sentence says after a move: "(100 BP Fire) (3 hits) over 2 turns".
struct MoveNotes {
  double power = 0;  // As QuotedPower has it, or the sum over the hits.
  Type type = Type::kNone;
  int min_hits = 0, max_hits = 0;
  int turns = 1;
};

// Takes them out of `text`.
absl::StatusOr<MoveNotes> TakeNotes(std::string& text);

struct NamedUse {
  std::string move;  // Also a Z-Move or a Max Move, or "Z-" and a move.
  MoveNotes notes;
  MoveUse use;  // All but its move.
};

// In a position that is already there.
absl::StatusOr<std::vector<MoveUse>> ReadNamedUses(
    const std::vector<NamedUse>& named, Scenario& scenario);

struct StagedAttacks {
  Scenario scenario;
  std::vector<MoveUse> uses;
};

// Fits the cast to the moves, and stages it. With `quoted`, figures stand where
// a calculator's sentence has them.
absl::StatusOr<StagedAttacks> StageAttacks(const Format& format, Cast cast,
                                           std::vector<NamedUse> uses,
                                           bool quoted = false);

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_QUESTIONS_ATTACKS_H_
