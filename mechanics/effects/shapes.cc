#include "mechanics/effects/shapes.h"

namespace pokeround::internal {
namespace {

using Break = MoveLock::Break;

bool IsBroken(EnumSet<Break, uint8_t> by, const Battler& mon) {
  return (by.Has(Break::kSleep) && mon.status == Status::kSleep) ||
         (by.Has(Break::kStruggle) && mon.last_move == Move::kStruggle) ||
         (by.Has(Break::kThroatChop) && mon.Has(Volatile::kThroatChop));
}

// Its count is the uses that are left, the one of this turn included. Its timer
// is full only while a use of this turn has renewed it.
void DefineRun(RulesBuilder& rules, const MoveLock& lock) {
  const Volatile id = lock.id, fatigue = lock.fatigue;
  const auto full = static_cast<uint8_t>(lock.turns);
  const uint8_t least = lock.least_uses, most = lock.most_uses;
  const auto last_use = [id](const Battler& mon) {
    return mon.volatiles.count(id) <= 1;
  };
  rules.Define(id, On([=](Start& e, Battler& self) {
    self.volatiles.move(id) = e.cause.as<Move>();
    self.volatiles.count(id) = least + e.turn.Pick(most - least + 1);
  }),
      On([=](Restart& e, Battler& self) {
        if (!last_use(self)) self.volatiles.turns(id) = full;
      }),
      On(kUser,
          [=](AfterMove& e, Battler& self) {
            if (self.volatiles.turns(id) == full - 1) e.turn.Remove(self, id);
          }),
      On([=](End& e, Battler& self) {
        if (last_use(self)) e.turn.Add(self, fatigue);
      }));
}

}  // namespace

void Define(RulesBuilder& rules, const MoveLock& lock) {
  const Volatile id = lock.id;
  const auto broken_by = lock.broken_by;
  const bool runs = lock.most_uses != 0;
  rules.Define(id, Lasts(lock.turns, lock.timer),
      On([id, move = lock.move, idle = lock.idle_in_dynamax](
             Lock& e, const Battler& self) {
        if (idle && self.dynamaxed()) return;
        e.To(move != Move::kNone ? move : self.volatiles.move(id));
      }));
  if (runs) DefineRun(rules, lock);
  if (runs ||
      broken_by.HasAny({Break::kSleep, Break::kStruggle, Break::kThroatChop})) {
    rules.Define(id, On([=](EndOfTurn& e, Battler& self) {
      if (runs && self.volatiles.count(id) != 0) --self.volatiles.count(id);
      if (IsBroken(broken_by, self)) e.turn.Erase(self, id);
    }).At(lock.timer));
  }
  if (broken_by.Has(Break::kInterruption)) {
    rules.Define(id, On(kUser, [=](MoveAborted& e, Battler& self) {
      e.turn.Remove(self, id);
    }));
  }
  if (const auto ritual = lock.ritual) {
    rules.Define(id, On(kUser, [=](BeforeMove& e, Battler& self) {
      ritual(e, self);
    }).At(lock.ritual_at));
  }
}

void DefineCuringBerry(RulesBuilder& rules, Item berry,
    EnumSet<Status, uint8_t> statuses, bool cures_confusion) {
  rules.Define(berry, On([=](Update& e, Battler& self) {
    if (statuses.Has(self.status) ||
        (cures_confusion && self.Has(Volatile::kConfusion)))
      e.turn.EatItem(self);
  }),
      On([=](Eat& e, Battler& self) {
        if (statuses.Has(self.status)) e.turn.Cure(self);
        if (cures_confusion) e.turn.Remove(self, Volatile::kConfusion);
      }));
}

void Define(RulesBuilder& rules, const Hold& hold) {
  const Volatile id = hold.id;
  const auto needs_nobody = [id, bit = hold.unattended](const Battler& held) {
    return bit != 0 && (held.volatiles.count(id) & bit) != 0;
  };
  rules.Define(id, On([=](Trap& e, const Battler& self) {
    e.TrapIf(needs_nobody(self) ||
             e.battle.OnField(self.volatiles.source(id)) != nullptr);
  }),
      On([=, toll = hold.toll](EndOfTurn& e, Battler& self) {
        Battler* holder = e.turn.Find(self.volatiles.source(id));
        const bool stayed =
            holder != nullptr && holder->has_hp() && holder->Is(Flag::kSettled);
        if (stayed || needs_nobody(self)) return toll(e.turn, self, holder);
        e.turn.Erase(self, id);
      }).At(hold.at));
}

void Define(RulesBuilder& rules, const Countdown& countdown) {
  const Volatile id = countdown.id;
  rules.Define(id, Lasts(countdown.turns, countdown.timer));
  if (const auto subject = countdown.subject) {
    rules.Define(id, On([=](Start& e, Battler& self) {
      e.FailIf(
          (self.volatiles.move(id) = subject(e.turn, self)) == Move::kNone);
    }));
  }
  if (const auto adjustment = countdown.adjustment) {
    rules.Define(id, On([=](Start& e, Battler& self) {
      self.volatiles.turns(id) += adjustment(e.turn, self);
    }));
  }
}

}  // namespace pokeround::internal
