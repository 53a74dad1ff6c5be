// When both players are told of an ability or an item that causes no event.

#ifndef POKEROUND_SIM_PUBLIC_HOLDINGS_H_
#define POKEROUND_SIM_PUBLIC_HOLDINGS_H_

#include "mechanics/rules/position.h"

namespace pokeround::internal {

// `held` is its ability or its item, and has Trait::kAnnounced.
inline bool IsAnnouncedNow(const Position& battle, const Battler& mon,
                           Effect held) {
  if (held.Is(EffectKind::kItem))
    return battle.Has(mon, held.as<Item>()) &&
           !battle.Has(FieldCondition::kGravity);
  if (held == Ability::kSupremeOverlord && battle.side(mon).total_fainted == 0)
    return false;
  if (held == Ability::kZeroToHero && mon.species != Species::kPalafinHero)
    return false;
  return battle.Has(mon, held.as<Ability>());
}

// Whether a change of its stages by `cause` is its own ability's doing.
inline bool ChangesOwnStages(const Pokemon& mon, Effect cause) {
  using enum Ability;
  return cause == mon.ability && cause != kIntimidate &&
         cause != kSupersweetSyrup && cause != kMirrorArmor &&
         cause != kGooey && cause != kTanglingHair && cause != kCottonDown;
}

// Whether its immunity to `move` is put down to its ability.
inline bool ShowsLevitation(const Position& battle, const Battler& mon,
                            Move move) {
  return battle.generation() >= 4 && battle.dex()[move].type == Type::kGround &&
         battle.Has(mon, Trait::kLevitates) && !battle.Grounded(mon) &&
         !battle.HasType(mon, Type::kFlying);
}

// Who is named as the model of the ability that `mon` has just copied: whoever
// else has it.
inline const Battler* ModelOfAbility(const State& state, const Battler& mon) {
  for (int seat = kSeats; seat-- > 0;) {
    const Battler& other = state.at(seat);
    if (other.on_field() && seat != mon.seat && other.ability == mon.ability)
      return &other;
  }
  return nullptr;
}

// kNone where open team sheets leave it out. Serious tells nothing, since that
// is also what a blank reads as.
inline Nature NatureOnSheet(Game game, const Training& training) {
  return game == Game::kChampions && training.nature != Nature::kSerious
             ? training.nature
             : Nature::kNone;
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_PUBLIC_HOLDINGS_H_
