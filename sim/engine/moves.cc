// What the steps in flight.cc call on: PP, Z-Power, and moves out of turn.

#include <algorithm>
#include <bit>
#include <utility>

#include "mechanics/rules/gimmicks.h"
#include "sim/engine/engine.h"
#include "sim/engine/slot_lanes.h"

namespace pokeround::internal {

int Engine::SpendPp(Battler& mon, Move move, int amount) {
  const unsigned slots =
      SlotsWhere((LanesOf(mon.moves) & 0xffff) == static_cast<int>(move));
  if (slots == 0 || move == Move::kNone) return 0;
  const int index = std::countr_zero(slots);
  mon.used_slots |= 1 << index;
  amount = std::min<int>(amount, mon.moves[index].pp);
  mon.moves[index].pp -= amount;
  if (mon.moves[index].pp == 0) due_ |= kUpdate;
  return amount;
}

void Engine::PayForPressure(Battler& user, const Battlers& targets,
                            const ActiveMove& move, Move paid) {
  int extra = 0;
  for (const Battler& foe : state_.sides[1 - user.side()].active) {
    if (!Has(foe, Trait::kPressure)) continue;
    const bool aimed_at = move.target != MoveTarget::kFoeSide &&
                          std::ranges::count(targets, &foe) != 0;
    extra += move.Has(kAlwaysPressured) ? foe.has_hp() : aimed_at;
  }
  if (extra == 0) return;
  if (move.origin.Is(EffectKind::kMove)) {
    SpendPp(user, move.origin.as<Move>(), extra);
  } else if (move.origin.none() || move.origin == Volatile::kPursuit) {
    SpendPp(user, paid, extra);
  }
}

// A Max Move, and Weather Ball's Z-Move, are of the type that the base move
// would take.
void Engine::FollowBaseType(Battler& user, Battler& target, Move listed,
                            ActiveMove& move) {
  const bool max = move.Has(kMaxMove);
  ActiveMove base(dex_, listed);
  if (base.is_status() || (!max && listed != Move::kWeatherBall)) return;
  base.priority = move.priority;
  RunOwn<ModifyType>(user, target, base);
  if (max) Run<ModifyType>(user, target, base);
  const Effect origin = move.origin;
  move = max ? AsMaxMove(dex_, user, base) : WithZPower(dex_, user, base);
  move.origin = origin;
}

void Engine::GrantZEffect(Battler& user, const ActiveMove& move) {
  const Acting acting(*this, Rule::kZPower);
  ZEffect effect = move.z_effect;
  if (effect == ZEffect::kCurse && HasType(user, Type::kGhost))
    effect = ZEffect::kHeal;
  switch (effect) {
    case ZEffect::kNone:
      break;
    case ZEffect::kBoost:
      Boost(user, move.z_boosts);
      break;
    case ZEffect::kCurse:
      Boost(user, {.atk = 1});
      break;
    case ZEffect::kHeal:
      Heal(user, user.max_hp);
      break;
    case ZEffect::kHealReplacement:
      Add(user, SlotCondition::kHealReplacement, user);
      break;
    case ZEffect::kClearNegativeBoosts:
      SetBoosts(user, Raised(user.boosts));
      break;
    case ZEffect::kRedirect:
      Add(user, Volatile::kFollowMe);
      break;
    case ZEffect::kCritical:
      Add(user, Volatile::kFocusEnergy);
  }
}

void Engine::MoveOutOfTurn(Battler& user, Move move, const Battler& target,
                           Effect origin) {
  TakeMoveAction(user,
                 {.move = move,
                  .priority = dex_[move].priority,
                  .target = static_cast<int8_t>(user.LocationOf(target))},
                 origin);
}

void Engine::MoveAtOnce(Battler& user, Move move, Battler& target) {
  Queue& queue = state_.queue;
  if (Action* mega = queue.Find(ActionKind::kMegaEvolve, user.seat)) {
    queue.Take(mega);
    MegaEvolve(user);
  } else if (Action* tera = queue.Find(ActionKind::kTerastallize, user.seat)) {
    queue.Take(tera);
    GoTera(user);
  }
  MoveOutOfTurn(user, move, target, acting_);
}

void Engine::ShareDance(Battler& user, Move dance) {
  Battlers dancers;
  ForEachActive([&](Battler& mon) {
    if (Has(mon, Trait::kCopiesDances) && &mon != &user && !OutOfReach(mon))
      dancers.push_back(&mon);
  });
  // The slowest goes first, by raw Speed; then the one that came last.
  std::ranges::sort(dancers, {}, [](const Battler* mon) {
    return std::pair(mon->stats[Stat::kSpe], -mon->seniority);
  });
  // A partner joins in against a foe. Anyone else dances back at the user.
  const Battler& partners_target =
      latest_target_->AlliedTo(user) ? user : *latest_target_;
  for (Battler* dancer : dancers) {
    if (ResolveFaints()) return;
    if (dancer->fainted()) continue;
    MoveOutOfTurn(*dancer, dance,
                  dancer->AlliedTo(user) ? partners_target : user,
                  dancer->ability);
  }
}

}  // namespace pokeround::internal
