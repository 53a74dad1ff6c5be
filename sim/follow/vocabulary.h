// The names in a log, in the spellings of today and of earlier years.

#ifndef POKEROUND_SIM_FOLLOW_VOCABULARY_H_
#define POKEROUND_SIM_FOLLOW_VOCABULARY_H_

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mechanics/rules/effect.h"
#include "sim/follow/public_event.h"

namespace pokeround::follow::internal {

// All that one name stands for: Protect is a move and a volatile.
struct Meanings {
  // What it is without a prefix such as "item:".
  Effect Likeliest() const;

  Species species = Species::kNone;
  Move move = Move::kNone;
  Ability ability = Ability::kNone;
  Item item = Item::kNone;
  Effect condition;  // A status and a rule too.
  Type type = Type::kNone;
  std::optional<Stat> stat;
};

// By a display name or an id. All are none for a name that is unknown.
const Meanings& MeaningsOf(std::string_view name);

// These also know aliases and the names that plugins add, and are slower on a
// name that is unknown.
Species SpeciesNamed(std::string_view name);
Move MoveNamed(std::string_view name);
Ability AbilityNamed(std::string_view name);
Item ItemNamed(std::string_view name);

// "Pikachu, L50, F, tera:Water", for a Pokémon called `nickname`.
std::optional<Details> ReadDetails(std::string_view text,
                                   std::string_view nickname);
// "211/340 par", "50/100y" or "0 fnt".
std::optional<Health> ReadHealth(std::string_view text);

// Numbers each side's nicknames.
class Nicknames {
 public:
  // 0 once a side has used more names than any battle does.
  Name Number(int side, std::string_view name);
  std::string_view operator()(int side, Name name) const {
    return name == 0 ? std::string_view() : names_[side][name - 1];
  }
  std::array<size_t, 2> sizes() const {
    return {names_[0].size(), names_[1].size()};
  }
  void Truncate(std::array<size_t, 2> sizes) {
    for (int side = 0; side < 2; ++side) names_[side].resize(sizes[side]);
  }

 private:
  std::array<std::vector<std::string>, 2> names_;
};

}  // namespace pokeround::follow::internal

#endif  // POKEROUND_SIM_FOLLOW_VOCABULARY_H_
