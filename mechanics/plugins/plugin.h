// Changes to a game from outside. See docs/plugins.md.

#ifndef POKEROUND_MECHANICS_PLUGINS_PLUGIN_H_
#define POKEROUND_MECHANICS_PLUGINS_PLUGIN_H_

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/dex/dex.h"
#include "mechanics/effects/standard_rules.h"
#include "mechanics/plugins/memory.h"
#include "mechanics/rules/rules.h"

namespace pokeround {

class PluginBuilder;

struct Plugin {
  std::string name;
  // Called for each game and each list of plugins that it is used in.
  std::function<void(PluginBuilder&)> apply;
};

namespace internal {

// What `plugins` do to a game, in order. An error begins with a plugin's name.
absl::StatusOr<Amendments> Amend(const Dex& base,
                                 std::span<const Plugin> plugins);

}  // namespace internal

// The first mistake is kept, and refuses the rules when the plugin returns. Ids
// are kNone from then on.
class PluginBuilder {
 public:
  // The game's figures, as earlier plugins left them.
  Dex& dex() { return *dex_; }

  // Each gives a new name its id, and the game that entry. An ability or an
  // item is refused until it is defined; a move that its data describes is not.
  Species AddSpecies(std::string_view name, const SpeciesData& data);
  Move AddMove(std::string_view name, const MoveData& data);
  Ability AddAbility(std::string_view name, const AbilityData& data = {});
  Item AddItem(std::string_view name, const ItemData& data = {});
  // A condition that a Pokémon has until it leaves the field, or Lasts.
  Volatile AddVolatile(std::string_view name);
  // A rule whose handlers hear every event.
  Rule AddClause(std::string_view name);

  // As in RulesBuilder.
  template <typename... Parts>
  void Define(Effect effect, const Parts&... parts) {
    Edit([=](RulesBuilder& rules) { rules.Define(effect, parts...); });
  }
  void Remove(Effect effect);
  template <typename... Parts>
  void Replace(Effect effect, const Parts&... parts) {
    Remove(effect);
    Define(effect, parts...);
  }
  // For all else. `edit` runs later, on the standard rules over the final
  // figures, so it must capture by value.
  void Edit(std::function<void(RulesBuilder&)> edit);

  // Claims the bits for a number from 0 to `max`, which is at most 65535.
  template <typename Holder>
  Memory<Holder> Remember(int max) {
    const int shift =
        Claim(NounOf(Holder()), 8 * sizeof(internal::PluginWord<Holder>), max);
    return shift < 0 ? Memory<Holder>(0, 0) : Memory<Holder>(max, shift);
  }

  // Whether the game has the entry or the volatile condition, so far.
  bool Has(Effect effect) const;
  // For a plugin that cannot serve, such as in this game.
  void Refuse(std::string_view why);

 private:
  friend absl::StatusOr<internal::Amendments> internal::Amend(
      const Dex& base, std::span<const Plugin> plugins);

  explicit PluginBuilder(const Dex& base);

  static std::string_view NounOf(const Pokemon&) { return "Pokemon"; }
  static std::string_view NounOf(const Battler&) { return "Battler"; }
  static std::string_view NounOf(const Side&) { return "Side"; }
  static std::string_view NounOf(const Field&) { return "Field"; }

  template <typename Id>
  Id Admit(const absl::StatusOr<Id>& id);
  template <typename Id, typename Data>
  Id AddEntry(std::string_view name, Data data, EnumArray<Id, Data>& entries);
  // The first of the bits, or -1.
  int Claim(std::string_view holder, int bits_in_all, int max);
  void AddTimer(Volatile id, const Definition& definition);
  // Checks the rules that the edits lead to, and completes them.
  void Settle();
  internal::Amendments amendments() const { return {dex_, edits_}; }

  std::shared_ptr<Dex> dex_;
  std::vector<std::function<void(RulesBuilder&)>> edits_;
  std::vector<Effect> added_;
  std::map<std::string_view, int> bits_claimed_;  // By holder.
  absl::Status error_;
};

// Rules of the caller's own, with `plugins` in place of any that `rule_set`
// has. No format's name leads to them: for that, see registry.h.
absl::StatusOr<Rules> BuildRules(RuleSet rule_set,
                                 std::span<const Plugin> plugins);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_PLUGINS_PLUGIN_H_
