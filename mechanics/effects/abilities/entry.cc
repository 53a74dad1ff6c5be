// Abilities that act as their holder comes in.

#include <algorithm>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Ability;

void Menace(Turn& turn, Battler& self, Boosts boosts) {
  turn.Announce(self);
  for (Battler* foe : turn.FoesOf(self)) {
    if (foe->Has(Volatile::kSubstitute)) {
      turn.Mention(AsideKind::kUnaffected, foe, &self);
    } else {
      turn.Boost(*foe, boosts, &self);
    }
  }
}

bool FirstTime(Battler& mon, Mark mark) {
  const bool first = !mon.Is(mark);
  mon.marks.Add(mark);
  return first;
}

void DefineEntryBoost(
    RulesBuilder& rules, Ability ability, Mark used, Boosts boosts) {
  OnEntry(rules, ability, [=](Turn& turn, Battler& self) {
    if (turn.generation() <= 8 || FirstTime(self, used))
      turn.Boost(self, boosts);
  });
}

// Its memory says that it still looks for an ability.
void Trace(Turn& turn, Battler& self) {
  if (self.ability_memory == 0) return;
  Battlers foes = turn.FoesOf(self);
  foes.KeepIf([&](Battler* foe) {
    return foe->ability != kNone && !turn.dex()[foe->ability].Has(kNoTrace);
  });
  if (!foes.empty())
    turn.SetAbility(self, foes[turn.Pick(foes.size())]->ability);
}

// How alarming Forewarn finds a move.
int Threat(const MoveData& move) {
  if (move.Has(kOneHitKo)) return 150;
  if (move.target == MoveTarget::kScripted) return 120;
  return move.power <= 1 && move.category != Category::kStatus ? 80
                                                               : move.power;
}

// These only tell the player something.
void DefineInformers(RulesBuilder& rules) {
  OnEntry(rules, kFrisk, [](Turn& turn, Battler& self) {
    for (const Battler* foe : turn.FoesOf(self)) {
      if (foe->item != Item::kNone)
        turn.Report(EventKind::kActivate, foe, foe->item, 0, &self);
    }
  });
  OnEntry(rules, kAnticipation, [](Turn& turn, Battler& self) {
    bool shudders = false;
    for (const Battler* foe : turn.FoesOf(self)) {
      for (const MoveSlot& slot : foe->moves) {
        const MoveData& move = turn.dex()[slot.id];
        int doublings = 0;
        for (Type own : turn.TypesOf(self).list) {
          doublings +=
              static_cast<int>(turn.dex().matchups[slot.id == Move::kHiddenPower
                                                       ? foe->hidden_power_type
                                                       : move.type][own]);
        }
        shudders |= move.category != Category::kStatus &&
                    (doublings > 0 || move.Has(kOneHitKo));
      }
    }
    if (shudders) turn.Announce(self);
  });
  OnEntry(rules, kForewarn, [](Turn& turn, Battler& self) {
    SmallList<Move, kMaxSlots * kMaxMoves> worst;
    int most = 1;
    for (const Battler* foe : turn.FoesOf(self)) {
      for (const MoveSlot& slot : foe->moves) {
        const int threat = Threat(turn.dex()[slot.id]);
        if (threat > most) worst.clear();
        most = std::max(most, threat);
        if (threat == most) worst.push_back(slot.id);
      }
    }
    if (!worst.empty())
      turn.Report(EventKind::kActivate, &self, worst[turn.Pick(worst.size())]);
  });
  rules.Define({kBallFetch, kHoneyGather});
}

void DefineAllyAbilities(RulesBuilder& rules) {
  OnEntry(
      rules, kHospitality,
      [](Turn& turn, Battler& self) {
        if (Battler* ally = turn.AllyOf(self))
          turn.Heal(*ally, ally->Part(4), &self);
      },
      SwitchInOrder::kAfterField);
  OnEntry(
      rules, kCostar,
      [](Turn& turn, Battler& self) {
        if (const Battler* ally = turn.AllyOf(self))
          turn.CopyBoosts(self, *ally);
      },
      SwitchInOrder::kAfterField);
  OnEntry(rules, kCuriousMedicine, [](Turn& turn, Battler& self) {
    if (Battler* ally = turn.AllyOf(self)) turn.SetBoosts(*ally, {});
  });
}

void Command(Turn& turn, Battler& self) {
  if (!turn.doubles() || turn.state().queue.next_kind() == ActionKind::kArrive)
    return;
  Battler* ally = turn.AllyOf(self);
  if (self.exit != Exit::kNone ||
      (ally != nullptr && ally->exit != Exit::kNone)) {
    return;
  }
  if (ally == nullptr || turn.Family(self) != Species::kTatsugiri ||
      turn.Family(*ally) != Species::kDondozo) {
    turn.Remove(self, Volatile::kCommanding);
  } else if (!self.Has(Volatile::kCommanding) &&
             !ally->Has(Volatile::kCommanded)) {
    turn.CancelActions(self);
    turn.Add(self, Volatile::kCommanding);
    turn.Add(*ally, Volatile::kCommanded, &self);
  }
}

void DefineCommander(RulesBuilder& rules) {
  rules.Define(kCommander,
      On([](Start& e, Battler& self) { Command(e.turn, self); }),
      On([](Update& e, Battler& self) { Command(e.turn, self); }),
      On(kAnyone, [](SwitchIn& e, Battler& self) {
        Command(e.turn, self);
      }).At(SwitchInOrder::kAfterField));
  rules.Define({Volatile::kCommanding, Volatile::kCommanded}, Trait::kNotPassed,
      On([](DragOut& e) { e.Fail(); }).At(Order::kEarlier),
      On([](Trap& e) { e.trapped = true; }).At(Order::kLater));
  rules.Define(Volatile::kCommanding,
      On([](Reach& e) { e.Fail(); }).At(Order::kEarliest));
  rules.Define(Volatile::kCommanded, On([](Start& e, Battler& self) {
    e.turn.Boost(
        self, {.atk = 2, .def = 2, .spa = 2, .spd = 2, .spe = 2}, e.source);
  }));
  rules.Define(Move::kOrderUp, On([](AfterAttack& e) {
    if (!e.user.Has(Volatile::kCommanded)) return;
    const Species forme =
        Culprit(e.turn, e.user.volatiles.source(Volatile::kCommanded))
            .get()
            ->base_species;
    e.turn.Boost(
        e.user, OneStat(forme == Species::kTatsugiriDroopy     ? Stat::kDef
                        : forme == Species::kTatsugiriStretchy ? Stat::kSpe
                                                               : Stat::kAtk,
                    1));
  }));
}

}  // namespace

void DefineEntryAbilities(RulesBuilder& rules) {
  OnEntry(rules, kIntimidate,
      [](Turn& turn, Battler& self) { Menace(turn, self, {.atk = -1}); });
  OnEntry(rules, kSupersweetSyrup, [](Turn& turn, Battler& self) {
    if (FirstTime(self, Mark::kUsedSupersweetSyrup))
      Menace(turn, self, {.evasion = -1});
  });
  DefineEntryBoost(rules, kIntrepidSword, Mark::kUsedIntrepidSword, {.atk = 1});
  DefineEntryBoost(
      rules, kDauntlessShield, Mark::kUsedDauntlessShield, {.def = 1});
  OnEntry(rules, kDownload, [](Turn& turn, Battler& self) {
    const Battlers foes = turn.FoesOf(self);
    int physical_lead = 0;
    for (const Battler* foe : foes) {
      physical_lead += StagedStat(turn, *foe, Stat::kDef) -
                       StagedStat(turn, *foe, Stat::kSpd);
    }
    if (!foes.empty()) {
      turn.Boost(
          self, OneStat(physical_lead >= 0 ? Stat::kSpa : Stat::kAtk, 1));
    }
  });
  OnEntry(rules, kScreenCleaner, [](Turn& turn, Battler& self) {
    const auto screened = [](const Side& side) {
      return side.conditions.set.HasAny({SideCondition::kReflect,
          SideCondition::kLightScreen, SideCondition::kAuroraVeil});
    };
    if (std::ranges::any_of(turn.state().sides, screened)) turn.Announce(self);
    ClearScreens(turn, self.side());
    ClearScreens(turn, 1 - self.side());
  });
  OnEntry(rules, kTrace, [](Turn& turn, Battler& self) {
    self.ability_memory = !turn.Has(self, Trait::kShieldsAbility);
    Trace(turn, self);
  });
  rules.Define(
      kTrace, On([](Update& e, Battler& self) { Trace(e.turn, self); }));
  rules.Define(kImposter, On([](SwitchIn& e, Battler& self) {
    e.turn.Transform(self,
        e.turn.AtLocation(self, e.turn.state().slots() - self.position()));
  }));
  DefineInformers(rules);
  DefineAllyAbilities(rules);
  DefineCommander(rules);
}

}  // namespace pokeround::internal
