// Knowledge of a position that no Witness has seen come about.

#include <algorithm>
#include <array>

#include "mechanics/rules/position.h"
#include "sim/agents/appearance.h"
#include "sim/agents/knowledge.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/public_holdings.h"
#include "sim/start.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

void ShowSheet(Game game, const Pokemon& mon, Knowledge& known) {
  std::array<Move, kMaxMoves> moves;
  std::ranges::transform(mon.moves, moves.begin(), &MoveSlot::id);
  known.ShowSheet(mon.id, mon.ability, mon.item, moves,
                  game == Game::kGen9 ? mon.tera_type : Type::kNone,
                  internal::NatureOnSheet(game, mon.training));
}

// As it would be on the bench.
Pokemon OwnSelf(const Dex& dex, const Side& side, int position) {
  return position < side.slots ? Unseat(dex, side.active[position])
                               : side.at(position);
}

// Drops what is not true of `mon`.
void Forget(const Pokemon& mon, Sighting& sighting) {
  if (sighting.ability != mon.ability) sighting.ability = Ability::kNone;
  if (sighting.item != mon.item) {
    // One that is gone was seen to go.
    sighting.item_known &= mon.item == Item::kNone;
    sighting.item = Item::kNone;
  }
  if (sighting.tera_type != mon.tera_type) sighting.tera_type = Type::kNone;
  const auto gone = std::ranges::remove_if(
      sighting.moves, [&](Move move) { return !mon.Knows(move); });
  std::ranges::fill(gone, Move::kNone);
}

void ShowActive(const Rules& rules, const State& state, const Battler& mon,
                Knowledge& known) {
  internal::ShowEntering(rules, state, mon, known);
  if (mon.fainted()) return known.Faint(mon.seat);
  if (mon.ability != mon.base_ability || mon.transformed())
    known.ReplaceAbility(mon.seat, Ability::kNone);
  const auto announced = [&](Effect held) {
    return rules[held].traits.Has(Trait::kAnnounced) &&
           internal::IsAnnouncedNow(Position(rules, state), mon, held);
  };
  if (announced(mon.ability)) known.ShowAbility(mon.seat, mon.ability);
  if (announced(mon.item)) known.ShowItem(mon.seat, mon.item);
  known.UseMove(mon.seat, mon.last_move);
  if (internal::IsOwnMove(mon, mon.last_move))
    known.ShowMove(mon.seat, mon.last_move);
}

// A reserve with a scar has been out, so the seat stands in for that time.
void ShowScars(Game game, const Pokemon& mon, Knowledge& known) {
  if (mon.full_hp() && mon.status == Status::kNone &&
      !mon.Is(Mark::kTerastallized))
    return;
  const int seat = kMaxSlots * mon.side();
  known.Enter(seat, mon.id, internal::AppearanceOf(game, mon));
  known.Identify(seat, mon.id);
  if (mon.fainted()) known.Faint(seat);
}

// Whether the foes' picture of a reserve is further off than Regenerator and
// Natural Cure explain.
bool IsOutdated(const Rules& rules, const Pokemon& mon, const Sighting& seen) {
  const int percent = HpPercent(rules.game(), mon.hp, mon.max_hp);
  const bool mends = rules[mon.ability].hooks.Has(Hook::kSwitchOut) &&
                     percent >= seen.hp_percent && !seen.fainted &&
                     (mon.status == seen.status || mon.status == Status::kNone);
  return !mends && (percent != seen.hp_percent || mon.status != seen.status);
}

void Preview(const Rules& rules, const Side& side, bool all, Knowledge& known) {
  const bool open = known.sheets() == Sheets::kOpen;
  for (int member = 0; member < kMaxTeamSize && (all || open); ++member) {
    const int position =
        side.PositionOf(MakeMonId(side.active[0].side(), member));
    if (position < 0) continue;
    const Pokemon mon = OwnSelf(rules.dex(), side, position);
    Appearance listed = internal::AppearanceOf(rules.game(), mon);
    if (!open && internal::IsVeiled(rules.dex(), listed.species))
      listed.species = rules.dex()[listed.species].base_species;
    if (known.PlaceOf(mon.id) < 0) known.Preview(mon.id, listed);
    if (open) ShowSheet(rules.game(), mon, known);
  }
}

// False if a member has become another species.
bool KeepWhatHolds(const Rules& rules, const Side& side, Knowledge& known) {
  const Dex& dex = rules.dex();
  const int n = side.active[0].side();
  Roster roster = known.roster(n);
  std::array<MonId, kMaxTeamSize> members = {};
  for (int position = 0; position < side.size; ++position) {
    const Pokemon mon = OwnSelf(dex, side, position);
    const int place = known.PlaceOf(mon.id);
    if (place < 0) continue;
    Sighting& seen = roster[place];
    if (dex[seen.species].base_species != dex[mon.species].base_species)
      return false;
    members[place] = mon.id;
    Forget(mon, seen);
    if (seen.seen && mon.last_item != Item::kNone && mon.item == Item::kNone) {
      seen.used_item = mon.last_item;
      seen.item_known = true;
    }
    if (position < side.slots || !seen.seen || !IsOutdated(rules, mon, seen))
      continue;
    seen.hp_percent = HpPercent(rules.game(), mon.hp, mon.max_hp);
    seen.status = mon.status;
    seen.fainted = mon.fainted();
    seen.turns_asleep = 0;
  }
  known.Write(n, roster, members);
  return true;
}

}  // namespace

Knowledge::Knowledge(const State& state, bool previewed, Sheets sheets)
    : Knowledge(Glance(StandardRules({.game = Game::kGen9}), state, previewed,
                       sheets)) {}

Knowledge Glance(const Rules& rules, const State& state, bool previewed,
                 Sheets sheets) {
  Knowledge known(sheets);
  if (state.phase != Phase::kTeamPreview)
    return CarryOver(rules, known, state, previewed);
  for (const Side& side : state.sides) Preview(rules, side, previewed, known);
  return known;
}

Knowledge CarryOver(const Rules& rules, const Knowledge& known,
                    const State& state, bool previewed) {
  Knowledge carried = known;
  carried.HideLimits();
  for (int n = 0; n < 2; ++n) {
    const Side& side = state.sides[n];
    if (!KeepWhatHolds(rules, side, carried)) carried.Write(n, {}, {});
    Preview(rules, side, previewed, carried);
    if (state.phase == Phase::kTeamPreview) continue;
    for (int position = side.slots; position < side.size; ++position) {
      if (carried.ShownAs(side.at(position).id) < 0)
        ShowScars(rules.game(), side.at(position), carried);
    }
    for (int slot = 0; slot < side.slots; ++slot) {
      const Battler& mon = side.active[slot];
      ShowActive(rules, state, mon, carried);
      if (!mon.fainted() && known.PresentAbility(mon.id) == mon.ability)
        carried.ShowAbility(mon.seat, mon.ability);
    }
  }
  return carried;
}

absl::StatusOr<State> StartWatchedBattle(const Rules& rules,
                                         const Format& format, const Team& p1,
                                         const Team& p2, Sheets sheets,
                                         Dice& dice, Knowledge& knowledge,
                                         EventSink* sink) {
  POKEROUND_ASSIGN_OR_RETURN(
      State state, internal::BeforeLeads(rules, format, p1, p2, dice));
  knowledge = Glance(rules, state, format.team_preview,
                     format.open_sheets ? Sheets::kOpen : sheets);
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
