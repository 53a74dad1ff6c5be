// Moves that send their user out, or catch a foe that leaves.

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

bool Leaving(const Battler& mon) {
  return mon.Is(Flag::kBeingRecalled) || mon.exit != Exit::kNone;
}

bool MayLeave(const Position& battle, const Battler& mon) {
  return battle.CanSwitch(mon) && !mon.Has(Volatile::kCommanded);
}

void Pursue(Turn& turn, Battler& pursuer, Battler& fleeing) {
  const bool encored_otherwise =
      pursuer.Has(Volatile::kEncore) &&
      pursuer.volatiles.move(Volatile::kEncore) != kPursuit;
  if (fleeing.fainted() || !pursuer.has_hp() || encored_otherwise ||
      !turn.CancelMove(pursuer))
    return;
  turn.Remove(fleeing, Volatile::kDestinyBond);
  turn.MoveAtOnce(pursuer, kPursuit, fleeing);
}

}  // namespace

void DefineSwitchingMoves(RulesBuilder& rules) {
  rules.Define(kTeleport, On([](Try& e) {
    e.FailIf(e.turn.generation() <= 7 || !e.turn.CanSwitch(e.user));
  }));
  rules.Define(kPartingShot, On([](Apply& e) {
    if (!e.turn.Boost(e.target, {.atk = -1, .spa = -1}, &e.user) &&
        !e.turn.Has(e.target, Ability::kMirrorArmor)) {
      e.move.Drop(kSwitchesUser);
    }
  }));
  rules.Define(kShedTail, On([](CheckHit& e) {
    e.FailIf(!MayLeave(e.turn, e.user) || e.user.Has(Volatile::kSubstitute) ||
             e.turn.HpAtMost(e.user, (e.user.max_hp + 1) / 2));
  }),
      On([](Apply& e) { e.turn.PayHp(e.user, (e.user.max_hp + 1) / 2); }));
  // Pursuit cannot catch these.
  rules.Define({kBatonPass, kShedTail},
      On([](SelfEffect& e) { e.user.flags.Add(Flag::kPursuitDone); }));
  rules.Define(kPursuit, On([](PrepareMove& e, Battler& self) {
    e.turn.Add(self, Volatile::kPursuit, &self);
  }),
      On([](ModifyMove& e) {
        if (!Leaving(e.target)) return;
        e.move.accuracy = 0;
        e.move.flags |= kTracksTarget;
      }),
      On([](StartingPower& e) { e.DoubleIf(Leaving(e.target)); }));
  rules.Define(Volatile::kPursuit, Lasts(1),
      On(kTargetsFoes, [](BeforeSwitchOut& e, Battler& self) {
        Pursue(e.turn, self, e.target);
      }));
}

}  // namespace pokeround::internal
