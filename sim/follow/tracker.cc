// The way from an event to what it changes, and the course of turns.

#include "sim/follow/tracker.h"

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "mechanics/rules/position.h"
#include "sim/dice.h"
#include "sim/engine/stepper.h"

namespace pokeround::follow::internal {
namespace {

static_assert(std::is_trivially_copyable_v<Tracker>);

// A line tells when these end, so their timers wait for it.
constexpr VolatileSet kEndIsAnnounced = [] {
  using enum Volatile;
  return VolatileSet{kDisable,     kEmbargo,          kEncore,     kHealBlock,
                     kMagnetRise,  kPartiallyTrapped, kPerishSong, kTaunt,
                     kTelekinesis, kTorment,          kUproar};
}();

// Ends what has no turns left, unless a line is going to.
template <typename Id, typename Word, typename Expire>
void Tick(Conditions<Id, Word>& conditions, Expire expire) {
  conditions.set.ForEach([&](Id id) {
    if constexpr (std::is_same_v<Id, SideCondition>) {
      if (kHazards.Has(id)) return;
    }
    if (conditions[id] != 0 && --conditions[id] == 0) expire(id);
  });
}

}  // namespace

Tracker::Tracker(const Rules& rules, const Format& format,
                 const Premises& premises)
    : rules_(&rules), format_(format) {
  state_.bring = format.bring;
  for (int n = 0; n < 2; ++n) {
    Side& side = state_.sides[n];
    side.slots = format.slots;
    side.size = side.standing = kMaxTeamSize;
    for (int i = 0; i < kMaxTeamSize; ++i) {
      side.at(i).id = MakeMonId(n, i);
      if (i < side.slots) side.active[i].seat = kMaxSlots * n + i;
    }
    for (int i = 0; i < kMaxTeamSize; ++i) {
      if (premises[n][i].certainty != Certainty::kUnknown)
        Give(MakeMonId(n, i), premises[n][i]);
    }
  }
  for (int seat = 0; seat < kSeats && format.slots > 1; ++seat)
    state_.at(seat).seniority = seat;
}

Battler* Tracker::Seated(MonId id) {
  for (Battler& mon : state_.sides[SideOf(id)].active) {
    if (mon.id == id && mon.on_field()) return &mon;
  }
  return nullptr;
}

// One that has fainted counts, until it is replaced.
Battler* Tracker::Seated(const Ident& ident) {
  for (int i = 0; ident && i < state_.slots(); ++i) {
    Battler& mon = state_.sides[ident.side].active[i];
    const Name name = stint(mon).name;
    if (name != 0 && (ident.slot < 0 ? name == ident.name && mon.fainted()
                                     : ident.slot == i)) {
      return &mon;
    }
  }
  return nullptr;
}

Pokemon* Tracker::Find(const Ident& ident) {
  if (ident.slot >= 0 || !ident) return Seated(ident);
  Pokemon* found = nullptr;
  Side& side = state_.sides[ident.side];
  for (int i = 0; i < kMaxTeamSize; ++i) {
    if (record(side.at(i)).name == ident.name &&
        (found == nullptr || side.at(i).fainted())) {
      found = &side.at(i);
    }
  }
  return found;
}

void Tracker::Doubt(const Pokemon& mon, Misfit::Kind kind, Effect effect) {
  Record& known = record(mon);
  if (known.certainty != Certainty::kUnknown && !known.misfit)
    known.misfit = {kind, effect, state_.turn};
}

void Tracker::Rehearse(absl::FunctionRef<void(Turn&)> act) const {
  State copy = state_;
  Dice dice;
  pokeround::internal::Stepper stepper(*rules_, copy, dice);
  act(stepper.turn());
}

bool Tracker::Works(const Battler& mon, Effect held) const {
  if (held != mon.item && held != mon.ability) return false;
  const Position battle(*rules_, state_);
  return held == mon.item ? battle.ItemWorks(mon) : battle.AbilityWorks(mon);
}

Objection Tracker::Apply(const PublicEvent& event, const History& history) {
  for (const Effect effect :
       {event.effect, event.from, event.extras[0], event.extras[1],
        Effect(event.details.species), Effect(event.truly.details.species)}) {
    // "Snowscape" is a move of Gen 9, and a weather.
    if (!InGame(effect) && (effect != event.effect || event.condition.none())) {
      return {"it names something that this game does not have"};
    }
  }
  if (state_.phase == Phase::kOver) return {};
  if (event.verb != Verb::kRequest && event.verb > Verb::kTeamPreview &&
      event.verb != Verb::kPause && event.verb != Verb::kChoice &&
      event.verb != Verb::kShowTeam) {
    requests_ = {-1, -1};
    turn_begins_ = event.verb == Verb::kTurn;
  }
  const Objection objection = Dispatch(event, history);
  if (event.verb == Verb::kTurn) told_.BeginTurn();
  if (!objection && event.subject.slot >= 0 &&
      event.subject.slot < state_.slots()) {
    if (event.verb == Verb::kMiss) told_.Miss(event.subject.seat());
    if (event.verb == Verb::kCrit) told_.TakeCritical(event.subject.seat());
  }
  return objection;
}

Objection Tracker::Dispatch(const PublicEvent& event, const History& history) {
  using enum Verb;
  const bool begun = state_.phase != Phase::kTeamPreview;
  switch (event.verb) {
    case kPoke:
      return begun ? Objection{"team preview is over"} : Preview(event);
    case kTeamSize:
      if (event.value < 1) return {"a side has at least one Pokémon"};
      if (!begun)
        sizes_[event.subject.side] = std::min(event.value, kMaxTeamSize);
      return {};
    case kTeamPreview:
    case kStart:
      return {};
    case kShowTeam:
      return ShowSheet(event.subject.side, history.sheets[event.value]);
    case kRequest: {
      const Request& request = history.requests[event.value];
      requests_[request.side] = event.value;
      return Synchronize(request);
    }
    case kChoice:
      for (int i = 0; i < state_.slots(); ++i)
        stints_[kMaxSlots * event.subject.side + i].chosen = event.options[i];
      return {};
    case kSwitch:
    case kDrag:
      return Switch(event);
    case kPause:
      FinishMove();
      return {};
    case kOver:
      FinishMove();
      state_.phase = Phase::kOver;
      state_.winner = static_cast<Winner>(event.value);
      return {};
    default:
      if (!begun) return {"nobody has come in yet"};
  }
  switch (event.verb) {
    case kTurn:
      return BeginTurn(event.value);
    case kUpkeep:
      EndTurn();
      return {};
    case kWeather:
    case kFieldStart:
    case kFieldEnd:
      NoteCause(event);
      ChangeField(event);
      return {};
    case kSideStart:
    case kSideEnd:
    case kSwapSideConditions:
      NoteCause(event);
      ChangeSide(event);
      return {};
    case kClearAllBoost:
      for (int seat = 0; seat < kSeats; ++seat) state_.at(seat).boosts = {};
      if (generation() == 1) HazeInGen1();
      return {};
    case kItem:
      if (event.subject) break;
      // Before Gen 6, Frisk does not say whose item it has found.
      if (event.from != Ability::kFrisk || !event.of)
        return {"it names no Pokémon"};
      NoteCause(event);
      if (Battler& foe = state_.at(2 - 2 * event.of.side);
          state_.slots() == 1 && foe.on_field())
        RevealItem(foe, event.effect.as<Item>());
      return {};
    case kMiss:
      if (generation() == 1) state_.older.last_damage = 0;
      [[fallthrough]];
    case kFail:
      use_.failed = true;
      // Without an ally it still counts towards its streak.
      use_.had_effect |= event.effect == Move::kAllySwitch;
      NoteCause(event);
      return {};
    default:
      if (!event.subject) return {};
  }
  Pokemon* subject = Find(event.subject);
  Battler* mon = Seated(event.subject);
  if (subject == nullptr) {
    // Heal Bell names those too that have never been out.
    if (event.subject.slot < 0 && event.verb != kHeal) return {};
    return {"no such Pokémon has come in"};
  }
  if (mon != nullptr && mon->on_field() && event.verb != kReplace &&
      event.subject.name != stint(*mon).name &&
      event.subject.name != record(*mon).name) {
    return {"another Pokémon stands there"};
  }
  if (event.verb != kMove) NoteCause(event);
  switch (event.verb) {
    case kDamage:
    case kHeal:
    case kSetHp:
      return ChangeHealth(event, *subject);
    case kCureStatus:
      SetStatus(*subject, Status::kNone);
      mon != nullptr && mon->on_field() ? TellHealth(*mon)
                                        : told_.CureOnBench(subject->id);
      return {};
    default:
      return mon != nullptr ? OnActive(event, *mon) : Objection();
  }
}

Objection Tracker::OnActive(const PublicEvent& event, Battler& mon) {
  using enum Verb;
  Side& side = state_.sides[mon.side()];
  if (!mon.on_field()) {
    if (event.verb == kDetailsChange) {
      TakeForme(mon, event.details.species);
      told_.ChangeForme(mon.seat, dex(), event.details.species);
    }
    if (event.verb == kMove || event.verb == kFaint)
      return {"that Pokémon has fainted"};
    return {};
  }
  const Battler* other = Seated(event.other);
  switch (event.verb) {
    case kReplace:
      return Replace(event, mon);
    case kMove:
      return UseMove(event, mon);
    case kCant:
      return Cant(event, mon);
    case kSwap:
      if (side.slots == 1) return {"it has no ally"};
      SwapSeats(mon.side());
      break;
    case kFaint:
      Faint(mon);
      break;
    case kDetailsChange:
      told_.ChangeForme(mon.seat, dex(), event.details.species);
      // Under an Illusion the line repeats the disguise.
      if (mon.illusion == MonId::kNone) TakeForme(mon, event.details.species);
      break;
    case kFormeChange:
      // Gigantamax changes looks alone.
      if (Family(event.effect.as<Species>()) == Family(mon.species) &&
          !(mon.dynamaxed() && event.Has(Tag::kSilent))) {
        TakeShape(dex(), event.effect.as<Species>(), mon);
      }
      break;
    case kTransform:
      if (other == nullptr || !other->on_field() || other == &mon)
        return {"there is nobody to transform into"};
      Transform(mon, *other);
      break;
    case kMega:
    case kBurst:
      side.flags.Add(event.verb == kMega ? SideFlag::kUsedMega
                                         : SideFlag::kUsedUltraBurst);
      mon.result_this_turn = Outcome::kDone;
      [[fallthrough]];
    case kPrimal:
      for (const Effect named : event.extras) {
        if (named.Is(EffectKind::kItem)) Reveal(mon, named);
      }
      break;
    case kZPower:
      side.flags.Add(SideFlag::kUsedZMove);
      z_power_ = true;
      if (!dex()[mon.item].is_z_crystal)
        Doubt(mon, Misfit::Kind::kShown, Rule::kZPower);
      break;
    case kTerastallize:
      if (!rules_->settings().terastal) return {"these rules have no Tera"};
      if (event.types[0] == Type::kTypeless) return {"that is no Tera type"};
      told_.Terastallize(mon.seat, event.types[0]);
      Terastallize(mon, event.types[0]);
      // No line says that this fixes Morpeko's forme.
      if (Family(mon.base_species) == Species::kMorpeko && !mon.transformed()) {
        mon.base_species = record(mon).forme = mon.species;
        told_.ChangeForme(mon.seat, dex(), mon.species);
      }
      break;
    case kTypeChange:
    case kTypeAdd:
      ChangeTypes(event, mon);
      break;
    case kStatus:
      if (!event.condition.Is(EffectKind::kStatus))
        return {"that is no status"};
      SetStatus(mon, event.condition.as<Status>());
      TellHealth(mon);
      record(mon).rested = event.from == Move::kRest;
      record(mon).attempts_asleep = 0;  // Gen 2's Rest starts a sleep anew.
      mon.marks.Set(Mark::kSleptByFoe,
                    mon.status == Status::kSleep && !record(mon).rested);
      stint(mon).fresh_toxic = event.from == Item::kToxicOrb;
      use_.had_effect |= event.from.kind() < EffectKind::kAbility;
      break;
    case kCureTeam:
      for (int i = 0; i < kMaxTeamSize; ++i) {
        SetStatus(side.at(i), Status::kNone);
        told_.CureOnBench(side.at(i).id);
      }
      break;
    case kAnim:
      if (mon.id != use_.user) break;
      if (other != nullptr) use_.target = static_cast<int8_t>(other->seat);
      if (std::exchange(use_.charging, false)) StopCharging(mon);
      break;
    case kPrepare:
      Charge(event, mon);
      break;
    case kBlock:
      // An earlier spelling of a hit that a disguise takes.
      if (event.effect == Ability::kDisguise ||
          event.effect == Ability::kIceFace) {
        use_.absorbed = true;
        break;
      }
      [[fallthrough]];
    case kImmune:
      use_.failed = true;
      break;
    case kActivate:
      Activate(event, mon);
      break;
    case kConditionStart:
      if (event.condition == Volatile::kDynamax && !rules_->settings().dynamax)
        return {"these rules have no Dynamax"};
      StartCondition(event, mon);
      break;
    case kConditionEnd:
      EndCondition(event, mon);
      break;
    case kMustRecharge:
      AddVolatile(mon, Volatile::kMustRecharge);
      break;
    case kItem:
      ItemLine(event, mon);
      break;
    case kEndItem:
      EndItemLine(event, mon);
      break;
    case kAbility:
    case kEndAbility:
      AbilityLine(event, mon);
      break;
    case kCrit:
      use_.critical_seats |= 1 << mon.seat;
      break;
    case kEffectiveness:
      break;
    default:
      ChangeStages(event, mon);
  }
  return {};
}

Objection Tracker::BeginTurn(int turn) {
  if (turn != state_.turn + 1) return {"it is not the next turn"};
  if (turn > kTurnLimit) return {"a battle has at most 1,000 turns"};
  // Logs from before 2017 have no "|upkeep".
  if (!state_.queue.empty()) EndTurn();
  FinishMove();
  state_.turn = turn;
  state_.field.last_success = Move::kNone;
  for (Side& side : state_.sides) {
    for (int i = 0; i < side.slots; ++i) {
      Battler& mon = side.active[i];
      mon.exit = Exit::kNone;
      stint(mon).chosen = {};
      if (stint(mon).name == 0) return {"a place on the field is empty"};
      if (!mon.on_field()) continue;
      if (mon.hp == 0) return {"a Pokémon without HP has not fainted"};
      mon.flags.RemoveAll({Flag::kNewlySwitched, Flag::kHitByFoeThisTurn});
      mon.flags.Add(Flag::kSettled);
      mon.result_last_turn = std::exchange(mon.result_this_turn, {});
      mon.damaged_by = {};
      mon.foe_damage = 0;
      if (turn != 1) {
        mon.flags.RemoveAll({Flag::kUsedItemThisTurn,
                             Flag::kStatsRaisedThisTurn,
                             Flag::kStatsLoweredThisTurn});
        mon.hp_when_hurt = 0;
      }
      if (Seated(mon.last_attacker) == nullptr) {
        mon.last_attacker = MonId::kNone;
        mon.last_attacker_seat = 0;
      }
      if (!dex()[mon.item].is_choice ||
          !mon.Knows(mon.volatiles.move(Volatile::kChoiceLock))) {
        mon.volatiles.Remove(Volatile::kChoiceLock);
      }
      state_.queue.Append({.kind = ActionKind::kMove, .seat = mon.seat});
    }
    side.flags.Set(SideFlag::kFaintedLastTurn,
                   side.Is(SideFlag::kFaintedThisTurn));
    side.flags.Remove(SideFlag::kFaintedThisTurn);
  }
  state_.queue.Append({.kind = ActionKind::kEndOfTurn});
  state_.phase = Phase::kMoves;
  return {};
}

void Tracker::TickVolatiles(Battler& mon) {
  using enum Volatile;
  Volatiles& volatiles = mon.volatiles;
  (volatiles.set() & rules_->timed_volatiles()).ForEach([&](Volatile id) {
    if (!payload::kTurns.Has(id)) return volatiles.Remove(id);
    uint8_t& turns = volatiles.turns(id);
    const bool announced = kEndIsAnnounced.Has(id) &&
                           (generation() > 1 || id != kPartiallyTrapped);
    if (turns == 1 && !announced) return volatiles.Remove(id);
    turns -= turns > 1;
  });
  if (mon.Has(kDynamax) && volatiles.count(kDynamax) < 3)
    ++volatiles.count(kDynamax);
  volatiles.count(kLockedMove) -= volatiles.count(kLockedMove) != 0;
  if (mon.status == Status::kSleep) volatiles.Remove(kLockedMove);
}

// Its usual turns are over and no line has ended it, so an item prolongs it.
void Tracker::Outlast(uint8_t& turns, Effect effect, MonId source) {
  constexpr int kProlongedBy = 3;
  turns = source != MonId::kNone ? kProlongedBy : 1;
  if (source != MonId::kNone)
    Doubt(member(source), Misfit::Kind::kDuration, effect);
}

void Tracker::EndTurn() {
  FinishMove();
  // One that Sky Drop holds loses its turn without a line.
  for (const Action& action : state_.queue) {
    Battler& mon = state_.at(action.seat);
    if (action.kind == ActionKind::kMove &&
        stint(mon).carried_until >= state_.turn)
      mon.moves_tried = std::min<int>(1, mon.moves_tried);
  }
  state_.queue = {};
  Field& field = state_.field;
  if (field.weather_turns != 0 && --field.weather_turns == 0) {
    Outlast(field.weather_turns, field.weather,
            std::exchange(weather_source_, {}));
  }
  if (field.terrain_turns != 0 && --field.terrain_turns == 0) {
    Outlast(field.terrain_turns, field.terrain,
            std::exchange(terrain_source_, {}));
  }
  Tick(field.conditions, [&](FieldCondition id) {
    field.conditions.Remove(id);
    if (id == FieldCondition::kEchoedVoice) field.echoes = 0;
  });
  for (int n = 0; n < 2; ++n) {
    Side& side = state_.sides[n];
    Tick(side.conditions, [&](SideCondition id) {
      if (rules_->Duration(id) == 1) return side.conditions.Remove(id);
      Outlast(side.conditions[id], id, std::exchange(side_sources_[n][id], {}));
    });
    for (int i = 0; i < side.slots; ++i) {
      Slot& place = side.slot[i];
      Tick(place.conditions, [&](SlotCondition id) {
        place.conditions.Remove(id);
        if (id == (generation() >= 5 ? SlotCondition::kWish
                                     : SlotCondition::kFutureMove))
          place.wish_hp = 0;
        if (id != SlotCondition::kFutureMove) return;
        place.future_move = Move::kNone;
        place.future_user = MonId::kNone;
      });
      Battler& mon = side.active[i];
      if (!mon.on_field()) continue;
      TickVolatiles(mon);
      if (!std::exchange(stint(mon).fresh_toxic, false) && generation() >= 3 &&
          mon.status == Status::kToxic && mon.status_count < 15) {
        ++mon.status_count;
      }
      // These count turns in their memory.
      if (mon.ability_memory != 0 && (mon.ability == Ability::kSlowStart ||
                                      mon.ability == Ability::kCudChew)) {
        Rehearse([&](Turn& turn) {
          EndOfTurn event(turn);
          Battler& copy = turn.state().at(mon.seat);
          if (turn.AbilityWorks(copy)) turn.SendTo(mon.ability, event, copy);
          mon.ability_memory = copy.ability_memory;
        });
      }
    }
  }
}

}  // namespace pokeround::follow::internal
