#include "mechanics/legality/validate.h"

#include <vector>

#include "mechanics/legality/validator.h"

namespace pokeround {

std::vector<TeamProblem> ValidateTeam(const Format& format,
                                      const NamedTeam& team) {
  if (format.rule_table == nullptr) return {};
  return internal::Validator::Of(format).Check(team);
}

}  // namespace pokeround
