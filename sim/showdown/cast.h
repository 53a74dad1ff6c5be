// How the protocol spells players, Pokémon and effects.

#ifndef POKEROUND_SIM_SHOWDOWN_CAST_H_
#define POKEROUND_SIM_SHOWDOWN_CAST_H_

#include <array>
#include <string>
#include <string_view>

#include "mechanics/rules/effect.h"
#include "mechanics/state/state.h"
#include "sim/showdown/setup.h"

namespace pokeround::showdown::internal {

// A user's text as one field of a line: valid UTF-8 of at most `most`
// characters, with "¦" for "|" and a space for any control or line break.
std::string AsField(std::string_view text, int most = 100);

// "p1" or "p2".
std::string_view SideId(int side);
std::string PlayerName(int side, const Player& player);

// The member must have been brought.
const Pokemon& MemberIn(const State& state, MonId id);
// Null unless it has a seat, which it keeps when it faints.
const Battler* Seated(const State& state, MonId id);

// Such as "Rotom-Wash, L50, F": the forme that outlasts a switch.
std::string Details(const State& state, MonId id);
// As others see it: in any disguise, and with its Tera type.
std::string ShownDetails(const Rules& rules, const State& state, MonId id);
// Such as "120/341 brn" or "0 fnt".
std::string ExactHealth(const Pokemon& mon);
std::string PublicHealth(Game game, const Pokemon& mon);

// Such as "Leech Seed".
std::string_view Title(Effect effect);
// Such as "item: Leftovers". A condition has no prefix.
std::string FullTitle(Effect effect);

class Cast {
 public:
  // A Pokémon without a nickname goes by its species in `state`.
  Cast(const Dex& dex, const std::array<Player, 2>& players,
       const State& state);

  const std::string& player(int side) const { return players_[side]; }
  void Rename(int side, const Player& player) {
    players_[side] = PlayerName(side, player);
  }
  const std::string& name(MonId id) const {
    return names_[SideOf(id)][MemberOf(id)];
  }
  // "p1: Alice".
  std::string SideIdent(int side) const;
  // "p1: Sparky".
  std::string PartyIdent(MonId id) const;
  // On the field "p1a: Sparky", under the name of any disguise.
  std::string Ident(const State& state, MonId id) const;

 private:
  std::array<std::string, 2> players_;
  std::array<std::array<std::string, kMaxTeamSize>, 2> names_;
};

}  // namespace pokeround::showdown::internal

#endif  // POKEROUND_SIM_SHOWDOWN_CAST_H_
