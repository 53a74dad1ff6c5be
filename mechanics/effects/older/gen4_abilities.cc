// How Gen 4's abilities differ from Gen 5's.

#include "mechanics/effects/older_games.h"

namespace pokeround::internal {
namespace {

using enum Ability;

Part ScalesAccuracy(Weather weather) {
  return On([=](Accuracy& e) {
    e.ScaleIf(e.battle.weather() == weather, 3276);
  }).At(Order::kEarlier);
}

void DefineOffense(RulesBuilder& rules) {
  for (const auto& [ability, type] :
      {std::pair(kBlaze, Type::kFire), {kOvergrow, Type::kGrass},
          {kSwarm, Type::kBug}, {kTorrent, Type::kWater}}) {
    rules.Remove(ability).Define(ability, On(kUser, [type](Power& e) {
      e.ScaleIf(
          e.move.type == type && e.battle.HpAtMost(e.user, 1, 3), kHalfMore);
    }).At(PowerOrder::kSport));
  }
  for (const auto& [ability, partner] :
      {std::pair(kPlus, kMinus), std::pair(kMinus, kPlus)}) {
    rules.Redefine(ability, On(kUser, [partner](Attack& e) {
      const auto pairs = [&](const Battler* mon) {
        return e.battle.Has(*mon, partner) &&
               (e.battle.generation() == 3 || mon->AlliedTo(e.user));
      };
      e.ScaleIf(
          e.move.special() && std::ranges::any_of(e.battle.OnField(), pairs),
          kHalfMore);
    }));
  }
  rules.Redefine(kCompoundEyes,
      On(kUser, [](Accuracy& e) { e.Scale(5324); }).At(Order::kEarliest));
  rules.Redefine(kHustle, On(kUser, [](Accuracy& e) {
    e.ScaleIf(e.move.physical(), 3276);
  }).At(Order::kEarly));
  rules.Redefine(kFlowerGift,
      On(kUsersSide,
          [](Attack& e) {
            e.ScaleIf(e.move.physical() && e.battle.InSun(e.user), kHalfMore);
          })
          .At(StatOrder::kFlowerGift),
      On(kTargetsSide, [](Defense& e) {
        e.ScaleIf(e.stat == Stat::kSpd && e.battle.InSun(e.target), kHalfMore);
      }).At(StatOrder::kFlowerGift));
  rules.Remove(kStench).Define(kStench);
}

void DefineDefense(RulesBuilder& rules) {
  rules.Remove(kThickFat).Define(kThickFat, On([](Power& e) {
    e.ScaleIf(OneOf(e.move.type, {Type::kFire, Type::kIce}), kHalf);
  }).At(PowerOrder::kSport));
  rules.Redefine(kSandVeil, ScalesAccuracy(Weather::kSand));
  rules.Redefine(kSnowCloak, ScalesAccuracy(Weather::kHail));
  rules.Reorder(kTangledFeet, Hook::kAccuracy, 0);
  Forget(rules, {kLightningRod, kStormDrain}, Hook::kTryHit);
  rules.Remove(kSturdy, Hook::kTakeDamage);
  rules.Redefine(kFlashFire, On([](TryHit& e) {
    const bool futile_wisp = e.turn.generation() == 3 &&
                             e.move.id == Move::kWillOWisp &&
                             (e.turn.HasType(e.target, Type::kFire) ||
                                 e.target.status != Status::kNone ||
                                 e.target.Has(Volatile::kSubstitute));
    if (e.on_self() || e.move.type != Type::kFire ||
        e.target.status == Status::kFreeze || futile_wisp) {
      return;
    }
    e.turn.Add(e.target, Volatile::kFlashFire);
    BeImmune(e);
  }));
  rules.Remove(Volatile::kFlashFire, Hook::kAttack)
      .Define(Volatile::kFlashFire, On(kUser, [](ScreenedDamage& e) {
        e.ScaleIf(e.move.type == Type::kFire, kHalfMore);
      }));
  // Fire Fang slips past it, by a fault of the game.
  rules.Redefine(kWonderGuard, On([](TryHit& e) {
    if (e.on_self() || e.move.is_status() || e.move.type == Type::kTypeless ||
        e.move.id == Move::kFireFang) {
      return;
    }
    if (TypeEffectiveness(e.turn, e.user, e.target, e.move).effectiveness <=
            0 ||
        ImmuneToMove(e.turn, e.target, e.move)) {
      BeImmune(e);
    }
  }));
  rules.Redefine(kLeafGuard, On([](TryStatus& e) {
    e.FailIf(e.cause != Move::kRest && e.turn.InSun(e.target));
  }));
}

void DefineAnswers(RulesBuilder& rules) {
  DefineContactAnswers(rules, {3, 10}, {3, 10});
  rules.Redefine(kRoughSkin,
      AnswersHarm(1, 1, HurtsAttacker(rules.generation() == 4 ? 8 : 16))
          .At(Order::kEarlier));
  rules.Define(kAngerPoint, On([](SubstituteHit& e, Battler& self) {
    if (e.hit().critical) e.turn.Boost(self, {.atk = 12});
  }));
  rules.Remove(kColorChange).Define(kColorChange, On([](DamagingHit& e) {
    if (e.harmed() && e.target.has_hp() && e.move.type != Type::kTypeless &&
        !e.turn.HasType(e.target, e.move.type)) {
      e.turn.SetTypes(e.target, e.move.type);
    }
  }));
  rules.Redefine(kSynchronize, On([](AfterStatus& e, Battler& self) {
    if (e.by_other() && e.cause != SideCondition::kToxicSpikes &&
        !OneOf(e.what, {Status::kSleep, Status::kFreeze})) {
      e.turn.Inflict(*e.source,
          e.what == Status::kToxic ? Status::kPoison : e.what, &self);
    }
  }));
}

// Its memory says that it still looks for an ability.
void Trace(Turn& turn, Battler& self) {
  const Battlers foes = turn.FoesOf(self);
  if (self.ability_memory == 0 || foes.empty()) return;
  const Ability ability = foes[turn.Pick(foes.size())]->ability;
  if (turn.generation() == 3 || !turn.dex()[ability].Has(kNoTrace))
    turn.SetAbility(self, ability);
}

void DefineEntry(RulesBuilder& rules) {
  const auto on_entry = [&](Ability ability, auto act) {
    rules.Remove(ability, Hook::kStart).Remove(ability, Hook::kSwitchIn);
    OnEntry(rules, ability, act);
  };
  for (const Ability ability : {kAirLock, kCloudNine}) {
    on_entry(ability,
        [](Turn& turn, Battler& self) { turn.SetAbilityEnding(self, false); });
  }
  on_entry(kDownload, [](Turn& turn, Battler& self) {
    int defense = 0, special = 0;
    for (const Battler* foe : turn.FoesOf(self)) {
      if (foe->Has(Volatile::kSubstitute)) continue;
      defense += StagedStat(turn, *foe, Stat::kDef);
      special += StagedStat(turn, *foe, Stat::kSpd);
    }
    if (special != 0)
      turn.Boost(
          self, OneStat(defense >= special ? Stat::kSpa : Stat::kAtk, 1));
  });
  on_entry(kIntimidate, [](Turn& turn, Battler& self) {
    Battlers foes = turn.FoesOf(self);
    foes.KeepIf([&](const Battler* foe) {
      return !foe->Has(Volatile::kSubstitute) &&
             !MarksOf(turn, *foe).Has(SeatMark::kBrokenSubstitute);
    });
    if (!foes.empty()) turn.Announce(self);
    for (Battler* foe : foes) turn.Boost(*foe, {.atk = -1}, &self);
  });
  on_entry(kTrace, [](Turn& turn, Battler& self) {
    self.ability_memory = 1;
    Trace(turn, self);
  });
  rules.Remove(kTrace, Hook::kUpdate)
      .Define(kTrace, Does<Update>(kTarget, Trace).Since(4));
}

// Its forme follows its plate, and Multitype holds on to any item.
void DefineArceus(RulesBuilder& rules) {
  rules.Define(kMultitype, On([](KeepItem& e) { e.Fail(); }));
  for (int i = 1; i < kCapacityOf<Species>; ++i) {
    const auto species = static_cast<Species>(i);
    if (rules.dex()[species].base_species == Species::kArceus)
      rules.Remove(species, Hook::kEntering);
  }
  rules.Define(kMultitype, On([](SwitchIn& e, Battler& self) {
    if (e.turn.Family(self) != Species::kArceus) return;
    const ItemData& item = e.turn.dex()[self.item];
    const Species forme =
        item.plate_type != Type::kNone ? item.forced_forme : Species::kArceus;
    if (self.species != forme) e.turn.ChangeForme(self, forme);
  }));
}

}  // namespace

void DefineContactAnswers(RulesBuilder& rules, Fraction usual, Fraction spore) {
  for (const auto& [ability, status] : {std::pair(kFlameBody, Status::kBurn),
           {kPoisonPoint, Status::kPoison}, {kStatic, Status::kParalysis}}) {
    rules.Redefine(
        ability, AnswersHarm(usual.num, usual.den, InflictsOnAttacker(status)));
  }
  rules.Redefine(
      kCuteCharm, AnswersHarm(usual.num, usual.den, [](DamagingHit& e) {
        e.turn.Add(e.user, Volatile::kAttract, &e.target);
      }));
  rules.Redefine(
      kEffectSpore, AnswersHarm(spore.num, spore.den, [](DamagingHit& e) {
        constexpr std::array kStatuses = {
            Status::kSleep, Status::kParalysis, Status::kPoison};
        e.turn.Inflict(
            e.user, kStatuses[e.turn.Pick(kStatuses.size())], &e.target);
      }));
}

void DefineGen4Abilities(RulesBuilder& rules) {
  DefineOffense(rules);
  DefineDefense(rules);
  DefineAnswers(rules);
  DefineEntry(rules);
  DefineArceus(rules);
  rules.Remove(kHydration)
      .Define(kHydration, On([](WeatherTick& e, Battler& self) {
        if (e.turn.InRain(self)) e.turn.Cure(self);
      }));
  rules.Remove(kPickup).Define(kPickup);
  rules.Remove(kSimple).Define(kSimple, Trait::kFeelsStagesTwice);
  rules.Redefine(
      kStall, On([](Bracket& e) { e.value = std::min(e.value, -1); }));
  rules.Redefine(kStickyHold, On([](KeepItem& e, const Battler& self) {
    e.FailIf(&e.user != &self || (e.battle.move() != nullptr &&
                                     e.battle.move()->id == Move::kKnockOff));
  }));
  rules.Redefine(kTruant,
      On(kUser,
          [](BeforeMove& e, Battler& self) {
            if (self.Has(Volatile::kTruant)) CannotMove(e);
          })
          .At(BeforeMoveOrder::kTruant),
      On([](EndOfTurn& e, Battler& self) {
        if (!e.turn.Remove(self, Volatile::kTruant))
          e.turn.Add(self, Volatile::kTruant);
      }));
  rules.Remove(kAirLock, Trait::kAnnounced)
      .Remove(kCloudNine, Trait::kAnnounced);
}

}  // namespace pokeround::internal
