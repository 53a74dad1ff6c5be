// Whether a format allows a team, as Showdown's validator has it. See
// docs/legality.md.

#ifndef POKEROUND_MECHANICS_LEGALITY_VALIDATE_H_
#define POKEROUND_MECHANICS_LEGALITY_VALIDATE_H_

#include <vector>

#include "mechanics/formats/format.h"
#include "mechanics/legality/problem.h"
#include "mechanics/teams/named_team.h"

namespace pokeround {

// Empty for a legal team. `team` is as ReadTeam gives it, at its own levels.
// Safe to call from any thread.
std::vector<TeamProblem> ValidateTeam(const Format& format,
                                      const NamedTeam& team);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_LEGALITY_VALIDATE_H_
