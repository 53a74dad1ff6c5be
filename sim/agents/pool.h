// Checks teams one by one, so that an error can say which one it is about.

#ifndef POKEROUND_SIM_AGENTS_POOL_H_
#define POKEROUND_SIM_AGENTS_POOL_H_

#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "mechanics/rules/rules.h"
#include "mechanics/teams/team.h"
#include "sim/battle.h"
#include "util/error.h"

namespace pokeround {

using internal::CheckTeam;

inline absl::Status CheckPool(const Rules& rules, int slots,
                              std::span<const Team> teams) {
  for (size_t i = 0; i < teams.size(); ++i) {
    const absl::Status status = CheckTeam(rules, slots, teams[i]);
    if (status.ok()) continue;
    return Located(absl::StrCat("team ", i + 1), status);
  }
  return absl::OkStatus();
}

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_POOL_H_
