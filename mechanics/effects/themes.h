// Each file of built-in effects adds them through one of these.

#ifndef POKEROUND_MECHANICS_EFFECTS_THEMES_H_
#define POKEROUND_MECHANICS_EFFECTS_THEMES_H_

#include "mechanics/rules/rules.h"

namespace pokeround::internal {

// conditions/
void DefineFreezeClause(RulesBuilder& rules);
void DefineSleepClause(RulesBuilder& rules);
void DefineHazards(RulesBuilder& rules);
void DefineRooms(RulesBuilder& rules);
void DefineScreens(RulesBuilder& rules);
void DefineSpecies(RulesBuilder& rules);
void DefineStatuses(RulesBuilder& rules);
void DefineTerrain(RulesBuilder& rules);
void DefineWeather(RulesBuilder& rules);

// moves/
void DefineAbilityMoves(RulesBuilder& rules);
void DefineCallingMoves(RulesBuilder& rules);
void DefineChargingMoves(RulesBuilder& rules);
void DefineDirectDamage(RulesBuilder& rules);
void DefineHealingMoves(RulesBuilder& rules);
void DefineItemMoves(RulesBuilder& rules);
void DefineLingeringEffects(RulesBuilder& rules);
void DefineLockingMoves(RulesBuilder& rules);
void DefineDynamax(RulesBuilder& rules);
void DefineOrderMoves(RulesBuilder& rules);
void DefineVariablePower(RulesBuilder& rules);
void DefinePrimingMoves(RulesBuilder& rules);
void DefineProtection(RulesBuilder& rules);
void DefineRequirements(RulesBuilder& rules);
void DefineRestrictions(RulesBuilder& rules);
void DefineStatMoves(RulesBuilder& rules);
void DefineSwitchingMoves(RulesBuilder& rules);
void DefineTypeMoves(RulesBuilder& rules);

// abilities/
void DefineClimateAbilities(RulesBuilder& rules);
void DefineConditionAbilities(RulesBuilder& rules);
void DefineDefensiveAbilities(RulesBuilder& rules);
void DefineEntryAbilities(RulesBuilder& rules);
void DefineFormes(RulesBuilder& rules);
void DefineItemAbilities(RulesBuilder& rules);
void DefineOffensiveAbilities(RulesBuilder& rules);
void DefinePresenceAbilities(RulesBuilder& rules);
void DefineReactiveAbilities(RulesBuilder& rules);
void DefineTechniqueAbilities(RulesBuilder& rules);

// items/
void DefineBerries(RulesBuilder& rules);
void DefineBoostingItems(RulesBuilder& rules);
void DefineInertItems(RulesBuilder& rules);
void DefineUtilityItems(RulesBuilder& rules);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_EFFECTS_THEMES_H_
