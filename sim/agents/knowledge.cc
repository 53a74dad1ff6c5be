#include "sim/agents/knowledge.h"

#include <algorithm>
#include <utility>

#include "sim/battle.h"
#include "sim/choice_text.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

const Battler* Seated(const State& state, MonId id) {
  if (id == MonId::kNone) return nullptr;
  const auto& active = state.sides[SideOf(id)].active;
  // Without a branch on the position, which is a toss-up.
  const Battler& mon = active[active[0].id != id];
  return mon.id == id ? &mon : nullptr;
}

const Pokemon& Member(const State& state, MonId id) {
  const Side& side = state.sides[SideOf(id)];
  return side.at(side.PositionOf(id));
}

// The game names these as their holder comes in, though nothing happens yet.
bool IsAnnounced(Ability ability) {
  switch (ability) {
    using enum Ability;
    case kAirLock:
    case kAsOneGlastrier:
    case kAsOneSpectrier:
    case kAuraBreak:
    case kBeadsOfRuin:
    case kCloudNine:
    case kComatose:
    case kDarkAura:
    case kFairyAura:
    case kMoldBreaker:
    case kNeutralizingGas:
    case kPressure:
    case kSlowStart:
    case kSwordOfRuin:
    case kTabletsOfRuin:
    case kTeravolt:
    case kTurboblaze:
    case kUnnerve:
    case kVesselOfRuin:
      return true;
    default:
      return false;
  }
}

void Learn(Sighting& sighting, Move move) {
  for (Move& known : sighting.moves) {
    if (known == Move::kNone) known = move;
    if (known == move) return;
  }
}

void Learn(Sighting& sighting, Item item) {
  sighting.item = item;
  sighting.item_known = true;
}

bool IsOwnMove(const Battler& mon, Move move) {
  const int slot = mon.SlotOf(move);
  return slot >= 0 && !mon.transformed() &&
         mon.own_moves[slot].id == Move::kNone;
}

bool IsSilent(const Event& event) {
  return event.cause == Ability::kRegenerator ||
         (event.effect.Is(EffectKind::kVolatile) &&
          kUnseenVolatiles.Has(event.effect.as<Volatile>()));
}

}  // namespace

Knowledge::Knowledge(const State& state, bool previewed, Sheets sheets)
    : sheets_(sheets) {
  for (int n = 0; n < 2; ++n) {
    const Side& side = state.sides[n];
    for (int member = 0; member < kMaxTeamSize; ++member) {
      const int position = side.PositionOf(MakeMonId(n, member));
      if (position >= 0 && (previewed || sheets == Sheets::kOpen))
        Enrol(side.at(position));
    }
    if (state.phase == Phase::kTeamPreview) continue;
    for (int position = 0; position < side.size; ++position) {
      const Pokemon& mon = side.at(position);
      if (position < side.slots) {
        const Battler& battler = side.active[position];
        Enter(state, battler);
        if (IsOwnMove(battler, battler.last_move))
          Learn(Apparent(mon.id), battler.last_move);
      } else if (!mon.full_hp() || mon.status != Status::kNone ||
                 mon.Is(Mark::kTerastallized)) {
        Show(mon, mon);
      }
    }
  }
}

Sighting& Knowledge::Enrol(const Pokemon& mon) {
  Trace& trace = TraceOf(mon.id);
  if (trace.place != 0) return rosters_[mon.side()][trace.place - 1];
  trace.place = ++enrolled_[mon.side()];
  Sighting& sighting = rosters_[mon.side()][trace.place - 1];
  sighting = {.species = mon.species,
              .level = mon.training.level,
              .gender = mon.gender,
              .hp_percent = 100};
  if (sheets_ == Sheets::kOpen) {
    sighting.ability = mon.ability;
    sighting.tera_type = mon.tera_type;
    Learn(sighting, mon.item);
    for (int i = 0; i < kMaxMoves; ++i) sighting.moves[i] = mon.moves[i].id;
  }
  return sighting;
}

void Knowledge::Show(const Pokemon& mon, const Pokemon& shown) {
  Sighting& sighting = Enrol(shown);
  TraceOf(mon.id).shown_as = TraceOf(shown.id).place;
  sighting.species = shown.species;
  sighting.seen = true;
  sighting.hp_percent = HpPercent(mon.hp, mon.max_hp);
  sighting.status = mon.status;
  sighting.fainted = mon.fainted();
  sighting.terastallized = mon.Is(Mark::kTerastallized);
  if (sighting.terastallized) sighting.tera_type = mon.tera_type;
}

void Knowledge::Enter(const State& state, const Battler& mon) {
  Trace& trace = TraceOf(mon.id);
  if (mon.illusion != MonId::kNone) {
    const Pokemon& model = Member(state, mon.illusion);
    trace.disguise_before = Enrol(model);
    Show(mon, model);
  } else {
    Show(mon, mon);
  }
  Sighting& sighting = Apparent(mon.id);
  if (IsAnnounced(mon.ability)) sighting.ability = mon.ability;
  if (mon.item == Item::kAirBalloon) Learn(sighting, mon.item);
  trace.ability = sighting.ability;
}

// What was put down to its model since it came in is its own.
void Knowledge::Unmask(const State& state, const Battler& mon) {
  Trace& trace = TraceOf(mon.id);
  if (trace.shown_as == trace.place) return;
  Sighting& model = Apparent(mon.id);
  const Sighting mistaken = model;
  const Battler& ally = state.at(mon.seat ^ 1);
  const bool model_is_out =
      ally.id != MonId::kNone && TraceOf(ally.id).place == trace.shown_as;
  if (!model.fainted) model = trace.disguise_before;
  if (model_is_out) Show(ally, ally);
  Show(mon, mon);
  Sighting& own = Apparent(mon.id);
  own.ability = trace.ability = Ability::kIllusion;
  for (const Move move : mistaken.moves) {
    if (std::ranges::count(trace.disguise_before.moves, move) == 0 &&
        IsOwnMove(mon, move)) {
      Learn(own, move);
    }
  }
  if (mistaken.item_known && !trace.disguise_before.item_known &&
      mistaken.item == mon.item) {
    Learn(own, mon.item);
  }
}

void Witness::OnEvent(const Event& event, const State& state) {
  if (next_ != nullptr) next_->OnEvent(event, state);
  known_.limits_shown_ = {};
  if (event.cause.kind() >= EffectKind::kAbility) [[unlikely]] {
    if (IsSilent(event)) return;
    NoteCause(event, state);
  }
  switch (event.kind) {
    using enum EventKind;
    case kDamage:
    case kHeal:
    case kSetHp:
      return NoteHealth(event, state);
    case kStart:
      NoteStart(event, state);
      [[fallthrough]];
    case kEnd:
      if (event.effect.Is(EffectKind::kStatus)) NoteHealth(event, state);
      return;
    case kMove:
      if (const Battler* user = Seated(state, event.subject))
        NoteMove(event, *user);
      return;
    case kSwitch:
    case kDrag:
    case kFaint:
    case kReveal:
    case kCant:
    case kActivate:
    case kItemGained:
    case kItemLost:
    case kAbility:
    case kForme:
    case kTerastallize:
      if (const Battler* mon = Seated(state, event.subject))
        NoteChange(event, state, *mon);
      return;
    default:
      return;
  }
}

// An ability or an item shows by causing something.
void Witness::NoteCause(const Event& event, const State& state) {
  for (const MonId id : {event.other, event.subject}) {
    const Battler* mon = Seated(state, id);
    if (mon == nullptr || known_.ShownAs(id) < 0) continue;
    if (event.cause == mon->item) return Learn(known_.Apparent(id), mon->item);
    if (event.cause == Ability::kIllusion) return;
    if (event.cause == mon->ability) known_.TraceOf(id).ability = mon->ability;
    // Trace and its kin are gone by the time that they show.
    if (event.cause == mon->base_ability &&
        (event.cause == mon->ability || event.kind == EventKind::kAbility)) {
      known_.Apparent(id).ability = mon->base_ability;
    }
    if (event.cause == mon->ability) return;
  }
}

void Witness::NoteMove(const Event& event, const Battler& user) {
  const auto move = event.effect.as<Move>();
  if ((event.cause.none() || event.cause == Move::kSleepTalk) &&
      IsOwnMove(user, move)) {
    Learn(known_.Apparent(user.id), move);
  }
  if (move == Move::kCourtChange)
    std::swap(known_.courts_[0], known_.courts_[1]);
}

void Witness::NoteStart(const Event& event, const State& state) {
  Knowledge::Extension* extension = nullptr;
  int turns = 0;
  if (event.effect.Is(EffectKind::kWeather)) {
    extension = &known_.weather_;
    turns = state.field.weather_turns;
  } else if (event.effect.Is(EffectKind::kTerrain)) {
    extension = &known_.terrain_;
    turns = state.field.terrain_turns;
  } else if (event.effect.Is(EffectKind::kSideCondition) &&
             !kHazards.Has(event.effect.as<SideCondition>())) {
    const auto id = event.effect.as<SideCondition>();
    extension = &known_.courts_[SideOf(event.subject)][id];
    turns = state.sides[SideOf(event.subject)].conditions[id];
  } else {
    return;
  }
  *extension = {};
  if (event.other == MonId::kNone || known_.ShownAs(event.other) < 0 ||
      known_.Apparent(event.other).item_known) {
    return;
  }
  extension->turns = std::max(0, turns - rules_.Duration(event.effect));
  extension->side = SideOf(event.other);
}

void Witness::NoteHealth(const Event& event, const State& state) {
  const Battler* seated = Seated(state, event.subject);
  const Pokemon& mon =
      seated != nullptr ? *seated : Member(state, event.subject);
  if (seated == nullptr) [[unlikely]] {
    if (event.cause == Move::kRevivalBlessing) known_.Show(mon, mon);
    if (event.kind == EventKind::kEnd && known_.ShownAs(mon.id) >= 0)
      known_.Apparent(mon.id).status = Status::kNone;
    return;
  }
  // Whatever happens before it is announced shows in the announcement.
  if (known_.ShownAs(mon.id) < 0) return;
  Sighting& sighting = known_.Apparent(mon.id);
  if (event.cause == Move::kRevivalBlessing) sighting.fainted = false;
  sighting.hp_percent = HpPercent(mon.hp, mon.max_hp);
  if (sighting.status != mon.status) sighting.turns_asleep = 0;
  sighting.status = mon.status;
}

void Witness::NoteChange(const Event& event, const State& state,
                         const Battler& mon) {
  using enum EventKind;
  if (event.kind == kSwitch || event.kind == kDrag)
    return known_.Enter(state, mon);
  if (known_.ShownAs(mon.id) < 0) return;
  if (event.kind == kFaint || event.kind == kReveal) known_.Unmask(state, mon);
  Sighting& sighting = known_.Apparent(mon.id);
  switch (event.kind) {
    case kFaint:
      sighting.fainted = true;
      sighting.hp_percent = sighting.turns_asleep = 0;
      sighting.status = Status::kNone;
      sighting.terastallized = false;
      break;
    case kCant:
      if (event.cause == Status::kSleep && sighting.turns_asleep < 3)
        ++sighting.turns_asleep;
      break;
    case kActivate:
      if (event.effect == mon.item) Learn(sighting, mon.item);
      break;
    case kItemLost:
      if (event.other == MonId::kNone)
        sighting.used_item = event.effect.as<Item>();
      [[fallthrough]];
    case kItemGained:
      Learn(sighting, mon.item);
      break;
    case kAbility:
      // A copy by Transform is not named.
      known_.TraceOf(mon.id).ability =
          mon.transformed() ? Ability::kNone : mon.ability;
      break;
    case kForme:
      if (event.detail == 0 || mon.illusion != MonId::kNone) break;
      sighting.species = mon.base_species;
      sighting.hp_percent = HpPercent(mon.hp, mon.max_hp);
      if (const auto& all = rules_.dex()[mon.base_species].abilities;
          all[1] == Ability::kNone && all[2] == Ability::kNone) {
        sighting.ability = all[0];
      }
      break;
    case kTerastallize:
      sighting.terastallized = true;
      sighting.tera_type = mon.tera_type;
      break;
    default:
      break;
  }
}

absl::StatusOr<State> StartWatchedBattle(const Rules& rules,
                                         const Format& format, const Team& p1,
                                         const Team& p2, Sheets sheets,
                                         Dice& dice, Knowledge& knowledge,
                                         EventSink* sink) {
  POKEROUND_ASSIGN_OR_RETURN(
      State state,
      NewBattle(rules, format.slots, format.bring, AtFormatLevel(format, p1),
                AtFormatLevel(format, p2)));
  knowledge = Knowledge(state, format.team_preview, sheets);
  if (!format.team_preview) {
    Witness witness(rules, knowledge, sink);
    AdvanceUnchecked(
        rules, state,
        {DefaultChoice(rules, state, 0), DefaultChoice(rules, state, 1)}, dice,
        &witness, nullptr);
  }
  return state;
}

}  // namespace pokeround
