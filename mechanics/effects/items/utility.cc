// Items that protect, heal, or wait for their moment.

#include <algorithm>

#include "mechanics/effects/shapes.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Item;

Part UsedWhenHitBy(Type type) {
  return Answers(
      {.types = {type}}, [](DamagingHit& e) { e.turn.UseItem(e.target); });
}

void DefineSeed(RulesBuilder& rules, Item seed, Terrain terrain) {
  const auto sprout = [=](Turn& turn, Battler& self) {
    if (turn.terrain() == terrain && turn.ItemWorks(self)) turn.UseItem(self);
  };
  OnEntry(rules, seed, sprout, SwitchInOrder::kItemsAndFormes);
  rules.Define(
      seed, On([=](TerrainChange& e, Battler& self) { sprout(e.turn, self); }));
}

void CallRoomService(Turn& turn, Battler& self) {
  if (turn.Has(FieldCondition::kTrickRoom) && turn.ItemWorks(self))
    turn.UseItem(self);
}

// The dex has the stages that these raise.
void DefineSingleUseBoosts(RulesBuilder& rules) {
  rules.Define({kAbsorbBulb, kLuminousMoss}, UsedWhenHitBy(Type::kWater));
  rules.Define(kCellBattery, UsedWhenHitBy(Type::kElectric));
  rules.Define(kSnowball, UsedWhenHitBy(Type::kIce));
  rules.Define(kWeaknessPolicy, On([](DamagingHit& e, Battler& self) {
    if (e.hit().effectiveness > 0) e.turn.UseItem(self);
  }));
  rules.Define(kThroatSpray, On(kUser, [](AfterAttack& e, Battler& self) {
    if (e.move.Has(kSound)) e.turn.UseItem(self);
  }));
  rules.Define(kBlunderPolicy, On(kUser, [](Missed& e, Battler& self) {
    if (!e.move.Has(kOneHitKo) && e.turn.UseItem(self))
      e.turn.Boost(self, {.spe = 2});
  }));
  rules.Define(kAdrenalineOrb, On([](AfterBoost& e, Battler& self) {
    if (e.cause == Ability::kIntimidate && self.boosts.spe != 6 &&
        (e.what.atk != 0 || e.prevented.Has(Stat::kAtk))) {
      e.turn.UseItem(self);
    }
  }));
  DefineSeed(rules, kElectricSeed, Terrain::kElectric);
  DefineSeed(rules, kGrassySeed, Terrain::kGrassy);
  DefineSeed(rules, kMistySeed, Terrain::kMisty);
  DefineSeed(rules, kPsychicSeed, Terrain::kPsychic);
  OnEntry(rules, kRoomService, CallRoomService, SwitchInOrder::kItemsAndFormes);
  rules.Define(
      kRoomService, On(kAnyone, [](FieldConditionStart& e, Battler& self) {
        CallRoomService(e.turn, self);
      }));
}

bool HasLoweredStage(const Battler& mon) {
  return Raised(mon.boosts) != mon.boosts;
}

void UseWhiteHerb(Turn& turn, Battler& self) {
  if (!HasLoweredStage(self) || !self.has_hp() || self.item != kWhiteHerb)
    return;
  turn.SetBoosts(self, Raised(self.boosts));
  turn.UseItem(self);
}

constexpr VolatileSet kMental = {Volatile::kAttract, Volatile::kDisable,
    Volatile::kEncore, Volatile::kHealBlock, Volatile::kTaunt,
    Volatile::kTorment};

void ClearMind(Turn& turn, Battler& mon) {
  kMental.ForEach([&](Volatile id) { turn.Remove(mon, id); });
}

void DefineHerbs(RulesBuilder& rules) {
  // Under Regulation M-B its use after a move is an action of its own.
  const bool queued = rules.dex().game == Game::kChampions &&
                      rules.dex().regulation < Regulation::kMC;
  Define(rules,
      Errand{.id = kWhiteHerb,
          .after_switch = SwitchInOrder::kAfterField,
          .after_move = !queued},
      UseWhiteHerb);
  if (queued) {
    rules.Define(kWhiteHerb, On(kAnyone, [](AfterMove& e, Battler& self) {
      if (HasLoweredStage(self)) e.turn.ScheduleItemCheck(self);
    }));
  }
  rules.Define(kWhiteHerb, Does<Start>(kTarget, UseWhiteHerb),
      Does<ItemCheck>(kTarget, UseWhiteHerb).InChampions(), On([](Flung& e) {
        e.turn.SetBoosts(e.target, Raised(e.target.boosts));
      }));
  rules.Define(kMentalHerb, On([](Flung& e) { ClearMind(e.turn, e.target); }),
      On([](Update& e, Battler& self) {
        if (self.volatiles.set().HasAny(kMental) && e.turn.UseItem(self))
          ClearMind(e.turn, self);
      }));
}

bool Eject(Turn& turn, Battler& self) {
  const bool taken = std::ranges::any_of(turn.Actives(),
      [](const Battler* mon) { return mon->exit == Exit::kForced; });
  if (taken || !self.has_hp() || !turn.CanSwitch(self) ||
      self.Has(Volatile::kCommanding) || self.Has(Volatile::kCommanded)) {
    return false;
  }
  self.exit = Exit::kForced;
  return turn.UseItem(self);
}

// Its memory says that a stage has been lowered.
void OpenEjectPack(Turn& turn, Battler& self) {
  if (self.item_memory != 0 && self.item == kEjectPack) Eject(turn, self);
}

void DefineSwitchingItems(RulesBuilder& rules) {
  rules.Define(kEjectButton, On([](AfterHits& e, Battler& self) {
    const bool busy = self.Is(Flag::kBeingDragged) ||
                      self.Is(Flag::kBeingRecalled) || e.turn.HeldAloft(self);
    if (!e.on_self() && !e.move.is_status() && !e.move.Has(kFutureMove) &&
        !busy && Eject(e.turn, self) &&
        !e.turn.rules().Since(Regulation::kMC)) {
      e.user.exit = Exit::kNone;
    }
  }).At(Order::kEarlier));
  rules.Define(kEjectPack, On([](AfterBoost& e, Battler& self) {
    const bool parting =
        e.turn.move() != nullptr && e.turn.move()->id == Move::kPartingShot;
    self.item_memory |= !parting && Raised(e.what) != e.what;
  }));
  Define(rules, Errand{kEjectPack, SwitchInOrder::kEjectPack}, OpenEjectPack);
  rules.Define(kRedCard, On([](AfterHits& e, Battler& self) {
    Battler& user = e.user;
    if (e.on_self() || e.move.is_status() || !user.has_hp() ||
        !user.on_field() || !e.turn.CanSwitch(user) ||
        user.Is(Flag::kBeingDragged) || self.Is(Flag::kBeingDragged)) {
      return;
    }
    if (e.turn.UseItem(self) && e.turn.Propose<DragOut>(user, &self))
      user.flags.Add(Flag::kBeingDragged);
  }));
  const Part slips_out =
      On([](Trap& e) { e.trapped = false; }).At(Order::kLate);
  rules.Define(kShedShell, slips_out);
  rules.Define(Ability::kRunAway, slips_out.Since(Regulation::kMC));
}

void DefineEndOfTurnItems(RulesBuilder& rules) {
  rules.Define(kLeftovers, HealsEachTurn(16, EndOfTurnOrder::kUpkeep));
  rules.Define(kBlackSludge, On([](EndOfTurn& e, Battler& self) {
    e.turn.HasType(self, Type::kPoison) ? e.turn.Heal(self, self.Part(16))
                                        : e.turn.Hurt(self, self.Part(8));
  }).At(EndOfTurnOrder::kUpkeep));
  rules.Define(kFlameOrb, On([](EndOfTurn& e, Battler& self) {
    e.turn.Inflict(self, Status::kBurn, &self);
  }).At(EndOfTurnOrder::kLateEffects));
  rules.Define(kToxicOrb, On([](EndOfTurn& e, Battler& self) {
    e.turn.Inflict(self, Status::kToxic, &self);
  }).At(EndOfTurnOrder::kLateEffects));
  rules.Define(kStickyBarb, HurtsEachTurn(8, EndOfTurnOrder::kLateEffects),
      On([](Struck& e, Battler& self) {
        if (!e.on_self() && e.user.item == kNone && Touches(e) &&
            e.turn.TakeItem(self, self) != kNone) {
          e.turn.GiveItem(e.user, kStickyBarb);
        }
      }));
}

void DefineProtectiveItems(RulesBuilder& rules) {
  rules.Define(kFocusSash, On([](TakeDamage& e, Battler& self) {
    if (e.turn.FullHp(self) && e.lethal_hit() && e.turn.UseItem(self))
      e.Endure();
  }).At(DamageOrder::kFocusItem));
  rules.Define(kFocusBand, On([](TakeDamage& e) {
    if (!e.lethal_hit() || !e.turn.Chance(1, 10)) return;
    e.turn.Mention(e.target);
    e.Endure();
  }).At(DamageOrder::kFocusItem));
  rules.Define(kAbilityShield, Trait::kShieldsAbility);
  rules.Define(kCovertCloak, Trait::kBlocksAddedEffects);
  rules.Define(kProtectivePads, Trait::kAvoidsContact);
  rules.Define(
      kClearAmulet, On([](TryBoost& e) { PreventDrops(e); }).At(Order::kEarly));
  rules.Define(
      kUtilityUmbrella, Trait::kSunAndRainProof, On([](End& e, Battler& self) {
        if (e.turn.InSun(self) || e.turn.InRain(self))
          e.turn.Propose<WeatherChange>(self, &self);
      }));
  rules.Define(kAirBalloon, Trait::kFloats, Trait::kAnnounced);
  OnAnyHit<DamagingHit>(
      rules, {kAirBalloon}, [](auto& e) { e.turn.SpendItem(e.target, false); });
  rules.Define(kMail, On([](BoundItem& e) {
    e.FailIf(e.battle.move() == nullptr ||
             !OneOf(e.battle.move()->id,
                 {Move::kKnockOff, Move::kThief, Move::kCovet}));
  }));
}

}  // namespace

void DefineUtilityItems(RulesBuilder& rules) {
  DefineSingleUseBoosts(rules);
  DefineHerbs(rules);
  DefineSwitchingItems(rules);
  DefineEndOfTurnItems(rules);
  DefineProtectiveItems(rules);
  rules.Define(
      kRockyHelmet, Answers(kTouch, HurtsAttacker(6)).At(Order::kEarly));
  rules.Define(
      kShellBell, Trait::kReadsHp, On(kUser, [](AfterAttack& e, Battler& self) {
        if (e.total_damage() != 0 && !self.Is(Flag::kBeingDragged))
          e.turn.Heal(self, e.total_damage() / 8);
      }).At(Order::kLate));
  rules.Define(kBigRoot, On([](TryHeal& e) {
    if (OneOf<Effect>(
            e.cause, {Rule::kDrain, Volatile::kLeechSeed, Volatile::kIngrain,
                         Volatile::kAquaRing, Move::kStrengthSap})) {
      e.Scale(5324);
    }
  }).At(Order::kEarly));
  rules.Define(kDestinyKnot, On([](Attracted& e, Battler& self) {
    if (e.by_other()) e.turn.Add(*e.source, Volatile::kAttract, &self);
  }));
  rules.Define(kRingTarget, On([](IgnoreImmunity& e) { e.value = true; }));
  rules.Define(kIronBall, Trait::kGrounded, On([](Effectiveness& e) {
    const bool already_down = e.target.Has(Volatile::kIngrain) ||
                              e.target.Has(Volatile::kSmackDown) ||
                              e.battle.Has(FieldCondition::kGravity);
    if (e.move.type != Type::kGround || already_down ||
        !e.battle.HasType(e.target, Type::kFlying)) {
      return;
    }
    e.value = 0;
    e.Settle();
  }));
}

}  // namespace pokeround::internal
