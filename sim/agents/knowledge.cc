#include "sim/agents/knowledge.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace pokeround {
namespace {

void Learn(Sighting& sighting, Move move) {
  for (Move& known : sighting.moves) {
    if (known == Move::kNone) known = move;
    if (known == move) return;
  }
}

// Adds what one time on the field has shown.
void Add(const Sighting& since, Sighting& sighting) {
  for (const Move move : since.moves) Learn(sighting, move);
  if (since.item_known) sighting.item = since.item;
  sighting.item_known |= since.item_known;
  if (since.used_item != Item::kNone) sighting.used_item = since.used_item;
  if (since.ability != Ability::kNone) sighting.ability = since.ability;
  if (since.terastallized) sighting.tera_type = since.tera_type;
  if (sighting.status != since.status) sighting.turns_asleep = 0;
  sighting.turns_asleep =
      std::min(3, sighting.turns_asleep + since.turns_asleep);
  sighting.terastallized = since.terastallized;
  sighting.level = since.level;
  sighting.hp_percent = since.hp_percent;
  sighting.status = since.status;
  sighting.fainted = since.fainted;
  sighting.seen = true;
}

}  // namespace

Sighting& Knowledge::Enrol(MonId named, const Appearance& listed) {
  const int side = SideOf(named);
  uint8_t& place = places_[Index(named)];
  if (place == 0) {
    // Facts written by hand may have left no room.
    place = enrolled_[side] += enrolled_[side] < kMaxTeamSize;
    rosters_[side][place - 1] = {.species = listed.species,
                                 .level = listed.level,
                                 .gender = listed.gender,
                                 .hp_percent = 100};
  }
  return rosters_[side][place - 1];
}

void Knowledge::Preview(MonId named, const Appearance& listed) {
  Enrol(named, listed).species = listed.species;
}

void Knowledge::ShowSheet(MonId named, Ability ability, Item item,
                          const std::array<Move, kMaxMoves>& moves,
                          Type tera_type, Nature nature) {
  if (PlaceOf(named) < 0) return;
  natures_[SideOf(named)][PlaceOf(named)] = nature;
  Sighting& sighting = rosters_[SideOf(named)][PlaceOf(named)];
  sighting.ability = ability;
  sighting.item = item;
  sighting.item_known = true;
  sighting.moves = moves;
  sighting.tera_type = tera_type;
}

void Knowledge::Enter(int seat, MonId named, const Appearance& shown) {
  const Sighting& sighting = Enrol(named, shown);
  stints_[seat] = {.before = sighting,
                   .ability = sighting.ability,
                   .place = places_[Index(named)]};
  ShowHealth(seat, shown.hp_percent, shown.status);
  // The move of one that left by it is still the seat's.
  Recap& recap = this_turn_[seat];
  recap = {.move = recap.move,
           .order = recap.order,
           .came_in = true,
           .missed = recap.missed};
  Note(seat, [&](Sighting& seen) {
    seen.species = shown.species;
    seen.level = shown.level;
    seen.seen = true;
    seen.fainted = false;
    seen.terastallized = shown.tera != Type::kNone;
    if (seen.terastallized) seen.tera_type = shown.tera;
  });
}

void Knowledge::Unmask(int seat, MonId named, const Appearance& listed) {
  Stint& stint = stints_[seat];
  if (stint.place == 0 || stint.place == places_[Index(named)]) return;
  Sighting& model = rosters_[seat >> 1][stint.place - 1];
  model = stint.before;
  if (const Stint& ally = stints_[seat ^ 1]; ally.place == stint.place) {
    model.species = ally.since.species;
    Add(ally.since, model);
  }
  Sighting& own = Enrol(named, listed);
  stint.before = own;
  stint.place = places_[Index(named)];
  own.species = stint.since.species = listed.species;
  Add(stint.since, own);
  own.ability = Ability::kIllusion;
  if (!stint.ability_replaced) stint.ability = Ability::kIllusion;
  Identify(seat, named);
}

void Knowledge::Faint(int seat) {
  ShowHealth(seat, 0, Status::kNone);
  stints_[seat].ability = Ability::kNone;
  stints_[seat].last_move = Move::kNone;
  Note(seat, [](Sighting& seen) {
    seen.fainted = true;
    seen.terastallized = false;
  });
}

void Knowledge::Revive(MonId named, int hp_percent) {
  if (PlaceOf(named) < 0) return;
  Sighting& sighting = rosters_[SideOf(named)][PlaceOf(named)];
  sighting.fainted = false;
  sighting.hp_percent = hp_percent;
  CureOnBench(named);
}

void Knowledge::CureOnBench(MonId named) {
  if (PlaceOf(named) < 0) return;
  Sighting& sighting = rosters_[SideOf(named)][PlaceOf(named)];
  sighting.status = Status::kNone;
  sighting.turns_asleep = 0;
}

void Knowledge::StayAsleep(int seat) {
  Note(seat,
       [](Sighting& seen) { seen.turns_asleep += seen.turns_asleep < 3; });
}

void Knowledge::ShowMove(int seat, Move move) {
  Note(seat, [&](Sighting& seen) { Learn(seen, move); });
}

void Knowledge::ShowAbility(int seat, Ability present) {
  if (Since(seat).fainted) return;
  stints_[seat].ability = present;
  if (!stints_[seat].ability_replaced)
    Note(seat, [&](Sighting& seen) { seen.ability = present; });
}

void Knowledge::ReplaceAbility(int seat, Ability present) {
  stints_[seat].ability = present;
  stints_[seat].ability_replaced = true;
}

void Knowledge::ShowItem(int seat, Item held_now) {
  Note(seat, [&](Sighting& seen) {
    seen.item = held_now;
    seen.item_known = true;
  });
}

void Knowledge::UseItem(int seat, Item used) {
  ShowItem(seat, Item::kNone);
  Note(seat, [&](Sighting& seen) { seen.used_item = used; });
}

void Knowledge::ChangeForme(int seat, const Dex& dex, Species lasting) {
  if (PlaceAt(seat) < 0 || Since(seat).species == lasting) return;
  const auto& abilities = dex[lasting].abilities;
  const bool sole =
      abilities[1] == Ability::kNone && abilities[2] == Ability::kNone;
  const bool renewed =
      dex[lasting].is_mega || abilities != dex[Since(seat).species].abilities;
  const Ability ability = sole ? abilities[0] : Ability::kNone;
  Note(seat, [&](Sighting& seen) {
    seen.species = lasting;
    if (sole || renewed) seen.ability = ability;
  });
  if (!renewed || Since(seat).fainted) return;
  stints_[seat].ability = ability;
  stints_[seat].ability_replaced = false;
}

void Knowledge::Terastallize(int seat, Type type) {
  Note(seat, [&](Sighting& seen) {
    seen.terastallized = true;
    seen.tera_type = type;
  });
}

void Knowledge::Write(int side, const Roster& roster,
                      const std::array<MonId, kMaxTeamSize>& members) {
  for (int place = 0; place < kMaxTeamSize; ++place) {
    if (rosters_[side][place].species != roster[place].species)
      natures_[side][place] = Nature::kNone;
  }
  rosters_[side] = roster;
  enrolled_[side] =
      std::ranges::find(roster, Species::kNone, &Sighting::species) -
      roster.begin();
  for (int i = 0; i < kMaxTeamSize; ++i)
    places_[Index(MakeMonId(side, i))] = shown_as_[Index(MakeMonId(side, i))] =
        0;
  for (int place = 0; place < enrolled_[side]; ++place) {
    if (members[place] == MonId::kNone) continue;
    places_[Index(members[place])] = place + 1;
    if (roster[place].seen) shown_as_[Index(members[place])] = place + 1;
  }
  stints_[2 * side] = stints_[2 * side + 1] = {};
}

void Knowledge::Prolong(Effect condition, int court, int owner, int extra) {
  Extension& extension = condition.Is(EffectKind::kWeather) ? weather_
                         : condition.Is(EffectKind::kTerrain)
                             ? terrain_
                             : courts_[court][condition.as<SideCondition>()];
  extension = {static_cast<uint8_t>(extra), static_cast<uint8_t>(owner)};
  hides_turns_ |= extra != 0;
}

}  // namespace pokeround
