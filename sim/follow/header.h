// The lines that say what a battle is played under, and by whom.

#ifndef POKEROUND_SIM_FOLLOW_HEADER_H_
#define POKEROUND_SIM_FOLLOW_HEADER_H_

#include <array>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"

namespace pokeround::follow::internal {

struct Header {
  // False for a line of another kind. A rule that changes play in a way that
  // no format here has is NotFound.
  absl::StatusOr<bool> Read(std::string_view kind, std::string_view rest);
  // The format of that name if there is one, and else the game's plain one,
  // with the clauses of the log.
  absl::StatusOr<Format> ToFormat() const;

  std::array<std::string, 2> players;
  std::string tier;
  int generation = 0;
  int slots = 1;
  int bring = 0;
  bool previewed = false;
  bool has_rules = false;
  RuleSet clauses;
};

}  // namespace pokeround::follow::internal

#endif  // POKEROUND_SIM_FOLLOW_HEADER_H_
