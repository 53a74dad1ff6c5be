#include "mechanics/effects/research.h"

#include <algorithm>
#include <cstdint>
#include <initializer_list>

#include "mechanics/effects/kit.h"

namespace pokeround {
namespace {

using enum Ability;
using internal::OneOf;

// Gives the links of one chain a fixed order, whatever their holders' Speeds.
class ChainOrder {
 public:
  ChainOrder(RulesBuilder& rules, Hook hook) : rules_(rules), hook_(hook) {}

  // These come next, and in any order among themselves.
  ChainOrder& Then(std::initializer_list<Effect> effects) {
    ++rank_;
    for (const Effect effect : effects) rules_.Reorder(effect, hook_, rank_);
    return *this;
  }

  // Likewise all moves or all items that have no place yet.
  template <typename Id>
  ChainOrder& ThenOther(std::initializer_list<Id> placed = {}) {
    ++rank_;
    for (int i = 1; i < kCountOf<Id>; ++i) {
      const auto id = static_cast<Id>(i);
      if (std::ranges::count(placed, id) == 0) rules_.Reorder(id, hook_, rank_);
    }
    return *this;
  }

  // A place for a handler that has yet to be defined.
  int TakeRank() { return ++rank_; }

 private:
  RulesBuilder& rules_;
  Hook hook_;
  int rank_ = INT8_MIN;
};

// With storage first and Technician next, Technician tests the starting power.
void OrderPowerChain(RulesBuilder& rules) {
  ChainOrder(rules, Hook::kPower)
      .Then({Volatile::kRolloutStorage})
      .Then({kTechnician})
      .Then({kRivalry})
      .Then({kAerilate, kGalvanize, kPixilate, kRefrigerate, kNormalize,
          kIronFist, kReckless})
      .Then({kBattery})
      .Then({kSheerForce, kSandForce, kAnalytic, kToughClaws, kPowerSpot,
          kPunkRock})
      .Then({kFairyAura, kDarkAura})
      .Then(
          {kFlareBoost, kToxicBoost, kSteelySpirit, kStrongJaw, kMegaLauncher})
      .Then({kHeatproof, kDrySkin})
      .ThenOther<Item>()
      .Then({Volatile::kGem})
      .Then({Move::kSolarBeam, Move::kSolarBlade})
      .Then({Volatile::kMeFirst})
      .Then({Move::kKnockOff})
      .Then({Volatile::kHelpingHand})
      .Then({Volatile::kCharge})
      .ThenOther({Move::kSolarBeam, Move::kSolarBlade, Move::kKnockOff})
      .Then({Terrain::kElectric, Terrain::kGrassy, Terrain::kMisty,
          Terrain::kPsychic})
      .Then({FieldCondition::kMudSport, FieldCondition::kWaterSport});
}

void OrderFinalChain(RulesBuilder& rules) {
  ChainOrder order(rules, Hook::kFinalDamage);
  order
      .Then({SideCondition::kReflect, SideCondition::kLightScreen,
          SideCondition::kAuroraVeil})
      .Then({kNeuroforce, kSniper, kTintedLens})
      .Then({kMultiscale, kShadowShield});
  rules.Remove(kFluffy, Hook::kFinalDamage)
      .Define(kFluffy, On([](FinalDamage& e) {
        e.ScaleIf(e.move.Has(kContact), kHalf);
      }).At(order.TakeRank()));
  order.Then({kFriendGuard})
      .Then({kSolidRock, kFilter, kPrismArmor, kIceScales})
      .Then({Volatile::kMetronome});
  rules.Define(kFluffy, On([](FinalDamage& e) {
    e.ScaleIf(e.move.type == Type::kFire, kDouble);
  }).At(order.TakeRank()));
  order.Then({kPunkRock})
      .Then({Item::kExpertBelt, Item::kLifeOrb})
      .ThenOther({Item::kExpertBelt, Item::kLifeOrb})  // The berries.
      .Then({Volatile::kMinimize, Volatile::kDig, Volatile::kDive,
          Volatile::kDynamax});
}

void MoveDoublings(RulesBuilder& rules) {
  rules.Remove(Move::kRisingVoltage, Hook::kStartingPower)
      .Define(Move::kRisingVoltage, On([](Power& e) {
        e.ScaleIf(e.battle.terrain() == Terrain::kElectric &&
                      e.battle.Grounded(e.target),
            kDouble);
      }));
  rules.Remove(Volatile::kFly, Hook::kFinalDamage)
      .Remove(Volatile::kBounce, Hook::kPower)
      .Define({Move::kGust, Move::kTwister}, On([](StartingPower& e) {
        e.DoubleIf(e.target.Has(Volatile::kFly) ||
                   e.target.Has(Volatile::kBounce) ||
                   e.battle.HeldAloft(e.target));
      }));
}

void SplitHelpingHands(RulesBuilder& rules) {
  rules.Remove(Volatile::kHelpingHand, Hook::kPower)
      .Define(Volatile::kHelpingHand, On(kUser, [](Power& e) {
        const int hands = e.user.volatiles.count(Volatile::kHelpingHand);
        for (int i = 0; i < hands; ++i) e.Scale(kHalfMore);
      }));
}

// The stored multiplier waits for a move that runs the formula. Gen 8 has it as
// Gen 7 does: a hit that a shell absorbs takes back its doubling.
void StoreRollout(RulesBuilder& rules) {
  rules.Define(Volatile::kRolloutStorage, Lasts(0));
  const auto undo_doubling = [](TakeDamage& e, Battler& self) {
    const bool intact =
        self.ability == kIceFace
            ? self.species == Species::kEiscue
            : OneOf(self.species, {Species::kMimikyu, Species::kMimikyuTotem});
    if (intact && !self.transformed()) internal::UndoDoubling(e);
  };
  rules.Define(
      {kDisguise, kIceFace}, On(undo_doubling).At(Order::kFirst).Since(8));
}

// Counter, Mirror Coat and Metal Burst take an ally's hit as they do a foe's.
void CounterAllies(RulesBuilder& rules) {
  rules.Define(Rule::kResearch, On([](DamagingHit& e) {
    Battler& victim = e.target;
    if (e.on_self() || !e.user.AlliedTo(victim) || !victim.on_field() ||
        e.user.seat >= kSeats) {
      return;
    }
    victim.flags.Add(Flag::kHitByFoeThisTurn);
    victim.foe_damage = e.damage();
    victim.last_attacker = e.user.id;
    victim.last_attacker_seat = e.user.seat;
    const Volatile waiting =
        e.move.physical() ? Volatile::kCounter : Volatile::kMirrorCoat;
    if (!victim.Has(waiting)) return;
    victim.volatiles.count(waiting) = 1 + e.user.seat;
    victim.volatiles.amount(waiting) = 2 * e.damage();
  }));
}

}  // namespace

void AddResearchRules(RulesBuilder& rules) {
  Settings& settings = rules.settings();
  settings.min_speed_chain = 410;
  settings.wraps_at_32_bits = rules.generation() == 7;
  settings.idle_steps_wrap = false;
  settings.power_wraps = true;
  settings.dynamax_hp_halves = true;

  StoreRollout(rules);
  MoveDoublings(rules);
  SplitHelpingHands(rules);
  CounterAllies(rules);
  // Last, so that they place the handlers above too.
  OrderPowerChain(rules);
  OrderFinalChain(rules);
}

}  // namespace pokeround
