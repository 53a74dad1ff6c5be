#include "mechanics/effects/standard_rules.h"

#include <map>
#include <mutex>
#include <tuple>

#include "absl/base/no_destructor.h"
#include "mechanics/effects/older_games.h"
#include "mechanics/effects/research.h"
#include "mechanics/effects/themes.h"

namespace pokeround {
namespace internal {
namespace {

constexpr void (*kThemes[])(RulesBuilder&) = {DefineHazards, DefineRooms,
    DefineScreens, DefineSpecies, DefineStatuses, DefineTerrain, DefineWeather,
    DefineAbilityMoves, DefineCallingMoves, DefineChargingMoves,
    DefineDirectDamage, DefineHealingMoves, DefineItemMoves,
    DefineLingeringEffects, DefineLockingMoves, DefineDynamax, DefineOrderMoves,
    DefineVariablePower, DefinePrimingMoves, DefineProtection,
    DefineRequirements, DefineRestrictions, DefineStatMoves,
    DefineSwitchingMoves, DefineTypeMoves, DefineClimateAbilities,
    DefineConditionAbilities, DefineDefensiveAbilities, DefineEntryAbilities,
    DefineFormes, DefineItemAbilities, DefineOffensiveAbilities,
    DefinePresenceAbilities, DefineReactiveAbilities, DefineTechniqueAbilities,
    DefineBerries, DefineBoostingItems, DefineInertItems, DefineUtilityItems};

constexpr std::pair<int, void (*)(RulesBuilder&)> kOlderGames[] = {
    {6, DefineGen6}, {5, DefineGen5}, {4, DefineGen4Moves},
    {4, DefineGen4Abilities}, {4, DefineGen4Items}, {4, DefineGen4Conditions},
    {3, DefineGen3}, {2, DefineGen2Moves}, {2, DefineGen2Items},
    {2, DefineGen2Conditions}, {1, DefineGen1Moves}, {1, DefineGen1Conditions}};

// A move with no script of its own is all in the dex.
void MarkPlainMoves(RulesBuilder& rules) {
  for (int i = 1; i < kCapacityOf<Move>; ++i) {
    const auto move = static_cast<Move>(i);
    if (!rules.dex()[move].Has(kHasScript)) rules.Define(move);
  }
}

}  // namespace

Rules BuildRules(const RuleSet& rule_set) {
  const Amendments* plugins = rule_set.plugins;
  RulesBuilder rules = plugins != nullptr ? RulesBuilder(plugins->dex)
                                          : RulesBuilder(DexOf(rule_set));
  rules.settings().dynamax =
      rule_set.game == Game::kGen8 && !rule_set.dynamax_clause;
  rules.settings().terastal =
      rule_set.game == Game::kGen9 && !rule_set.terastal_clause;
  rules.settings().battle_royal = rule_set.battle_royal;
  rules.settings().endless_battle_clause = rule_set.endless_battle_clause;
  rules.settings().illusion_level_mod = rule_set.illusion_level_mod;
  MarkPlainMoves(rules);
  for (const auto define : kThemes) define(rules);
  rules.settings().cartridge_order =
      rule_set.research && rules.generation() <= 4;
  if (rule_set.research && rules.generation() >= 7) AddResearchRules(rules);
  for (const auto& [generation, define] : kOlderGames) {
    if (rules.generation() <= generation) define(rules);
  }
  if (rule_set.freeze_clause) DefineFreezeClause(rules);
  if (rule_set.sleep_clause) DefineSleepClause(rules);
  VouchForHandlers(rules);
  if (plugins != nullptr) {
    for (const auto& edit : plugins->edits) edit(rules);
  }
  return rules.Build();
}

}  // namespace internal

const Dex& DexOf(const RuleSet& rule_set) {
  if (rule_set.plugins != nullptr) return *rule_set.plugins->dex;
  const Dex& plain = DexOf(rule_set.game, rule_set.regulation);
  if (!rule_set.level_clause && !rule_set.overflow_stat_mod &&
      !rule_set.national_dex && !rule_set.mega_rayquaza_clause) {
    return plain;
  }
  const bool mega_rayquaza =
      (plain[Species::kRayquazaMega].standard || rule_set.national_dex) &&
      !rule_set.mega_rayquaza_clause;
  using Key = std::tuple<const Dex*, bool, bool, bool>;
  static absl::NoDestructor<std::mutex> mutex;
  static absl::NoDestructor<std::map<Key, Dex>> variants;
  const std::scoped_lock lock(*mutex);
  const auto [found, is_new] =
      variants->try_emplace({&plain, rule_set.level_clause,
                                rule_set.overflow_stat_mod, mega_rayquaza},
          plain);
  Dex& dex = found->second;
  if (is_new) {
    dex.level_clause = rule_set.level_clause;
    dex.overflow_stat_mod = rule_set.overflow_stat_mod;
    dex.species[Species::kRayquazaMega].standard = mega_rayquaza;
  }
  return dex;
}

const Rules& StandardRules(const RuleSet& rule_set) {
  static absl::NoDestructor<std::mutex> mutex;
  static absl::NoDestructor<std::map<RuleSet, Rules>> built;
  const std::scoped_lock lock(*mutex);
  auto found = built->find(rule_set);
  if (found == built->end())
    found = built->emplace(rule_set, internal::BuildRules(rule_set)).first;
  return found->second;
}

}  // namespace pokeround
