// Abilities that answer a hit or a knock-out.

#include <array>
#include <cstdint>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Ability;

template <typename Act>
Part OnContact(int percent, Act act) {
  return On([=](DamagingHit& e) {
    if (Touches(e) && e.turn.Chance(percent, 100)) act(e);
  });
}

Part InflictsOnContact(Status status) {
  return OnContact(
      30, [=](DamagingHit& e) { e.turn.Inflict(e.user, status, &e.target); });
}

Part RaisedByType(EnumSet<Type, uint32_t> types, Boosts boosts) {
  return On([=](DamagingHit& e) {
    if (types.Has(e.move.type)) e.turn.Boost(e.target, boosts, &e.user);
  });
}

void DefineContact(RulesBuilder& rules) {
  rules.Define(kStatic, InflictsOnContact(Status::kParalysis));
  rules.Define(kFlameBody, InflictsOnContact(Status::kBurn));
  rules.Define(kPoisonPoint, InflictsOnContact(Status::kPoison));
  rules.Define(kCuteCharm, OnContact(30, [](DamagingHit& e) {
    e.turn.Add(e.user, Volatile::kAttract, &e.target);
  }));
  rules.Define(kEffectSpore, OnContact(100, [](DamagingHit& e) {
    if (!e.turn.TakesPowder(e.user)) return;
    const Status status =
        std::array{Status::kSleep, Status::kParalysis, Status::kPoison,
            Status::kNone}[e.turn.PickWeighted(std::array{11, 10, 9, 70})];
    if (status != Status::kNone) e.turn.Inflict(e.user, status, &e.target);
  }));
  rules.Define({kRoughSkin, kIronBarbs}, OnContact(100, [](DamagingHit& e) {
    e.turn.Hurt(e.user, e.user.Part(8), &e.target);
  }).At(Order::kEarlier));
  rules.Define(kAftermath, OnContact(100, [](DamagingHit& e) {
    if (e.target.hp == 0) e.turn.Hurt(e.user, e.user.Part(4), &e.target);
  }).At(Order::kEarlier));
  rules.Define({kGooey, kTanglingHair}, OnContact(100, [](DamagingHit& e) {
    e.turn.Mention(e.target);
    e.turn.Boost(e.user, {.spe = -1}, &e.target);
  }));
  for (Ability contagious : {kMummy, kLingeringAroma}) {
    rules.Define(contagious, OnContact(100, [=](DamagingHit& e) {
      if (e.user.ability != contagious) e.turn.SetAbility(e.user, contagious);
    }));
  }
  rules.Define(kWanderingSpirit, OnContact(100, [](DamagingHit& e) {
    e.turn.SwapAbilities(e.user, e.target);
  }));
  rules.Define(kPerishBody, OnContact(100, [](DamagingHit& e) {
    if (e.user.Has(Volatile::kPerishSong)) return;
    e.turn.Mention(e.target);
    e.turn.Add(e.user, Volatile::kPerishSong);
    e.turn.Add(e.target, Volatile::kPerishSong);
  }));
}

void DefineOnHit(RulesBuilder& rules) {
  rules.Define(kJustified, RaisedByType({Type::kDark}, {.atk = 1}));
  rules.Define(kThermalExchange, RaisedByType({Type::kFire}, {.atk = 1}));
  rules.Define(kWaterCompaction, RaisedByType({Type::kWater}, {.def = 2}));
  rules.Define(
      kSteamEngine, RaisedByType({Type::kFire, Type::kWater}, {.spe = 6}));
  rules.Define(kRattled,
      RaisedByType({Type::kBug, Type::kDark, Type::kGhost}, {.spe = 1}),
      On([](AfterBoost& e, Battler& self) {
        if (e.cause == kIntimidate && e.what.atk != 0)
          e.turn.Boost(self, {.spe = 1}, e.source);
      }).Since(8));
  rules.Define(kStamina, On([](DamagingHit& e, Battler& self) {
    e.turn.Boost(self, {.def = 1}, &e.user);
  }));
  rules.Define(kWeakArmor, On([](DamagingHit& e, Battler& self) {
    if (e.move.physical()) e.turn.Boost(self, {.def = -1, .spe = 2});
  }));
  rules.Define(kAngerPoint, On([](Struck& e, Battler& self) {
    if (e.hit().critical) e.turn.Boost(self, {.atk = 12});
  }));
  rules.Define(kCottonDown, On([](DamagingHit& e, Battler& self) {
    e.turn.Mention(self);
    for (Battler* mon : e.turn.Actives()) {
      if (mon != &self) e.turn.Boost(*mon, {.spe = -1}, &self);
    }
  }));
  rules.Define(kCursedBody, On([](DamagingHit& e, Battler& self) {
    const bool exempt = e.move.Has(kMaxMove | kFutureMove) ||
                        e.move.id == Move::kStruggle ||
                        e.user.Has(Volatile::kDisable);
    if (!exempt && e.turn.Chance(3, 10))
      e.turn.Add(e.user, Volatile::kDisable, &self);
  }));
  rules.Define(kSpicySpray, On([](DamagingHit& e, Battler& self) {
    const bool benched = e.user.seat >= kSeats;
    if (benched && e.turn.rules().Since(Regulation::kMC)) return;
    e.turn.Inflict(e.user, Status::kBurn, &self);
  }));
  rules.Define(kElectromorphosis, On([](DamagingHit& e, Battler& self) {
    e.turn.Add(self, Volatile::kCharge);
  }).At(Order::kEarlier));
  rules.Define(kWindPower, On([](DamagingHit& e, Battler& self) {
    if (e.move.Has(kWind)) e.turn.Add(self, Volatile::kCharge);
  }).At(Order::kEarlier),
      On([](SideConditionStart& e, Battler& self) {
        if (e.what == SideCondition::kTailwind)
          e.turn.Add(self, Volatile::kCharge);
      }));
  rules.Define(kInnardsOut, On([](DamagingHit& e, Battler& self) {
    if (self.hp == 0) {
      e.turn.Hurt(e.user,
          self.Undynamaxed(
              e.hit().damage +
              (e.move.Has(kSmartTarget) ? 0 : e.move.total_damage)),
          &self);
    }
  }).At(Order::kEarlier));
  rules.Define(kSandSpit, On([](DamagingHit& e, Battler& self) {
    e.turn.SetWeather(Weather::kSand, self);
  }));
  rules.Define(kSeedSower, On([](DamagingHit& e, Battler& self) {
    e.turn.SetTerrain(Terrain::kGrassy, self);
  }));
  rules.Define(kToxicDebris, On([](DamagingHit& e, Battler& self) {
    if (e.move.physical()) {
      e.turn.Add(1 - self.side(), SideCondition::kToxicSpikes, self);
    }
  }));
  rules.Define(kColorChange, On([](AfterHits& e, Battler& self) {
    if (self.hp == 0 || e.move.is_status() || e.move.type == Type::kTypeless ||
        e.turn.HasType(self, e.move.type)) {
      return;
    }
    if (!e.turn.SetTypes(self, e.move.type)) return e.Fail();
    MisdirectCurse(e.turn, self);
  }));
  rules.Define(kLiquidOoze, On(kUser, [](TryHeal& e, Battler& self) {
    if (e.cause != Rule::kDrain && e.cause != Volatile::kLeechSeed &&
        e.cause != Move::kStrengthSap) {
      return;
    }
    e.turn.Hurt(e.target, e.what, &self);
    e.Fail();
  }));
}

// Its memory says that a hit awaits its answer, which healing berries wait for.
void DefineFury(RulesBuilder& rules, Ability ability, Boosts boosts) {
  rules.Define(ability, Trait::kReadsHp, On([](TakeDamage& e, Battler& self) {
    const bool hit = e.move != nullptr && !e.move->multi_hit();
    self.ability_memory = hit && (e.turn.rules().game() == Game::kChampions ||
                                     !e.move->sheer_force);
  }),
      On([](MayEat& e, const Battler& self) {
        using enum Item;
        e.FailIf(self.ability_memory != 0 &&
                 OneOf(e.item,
                     {kAguavBerry, kEnigmaBerry, kFigyBerry, kIapapaBerry,
                         kMagoBerry, kOranBerry, kSitrusBerry, kWikiBerry}));
      }),
      On([=](AfterHits& e, Battler& self) {
        self.ability_memory = 0;
        const bool summed =
            e.move.multi_hit() &&
            (ability == kAngerShell || !e.move.Has(kSmartTarget));
        const int before =
            self.hp + (summed ? e.move.total_damage : e.hit().damage);
        if (!e.on_self() && self.HpAtMost(1, 2) && 2 * before > self.max_hp)
          e.turn.Boost(self, boosts);
      }));
}

Part FeedsOnKnockOuts(Stat stat) {
  return On(kUser, [=](KnockOut& e, Battler& self) {
    e.turn.Boost(self, OneStat(stat, e.what));
  });
}

}  // namespace

void DefineReactiveAbilities(RulesBuilder& rules) {
  DefineContact(rules);
  DefineOnHit(rules);
  DefineFury(rules, kBerserk, {.spa = 1});
  DefineFury(
      rules, kAngerShell, {.atk = 1, .def = -1, .spa = 1, .spd = -1, .spe = 1});
  rules.Define({kEmergencyExit, kWimpOut}, On([](HalfHp& e, Battler& self) {
    if (!e.turn.CanSwitch(self) || self.Is(Flag::kBeingDragged) ||
        self.exit != Exit::kNone) {
      return;
    }
    const bool leaves_alone = !e.turn.rules().Since(Regulation::kMC);
    for (int seat = 0; seat < kSeats && leaves_alone; ++seat)
      e.turn.state().at(seat).exit = Exit::kNone;
    self.exit = Exit::kForced;
    e.turn.Announce(self);
  }));
  rules.Define(
      {kMoxie, kChillingNeigh, kAsOneGlastrier}, FeedsOnKnockOuts(Stat::kAtk));
  rules.Define({kGrimNeigh, kAsOneSpectrier}, FeedsOnKnockOuts(Stat::kSpa));
  rules.Define(
      {kBeastBoost, kEelevate}, On(kUser, [](KnockOut& e, Battler& self) {
        e.turn.Boost(self, OneStat(BestStat(e.turn, self, false), e.what));
      }));
  rules.Define(kSoulHeart, On(kAnyone, [](Faint& e, Battler& self) {
    e.turn.Boost(self, {.spa = 1});
  }).At(Order::kEarly));
  rules.Define({kReceiver, kPowerOfAlchemy},
      On(kTargetsSide, [](Faint& e, Battler& self) {
        if (e.target.ability != kNone &&
            !e.turn.dex()[e.target.ability].Has(kNoReceiver)) {
          e.turn.SetAbility(self, e.target.ability);
        }
      }));
}

}  // namespace pokeround::internal
