// What a player is asked, as the JSON of Showdown's "|request|".

#ifndef POKEROUND_SIM_SHOWDOWN_REQUEST_H_
#define POKEROUND_SIM_SHOWDOWN_REQUEST_H_

#include <array>
#include <cstdint>
#include <string>

#include "mechanics/rules/position.h"
#include "sim/showdown/cast.h"
#include "sim/showdown/setup.h"

namespace pokeround::showdown {

// For a battle that is not over. The players give only their names and
// nicknames, so any state will do.
std::string RequestOf(const Rules& rules, const State& state, int side,
                      const std::array<Player, 2>& players = {});

namespace internal {

// What a player's attempts have taught them about a Pokémon this turn.
struct Learnt {
  friend bool operator==(const Learnt&, const Learnt&) = default;

  bool trapped = false;
  uint8_t imprisoned_slots = 0;
  bool tried_move = false;
};
using Refusals = std::array<Learnt, kMaxSlots>;

// What a request keeps open about a Pokémon at the start of a turn.
struct Doubts {
  bool maybe_trapped = false;
  bool maybe_disabled = false;
};
Doubts DoubtsAbout(const Position& battle, const Battler& mon);

// As a request names it, such as "Return 102".
std::string MoveLabel(const Dex& dex, const Pokemon& mon, Move move);
// As the party's list has it, such as "hiddenpowerfire60".
std::string MoveCode(const Dex& dex, const Pokemon& mon, Move move);
// Such as "Z-Splash"; empty if there is none.
std::string ZMoveLabel(const Dex& dex, const Battler& mon, Move move);

std::string Request(const Rules& rules, const State& state, int side,
                    const Cast& cast, const Refusals& refusals);

}  // namespace internal
}  // namespace pokeround::showdown

#endif  // POKEROUND_SIM_SHOWDOWN_REQUEST_H_
