// The sets of one Random Battle, and a dealer under its limits. The records:
//
//   table|FORMAT
//   limit|NAME|MOST IN A TEAM|MEMBERS
//   needs|NAME|MEMBERS THAT GIVE IT|MEMBERS THAT COME ONLY AFTER ONE OF THOSE
//   slots|MEMBER|A BIT FOR EACH SLOT THAT IT MAY HAVE
//   species|ID|WORDS|SETS
//
// A word is a letter, a colon and a value: l level, a ability, i item, t Tera
// type, n nature, e EVs, v IVs, h Hidden Power, y happiness, g Gigantamax, m a
// move. A member is a species, a word, or both as "species+word". A set is
// "LETTERS,COUNT,WEIGHT": which of the words it has, how often the sample had
// it, and how often to try it so that it comes up that often under the limits.

#ifndef POKEROUND_SIM_DEAL_SET_TABLE_H_
#define POKEROUND_SIM_DEAL_SET_TABLE_H_

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "mechanics/teams/team.h"
#include "sim/dice.h"

namespace pokeround::internal {

class SetTable {
 public:
  struct Entry {
    PokemonSet set;
    int count = 0, weight = 0;
  };
  using Hand = std::array<int, kMaxTeamSize>;  // Places among the entries.

  explicit SetTable(std::string_view records);

  std::span<const Entry> entries() const { return entries_; }
  void Reweigh(std::span<const int> weights);

  Hand Draw(Dice& dice) const;
  // With each set's moves in a drawn order.
  Team Deal(Dice& dice) const;

 private:
  static constexpr int kMostLimits = 8192;

  // What a draw looks at, apart from the sets, to touch little memory.
  struct Terms {
    uint32_t weights_so_far = 0;  // With its own.
    uint32_t first_limit = 0;
    uint8_t limit_count = 0;
    uint8_t slots = 0xff, needs = 0, gives = 0;
  };
  class Reader;

  int Pick(Dice& dice) const;
  bool TryToDraw(Dice& dice, Hand& hand) const;

  std::vector<Entry> entries_;
  std::vector<Terms> terms_;
  std::vector<uint16_t> limits_;  // Those that each entry counts towards.
  std::vector<uint8_t> most_;     // By limit.
  // The first entry of each stretch of 2^shift_ of the summed weights.
  std::vector<int> guide_;
  int shift_ = 0;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_DEAL_SET_TABLE_H_
