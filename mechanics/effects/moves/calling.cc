// Moves that use, return or copy other moves.

#include <cstdint>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

using Candidates = SmallList<Move, kMaxTeamSize * kMaxMoves>;

void AddCandidates(
    const Dex& dex, const Pokemon& mon, uint64_t barred, Candidates& moves) {
  for (int i = 0; i < mon.move_count(); ++i) {
    if (!dex[mon.moves[i].id].Has(barred | kZMove | kMaxMove))
      moves.push_back(mon.moves[i].id);
  }
}

// Before Gen 5 a move does not call one that could not be used.
uint64_t Forbidden(const Position& battle, const Battler& user) {
  if (battle.generation() >= 5) return 0;
  return (battle.Has(FieldCondition::kGravity) ? kBannedInGravity
                                               : uint64_t{0}) |
         (user.Has(Volatile::kHealBlock) ? kHeals : uint64_t{0});
}

void CallAnyMove(Apply& e) {
  const auto moves = e.turn.rules().metronome_moves();
  if (e.turn.generation() >= 5)
    return e.turn.CallMove(e.user, moves[e.turn.Pick(moves.size())]);
  const uint64_t forbidden = Forbidden(e.turn, e.user);
  const bool skips_own = OneOf(e.turn.generation(), {2, 4});
  const auto callable = [&](Move move) {
    return !e.turn.dex()[move].Has(forbidden) &&
           !(skips_own && e.user.Knows(move));
  };
  const int count = std::ranges::count_if(moves, callable);
  if (count == 0) return e.Fail();
  int skip = e.turn.Pick(count);
  e.turn.CallMove(e.user, *std::ranges::find_if(moves, [&](Move move) {
    return callable(move) && skip-- == 0;
  }));
}

void CallOneOf(Apply& e, const Candidates& moves) {
  if (moves.empty()) return e.Fail();
  const Move move = moves[e.turn.Pick(moves.size())];
  const bool spent = e.turn.generation() == 3 && e.move.id == kSleepTalk &&
                     e.user.PpOf(move) == 0;
  if (!spent) e.turn.CallMove(e.user, move);
}

bool Copyable(const Position& battle, const Battler& model, uint64_t barred) {
  return model.last_move != kNone && !model.Is(Flag::kLastMoveWasZ) &&
         !battle.dex()[model.last_move].Has(barred | kMaxMove);
}

// Puts the target's last move in the place of the running one.
void Learn(Apply& e, uint64_t barred, bool for_good) {
  Battler& user = e.user;
  const Move move = e.target.last_move;
  const int index = user.SlotOf(e.move.id);
  if (user.transformed() || index < 0 || !Copyable(e.turn, e.target, barred) ||
      user.Knows(move)) {
    return e.Fail();
  }
  if (for_good) {
    user.own_moves[index] = {};
  } else if (user.own_moves[index].id == kNone) {
    user.own_moves[index] = user.moves[index];
  }
  const uint8_t pp = e.turn.dex()[move].pp;
  user.moves[index] = {move, pp, pp};
  if (e.turn.generation() <= 4 && !for_good) {
    user.moves[index].max_pp = MaxPp(e.turn.dex(), move);
    user.moves[index].pp = std::min<int>(pp, 5);
  } else if (e.turn.generation() == 3 || e.turn.generation() == 4) {
    e.turn.state().older.sketched.Add(user.id);
  }
  user.used_slots &= ~(1 << index);
  e.turn.Report(EventKind::kActivate, &user, move);
}

template <typename E>
bool Reflect(E& e, Battler& self, bool prankster) {
  if (e.move.bounced || !e.move.Has(kReflectable) ||
      (e.turn.OutOfReach(e.target) &&
          e.turn.generation() >= (std::is_same_v<E, TryHitSide> ? 6 : 5))) {
    return false;
  }
  if (e.turn.generation() <= 4) e.turn.Remove(self, Volatile::kMagicCoat);
  e.turn.CallMove(self, e.move.id,
      {.target = &e.user, .bounced = true, .prankster = prankster});
  e.Stop();
  return true;
}

void DefineReflection(RulesBuilder& rules) {
  rules.Define(Volatile::kMagicCoat, Lasts(1), On([](Start& e, Battler& self) {
    self.volatiles.count(Volatile::kMagicCoat) =
        e.turn.move() != nullptr && e.turn.move()->prankster;
  }),
      On([](TryHit& e, Battler& self) {
        if (!e.on_self()) {
          Reflect(e, self, self.volatiles.count(Volatile::kMagicCoat) != 0);
        }
      }).At(TryHitOrder::kMagicCoat));
  rules.Define(Ability::kMagicBounce, On([](TryHit& e, Battler& self) {
    if (!e.on_self()) Reflect(e, self, false);
  }).At(TryHitOrder::kEarlyAbility));
  rules.Define(
      Volatile::kMagicCoat, On(kTargetsSide, [](TryHitSide& e, Battler& self) {
        if (!e.user.AlliedTo(self)) Reflect(e, self, false);
      }).Since(5));
  rules.Define(
      Ability::kMagicBounce, On(kTargetsSide, [](TryHitSide& e, Battler& self) {
        // Of two holders, raw Speed decides.
        const Battler* ally = e.turn.AllyOf(self);
        const bool yields = ally != nullptr &&
                            e.turn.Has(*ally, Ability::kMagicBounce) &&
                            !e.move.Has(kIgnoresAbility) &&
                            ally->stats[Stat::kSpe] > self.stats[Stat::kSpe];
        if (!e.user.AlliedTo(self) && !yields) Reflect(e, self, false);
      }));
  rules.Define(Volatile::kSnatch, Lasts(1),
      On(kAnyone, [](PrepareHit& e, Battler& self) {
        if (!e.move.Has(kSnatchable) || e.move.powered() ||
            (e.move.origin == Volatile::kSnatch && e.turn.generation() >= 5) ||
            e.turn.HeldAloft(self)) {
          return;
        }
        e.turn.Remove(self, Volatile::kSnatch);
        e.turn.Mention(self, &e.user);
        if (e.turn.generation() <= 4 && &self != &e.user &&
            e.turn.Has(e.user, Trait::kPressure))
          e.turn.SpendPp(self, kSnatch, 1);
        e.turn.CallMove(self, e.move.id);
        e.Stop();
      }).At(Order::kLate));
}

}  // namespace

void DefineCallingMoves(RulesBuilder& rules) {
  rules.Define(kMetronome, On([](Apply& e) { CallAnyMove(e); }));
  rules.Define(kAssist, On([](Apply& e) {
    Candidates moves;
    const Side& side = e.turn.side(e.user);
    for (int i = 0; i < side.size; ++i) {
      if (side.at(i).id != e.user.id)
        AddCandidates(e.turn.dex(), side.at(i),
            kNoAssist | Forbidden(e.turn, e.user), moves);
    }
    CallOneOf(e, moves);
  }));
  rules.Define({kSleepTalk, kSnore},
      On([](Try& e) { e.FailIf(!e.turn.Asleep(e.user)); }));
  rules.Define(kSleepTalk, On([](Apply& e) {
    Candidates moves;
    AddCandidates(e.turn.dex(), e.user, kNoSleepTalk | kCharges, moves);
    CallOneOf(e, moves);
  }));
  rules.Define(kCopycat, On([](Apply& e) {
    const Field& field = e.turn.field();
    if (field.last_move == kNone) return;
    if (field.last_move_was_z ||
        e.turn.dex()[field.last_move].Has(
            kNoCopycat | kMaxMove | Forbidden(e.turn, e.user))) {
      return e.Fail();
    }
    e.turn.CallMove(e.user, field.last_move);
  }));
  rules.Define(kMirrorMove, On([](CheckHit& e) {
    if (Copyable(e.turn, e.target, 0) &&
        e.turn.dex()[e.target.last_move].Has(kMirrorable)) {
      e.turn.CallMove(e.user, e.target.last_move, {&e.target});
    }
    e.Stop();
  }));
  rules.Define(kMeFirst, On([](CheckHit& e) {
    e.Stop();
    const Action* action = e.turn.PendingMove(e.target);
    if (action == nullptr || action->Is(ActionFlag::kZMove) ||
        e.target.Has(Volatile::kMustRecharge)) {
      return;
    }
    const Move move = action->move;
    if (e.turn.dex()[move].category == Category::kStatus ||
        e.turn.dex()[move].Has(kNoMeFirst | kZMove | kMaxMove)) {
      return;
    }
    e.turn.Add(e.user, Volatile::kMeFirst);
    e.turn.CallMove(e.user, move, {&e.target});
  }));
  rules.Define(Volatile::kMeFirst, Lasts(1),
      On(kUser, [](Power& e) { e.Scale(kHalfMore); }).At(PowerOrder::kMeFirst));
  rules.Define(kMimic, On([](Apply& e) { Learn(e, kNoMimic, false); }));
  rules.Define(kSketch, On([](Apply& e) { Learn(e, kNoSketch, true); }));
  rules.Define(kTransform,
      On([](Apply& e) { e.FailIf(!e.turn.Transform(e.user, e.target)); }));
  DefineReflection(rules);
}

}  // namespace pokeround::internal
