// A Pokémon and its surroundings in the words that players use, such as
// "+1 252+ Atk Choice Band Dragonite in Rain". docs/calculator.md lists them.

#ifndef POKEROUND_CLI_DESCRIPTION_H_
#define POKEROUND_CLI_DESCRIPTION_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "mechanics/dex/dex.h"
#include "mechanics/formats/format.h"
#include "proto/state.pb.h"

namespace pokeround::cli {

struct Description {
  // Adds the Pokémon and the conditions to `side` and `field`. A stage that
  // names no stat goes to `usual`.
  void AddTo(const Dex& dex, Stat usual, v1::Side& side,
             v1::Field& field) const;

  v1::Pokemon pokemon;
  int stage = 0;
  v1::Side side;  // Only its conditions.
  v1::Field field;
  bool has_hazards = false;
  std::vector<std::string> moves;  // After "using", one for each turn.
};

// Text of several lines is a paste. With a `team_file`, the words pick one of
// its members by species, or else the first, and change it.
absl::StatusOr<Description> ReadDescription(const Format& format,
                                            std::string_view text,
                                            const std::string& team_file = "");

// For words that name conditions alone.
absl::StatusOr<Description> ReadConditions(std::string_view text);

void SetStage(const Dex& dex, Stat stat, int stage, v1::Pokemon& pokemon);

}  // namespace pokeround::cli

#endif  // POKEROUND_CLI_DESCRIPTION_H_
