// Checks teams one by one, so that an error can say which one it is about.

#ifndef POKEROUND_SIM_AGENTS_POOL_H_
#define POKEROUND_SIM_AGENTS_POOL_H_

#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "mechanics/rules/rules.h"
#include "mechanics/teams/team.h"
#include "sim/battle.h"

namespace pokeround {

// Whether NewBattle takes it.
inline absl::Status CheckTeam(const Rules& rules, int slots, const Team& team) {
  const absl::Status status =
      NewBattle(rules, slots, kMaxTeamSize, team, team).status();
  std::string_view why = status.message();
  if (!absl::ConsumePrefix(&why, "p1, ")) absl::ConsumePrefix(&why, "p1: ");
  return absl::Status(status.code(), why);
}

inline absl::Status CheckPool(const Rules& rules, int slots,
                              std::span<const Team> teams) {
  for (size_t i = 0; i < teams.size(); ++i) {
    const absl::Status status = CheckTeam(rules, slots, teams[i]);
    if (status.ok()) continue;
    return absl::Status(status.code(),
                        absl::StrCat("team ", i + 1, ": ", status.message()));
  }
  return absl::OkStatus();
}

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_POOL_H_
