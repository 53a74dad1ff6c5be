// How Gen 1's moves differ from Gen 2's.

#include "mechanics/effects/older_games.h"

namespace pokeround::internal {
namespace {

using enum Move;

constexpr Volatile kRun = Volatile::kLockedMove;

// Nothing ends it but its second turn, or an interruption.
void DefineCharging(RulesBuilder& rules) {
  constexpr Volatile kId = Volatile::kTwoTurnMove;
  rules.Remove(kId).Define(kId,
      On([](Lock& e, const Battler& self) { e.To(self.volatiles.move(kId)); }));
  for (const Move move :
      {kDig, kFly, kRazorWind, kSkullBash, kSkyAttack, kSolarBeam}) {
    rules.Remove(move).Define(move, On([](TryMove& e) {
      if (e.turn.Erase(e.user, kId)) return Emerge(e.turn, e.user);
      e.turn.Report(EventKind::kCharge, &e.user, e.move.id);
      e.turn.Add(e.user, kId);
      e.user.volatiles.move(kId) = e.move.id;
      e.user.volatiles.count(kId) = 2 + e.user.LocationOf(e.target);
      if (e.move.id == kDig) e.turn.Add(e.user, Volatile::kDig);
      if (e.move.id == kFly) e.turn.Add(e.user, Volatile::kFly);
      e.Stop();
    }));
  }
  for (const Volatile id : {Volatile::kDig, Volatile::kFly}) {
    rules.Remove(id).Define(id, Trait::kOutOfReach, On([](Reach& e) {
      e.FailIf(&e.user != &e.target && !OneOf(e.move.id, {kSwift, kTransform}));
    }));
  }
}

void DefineRuns(RulesBuilder& rules) {
  rules.Define({kPetalDance, kThrash}, On([](PrepareHit& e) {
    e.move.Drop(kHasSelfEffect);
    if (e.turn.Add(e.user, kRun)) return;
    uint8_t& uses = e.user.volatiles.count(kRun);
    if (uses != 0 && --uses != 0) return;
    e.turn.Erase(e.user, Volatile::kConfusion);
    e.turn.Add(e.user, Volatile::kConfusion);
  }));
  rules.Define({kBind, kClamp, kFireSpin, kWrap},
      On([](TryMove& e) { e.turn.Erase(e.target, Volatile::kMustRecharge); }),
      On([](FixedDamage& e) {
        const bool passes = e.move.type == Type::kNormal &&
                            e.battle.HasType(e.target, Type::kGhost);
        e.FailIf(!passes && !e.user.Has(kRun));
        e.value = passes ? 0 : e.user.run.damage;
      }),
      On([](MoveFailed& e) { e.turn.Erase(e.user, kRun); }));
}

void Enrage(Turn& turn, Battler& mon) {
  const Turn::Acting acting(turn, Volatile::kRage);
  if (mon.Has(Volatile::kRage)) turn.Boost(mon, {.atk = 1});
}

// Its user is in it for good. Disable and explosions feed it even if they miss.
void DefineRage(RulesBuilder& rules) {
  rules.Remove(Volatile::kRage)
      .Define(Volatile::kRage,
          On([](Start& e, Battler& self) { self.run.accuracy = 0; }),
          On([](Lock& e) { e.To(kRage); }), On([](Struck& e, Battler& self) {
            if (!e.move.is_status() && !e.move.Has(kFaintsUser))
              Enrage(e.turn, self);
          }));
  const auto finish = [](auto& e, bool landed) {
    // Its user survives if it has broken a substitute.
    if (e.move.Has(kFaintsUser) &&
        !(landed &&
            MarksOf(e.turn, e.target).Has(SeatMark::kBrokenSubstitute))) {
      e.turn.KnockOut(e.user);
    }
    Enrage(e.turn, e.target);
  };
  rules.Remove(kDisable, Hook::kCheckHit)
      .Define({kDisable, kExplosion, kSelfDestruct},
          On([=](AfterAttack& e) { finish(e, true); }),
          On([=](MoveFailed& e) { finish(e, false); }));
}

// It adds up the last damage of each turn, whoever took that, and its turns
// count its user's own.
void DefineBide(RulesBuilder& rules) {
  constexpr Volatile kId = Volatile::kBide;
  rules.Remove(kBide).Define(kBide, On([](FixedDamage& e) {
    e.value = std::min<int>(UINT16_MAX, 2 * e.user.volatiles.amount(kId));
    e.FailIf(e.value == 0);
  }));
  rules.Remove(kId).Define(kId, On([](Start& e, Battler& self) {
    self.volatiles.turns(kId) = 2 + e.turn.Pick(2);
  }),
      On([](Lock& e) { e.Loosely(kBide); }).At(Order::kLate),
      On(kUser, [](BeforeMove& e, Battler& self) {
        uint16_t& stored = self.volatiles.amount(kId);
        stored = std::min<int>(
            UINT16_MAX, stored + e.turn.state().older.last_damage);
        const bool due = self.volatiles.turns(kId) <= 1;
        e.turn.Mention(self, nullptr, {}, due);
        e.Fail();
        if (!due) return void(--self.volatiles.turns(kId));
        ActiveMove blow(e.turn.dex(), kBide);
        blow.target = MoveTarget::kNormal;
        blow.volatile_status = Volatile::kNone;
        if (stored != 0) e.turn.Unleash(self, e.turn.AtLocation(self, 1), blow);
        e.turn.Erase(self, kId);
      }));
}

void Haze(Apply& e) {
  Battler& foe = e.turn.AtLocation(e.user, 1);
  // One that it wakes or thaws is left without a selected move.
  if (OneOf(foe.status, {Status::kSleep, Status::kFreeze})) {
    e.turn.state().older.moves[foe.seat] = kNone;
    MarksOf(e.turn, foe).Remove(SeatMark::kSelectedCounter);
    MarksOf(e.turn, foe).Add(SeatMark::kNoSelection);
  }
  e.turn.Cure(foe);
  if (e.user.status == Status::kToxic)
    e.turn.ReplaceStatus(e.user, Status::kPoison);
  for (Battler* mon : e.turn.Actives()) {
    e.turn.SetBoosts(*mon, {});
    mon->counts = {};
    for (const Stat stat : {Stat::kAtk, Stat::kSpe}) SetGen1Cuts(*mon, stat, 0);
    for (const Volatile id : {Volatile::kConfusion, Volatile::kDisable,
             Volatile::kFocusEnergy, Volatile::kLeechSeed})
      e.turn.Remove(*mon, id);
    ClearScreens(e.turn, mon->side());
    e.turn.Remove(mon->side(), SideCondition::kMist);
  }
}

// The game compares only the low bytes, and gets a borrow wrong.
bool SeemsUnhurt(const Position& battle, const Battler& mon) {
  const int hp = battle.Hp(mon), lost = mon.max_hp - hp;
  return lost == 0 || (lost % 256 == 255 && hp % 256 != 0);
}

void DefineHealing(RulesBuilder& rules) {
  rules.Define({kRecover, kSoftBoiled}, On([](Apply& e) {
    e.FailIf(SeemsUnhurt(e.turn, e.user) ||
             e.turn.Heal(e.user, e.user.Part(2), &e.user) == 0);
  }));
  rules.Remove(kRest).Define(kRest, On([](Apply& e) {
    if (SeemsUnhurt(e.turn, e.user) ||
        !e.turn.ForceStatus(e.user, Status::kSleep, &e.user))
      return e.Fail();
    e.user.status_count = 2;
    e.turn.Heal(e.user, e.user.max_hp, &e.user);
  }));
  // It can cost its user its last HP.
  rules.Redefine(kSubstitute, On([](CheckHit& e) {
    e.FailIf(e.user.Has(Volatile::kSubstitute) ||
             4 * e.turn.Hp(e.user) < e.user.max_hp);
  }));
}

void DefineCopying(RulesBuilder& rules) {
  rules.Redefine(kConversion, On([](Apply& e) {
    e.turn.SetTypes(e.user, e.target.types[0], e.target.types[1]);
  }));
  // The copy takes the selected slot, and that slot's PP.
  rules.Remove(kMimic).Define(kMimic, On([](Apply& e) {
    if (e.target.move_count() == 0) return e.Fail();
    const Move move = e.target.moves[e.turn.Pick(e.target.move_count())].id;
    const int index = e.user.run.cursor;
    if (e.user.moves[index].id == kNone) return e.Fail();
    if (e.user.own_moves[index].id == kNone && !e.user.transformed())
      e.user.own_moves[index] = e.user.moves[index];
    e.user.moves[index].id = move;
    e.user.moves[index].max_pp = MaxPp(e.turn.dex(), move);
    e.turn.Report(EventKind::kActivate, &e.user, move);
  }));
  rules.Redefine(kMirrorMove, On([](Apply& e) {
    const Move move = e.turn.AtLocation(e.user, 1).last_move;
    if (OneOf(move, {kNone, kMirrorMove})) return e.Fail();
    e.turn.CallMove(e.user, move);
  }));
}

}  // namespace

void DefineGen1Moves(RulesBuilder& rules) {
  DefineCharging(rules);
  DefineRuns(rules);
  DefineRage(rules);
  DefineBide(rules);
  DefineHealing(rules);
  DefineCopying(rules);
  rules.Remove(kCounter).Define(kCounter, On([](CheckHit& e) {
    const auto marks = MarksOf(e.turn, e.target);
    e.FailIf(marks.Has(SeatMark::kSelectedCounter) ||
             !marks.Has(SeatMark::kCounterable) ||
             e.turn.state().older.last_damage == 0);
  }),
      On([](FixedDamage& e) {
        e.value =
            std::min<int>(UINT16_MAX, 2 * e.battle.state().older.last_damage);
      }));
  // A screen goes when its user leaves.
  for (const auto& [move, screen] :
      {std::pair(kLightScreen, SideCondition::kLightScreen),
          std::pair(kReflect, SideCondition::kReflect)}) {
    rules.Define(move, On([=](Apply& e) {
      e.FailIf(!e.turn.Add(e.user.side(), screen, e.user));
    }));
  }
  rules.Redefine(kHaze, On([](Apply& e) { Haze(e); }));
  rules.Redefine({kHighJumpKick, kJumpKick},
      On([](MoveFailed& e) { Stumble(e.turn, e.user, 1); }));
  rules.Redefine({kFissure, kGuillotine, kHornDrill}, On([](MayAffect& e) {
    e.FailIf(Gen1Stat(e.target, Stat::kSpe) > Gen1Stat(e.user, Stat::kSpe));
  }));
  rules.Remove(kStruggle).Define(kStruggle);
  rules.Remove(Volatile::kPursuit);  // It would use a move that is not there.
}

}  // namespace pokeround::internal
