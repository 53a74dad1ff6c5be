#include "mechanics/rules/effect_names.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>

#include "mechanics/dex/added_names.h"

namespace pokeround {
namespace {

using RuleName = internal::AddedNames::Spelling;

constexpr RuleName kRuleNames[] = {
    {"", ""},
    {"recoil", "Recoil"},
    {"drain", "Drain"},
    {"zpower", "Z-Power"},
    {"sleepclause", "Sleep Clause"},
    {"research", "Research"},
    {"houserule", "House Rule"},
};
static_assert(std::size(kRuleNames) == kCountOf<Rule>);

constinit internal::AddedNames added_rules(kCapacityOf<Rule> - kCountOf<Rule>);

constexpr std::string_view kKindNames[] = {
    "rule",     "move",           "status",         "species",
    "volatile", "slot condition", "side condition", "field condition",
    "weather",  "terrain",        "ability",        "item",
};
static_assert(std::size(kKindNames) == kCountOf<EffectKind>);

// Calls `visit` with the effect's own enumerator. Rules are not in the dex, so
// they give `for_rule`.
template <typename Result, typename Visit>
Result WithDexId(Effect effect, Result for_rule, Visit visit) {
  switch (effect.kind()) {
    case EffectKind::kMove:
      return visit(effect.as<Move>());
    case EffectKind::kStatus:
      return visit(effect.as<Status>());
    case EffectKind::kSpecies:
      return visit(effect.as<Species>());
    case EffectKind::kVolatile:
      return visit(effect.as<Volatile>());
    case EffectKind::kSlotCondition:
      return visit(effect.as<SlotCondition>());
    case EffectKind::kSideCondition:
      return visit(effect.as<SideCondition>());
    case EffectKind::kFieldCondition:
      return visit(effect.as<FieldCondition>());
    case EffectKind::kWeather:
      return visit(effect.as<Weather>());
    case EffectKind::kTerrain:
      return visit(effect.as<Terrain>());
    case EffectKind::kAbility:
      return visit(effect.as<Ability>());
    case EffectKind::kItem:
      return visit(effect.as<Item>());
    case EffectKind::kRule:
    case EffectKind::kCount:
      break;
  }
  return for_rule;
}

RuleName RuleNameOf(Effect effect) {
  const int id = effect.Is(EffectKind::kRule) ? effect.as<int>() : 0;
  return id < kCountOf<Rule> ? kRuleNames[id]
                             : added_rules[id - kCountOf<Rule>];
}

template <typename Id, typename... Others>
bool NamesOneOf(std::string_view text) {
  for (int i = 1; i < kCapacityOf<Id>; ++i) {
    const Effect effect = static_cast<Id>(i);
    if (IdOf(effect).empty()) break;
    if (IsNamed(effect, text)) return true;
  }
  if constexpr (sizeof...(Others) > 0) return NamesOneOf<Others...>(text);
  return false;
}

}  // namespace

std::string_view NameOf(Effect effect) {
  return WithDexId(effect, RuleNameOf(effect).name,
                   [](auto id) { return NameOf(id); });
}

std::string_view IdOf(Effect effect) {
  return WithDexId(effect, RuleNameOf(effect).id,
                   [](auto id) { return IdOf(id); });
}

std::string_view NameOf(EffectKind kind) {
  return kKindNames[static_cast<int>(kind)];
}

bool IsNamed(Effect effect, std::string_view text) {
  const std::string id = ToId(text);
  return id == IdOf(effect) || id == ToId(NameOf(effect));
}

bool IsEffectName(std::string_view text) {
  return NamesOneOf<Rule, Move, Status, Species, Volatile, SlotCondition,
                    SideCondition, FieldCondition, Weather, Terrain, Ability,
                    Item>(text);
}

absl::StatusOr<Rule> internal::AddRuleName(std::string_view name) {
  const absl::StatusOr<int> place = added_rules.Add(
      "rule", name,
      /*built_in=*/std::ranges::count(kRuleNames, ToId(name), &RuleName::id) >
          0);
  if (!place.ok()) return place.status();
  return static_cast<Rule>(kCountOf<Rule> + *place);
}

}  // namespace pokeround
