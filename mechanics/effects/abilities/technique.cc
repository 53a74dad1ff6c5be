// Abilities that change when and how their holder's moves work.

#include <algorithm>
#include <cstdint>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Ability;

Part Grants(MoveFlag flag) {
  return On(kUser, [=](ModifyMove& e) { e.move.flags |= flag; });
}

void DefineTiming(RulesBuilder& rules) {
  rules.Define(kPrankster, Trait::kPrankster,
      On([](Priority& e) { e.value += e.move.category == Category::kStatus; }));
  rules.Define(kGaleWings, On([](Priority& e, const Battler& self) {
    e.value += e.move.type == Type::kFlying && e.battle.FullHp(self);
  }));
  rules.Define(
      kTriage, On([](Priority& e) { e.value += e.move.Has(kHeals) ? 3 : 0; }));
  rules.Define(kStall, On([](Bracket& e) { e.value = -1; }));
  rules.Define(kQuickDraw, On([](Bracket& e, Battler& self) {
    if (e.move.category != Category::kStatus && e.turn.Chance(3, 10)) {
      e.turn.Mention(self);
      e.value = 1;
    }
  }).At(Order::kLate));
  rules.Define(kMyceliumMight, On([](Bracket& e) {
    if (e.move.category == Category::kStatus) e.value = -1;
  }).At(Order::kLate),
      On(kUser, [](ModifyMove& e) {
        if (e.move.is_status()) e.move.flags |= kIgnoresAbility;
      }));
  rules.Define(kQuickFeet, Trait::kIgnoresParalysis,
      On([](Speed& e, const Battler& self) {
        e.ScaleIf(self.status != Status::kNone, kHalfMore);
      }));
  rules.Define(kUnburden, On([](ItemUsed& e, Battler& self) {
    e.turn.Add(self, Volatile::kUnburden);
  }),
      On([](ItemTaken& e, Battler& self) {
        e.turn.Add(self, Volatile::kUnburden);
      }),
      On([](End& e, Battler& self) {
        e.turn.Remove(self, Volatile::kUnburden);
      }));
  rules.Define(Volatile::kUnburden, On([](Speed& e, const Battler& self) {
    e.ScaleIf(self.item == Item::kNone && e.battle.AbilityWorks(self), kDouble);
  }));

  rules.Define(Volatile::kTruant);
  OnEntry(rules, kTruant, [](Turn& turn, Battler& self) {
    turn.Remove(self, Volatile::kTruant);
    if (self.Is(Flag::kSettled) &&
        (self.result_this_turn != Outcome::kNone || !turn.WillMove(self))) {
      turn.Add(self, Volatile::kTruant);
    }
  });
  rules.Define(kTruant, On(kUser, [](BeforeMove& e, Battler& self) {
    if (e.turn.Remove(self, Volatile::kTruant)) return CannotMove(e);
    e.turn.Add(self, Volatile::kTruant);
  }).At(BeforeMoveOrder::kTruant));
  rules.Define(kEarlyBird, On(kUser, [](BeforeMove& e, Battler& self) {
    self.status_count -= self.status == Status::kSleep && self.status_count > 1;
  }).At(BeforeMoveOrder::kRecharge));
}

void DefineAddedEffects(RulesBuilder& rules) {
  rules.Define(kSheerForce, Trait::kDropsAddedEffects,
      On(kUser,
          [](ModifyMove& e) {
            if (e.move.secondaries[0].chance == 0 ||
                e.move.Has(kSheerForceBoosted)) {
              return;
            }
            e.move.secondaries = {};
            e.move.Drop(kHasSelfEffect);
            if (e.move.id == Move::kClangorousSoulblaze)
              e.move.final_self_boosts = {};
            e.move.sheer_force = true;
          }),
      On(kUser, [](Power& e) {
        e.ScaleIf(
            e.move.sheer_force || e.move.Has(kSheerForceBoosted), kThirdMore);
      }).At(PowerOrder::kThirdMore));
  rules.Define(kSereneGrace, On(kUser, [](ModifyMove& e) {
    for (Secondary& effect : e.move.secondaries) DoubleChance(e.turn, effect);
    e.move.self_chance = std::min(100, 2 * e.move.self_chance);
  }).At(Order::kLater));
  rules.Define(kStench, AddsFlinching());
  rules.Define(kCorrosion, Trait::kPoisonsAnyType);
  rules.Define(kPoisonTouch, On(kUser, [](DamagingHit& e) {
    // Showdown looks for Protective Pads on the target.
    if (!e.turn.Has(e.target, Trait::kBlocksAddedEffects) &&
        e.turn.MakesContact(e.target, e.move) && e.turn.Chance(3, 10)) {
      e.turn.Inflict(e.target, Status::kPoison, &e.user);
    }
  }));
  rules.Define(kToxicChain, On(kUser, [](DamagingHit& e) {
    if (!e.turn.Has(e.target, Trait::kBlocksAddedEffects) &&
        e.turn.Chance(3, 10)) {
      e.turn.Inflict(e.target, Status::kToxic, &e.user);
    }
  }));
  rules.Define(kPoisonPuppeteer, On(kUser, [](AfterStatus& e, Battler& self) {
    const bool poisoned = OneOf(e.what, {Status::kPoison, Status::kToxic});
    if (poisoned && self.base_species == Species::kPecharunt && self.has_hp() &&
        e.by_other() && e.cause.Is(EffectKind::kMove)) {
      e.turn.Add(e.target, Volatile::kConfusion, &self);
    }
  }));
}

// Its memory is the move that it is held to.
void DefineGorillaTactics(RulesBuilder& rules) {
  OnEntry(rules, kGorillaTactics,
      [](Turn& turn, Battler& self) { self.ability_memory = 0; });
  rules.Define(kGorillaTactics,
      On(kUser,
          [](Attack& e) {
            e.ScaleIf(e.move.physical() && !e.user.dynamaxed(), kHalfMore);
          })
          .At(StatOrder::kItem),
      On(kUser,
          [](ModifyMove& e, Battler& self) {
            if (self.ability_memory == 0 && !e.move.powered() &&
                e.move.id != Move::kStruggle) {
              self.ability_memory = static_cast<uint32_t>(e.move.id);
            }
          }),
      On(kUser,
          [](BeforeMove& e, Battler& self) {
            const auto held_to = static_cast<Move>(self.ability_memory);
            if (held_to != Move::kNone && !e.move.powered() &&
                !OneOf(e.move.id, {held_to, Move::kStruggle})) {
              CannotMove(e);
            }
          }),
      On([](DisableMoves& e, Battler& self) {
        if (self.ability_memory != 0 && !self.dynamaxed()) {
          e.Where([&](Move move) {
            return move != static_cast<Move>(self.ability_memory);
          });
        }
      }));
}

}  // namespace

void DefineTechniqueAbilities(RulesBuilder& rules) {
  DefineTiming(rules);
  DefineAddedEffects(rules);
  DefineGorillaTactics(rules);
  rules.Define({kMoldBreaker, kTeravolt, kTurboblaze}, Grants(kIgnoresAbility));
  rules.Define({kKeenEye, kMindsEye}, Grants(kIgnoresEvasion));
  rules.Define(kIlluminate, Grants(kIgnoresEvasion).Since(9));
  rules.Define({kScrappy, kMindsEye},
      On(kUser, [](ModifyMove& e) { e.move.hits_ghosts = true; }));
  rules.Define(kInfiltrator,
      On(kUser, [](ModifyMove& e) { e.move.infiltrates = true; }));
  rules.Define(
      kLongReach, On(kUser, [](ModifyMove& e) { e.move.Drop(kContact); }));
  rules.Define(kPiercingDrill, Trait::kPiercesProtection);
  rules.Define(kUnseenFist, Part(Trait::kPiercesProtection).InChampions(),
      On(kUser, [](ModifyMove& e) {
        if (e.move.Has(kContact)) e.move.Drop(kProtectable);
      }).OutsideChampions());
  rules.Define({kStalwart, kPropellerTail}, Trait::kTracksTarget,
      On(kUser, [](ModifyMove& e) {
        if (e.move.target != MoveTarget::kScripted)
          e.move.flags |= kTracksTarget;
      }));
  rules.Define(kSkillLink, On(kUser, [](ModifyMove& e) {
    e.move.min_hits = e.move.max_hits;
    e.move.Drop(kAccuracyEachHit);
  }));
  rules.Define(kParentalBond, On(kUser, [](PrepareHit& e) {
    if (e.move.is_status() || e.move.multi_hit() || e.move.spread ||
        e.move.powered() ||
        e.move.Has(kNoParentalBond | kCharges | kFutureMove)) {
      return;
    }
    e.move.min_hits = e.move.max_hits = 2;
    e.move.parental_bond = true;
  }));
  // It is no help to an Explosion, whose user has no HP by then.
  rules.Define(kNoGuard,
      On(kEither,
          [](Reach& e, const Battler& self) {
            if (self.has_hp()) e.Settle();
          })
          .At(Order::kEarly),
      On(kEither,
          [](SureHit& e, Battler& self) { e.certain |= self.has_hp(); }));
  rules.Define(kDancer, Trait::kCopiesDances);
  // From Gen 9 its memory says that it has worked since its holder came in.
  rules.Define({kProtean, kLibero}, On(kUser, [](PrepareHit& e, Battler& self) {
    if (self.ability_memory != 0 || e.move.bounced ||
        e.move.Has(kFutureMove | kCallsMove) ||
        e.move.origin == Volatile::kSnatch) {
      return;
    }
    if (e.move.type == Type::kTypeless ||
        e.turn.TypesOf(self).IsOnly(e.move.type)) {
      return;
    }
    self.ability_memory =
        e.turn.SetTypes(self, e.move.type) && e.turn.generation() >= 9;
  }));
}

}  // namespace pokeround::internal
