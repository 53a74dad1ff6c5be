// Teams drawn evenly from all that a format allows. They are legal, not good.

#ifndef POKEROUND_SIM_DEAL_LEGAL_SETS_H_
#define POKEROUND_SIM_DEAL_LEGAL_SETS_H_

#include <optional>
#include <vector>

#include "mechanics/formats/format.h"
#include "mechanics/legality/validator.h"
#include "sim/dice.h"

namespace pokeround::internal {

class LegalSets {
 public:
  // `format` must have a rule table.
  explicit LegalSets(const Format& format);

  // Nothing if its tries run out, as under rules that no team meets.
  std::optional<Team> TryToDeal(Dice& dice) const;

 private:
  struct Repertoire {
    Species species;
    std::vector<Ability> abilities;
    std::vector<Move> moves;
    std::vector<Item> own_items;  // Mega Stones and their like.
  };

  void AddRepertoire(const Rules& rules, Species species);
  PokemonSet DrawSet(Dice& dice) const;

  const Validator& validator_;
  int level_;
  std::vector<Repertoire> repertoires_;
  std::vector<Item> items_ = {Item::kNone};  // That do something for anyone.
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_DEAL_LEGAL_SETS_H_
