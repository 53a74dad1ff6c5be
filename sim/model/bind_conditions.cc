#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "sim/model/bind.h"

namespace pokeround::internal {
namespace {

// What a condition has left when its state does not say.
uint8_t UsualTurns(const Scene& scene, Effect effect) {
  const int turns = scene.rules.Duration(effect);
  // Countdowns are first seen after the end of the turn that started them.
  const bool has_ticked = turns == 2 || effect == Volatile::kPerishSong ||
                          effect == SlotCondition::kFutureMove;
  return std::max(0, turns - has_ticked);
}

// A list of Condition messages. When writing, `present` gives its entries.
// `bind_entry` binds all of one entry but its name.
template <typename Id, typename BindEntry>
void BindConditions(Binding& owner, std::string_view field,
                    std::vector<Id> present, BindEntry bind_entry) {
  present.resize(
      owner.Count(field, static_cast<int>(present.size()), kCapacityOf<Id>));
  for (int i = 0; i < std::ssize(present); ++i) {
    Binding entry = owner.Entry(field, i);
    Id& id = present[i];
    entry.Bind("name", id);
    if (id == Id::kNone) {
      entry.Refuse("name", "a condition needs a name");
    } else if (std::count(present.begin(), present.begin() + i, id) > 0) {
      entry.Refuse("name", absl::StrCat(NameOf(id), " is listed twice"));
    } else {
      bind_entry(entry, id);
      entry.RefuseOthers(absl::StrCat("does not apply to ", NameOf(id)));
    }
  }
}

template <typename Id, typename Word, int kWords>
std::vector<Id> Members(const EnumSet<Id, Word, kWords>& set) {
  std::vector<Id> members;
  set.ForEach([&members](Id id) { members.push_back(id); });
  return members;
}

// Without stages, unlike the ability's own pick: brief files rely on that.
int HighestStat(const Battler& battler) {
  const uint16_t* stats = battler.stats.values;
  return static_cast<int>(std::max_element(stats + 1, stats + 6) - stats);
}

uint8_t UsualCount(const Scene& scene, const Battler& battler, Volatile id) {
  const Battler& foe = scene.Opposite(battler.seat);
  switch (const auto count = DescriptorOf(id).count; count.of) {
    using enum VolatileDescriptor::Counts;
    case kSeat:
      return foe.seat;
    case kStat:
      return HighestStat(battler);
    case kLocation:
      return battler.LocationOf(foe) + 2;
    default:
      return count.usual;
  }
}

MonId UsualSource(const Scene& scene, const Battler& battler, Volatile id) {
  using enum VolatileDescriptor::Source;
  const auto source = DescriptorOf(id).source;
  if (source == kNobody) return MonId::kNone;
  return source == kAlly ? scene.state.at(battler.seat ^ 1).id
                         : scene.Opposite(battler.seat).id;
}

void BindCourt(Binding& side, const Scene& scene, int index) {
  Court& court = scene.state.sides[index].conditions;
  std::vector<SideCondition> present;
  for (const SideCondition id : court.hazards) {
    if (id != SideCondition::kNone) present.push_back(id);
  }
  court.set.ForEach([&present](SideCondition id) {
    if (!kHazards.Has(id)) present.push_back(id);
  });
  int hazards = 0;
  BindConditions(
      side, "conditions", present, [&](Binding& entry, SideCondition id) {
        court.set.Add(id);
        if (!kHazards.Has(id))
          return entry.Bind("turns", court[id], UsualTurns(scene, id));
        court.hazards[hazards++] = id;
        entry.Bind("layers", court[id], 1);
        if (id == SideCondition::kStickyWeb) {
          entry.Bind("source", court.web_weaver, scene.Opposite(2 * index).id);
        }
      });
}

void BindSlot(Binding& side, std::string_view field, const Scene& scene,
              int seat) {
  Slot& slot = scene.state.sides[seat / 2].slot[seat % 2];
  BindConditions(
      side, field, Members(slot.conditions.set),
      [&](Binding& entry, SlotCondition id) {
        slot.conditions.set.Add(id);
        entry.Bind("turns", slot.conditions[id], UsualTurns(scene, id));
        if (id == SlotCondition::kWish) {
          if (scene.rules.generation() < 5) return;
          entry.Bind("hp", slot.wish_hp, scene.state.at(seat).Part(2));
        } else if (id == SlotCondition::kFutureMove) {
          if (scene.rules.generation() < 5) entry.Bind("hp", slot.wish_hp);
          entry.Bind("move", slot.future_move, Move::kFutureSight);
          entry.Bind("source", slot.future_user, scene.Opposite(seat).id);
        }
      });
}

void BindSeatMemory(Binding message, const Scene& scene, int seat) {
  OlderMemory& older = scene.state.older;
  const int generation = scene.rules.generation();
  if (generation <= 2) message.Bind("move", older.moves[seat]);
  if (generation == 3 || generation == 4) {
    auto bits = std::bit_cast<uint16_t>(older.blows[seat]);
    message.Bind("blows", bits);
    older.blows[seat] = std::bit_cast<Blows>(bits);
  }
  constexpr std::pair<std::string_view, SeatMark> kMarks[] = {
      {"mud_sport", SeatMark::kMudSport},
      {"water_sport", SeatMark::kWaterSport},
      {"beat_up", SeatMark::kBeatUp},
      {"follow_me", SeatMark::kFollowMe},
      {"broken_substitute", SeatMark::kBrokenSubstitute},
      {"no_selection", SeatMark::kNoSelection},
      {"selected_counter", SeatMark::kSelectedCounter},
      {"counterable", SeatMark::kCounterable}};
  static_assert(std::size(kMarks) == kCountOf<SeatMark>);
  for (const auto& [field, mark] : kMarks) {
    if (generation <= 5) message.BindFlag(field, older.marks[seat], mark);
  }
  message.RefuseOthers("this game does not remember it");
}

MonId UsualWeatherKeeper(const State& state) {
  constexpr std::pair<Weather, Ability> kKeepers[] = {
      {Weather::kHarshSun, Ability::kDesolateLand},
      {Weather::kHeavyRain, Ability::kPrimordialSea},
      {Weather::kStrongWinds, Ability::kDeltaStream}};
  for (const auto& [weather, ability] : kKeepers) {
    for (int seat = 0; seat < kSeats && weather == state.field.weather;
         ++seat) {
      const Battler& battler = state.at(seat);
      if (battler.on_field() && battler.ability == ability) return battler.id;
    }
  }
  return MonId::kNone;
}

}  // namespace

void BindVolatiles(Binding& pokemon, const Scene& scene, Battler& battler) {
  Volatiles& volatiles = battler.volatiles;
  BindConditions(
      pokemon, "volatiles", Members(volatiles.set()),
      [&](Binding& entry, Volatile id) {
        volatiles.Add(id);
        if (payload::kTurns.Has(id))
          entry.Bind("turns", volatiles.turns(id), UsualTurns(scene, id));
        if (payload::kCounts.Has(id)) {
          entry.Bind("count", volatiles.count(id),
                     UsualCount(scene, battler, id));
        }
        if (payload::kAmounts.Has(id)) {
          const int part = DescriptorOf(id).amount.usual_part;
          entry.Bind("hp", volatiles.amount(id),
                     part != 0 ? battler.Part(part) : 0);
        }
        if (payload::kMoves.Has(id)) {
          const Move last = battler.last_base_move();
          entry.Bind("move", volatiles.move(id),
                     last != Move::kNone ? last : battler.moves[0].id);
        }
        if (payload::kSources.Has(id)) {
          entry.Bind("source", volatiles.source(id),
                     UsualSource(scene, battler, id));
        }
      });
}

void BindSideConditions(Binding& side, const Scene& scene, int index) {
  BindCourt(side, scene, index);
  BindSlot(side, "slot_a", scene, 2 * index);
  BindSeatMemory(side.Child("seat_a"), scene, 2 * index);
  if (scene.state.slots() > 1) {
    BindSlot(side, "slot_b", scene, 2 * index + 1);
    BindSeatMemory(side.Child("seat_b"), scene, 2 * index + 1);
    return;
  }
  for (const std::string_view field : {"slot_b", "seat_b"}) {
    if (side.Given(field))
      side.Refuse(field, "a single battle has one slot a side");
  }
}

void BindField(Binding& message, const Scene& scene) {
  Field& field = scene.state.field;
  message.Bind("weather", field.weather);
  message.Bind(
      "weather_turns", field.weather_turns,
      field.weather == Weather::kNone ? 0 : UsualTurns(scene, field.weather));
  message.Bind("weather_keeper", field.weather_keeper,
               UsualWeatherKeeper(scene.state));
  message.Bind("terrain", field.terrain);
  message.Bind(
      "terrain_turns", field.terrain_turns,
      field.terrain == Terrain::kNone ? 0 : UsualTurns(scene, field.terrain));
  BindConditions(message, "conditions", Members(field.conditions.set),
                 [&](Binding& entry, FieldCondition id) {
                   field.conditions.set.Add(id);
                   entry.Bind("turns", field.conditions[id],
                              UsualTurns(scene, id));
                 });
  message.Bind("last_move", field.last_move);
  message.Bind("last_move_was_z", field.last_move_was_z);
  message.Bind("last_success", field.last_success);
  message.Bind("echoes", field.echoes,
               field.conditions.Has(FieldCondition::kEchoedVoice));
  message.Bind("plugin_memory", field.plugin_memory);
  message.Bind("quick_claws", field.quick_claws);
  if (scene.rules.generation() == 1) {
    message.Bind("last_damage", scene.state.older.last_damage);
  } else if (message.Given("last_damage")) {
    message.Refuse("last_damage", "only Gen 1 has this");
  }
}

}  // namespace pokeround::internal
