// The sets of a team and its opponents, from pastes and usage reports.

#ifndef POKEROUND_SIM_CALC_QUESTIONS_ENTRANTS_H_
#define POKEROUND_SIM_CALC_QUESTIONS_ENTRANTS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/calc/questions/staging.h"

namespace pokeround::calc::internal {

struct Entrant {
  const PokemonSet& set() const { return party.members[0]; }

  v1::Entrant message;
  Team party;  // It, and then the rest of the first team that has it.
};

struct Entrants {
  Format format;
  Description conditions;
  std::vector<Entrant> sides[2];  // The team, and its opponents.
  std::vector<std::string> warnings;
};

absl::StatusOr<Entrants> ReadEntrants(const v1::FieldQuestion& question);

// Whether the forme that it fights in depends on it.
bool NeedsItsItem(const Rules& rules, const PokemonSet& set, bool mega);

// A cast in which it leads `side`, changed by `words`, against nobody of note.
// It keeps an item that its forme needs.
absl::StatusOr<Cast> CastAlone(const v1::FieldQuestion& question,
                               const Entrants& entrants, const Entrant& entrant,
                               int side, std::string_view words);

// Entry effects and then Mega Evolution, unless the question turns them off.
absl::Status LeadOff(const v1::FieldQuestion& question, Scenario& scenario);

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_QUESTIONS_ENTRANTS_H_
