// Moves that read or change the order and the targets of a turn.

#include <algorithm>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

// The attack that the target has yet to make, if any.
const Action* PendingAttack(const Position& battle, const Battler& mon) {
  const Action* action = battle.PendingMove(mon);
  return action != nullptr &&
                 (battle.dex()[action->move].category != Category::kStatus ||
                     (action->move == kMeFirst && battle.generation() >= 5))
             ? action
             : nullptr;
}

template <typename Test>
Action* FindPlainMove(Turn& turn, Test test) {
  for (Action& action : turn.state().queue) {
    if (action.kind == ActionKind::kMove && !action.Is(ActionFlag::kZMove) &&
        !action.Is(ActionFlag::kMaxMove) && test(action)) {
      return &action;
    }
  }
  return nullptr;
}

Part Focuses(Volatile id) {
  return On([=](FocusMove& e, Battler& self) { e.turn.Add(self, id); });
}

void DefineFocusMoves(RulesBuilder& rules) {
  rules.Define(
      kFocusPunch, Focuses(Volatile::kFocusPunch), On([](CommitMove& e) {
        if (e.user.volatiles.count(Volatile::kFocusPunch) != 0) CannotMove(e);
      }));
  rules.Define(Volatile::kFocusPunch, Lasts(1),
      On([](Struck& e, Battler& self) {
        self.volatiles.count(Volatile::kFocusPunch) |= !e.move.is_status();
      }),
      On([](TryVolatile& e) { e.FailIf(e.what == Volatile::kFlinch); }));
  rules.Define(kBeakBlast, Focuses(Volatile::kBeakBlast),
      On([](AfterMove& e) { e.turn.Remove(e.user, Volatile::kBeakBlast); }));
  rules.Define(Volatile::kBeakBlast, Lasts(1), On([](Struck& e, Battler& self) {
    if (Touches(e)) e.turn.Inflict(e.user, Status::kBurn, &self);
  }));
  rules.Define(kShellTrap, Focuses(Volatile::kShellTrap), On([](TryMove& e) {
    if (e.user.volatiles.count(Volatile::kShellTrap) == 0) e.Stop();
  }));
  rules.Define(Volatile::kShellTrap, Lasts(1), On([](Struck& e, Battler& self) {
    if (e.user.AlliedTo(self) || !e.move.physical()) return;
    self.volatiles.count(Volatile::kShellTrap) = 1;
    if (Action* action = e.turn.PendingMove(self)) e.turn.Promote(*action);
  }));
}

// The pledge that two make together: Grass with Fire is Fire, and so on round.
Move CombinedPledge(const ActiveMove& move) {
  if (!move.origin.Is(EffectKind::kMove) || move.origin == move.id)
    return kNone;
  const auto pair = [&](Move a, Move b) {
    return (move.id == a && move.origin == b) ||
           (move.id == b && move.origin == a);
  };
  if (pair(kFirePledge, kGrassPledge)) return kFirePledge;
  if (pair(kGrassPledge, kWaterPledge)) return kGrassPledge;
  return pair(kWaterPledge, kFirePledge) ? kWaterPledge : kNone;
}

void DefinePledge(RulesBuilder& rules, Move pledge, Cue cue) {
  rules.Define(pledge, On([=](PrepareHit& e) {
    Action* partner = FindPlainMove(e.turn, [&](const Action& action) {
      const Battler& mon = e.turn.state().at(action.seat);
      return mon.on_field() && mon.AlliedTo(e.user) && action.move != pledge &&
             e.turn.dex()[action.move].Has(kPledge);
    });
    if (partner == nullptr) return;
    e.turn.Mention(e.user, &e.turn.state().at(partner->seat));
    e.turn.Promote(*partner, cue);
    e.Stop();
  }),
      On([](ModifyMove& e) {
        const Move combined = CombinedPledge(e.move);
        if (combined == kNone) return;
        e.move.type = e.turn.dex()[combined].type;
        e.move.always_same_type = true;
        if (combined == kWaterPledge) {
          e.move.flags |= kHasSelfEffect;
        } else {
          e.move.side_condition = combined == kFirePledge
                                      ? SideCondition::kFirePledge
                                      : SideCondition::kGrassPledge;
        }
      }),
      On([](StartingPower& e) {
        if (CombinedPledge(e.move) != kNone) e.value = 150;
      }),
      On([](SelfEffect& e) {
        e.turn.Add(e.user.side(), SideCondition::kWaterPledge, e.user);
      }));
}

void DefinePledges(RulesBuilder& rules) {
  DefinePledge(rules, kFirePledge, Cue::kFirePledge);
  DefinePledge(rules, kGrassPledge, Cue::kGrassPledge);
  DefinePledge(rules, kWaterPledge, Cue::kWaterPledge);
  rules.Define({SideCondition::kFirePledge, SideCondition::kGrassPledge,
                   SideCondition::kWaterPledge},
      Lasts(4, EndOfTurnOrder::kSideTimers));
  rules.Define(SideCondition::kFirePledge, On([](EndOfTurn& e, Battler& self) {
    if (!e.turn.HasType(self, Type::kFire)) e.turn.Hurt(self, self.Part(8));
  }).At(EndOfTurnOrder::kUpkeep));
  rules.Define(
      SideCondition::kGrassPledge, On([](Speed& e) { e.Scale(kQuarter); }));
  rules.Define(SideCondition::kWaterPledge, On(kUser, [](ModifyMove& e) {
    if (e.move.id == kSecretPower) return;
    for (Secondary& effect : e.move.secondaries) {
      if (effect.volatile_status != Volatile::kFlinch ||
          !e.turn.Has(e.user, Ability::kSereneGrace)) {
        DoubleChance(e.turn, effect);
      }
    }
    e.move.self_chance = std::min(100, 2 * e.move.self_chance);
  }));
}

void DrawAttention(Redirect& e, Battler& self) {
  if (e.turn.HeldAloft(self) ||
      !e.turn.CanAim(e.user, e.user.LocationOf(self), e.move.target)) {
    return;
  }
  e.move.Drop(kSmartTarget);
  e.To(self);
}

void DefineRedirection(RulesBuilder& rules) {
  rules.Define({kFollowMe, kRagePowder},
      On([](Try& e) { e.FailIf(!e.turn.doubles()); }));
  rules.Define(Volatile::kFollowMe, Lasts(1),
      On(kUsersFoes, [](Redirect& e, Battler& self) {
        DrawAttention(e, self);
      }).At(Order::kEarly));
  rules.Define(Volatile::kRagePowder, Lasts(1),
      On(kUsersFoes, [](Redirect& e, Battler& self) {
        if (e.turn.TakesPowder(e.user)) DrawAttention(e, self);
      }).At(Order::kEarly));
  rules.Define(
      kSpotlight, On([](CheckHit& e) { e.FailIf(!e.turn.doubles()); }));
  rules.Define(Volatile::kSpotlight, Trait::kNotPassed, Lasts(1),
      On(kUsersFoes, [](Redirect& e, Battler& self) {
        if (e.turn.CanAim(e.user, e.user.LocationOf(self), e.move.target))
          e.To(self);
      }).At(Order::kEarlier));
  rules.Define(kAllySwitch, On([](PrepareHit& e) {
    e.FailIf(!e.turn.Add(e.user, Volatile::kAllySwitch));
  }).Since(9),
      On([](Apply& e) {
        if (e.turn.AllyOf(e.user) == nullptr) return e.Block();
        e.turn.SwapWithAlly(e.user);
      }));
}

void Instruct(Apply& e) {
  const Battler& target = e.target;
  const Move move = target.last_move;
  const bool busy = target.volatiles.set().HasAny({Volatile::kDynamax,
      Volatile::kBeakBlast, Volatile::kFocusPunch, Volatile::kShellTrap});
  if (move == kNone || busy || target.Is(Flag::kLastMoveWasZ) ||
      e.turn.dex()[move].Has(kNoInstruct | kMaxMove | kCharges | kRecharges) ||
      (target.Knows(move) && target.PpOf(move) == 0)) {
    return e.Fail();
  }
  e.turn.AddMove(e.target, move, target.last_target);
}

}  // namespace

void DefineOrderMoves(RulesBuilder& rules) {
  DefineFocusMoves(rules);
  DefinePledges(rules);
  DefineRedirection(rules);
  rules.Define({kSuckerPunch, kThunderclap}, On([](Try& e) {
    e.FailIf(PendingAttack(e.turn, e.target) == nullptr ||
             e.target.Has(Volatile::kMustRecharge));
  }));
  rules.Define(kUpperHand, On([](Try& e) {
    const Action* attack = PendingAttack(e.turn, e.target);
    e.FailIf(
        attack == nullptr || attack->priority <= 0 || attack->move == kMeFirst);
  }));
  rules.Define(kAfterYou, On([](Apply& e) {
    if (!e.turn.doubles() || !e.turn.WillMove(e.target)) return e.Fail();
    e.turn.Promote(*e.turn.PendingMove(e.target));
  }));
  rules.Define(kQuash, On([](Apply& e) {
    if (!e.turn.doubles() || !e.turn.WillMove(e.target)) return e.Fail();
    e.turn.Quash(*e.turn.PendingMove(e.target));
  }));
  rules.Define(kInstruct, On([](Apply& e) { Instruct(e); }));
  rules.Define(kRound,
      On([](StartingPower& e) { e.DoubleIf(e.move.origin == kRound); }),
      On([](Try& e) {
        if (Action* next = FindPlainMove(e.turn,
                [](const Action& action) { return action.move == kRound; }))
          e.turn.Promote(*next, Cue::kRound);
      }));
}

}  // namespace pokeround::internal
