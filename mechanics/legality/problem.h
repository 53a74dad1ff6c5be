// One reason why a team is not legal.

#ifndef POKEROUND_MECHANICS_LEGALITY_PROBLEM_H_
#define POKEROUND_MECHANICS_LEGALITY_PROBLEM_H_

#include <cstdint>
#include <string>

namespace pokeround {

struct TeamProblem {
  // proto/team.proto has the same, in this order.
  enum class Cause : uint8_t {
    kTeamSize = 1,
    kLevel,
    kStats,  // EVs, stat points, IVs or the type of Hidden Power.
    kForme,  // Its Tera type and the Gigantamax Factor too.
    kAbility,
    kMove,
    kEvent,   // It differs from the gift that it has to be.
    kAbsent,  // A species, move, ability or item that the game does not have.
    kBan,
    kClause,
    kNickname,
    kLikelyMistake,  // Showdown refuses it until the player shows that it is
                     // meant.
  };

  int pokemon = -1;  // Its place, from 0; -1 for the team as a whole.
  Cause cause = Cause::kClause;
  std::string text;  // A whole sentence, which names the Pokémon.
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_LEGALITY_PROBLEM_H_
