#include "sim/agents/view.h"

#include <algorithm>
#include <cstdint>
#include <tuple>

#include "mechanics/rules/staleness.h"
#include "sim/agents/appearance.h"
#include "sim/agents/secrets.h"
#include "sim/public_limits.h"

namespace pokeround {
namespace {

// Copies what one player may know. Of the foe it copies only what is named
// here, so that a new field of the state starts out hidden.
class Censor {
 public:
  Censor(const Rules& rules, const State& state, const Knowledge& known,
         int side)
      : dex_(rules.dex()), state_(state), known_(known), side_(side) {}

  Side Own() const;
  Side Foe() const;
  Field SharedField() const;
  Queue Actions() const;
  internal::OlderMemory Older() const;

 private:
  MonId Alias(MonId id) const {
    if (id == MonId::kNone || SideOf(id) == side_) return id;
    const int place = known_.ShownAs(id);
    return place < 0 ? MonId::kNone : MakeMonId(1 - side_, place);
  }
  void HideShared(Battler& mon) const;
  void HideShared(int n, Side& side) const;
  Battler FoeOut(const Battler& mon) const;

  const Dex& dex_;
  const State& state_;
  const Knowledge& known_;
  int side_;
};

// What neither player is told, and the names of foes.
void Censor::HideShared(Battler& mon) const {
  Volatiles& volatiles = mon.volatiles;
  internal::HideSecrets(/*for_foes=*/mon.seat >> 1 != side_, volatiles);
  volatiles.set().ForEach([&](Volatile id) {
    if (payload::kSources.Has(id))
      volatiles.source(id) = Alias(volatiles.source(id));
  });
  mon.last_attacker = Alias(mon.last_attacker);
  const auto attackers = mon.damaged_by;
  mon.damaged_by = {};
  attackers.ForEach([&](MonId id) { mon.damaged_by.Add(Alias(id)); });
  mon.model = Alias(mon.model);
  mon.speed = 0;
}

void Censor::HideShared(int n, Side& side) const {
  side.conditions.set.ForEach([&](SideCondition id) {
    side.conditions[id] = known_.Number(state_, n, id, side_);
  });
  side.conditions.web_weaver = Alias(side.conditions.web_weaver);
  for (Slot& slot : side.slot) {
    slot.future_user = Alias(slot.future_user);
    if (dex_.generation < 5) slot.wish_hp = 0;  // A future move's damage.
  }
}

Side Censor::Own() const {
  Side side = state_.sides[side_];
  HideShared(side_, side);
  for (Battler& mon : side.active) HideShared(mon);
  for (int i = 0; i < side.size; ++i) {
    Pokemon& mon = side.at(i);
    mon.marks.RemoveAll(internal::kStalenessMarks);
    if (mon.status != Status::kToxic) mon.status_count = 0;
    mon.sleep_memory = 0;
  }
  return side;
}

Battler Censor::FoeOut(const Battler& mon) const {
  Battler seen;
  seen.seat = mon.seat;
  if (state_.phase == Phase::kTeamPreview) return seen;
  const Sighting& sighting = known_.At(mon.seat);
  const Side& mon_side = state_.sides[mon.side()];
  const bool disguised = mon.illusion != MonId::kNone || mon.fainted();
  seen.id = Alias(mon.id);
  const auto [species, types] = internal::ApparentShape(dex_, mon, known_);
  seen.species = species;
  seen.types = types;
  seen.base_species =
      disguised ? species : internal::AsListed(mon.base_species);
  seen.added_type = mon.added_type;
  seen.weight = disguised ? dex_[seen.species].weight : mon.weight;
  seen.training.level = sighting.level;
  seen.gender = sighting.gender;
  seen.hp = known_.Since(mon.seat).hp_percent;
  seen.max_hp = 100;
  seen.status = mon.status;
  if (mon.status == Status::kToxic) seen.status_count = mon.status_count;
  seen.ability = known_.AbilityAt(mon.seat);
  seen.item = sighting.item;
  for (int i = 0; i < kMaxMoves && !mon.transformed(); ++i) {
    seen.moves[i].id = sighting.moves[i];
    // Which move was behind a Max Move does not show.
    const int slot = mon.SlotOf(sighting.moves[i]);
    if (slot >= 0 && sighting.moves[i] != Move::kNone &&
        !mon_side.Is(SideFlag::kUsedDynamax) &&
        !mon_side.Is(SideFlag::kUsedZMove))
      seen.used_slots |= (mon.used_slots >> slot & 1) << i;
  }
  seen.times_hit = disguised ? 0 : mon.times_hit;
  seen.marks =
      mon.marks & decltype(mon.marks){Mark::kFainted, Mark::kAteBerry,
                                      Mark::kTerastallized, Mark::kSleptByFoe};
  seen.tera_type = mon.Is(Mark::kTerastallized) ? mon.tera_type : Type::kNone;
  seen.flags = mon.flags;
  seen.flags.RemoveAll({Flag::kTrapped, Flag::kStatsAltered});
  seen.boosts = mon.boosts;
  seen.volatiles = mon.volatiles;
  seen.last_move = mon.last_move;
  seen.last_move_type = dex_[mon.last_move].type;
  seen.moves_tried = mon.moves_tried;
  seen.seniority = mon.seniority;
  seen.result_this_turn = mon.result_this_turn;
  seen.result_last_turn = mon.result_last_turn;
  seen.damaged_by = mon.damaged_by;
  seen.exit = mon.exit;
  if (dex_.generation <= 2) seen.counts = mon.counts;
  HideShared(seen);
  return seen;
}

Side Censor::Foe() const {
  const Side& real = state_.sides[1 - side_];
  Side side;
  for (int i = 0; i < real.slots; ++i) side.active[i] = FoeOut(real.active[i]);
  side.slots = real.slots;
  side.size = real.size;
  side.standing = real.standing;
  side.total_fainted = real.total_fainted;
  side.flags = real.flags;
  side.conditions = real.conditions;
  side.stellar_spent = real.stellar_spent;
  side.slot = real.slot;
  for (Slot& slot : side.slot) slot.wish_hp = 0;
  HideShared(1 - side_, side);
  return side;
}

Field Censor::SharedField() const {
  Field field = state_.field;
  field.weather_turns = known_.WeatherTurns(field, side_);
  field.terrain_turns = known_.TerrainTurns(field, side_);
  field.weather_keeper = Alias(field.weather_keeper);
  // After a Max Move this names the move behind it.
  for (const Battler& foe : state_.sides[1 - side_].active) {
    if (foe.last_max_base != Move::kNone &&
        field.last_move == foe.last_max_base) {
      field.last_move = Move::kNone;
    }
  }
  field.plugin_memory = 0;
  field.quick_claws = false;
  return field;
}

// Without what would tell a foe's choice, its move slots or its exact HP.
internal::OlderMemory Censor::Older() const {
  using internal::SeatMark;
  internal::OlderMemory older;
  if (dex_.generation > 5) return older;
  older.marks = state_.older.marks;
  const int own = 2 * side_, foe = own ^ 2;
  older.marks[foe].Remove(SeatMark::kSelectedCounter);
  if (dex_.generation <= 2) {
    older.moves[own] = state_.older.moves[own];
    older.moves[foe] = state_.at(foe).last_move;
  }
  state_.older.knocked_off.ForEach([&](MonId id) {
    if (Alias(id) != MonId::kNone) older.knocked_off.Add(Alias(id));
  });
  for (int i = 0; i < kMaxTeamSize && dex_.generation >= 3; ++i) {
    const MonId id = MakeMonId(side_, i);
    older.sketched.Set(id, state_.older.sketched.Has(id));
  }
  return older;
}

// That a foe has yet to act shows, but not how, nor how soon.
Queue Censor::Actions() const {
  Queue queue;
  for (Action action : state_.queue) {
    const bool foes = action.seat >> 1 != side_;
    if (foes && (action.kind == ActionKind::kMove ||
                 action.kind == ActionKind::kSwitch)) {
      action = {.kind = ActionKind::kMove, .seat = action.seat};
    } else if (foes && action.kind >= ActionKind::kPrepareMove &&
               action.kind != ActionKind::kArrive &&
               action.kind != ActionKind::kEndOfTurn) {
      continue;
    }
    action.other = Alias(action.other);
    action.speed = 0;
    const auto before = [&](const Action& other) {
      return std::tie(action.kind, action.seat) <
             std::tie(other.kind, other.seat);
    };
    queue.Insert(std::ranges::find_if(queue, before), action);
  }
  return queue;
}

// Lifts the limits that nothing in `view` accounts for.
void LiftHiddenLimits(const Rules& rules, View& view) {
  State apparent = view.state;
  for (Battler& foe : apparent.sides[1 - view.side].active)
    foe.stats = {{100, 100, 100, 100, 100, 100}};
  PrepareDecision(rules, apparent);
  for (int slot = 0; slot < apparent.slots(); ++slot) {
    Battler& mon = view.state.sides[view.side].active[slot];
    if (!internal::ChoosesLast(view.state, mon)) continue;
    const Battler& expected = apparent.sides[view.side].active[slot];
    if (!expected.Is(Flag::kTrapped)) mon.flags.Remove(Flag::kTrapped);
    mon.imprisoned_slots &= expected.imprisoned_slots;
  }
}

}  // namespace

View ViewOf(const Rules& rules, const State& state, const Knowledge& knowledge,
            int side) {
  const Censor censor(rules, state, knowledge, side);
  View view = {.side = side,
               .foes = knowledge.roster(1 - side),
               .natures = knowledge.natures(1 - side)};
  view.state.sides[side] = censor.Own();
  view.state.sides[1 - side] = censor.Foe();
  view.state.field = censor.SharedField();
  view.state.queue = censor.Actions();
  view.state.older = censor.Older();
  view.state.turn = state.turn;
  view.state.phase = state.phase;
  view.state.winner = state.winner;
  view.state.bring = state.bring;
  for (int i = 0; i < state.sides[side].size; ++i) {
    const int place = knowledge.ShownAs(state.sides[side].at(i).id);
    if (place >= 0)
      view.turns_asleep[i] = knowledge.roster(side)[place].turns_asleep;
  }
  const Side& foe = state.sides[1 - side];
  for (int i = foe.slots; i < foe.size; ++i) {
    const int place = knowledge.ShownAs(foe.at(i).id);
    if (place >= 0) view.times_hit[place] += foe.at(i).times_hit;
  }
  if (state.phase != Phase::kMoves) {
    // These are left over from the start of the turn.
    for (Battler& mon : view.state.sides[side].active) {
      mon.flags.Remove(Flag::kTrapped);
      mon.imprisoned_slots = 0;
    }
  } else if (MayHaveHiddenLimits(state, side) &&
             !knowledge.limits_shown(side)) {
    LiftHiddenLimits(rules, view);
  }
  return view;
}

OptionList OptionsFor(const Rules& rules, const View& view, int slot) {
  if (view.state.phase == Phase::kTeamPreview) return {};
  return OptionsFor(rules, view.state, view.side, slot);
}

}  // namespace pokeround
