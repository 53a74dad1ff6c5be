#include "mechanics/damage/matchup.h"

#include <algorithm>

#include "mechanics/rules/queries.h"

namespace pokeround {

bool ImmuneToType(const Position& battle, const Battler& target, Type type) {
  bool immune = false;
  for (Type defender : battle.TypesOf(target).list)
    immune |= battle.dex().matchups[type][defender] == Matchup::kImmune;
  if (immune) {
    IgnoreImmunity query(battle, type);
    immune = !battle.Send(query, target).value;
  }
  return type == Type::kGround ? !battle.Grounded(target, !immune) : immune;
}

bool ImmuneToMove(const Position& battle, const Battler& target,
                  const ActiveMove& move) {
  // Thousand Arrows ignores only the immunity to Ground.
  if (move.Has(kIgnoresImmunity) &&
      (move.id != Move::kThousandArrows || move.type == Type::kGround)) {
    return false;
  }
  if (move.hits_ghosts &&
      (move.type == Type::kNormal || move.type == Type::kFighting)) {
    return false;
  }
  return ImmuneToType(battle, target, move.type);
}

bool ImmuneToStatus(const Position& battle, const Battler& target,
                    Status status) {
  const Types types = battle.TypesOf(target);
  if (battle.generation() <= 2) [[unlikely]] {
    return (status == Status::kPoison || status == Status::kToxic) &&
           types.Has(Type::kPoison);
  }
  switch (status) {
    case Status::kBurn:
      return types.Has(Type::kFire);
    case Status::kFreeze:
      return types.Has(Type::kIce);
    case Status::kParalysis:
      return battle.generation() >= 6 && types.Has(Type::kElectric);
    case Status::kPoison:
    case Status::kToxic:
      return types.Has(Type::kPoison) || types.Has(Type::kSteel);
    default:
      return false;
  }
}

TypeResult TypeEffectiveness(const Position& battle, const Battler& user,
                             const Battler& target, const ActiveMove& move) {
  int total = 0;
  if (move.type == Type::kStellar && target.Is(Mark::kTerastallized)) {
    total = 1;
  } else {
    const bool heard = battle.Hears(Hook::kEffectiveness, user, target) ||
                       battle.Handles(move.id, Hook::kEffectiveness);
    for (Type type : battle.TypesOf(target).list) {
      int value = ChartValue(battle.dex(), move.type, type);
      if (heard && type != Type::kNone) {
        Effectiveness query(battle, user, target, move);
        query.type = type;
        query.value = value;
        value = battle.Send(battle.SendTo(move.id, query, user), &user, target)
                    .value;
      }
      total += value;
    }
  }
  if (!battle.Hears(Hook::kTotalEffectiveness, user, target))
    return {std::clamp(total, -6, 6), false};
  TotalEffectiveness query(battle, user, target, move);
  query.value = total;
  battle.Send(query, &user, target);
  return {std::clamp(query.value, -6, 6), query.shielded};
}

}  // namespace pokeround
