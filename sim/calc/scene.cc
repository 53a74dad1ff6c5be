#include "sim/calc/scene.h"

#include <optional>
#include <string>
#include <string_view>

#include "mechanics/dex/names.h"
#include "mechanics/teams/draft.h"
#include "mechanics/teams/hidden_power.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::calc {

Battler MakeFighter(const Dex& dex, const PokemonSet& set) {
  Battler mon;
  Seat(dex, MakePokemon(dex, set, MakeMonId(0, 0)), 0, mon);
  mon.flags = {Flag::kOnField, Flag::kSettled};
  return mon;
}

void Dynamax(const Dex& dex, Battler& mon) {
  mon.volatiles.Add(Volatile::kDynamax);
  if (dex[mon.species].fixed_max_hp != 0) return;
  const int twentieths = 30 + mon.dynamax_level;
  mon.hp = mon.hp * twentieths / 20;
  mon.max_hp = mon.stats[Stat::kHp] * twentieths / 20;
}

State MakeScene(const Dex& dex, int slots, const Battler& user,
                const Battler& target) {
  State state;
  state.turn = 1;
  state.phase = Phase::kMoves;
  const Battler partner = MakeFighter(dex, {.species = Species::kChansey});
  for (int side = 0; side < 2; ++side) {
    Side& party = state.sides[side];
    party.slots = party.size = party.standing = slots;
    Place(side == 0 ? user : target, 2 * side, state);
    if (slots == 2) Place(partner, 2 * side + 1, state);
  }
  return state;
}

// volatiles.h says what the count holds.
constexpr int kFromBooster = 8;

Stat RaisedStat(const Battler& mon, Volatile boost) {
  return static_cast<Stat>(mon.volatiles.count(boost) % kFromBooster);
}

void RaiseStat(Battler& mon, Volatile boost, Stat stat) {
  mon.volatiles.Add(boost);
  mon.volatiles.count(boost) = static_cast<int>(stat) + kFromBooster;
}

absl::StatusOr<Move> ReadMove(const Dex& dex, std::string_view text,
                              Battler& user) {
  const std::optional<std::string> suffix =
      pokeround::internal::HiddenPowerSuffix(text);
  if (!suffix) return Lookup<Move>(text);
  POKEROUND_ASSIGN_OR_RETURN(user.hidden_power_type, Lookup<Type>(*suffix));
  if (UsualHiddenPowerIvs(dex, user.hidden_power_type))
    return Move::kHiddenPower;
  return absl::InvalidArgumentError("Hidden Power cannot be of the type " +
                                    Quote(*suffix));
}

}  // namespace pokeround::calc
