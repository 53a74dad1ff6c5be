// Moves that limit which moves a Pokémon can use.

#include <algorithm>

#include "mechanics/effects/shapes.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

Move SubjectOf(const Battler& mon, Volatile id) {
  return mon.volatiles.move(id);
}

Move EncorableMove(const Position& battle, const Battler& mon) {
  const Move move = mon.last_base_move();
  const bool repeatable = mon.PpOf(move) != 0 && !mon.dynamaxed() &&
                          !mon.Is(Flag::kLastMoveWasZ) &&
                          !battle.dex()[move].Has(kNoEncore | kMaxMove);
  return repeatable ? move : kNone;
}

void DefineEncore(RulesBuilder& rules) {
  constexpr Volatile kId = Volatile::kEncore;
  Define(
      rules, Countdown{.id = kId,
                 .turns = 3,
                 .timer = EndOfTurnOrder::kEncore,
                 .subject = EncorableMove,
                 .adjustment = [](const Position& battle, const Battler& mon) {
                   return battle.WillMove(mon) ? 0 : 1;
                 }});
  Define(rules, {.id = kId, .firm = true},
      [](const Battler& mon, Move move, const MoveData&) {
        return move != SubjectOf(mon, kId) && mon.Knows(SubjectOf(mon, kId));
      });
  rules.Define(kId, Trait::kNotPassed,
      On([](OverrideMove& e, Battler& self) { e.move = SubjectOf(self, kId); }),
      // There it takes the move's priority too.
      On([](Start& e, Battler& self) {
        const Action* pending = e.turn.PendingMove(self);
        if (pending != nullptr && pending->move != SubjectOf(self, kId) &&
            !e.turn.Has(self, Item::kMentalHerb)) {
          e.turn.ReplaceMove(self, SubjectOf(self, kId));
        }
      }).InChampions(),
      On([](EndOfTurn& e, Battler& self) {
        if (self.PpOf(SubjectOf(self, kId)) == 0) e.turn.Remove(self, kId);
      }).At(EndOfTurnOrder::kEncore));
}

void DefineDisable(RulesBuilder& rules) {
  constexpr Volatile kId = Volatile::kDisable;
  Define(rules, Countdown{.id = kId,
                    .turns = 5,
                    .timer = EndOfTurnOrder::kDisable,
                    .subject =
                        [](const Position&, const Battler& mon) {
                          const Move move = mon.last_move;
                          return mon.Knows(move) && mon.PpOf(move) == 0 ? kNone
                                                                        : move;
                        },
                    .adjustment =
                        [](const Position& battle, const Battler& mon) {
                          const bool moving =
                              battle.mover() == &mon && !battle.move()->danced;
                          return moving || battle.WillMove(mon) ? -1 : 0;
                        }});
  const bool spares_blood_moon = rules.dex().regulation >= Regulation::kMC;
  Define(rules,
      {.id = kId,
          .firm = true,
          .stops_at = BeforeMoveOrder::kDisable,
          .spares = spares_blood_moon ? kZMove | kNotTwiceInARow : kZMove},
      [](const Battler& mon, Move move, const MoveData&) {
        return move == SubjectOf(mon, kId);
      });
  rules.Define(kId, Trait::kNotPassed);
  // Cursed Body is less particular.
  rules.Define(kDisable, On([](CheckHit& e) {
    e.FailIf(e.target.last_move == kStruggle ||
             e.target.Is(Flag::kLastMoveWasZ) ||
             e.turn.dex()[e.target.last_move].Has(kMaxMove));
  }));
}

void DefineTaunt(RulesBuilder& rules) {
  const Move spared = rules.generation() >= 5 ? kMeFirst : kNone;
  const auto is_status = [spared](
                             const Battler&, Move move, const MoveData& data) {
    return data.category == Category::kStatus && move != spared;
  };
  Define(rules,
      Countdown{.id = Volatile::kTaunt,
          .turns = 3,
          .timer = EndOfTurnOrder::kTaunt,
          .adjustment = [](const Position& battle, const Battler& mon) {
            return mon.Is(Flag::kSettled) && !battle.WillMove(mon) ? 1 : 0;
          }});
  Define(rules,
      {.id = Volatile::kTaunt,
          .firm = true,
          .stops_at = BeforeMoveOrder::kTaunt,
          .spares = kZMove},
      is_status);
  Define(rules, {.id = Item::kAssaultVest, .firm = true}, is_status);
  rules.Define({Volatile::kTaunt, Item::kAssaultVest}, Trait::kBansStatusMoves);
}

bool IsZPowered(const TryHeal& e) {
  return e.cause == Rule::kZPower ||
         (e.cause.Is(EffectKind::kMove) && e.turn.move() != nullptr &&
             e.turn.move()->Has(kZMove));
}

void DefineHealBlock(RulesBuilder& rules) {
  constexpr Volatile kId = Volatile::kHealBlock;
  Define(rules, Countdown{kId, 5, EndOfTurnOrder::kHealBlock});
  DefineBan(rules, kId, kHeals);
  rules.Define(kId, On([](TryHeal& e) { e.FailIf(!IsZPowered(e)); }),
      On([](Start& e, Battler& self) {
        if (e.cause == kPsychicNoise) self.volatiles.turns(kId) = 2;
        e.source->result_this_turn = Outcome::kDone;
      }),
      // For Stomping Tantrum, the move has failed if nobody is newly blocked.
      On([](Restart& e) {
        Outcome& result = e.source->result_this_turn;
        if (e.cause != kPsychicNoise)
          result = std::max(result, Outcome::kFailed);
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
  DefineTaunt(rules);
  Define(rules, Restriction{.id = Volatile::kTorment},
      [](const Battler& mon, Move move, const MoveData&) {
        return move == mon.last_move && move != kStruggle;
      });
  rules.Define(
      Volatile::kTorment, Trait::kNotPassed, On([](Start& e, Battler& self) {
        e.FailIf(self.dynamaxed());
        if (e.cause == kGMaxMeltdown)
          self.volatiles.turns(Volatile::kTorment) = 3;
      }));
  rules.Define(kThroatChop, On([](AddedEffect& e) {
    e.turn.Add(e.target, Volatile::kThroatChop, &e.user);
  }));
  Define(
      rules, Countdown{Volatile::kThroatChop, 2, EndOfTurnOrder::kThroatChop});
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
