// Moves that trap, or that wear a Pokémon down turn after turn.

#include "mechanics/effects/shapes.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

constexpr int kTightBinding = 1, kLastingBinding = 2;

void DefineTraps(RulesBuilder& rules) {
  rules.Define(Volatile::kTrapped, Trait::kNotPassed,
      On([](Start& e, Battler& self) {
        e.FailIf(!e.source->has_hp() || e.turn.SlipsTraps(self));
      }),
      On([](Trap& e) { e.TrapIf(true); }),
      On(kAnyone, [](Departure& e, Battler& self) {
        if (self.volatiles.source(Volatile::kTrapped) == e.target.id)
          e.turn.Remove(self, Volatile::kTrapped);
      }));
  rules.Define(
      {kBlock, kMeanLook, kSpiderWeb, kThousandWaves}, On([](Apply& e) {
        e.FailIf(!e.turn.Add(e.target, Volatile::kTrapped, &e.user));
      }));
  rules.Define({kAnchorShot, kSpiritShackle}, On([](AddedEffect& e) {
    e.turn.Add(e.target, Volatile::kTrapped, &e.user);
  }));
  rules.Define(kJawLock, On([](Apply& e) {
    e.turn.Add(e.user, Volatile::kTrapped, &e.target);
    e.turn.Add(e.target, Volatile::kTrapped, &e.user);
  }));
  rules.Define(kNoRetreat, On([](Try& e) {
    e.FailIf(e.user.Has(Volatile::kNoRetreat));
    if (e.user.Has(Volatile::kTrapped) &&
        !e.turn.rules().Since(Regulation::kMC))
      e.move.volatile_status = Volatile::kNone;
  }));
  rules.Define({Volatile::kNoRetreat, Volatile::kIngrain},
      On([](Trap& e) { e.TrapIf(true); }));
  rules.Define(Volatile::kIngrain, Trait::kGrounded, StandsFirm(),
      HealsEachTurn(16, EndOfTurnOrder::kIngrain));

  rules.Define(kOctolock, On([](MayAffect& e) {
    e.FailIf(e.battle.HasType(e.target, Type::kGhost));
  }));
  Define(rules, Hold{.id = Volatile::kOctolock,
                    .at = EndOfTurnOrder::kOctolock,
                    .toll = [](Turn& turn, Battler& held, Battler* holder) {
                      turn.Boost(held, {.def = -1, .spd = -1}, holder);
                    }});
}

constexpr Volatile kBound = Volatile::kPartiallyTrapped;

void Squeeze(Turn& turn, Battler& held, Battler* /*holder*/) {
  const bool tight = (held.volatiles.count(kBound) & kTightBinding) != 0;
  turn.Hurt(held,
      held.Part(turn.generation() >= 6 ? (tight ? 6 : 8) : (tight ? 8 : 16)));
}

void DefineBinding(RulesBuilder& rules) {
  rules.Define({Item::kGripClaw, Item::kBindingBand});
  rules.Define(kBound, Lasts(5, EndOfTurnOrder::kBinding),
      On([](Start& e, Battler& self) {
        self.volatiles.turns(kBound) =
            e.turn.Has(*e.source, Item::kGripClaw) ? 8 : 5 + e.turn.Pick(2);
        if (e.turn.Has(*e.source, Item::kBindingBand))
          self.volatiles.count(kBound) |= kTightBinding;
        if (e.cause == kGMaxCentiferno || e.cause == kGMaxSandblast)
          self.volatiles.count(kBound) |= kLastingBinding;
      }));
  Define(rules, Hold{.id = kBound,
                    .at = EndOfTurnOrder::kBinding,
                    .toll = Squeeze,
                    .unattended = kLastingBinding});
}

void DefineCurse(RulesBuilder& rules) {
  rules.Define(kCurse, On([](OfferedTarget& e, const Battler& self) {
    if (!e.battle.HasType(self, Type::kGhost)) e.value = MoveTarget::kSelf;
  }),
      On([](ModifyMove& e) {
        if (!e.turn.HasType(e.user, Type::kGhost)) {
          e.move.target = MoveTarget::kSelf;
        } else if (e.turn.generation() >= 9 && !e.move.aimless &&
                   e.user.AlliedTo(e.target)) {
          e.move.target = MoveTarget::kRandomNormal;
        }
      }),
      On([](CheckHit& e) {
        if (e.turn.HasType(e.user, Type::kGhost))
          return e.FailIf(e.target.Has(Volatile::kCurse));
        e.move.volatile_status = Volatile::kNone;
        e.move.self_boosts = {.atk = 1, .def = 1, .spe = -1};
        e.move.flags |= kHasSelfEffect;
      }),
      On([](Apply& e) {
        if (e.move.volatile_status != Volatile::kNone)
          e.turn.PayHp(e.user, e.user.max_hp / 2);
      }));
  rules.Define(Volatile::kCurse, HurtsEachTurn(4, EndOfTurnOrder::kCurse));
}

// The Pokémon whose hit, not a delayed one, has just knocked the holder out.
Battler* Slayer(const Faint& e) {
  return e.what && (e.turn.move() == nullptr || !e.turn.move()->delayed)
             ? e.source
             : nullptr;
}

void DefineLastWords(RulesBuilder& rules) {
  rules.Define(kDestinyBond, On([](PrepareHit& e) {
    e.FailIf(e.turn.Remove(e.user, Volatile::kDestinyBond));
  }));
  rules.Define(Volatile::kDestinyBond, Trait::kNotPassed, On([](Faint& e) {
    if (Slayer(e) == nullptr || !e.by_foe() || e.source->dynamaxed()) return;
    e.turn.Mention(e.target);
    e.turn.KnockOut(*e.source);
  }),
      On(kUser,
          [](BeforeMove& e, Battler& self) {
            if (e.move.id != kDestinyBond)
              e.turn.Remove(self, Volatile::kDestinyBond);
          })
          .At(BeforeMoveOrder::kDestinyBond),
      On(kUser, [](MoveAborted& e, Battler& self) {
        e.turn.Remove(self, Volatile::kDestinyBond);
      }));
  rules.Define(Volatile::kGrudge, On([](Faint& e) {
    Battler* slayer = Slayer(e);
    if (slayer == nullptr || !slayer->Knows(slayer->last_base_move())) return;
    slayer->moves[slayer->SlotOf(slayer->last_base_move())].pp = 0;
    e.turn.Mention(*slayer, nullptr, slayer->last_base_move());
  }),
      EndsAtNextMove(Volatile::kGrudge));

  rules.Define(kPerishSong, On([](Apply& e) {
    bool heard = false;
    for (Battler* mon : e.turn.Actives()) {
      Reach reach(e.turn, e.user, *mon, e.move);
      const bool spared =
          !e.turn.Send(reach, &e.user, *mon).ok() ||
          e.turn.Run<TryHit>(e.user, *mon, e.move) == Outcome::kSilent;
      heard |= spared || e.turn.Add(*mon, Volatile::kPerishSong, &e.user);
    }
    e.FailIf(!heard);
  }));
  rules.Define(Volatile::kPerishSong, Lasts(4, EndOfTurnOrder::kPerishSong),
      On([](End& e, Battler& self) { e.turn.KnockOut(self); }));
}

}  // namespace

void DefineLingeringEffects(RulesBuilder& rules) {
  DefineTraps(rules);
  DefineBinding(rules);
  DefineCurse(rules);
  DefineLastWords(rules);
  rules.Define(kLeechSeed, On([](MayAffect& e) {
    e.FailIf(e.battle.HasType(e.target, Type::kGrass));
  }));
  rules.Define(Volatile::kLeechSeed, On([](Start& e, Battler& self) {
    self.volatiles.count(Volatile::kLeechSeed) = e.source->seat;
  }),
      On([](EndOfTurn& e, Battler& self) {
        Battler& sower =
            e.turn.state().at(self.volatiles.count(Volatile::kLeechSeed));
        if (!sower.has_hp()) return;
        if (const int sapped =
                e.turn.Hurt(self, e.turn.HpUpTo(self, self.Part(8)), &sower))
          e.turn.Heal(sower, sapped, &self);
      }).At(EndOfTurnOrder::kLeechSeed));
  rules.Define(Volatile::kNightmare, Trait::kNotPassed,
      On([](Start& e, Battler& self) { e.FailIf(!e.turn.Asleep(self)); }),
      HurtsEachTurn(4, EndOfTurnOrder::kNightmare));
  const int salt_part = rules.dex().game == Game::kChampions ? 16 : 8;
  rules.Define(Volatile::kSaltCure, Trait::kNotPassed,
      On([=](EndOfTurn& e, Battler& self) {
        const bool stings = e.turn.HasType(self, Type::kWater) ||
                            e.turn.HasType(self, Type::kSteel);
        e.turn.Hurt(self, self.Part(stings ? salt_part / 2 : salt_part));
      }).At(EndOfTurnOrder::kBinding));
  rules.Define(Volatile::kSyrupBomb, Trait::kNotPassed,
      Lasts(4, EndOfTurnOrder::kOctolock),
      EndsWithoutItsSource(Volatile::kSyrupBomb),
      On([](EndOfTurn& e, Battler& self) {
        e.turn.Boost(self, {.spe = -1},
            Culprit(e.turn, self.volatiles.source(Volatile::kSyrupBomb)).get());
      }).At(EndOfTurnOrder::kOctolock));
}

}  // namespace pokeround::internal
