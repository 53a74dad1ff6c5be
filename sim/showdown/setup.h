// Who plays a battle, and in what.

#ifndef POKEROUND_SIM_SHOWDOWN_SETUP_H_
#define POKEROUND_SIM_SHOWDOWN_SETUP_H_

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "mechanics/formats/format.h"
#include "mechanics/teams/named_team.h"

namespace pokeround::showdown {

// Any text will do for the names: logs and requests keep it text.
struct Player {
  std::string name;  // Empty: "Player 1" or "Player 2".
  std::string avatar;
  NamedTeam team;
  std::string rating = {};
};

struct Setup {
  Format format;
  std::array<Player, 2> players;
  uint64_t seed = 0;
  // For a rated battle, what to say of that; it may be empty.
  std::optional<std::string> rated = {};
};

// Supplies the rules of a format, which must outlive the battles that use them.
using RulesFor = std::function<const Rules&(const Format&)>;

inline const Rules& StandardRulesFor(const Format& format) {
  return StandardRules(format.rules);
}

}  // namespace pokeround::showdown

#endif  // POKEROUND_SIM_SHOWDOWN_SETUP_H_
