// A team with the words that its player added, and the options for reading one.

#ifndef POKEROUND_MECHANICS_TEAMS_NAMED_TEAM_H_
#define POKEROUND_MECHANICS_TEAMS_NAMED_TEAM_H_

#include <array>
#include <string>
#include <vector>

#include "mechanics/teams/team.h"

namespace pokeround {

struct NamedTeam {
  Team team;
  std::string name;
  // Empty where there is none. Valid UTF-8 without control characters, but
  // otherwise any text: escape it for wherever it goes.
  std::array<std::string, kMaxTeamSize> nicknames;
  // What reading skipped or changed, each beginning with its line or path.
  std::vector<std::string> warnings;
  std::array<bool, kMaxTeamSize> shiny = {};  // It matters to legality alone.
};

struct TeamOptions {
  int default_level = 100;
  // Leaves a Mega or other battle-only forme as it is written, for a position
  // in mid-battle. Otherwise it becomes the forme that a team brings.
  bool keep_battle_formes = false;
  // The defender in a damage calculation needs no move.
  bool require_moves = true;
  // Which team of a backup to read: its name, or its place counted from 1.
  std::string pick;
  // In Gens 1 and 2, a set that gives no EVs has 252 in each stat.
  bool full_game_boy_evs = true;
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_TEAMS_NAMED_TEAM_H_
