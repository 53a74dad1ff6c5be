#include <algorithm>
#include <string_view>

#include "sim/model/inspection.h"

namespace pokeround::internal {
namespace {

// More than any battle gathers. It bounds the listeners of one event.
constexpr int kMaxVolatiles = 32;

using Descriptor = VolatileDescriptor;

void InspectCount(const Inspector& at, const Descriptor::Count& spec,
                  int count) {
  using enum Descriptor::Counts;
  if (spec.of == kSeat) return at.Seat("count", count);
  if (spec.of == kSeatOrZero) {
    if (count != 0) at.Seat("count", count - 1);
    return;
  }
  const int slots = at.state().slots();
  if (spec.of == kLocation)
    return at.Range("count", count, 2 - slots, 2 + slots);
  if (spec.expected == nullptr)
    return at.Range(
        "count", count, spec.range.least,
        std::max<int>(spec.range.most,
                      at.rules().generation() < 6 ? spec.most_before_gen6 : 0));
  bool fits = true;
  for (const auto& [unit, most] : {spec.parts[1], spec.parts[0]}) {
    if (unit == 0) continue;
    fits &= count / unit <= most;
    count %= unit;
  }
  at.Need(fits && count >= spec.range.least && count <= spec.range.most,
          "count", spec.expected);
}

void InspectPayload(const Inspector& at, const Battler& battler, Volatile id) {
  const Volatiles& volatiles = battler.volatiles;
  const Descriptor descriptor = DescriptorOf(id);
  if (payload::kCounts.Has(id))
    InspectCount(at, descriptor.count, volatiles.count(id));
  if (descriptor.move == Descriptor::NamesMove::kMaybe) {
    at.Playable("move", volatiles.move(id));
  } else if (payload::kMoves.Has(id)) {
    at.Present("move", volatiles.move(id));
  }
  if (descriptor.source == Descriptor::Source::kNobody) {
    at.Member("source", volatiles.source(id));
  } else if (payload::kSources.Has(id)) {
    at.Somebody("source", volatiles.source(id));
  }
}

int MostLayers(SideCondition hazard) {
  if (hazard == SideCondition::kSpikes) return 3;
  return hazard == SideCondition::kToxicSpikes ? 2 : 1;
}

template <typename Id, typename Word>
void InspectConditions(const Inspector& at, std::string_view field,
                       const Conditions<Id, Word>& conditions) {
  Conditions<Id, Word> present;
  conditions.set.ForEach([&](Id id) {
    at.Present(field, id);
    present.Add(id, conditions[id]);
  });
  at.Blank(field, conditions, present);
}

void InspectCourt(const Inspector& at, const Court& court) {
  InspectConditions(at, "conditions", court);
  Court hazards;
  int laid = 0;
  for (const SideCondition id : court.hazards) {
    if (!kHazards.Has(id) || hazards.Has(id)) break;
    at.In("conditions", id).Range("layers", court[id], 1, MostLayers(id));
    hazards.set.Add(id);
    hazards.hazards[laid++] = id;
  }
  at.Need(
      hazards.set == (court.set & kHazards) && hazards.hazards == court.hazards,
      "conditions", "the order of the hazards does not list them");
  const Inspector web = at.In("conditions", SideCondition::kStickyWeb);
  web.Member("source", court.web_weaver);
  if (!court.Has(SideCondition::kStickyWeb))
    web.Blank("source", court.web_weaver);
  at.Blank("conditions", court.reserved);
}

void InspectSlot(const Inspector& at, std::string_view field,
                 const Slot& slot) {
  InspectConditions(at, field, slot.conditions);
  const SlotCondition keeper = at.rules().generation() < 5
                                   ? SlotCondition::kFutureMove
                                   : SlotCondition::kWish;
  if (!slot.conditions.Has(keeper))
    at.In(field, keeper).Blank("hp", slot.wish_hp);
  const Inspector future = at.In(field, SlotCondition::kFutureMove);
  if (slot.conditions.Has(SlotCondition::kFutureMove)) {
    future.Present("move", slot.future_move);
    future.Need(at.dex()[slot.future_move].Has(kFutureMove), "move",
                "expected Future Sight or Doom Desire");
    future.Somebody("source", slot.future_user);
  } else {
    future.Blank("move", slot.future_move);
    future.Blank("source", slot.future_user);
  }
}

// Goes through them as they would come to be the latest.
void InspectBlows(const Inspector& at, Blows blows) {
  while (!blows.empty() && at.ok()) {
    const int slot = blows.latest_slot();
    at.Need(slot >= 0 && slot <= Blows::kHasLeft, "blows",
            "it is not as a battle saves it; leave it out");
    if (slot != Blows::kHasLeft) blows.NoteLeaving(blows.latest_seat());
    blows.ForgetThoseWhoLeft();
  }
}

}  // namespace

void InspectVolatiles(const Inspector& pokemon, const Battler& battler) {
  Volatiles present;
  int count = 0;
  battler.volatiles.set().ForEach([&](Volatile id) {
    pokemon.Present("volatiles", id);
    InspectPayload(pokemon.In("volatiles", id), battler, id);
    present.Add(id);
    present.CopyPayload(battler.volatiles, id);
    ++count;
  });
  pokemon.Need(count <= kMaxVolatiles, "volatiles", "there is room for 32");
  pokemon.Need(!battler.dynamaxed() || pokemon.rules().settings().dynamax,
               "volatiles", "these rules have no Dynamax");
  pokemon.Blank("volatiles", battler.volatiles, present);
}

void InspectSideConditions(const Inspector& at, const Side& side) {
  InspectCourt(at, side.conditions);
  InspectSlot(at, "slot_a", side.slot[0]);
  InspectSlot(at, "slot_b", side.slot[1]);
  if (side.slots == 1) at.Blank("slot_b", side.slot[1]);
  const int generation = at.dex().generation;
  for (int i = 0; i < side.slots && (generation == 3 || generation == 4); ++i) {
    InspectBlows(at.In(i == 0 ? "seat_a" : "seat_b"),
                 at.state().older.blows[side.active[i].seat]);
  }
}

void InspectField(const Inspector& at, const Field& field) {
  InspectConditions(at, "conditions", field.conditions);
  at.Playable("weather", field.weather);
  at.Member("weather_keeper", field.weather_keeper);
  if (field.weather == Weather::kNone) {
    at.Blank("weather_turns", field.weather_turns);
    at.Blank("weather_keeper", field.weather_keeper);
  }
  at.Playable("terrain", field.terrain);
  if (field.terrain == Terrain::kNone)
    at.Blank("terrain_turns", field.terrain_turns);
  at.Playable("last_move", field.last_move);
  at.Playable("last_success", field.last_success);
  at.Range("echoes", field.echoes, 0,
           field.conditions.Has(FieldCondition::kEchoedVoice) ? 5 : 0);
  const int generation = at.rules().generation();
  at.Need(!field.quick_claws || generation == 2 || generation == 3,
          "quick_claws", "only Gens 2 and 3 have this");
  const OlderMemory& older = at.state().older;
  if (generation > 5) at.Blank("", older);
  for (int seat = 0; seat < kSeats && generation <= 2; ++seat)
    at.Playable("", older.moves[seat]);
}

}  // namespace pokeround::internal
