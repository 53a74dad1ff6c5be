// A team's problems as a message.

#ifndef POKEROUND_MECHANICS_LEGALITY_PROBLEM_PROTO_H_
#define POKEROUND_MECHANICS_LEGALITY_PROBLEM_PROTO_H_

#include <span>

#include "mechanics/legality/problem.h"
#include "proto/team.pb.h"

namespace pokeround {

inline v1::TeamProblems ProblemsToProto(std::span<const TeamProblem> problems) {
  static_assert(static_cast<int>(TeamProblem::Cause::kLikelyMistake) ==
                v1::TeamProblem::LIKELY_MISTAKE);
  v1::TeamProblems message;
  for (const TeamProblem& problem : problems) {
    v1::TeamProblem& entry = *message.add_problems();
    if (problem.pokemon >= 0) entry.set_pokemon(problem.pokemon);
    entry.set_cause(static_cast<v1::TeamProblem::Cause>(problem.cause));
    entry.set_text(problem.text);
  }
  return message;
}

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_LEGALITY_PROBLEM_PROTO_H_
