// A whole calculation in one line, as the Smogon calculator and our summaries
// write it, or as a player types it.

#ifndef POKEROUND_SIM_CALC_QUESTIONS_SENTENCE_H_
#define POKEROUND_SIM_CALC_QUESTIONS_SENTENCE_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "sim/calc/questions/attacks.h"
#include "sim/calc/questions/description.h"

namespace pokeround::calc::internal {

struct Sentence {
  Description attacker, defender;
  MoveNotes notes;
  // It has a calculator's form, so an ability or item that it leaves out has no
  // effect.
  bool quoted = false;
  std::optional<std::pair<int, int>> damage;  // If it gives its result.
};

// What comes before and after "vs", if the text is one line that has it.
std::optional<std::pair<std::string, std::string>> SplitAtVersus(
    std::string_view text);

// `text` must have a "vs".
absl::StatusOr<Sentence> ReadSentence(const Format& format,
                                      std::string_view text,
                                      const Team* attacker_team,
                                      const Team* defender_team);

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_QUESTIONS_SENTENCE_H_
