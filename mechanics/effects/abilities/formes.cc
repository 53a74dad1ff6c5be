// Abilities, moves and species that change a Pokémon's forme or looks.

#include <cstdint>
#include <utility>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Ability;

bool IsOwn(const Position& battle, const Battler& mon, Species family) {
  return battle.Family(mon) == family && !mon.transformed();
}

void Become(Turn& turn, Battler& mon, Species forme) {
  if (mon.species != forme) turn.ChangeForme(mon, forme);
}

void BecomeUntilFainted(Turn& turn, Battler& mon, Species forme) {
  turn.ChangeForme(mon, forme, FormeChange::kLasting);
  mon.marks.Add(Mark::kRevertsOnFaint);
}

template <typename Adjust>
void DefineHpForme(RulesBuilder& rules, Ability ability, Adjust adjust) {
  OnEntry(rules, ability, adjust, SwitchInOrder::kItemsAndFormes);
  rules.Define(ability, On([=](EndOfTurn& e, Battler& self) {
    if (self.has_hp()) adjust(e.turn, self);
  }).At(EndOfTurnOrder::kFormes));
}

template <typename Adjust>
void DefineWeatherForme(RulesBuilder& rules, Ability ability, Adjust adjust) {
  OnEntry(rules, ability, adjust, SwitchInOrder::kAfterField);
  rules.Define(ability,
      On([=](WeatherChange& e, Battler& self) { adjust(e.turn, self); }));
}

void SetZenMode(Turn& turn, Battler& mon, bool zen) {
  using enum Species;
  if (!IsOwn(turn, mon, kDarmanitan)) return;
  const bool galar =
      OneOf(mon.species, {kDarmanitanGalar, kDarmanitanGalarZen});
  Become(turn, mon,
      galar ? (zen ? kDarmanitanGalarZen : kDarmanitanGalar)
            : (zen ? kDarmanitanZen : kDarmanitan));
}

bool InMeteor(const Battler& mon) {
  return mon.species == Species::kMiniorMeteor && !mon.transformed();
}

void DefineHpFormes(RulesBuilder& rules) {
  DefineHpForme(rules, kSchooling, [](Turn& turn, Battler& self) {
    if (IsOwn(turn, self, Species::kWishiwashi) && self.level() >= 20) {
      Become(turn, self,
          turn.HpAtMost(self, 1, 4) ? Species::kWishiwashi
                                    : Species::kWishiwashiSchool);
    }
  });
  DefineHpForme(rules, kShieldsDown, [](Turn& turn, Battler& self) {
    if (IsOwn(turn, self, Species::kMinior)) {
      Become(turn, self,
          turn.HpAtMost(self, 1, 2) ? self.set_species
                                    : Species::kMiniorMeteor);
    }
  });
  rules.Define(kShieldsDown,
      On([](TryStatus& e) { e.FailIf(InMeteor(e.target)); }),
      On([](TryVolatile& e) {
        e.FailIf(e.what == Volatile::kYawn && InMeteor(e.target));
      }));
  rules.Define(kZenMode, On([](EndOfTurn& e, Battler& self) {
    SetZenMode(e.turn, self, e.turn.HpAtMost(self, 1, 2));
  }).At(EndOfTurnOrder::kFormes),
      On([](End& e, Battler& self) {
        if (self.has_hp()) SetZenMode(e.turn, self, false);
      }));
  rules.Define(kPowerConstruct, On([](EndOfTurn& e, Battler& self) {
    if (IsOwn(e.turn, self, Species::kZygarde) &&
        self.species != Species::kZygardeComplete && self.has_hp() &&
        e.turn.HpAtMost(self, 1, 2)) {
      BecomeUntilFainted(e.turn, self, Species::kZygardeComplete);
    }
  }).At(EndOfTurnOrder::kFormes));
}

bool Blooms(const Position& battle, const Battler& holder, const Battler& mon) {
  return battle.Family(holder) == Species::kCherrim && battle.InSun(mon);
}

void DefineWeatherFormes(RulesBuilder& rules) {
  DefineWeatherForme(rules, kForecast, [](Turn& turn, Battler& self) {
    using enum Species;
    if (IsOwn(turn, self, kCastform)) {
      Become(turn, self,
          turn.InSun(self)      ? kCastformSunny
          : turn.InRain(self)   ? kCastformRainy
          : turn.InSnowOrHail() ? kCastformSnowy
                                : kCastform);
    }
  });
  DefineWeatherForme(rules, kFlowerGift, [](Turn& turn, Battler& self) {
    if (IsOwn(turn, self, Species::kCherrim) && self.has_hp()) {
      Become(turn, self,
          turn.InSun(self) ? Species::kCherrimSunshine : Species::kCherrim);
    }
  });
  rules.Define(kFlowerGift,
      On(kUsersSide,
          [](Attack& e, const Battler& self) {
            e.ScaleIf(
                e.move.physical() && Blooms(e.battle, self, e.user), kHalfMore);
          })
          .At(StatOrder::kFlowerGift),
      On(kTargetsSide, [](Defense& e, const Battler& self) {
        e.ScaleIf(e.stat == Stat::kSpd && Blooms(e.battle, self, e.target),
            kHalfMore);
      }).At(StatOrder::kFlowerGift));
}

// The ability's memory says that a hit has broken the forme, which the next
// update shows. `covers` says whether the forme takes a hit.
template <typename Covers>
void DefineShell(RulesBuilder& rules, Ability ability, Covers covers) {
  rules.Define(ability, On([=](TakeDamage& e, Battler& self) {
    if (e.move == nullptr || !covers(self, *e.move)) return;
    e.turn.Mention(self);
    self.ability_memory = 1;
    e.amount = 0;
    e.Settle();
  }).At(DamageOrder::kAbsorb),
      On([=](MayCrit& e) {
        e.FailIf(covers(e.target, e.move) && !e.on_substitute());
      }),
      On([=](TotalEffectiveness& e) {
        if (e.move.type == Type::kStellar && e.target.Is(Mark::kTerastallized))
          return;
        // Up to Regulation M-B the later hits of a move stay neutral.
        const bool lingers = ability == kDisguise &&
                             e.battle.rules().game() == Game::kChampions &&
                             !e.battle.rules().Since(Regulation::kMC) &&
                             e.move.hit > 1 && e.hit().shielded;
        e.shielded =
            lingers || (covers(e.target, e.move) && !e.on_substitute());
        if (e.shielded) e.value = 0;
      }));
}

bool Disguised(const Battler& mon) {
  return OneOf(mon.species, {Species::kMimikyu, Species::kMimikyuTotem}) &&
         !mon.transformed();
}

void RestoreIceFace(Turn& turn, Battler& self) {
  if (self.species == Species::kEiscueNoice && self.has_hp() &&
      turn.InSnowOrHail()) {
    turn.ChangeForme(self, Species::kEiscue, FormeChange::kLastingSameAbility);
  }
}

void DefineShells(RulesBuilder& rules) {
  // This comes first, as the shell ends the event.
  rules.Define(kDisguise, On([](TakeDamage& e, Battler& self) {
    if (Disguised(self)) UndoDoubling(e);
  })
                              .At(DamageOrder::kAbsorb)
                              .Until(7));
  DefineShell(rules, kDisguise,
      [](const Battler& mon, const ActiveMove&) { return Disguised(mon); });
  rules.Define(kDisguise, On([](Update& e, Battler& self) {
    if (std::exchange(self.ability_memory, 0) == 0 || !Disguised(self)) return;
    e.turn.ChangeForme(self,
        self.species == Species::kMimikyu ? Species::kMimikyuBusted
                                          : Species::kMimikyuBustedTotem,
        FormeChange::kLastingSameAbility);
    if (e.turn.generation() <= 8) self.marks.Add(Mark::kRevertsOnFaint);
    if (e.turn.generation() >= 8) e.turn.Hurt(self, self.Part(8), &self);
  }));
  DefineShell(rules, kIceFace, [](const Battler& mon, const ActiveMove& move) {
    return mon.species == Species::kEiscue && move.physical();
  });
  OnEntry(rules, kIceFace, RestoreIceFace, SwitchInOrder::kAfterField);
  rules.Define(kIceFace, On([](Update& e, Battler& self) {
    if (std::exchange(self.ability_memory, 0) != 0 &&
        self.species == Species::kEiscue) {
      e.turn.ChangeForme(
          self, Species::kEiscueNoice, FormeChange::kLastingSameAbility);
    }
  }),
      On([](WeatherChange& e, Battler& self) {
        if (!e.turn.rules()[e.cause].traits.Has(Trait::kSuppressesWeather))
          RestoreIceFace(e.turn, self);
      }));
}

void DefineBattleBond(RulesBuilder& rules) {
  rules.Define(kBattleBond,
      On(kUser,
          [](KnockOut& e, Battler& self) {
            if (self.species != Species::kGreninjaBond || !self.has_hp() ||
                self.transformed() || self.Is(Mark::kUsedBattleBond)) {
              return;
            }
            if (e.turn.state().sides[1 - self.side()].standing == 0) return;
            self.marks.Add(Mark::kUsedBattleBond);
            if (e.turn.generation() <= 8)
              return BecomeUntilFainted(e.turn, self, Species::kGreninjaAsh);
            e.turn.Boost(self, {.atk = 1, .spa = 1, .spe = 1});
          }),
      On(kUser, [](ModifyMove& e, Battler& self) {
        if (e.move.id == Move::kWaterShuriken &&
            self.species == Species::kGreninjaAsh && !self.transformed()) {
          e.move.min_hits = e.move.max_hits = 3;
        }
      }));
  rules.Define(Move::kWaterShuriken, On([](StartingPower& e) {
    if (e.user.species == Species::kGreninjaAsh && !e.user.transformed() &&
        e.battle.Has(e.user, kBattleBond)) {
      e.value += 5;
    }
  }));
}

void DefineGulpMissile(RulesBuilder& rules) {
  rules.Define(kGulpMissile,
      On(kUser,
          [](Intercept& e, Battler& self) {
            if (e.move.id == Move::kSurf) CatchPrey(e.turn, self);
          }),
      On([](DamagingHit& e, Battler& self) {
        if (!e.user.has_hp() || !e.user.on_field() || e.turn.OutOfReach(self) ||
            !OneOf(self.species,
                {Species::kCramorantGulping, Species::kCramorantGorging})) {
          return;
        }
        e.turn.Hurt(e.user, e.user.Part(4), &self);
        if (self.species == Species::kCramorantGulping) {
          e.turn.Boost(e.user, {.def = -1}, &self);
        } else {
          e.turn.Inflict(e.user, Status::kParalysis, &self);
        }
        e.turn.ChangeForme(self, Species::kCramorant);
      }));
}

template <typename E>
void TakeStance(E& e) {
  if (!IsOwn(e.turn, e.user, Species::kAegislash)) return;
  if (e.move.id == Move::kKingsShield)
    Become(e.turn, e.user, Species::kAegislash);
  if (!e.move.is_status()) Become(e.turn, e.user, Species::kAegislashBlade);
}

bool HasTeraForme(const Position& battle, Species species) {
  return OneOf(battle.dex()[species].base_species,
      {Species::kOgerpon, Species::kTerapagos});
}

void DefineIllusion(RulesBuilder& rules) {
  rules.Define(kIllusion, On([](Entering& e, Battler& self) {
    const Side& side = e.turn.side(self);
    int last = side.size - 1;
    while (last > self.position() && side.at(last).fainted()) --last;
    if (last > self.position() &&
        !(self.Is(Mark::kTerastallized) &&
            HasTeraForme(e.turn, side.at(last).species))) {
      self.illusion = side.at(last).id;
    }
  }),
      On([](DamagingHit& e, Battler& self) { e.turn.BreakIllusion(self); }),
      On([](End& e, Battler& self) { e.turn.BreakIllusion(self); }),
      On([](Terastallize& e, Battler& self) {
        if (self.illusion != MonId::kNone &&
            HasTeraForme(e.turn, e.turn.StandIn(self.illusion).species)) {
          e.turn.BreakIllusion(self);
        }
      }));
}

}  // namespace

void DefineFormes(RulesBuilder& rules) {
  DefineHpFormes(rules);
  DefineWeatherFormes(rules);
  DefineShells(rules);
  DefineBattleBond(rules);
  DefineGulpMissile(rules);
  DefineIllusion(rules);
  rules.Define(kStanceChange,
      On(kUser, [](ModifyMove& e) { TakeStance(e); })
          .At(Order::kEarly)
          .Since(7),
      On(kUser, [](BeforeMove& e) { TakeStance(e); })
          .At(BeforeMoveOrder::kRecharge)
          .Until(6));
  rules.Define(kHungerSwitch, On([](EndOfTurn& e, Battler& self) {
    if (e.turn.dex()[self.species].base_species != Species::kMorpeko ||
        self.Is(Mark::kTerastallized)) {
      return;
    }
    e.turn.ChangeForme(self, self.species == Species::kMorpeko
                                 ? Species::kMorpekoHangry
                                 : Species::kMorpeko);
  }).At(EndOfTurnOrder::kFormes));
  rules.Define(kZeroToHero, On([](SwitchOut& e, Battler& self) {
    if (self.base_species == Species::kPalafin) {
      e.turn.ChangeForme(self, Species::kPalafinHero, FormeChange::kLasting);
    }
  }));
  rules.Define(Move::kRelicSong, On([](AfterAttack& e) {
    if (IsOwn(e.turn, e.user, Species::kMeloetta)) {
      e.turn.ChangeForme(e.user, e.user.species == Species::kMeloetta
                                     ? Species::kMeloettaPirouette
                                     : Species::kMeloetta);
    }
  }));
}

}  // namespace pokeround::internal
