// From a true state to what is said of a Pokémon in it.

#ifndef POKEROUND_SIM_AGENTS_APPEARANCE_H_
#define POKEROUND_SIM_AGENTS_APPEARANCE_H_

#include "sim/agents/knowledge.h"
#include "sim/public_formes.h"

namespace pokeround::internal {

inline const Pokemon& Member(const State& state, MonId id) {
  const Side& side = state.sides[SideOf(id)];
  return side.at(side.PositionOf(id));
}

inline Appearance AppearanceOf(Game game, const Pokemon& mon) {
  return {AsListed(mon.species),
          mon.training.level,
          mon.gender,
          static_cast<uint8_t>(HpPercent(game, mon.hp, mon.max_hp)),
          mon.status,
          mon.tera()};
}

inline void ShowEntering(const Rules& rules, const State& state,
                         const Battler& mon, Knowledge& known) {
  Appearance shown = AppearanceOf(rules.game(), mon);
  shown.species = AsListed(mon.base_species);
  if (mon.illusion != MonId::kNone) [[unlikely]] {
    const Pokemon& model = Member(state, mon.illusion);
    const Battler& ally = state.at(mon.seat ^ 1);
    shown.species =
        AsListed(ally.id == model.id ? ally.base_species : model.species);
    shown.gender = model.gender;
    if (rules.settings().illusion_level_mod) shown.level = model.training.level;
  }
  known.Enter(mon.seat, mon.illusion != MonId::kNone ? mon.illusion : mon.id,
              shown);
  known.Identify(mon.seat, mon.id);
}

struct Shape {
  Species species;
  std::array<Type, 2> types;
};

// What one that is out seems to be. A plate's type does not show by itself.
inline Shape ApparentShape(const Dex& dex, const Battler& mon,
                           const Knowledge& known) {
  Shape shape = {AsListed(mon.species), mon.types};
  const bool masked = mon.illusion != MonId::kNone || mon.fainted();
  if (masked) shape.species = known.Since(mon.seat).species;
  if ((masked && mon.types == dex[mon.species].types) ||
      mon.species == Species::kArceus || mon.species == Species::kSilvally)
      [[unlikely]] {
    shape.types = dex[shape.species].types;
  }
  return shape;
}

inline bool IsOwnMove(const Battler& mon, Move move) {
  const int slot = mon.SlotOf(move);
  return slot >= 0 && !mon.transformed() &&
         mon.own_moves[slot].id == Move::kNone;
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_AGENTS_APPEARANCE_H_
