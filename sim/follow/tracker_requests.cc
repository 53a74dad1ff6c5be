// What open team sheets and a player's own requests add to the log.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "sim/follow/tracker.h"
#include "sim/follow/training.h"
#include "sim/public_holdings.h"

namespace pokeround::follow::internal {

Objection Tracker::ShowSheet(int side, const Team& team) {
  if (state_.phase != Phase::kTeamPreview)
    return {"team sheets come before the battle"};
  int taken = 0;
  for (int i = 0; i < team.size; ++i) {
    const PokemonSet& set = team.members[i];
    const Details details = {AsListed(set.species), set.training.level,
                             set.gender};
    MonId id = BestMatch(side, 0, details, nullptr, taken);
    if (id == MonId::kNone) id = FreePlace(side);
    if (id == MonId::kNone) return {"its side has no such Pokémon"};
    taken |= 1 << MemberOf(id);
    Pokemon& mon = member(id);
    Record& known = record(mon);
    // Team preview has the level and the gender that count.
    const Details listed =
        known.place == 0 ? details
                         : Details{details.species, known.shown.training.level,
                                   known.shown.gender};
    Introduce(id, listed);
    Enrol(id);
    const Type tera = set.tera_type != Type::kNone
                          ? set.tera_type
                          : dex()[set.species].types[0];
    told_.Preview(id, AppearanceOf(listed));
    known.nature =
        pokeround::internal::NatureOnSheet(rules_->game(), set.training);
    told_.ShowSheet(id, set.ability, set.item, set.moves,
                    rules_->game() == Game::kGen9 ? tera : Type::kNone,
                    known.nature);
    known.on_sheet = known.item_shown = known.item_told = true;
    known.shown.ability = set.ability;
    known.shown.item = set.item;
    known.shown.moves = set.moves;
    known.shown.tera_type = tera;
    known.shown.gigantamax = set.gigantamax;
    if (known.nature != Nature::kNone)
      known.shown.training.nature = known.nature;
    if (known.certainty == Certainty::kUnknown) {
      mon = MakePokemon(dex(), known.shown, id);
      continue;
    }
    if (mon.ability != set.ability)
      Doubt(mon, Misfit::Kind::kShown, set.ability);
    if (known.nature != Nature::kNone && mon.training.nature != known.nature)
      Doubt(mon, Misfit::Kind::kNature);
    if (mon.item != set.item) Doubt(mon, Misfit::Kind::kShown, set.item);
    if (rules_->settings().terastal && mon.tera_type != tera)
      Doubt(mon, Misfit::Kind::kTeraType);
    for (const Move move : set.moves) {
      if (move != Move::kNone && !mon.Knows(move))
        Doubt(mon, Misfit::Kind::kShown, move);
    }
  }
  return {};
}

std::array<MonId, kMaxTeamSize> Tracker::MembersOf(
    const Request& request) const {
  std::array<MonId, kMaxTeamSize> ids = {};
  int taken = 0;
  const Side& side = state_.sides[request.side];
  for (int i = 0; i < request.size; ++i) {
    const Request::Member& told = request.party[i];
    // Namesakes keep their places.
    const Record& there = record(side.at(i).id);
    const bool stays =
        (taken >> MemberOf(side.at(i).id) & 1) == 0 &&
        there.name == told.name &&
        Family(there.shown.species) == Family(told.details.species);
    ids[i] = stays ? side.at(i).id
                   : BestMatch(request.side, told.name, told.details, nullptr,
                               taken);
    if (ids[i] != MonId::kNone) taken |= 1 << MemberOf(ids[i]);
  }
  for (int i = 0, free = 0; i < request.size; ++i) {
    while (free < kMaxTeamSize && records_[request.side][free].exists()) ++free;
    if (ids[i] == MonId::kNone && free < kMaxTeamSize)
      ids[i] = MakeMonId(request.side, free++);
  }
  return ids;
}

std::array<Premise, kMaxTeamSize> Tracker::PremisesFrom(
    const Request& request) const {
  std::array<Premise, kMaxTeamSize> premises;
  const auto ids = MembersOf(request);
  for (int i = 0; i < request.size; ++i) {
    const Request::Member& told = request.party[i];
    if (ids[i] == MonId::kNone || !InGame(told)) continue;
    const Record& known = record(ids[i]);
    const int position = state_.sides[request.side].PositionOf(ids[i]);
    const Battler* seated = position < state_.slots()
                                ? &state_.sides[request.side].active[position]
                                : nullptr;
    PerStat<uint16_t> stats = told.stats;
    stats[Stat::kHp] = seated != nullptr && seated->dynamaxed()
                           ? seated->stats[Stat::kHp]
                           : told.health.scale;
    PokemonSet set = {
        .species = AsBrought(dex(), told.details.species),
        .ability = known.new_ability ? known.shown.ability : told.base_ability,
        .item = known.item_shown ? known.shown.item : told.item,
        .moves = told.moves,
        .training =
            TrainingFor(dex(), told.details.species, told.details.level, stats),
        .gender = told.details.gender,
        .happiness = told.happiness,
        .tera_type = told.tera_type};
    if (told.hidden_power_type != Type::kNone)
      set.hidden_power_type = told.hidden_power_type;
    if (set.species == Species::kGreninja &&
        set.ability == Ability::kBattleBond)
      set.species = Species::kGreninjaBond;
    if (set.species == Species::kRockruff && set.ability == Ability::kOwnTempo)
      set.species = Species::kRockruffDusk;
    // Its own moves show once it has left the field.
    if (told.base_ability == Ability::kImposter && told.ability != set.ability)
      set.moves = {Move::kTransform};
    premises[MemberOf(ids[i])] = {set, told.name, Certainty::kGiven};
  }
  return premises;
}

bool Tracker::InGame(const Request::Member& told) const {
  return InGame(told.details.species) && InGame(told.ability) &&
         InGame(told.base_ability) && InGame(told.item) &&
         told.tera_type != Type::kTypeless &&
         std::ranges::all_of(told.moves, [&](Move id) { return InGame(id); });
}

Objection Tracker::Synchronize(const Request& request) {
  FinishMove();
  const auto ids = MembersOf(request);
  Side& side = state_.sides[request.side];
  for (int i = 0; i < request.size; ++i) {
    if (!InGame(request.party[i]))
      return {"it names something that this game does not have"};
    if (ids[i] == MonId::kNone || !record(ids[i]).exists())
      return {"its side has no such Pokémon"};
    record(member(ids[i])).name = request.party[i].name;
  }
  const bool begun = state_.phase != Phase::kTeamPreview;
  if (request.phase == Phase::kTeamPreview)
    return {begun ? "team preview is over" : nullptr};
  if (!begun) return {"nobody has come in yet"};
  if (request.size < side.slots) return {"a side has too few Pokémon"};
  for (int i = 0; i < side.slots; ++i) {
    if (side.active[i].id == ids[i]) continue;
    Objection objection = Unmask(side.active[i].seat, ids[i]);
    objection.fault = "another Pokémon is on the field";
    if (member(ids[i]).set_ability != Ability::kIllusion) objection.seat = -1;
    return objection;
  }
  int standing = 0;
  for (int i = 0; i < request.size; ++i) {
    if (i >= side.slots) std::swap(side.at(i), member(ids[i]));
    Pokemon& mon = side.at(i);
    if (mon.fainted() != (request.party[i].health.hp == 0))
      return {"it differs from the log on who has fainted"};
    standing += !mon.fainted();
    Synchronize(request.party[i], mon);
    if (i < side.slots) SynchronizeActive(request, side.active[i]);
  }
  for (int i = request.size; i < kMaxTeamSize; ++i) {
    if (record(side.at(i)).entered) return {"it leaves a Pokémon out"};
    record(side.at(i)).requested = false;
  }
  sizes_[request.side] = request.size;
  side.standing = standing;
  return {};
}

void Tracker::Synchronize(const Request::Member& told, Pokemon& mon) {
  Record& known = record(mon);
  known.requested = true;
  // An Illusion of it may have shown another.
  mon.training.level = known.shown.training.level = told.details.level;
  Battler* seated = Seated(mon.id);
  // A crowned forme is there before it first comes in.
  if (!known.entered && AsBrought(dex(), told.details.species) == mon.species)
    mon.species = told.details.species;
  // Another forme tells apart trainings that gave the same stats before.
  const Species shape = seated != nullptr && seated->transformed()
                            ? seated->base_species
                            : mon.species;
  const PerStat<uint16_t> expected = RawStats(dex(), shape, mon.training);
  PerStat<uint16_t> stats = told.stats;
  stats[Stat::kHp] = expected[Stat::kHp];
  if (stats != expected)
    mon.training = TrainingFor(dex(), shape, mon.level(), stats);
  if (known.fitted_to != Species::kNone) known.fitted_to = shape;
  stats[Stat::kHp] = mon.stats[Stat::kHp];
  if (seated == nullptr ||
      !(stint(*seated).foreign_stats || seated->Has(Volatile::kPowerTrick) ||
        seated->Has(Volatile::kPowerShift)))
    mon.stats = stats;
  if (mon.fainted()) {
    mon.item = told.item;
    return;
  }
  SetHealth(mon, told.health);
  // Before Gen 7 a request has only the ability that it returns to.
  if (seated == nullptr || rules_->generation() >= 7 ||
      mon.ability == seated->base_ability)
    mon.ability = told.ability;
  if (seated != nullptr) {
    seated->base_ability = told.base_ability;
    if (mon.item != told.item) SetItem(*seated, told.item);
  }
  mon.item = told.item;
  MoveSlots moves;
  for (int i = 0; i < kMaxMoves && told.moves[i] != Move::kNone; ++i) {
    const int index = mon.SlotOf(told.moves[i]);
    const auto pp =
        static_cast<uint8_t>(seated != nullptr && seated->transformed()
                                 ? std::min<int>(5, dex()[told.moves[i]].pp)
                                 : MaxPp(dex(), told.moves[i]));
    moves[i] = index >= 0 ? mon.moves[index] : MoveSlot{told.moves[i], pp, pp};
  }
  if (seated != nullptr && !seated->transformed()) {
    for (int i = 0; i < kMaxMoves; ++i) {
      if (moves[i].id != mon.moves[i].id) seated->own_moves[i] = {};
    }
  }
  mon.moves = moves;
}

void Tracker::SynchronizeActive(const Request& request, Battler& mon) {
  using enum Volatile;
  const Request::Active& told = request.active[mon.position()];
  if (!told.leaves) {
    mon.exit = Exit::kNone;
  } else if (request.party[mon.position()].reviving) {
    mon.exit = Exit::kRevival;
  } else if (mon.exit == Exit::kNone) {
    mon.exit = Exit::kForced;
  }
  if (request.phase != Phase::kMoves || !mon.on_field()) return;
  if (told.gigantamax) mon.marks.Add(Mark::kGigantamaxFactor);
  if (generation() == 1 && !told.only_fights) {
    mon.volatiles.Remove(kPartiallyTrapped);
  } else if (told.only_fights && mon.status != Status::kSleep &&
             mon.status != Status::kFreeze) {
    if (Battler& foe = state_.at(mon.seat ^ 2);
        foe.on_field() && !mon.Has(kPartiallyTrapped)) {
      stint(foe).bindings = 0;
      LeaveGen1Effects(foe, {.move = foe.last_move});
    }
  }
  if (told.locked_move == Move::kNone && !mon.dynamaxed()) {
    for (const Volatile lock : {kLockedMove, kRollout, kUproar})
      mon.volatiles.Remove(lock);
  }
  for (int i = 0; i < kMaxMoves; ++i) {
    if (told.moves[i].id == mon.moves[i].id) mon.moves[i] = told.moves[i];
  }
}

}  // namespace pokeround::follow::internal
