// How Gen 4's moves differ from Gen 5's.

#include <bit>

#include "mechanics/effects/older_games.h"

namespace pokeround::internal {
namespace {

using enum Move;

// Its damage is worked out when it is used, and waits in the slot.
void DefineFutureMoves(RulesBuilder& rules) {
  rules.Redefine({kDoomDesire, kFutureSight}, On([](Try& e) {
    if (e.move.delayed) return;
    if (!e.turn.Add(e.target, SlotCondition::kFutureMove, e.user))
      return e.Fail();
    ActiveMove blow;
    blow.type = Type::kTypeless;
    blow.category = e.move.category;
    blow.power = e.move.power;
    blow.flags = kFutureMove;
    Slot& slot = e.turn.slot(e.target);
    slot.future_move = e.move.id;
    slot.future_user = e.user.id;
    slot.wish_hp =
        e.turn.RollDamage(e.user, e.target, blow, UINT16_MAX).value_or(0);
    e.Stop();
  }),
      On([](ModifyType& e) { e.move.type = Type::kTypeless; }),
      On([](FixedDamage& e) {
        e.FailIf(!e.move.delayed);
        e.value = e.move.memory;
      }));
}

// Its memory has a bit for each party position that joins in.
void DefineBeatUp(RulesBuilder& rules) {
  rules.Remove(kBeatUp).Define(kBeatUp, On([](ModifyMove& e) {
    const Side& side = e.turn.side(e.user);
    for (int i = 0; i < side.size; ++i) {
      if (!side.at(i).fainted() && side.at(i).status == Status::kNone)
        e.move.memory |= 1 << i;
    }
    e.move.min_hits = e.move.max_hits = std::popcount(e.move.memory);
    e.move.type = Type::kTypeless;
    if (e.turn.generation() >= 3)
      MarksOf(e.turn, e.user).Add(SeatMark::kBeatUp);
  }),
      On([](CheckHit& e) { e.FailIf(e.move.memory == 0); }));
}

// It loses a part of what it would have dealt.
void Crash(MoveFailed& e) {
  const int generation = e.turn.generation();
  const bool immune = ImmuneToMove(e.turn, e.target, e.move);
  if ((immune && generation <= 3) || e.target.max_hp == 1) return;
  e.move.memory = 1;  // No berry softens this.
  const int dealt =
      immune
          ? e.target.max_hp
          : e.turn.RollDamage(e.user, e.target, e.move, UINT16_MAX).value_or(0);
  e.turn.HitItself(e.user,
      generation == 2 ? dealt / 8 : std::min<int>(dealt, e.target.max_hp) / 2,
      e.move);
}

// It strikes without its user's usual checks, and so cannot be hindered.
void Pursue(BeforeSwitchOut& e, Battler& self) {
  const Action* action = e.turn.PendingMove(self);
  if (action == nullptr || !self.has_hp() || e.target.fainted()) return;
  const Battler& aimed_at = e.turn.AtLocation(self, action->target);
  const bool elsewhere = e.turn.generation() <= 3 && &aimed_at != &e.target &&
                         (!aimed_at.fainted() || aimed_at.AlliedTo(self));
  const bool idle =
      OneOf(self.status, {Status::kSleep, Status::kFreeze}) ||
      (e.turn.Has(self, Ability::kTruant) && self.Has(Volatile::kTruant));
  if (elsewhere || idle ||
      (self.Has(Volatile::kEncore) &&
          self.volatiles.move(Volatile::kEncore) != kPursuit)) {
    return;
  }
  e.turn.CancelMove(self);
  e.turn.SpendPp(self, kPursuit, 1);
  self.last_move = kPursuit;
  e.turn.CallMove(self, kPursuit, {&e.target});
  if (self.result_this_turn == Outcome::kDone &&
      e.turn.dex()[self.item].is_choice) {
    e.turn.Add(self, Volatile::kChoiceLock);
  }
}

bool BarredFromMirrorMove(Move move) {
  return OneOf(move,
      {kAcupressure, kChatter, kCounter, kCurse, kFeint, kFocusPunch,
          kHelpingHand, kMeFirst, kMimic, kMirrorCoat, kPsychUp, kRolePlay,
          kSketch, kSpitUp, kStruggle, kTransform, kDoomDesire, kFutureSight});
}

void DefinePowers(RulesBuilder& rules) {
  rules.Redefine({kCrushGrip, kWringOut}, On([](StartingPower& e) {
    e.value = 120 * e.battle.Hp(e.target) / e.target.max_hp + 1;
  }));
  if (rules.generation() == 4) {
    rules.Redefine({kFlail, kReversal}, On([](StartingPower& e) {
      e.value = Stepped(64 * e.battle.Hp(e.user) / e.user.max_hp,
          {{43, 20}, {22, 40}, {13, 80}, {6, 100}, {2, 150}, {0, 200}});
    }));
  }
  rules.Redefine(kPayback,
      On([](StartingPower& e) { e.DoubleIf(!e.battle.WillMove(e.target)); }));
}

void DefineRequirements(RulesBuilder& rules) {
  rules.Define(kAcupressure,
      On([](CheckHit& e) { e.FailIf(e.target.Has(Volatile::kSubstitute)); }));
  rules.Define({kMimic, kSketch},
      On([](CheckHit& e) { e.FailIf(e.target.Has(Volatile::kSubstitute)); }));
  rules.Define(kDreamEater,
      On([](MayAffect& e) { e.FailIf(e.target.Has(Volatile::kSubstitute)); }));
  rules.Define(kEmbargo, On([](CheckHit& e) {
    e.FailIf(e.target.ability == Ability::kMultitype ||
             e.target.item == Item::kGriseousOrb);
  }));
  rules.Define(kEndeavor, On([](Try& e) {
    e.FailIf(e.turn.HpAtMost(e.target, e.turn.Hp(e.user)));
  }));
  rules.Define(
      kFeint, On([](Try& e) { e.FailIf(!e.target.Has(Volatile::kProtect)); }));
  rules.Remove(kFocusPunch)
      .Define(kFocusPunch, On([](PrepareMove& e, Battler& self) {
        e.turn.Add(self, Volatile::kFocusPunch);
      }),
          On([](Try& e) {
            if (e.user.volatiles.count(Volatile::kFocusPunch) != 0)
              CannotMove(e);
          }));
  rules.Define(kImprison, On([](CheckHit& e) {
    e.FailIf(std::ranges::none_of(e.turn.FoesOf(e.user), [&](Battler* foe) {
      return std::ranges::any_of(e.user.moves,
          [&](const MoveSlot& slot) { return foe->Knows(slot.id); });
    }));
  }));
  rules.Define(Volatile::kMagnetRise, On([](Start& e, Battler& self) {
    e.FailIf(self.ability == Ability::kLevitate);
  }));
  rules.Define(kSleepTalk, On([](CheckHit& e) {
    e.FailIf(
        e.user.Has(Volatile::kChoiceLock) || e.user.Has(Volatile::kEncore));
  }));
  rules.Define(kSwallow,
      On([](Try& e) { e.FailIf(!e.user.Has(Volatile::kStockpile)); }));
  rules.Define(kTrick, On([](CheckHit& e) {
    e.FailIf(e.turn.state().older.knocked_off.HasAny({e.user.id, e.target.id}));
  }));
}

}  // namespace

void DefineReturningMirrorMove(RulesBuilder& rules, bool (*barred)(Move)) {
  rules.Remove(kMirrorMove).Define(kMirrorMove, On([=](Apply& e) {
    const Blows blows = e.turn.state().older.blows[e.user.seat];
    if (blows.empty() || blows.latest_slot() >= kMaxMoves) return e.Fail();
    const Battler& source = e.turn.state().at(blows.latest_seat());
    const Move move = source.moves[blows.latest_slot()].id;
    if (source.last_move == kNone || move == kNone || barred(move))
      return e.Fail();
    e.turn.CallMove(e.user, move);
  }));
}

void DefineGen4Moves(RulesBuilder& rules) {
  DefineFutureMoves(rules);
  DefineBeatUp(rules);
  DefinePowers(rules);
  DefineRequirements(rules);
  DefineReturningMirrorMove(rules, BarredFromMirrorMove);
  rules.Redefine(
      {kHighJumpKick, kJumpKick}, On([](MoveFailed& e) { Crash(e); }));
  rules.Redefine(Volatile::kPursuit,
      On(kTargetsFoes,
          [](BeforeSwitchOut& e, Battler& self) { Pursue(e, self); }));
  rules.Define(kCurse, On([](ModifyMove& e) {
    if (e.turn.HasType(e.user, Type::kGhost) &&
        e.target.Has(Volatile::kSubstitute)) {
      e.move.volatile_status = Volatile::kNone;
    }
  }));
  rules.Remove(kGrowth, Hook::kModifyMove);
  rules.Define(kHaze, On([](Apply& e) {
    for (Battler* mon : e.turn.Actives())
      e.turn.Remove(*mon, Volatile::kFocusEnergy);
  }).Since(4));
  rules.Redefine(kKnockOff, On([](AfterHit& e) {
    if (e.target.item == Item::kNone) return;
    auto& knocked_off = e.turn.state().older.knocked_off;
    // Recycle may have given it another.
    const bool before = knocked_off.Has(e.target.id);
    knocked_off.Remove(e.target.id);
    const bool now = e.turn.TakeItem(e.target, e.target) != Item::kNone;
    knocked_off.Set(e.target.id, before || now);
  }));
  rules.Redefine({kMoonlight, kMorningSun, kSynthesis}, On([](Apply& e) {
    const int whole = e.target.max_hp,
              in_sun = e.turn.generation() >= 3 ? 2 : 3;
    e.turn.Heal(e.target,
        e.turn.InSun(e.target)               ? whole * in_sun / 3
        : e.turn.weather() == Weather::kNone ? whole / 2
                                             : whole / 4,
        &e.user);
  }));
  rules.Remove(kRapidSpin).Define(kRapidSpin, On([](SelfEffect& e) {
    SpinFree(e.turn, e.user, e.move);
  }));
}

}  // namespace pokeround::internal
