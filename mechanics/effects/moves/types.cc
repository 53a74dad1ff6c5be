// Moves that change types, and moves whose own type or category varies.

#include <algorithm>
#include <utility>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

Part Becomes(Type type) {
  return On([=](Apply& e) {
    e.FailIf(e.turn.TypesOf(e.target).IsOnly(type) ||
             !e.turn.SetTypes(e.target, type));
  });
}

Part AddsType(Type type) {
  return On([=](Apply& e) {
    if (e.turn.HasType(e.target, type) || e.target.Is(Mark::kTerastallized))
      return e.Fail();
    e.target.added_type = type;
    e.turn.Report(EventKind::kTypes, &e.target);
    if (type == Type::kGhost) MisdirectCurse(e.turn, e.target);
  });
}

void DefineBurningOut(RulesBuilder& rules, Move move, Type type) {
  rules.Define(move, On([=](TryMove& e) {
    if (!e.turn.HasType(e.user, type)) e.Stop();
  }),
      On([=](SelfEffect& e) {
        Types types = e.turn.TypesOf(e.user);
        std::ranges::replace(types.list, type, Type::kTypeless);
        e.turn.SetTypes(e.user, types.list[0], types.list[1]);
      }));
}

Part TypedByItem(Type ItemData::* field) {
  return On([=](ModifyType& e) {
    const ItemData& item = e.turn.dex()[e.user.item];
    if (item.*field != Type::kNone && !item.is_z_crystal &&
        e.turn.ItemWorks(e.user)) {
      e.move.type = item.*field;
    }
  });
}

Part TypedByForme(Species forme, Type type) {
  return On([=](ModifyType& e) {
    if (e.user.species == forme) e.move.type = type;
  });
}

void UseBetterAttack(
    const Position& battle, const Battler& user, ActiveMove& move) {
  if (StagedStat(battle, user, Stat::kAtk) >
      StagedStat(battle, user, Stat::kSpa)) {
    move.category = Category::kPhysical;
  }
}

void DefineTypeChanges(RulesBuilder& rules) {
  rules.Define(kSoak, Becomes(Type::kWater));
  rules.Define(kMagicPowder, Becomes(Type::kPsychic));
  rules.Define(kForestsCurse, AddsType(Type::kGrass));
  rules.Define(kTrickOrTreat, AddsType(Type::kGhost));
  DefineBurningOut(rules, kBurnUp, Type::kFire);
  DefineBurningOut(rules, kDoubleShock, Type::kElectric);
  rules.Define(kConversion, On([](Apply& e) {
    const Type type = e.turn.dex()[e.user.moves[0].id].type;
    e.FailIf(e.turn.HasType(e.user, type) || !e.turn.SetTypes(e.user, type));
  }));
  rules.Define(kConversion2, On([](Apply& e) {
    SmallList<Type, kCountOf<Type>> resistant;
    for (int i = 1; i < kCountOf<Type>; ++i) {
      const auto type = static_cast<Type>(i);
      if (e.turn.dex().matchups[e.target.last_move_type][type] <
              Matchup::kNeutral &&
          !e.turn.HasType(e.user, type)) {
        resistant.push_back(type);
      }
    }
    e.FailIf(
        resistant.empty() ||
        !e.turn.SetTypes(e.user, resistant[e.turn.Pick(resistant.size())]));
  }));
  rules.Define(kReflectType, On([](Apply& e) {
    auto [first, second, added] = e.turn.TypesOf(e.target).list;
    if (second == Type::kTypeless) second = Type::kNone;
    if (first == Type::kTypeless) first = std::exchange(second, Type::kNone);
    if (first == Type::kNone && added != Type::kNone) first = Type::kNormal;
    if (first == Type::kNone || !e.turn.SetTypes(e.user, first, second))
      return e.Fail();
    e.user.added_type = added;
  }));
  rules.Define(kElectrify, On([](CheckHit& e) {
    e.FailIf(!e.turn.WillMove(e.target) && e.target.Is(Flag::kSettled));
  }));
  rules.Define(Volatile::kElectrify, Lasts(1), On(kUser, [](ModifyType& e) {
    if (e.move.id != kStruggle) {
      e.move.type = Type::kElectric;
    }
  }).At(Order::kLater));
}

void DefineTeraMoves(RulesBuilder& rules) {
  rules.Define(kTeraBlast, On([](ModifyType& e) {
    if (e.user.tera() != Type::kNone) e.move.type = e.user.tera();
  }),
      On([](ModifyMove& e) {
        if (e.user.tera() != Type::kNone)
          UseBetterAttack(e.turn, e.user, e.move);
        if (e.user.tera() != Type::kStellar) return;
        e.move.self_boosts = {.atk = -1, .spa = -1};
        e.move.flags |= kHasSelfEffect;
      }),
      On([](StartingPower& e) {
        if (e.user.tera() == Type::kStellar) e.value = 100;
      }));
  rules.Define(kTeraStarstorm,
      TypedByForme(Species::kTerapagosStellar, Type::kStellar),
      On([](OfferedTarget& e, const Battler& self) {
        if (self.species == Species::kTerapagosStellar)
          e.value = MoveTarget::kAllAdjacentFoes;
      }),
      On([](ModifyMove& e) {
        if (e.user.species != Species::kTerapagosStellar) return;
        e.move.target = MoveTarget::kAllAdjacentFoes;
        if (e.user.tera() != Type::kNone)
          UseBetterAttack(e.turn, e.user, e.move);
      }));
}

void ChooseSideArm(ModifyMove& e) {
  const auto estimate = [&](Stat attack, Stat defense) {
    return (2 * e.user.level() / 5 + 2) * 90 *
           StagedStat(e.turn, e.user, attack) /
           std::max(1, StagedStat(e.turn, e.target, defense)) / 50;
  };
  const int lead =
      estimate(Stat::kAtk, Stat::kDef) - estimate(Stat::kSpa, Stat::kSpd);
  if (lead < 0 || (lead == 0 && !e.turn.Chance(1, 2))) return;
  e.move.category = Category::kPhysical;
  e.move.flags |= kContact;
}

}  // namespace

void DefineTypeMoves(RulesBuilder& rules) {
  DefineTypeChanges(rules);
  DefineTeraMoves(rules);
  rules.Define(kJudgment, TypedByItem(&ItemData::plate_type));
  rules.Define(kMultiAttack, TypedByItem(&ItemData::memory_type));
  rules.Define(kTechnoBlast, TypedByItem(&ItemData::drive_type));
  rules.Define(kNaturalGift, TypedByItem(&ItemData::natural_gift_type));
  rules.Define(kHiddenPower,
      On([](ModifyType& e) { e.move.type = e.user.hidden_power_type; }));
  rules.Define(kRevelationDance, On([](ModifyType& e) {
    const auto [first, second, added] = e.turn.TypesOf(e.user).list;
    const Type next = second != Type::kNone ? second : added;
    e.move.type =
        first == Type::kTypeless && next != Type::kNone ? next : first;
  }));
  rules.Define(kAuraWheel, TypedByForme(Species::kMorpekoHangry, Type::kDark));
  rules.Define(kRagingBull,
      TypedByForme(Species::kTaurosPaldeaCombat, Type::kFighting),
      TypedByForme(Species::kTaurosPaldeaBlaze, Type::kFire),
      TypedByForme(Species::kTaurosPaldeaAqua, Type::kWater));
  rules.Define(kIvyCudgel, On([](ModifyType& e) {
    const SpeciesData& species = e.turn.dex()[e.user.species];
    if (species.base_species == Species::kOgerpon &&
        species.types[1] != Type::kNone) {
      e.move.type = species.types[1];
    }
  }));
  rules.Define(
      kStruggle, On([](ModifyMove& e) { e.move.type = Type::kTypeless; }));
  rules.Define({kPhotonGeyser, kLightThatBurnsTheSky},
      On([](ModifyMove& e) { UseBetterAttack(e.turn, e.user, e.move); }));
  rules.Define(kShellSideArm, On([](ModifyMove& e) { ChooseSideArm(e); }));
  rules.Define(kFreezeDry, On([](Effectiveness& e) {
    if (e.type == Type::kWater) e.value = 1;
  }));
  rules.Define(kFlyingPress, On([](Effectiveness& e) {
    e.value += ChartValue(e.battle.dex(), Type::kFlying, e.type);
  }));
}

}  // namespace pokeround::internal
