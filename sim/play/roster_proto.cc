#include "sim/play/roster_proto.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "proto/knowledge.pb.h"
#include "sim/agents/appearance.h"
#include "sim/model/invariants.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

using Entry = v1::Roster::Entry;

template <typename Id>
absl::Status Read(const Dex& dex, std::string_view field, std::string_view name,
                  Id& id) {
  const absl::StatusOr<Id> found = Lookup<Id>(name);
  if (!found.ok()) return Located(field, found.status());
  id = *found;
  if constexpr (requires { dex[id].exists; }) {
    if (id != Id::kNone && !dex[id].exists)
      return Located(field, absl::InvalidArgumentError(
                                absl::StrCat("this game has no ", NameOf(id))));
  }
  return absl::OkStatus();
}

absl::StatusOr<Sighting> SightingOf(const Format& format, const Entry& entry) {
  const Dex& dex = DexOf(format.rules);
  Sighting seen = {.level = static_cast<uint8_t>(format.level),
                   .hp_percent = 100,
                   .item_known = entry.has_item(),
                   .seen = entry.seen()};
  POKEROUND_RETURN_IF_ERROR(
      Read(dex, "species", entry.species(), seen.species));
  if (entry.has_ability())
    POKEROUND_RETURN_IF_ERROR(
        Read(dex, "ability", entry.ability(), seen.ability));
  if (!entry.item().empty())
    POKEROUND_RETURN_IF_ERROR(Read(dex, "item", entry.item(), seen.item));
  if (entry.has_tera_type())
    POKEROUND_RETURN_IF_ERROR(
        Read(dex, "tera_type", entry.tera_type(), seen.tera_type));
  if (entry.moves_size() > kMaxMoves)
    return absl::InvalidArgumentError("moves: there is room for four");
  for (int i = 0; i < entry.moves_size(); ++i) {
    POKEROUND_RETURN_IF_ERROR(
        Read(dex, "moves", entry.moves(i), seen.moves[i]));
    if (std::ranges::count(seen.moves, seen.moves[i]) > 1)
      return absl::InvalidArgumentError(
          absl::StrCat("moves: ", NameOf(seen.moves[i]), " is listed twice"));
  }
  return seen;
}

// A move that it lacks takes a free slot, or else that of one not listed.
void MakeTrue(const Dex& dex, const Sighting& seen, Pokemon& mon,
              Battler* active) {
  if (seen.item_known) mon.item = seen.item;
  if (seen.tera_type != Type::kNone) mon.tera_type = seen.tera_type;
  if (seen.ability != Ability::kNone) {
    if (active == nullptr || active->ability == active->base_ability)
      mon.ability = seen.ability;
    if (active != nullptr) active->base_ability = seen.ability;
    if (dex[mon.species].battle_only_from == Species::kNone)
      mon.set_ability = seen.ability;
  }
  MoveSlots& own = active != nullptr && active->transformed()
                       ? active->own_moves
                       : mon.moves;
  for (const Move move : seen.moves) {
    if (move == Move::kNone ||
        std::ranges::count(own, move, &MoveSlot::id) != 0)
      continue;
    auto slot = std::ranges::find(own, Move::kNone, &MoveSlot::id);
    for (int i = kMaxMoves - 1; slot == own.end(); --i) {
      if (std::ranges::count(seen.moves, own[i].id) == 0)
        slot = own.begin() + i;
    }
    const auto pp = static_cast<uint8_t>(MaxPp(dex, move));
    *slot = {move, pp, pp};
  }
}

}  // namespace

absl::StatusOr<Battle> WithRoster(const Battle& battle, int side,
                                  const v1::Roster& roster) {
  if (roster.pokemon_size() > kMaxTeamSize)
    return absl::InvalidArgumentError("pokemon: there is room for six");
  const Dex& dex = battle.rules().dex();
  Scenario scenario = battle.scenario();
  Side& party = scenario.state.sides[side];
  Roster sightings;
  std::array<MonId, kMaxTeamSize> members = {};
  int listed = 0;
  for (int place = 0; place < roster.pokemon_size(); ++place) {
    const std::string path = absl::StrCat("pokemon[", place, "].");
    const absl::StatusOr<Sighting> read =
        SightingOf(battle.format(), roster.pokemon(place));
    if (!read.ok())
      return absl::InvalidArgumentError(
          absl::StrCat(path, read.status().message()));
    Sighting& seen = sightings[place] = *read;
    for (int i = 0; i < party.size && members[place] == MonId::kNone; ++i) {
      Pokemon& mon = party.at(i);
      Battler* active = i < party.slots ? &party.active[i] : nullptr;
      const Species own =
          active != nullptr ? active->base_species : mon.species;
      if (dex[own].base_species != dex[seen.species].base_species ||
          std::ranges::count(members, mon.id) != 0)
        continue;
      members[place] = mon.id;
      ++listed;
      seen.level = mon.level();
      seen.gender = mon.gender;
      MakeTrue(dex, seen, mon, active);
    }
    if (seen.seen && members[place] == MonId::kNone)
      return absl::InvalidArgumentError(absl::StrCat(
          path, "seen: the position's party has no ", NameOf(seen.species)));
  }
  if (roster.pokemon_size() + party.size - listed > kMaxTeamSize)
    return absl::InvalidArgumentError(
        "pokemon: with the rest of the position's party, they are more than "
        "six");
  POKEROUND_RETURN_IF_ERROR(CheckInvariants(battle.rules(), scenario.state));
  if (scenario.state.phase == Phase::kMoves)
    PrepareDecision(battle.rules(), scenario.state);
  Knowledge known = battle.knowledge();
  known.Write(side, sightings, members);
  Battle told(scenario, known, battle.seed());
  told.Reseed(battle.seed(), battle.next_step());
  return told;
}

}  // namespace pokeround
