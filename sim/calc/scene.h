// Positions for the calculator, made without messages.

#ifndef POKEROUND_SIM_CALC_SCENE_H_
#define POKEROUND_SIM_CALC_SCENE_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "mechanics/state/state.h"
#include "mechanics/teams/team.h"

namespace pokeround::calc {

// On the field and at full health, with no entry effect run.
Battler MakeFighter(const Dex& dex, const PokemonSet& set);

// Its HP grows in proportion.
void Dynamax(const Dex& dex, Battler& mon);

inline void Place(const Battler& mon, int seat, State& state) {
  Battler& placed = state.at(seat) = mon;
  placed.seat = placed.seniority = seat;
  placed.id = MakeMonId(seat >> 1, seat & 1);
}

// The start of a turn with `user` in seat 0 and `target` in seat 2. With two
// slots, each has a partner without an ability.
State MakeScene(const Dex& dex, int slots, const Battler& user,
                const Battler& target);

// The stat that its Protosynthesis or Quark Drive raises, and a way to make it
// raise one for good, as Booster Energy does.
Stat RaisedStat(const Battler& mon, Volatile boost);
void RaiseStat(Battler& mon, Volatile boost, Stat stat);

// A move by name. "Hidden Power Ice" also gives `user` that type of it.
absl::StatusOr<Move> ReadMove(const Dex& dex, std::string_view text,
                              Battler& user);

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_SCENE_H_
