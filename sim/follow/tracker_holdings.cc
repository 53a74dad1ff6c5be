// Abilities and items: whose they are, and how they change hands.

#include <algorithm>
#include <cstdint>
#include <utility>

#include "mechanics/rules/turn.h"
#include "sim/follow/tracker.h"

namespace pokeround::follow::internal {
namespace {

// Whether "[of]" names the one who holds the line's cause.
bool OfHolds(const PublicEvent& event) {
  switch (event.verb) {
    case Verb::kHeal:
      return event.from == Ability::kHospitality;
    case Verb::kItem:
      return event.from == Ability::kFrisk;
    case Verb::kAbility:
    case Verb::kTransform:
    case Verb::kTypeChange:
      return false;
    default:
      return true;
  }
}

bool IsTrade(Effect move) {
  return move == Move::kTrick || move == Move::kSwitcheroo;
}

bool IsAsOne(Ability ability) {
  return ability == Ability::kAsOneGlastrier ||
         ability == Ability::kAsOneSpectrier;
}

}  // namespace

// An ability or an item shows by causing something.
void Tracker::NoteCause(const PublicEvent& event) {
  Battler* holder =
      Seated(event.of && OfHolds(event) ? event.of : event.subject);
  if (holder == nullptr) return;
  if (event.verb == Verb::kBlock && event.effect.kind() >= EffectKind::kAbility)
    Reveal(*holder, event.effect);
  // A thief's own line names its ability.
  if (event.from.kind() >= EffectKind::kAbility && event.verb != Verb::kEndItem)
    Reveal(*holder, event.from);
}

void Tracker::Reveal(Battler& mon, Effect held) {
  if (!mon.on_field()) return;
  if (held.Is(EffectKind::kAbility))
    return RevealAbility(mon, held.as<Ability>());
  // What it has used up, or eaten from another's hand, shows after it is gone.
  const bool spent = mon.item == Item::kNone && held != Item::kStickyBarb &&
                     record(mon).item_told &&
                     (held == mon.last_item || held == record(mon).shown.item);
  if (!spent && !dex()[held.as<Item>()].is_berry)
    RevealItem(mon, held.as<Item>());
}

void Tracker::RevealAbility(Battler& mon, Ability ability) {
  const Stint& now = stint(mon);
  Record& known = record(mon);
  if (IsAsOne(ability)) {
    const bool rides_shadow = mon.species == Species::kCalyrexShadow;
    ability = IsAsOne(mon.ability) ? mon.ability
              : rides_shadow       ? Ability::kAsOneSpectrier
                                   : Ability::kAsOneGlastrier;
  } else if (IsAsOne(mon.ability) &&
             (ability == Ability::kUnnerve || ability == Ability::kGrimNeigh ||
              ability == Ability::kChillingNeigh)) {
    return;
  }
  if (mon.ability != ability && !now.ability_replaced)
    Doubt(mon, Misfit::Kind::kShown, ability);
  mon.ability = ability;
  told_.ShowAbility(mon.seat, ability);
  if (!now.ability_replaced) {
    mon.base_ability = ability;
    if (!known.new_ability) mon.set_ability = known.shown.ability = ability;
  }
  static constexpr std::pair<Ability, Mark> kOnceABattle[] = {
      {Ability::kBattleBond, Mark::kUsedBattleBond},
      {Ability::kDauntlessShield, Mark::kUsedDauntlessShield},
      {Ability::kIntrepidSword, Mark::kUsedIntrepidSword},
      {Ability::kSupersweetSyrup, Mark::kUsedSupersweetSyrup}};
  for (const auto& [once, mark] : kOnceABattle) {
    if (ability == once &&
        (rules_->generation() >= 9 || ability == Ability::kBattleBond)) {
      mon.marks.Add(mark);
    }
  }
}

// The first item that it is found with is the one that it brought.
void Tracker::NoteBrought(const Battler& mon, Item item, Item supposed) {
  Record& known = record(mon);
  // A Sticky Barb changes hands without a line.
  if (std::exchange(known.item_settled, true) || item == Item::kStickyBarb)
    return;
  if (supposed != item) Doubt(mon, Misfit::Kind::kShown, item);
  known.shown.item = item;
  known.item_shown = true;
}

void Tracker::RevealItem(Battler& mon, Item item) {
  NoteBrought(mon, item, mon.item);
  TellItem(mon, item);
}

void Tracker::TellItem(Battler& mon, Item item) {
  if (mon.item != item) SetItem(mon, item);
  record(mon).item_told = true;
  told_.ShowItem(mon.seat, item);
}

// A new one, for as long as it stays in.
void Tracker::SetAbility(Battler& mon, Ability ability, bool shown) {
  TakeAbility(mon, ability);
  told_.ReplaceAbility(mon.seat, shown ? ability : Ability::kNone);
}

void Tracker::TakeAbility(Battler& mon, Ability ability) {
  mon.ability = ability;
  mon.ability_memory = 0;
  mon.volatiles.Remove(Volatile::kUnburden);
  mon.volatiles.Remove(Volatile::kTruant);
  if (ability == Ability::kTruant && mon.Is(Flag::kSettled) &&
      state_.queue.Find(ActionKind::kMove, mon.seat) == nullptr) {
    mon.volatiles.Add(Volatile::kTruant);
  }
  stint(mon).ability_replaced = true;
  MakeJunior(mon);
}

void Tracker::SetItem(Battler& mon, Item item) {
  const bool loses = mon.item != Item::kNone && item == Item::kNone;
  mon.item = item;
  mon.item_memory = item == Item::kBoosterEnergy;
  if (item == Item::kMetronome) mon.volatiles.Add(Volatile::kMetronome);
  if (loses && mon.ability == Ability::kUnburden && Works(mon, mon.ability))
    mon.volatiles.Add(Volatile::kUnburden);
}

void Tracker::AbilityLine(const PublicEvent& event, Battler& mon) {
  if (event.verb == Verb::kEndAbility) {
    if (event.extras[0].Is(EffectKind::kAbility)) Reveal(mon, event.extras[0]);
    if (event.from.none()) AddVolatile(mon, Volatile::kGastroAcid);
    return;
  }
  auto ability = event.effect.as<Ability>();
  if (event.from.none()) {
    RevealAbility(mon, ability);
    for (Battler* doomed : {&mon, Seated(use_.user)}) {
      if (ability == Ability::kPerishBody && doomed != nullptr &&
          !doomed->Has(Volatile::kPerishSong))
        AddVolatile(*doomed, Volatile::kPerishSong);
    }
    // Embody Aspect works once each time that its holder is out.
    if (Family(mon.species) == Species::kOgerpon && mon.tera() != Type::kNone &&
        ability == dex()[mon.species].abilities[0]) {
      mon.ability_memory = 1;
    }
    return;
  }
  if (event.extras[0].Is(EffectKind::kAbility)) Reveal(mon, event.extras[0]);
  Battler* model = Seated(event.of);
  if (event.from == Move::kEntrainment) model = Seated(use_.user);
  if (event.from == Move::kDoodle && use_.target >= 0)
    model = &state_.at(use_.target);
  if (model != nullptr && model != &mon) Reveal(*model, ability);
  SetAbility(mon, ability);
  use_.had_effect |= event.from.Is(EffectKind::kMove);
}

void Tracker::ItemLine(const PublicEvent& event, Battler& mon) {
  const auto item = event.effect.as<Item>();
  if (event.from.none() || event.from == Ability::kFrisk)
    return RevealItem(mon, item);
  const bool trades = IsTrade(event.from);
  if (trades) {
    Battler* user = Seated(use_.user);
    Battler* giver = user != &mon       ? user
                     : use_.target >= 0 ? &state_.at(use_.target)
                                        : nullptr;
    if (giver != nullptr) NoteBrought(*giver, item, stint(*giver).traded);
  } else if (Battler* giver = Seated(event.of);
             giver != nullptr && giver != &mon) {
    RevealItem(*giver, item);
    TellItem(*giver, Item::kNone);
  } else if (event.from == Ability::kPickup) {
    for (int seat = 0; seat < kSeats; ++seat) {
      Battler& other = state_.at(seat);
      if (&other == &mon || other.last_item != item) continue;
      other.last_item = Item::kNone;
      break;
    }
  } else {
    mon.last_item = Item::kNone;  // Recycle or Harvest.
  }
  if (!trades) NoteBrought(mon, Item::kNone, mon.item);
  SetItem(mon, item);
  if (dex()[item].is_choice) mon.volatiles.Remove(Volatile::kChoiceLock);
  TellItem(mon, item);
}

void Tracker::EndItemLine(const PublicEvent& event, Battler& mon) {
  const auto item = event.effect.as<Item>();
  // A second line about a berry that is gone, or Cud Chew's.
  if (event.Has(Tag::kWeaken) ||
      (event.Has(Tag::kEat) && std::exchange(stint(mon).chews, false))) {
    return;
  }
  if (IsTrade(event.from)) {
    NoteBrought(mon, item, stint(mon).traded);
    // So the other had nothing to give.
    if (Battler* other = mon.id != use_.user ? Seated(use_.user)
                         : use_.target >= 0  ? &state_.at(use_.target)
                                             : nullptr) {
      NoteBrought(*other, Item::kNone, stint(*other).traded);
    }
  }
  RevealItem(mon, item);
  TellItem(mon, Item::kNone);
  if (event.from == Move::kKnockOff && generation() <= 4 && generation() >= 3)
    state_.older.knocked_off.Add(mon.id);
  Battler* eater = event.Has(Tag::kEat)        ? &mon
                   : event.Has(Tag::kStealEat) ? Seated(event.of)
                                               : nullptr;
  if (eater != nullptr && eater->on_field()) {
    eater->marks.Add(Mark::kAteBerry);
    if (item == Item::kMicleBerry) {
      AddVolatile(*eater, Volatile::kMicleBerry);
      // Eaten at the end of a turn, which then does not count.
      if (use_.user == MonId::kNone)
        ++eater->volatiles.turns(Volatile::kMicleBerry);
    }
  }
  if (event.Has(Tag::kEat) && mon.ability == Ability::kCudChew) {
    Rehearse([&](Turn& turn) {
      Battler& copy = turn.state().at(mon.seat);
      turn.Propose<ItemEaten>(copy, &copy, item);
      mon.ability_memory = copy.ability_memory;
    });
  }
  const bool taken =
      event.Has(Tag::kStealEat) || event.from.Is(EffectKind::kAbility) ||
      (event.from.Is(EffectKind::kMove) && event.from != Move::kFling);
  if (taken) return;
  told_.UseItem(mon.seat, item);
  if (item != Item::kAirBalloon) {
    mon.last_item = item;
    mon.flags.Add(Flag::kUsedItemThisTurn);
  }
  if (item == Item::kEjectButton || item == Item::kEjectPack)
    mon.exit = Exit::kForced;
  use_.stays |= item == Item::kEjectButton || item == Item::kRedCard;
}

void Tracker::SwapAbilities(const PublicEvent& event, Battler& mon) {
  Battler* other = Seated(event.of);
  if (other == nullptr || !other->on_field() || other == &mon) return;
  // The line gives the other's first, unless the two are allies.
  const bool shown = event.extras[0].Is(EffectKind::kAbility) &&
                     event.extras[1].Is(EffectKind::kAbility);
  if (shown) {
    RevealAbility(*other, event.extras[0].as<Ability>());
    RevealAbility(mon, event.extras[1].as<Ability>());
  }
  const Ability given = mon.ability, taken = other->ability;
  const Ability given_as = told_.AbilityAt(mon.seat),
                taken_as = told_.AbilityAt(other->seat);
  TakeAbility(mon, taken);
  TakeAbility(*other, given);
  told_.ReplaceAbility(mon.seat, taken_as);
  told_.ReplaceAbility(other->seat, given_as);
}

void Tracker::ActivateAbility(const PublicEvent& event, Battler& mon) {
  using enum Ability;
  const auto ability = event.effect.as<Ability>();
  Battler* of = Seated(event.of);
  Battler* other = Seated(event.other);
  const Effect named = event.extras[0];
  RevealAbility(mon, ability);
  if (of != nullptr && !of->on_field()) of = nullptr;
  switch (ability) {
    case kMummy:
    case kLingeringAroma:
      if (other == nullptr || !other->on_field() || other == &mon) return;
      if (named.Is(EffectKind::kAbility)) Reveal(*other, named);
      return SetAbility(*other, ability);
    case kSymbiosis:
      if (of == nullptr || !named.Is(EffectKind::kItem)) return;
      RevealItem(mon, named.as<Item>());
      TellItem(mon, Item::kNone);
      record(*of).item_settled = true;
      return RevealItem(*of, named.as<Item>());
    case kCommander:
      if (of == nullptr) return;
      if (Action* pending = state_.queue.Find(ActionKind::kMove, mon.seat))
        state_.queue.Take(pending);
      mon.volatiles.Add(Volatile::kCommanding);
      return AddVolatile(*of, Volatile::kCommanded, &mon);
    case kEmergencyExit:
    case kWimpOut:
      mon.exit = Exit::kForced;
      use_.stays = true;
      return;
    case kProtosynthesis:
    case kQuarkDrive:
      stint(mon).boosted_by_item = event.Has(Tag::kFromItem);
      return;
    case kCudChew:
      stint(mon).chews = true;
      return;
    case kDisguise:
    case kIceFace:
      use_.absorbed = true;
      return;
    case kTelepathy:
      use_.failed = true;
      return;
    default:
      return;
  }
}

}  // namespace pokeround::follow::internal
