// Moves that take, give, throw or eat items.

#include <cstdint>

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Move;

bool HoldsBerry(const Position& battle, const Battler& mon) {
  return battle.dex()[mon.item].is_berry;
}

void SwapItems(Apply& e) {
  const Item taken = e.turn.TakeItem(e.target, e.user);
  const Item given = e.turn.TakeItem(e.user, e.user);
  const bool stuck = e.target.item != Item::kNone || e.user.item != Item::kNone;
  if (stuck || (taken == Item::kNone && given == Item::kNone) ||
      !Movable(e.turn, given, e.target, e.user) ||
      !Movable(e.turn, taken, e.user, e.target)) {
    e.turn.ReturnItem(e.target, taken);
    e.turn.ReturnItem(e.user, given);
    return e.Fail();
  }
  e.turn.Mention(e.user, &e.target, given, static_cast<int>(taken));
  if (given != Item::kNone) e.turn.GiveItem(e.target, given);
  if (taken != Item::kNone) e.turn.GiveItem(e.user, taken);
}

// The move's memory is the item, which its user holds until the next update.
void PrepareFling(PrepareHit& e) {
  const Item item = e.user.item;
  const ItemData& data = e.turn.dex()[item];
  // In Gen 4 Klutz is no hindrance.
  const bool usable = e.turn.generation() <= 4
                          ? !e.user.Has(Volatile::kEmbargo)
                          : e.turn.ItemWorks(e.user) &&
                                !e.turn.Has(e.user, Trait::kSuppressesOwnItem);
  if (data.fling_power == 0 || !usable ||
      !Movable(e.turn, item, e.user, e.user)) {
    return e.Fail();
  }
  e.move.power = data.fling_power;
  e.move.memory = static_cast<uint16_t>(item);
  if (data.is_berry && e.turn.Has(e.user, Ability::kCudChew)) {
    ItemEaten chewed(e.turn, e.user, &e.user, kFling, item);
    e.turn.SendTo(e.user.ability, chewed, e.user);
  }
  if (data.fling_status != Status::kNone ||
      data.fling_volatile != Volatile::kNone) {
    AddSecondary(e.move, {.chance = 100,
                             .status = data.fling_status,
                             .volatile_status = data.fling_volatile});
  }
  e.turn.Add(e.user, Volatile::kFling);
}

void DefineThrowing(RulesBuilder& rules) {
  rules.Define(
      kFling, On([](PrepareHit& e) { PrepareFling(e); }), On([](Apply& e) {
        const auto item = static_cast<Item>(e.move.memory);
        NoteStaleness(e.turn.rules(), e.target, Mark::kStaleByFoe,
            item == Item::kLeppaBerry);
        if (e.turn.dex()[item].is_berry)
          return e.turn.Feed(e.target, item, &e.user);
        Flung flung(e.turn, e.target, &e.user, kFling);
        e.turn.SendTo(item, flung, e.target);
      }));
  rules.Define(Volatile::kFling, On([](Update& e, Battler& self) {
    if (!self.has_hp()) return;
    e.turn.SpendItem(self, true);
    e.turn.Remove(self, Volatile::kFling);
  }));
  rules.Define(kNaturalGift, On([](PrepareHit& e) {
    e.move.power = e.turn.dex()[e.user.item].natural_gift_power;
    if (e.move.power == 0 || !e.turn.ItemWorks(e.user)) return e.Fail();
    e.turn.SpendItem(e.user, true);
  }));
}

void DefineEating(RulesBuilder& rules) {
  rules.Define({kBugBite, kPluck}, On([](Apply& e) {
    if (!e.user.has_hp() || !HoldsBerry(e.turn, e.target)) return;
    if (const Item berry = e.turn.TakeItem(e.target, e.user);
        berry != Item::kNone) {
      e.turn.Feed(e.user, berry, &e.user);
      NoteStaleness(e.turn.rules(), e.target, Mark::kStaleByFoe,
          berry == Item::kLeppaBerry);
    }
  }));
  rules.Define(kBelch,
      On([](Try& e) { e.FailIf(!e.user.Is(Mark::kAteBerry)); }),
      On([](DisableMoves& e) {
        e.Where(
            [&](Move move) {
              return move == kBelch && !e.target.Is(Mark::kAteBerry);
            },
            true);
      }).OutsideChampions());
  rules.Define(kStuffCheeks,
      On([](Try& e) { e.FailIf(!HoldsBerry(e.turn, e.user)); }),
      On([](DisableMoves& e) {
        e.Where(
            [&](Move move) {
              return move == kStuffCheeks && !HoldsBerry(e.turn, e.target);
            },
            true);
      }).OutsideChampions(),
      On([](Apply& e) {
        if (!e.turn.Boost(e.user, {.def = 2})) return e.Fail();
        e.turn.EatItem(e.user, true);
      }));
  rules.Define(kTeatime, On([](Apply& e) {
    Battlers guests = e.turn.Actives();
    guests.KeepIf([&](Battler* mon) {
      Reach reach(e.turn, e.user, *mon, e.move);
      return e.turn.Send(reach, &e.user, *mon).ok() &&
             e.turn.Run<TryHit>(e.user, *mon, e.move) == Outcome::kDone &&
             HoldsBerry(e.turn, *mon);
    });
    if (guests.empty()) e.Block();
    for (Battler* mon : guests) e.turn.EatItem(*mon, true);
  }));
}

}  // namespace

void DefineItemMoves(RulesBuilder& rules) {
  DefineThrowing(rules);
  DefineEating(rules);
  rules.Define({kTrick, kSwitcheroo}, On([](MayAffect& e) {
    e.FailIf(e.battle.Has(e.target, Ability::kStickyHold));
  }),
      On([](Apply& e) { SwapItems(e); }));
  rules.Define({kThief, kCovet}, On([](AfterHit& e) {
    if (e.user.item == Item::kNone && !e.user.Has(Volatile::kGem))
      HandOver(e.turn, e.target, e.user, e.user);
  }));
  rules.Define(kBestow, On([](Apply& e) {
    e.FailIf(e.target.item != Item::kNone ||
             !HandOver(e.turn, e.user, e.target, e.user));
  }));
  rules.Define(kKnockOff, On([](Power& e) {
    e.ScaleIf(e.target.item != Item::kNone &&
                  Movable(e.battle, e.target.item, e.target, e.target),
        kHalfMore);
  }),
      On([](AfterHit& e) { e.turn.TakeItem(e.target, e.target); }));
  rules.Define(
      kCorrosiveGas, On([](Apply& e) { e.turn.TakeItem(e.target, e.user); }));
  rules.Define(kIncinerate, On([](Apply& e) {
    if (HoldsBerry(e.turn, e.target) || e.turn.dex()[e.target.item].is_gem)
      e.turn.TakeItem(e.target, e.user);
  }));
  rules.Define(kRecycle, On([](Apply& e) {
    if (e.user.item != Item::kNone || e.user.last_item == Item::kNone)
      return e.Fail();
    Regrow(e.turn, e.user);
  }));
  rules.Define(
      kPoltergeist, On([](Try& e) { e.FailIf(e.target.item == Item::kNone); }));
  rules.Define(Volatile::kEmbargo, Trait::kSuppressesOwnItem,
      Lasts(5, EndOfTurnOrder::kEmbargo));
}

}  // namespace pokeround::internal
