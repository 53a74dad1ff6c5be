// Moves that charge for a turn, and those that strike turns later.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

// Where a Pokémon is while it charges, and what finds it there.
struct HidingPlace {
  enum class Kind : uint8_t { kSky, kBurrow, kNowhere };

  Volatile id;
  std::array<Move, 2> moves;
  Kind kind;
  std::array<Move, 2> doubled = {};  // Only these reach a burrow.
  bool doubles_power = false;        // Else the damage.
};
using Kind = HidingPlace::Kind;

constexpr HidingPlace kHidingPlaces[] = {
    {Volatile::kFly, {kFly}, Kind::kSky, {kGust, kTwister}},
    {Volatile::kBounce, {kBounce}, Kind::kSky, {kGust, kTwister}, true},
    {Volatile::kSkyDrop, {kSkyDrop}, Kind::kSky},
    {Volatile::kDig, {kDig}, Kind::kBurrow, {kEarthquake, kMagnitude}},
    {Volatile::kDive, {kDive}, Kind::kBurrow, {kSurf, kWhirlpool}},
    {Volatile::kPhantomForce, {kPhantomForce, kShadowForce}, Kind::kNowhere},
};

bool Among(const std::array<Move, 2>& moves, Move move) {
  return move != kNone && std::ranges::count(moves, move) != 0;
}

Volatile HidingPlaceOf(Move move) {
  for (const HidingPlace& place : kHidingPlaces) {
    if (Among(place.moves, move)) return place.id;
  }
  return Volatile::kNone;
}

bool Charged(const Battler& mon, Move move) {
  return mon.volatiles.move(Volatile::kTwoTurnMove) == move;
}

void BeginCharging(
    Turn& turn, Battler& user, Battler& target, ActiveMove& move) {
  if (!turn.Add(user, Volatile::kTwoTurnMove, &target)) return;
  const bool was_called =
      !move.origin.none() && move.target != MoveTarget::kSelf;
  user.volatiles.move(Volatile::kTwoTurnMove) = move.id;
  user.volatiles.count(Volatile::kTwoTurnMove) =
      2 + (was_called ? user.LocationOf(target) : user.last_target);
  if (HidingPlaceOf(move.id) != Volatile::kNone)
    turn.Add(user, HidingPlaceOf(move.id), &target);
  turn.Run<PrepareHit>(user, target, move);
}

void ChargeOrStrike(TryMove& e, Boosts gained) {
  if (Charged(e.user, e.move.id)) {
    e.turn.Remove(e.user, HidingPlaceOf(e.move.id));
    return;
  }
  e.turn.Report(EventKind::kCharge, &e.user, e.move.id);
  if (gained.any()) e.turn.Boost(e.user, gained);
  SkipsCharge weather(e.turn);
  if (e.turn.SendTo(e.move.id, weather, e.user).value) return;
  if (e.turn.Has(e.user, Item::kPowerHerb) && e.turn.UseItem(e.user)) return;
  BeginCharging(e.turn, e.user, e.target, e.move);
  e.Stop();
}

Part Charges(Boosts gained = {}) {
  return On([=](TryMove& e) { ChargeOrStrike(e, gained); });
}

bool ReachesSky(Move move) {
  return OneOf(move, {kGust, kTwister, kSkyUppercut, kThunder, kHurricane,
                         kSmackDown, kThousandArrows});
}

void DefineHidingPlace(RulesBuilder& rules, const HidingPlace& place) {
  rules.Define(place.id, Trait::kOutOfReach, Lasts(2));
  if (place.id == Volatile::kSkyDrop) return;  // It hides two; see below.
  if (place.kind == Kind::kBurrow)
    rules.Define(place.id, Trait::kSandProof, Trait::kHailProof);
  rules.Define(place.id, On([&place](Reach& e) {
    e.FailIf(place.kind == Kind::kSky ? !ReachesSky(e.move.id)
                                      : !Among(place.doubled, e.move.id));
  }));
  if (place.doubled[0] == kNone) return;
  const auto punish = [&place](auto& e) {
    e.ScaleIf(Among(place.doubled, e.move.id), kDouble);
  };
  rules.Define(place.id, place.doubles_power
                             ? On([punish](Power& e) { punish(e); })
                             : On([punish](FinalDamage& e) { punish(e); }));
}

bool Carries(const Battler& carrier, const Battler& mon) {
  return carrier.volatiles.source(Volatile::kSkyDrop) == mon.id;
}

void DefineSkyDrop(RulesBuilder& rules) {
  rules.Define(kSkyDrop, On([](ModifyMove& e) {
    if (e.user.Has(Volatile::kSkyDrop)) return;
    e.move.accuracy = 0;
    e.move.Drop(kContact);
  }),
      On([](Try& e) { e.FailIf(e.target.fainted()); }), On([](CheckHit& e) {
        const bool carried = Carries(e.user, e.target);
        if (e.turn.Remove(e.user, Volatile::kSkyDrop))
          return e.FailIf(!carried || e.turn.HasType(e.target, Type::kFlying));
        e.Stop();
        if (!e.target.Has(Volatile::kSubstitute) &&
            !e.target.AlliedTo(e.user) &&
            (e.turn.generation() <= 5 ||
                FinalWeight(e.turn, e.target) < 2000)) {
          BeginCharging(e.turn, e.user, e.target, e.move);
        }
      }),
      On([](MoveFailed& e) {
        if (e.user.volatiles.turns(Volatile::kTwoTurnMove) == 1)
          e.turn.Remove(e.user, Volatile::kTwoTurnMove);
      }));
  rules.Define(Volatile::kSkyDrop,
      On(kAnyone,
          [](DragOut& e, Battler& self) {
            e.FailIf(&e.target == &self || Carries(self, e.target));
          }),
      On(kTargetsFoes,
          [](Trap& e, const Battler& self) {
            e.trapped |= Carries(self, e.target);
          })
          .At(Order::kLast),
      On(kUsersFoes,
          [](BeforeMove& e, Battler& self) {
            if (!Carries(self, e.user)) return;
            --e.user.moves_tried;
            e.Stop();
          })
          .At(BeforeMoveOrder::kSkyDrop),
      On(kUser,
          [](Redirect& e, Battler& self) {
            if (Battler* carried =
                    e.turn.Find(self.volatiles.source(Volatile::kSkyDrop))) {
              e.To(*carried);
            }
          })
          .At(Order::kFirst),
      On(kAnyone, [](Reach& e, const Battler& self) {
        const bool aloft =
            &e.target == &self || (Carries(self, e.target) && &e.user != &self);
        e.FailIf(aloft && !ReachesSky(e.move.id));
      }));
}

void LandFutureMove(Turn& turn, Battler& target) {
  Slot& slot = turn.slot(target);
  ActiveMove move(turn.dex(), std::exchange(slot.future_move, kNone));
  const Culprit culprit(turn, std::exchange(slot.future_user, MonId::kNone));
  Battler& user = *culprit.get();
  const int generation = turn.generation();
  if (generation <= 4) {
    move.type = Type::kTypeless;
    move.memory = std::exchange(slot.wish_hp, 0);
  }
  if (!target.on_field() || target.id == user.id) return;
  turn.Remove(target, Volatile::kProtect);
  turn.Remove(target, Volatile::kEndure);
  move.flags = kFutureMove;
  move.delayed = true;
  move.infiltrates = generation >= 6 && turn.Has(user, Ability::kInfiltrator);
  if (generation >= 6 && turn.Has(user, Ability::kNormalize))
    move.type = Type::kNormal;
  turn.LandMove(user, target, move);
  // Of all that follows an attack, only a Life Orb notices this one.
  const Turn::Acting orb(turn, Item::kLifeOrb);
  if (generation >= 5 && turn.Has(user, Item::kLifeOrb))
    turn.Hurt(user, user.Part(10), &user);
}

void DefineFutureMoves(RulesBuilder& rules) {
  rules.Define({kFutureSight, kDoomDesire}, On([](Try& e) {
    if (e.move.delayed) return;
    if (!e.turn.Add(e.target, SlotCondition::kFutureMove, e.user))
      return e.Fail();
    Slot& slot = e.turn.slot(e.target);
    slot.future_move = e.move.id;
    slot.future_user = e.user.id;
    // From Gen 8 the turn counter is a byte, and never reaches a
    // later turn.
    if (e.turn.generation() >= 8 && e.turn.state().turn >= 255)
      slot.conditions[SlotCondition::kFutureMove] = 0;
    e.Block();
  }));
  rules.Define(SlotCondition::kFutureMove,
      Lasts(3, EndOfTurnOrder::kFutureMove),
      On([](End& e, Battler& self) { LandFutureMove(e.turn, self); }));
}

}  // namespace

void DefineChargingMoves(RulesBuilder& rules) {
  rules.Define(Volatile::kTwoTurnMove, Lasts(2),
      On([](Lock& e, const Battler& self) {
        e.To(self.volatiles.move(Volatile::kTwoTurnMove));
      }),
      On(kUser,
          [](MoveAborted& e, Battler& self) {
            e.turn.Remove(self, Volatile::kTwoTurnMove);
          }),
      On([](End& e, Battler& self) {
        e.turn.Remove(
            self, HidingPlaceOf(self.volatiles.move(Volatile::kTwoTurnMove)));
      }));
  rules.Define(kDive, On([](TryMove& e) {
    if (!Charged(e.user, kDive) && !e.user.transformed())
      CatchPrey(e.turn, e.user);
  }));
  rules.Define({kBounce, kDig, kDive, kFly, kFreezeShock, kGeomancy, kIceBurn,
                   kPhantomForce, kRazorWind, kShadowForce, kSkyAttack,
                   kSolarBeam, kSolarBlade},
      Charges());
  rules.Define(kSkullBash, Charges({.def = 1}));
  rules.Define({kMeteorBeam, kElectroShot}, Charges({.spa = 1}));
  rules.Define(kElectroShot, On([](SkipsCharge& e, const Battler& self) {
    e.value =
        e.battle.InRain(self) && !(e.battle.Has(self, Trait::kOwnSun) &&
                                     e.battle.rules().Since(Regulation::kMC));
  }));
  rules.Define({kSolarBeam, kSolarBlade},
      On([](SkipsCharge& e, const Battler& self) {
        e.value = e.battle.InSun(self);
      }),
      On([](Power& e) {
        e.ScaleIf(!e.battle.InSun(e.user) &&
                      !OneOf(e.battle.WeatherFor(e.user),
                          {Weather::kNone, Weather::kStrongWinds}),
            kHalf);
      }));
  rules.Define(Item::kPowerHerb,
      On([](SkipsCharge& e) { e.value |= e.battle.move()->id != kSkyDrop; }));
  for (const HidingPlace& place : kHidingPlaces)
    DefineHidingPlace(rules, place);
  DefineSkyDrop(rules);
  DefineFutureMoves(rules);
}

}  // namespace pokeround::internal
