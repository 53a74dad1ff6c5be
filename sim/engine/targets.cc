// Whom a move ends up aiming at.

#include "mechanics/rules/queries.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {

Battler* Engine::RandomTarget(Battler& user, MoveTarget kind) {
  Battler* first_foe = &state_.sides[1 - user.side()].active[0];
  if (kind == MoveTarget::kAdjacentAlly) return AllyOf(user);
  if (!doubles()) return kAtUser.Has(kind) ? &user : first_foe;
  if (kAtUser.Has(kind)) return &user;
  const Battlers foes = FoesOf(user);
  if (foes.empty()) return first_foe;
  // A move that hits both needs no draw, unless they feel different weather.
  const bool hits_both = kind == MoveTarget::kAllAdjacent ||
                         kind == MoveTarget::kAllAdjacentFoes ||
                         kind == MoveTarget::kFoeSide;
  if (hits_both && Has(*foes[0], Trait::kSunAndRainProof) ==
                       Has(*foes.back(), Trait::kSunAndRainProof)) {
    return foes[0];
  }
  return foes[Pick(foes.size())];
}

Battler* Engine::ChosenTarget(Battler& user, const MoveData& move,
                              const Action& action) {
  if (action.target == 0) return RandomTarget(user, move.target);
  if (move.Has(kTracksTarget) || Has(user, Trait::kTracksTarget)) {
    if (Battler* original =
            action.other != MonId::kNone ? Find(action.other) : nullptr) {
      return original;
    }
  }
  Battler& aimed_at = AtLocation(user, action.target);
  // By far the commonest cases, which all the rest would come to.
  const bool at_foe = move.target == MoveTarget::kNormal && action.target > 0 &&
                      action.target <= state_.slots() && !aimed_at.fainted();
  if (at_foe || (move.target == MoveTarget::kSelf && &aimed_at == &user))
    return &aimed_at;
  if (move.Has(kSmartTarget))
    return aimed_at.fainted() ? RandomTarget(user, move.target) : &aimed_at;
  // Ally Switch can leave it aiming at its own place.
  const bool needs_other = move.target == MoveTarget::kNormal ||
                           move.target == MoveTarget::kAny ||
                           move.target == MoveTarget::kAdjacentAlly;
  if (&aimed_at == &user && needs_other && !user.Has(Volatile::kTwoTurnMove) &&
      !user.Has(Volatile::kRollout)) {
    return move.Has(kFutureMove) ? &user : nullptr;
  }
  if (move.target != MoveTarget::kRandomNormal &&
      CanAim(user, action.target, move.target)) {
    if (!aimed_at.fainted()) return &aimed_at;
    if (aimed_at.AlliedTo(user))
      return move.target == MoveTarget::kAdjacentAllyOrSelf && generation_ != 5
                 ? &user
                 : &aimed_at;
  }
  return RandomTarget(user, move.target);
}

bool Engine::AboutToCharge(const Battler& user, const ActiveMove& move) const {
  if (!move.Has(kCharges) || user.Has(Volatile::kTwoTurnMove)) return false;
  SkipsCharge query(*this);
  return !Send(SendTo(move.id, query, user), user).value;
}

void Engine::FindTargets(Battler& user, Battler& target, ActiveMove& move,
                         Battlers& targets) {
  const auto add_standing = [&](int side) {
    for (Battler* mon : Standing(side)) targets.push_back(mon);
  };
  const auto add_foes_places = [&] {
    for (int i = 0; i < state_.slots(); ++i)
      targets.push_back(&state_.sides[1 - user.side()].active[i]);
  };
  switch (move.target) {
    case MoveTarget::kAll:
      add_standing(user.side());
      [[fallthrough]];
    case MoveTarget::kFoeSide:
      add_foes_places();
      return;
    case MoveTarget::kAllySide:
    case MoveTarget::kAllyTeam:
    case MoveTarget::kAllies:
      add_standing(user.side());
      return;
    case MoveTarget::kAllAdjacent:
      if (Battler* ally = AllyOf(user)) targets.push_back(ally);
      [[fallthrough]];
    case MoveTarget::kAllAdjacentFoes:
      add_standing(1 - user.side());
      return;
    default:
      break;
  }

  Battler* chosen = &target;
  if (chosen->fainted() && !chosen->AlliedTo(user))
    chosen = RandomTarget(user, move.target);
  if (chosen == nullptr) return;
  if (doubles() && Hears(Hook::kRedirect, user, *chosen) &&
      !move.Has(kTracksTarget) && !AboutToCharge(user, move)) {
    Redirect event(*this, user, *chosen, move);
    if (Send(event, &user, *chosen).chosen != nullptr) chosen = event.chosen;
  }
  Battler* partner =
      move.Has(kSmartTarget) && !chosen->fainted() ? AllyOf(*chosen) : nullptr;
  if (partner == &user) partner = nullptr;
  if (partner != nullptr && !chosen->has_hp())
    chosen = std::exchange(partner, nullptr);
  if (chosen->fainted() && !move.Has(kFutureMove)) return;
  targets.push_back(chosen);
  if (partner != nullptr) targets.push_back(partner);
}

}  // namespace pokeround::internal
