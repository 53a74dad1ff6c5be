#include "sim/agents/observation.h"

#include <bit>
#include <cstddef>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "sim/agents/appearance.h"

namespace pokeround {
namespace {

template <typename T>
void Put(int16_t& cell, T value) {
  cell = static_cast<int16_t>(value);
}

// Eight cells, which the compiler moves in one register.
using Cells = int16_t __attribute__((vector_size(16)));
using Bytes = int8_t __attribute__((vector_size(8)));
using UnsignedBytes = uint8_t __attribute__((vector_size(8)));

const char* At(const void* start, size_t offset) {
  return static_cast<const char*>(start) + offset;
}

template <typename Narrow>
void Widen(const void* from, void* to) {
  Narrow narrow;
  std::memcpy(&narrow, from, sizeof(narrow));
  const Cells cells = __builtin_convertvector(narrow, Cells);
  std::memcpy(to, &cells, sizeof(cells));
}

// A Sighting is eight 16-bit fields and then ten bytes, in the layout's order.
void Write(const Sighting& seen, Observation::Sighted& out) {
  constexpr size_t kWide = offsetof(Sighting, level);
  constexpr size_t kBytes = sizeof(Sighting) - kWide;
  static_assert(kWide == offsetof(Observation::Sighted, level) &&
                kWide + 2 * kBytes == sizeof(out));
  char* cells = reinterpret_cast<char*>(&out);
  std::memcpy(cells, &seen, kWide);
  for (const size_t first : {size_t{0}, kBytes - 8})
    Widen<UnsignedBytes>(At(&seen, kWide + first), cells + kWide + 2 * first);
}

void Write(const Dex& dex, const Battler& mon, const Slot& slot,
           const Knowledge& known, Observation::Active& out) {
  const int place = known.PlaceAt(mon.seat);
  const Sighting& shown = known.Since(mon.seat);
  const auto [species, types] = internal::ApparentShape(dex, mon, known);
  Put(*out.place, place + 1);
  Put(*out.species, species);
  Put(*out.ability, known.AbilityAt(mon.seat));
  Put(*out.hp_percent, shown.hp_percent);
  Put(*out.status, shown.status);
  Put(out.types[0], types[0]);
  Put(out.types[1], types[1]);
  Put(out.types[2], mon.added_type);
  Put(*out.tera, shown.terastallized ? shown.tera_type : Type::kNone);
  // The eighth cell is written over next.
  static_assert(sizeof(mon.boosts) == 7 &&
                offsetof(Observation::Active, last_move) ==
                    offsetof(Observation::Active, boosts) + sizeof(out.boosts));
  Widen<Bytes>(&mon.boosts, reinterpret_cast<char*>(&out) +
                                offsetof(Observation::Active, boosts));
  Put(*out.last_move, known.LastMoveAt(mon.seat));
  Put(*out.moves_tried, mon.moves_tried);
  Put(*out.protects, mon.volatiles.count(Volatile::kStall));
  Put(*out.perish, mon.volatiles.turns(Volatile::kPerishSong));
  Put(*out.leaving, mon.exit);
  Put(*out.slot_conditions, std::bit_cast<uint8_t>(slot.conditions.set));
  VolatileSet volatiles = mon.volatiles.set();
  volatiles.RemoveAll(kUnseenVolatiles);
  // No line says that a rampage has ended, unless its user becomes confused.
  volatiles.Remove(Volatile::kLockedMove);
  static_assert(sizeof(volatiles) == sizeof(out.volatiles));
  std::memcpy(out.volatiles, &volatiles, sizeof(volatiles));
}

void Write(const State& state, int n, const Knowledge& known,
           Observation::Shown& out) {
  const Side& side = state.sides[n];
  Put(*out.size, side.size);
  Put(*out.standing, side.standing);
  Put(*out.used_gimmicks, std::bit_cast<uint8_t>(side.flags) >>
                              static_cast<int>(SideFlag::kUsedMega));
  std::memset(out.conditions, 0, sizeof(out.conditions));
  side.conditions.set.ForEach([&](SideCondition id) {
    Put(out.conditions[static_cast<int>(id) - 1],
        std::max(1, known.Number(state, n, id, /*viewer=*/-1)));
  });
}

void Write(const Pokemon& mon, Observation::Member& out) {
  constexpr size_t kHead = offsetof(Observation::Member, stats);
  static_assert(offsetof(Pokemon, max_hp) == 2 &&
                offsetof(Pokemon, species) == 4 &&
                offsetof(Pokemon, ability) == 6 &&
                offsetof(Pokemon, item) == 8 && kHead == 10);
  std::memcpy(&out, &mon, kHead);
  std::memcpy(out.stats, &mon.stats[Stat::kAtk], sizeof(out.stats));
  // Each slot is two cells: the move, and its PP below its most PP.
  static_assert(offsetof(MoveSlot, pp) == 2 &&
                std::endian::native == std::endian::little);
  const auto slots = std::bit_cast<Cells>(mon.moves);
  const Cells sorted =
      __builtin_shufflevector(slots, slots, 0, 2, 4, 6, 1, 3, 5, 7) &
      Cells{-1, -1, -1, -1, 0xff, 0xff, 0xff, 0xff};
  std::memcpy(
      reinterpret_cast<char*>(&out) + offsetof(Observation::Member, moves),
      &sorted, sizeof(sorted));
  Put(*out.status, mon.status);
  Put(*out.tera_type, mon.tera_type);
  *out.picked = 0;
}

void WriteOwn(const Dex& dex, const Battler& mon, Observation::Member& out) {
  Write(mon, out);
  // Stats that came from a foe, as by Transform, stay as secret as its own.
  if (!mon.Is(Flag::kStatsAltered)) [[likely]]
    return;
  const PerStat<uint16_t> own = RawStats(
      dex, mon.transformed() ? mon.base_species : mon.species, mon.training);
  std::memcpy(out.stats, &own[Stat::kAtk], sizeof(out.stats));
}

// Only where it counts does a request give it.
void HideTeraType(const Dex& dex, Observation::Member& out) {
  if (dex.game != Game::kGen9) *out.tera_type = 0;
}

void Write(const State& state, const Knowledge& known,
           Observation::Shared& out) {
  const Field& field = state.field;
  out = {};
  Put(*out.turn, state.turn);
  Put(*out.phase, state.phase);
  Put(*out.weather, field.weather);
  Put(*out.weather_turns, known.WeatherTurns(field, /*viewer=*/-1));
  Put(*out.terrain, field.terrain);
  Put(*out.terrain_turns, known.TerrainTurns(field, /*viewer=*/-1));
  field.conditions.set.ForEach([&](FieldCondition id) {
    Put(out.conditions[static_cast<int>(id) - 1],
        std::max(1, field.conditions[id]));
  });
}

void WriteField(const State& state, const Knowledge& knowledge,
                Observation* both) {
  Write(state, knowledge, both[0].field);
  both[1].field = both[0].field;
  if (!knowledge.MayHideTurns()) [[likely]]
    return;
  // A player knows what its own items prolong.
  for (int n = 0; n < 2; ++n) {
    Put(*both[n].field.weather_turns, knowledge.WeatherTurns(state.field, n));
    Put(*both[n].field.terrain_turns, knowledge.TerrainTurns(state.field, n));
    for (int side = 0; side < 2; ++side) {
      auto& out = (side == n ? both[n].own : both[n].foe).conditions;
      state.sides[side].conditions.set.ForEach([&](SideCondition id) {
        Put(out[static_cast<int>(id) - 1],
            std::max(1, knowledge.Number(state, side, id, n)));
      });
    }
  }
}

}  // namespace

std::vector<ObservedField> ObservationLayout() {
  std::vector<ObservedField> fields;
  std::string part = "field.";
  int start = 0;
#define POKEROUND_ADD(name, length)                  \
  fields.push_back({part + #name, start, (length)}); \
  start += (length);
  POKEROUND_OBSERVED_FIELD(POKEROUND_ADD)
  for (const char* side : {"own.", "foe."}) {
    part = side;
    POKEROUND_OBSERVED_SIDE(POKEROUND_ADD)
    for (int i = 0; i < kMaxSlots; ++i) {
      part = absl::StrCat(side, "active.", i, ".");
      POKEROUND_OBSERVED_ACTIVE(POKEROUND_ADD)
    }
    for (int i = 0; i < kMaxTeamSize; ++i) {
      part = absl::StrCat(side, "roster.", i, ".");
      POKEROUND_OBSERVED_SIGHTING(POKEROUND_ADD)
    }
  }
  for (int i = 0; i < kMaxTeamSize; ++i) {
    part = absl::StrCat("party.", i, ".");
    POKEROUND_OBSERVED_MEMBER(POKEROUND_ADD)
  }
#undef POKEROUND_ADD
  return fields;
}

void Observe(const Dex& dex, const State& state, const Knowledge& knowledge,
             Observation* both) {
  for (int n = 0; n < 2; ++n) {
    const Side& side = state.sides[n];
    Observation::Shown& own = both[n].own;
    Write(state, n, knowledge, own);
    for (int i = 0; i < kMaxSlots; ++i) {
      own.active[i] = {};
      if (i < side.slots && state.phase != Phase::kTeamPreview)
        Write(dex, side.active[i], side.slot[i], knowledge, own.active[i]);
    }
    // A place beyond the party is blank in the state too.
    for (int i = 0; i < kMaxTeamSize; ++i) {
      Write(knowledge.roster(n)[i], own.roster[i]);
      i < side.slots ? WriteOwn(dex, side.active[i], both[n].party[i])
                     : Write(side.at(i), both[n].party[i]);
      HideTeraType(dex, both[n].party[i]);
    }
    both[1 - n].foe = own;
  }
  WriteField(state, knowledge, both);
}

void internal::ObserveAgain(const Dex& dex, const State& state,
                            const Knowledge& knowledge, const Choices& choices,
                            Observation* both) {
  for (int n = 0; n < 2; ++n) {
    const Side& side = state.sides[n];
    Observation::Shown &own = both[n].own, &seen = both[1 - n].foe;
    const auto write_roster = [&](int place) {
      Write(knowledge.roster(n)[place], own.roster[place]);
      Write(knowledge.roster(n)[place], seen.roster[place]);
    };
    Write(state, n, knowledge, own);
    std::memcpy(&seen, &own, offsetof(Observation::Shown, active));
    for (int i = 0; i < side.slots; ++i) {
      const Option& option = choices[n].slots[i];
      if (option.kind == Option::Kind::kSwitch) {
        write_roster(*own.active[i].place - 1);
        Write(side.at(option.index), both[n].party[option.index]);
        HideTeraType(dex, both[n].party[option.index]);
      }
      Write(dex, side.active[i], side.slot[i], knowledge, own.active[i]);
      seen.active[i] = own.active[i];
      write_roster(knowledge.PlaceAt(2 * n + i));
      WriteOwn(dex, side.active[i], both[n].party[i]);
      HideTeraType(dex, both[n].party[i]);
    }
  }
  WriteField(state, knowledge, both);
}

}  // namespace pokeround
