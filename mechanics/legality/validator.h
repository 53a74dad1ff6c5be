// One format's rules of legality, ready to check many teams.

#ifndef POKEROUND_MECHANICS_LEGALITY_VALIDATOR_H_
#define POKEROUND_MECHANICS_LEGALITY_VALIDATOR_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mechanics/formats/format.h"
#include "mechanics/formats/rule_table.h"
#include "mechanics/legality/bans.h"
#include "mechanics/legality/origin.h"
#include "mechanics/legality/problem.h"
#include "mechanics/teams/named_team.h"

namespace pokeround::internal {

// A set as the clauses see it.
struct Entrant {
  PokemonSet set;    // In the forme that it has outside battle.
  Species fighting;  // After its Mega Evolution or its like.
  std::string_view nickname;
};

// The numbers and the switches among a format's rules.
struct Limits {
  Limits(const Format& format, const Bans& bans);

  int least_team_size, most_team_size, most_moves;
  int least_level, most_level;
  int first_generation;
  std::optional<int> most_evs;
  std::optional<Type> only_type;
  bool formes, abilities, moves, misc,
      stats;  // Whether they have to be obtainable.
  bool sketches_new_moves, pomeg_glitch, nickname_clause, terastal,
      dynamax_clause;
};

class Validator {
 public:
  // Built on first use, and kept for good. `format` must have a rule table.
  static const Validator& Of(const Format& format);

  const Dex& dex() const { return dex_; }
  const Edition& edition() const { return edition_; }
  const Bans& bans() const { return bans_; }
  const Limits& limits() const { return limits_; }

  std::vector<TeamProblem> Check(const NamedTeam& team) const;

  // set_checks.cc
  Entrant CheckSet(const NamedTeam& team, int place,
                   std::vector<TeamProblem>& problems) const;
  Applicant ApplicantFor(const PokemonSet& set, bool shiny) const;

  // team_checks.cc: all that a further member cannot mend.
  void CheckClauses(std::span<const Entrant> team,
                    std::vector<TeamProblem>& problems) const;

 private:
  class SetCheck;

  explicit Validator(const Format& format);
  // pairing_clauses.cc
  void CheckPairings(std::span<const Entrant> team,
                     std::vector<TeamProblem>& problems) const;
  bool Matches(const Subject& subject, const Entrant& entrant) const;
  // Its words, if `entrants` have the combination.
  std::optional<std::string> Breach(const Bans::Ruling& combination,
                                    std::span<const Entrant> entrants) const;

  Format format_;
  const RuleTable& table_;
  const Dex& dex_;
  const Edition& edition_;
  Bans bans_;
  Limits limits_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_LEGALITY_VALIDATOR_H_
