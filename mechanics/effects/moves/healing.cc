// Moves that restore HP or cure.

#include <algorithm>
#include <bit>
#include <utility>

#include "mechanics/effects/shapes.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

constexpr int kTwoThirds = 2732;

// From Gen 8, having nothing to heal does not count as a failure.
void Restore(Apply& e, int amount) {
  if (amount == 0 || e.turn.Heal(e.target, amount, &e.user) == 0)
    e.Conclude(e.turn.generation() >= 8 ? Outcome::kBlocked : Outcome::kFailed);
}

int HalfRoundedUp(const Battler& mon) { return (mon.stats[Stat::kHp] + 1) / 2; }

template <typename Deaf>
Part CuresParty(Deaf deaf) {
  return On([=](Apply& e) {
    Side& side = e.turn.side(e.user);
    bool cured = false;
    for (int i = 0; i < side.size; ++i) {
      const Battler* out = e.turn.Find(side.at(i).id);
      if (out == nullptr || e.turn.MoveIgnoresAbilityOf(*out) || !deaf(e, *out))
        cured |= e.turn.Cure(side.at(i));
    }
    e.FailIf(!cured);
  });
}

void DefineCures(RulesBuilder& rules) {
  rules.Define(kHealBell, CuresParty([](Apply& e, const Battler& mon) {
    return (&mon != &e.user || e.turn.generation() <= 7) &&
           (e.turn.Has(mon, Ability::kSoundproof) ||
               e.turn.Has(mon, Ability::kGoodAsGold));
  }));
  rules.Define(kAromatherapy, CuresParty([](Apply& e, const Battler& mon) {
    return &mon != &e.user &&
           (e.turn.Has(mon, Ability::kSapSipper) ||
               e.turn.Has(mon, Ability::kGoodAsGold) ||
               (mon.Has(Volatile::kSubstitute) && !e.move.infiltrates));
  }));
  rules.Define(kRefresh, On([](Apply& e) {
    e.FailIf(OneOf(e.target.status, {Status::kSleep, Status::kFreeze}) ||
             !e.turn.Cure(e.target));
  }));
  rules.Define({kJungleHealing, kLunarBlessing}, On([](Apply& e) {
    const bool healed =
        e.turn.Heal(e.target, Modify(e.target.max_hp, kQuarter), &e.user) != 0;
    e.FailIf(!e.turn.Cure(e.target) && !healed);
  }));
  rules.Define(kTakeHeart, On([](Apply& e) {
    const bool raised = e.turn.Boost(e.target, {.spa = 1, .spd = 1});
    e.FailIf(!e.turn.Cure(e.target) && !raised);
  }));
  rules.Define(kPurify, On([](Apply& e) {
    if (!e.turn.Cure(e.target)) {
      return e.Conclude(
          e.turn.generation() >= 8 ? Outcome::kBlocked : Outcome::kFailed);
    }
    e.turn.Heal(e.user, (e.user.max_hp + 1) / 2, &e.user);
  }));
  rules.Define(Volatile::kSparklingAria);
  rules.Define(kSparklingAria, On([](AfterMove& e) {
    const bool sung = !e.user.fainted() && !e.move.sheer_force;
    for (Battler* mon : e.turn.Actives()) {
      const bool soaked = e.turn.Erase(*mon, Volatile::kSparklingAria) ||
                          std::popcount(e.move.hit_seats) > 1;
      if (sung && soaked && (e.move.hit_seats >> mon->seat & 1) != 0 &&
          mon->status == Status::kBurn) {
        e.turn.Cure(*mon);
      }
    }
  }));
}

// Until Gen 7 it is spent on whoever comes in; later it waits for one who needs
// it.
void GrantWish(Turn& turn, Battler& mon, SlotCondition wish) {
  const bool restores_pp = wish == SlotCondition::kLunarDance;
  const bool lacks_pp = std::ranges::any_of(
      mon.moves, [](const MoveSlot& slot) { return slot.pp < slot.max_pp; });
  if (!mon.has_hp() ||
      (turn.generation() >= 8 && turn.FullHp(mon) &&
          mon.status == Status::kNone && !(restores_pp && lacks_pp))) {
    return;
  }
  turn.SetHp(mon, mon.max_hp);
  turn.Cure(mon);
  for (MoveSlot& slot : mon.moves)
    slot.pp = restores_pp ? slot.max_pp : slot.pp;
  turn.Remove(mon, wish);
}

void DefineWishes(RulesBuilder& rules) {
  rules.Define({kHealingWish, kLunarDance},
      On([](CheckHit& e) { e.FailIf(!e.turn.CanSwitch(e.user)); }));
  for (SlotCondition wish :
      {SlotCondition::kHealingWish, SlotCondition::kLunarDance}) {
    rules.Define(wish, Lasts(2).Until(7),
        On([=](SwitchIn& e, Battler& self) { GrantWish(e.turn, self, wish); }),
        On([=](Swapped& e, Battler& self) {
          GrantWish(e.turn, self, wish);
        }).Since(8));
  }
  rules.Define(
      SlotCondition::kHealReplacement, On([](SwitchIn& e, Battler& self) {
        if (!self.has_hp()) return;
        e.turn.SetHp(self, self.max_hp);
        e.turn.Remove(self, SlotCondition::kHealReplacement);
      }));
  rules.Define(SlotCondition::kWish, Lasts(2, EndOfTurnOrder::kWish),
      On([](Start& e, Battler& self) {
        Slot& slot = e.turn.slot(self);
        slot.wish_hp = e.source->max_hp / 2;
        // From Gen 8 the turn counter is a byte, and has no later
        // value than this.
        if (e.turn.generation() >= 8 && e.turn.state().turn % 256 == 0)
          slot.conditions[SlotCondition::kWish] = 0;
      }),
      On([](End& e, Battler& self) {
        e.turn.Heal(self, std::exchange(e.turn.slot(self).wish_hp, 0), &self);
      }));
  rules.Define(kRevivalBlessing, On([](CheckHit& e) {
    e.FailIf(e.turn.side(e.user).standing == e.turn.side(e.user).size);
  }));
  rules.Define(SlotCondition::kRevivalBlessing, Lasts(1));
}

void RestoreOther(Apply& e, int amount) {
  Restore(e, amount);
  NoteStaleness(e.turn.rules(), e.target, Mark::kStaleByFoe,
      e.ok() && !e.user.AlliedTo(e.target));
}

}  // namespace

void DefineHealingMoves(RulesBuilder& rules) {
  DefineCures(rules);
  DefineWishes(rules);
  rules.Define({kMoonlight, kMorningSun, kSynthesis}, On([](Apply& e) {
    const bool clear = OneOf(
        e.turn.WeatherFor(e.target), {Weather::kNone, Weather::kStrongWinds});
    Restore(e, Modify(e.target.max_hp, e.turn.InSun(e.target) ? kTwoThirds
                                       : clear                ? kHalf
                                                              : kQuarter));
  }));
  rules.Define(kShoreUp, On([](Apply& e) {
    Restore(e, Modify(e.target.max_hp,
                   e.turn.weather() == Weather::kSand ? kTwoThirds : kHalf));
  }));
  rules.Define(kHealPulse, On([](Apply& e) {
    RestoreOther(e, e.turn.Has(e.user, Ability::kMegaLauncher)
                        ? Modify(e.target.stats[Stat::kHp], kThreeQuarters)
                        : HalfRoundedUp(e.target));
  }));
  rules.Define(kFloralHealing, On([](Apply& e) {
    RestoreOther(e, e.turn.terrain() == Terrain::kGrassy
                        ? Modify(e.target.stats[Stat::kHp], kTwoThirds)
                        : HalfRoundedUp(e.target));
  }));
  rules.Define(kPollenPuff, On([](OfferedTarget& e, const Battler& self) {
    if (self.Has(Volatile::kHealBlock)) e.value = MoveTarget::kAdjacentFoe;
  }),
      On([](TryMove& e) {
        e.FailIf(e.user.AlliedTo(e.target) && e.user.Has(Volatile::kHealBlock));
      }),
      On([](CheckHit& e) {
        if (!e.user.AlliedTo(e.target)) return;
        e.move.power = 0;
        e.move.infiltrates = true;
      }),
      On([](Apply& e) {
        if (e.user.AlliedTo(e.target))
          Restore(e, e.target.stats[Stat::kHp] / 2);
      }));
  rules.Define(kSwallow, On([](Try& e) {
    e.FailIf(!e.user.Has(Volatile::kStockpile) &&
             e.move.origin != Volatile::kSnatch);
  }),
      On([](Apply& e) {
        Restore(e, Modify(e.user.max_hp,
                       kQuarter << (std::max(1, e.user.volatiles.count(
                                                    Volatile::kStockpile) %
                                                    4) -
                                    1)));
        e.turn.Remove(e.user, Volatile::kStockpile);
      }));
  rules.Define(kRest, On([](Try& e) {
    e.FailIf(e.turn.Asleep(e.user) || e.turn.FullHp(e.user) ||
             e.turn.Has(e.user, Ability::kInsomnia) ||
             e.turn.Has(e.user, Ability::kVitalSpirit));
  }),
      On([](Apply& e) {
        if (!e.turn.ForceStatus(e.target, Status::kSleep, &e.user))
          return e.Fail();
        if (e.target.status == Status::kSleep) e.target.status_count = 3;
        e.turn.Heal(e.target, e.target.max_hp, &e.user);
      }));
  rules.Define(Volatile::kRoost, Lasts(1, EndOfTurnOrder::kRoost),
      On([](Start& e, Battler& self) {
        e.FailIf(self.Is(Mark::kTerastallized));
      }));
  rules.Define(
      Volatile::kAquaRing, HealsEachTurn(16, EndOfTurnOrder::kAquaRing));
  rules.Define(kStrengthSap, On([](Apply& e) {
    if (e.target.boosts.atk == -6) return e.Fail();
    const int attack = StagedStat(e.turn, e.target, Stat::kAtk);
    const bool lowered = e.turn.Boost(e.target, {.atk = -1}, &e.user);
    e.FailIf(e.turn.Heal(e.user, attack, &e.target) == 0 && !lowered);
  }));
}

}  // namespace pokeround::internal
