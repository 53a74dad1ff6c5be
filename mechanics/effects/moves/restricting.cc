// Moves that limit which moves a Pokémon can use.

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

// Bans the moves with a flag, even when another move calls them.
void DefineBan(RulesBuilder& rules, Volatile id, MoveFlag flag) {
  const auto stop = [=](auto& e) {
    if (e.move.Has(flag) && !e.move.powered()) CannotMove(e);
  };
  rules.Define(id, On([=](DisableMoves& e) {
    e.Where([&](Move move) { return e.turn.dex()[move].Has(flag); });
  }),
      On(kUser, [=](BeforeMove& e) { stop(e); }).At(BeforeMoveOrder::kBan),
      On(kUser, [=](ModifyMove& e) { stop(e); }));
}

void StartEncore(Start& e, Battler& self) {
  const Move move = self.last_base_move();
  if (self.dynamaxed() || self.Is(Flag::kLastMoveWasZ) ||
      self.PpOf(move) == 0 || e.turn.dex()[move].Has(kNoEncore | kMaxMove)) {
    return e.Fail();
  }
  self.volatiles.move(Volatile::kEncore) = move;
  const Action* pending = e.turn.PendingMove(self);
  if (pending == nullptr) {
    ++self.volatiles.turns(Volatile::kEncore);
  } else if (e.turn.rules().game() == Game::kChampions &&
             pending->move != move && !e.turn.Has(self, Item::kMentalHerb)) {
    e.turn.ReplaceMove(self, move);
  }
}

void DefineEncore(RulesBuilder& rules) {
  rules.Define(Volatile::kEncore, Trait::kNotPassed,
      Lasts(3, EndOfTurnOrder::kEncore),
      On([](Start& e, Battler& self) { StartEncore(e, self); }),
      On([](OverrideMove& e, Battler& self) {
        e.move = self.volatiles.move(Volatile::kEncore);
      }),
      On([](DisableMoves& e, Battler& self) {
        const Move encored = self.volatiles.move(Volatile::kEncore);
        if (self.Knows(encored))
          e.Where([=](Move move) { return move != encored; }, true);
      }),
      On([](EndOfTurn& e, Battler& self) {
        if (self.PpOf(self.volatiles.move(Volatile::kEncore)) == 0)
          e.turn.Remove(self, Volatile::kEncore);
      }).At(EndOfTurnOrder::kEncore));
}

void DefineDisable(RulesBuilder& rules) {
  rules.Define(kDisable, On([](CheckHit& e) {
    e.FailIf(e.target.last_move == kStruggle ||
             e.target.Is(Flag::kLastMoveWasZ) ||
             e.turn.dex()[e.target.last_move].Has(kMaxMove));
  }));
  rules.Define(Volatile::kDisable, Trait::kNotPassed,
      Lasts(5, EndOfTurnOrder::kDisable), On([](Start& e, Battler& self) {
        e.FailIf(
            self.last_move == kNone ||
            (self.Knows(self.last_move) && self.PpOf(self.last_move) == 0));
        self.volatiles.move(Volatile::kDisable) = self.last_move;
        if (e.turn.WillMove(self) ||
            (e.turn.mover() == &self && !e.turn.move()->danced)) {
          --self.volatiles.turns(Volatile::kDisable);
        }
      }),
      On([](DisableMoves& e, Battler& self) {
        e.Where(
            [&](Move move) {
              return move == self.volatiles.move(Volatile::kDisable);
            },
            true);
      }),
      On(kUser, [](BeforeMove& e, Battler& self) {
        if (e.move.id == self.volatiles.move(Volatile::kDisable) &&
            !e.move.Has(kZMove) &&
            !(e.move.Has(kNotTwiceInARow) &&
                e.turn.rules().Since(Regulation::kMC))) {
          CannotMove(e);
        }
      }).At(BeforeMoveOrder::kDisable));
}

void DefineHealBlock(RulesBuilder& rules) {
  DefineBan(rules, Volatile::kHealBlock, kHeals);
  rules.Define(Volatile::kHealBlock, Lasts(5, EndOfTurnOrder::kHealBlock),
      On([](Start& e, Battler& self) {
        if (e.cause == kPsychicNoise)
          self.volatiles.turns(Volatile::kHealBlock) = 2;
        e.source->result_this_turn = Outcome::kDone;
      }),
      On([](Restart& e) {
        if (e.cause != kPsychicNoise &&
            e.source->result_this_turn != Outcome::kDone) {
          e.source->result_this_turn = Outcome::kFailed;
        }
      }),
      On([](TryHeal& e) {
        const bool by_z_move = e.cause.Is(EffectKind::kMove) &&
                               e.turn.move() != nullptr &&
                               e.turn.move()->Has(kZMove);
        e.FailIf(e.cause != Rule::kZPower && !by_z_move);
      }));
}

bool DrainPp(Turn& turn, Battler& mon, int amount) {
  if (mon.Is(Flag::kLastMoveWasZ)) return false;
  const int lost = turn.SpendPp(mon, mon.last_base_move(), amount);
  if (lost != 0) turn.Mention(mon, nullptr, mon.last_base_move(), lost);
  return lost != 0;
}

}  // namespace

void DefineRestrictions(RulesBuilder& rules) {
  DefineEncore(rules);
  DefineDisable(rules);
  DefineHealBlock(rules);
  rules.Define({Volatile::kTaunt, Item::kAssaultVest}, Trait::kBansStatusMoves,
      On([](DisableMoves& e) {
        e.Where(
            [&](Move move) {
              return e.turn.dex()[move].category == Category::kStatus &&
                     move != kMeFirst;
            },
            true);
      }));
  rules.Define(Volatile::kTaunt, Lasts(3, EndOfTurnOrder::kTaunt),
      On([](Start& e, Battler& self) {
        if (self.Is(Flag::kSettled) && !e.turn.WillMove(self))
          ++self.volatiles.turns(Volatile::kTaunt);
      }),
      On(kUser, [](BeforeMove& e) {
        if (e.move.is_status() && e.move.id != kMeFirst && !e.move.Has(kZMove))
          CannotMove(e);
      }).At(BeforeMoveOrder::kTaunt));
  rules.Define(Volatile::kTorment, Trait::kNotPassed,
      On([](Start& e, Battler& self) {
        e.FailIf(self.dynamaxed());
        if (e.cause == kGMaxMeltdown)
          self.volatiles.turns(Volatile::kTorment) = 3;
      }),
      On([](DisableMoves& e, Battler& self) {
        e.Where([&](Move move) {
          return move == self.last_move && move != kStruggle;
        });
      }));
  rules.Define(kThroatChop, On([](AddedEffect& e) {
    e.turn.Add(e.target, Volatile::kThroatChop, &e.user);
  }));
  rules.Define(Volatile::kThroatChop, Lasts(2, EndOfTurnOrder::kThroatChop));
  DefineBan(rules, Volatile::kThroatChop, kSound);
  rules.Define(Volatile::kImprison, Trait::kNotPassed,
      On(kTargetsFoes,
          [](DisableMoves& e, Battler& self) {
            for (int i = 0; i < kMaxMoves; ++i) {
              e.target.imprisoned_slots |= self.Knows(e.target.moves[i].id)
                                           << i;
            }
          }),
      On(kUsersFoes, [](BeforeMove& e, Battler& self) {
        if (e.move.id != kStruggle && self.Knows(e.move.id) &&
            !e.move.powered()) {
          CannotMove(e);
        }
      }).At(BeforeMoveOrder::kImprison));
  rules.Define(Volatile::kPowder, Lasts(1),
      On([](Start& e, Battler& self) { e.FailIf(!e.turn.TakesPowder(self)); }),
      On(kUser, [](TryMove& e, Battler& self) {
        if (e.move.type != Type::kFire) return;
        e.turn.Mention(self);
        e.turn.Hurt(self, (self.max_hp + 2) / 4);
        e.Fail();
      }).At(Order::kLate));
  rules.Define(
      kSpite, On([](Apply& e) { e.FailIf(!DrainPp(e.turn, e.target, 4)); }));
  rules.Define(
      kEerieSpell, On([](AddedEffect& e) { DrainPp(e.turn, e.target, 3); }));
}

}  // namespace pokeround::internal
