#include "sim/calc/formes.h"

#include "sim/calc/plain_luck.h"
#include "sim/calc/scene.h"
#include "sim/engine/stepper.h"

namespace pokeround::calc {

Battler InFightingForme(const Rules& rules, State state, int seat) {
  Battler& mon = state.at(seat);
  const Battler given = mon;
  // A forme that only battles have was meant, unless Terastallizing changes it.
  const bool meant =
      rules.dex()[mon.species].battle_only_from != Species::kNone &&
      !mon.Is(Mark::kTerastallized);
  if (!mon.on_field() || meant) return given;
  internal::PlainLuck luck;
  Dice dice(luck);
  pokeround::internal::Stepper(rules, state, dice).EnterAlone(mon);
  if (mon.transformed()) return given;
  mon.ability = mon.base_ability;  // Not one that Trace has taken.
  return mon;
}

Species FightingForme(const Rules& rules, const PokemonSet& set,
                      bool terastallized) {
  const Dex& dex = rules.dex();
  Battler mon = MakeFighter(dex, set);
  mon.marks.Set(Mark::kTerastallized, terastallized);
  const Battler nobody = MakeFighter(dex, {.species = Species::kChansey});
  return InFightingForme(rules, MakeScene(dex, 1, mon, nobody), 0).species;
}

}  // namespace pokeround::calc
