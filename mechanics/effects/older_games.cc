// How the damage of Gens 5 and 6 differs from Gen 7's. Earlier games borrow
// only Speed and passive facts from these rules; see mechanics/early.

#include <initializer_list>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"
#include "mechanics/teams/hidden_power.h"

namespace pokeround::internal {
namespace {

using enum Ability;

void DefineSoulDew(RulesBuilder& rules) {
  const auto suits = [](const Position& battle, const Battler& mon) {
    return OneOf(battle.Family(mon), {Species::kLatias, Species::kLatios});
  };
  rules.Remove(Item::kSoulDew)
      .Define(Item::kSoulDew,
          On(kUser,
              [=](Attack& e) {
                e.ScaleIf(
                    e.move.special() && suits(e.battle, e.user), kHalfMore);
              })
              .At(StatOrder::kItem),
          On([=](Defense& e) {
            e.ScaleIf(
                e.stat == Stat::kSpd && suits(e.battle, e.target), kHalfMore);
          }).At(StatOrder::kItem));
}

void DefineGen6(RulesBuilder& rules) {
  for (const Ability ability : {kAerilate, kPixilate, kRefrigerate, kNormalize})
    rules.Remove(ability, Hook::kPower);
  rules.Define({kAerilate, kPixilate, kRefrigerate}, On(kUser, [](Power& e) {
    e.ScaleIf(e.move.retyped_by == e.user.ability, kThirdMore);
  }));
  rules.Remove(kGaleWings).Define(kGaleWings, On([](Priority& e) {
    e.value += e.move.type == Type::kFlying;
  }));
  rules.Remove(Move::kSheerCold, Hook::kMayAffect)
      .Define(Move::kSheerCold, On([](MayAffect& e) {
        e.FailIf(e.user.level() < e.target.level());
      }));
  DefineSoulDew(rules);
}

void DefineGen5(RulesBuilder& rules) {
  rules.Remove(Move::kKnockOff, Hook::kPower);
  rules.Remove(Volatile::kGem, Hook::kPower)
      .Define(Volatile::kGem, On(kUser, [](Power& e) { e.Scale(kHalfMore); }));
  rules.Define(Move::kHiddenPower, On([](StartingPower& e) {
    e.value = HiddenPowerStrength(e.battle.dex(), e.user.training.ivs);
  }));
  for (const auto& [screen, category] :
      {std::pair(SideCondition::kReflect, Category::kPhysical),
          std::pair(SideCondition::kLightScreen, Category::kSpecial)}) {
    rules.Remove(screen, Hook::kFinalDamage)
        .Define(screen, On([category](FinalDamage& e) {
          e.ScaleIf(e.move.category == category && !e.hit().critical &&
                        !e.move.infiltrates,
              e.battle.doubles() ? 2703 : kHalf);
        }));
  }
}

// What sets these apart in their games is no matter of damage, or else is known
// to mechanics/early.
void MarkOldEffects(RulesBuilder& rules) {
  using enum Item;
  rules.Define({kBerry, kBerserkGene, kBitterBerry, kBurntBerry, kGoldBerry,
      kIceBerry, kMintBerry, kMiracleBerry, kMysteryBerry, kPinkBow,
      kPolkadotBow, kPRZCureBerry, kPSNCureBerry, Move::kChatter});
  for (int i = 1; i < kCountOf<Move> && rules.generation() <= 4; ++i)
    rules.Define(static_cast<Move>(i));
}

// Gives one hook's handlers ranks of their own, one group after another.
class Ranker {
 public:
  Ranker(RulesBuilder& rules, Hook hook) : rules_(rules), hook_(hook) {}

  Ranker& Then(std::initializer_list<Effect> effects) {
    for (const Effect effect : effects) rules_.Reorder(effect, hook_, rank_);
    ++rank_;
    return *this;
  }
  template <typename Id>
  Ranker& ThenEvery() {
    for (int i = 1; i < kCountOf<Id>; ++i)
      rules_.Reorder(static_cast<Id>(i), hook_, rank_);
    ++rank_;
    return *this;
  }

 private:
  RulesBuilder& rules_;
  Hook hook_;
  int rank_ = static_cast<int>(PowerOrder::kTechnician);
};

// In these games a chain has one order, whatever the Speeds.
void OrderChains(RulesBuilder& rules) {
  Ranker(rules, Hook::kPower)
      .Then({kTechnician, kFlareBoost, kToxicBoost, kAnalytic, kSandForce,
          kReckless, kIronFist})
      .Then({Volatile::kCharge})
      .Then({kHeatproof, kDrySkin})
      .Then({kSheerForce, kRivalry})
      .ThenEvery<Item>()
      .Then({Volatile::kGem})
      .ThenEvery<Move>()
      .Then({Volatile::kMeFirst, Volatile::kHelpingHand})
      .Then({kAerilate, kPixilate, kRefrigerate, kMegaLauncher, kStrongJaw,
          kToughClaws})
      .Then({kDarkAura, kFairyAura})
      .ThenEvery<Terrain>()
      .ThenEvery<FieldCondition>();
  Ranker(rules, Hook::kFinalDamage)
      .ThenEvery<SideCondition>()
      .Then({kMultiscale})
      .Then({kTintedLens})
      .Then({kFriendGuard})
      .Then({kSniper})
      .Then({kFilter, kSolidRock})
      .Then({Volatile::kMetronome, Item::kExpertBelt, Item::kLifeOrb});
}

}  // namespace

void DefineOlderGames(RulesBuilder& rules) {
  DefineGen6(rules);
  if (rules.generation() <= 5) DefineGen5(rules);
  OrderChains(rules);
  MarkOldEffects(rules);
}

}  // namespace pokeround::internal
