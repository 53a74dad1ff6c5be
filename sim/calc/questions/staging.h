// From descriptions to a position.

#ifndef POKEROUND_SIM_CALC_QUESTIONS_STAGING_H_
#define POKEROUND_SIM_CALC_QUESTIONS_STAGING_H_

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim/calc/questions/description.h"
#include "sim/model/state_proto.h"

namespace pokeround::calc::internal {

// One Pokémon's part in a question.
struct Role {
  std::string_view name;  // For errors, such as "attacker".
  Description description;
  Stat staged = Stat::kHp;  // What a bare stage is of; kHp refuses one.
  StatSet read;             // The other half of a nature keeps off these.
  bool attacks = false;
  bool needs_party = false;
  // They came after Protosynthesis or Quark Drive picked its stat.
  bool late_stages = false;
};

struct Cast {
  Role& at(int seat) { return *roles[seat]; }

  std::array<std::optional<Role>, kSeats> roles;  // Seats 0 and 2 are needed.
  Description conditions;                         // A side's go to p2.
  bool one_target = false;
  bool entry = false;
  int spared_hazards = -1;  // This seat is yet to take those on its side.
};

// The start of a turn, after all that the words say has happened.
absl::StatusOr<Scenario> Stage(const Format& format, const Cast& cast);

// Gives its message the nature that its signs stand for.
absl::Status ChooseNature(const Dex& dex, StatSet read,
                          Description& description);

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_QUESTIONS_STAGING_H_
