#include "mechanics/plugins/plugin.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mechanics/plugins/figures.h"
#include "mechanics/rules/effect_names.h"
#include "mechanics/rules/reactions.h"
#include "mechanics/rules/turn.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

// The listeners of an event are collected in a list of fixed size.
constexpr int kMostHandlersOfAHook = 4;
constexpr int kMostRuleHandlersOfAHook = 24;

std::optional<std::string> TooManyHandlers(const Rules& rules, Effect effect,
                                           EnumArray<Hook, int>& of_rules) {
  EnumArray<Hook, int> own;
  for (const Handler& handler : rules.HandlersOf(rules[effect])) {
    if (++own[handler.hook] > kMostHandlersOfAHook) {
      return absl::StrCat(NameOf(effect), " has more than ",
                          kMostHandlersOfAHook, " handlers of one hook");
    }
    if (effect.Is(EffectKind::kRule) &&
        ++of_rules[handler.hook] > kMostRuleHandlersOfAHook) {
      return absl::StrCat("the clauses have more than ",
                          kMostRuleHandlersOfAHook, " handlers of one hook");
    }
  }
  return std::nullopt;
}

}  // namespace

PluginBuilder::PluginBuilder(const Dex& base)
    : dex_(std::make_shared<Dex>(base)) {}

template <typename Id>
Id PluginBuilder::Admit(const absl::StatusOr<Id>& id) {
  if (!id.ok()) {
    Refuse(id.status().message());
  } else if (std::ranges::count(added_, Effect(*id)) > 0) {
    Refuse(absl::StrCat("the ", NameOf(Effect(*id).kind()), " ",
                        NameOf(Effect(*id)), " is added twice"));
  }
  if (!error_.ok()) return Id::kNone;
  added_.emplace_back(*id);
  return *id;
}

template <typename Id, typename Data>
Id PluginBuilder::AddEntry(std::string_view name, Data data,
                           EnumArray<Id, Data>& entries) {
  const Id id = Admit(internal::AddName<Id>(name));
  if (id == Id::kNone) return id;
  data.exists = data.standard = true;
  if constexpr (std::is_same_v<Id, Species>) {
    if (data.base_species == Species::kNone) data.base_species = id;
  }
  entries[id] = data;
  return id;
}

Species PluginBuilder::AddSpecies(std::string_view name,
                                  const SpeciesData& data) {
  return AddEntry(name, data, dex_->species);
}

Move PluginBuilder::AddMove(std::string_view name, const MoveData& data) {
  return AddEntry(name, internal::Completed(data), dex_->moves);
}

Ability PluginBuilder::AddAbility(std::string_view name,
                                  const AbilityData& data) {
  return AddEntry(name, data, dex_->abilities);
}

Item PluginBuilder::AddItem(std::string_view name, const ItemData& data) {
  return AddEntry(name, data, dex_->items);
}

Volatile PluginBuilder::AddVolatile(std::string_view name) {
  const Volatile id = Admit(internal::AddName<Volatile>(name));
  Define(id);
  return id;
}

Rule PluginBuilder::AddClause(std::string_view name) {
  return Admit(internal::AddRuleName(name));
}

void PluginBuilder::Remove(Effect effect) {
  Edit([effect](RulesBuilder& rules) { rules.Remove(effect); });
}

void PluginBuilder::Edit(std::function<void(RulesBuilder&)> edit) {
  if (edits_.empty()) {
    edits_.emplace_back(
        [](RulesBuilder& rules) { rules.settings().plugin_handlers = true; });
  }
  edits_.push_back(std::move(edit));
}

bool PluginBuilder::Has(Effect effect) const {
  if (effect.Is(EffectKind::kVolatile) &&
      effect.as<int>() >= kCountOf<Volatile>) {
    return std::ranges::count(added_, effect) > 0;
  }
  return Exists(*dex_, effect);
}

void PluginBuilder::Refuse(std::string_view why) {
  error_.Update(absl::InvalidArgumentError(why));
}

int PluginBuilder::Claim(std::string_view holder, int bits_in_all, int max) {
  if (max < 1 || max > UINT16_MAX) {
    Refuse(absl::StrCat("a memory's maximum is from 1 to ", UINT16_MAX,
                        ", not ", max));
    return -1;
  }
  const int bits = std::bit_width(static_cast<unsigned>(max));
  int& claimed = bits_claimed_[holder];
  if (claimed + bits > bits_in_all) {
    Refuse(absl::StrCat("a memory up to ", max, " needs ", bits,
                        " bits, and a ", holder, " has ", bits_in_all - claimed,
                        " of its ", bits_in_all, " left"));
    return -1;
  }
  return std::exchange(claimed, claimed + bits);
}

// The state has a timer for each built-in condition only. This one counts up,
// so that a state which gives the name alone has all the turns to come.
void PluginBuilder::AddTimer(Volatile id, const Definition& definition) {
  const int last = definition.turns - 1;
  const Memory<Battler> spent = Remember<Battler>(last);
  const auto tick = [=](EndOfTurn& e, Battler& self) {
    if (spent.Get(self) < last) return spent.Add(self, 1);
    e.turn.Remove(self, id);
  };
  Define(id, Lasts(0), Trait::kNotPassed, On(tick).At(definition.timer_rank),
         On([=](Start&, Battler& self) { spent.Set(self, 0); }),
         On([=](End&, Battler& self) { spent.Set(self, 0); }));
}

void PluginBuilder::Settle() {
  if (const auto fault = internal::FindFault(*dex_)) return Refuse(*fault);
  const internal::Amendments so_far = amendments();
  const Rules rules =
      internal::BuildRules({.game = dex_->game, .plugins = &so_far});
  if (dex_->generation >= 7 && rules.Implements(Move::kMetronome) &&
      rules.metronome_moves().empty()) {
    return Refuse("Metronome has no move left to call");
  }
  EnumArray<Hook, int> of_rules;
  for (const Effect effect : added_) {
    if (const auto fault = TooManyHandlers(rules, effect, of_rules))
      return Refuse(*fault);
    if (effect.Is(EffectKind::kVolatile) && rules.Duration(effect) > 1)
      AddTimer(effect.as<Volatile>(), rules[effect]);
  }
}

absl::StatusOr<internal::Amendments> internal::Amend(
    const Dex& base, std::span<const Plugin> plugins) {
  PluginBuilder builder(base);
  for (const Plugin& plugin : plugins) {
    if (plugin.apply == nullptr) {
      builder.Refuse("it has no function");
    } else {
      plugin.apply(builder);
    }
    if (builder.error_.ok()) builder.Settle();
    if (builder.error_.ok()) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "plugin \"", plugin.name, "\": ", builder.error_.message()));
  }
  return builder.amendments();
}

absl::StatusOr<Rules> BuildRules(RuleSet rule_set,
                                 std::span<const Plugin> plugins) {
  rule_set.plugins = nullptr;
  POKEROUND_ASSIGN_OR_RETURN(const internal::Amendments amendments,
                             internal::Amend(DexOf(rule_set), plugins));
  rule_set.plugins = &amendments;
  return internal::BuildRules(rule_set);
}

}  // namespace pokeround
