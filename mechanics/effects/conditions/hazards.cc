// Entry hazards, and the moves that lay or clear them.

#include <cstdint>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

bool StepsOnHazards(const Position& battle, const Battler& mon) {
  return battle.Grounded(mon) && !battle.Has(mon, Trait::kHazardProof);
}

Battler* FirstFoe(Turn& turn, const Battler& mon) {
  return &turn.AtLocation(mon, 1);
}

Part Stacks(SideCondition hazard, int most) {
  return On([=](Restart& e) {
    uint8_t& layers = e.turn.side(e.target).conditions[hazard];
    if (layers >= most) return e.Fail();
    ++layers;
  });
}

Part Pierces(Type type) {
  return On([=](SwitchIn& e, Battler& self) {
    if (e.turn.Has(self, Trait::kHazardProof)) return;
    int doublings = 0;
    for (Type defender : e.turn.TypesOf(self).list)
      doublings += ChartValue(e.turn.dex(), type, defender);
    e.turn.Hurt(self, self.max_hp >> (3 - doublings));
  });
}

void DefineLayingAttack(RulesBuilder& rules, Move id, SideCondition hazard) {
  OnAnyHit<AfterHit>(rules, {id}, [=](auto& e) {
    if (!e.move.sheer_force &&
        (e.user.has_hp() || e.turn.rules().Since(Regulation::kMC)))
      e.turn.Add(1 - e.user.side(), hazard, e.user);
  });
}

}  // namespace

void DefineHazards(RulesBuilder& rules) {
  rules.Define(Item::kHeavyDutyBoots, Trait::kHazardProof);
  rules.Define(SideCondition::kStealthRock, Pierces(Type::kRock));
  rules.Define(SideCondition::kGMaxSteelsurge, Pierces(Type::kSteel));
  rules.Define(SideCondition::kSpikes, Stacks(SideCondition::kSpikes, 3),
      On([](SwitchIn& e, Battler& self) {
        const int layers = e.turn.side(self).conditions[SideCondition::kSpikes];
        if (StepsOnHazards(e.turn, self))
          e.turn.Hurt(self, self.max_hp / (10 - 2 * layers));
      }));
  rules.Define(SideCondition::kToxicSpikes,
      Stacks(SideCondition::kToxicSpikes, 2),
      On([](SwitchIn& e, Battler& self) {
        if (e.turn.Grounded(self) && e.turn.HasType(self, Type::kPoison)) {
          e.turn.Remove(self.side(), SideCondition::kToxicSpikes);
        } else if (StepsOnHazards(e.turn, self) &&
                   !e.turn.HasType(self, Type::kSteel)) {
          e.turn.Inflict(self,
              e.turn.side(self).conditions[SideCondition::kToxicSpikes] >= 2
                  ? Status::kToxic
                  : Status::kPoison,
              FirstFoe(e.turn, self));
        }
      }));
  rules.Define(SideCondition::kStickyWeb, On([](Start& e) {
    e.turn.side(e.target).conditions.web_weaver = e.source->id;
  }).Until(8),
      // In later games only a written state names one.
      On([](End& e, Battler& self) {
        e.turn.side(self).conditions.web_weaver = MonId::kNone;
      }),
      On([](SwitchIn& e, Battler& self) {
        if (!StepsOnHazards(e.turn, self)) return;
        e.turn.Mention(self);
        const MonId weaver = e.turn.side(self).conditions.web_weaver;
        e.turn.Boost(self, {.spe = -1},
            weaver == MonId::kNone ? FirstFoe(e.turn, self)
                                   : Culprit(e.turn, weaver).get());
      }));
  DefineLayingAttack(rules, Move::kCeaselessEdge, SideCondition::kSpikes);
  DefineLayingAttack(rules, Move::kStoneAxe, SideCondition::kStealthRock);

  rules.Define({Move::kRapidSpin, Move::kMortalSpin},
      On([](AfterHit& e) { SpinFree(e.turn, e.user, e.move); }),
      On([](SubstituteHit& e) {
        if (e.user.has_hp()) SpinFree(e.turn, e.user, e.move);
      }));
  rules.Define(Move::kDefog, On([](Apply& e) {
    const bool lowered =
        (!e.target.Has(Volatile::kSubstitute) || e.move.infiltrates) &&
        e.turn.Boost(e.target, {.evasion = -1}, &e.user);
    e.FailIf(!BlowAway(e.turn, e.user.side(), e.target.side()) && !lowered);
    if (e.turn.generation() >= 8) e.turn.ClearTerrain();
  }));
  rules.Define(Move::kTidyUp, On([](Apply& e) {
    bool tidied = false;
    for (Battler* mon : e.turn.Actives())
      tidied |= e.turn.Remove(*mon, Volatile::kSubstitute);
    for (int side : {e.user.side(), 1 - e.user.side()})
      tidied |= ClearHazards(e.turn, side);
    e.FailIf(!e.turn.Boost(e.user, {.atk = 1, .spe = 1}) && !tidied);
  }));
}

}  // namespace pokeround::internal
