// The clauses that change play, as the "|rule|" lines of a log have them.

#ifndef POKEROUND_SIM_SHOWDOWN_CLAUSES_H_
#define POKEROUND_SIM_SHOWDOWN_CLAUSES_H_

#include <string_view>

#include "mechanics/effects/standard_rules.h"

namespace pokeround::showdown::internal {

struct Clause {
  bool RuleSet::* in_force;
  std::string_view word;  // In our own list of formats.
  std::string_view name, summary;
};

inline constexpr Clause kClauses[] = {
    {&RuleSet::sleep_clause, "sleep", "Sleep Clause Mod",
     "Limit one foe put to sleep"},
    {&RuleSet::dynamax_clause, "dynamax", "Dynamax Clause",
     "You cannot dynamax"},
    {&RuleSet::terastal_clause, "terastal", "Terastal Clause",
     "You cannot Terastallize"},
    {&RuleSet::endless_battle_clause, "endless battle", "Endless Battle Clause",
     "Forcing endless battles is banned"},
    {&RuleSet::illusion_level_mod, "illusion level", "Illusion Level Mod",
     "An Illusion shows its model's level"},
    {&RuleSet::level_clause, "level", "Level Clause Mod",
     "Stats follow the level"},
    {&RuleSet::mega_rayquaza_clause, "mega rayquaza", "Mega Rayquaza Clause",
     "You cannot mega evolve Rayquaza"},
    {&RuleSet::freeze_clause, "freeze", "Freeze Clause Mod",
     "Limit one foe frozen"},
};

}  // namespace pokeround::showdown::internal

#endif  // POKEROUND_SIM_SHOWDOWN_CLAUSES_H_
