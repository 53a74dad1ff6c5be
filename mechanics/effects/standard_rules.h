// The rules of each game, with every built-in effect.

#ifndef POKEROUND_MECHANICS_EFFECTS_STANDARD_RULES_H_
#define POKEROUND_MECHANICS_EFFECTS_STANDARD_RULES_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "mechanics/dex/dex.h"
#include "mechanics/rules/rules.h"

namespace pokeround {

namespace internal {

// What some plugins do to one game.
struct Amendments {
  std::shared_ptr<const Dex> dex;
  std::vector<std::function<void(RulesBuilder&)>> edits;
  std::vector<std::string> names;  // Of the plugins, if they are registered.
};

}  // namespace internal

struct RuleSet {
  friend auto operator<=>(const RuleSet&, const RuleSet&) = default;

  Game game = Game::kGen9;
  // Damage as research on the games has it, where Showdown differs:
  // DaWoblefet's guide in Gens 7 and 8, and the Smogon calculator in Gens 1
  // to 4.
  bool research = false;
  bool sleep_clause = false;
  bool dynamax_clause = false;
  bool terastal_clause = false;
  // Set by FindFormat and WithPlugins, for this game alone.
  const internal::Amendments* plugins = nullptr;
  bool battle_royal = false;  // Its spread and screens, for the calculator.
  Regulation regulation = Regulation::kMB;
  bool endless_battle_clause = false;
  bool illusion_level_mod = false;
  bool level_clause = false;
  bool overflow_stat_mod = false;
  bool national_dex = false;  // Rayquaza can Mega Evolve after Gen 7 too.
  bool mega_rayquaza_clause = false;
  bool freeze_clause = false;
};

constexpr bool HasResearchRules(Game game) {
  return game <= Game::kGen4 || game == Game::kGen7 || game == Game::kGen8;
}
inline constexpr char kNoResearchRules[] =
    "only Gens 7 and 8, and Gens 1 to 4, have research rules";

// The game's figures, as the plugins leave them.
const Dex& DexOf(const RuleSet& rule_set);

// Built on first use, and kept for good. Safe to call from any thread.
const Rules& StandardRules(const RuleSet& rule_set);

namespace internal {

// The same built anew. They need nothing of `rule_set` afterwards.
Rules BuildRules(const RuleSet& rule_set);

}  // namespace internal

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_EFFECTS_STANDARD_RULES_H_
