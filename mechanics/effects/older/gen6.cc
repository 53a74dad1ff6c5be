// How Gen 6 differs from Gen 7.

#include "mechanics/effects/older_games.h"

namespace pokeround::internal {
namespace {

constexpr Hindrance kConfused = {.id = Volatile::kConfusion,
    .at = BeforeMoveOrder::kConfusion,
    .counted = true,
    .mentioned = true,
    .escapes = {1, 2},
    .self_hit = true};

auto FellsAttacker(int part) {
  return [=](DamagingHit& e) {
    HurtAtOnce(e.turn, e.user, e.user.Part(part), &e.target);
  };
}

// The types in the order in which Showdown's game lists them.
SmallList<Type, kCountOf<Type>> ListedTypes(int generation) {
  using enum Type;
  using List = SmallList<Type, kCountOf<Type>>;
  List types =
      generation == 6 ? List{kDark}
      : generation >= 3
          ? List{kElectric, kGhost, kGrass, kSteel, kDark}
          : List{kFire, kIce, kSteel, kElectric, kGhost, kGrass, kDark};
  for (int i = 1; i < kCountOf<Type>; ++i) {
    const auto type = static_cast<Type>(i);
    if (std::ranges::count(types, type) == 0) types.push_back(type);
  }
  return types;
}

void DefineConversion2(RulesBuilder& rules) {
  rules.Redefine(Move::kConversion2, On([](Apply& e) {
    const int generation = e.turn.generation();
    const Move last = e.target.last_move;
    const bool as_listed = e.turn.dex()[last].Has(kFutureMove) ||
                           (generation <= 2 && last != Move::kBeatUp &&
                               last != Move::kHiddenPower);
    const Type attack =
        generation <= 4 && last == Move::kStruggle ? Type::kNormal
        : as_listed && generation <= 4             ? e.turn.dex()[last].type
                                                   : e.target.last_move_type;
    auto types = ListedTypes(generation);
    types.KeepIf([&](Type type) {
      return e.turn.dex().matchups[attack][type] < Matchup::kNeutral &&
             (generation <= 3 || !e.turn.HasType(e.user, type));
    });
    e.FailIf(types.empty() ||
             !e.turn.SetTypes(e.user, types[e.turn.Pick(types.size())]));
  }));
}

void DefineMoves(RulesBuilder& rules) {
  using enum Move;
  rules.Remove(kDarkVoid, Hook::kTry);
  rules.Redefine(kDestinyBond,
      On([](PrepareHit& e) { e.turn.Remove(e.user, Volatile::kDestinyBond); }));
  rules.Redefine(kFellStinger, On([](AfterAttack& e) {
    if (!e.target.has_hp()) e.turn.Boost(e.user, {.atk = 2});
  }));
  rules.Redefine(kPartingShot, On([](Apply& e) {
    e.turn.Boost(e.target, {.atk = -1, .spa = -1}, &e.user);
  }));
  rules.Remove(Terrain::kMisty, Hook::kTryVolatile);
  rules.Reorder(
      Volatile::kPowder, Hook::kTryMove, static_cast<int>(Order::kEarly));
  rules.Redefine(Volatile::kStockpile, On([](End& e, Battler& self) {
    const auto lost =
        static_cast<int8_t>(-(self.volatiles.count(Volatile::kStockpile) % 4));
    e.turn.Boost(self, {.def = lost, .spd = lost});
  }));
  DefineConversion2(rules);
}

void DefineAbilities(RulesBuilder& rules) {
  using enum Ability;
  rules.Remove(kNormalize, Hook::kPower)
      .Define(kNormalize, On(kUser, [](ModifyMove& e) {
        if (e.move.id != Move::kStruggle &&
            (e.turn.generation() <= 4 ||
                e.turn.dex()[e.move.id].type != Type::kNormal)) {
          e.move.type = Type::kNormal;
        }
      }).At(Order::kEarly));
  rules.Redefine({kAerilate, kPixilate, kRefrigerate}, On(kUser, [](Power& e) {
    e.ScaleIf(e.move.retyped_by == e.user.ability, kThirdMore);
  }).At(PowerOrder::kFifthMore));
  rules.Redefine(kGaleWings,
      On([](Priority& e) { e.value += e.move.type == Type::kFlying; }));
  rules.Redefine({kRoughSkin, kIronBarbs},
      Answers(kTouch, FellsAttacker(8)).At(Order::kEarlier));
  rules.Redefine(kAftermath,
      Answers({{Trigger::If::kContact, Trigger::If::kFatal}}, FellsAttacker(4))
          .At(Order::kEarlier));
  rules.Redefine(kLiquidOoze, On(kUser, [](TryHeal& e, Battler& self) {
    const bool dream = e.turn.generation() <= 4 && e.turn.move() != nullptr &&
                       e.turn.move()->id == Move::kDreamEater;
    if (dream || (e.cause != Rule::kDrain && e.cause != Volatile::kLeechSeed))
      return;
    HurtAtOnce(e.turn, e.target, e.what, &self);
    e.Fail();
  }));
  rules.Redefine(kSymbiosis, On(kTargetsSide, [](ItemUsed& e, Battler& self) {
    HandOver(e.turn, self, e.target, self);
  }));
  rules.Redefine(
      kWeakArmor, Answers({{Trigger::If::kPhysical}}, [](DamagingHit& e) {
        e.turn.Boost(e.target, {.def = -1, .spe = 1});
      }));
}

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

void DefineItems(RulesBuilder& rules) {
  using enum Item;
  DefineSoulDew(rules);
  rules.Redefine(
      {kAguavBerry, kFigyBerry, kIapapaBerry, kMagoBerry, kWikiBerry},
      On([](Update& e, Battler& self) {
        if (e.turn.HpAtMost(self, 1, 2)) e.turn.EatItem(self);
      }));
  for (const auto& [berry, category] :
      {std::pair(kJabocaBerry, Category::kPhysical),
          std::pair(kRowapBerry, Category::kSpecial)}) {
    rules.Redefine(berry, On([category](DamagingHit& e, Battler& self) {
      if (e.move.category == category &&
          !e.turn.Has(e.user, Ability::kMagicGuard) && e.turn.EatItem(self)) {
        FellsAttacker(8)(e);
      }
    }));
  }
  rules.Redefine(
      kRockyHelmet, Answers(kTouch, FellsAttacker(6)).At(Order::kEarly));
  rules.Redefine(kLifeOrb, On(kUser, [](AfterAttack& e, Battler& self) {
    if (!e.on_self() && !e.move.is_status() && !e.move.Has(kOneHitKo))
      e.turn.Hurt(self, self.Part(10), &self);
  }));
}

}  // namespace

void DefineGen6(RulesBuilder& rules) {
  rules.Redefine(Status::kBurn, HurtsEachTurn(8, EndOfTurnOrder::kBurn));
  rules.Redefine(Volatile::kConfusion, Hinders<kConfused>());
  rules.Remove(Volatile::kChoiceLock, Hook::kBeforeMove);
  DefineMoves(rules);
  DefineAbilities(rules);
  DefineItems(rules);
}

}  // namespace pokeround::internal
