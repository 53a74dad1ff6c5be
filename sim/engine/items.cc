// Items being used up, taken and given.

#include "mechanics/rules/queries.h"
#include "mechanics/rules/staleness.h"
#include "sim/engine/engine.h"

namespace pokeround::internal {

// An item's handler may run after the item has left its holder.
bool Engine::HoldsActingItem(const Battler& mon) const {
  return mon.item != Item::kNone && mon.on_field() &&
         (!acting_.Is(EffectKind::kItem) || acting_ == mon.item);
}

void Engine::SetItem(Battler& mon, Item item) {
  mon.item = item;
  mon.item_memory = 0;
  mon.marks.Remove(Mark::kGainedItem);
  Refresh(mon);
}

bool Engine::EatItem(Battler& mon, bool forced) {
  const Item berry = mon.item;
  // A berry that strikes back does so even as its holder faints.
  if (!HoldsActingItem(mon) ||
      (!mon.has_hp() && !Handles(berry, Hook::kDamagingHit))) {
    return false;
  }
  MayEat query(*this, berry);
  if (!forced && !Send(query, mon).ok()) return false;
  Mention(AsideKind::kUsingItem, &mon, nullptr, berry, 1);
  if (ItemWorks(mon)) Tell<Eat>(berry, mon, &mon);
  Propose<ItemEaten>(mon, &mon, berry);
  mon.marks.Add(Mark::kAteBerry);
  if (mon.Is(Mark::kGainedItem) && IsRestorative(berry))
    mon.marks.Add(Mark::kStale);
  SpendItem(mon, true);
  return true;
}

void Engine::Feed(Battler& mon, Item berry, Battler* source) {
  if (ItemWorks(mon) && !Tell<Eat>(berry, mon, source)) return;
  Propose<ItemEaten>(mon, source, berry);
  mon.marks.Add(Mark::kAteBerry);
}

bool Engine::UseItem(Battler& mon) {
  const ItemData& item = dex_[mon.item];
  if (!HoldsActingItem(mon) || (!mon.has_hp() && !item.is_gem)) return false;
  Mention(AsideKind::kUsingItem, &mon, nullptr, mon.item);
  if (item.boosts.any()) {
    const Acting acting(*this, mon.item);
    Boost(mon, item.boosts);
  }
  SpendItem(mon, true);
  return true;
}

void Engine::SpendItem(Battler& mon, bool recyclable) {
  const Item item = mon.item;
  SetItem(mon, Item::kNone);
  if (recyclable) {
    mon.last_item = item;
    mon.flags.Add(Flag::kUsedItemThisTurn);
  }
  Report(EventKind::kItemLost, &mon, item);
  Propose<ItemUsed>(mon, nullptr, item);
}

Item Engine::TakeItem(Battler& mon, Battler& taker) {
  const Item item = mon.item;
  const auto& knocked_off = state_.older.knocked_off;
  if (item == Item::kNone || knocked_off.Has(mon.id) ||
      knocked_off.Has(taker.id))
    return Item::kNone;
  KeepItem keep(*this, taker);
  BoundItem bound(*this, taker);
  if (!Send(keep, mon).ok()) {
    const Acting keeper(*this, mon.ability);
    Mention(AsideKind::kRefused, &mon, &taker, item);
    return Item::kNone;
  }
  if (!SendTo(item, bound, mon).ok()) return Item::kNone;
  SetItem(mon, Item::kNone);
  Report(EventKind::kItemLost, &mon, item, 0, &taker);
  if (ItemWorks(mon)) Tell<End>(item, mon);
  Notify<ItemTaken>(mon);
  return item;
}

void Engine::ReturnItem(Battler& mon, Item item) {
  if (item == Item::kNone) return;
  SetItem(mon, item);
  Report(EventKind::kItemGained, &mon, item);
}

bool Engine::GiveItem(Battler& mon, Item item) {
  if (!mon.has_hp() || !mon.on_field()) return false;
  SetItem(mon, item);
  NoteStaleness(rules_, mon, Mark::kGainedItem);
  Report(EventKind::kItemGained, &mon, item);
  Tell<Start>(item, mon, &mon);
  return true;
}

}  // namespace pokeround::internal
