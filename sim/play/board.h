// A position in the terms of a person, as far as it is known.

#ifndef POKEROUND_SIM_PLAY_BOARD_H_
#define POKEROUND_SIM_PLAY_BOARD_H_

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "nlohmann/json_fwd.hpp"
#include "sim/agents/player_view.h"
#include "sim/model/state_proto.h"
#include "util/json.h"

namespace pokeround::internal {

struct Board {
  struct Entry {
    Pokemon mon;  // Of a share, `max_hp` is 100. Without PP, `max_pp` is 0.
    int slot = -1;
    Boosts boosts;
    VolatileSet volatiles;
    std::string nickname;
    Item lost_item = Item::kNone;
    bool exact = true, item_known = true, seen = true;
    bool veiled = false;  // Its forme has not shown.
  };
  struct Party {
    std::string player;
    std::vector<Entry> entries;
    int size = 0;  // Of those brought.
  };

  std::string_view format;
  State state;          // For the turn, the field and the sides' conditions.
  bool decides = true;  // Else it is in the middle of a move.
  std::array<Party, 2> parties;
};

Board::Entry EntryAt(const Side& side, int position);

Board BoardOf(const Scenario& scenario);
Board BoardOf(const PlayerView& seen);

std::string BoardText(const Board& board);
// docs/follow.md lists its fields.
nlohmann::ordered_json BoardJson(const Board& board);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_PLAY_BOARD_H_
