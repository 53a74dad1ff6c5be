// Smogon's monthly usage reports, as "moveset" text or as "chaos" JSON.

#ifndef POKEROUND_MECHANICS_TEAMS_USAGE_H_
#define POKEROUND_MECHANICS_TEAMS_USAGE_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "mechanics/teams/team.h"

namespace pokeround::internal {

inline constexpr size_t kMaxUsageBytes = size_t{128} << 20;

struct Share {
  std::string name;  // As the report writes it.
  double share;      // Of this species' sets, from 0 to 1.
};

// Each list has the commonest first, and at most 64.
struct Usage {
  std::string species;
  double share = 0;  // Of all teams. The text form only lets it be estimated.
  std::vector<Share> abilities, items, moves, tera_types;
  std::vector<Share> spreads;  // Such as "Jolly:0/252/0/0/4/252".
};

// These take decoded text.
bool IsUsageReport(std::string_view text);
// The commonest species comes first. An error begins with its line or byte.
absl::StatusOr<std::vector<Usage>> ReadUsageReport(std::string_view text);

// The commonest of each part, and the four commonest moves, in the forme that a
// team brings. An error begins with the species.
absl::StatusOr<PokemonSet> LikeliestSet(const Dex& dex, const Usage& usage,
                                        int level);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_TEAMS_USAGE_H_
