// Moves that replace or suppress abilities.

#include <cstdint>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

bool AbilityHas(const Position& battle, const Battler& mon, uint8_t flags) {
  return battle.dex()[mon.ability].Has(flags);
}

void Impose(Apply& e, Ability ability) {
  e.FailIf(e.target.ability == ability ||
           e.target.ability == Ability::kTruant ||
           !e.turn.SetAbility(e.target, ability));
}

}  // namespace

void DefineAbilityMoves(RulesBuilder& rules) {
  rules.Define(kSkillSwap,
      On([](Apply& e) { e.FailIf(!e.turn.SwapAbilities(e.user, e.target)); }));
  rules.Define(kRolePlay, On([](Apply& e) {
    e.FailIf(e.user.ability == e.target.ability ||
             AbilityHas(e.turn, e.target, kNoRolePlay) ||
             !e.turn.SetAbility(e.user, e.target.ability));
  }));
  rules.Define(kDoodle, On([](Apply& e) {
    bool copied = false;
    for (Battler* mon : e.turn.Standing(e.user.side())) {
      copied |= !AbilityHas(e.turn, e.target, kNoRolePlay) &&
                mon->ability != e.target.ability &&
                e.turn.SetAbility(*mon, e.target.ability);
    }
    if (!copied) e.Block();
  }));
  rules.Define(kEntrainment, On([](Apply& e) {
    if (e.target.dynamaxed() || AbilityHas(e.turn, e.user, kNoEntrainment))
      return e.Fail();
    Impose(e, e.user.ability);
    NoteStaleness(e.turn.rules(), e.target, Mark::kEntrained,
        e.ok() && !e.user.AlliedTo(e.target));
  }));
  rules.Define(kSimpleBeam, On([](Apply& e) { Impose(e, Ability::kSimple); }));
  rules.Define(kWorrySeed, On([](MayAffect& e) {
    e.FailIf(OneOf(e.target.ability, {Ability::kTruant, Ability::kInsomnia}));
  }),
      On([](Apply& e) {
        Impose(e, Ability::kInsomnia);
        if (e.ok() && e.target.status == Status::kSleep) e.turn.Cure(e.target);
      }));
  // These fail even against a substitute.
  rules.Define(
      {kGastroAcid, kSimpleBeam, kWorrySeed, kEntrainment}, On([](CheckHit& e) {
        const Ability imposed =
            e.move.id == kSimpleBeam ? Ability::kSimple : e.user.ability;
        const bool futile =
            OneOf(e.move.id, {kSimpleBeam, kEntrainment}) &&
            OneOf(e.target.ability, {imposed, Ability::kTruant});
        e.FailIf(futile || AbilityHas(e.turn, e.target, kUnsuppressible));
      }));
  rules.Define(Volatile::kGastroAcid, Trait::kSuppressesOwnAbility,
      On([](Start& e, Battler& self) {
        if (e.turn.ShieldsAbility(self)) return e.Fail();
        e.turn.EndAbility(self);
      }),
      On([](Passed& e, Battler& self) {
        if (AbilityHas(e.turn, self, kUnsuppressible))
          e.turn.Erase(self, Volatile::kGastroAcid);
      }));
  OnAnyHit<Apply>(rules, {kCoreEnforcer}, [](auto& e) {
    if (!AbilityHas(e.turn, e.target, kUnsuppressible) &&
        !e.target.Is(Flag::kNewlySwitched) && !e.turn.WillMove(e.target)) {
      e.turn.Add(e.target, Volatile::kGastroAcid, &e.user);
    }
  });
}

}  // namespace pokeround::internal
