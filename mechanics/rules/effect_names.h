// Names for effects of every kind.

#ifndef POKEROUND_MECHANICS_RULES_EFFECT_NAMES_H_
#define POKEROUND_MECHANICS_RULES_EFFECT_NAMES_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/dex/names.h"
#include "mechanics/rules/effect.h"

namespace pokeround {

// The display name, such as "Life Orb"; "" for no effect.
std::string_view NameOf(Effect effect);

// Showdown's id, such as "lifeorb"; "" for no effect.
std::string_view IdOf(Effect effect);

// A noun for messages, such as "ability".
std::string_view NameOf(EffectKind kind);

// Whether `text` is the effect's name or its id. Effects of different
// kinds can share a name: Protect is a move and a volatile condition.
bool IsNamed(Effect effect, std::string_view text);

// Whether any effect has that name or id.
bool IsEffectName(std::string_view text);

namespace internal {

// As AddName, for a rule.
absl::StatusOr<Rule> AddRuleName(std::string_view name);

}  // namespace internal

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_EFFECT_NAMES_H_
