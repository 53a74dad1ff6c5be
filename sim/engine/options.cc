#include "sim/engine/options.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>

#include "mechanics/rules/gimmicks.h"
#include "mechanics/rules/queries.h"

namespace pokeround::internal {
namespace {

bool MaxMoveAllowed(const Position& battle, const Battler& mon,
                    const MoveSlot& slot) {
  return slot.pp != 0 && !(battle.Has(mon, Trait::kBansStatusMoves) &&
                           battle.dex()[slot.id].category == Category::kStatus);
}

// A bit for each move that it could choose as it is.
int UsableSlots(const Position& battle, const Battler& mon) {
  int usable = 0;
  if (mon.dynamaxed()) [[unlikely]] {
    for (int i = 0; i < kMaxMoves; ++i)
      usable |= MaxMoveAllowed(battle, mon, mon.moves[i]) << i;
    return usable & ~mon.max_disabled_slots;
  }
  for (int i = 0; i < kMaxMoves; ++i) usable |= (mon.moves[i].pp != 0) << i;
  return usable & ~(mon.disabled_slots | mon.imprisoned_slots);
}

bool IsEvolved(const Dex& dex, Species species) {
  return dex[species].is_mega || dex[species].is_primal ||
         species == Species::kNecrozmaUltra;
}

bool CanDynamax(const Position& battle, const Battler& mon) {
  const Dex& dex = battle.dex();
  const Side& side = battle.side(mon);
  if (!battle.rules().settings().dynamax || side.Is(SideFlag::kUsedDynamax))
    return false;
  if (mon.illusion != MonId::kNone &&
      dex[side.at(side.PositionOf(mon.illusion)).species].cannot_dynamax)
    return false;
  return !IsEvolved(dex, mon.species) && !dex[mon.species].cannot_dynamax &&
         !dex[mon.item].is_z_crystal &&
         (side.Is(SideFlag::kUsedMega) ||
          MegaFormeOf(dex, mon) == Species::kNone);
}

bool CanTerastallize(const Position& battle, const Battler& mon) {
  const Dex& dex = battle.dex();
  if (!battle.rules().settings().terastal ||
      battle.side(mon).Is(SideFlag::kUsedTera) || dex[mon.item].is_z_crystal)
    return false;
  if (mon.transformed()) {
    const Species family = dex[mon.species].base_species;
    if (family == Species::kOgerpon || family == Species::kTerapagos)
      return false;
  }
  return MegaFormeOf(dex, mon) == Species::kNone &&
         (mon.base_species == mon.set_species ||
          !IsEvolved(dex, mon.base_species));
}

// What it may do along with a plain move.
Gimmick TransformationOf(const Position& battle, const Battler& mon) {
  const Side& side = battle.side(mon);
  if (!side.Is(SideFlag::kUsedMega) &&
      MegaFormeOf(battle.dex(), mon) != Species::kNone)
    return Gimmick::kMega;
  if (!side.Is(SideFlag::kUsedUltraBurst) &&
      UltraFormeOf(mon) != Species::kNone)
    return Gimmick::kUltraBurst;
  return CanTerastallize(battle, mon) ? Gimmick::kTera : Gimmick::kNone;
}

bool HasZPower(const Position& battle, const Battler& mon) {
  return battle.dex()[mon.item].is_z_crystal &&
         !battle.side(mon).Is(SideFlag::kUsedZMove) &&
         !(mon.transformed() && IsEvolved(battle.dex(), mon.species));
}

void ListMoves(const Position& battle, const Battler& mon,
               OptionList& options) {
  const int usable = UsableSlots(battle, mon);
  if (mon.locked_move != Move::kNone || usable == 0)
    return options.push_back({Option::Kind::kMove});
  const Dex& dex = battle.dex();
  const bool max = mon.dynamaxed() || CanDynamax(battle, mon);
  const bool z = HasZPower(battle, mon);
  const Gimmick transformation = TransformationOf(battle, mon);
  for (uint8_t i = 0; i < kMaxMoves; ++i) {
    const MoveSlot& slot = mon.moves[i];
    if (slot.pp == 0) continue;
    const auto offer = [&](MoveTarget kind, Gimmick gimmick) {
      if (!battle.doubles() || !TakesAim(kind))
        return options.push_back({Option::Kind::kMove, i, 0, gimmick});
      for (const int8_t location : {1, 2, -1, -2}) {
        if (battle.CanAim(mon, location, kind))
          options.push_back({Option::Kind::kMove, i, location, gimmick});
      }
    };
    if (max && MaxMoveAllowed(battle, mon, slot))
      offer(dex[MaxMoveOf(dex, mon, dex[slot.id])].target,
            mon.dynamaxed() ? Gimmick::kNone : Gimmick::kDynamax);
    if (mon.dynamaxed()) continue;
    if (z && ZMoveOf(dex, mon, slot.id) != Move::kNone)
      offer(dex[ZMoveOf(dex, mon, slot.id)].target, Gimmick::kZMove);
    if ((usable >> i & 1) == 0) continue;
    MoveTarget kind = MoveTarget::kSelf;
    if (battle.doubles()) {
      OfferedTarget query(battle, dex[slot.id].target);
      kind = battle.SendTo(slot.id, query, mon).value;
    }
    offer(kind, Gimmick::kNone);
    if (transformation != Gimmick::kNone) offer(kind, transformation);
  }
}

void ListSwitches(const Side& side, bool to_fainted, OptionList& options) {
  for (uint8_t i = to_fainted ? 0 : side.slots; i < side.size; ++i) {
    if (side.at(i).fainted() == to_fainted)
      options.push_back({Option::Kind::kSwitch, i});
  }
}

int CountLeaving(const Side& side) {
  return (side.active[0].exit != Exit::kNone) +
         (side.active[1].exit != Exit::kNone);
}

}  // namespace

bool MustStruggle(const Position& battle, const Battler& mon) {
  return UsableSlots(battle, mon) == 0;
}

void ListOptions(const Position& battle, const Battler& mon,
                 OptionList& options) {
  const Side& side = battle.side(mon);
  if (battle.state().phase == Phase::kMoves) {
    if (!mon.on_field() || mon.Has(Volatile::kCommanding))
      return options.push_back({});
    ListMoves(battle, mon, options);
    if (!mon.Is(Flag::kTrapped)) ListSwitches(side, false, options);
    return;
  }
  if (mon.exit == Exit::kNone) return options.push_back({});
  const bool revives =
      side.slot[mon.position()].conditions.Has(SlotCondition::kRevivalBlessing);
  ListSwitches(side, revives, options);
  if (options.empty() || (!revives && CountLeaving(side) > side.reserves()))
    options.push_back({});
}

const char* ConflictOf(const State& state, int side, const Choice& choice) {
  if (state.slots() == 1) return nullptr;
  const auto& [first, second] = choice.slots;
  if (first.kind == Option::Kind::kSwitch && first == second)
    return "both slots switch to the same Pokémon";
  if (first.gimmick != Gimmick::kNone && first.gimmick == second.gimmick)
    return "only one Pokémon of a side can do that";
  const Side& own = state.sides[side];
  if (state.phase == Phase::kSwitches && first.kind == Option::Kind::kPass &&
      second.kind == Option::Kind::kPass && own.reserves() > 0) {
    return "a Pokémon is left to switch in";
  }
  return nullptr;
}

Choice PickAtRandom(const Position& battle, int side, Dice& dice) {
  const State& state = battle.state();
  const Side& own = state.sides[side];
  Choice choice;
  if (!SideMustChoose(state, side)) return choice;
  if (state.phase == Phase::kTeamPreview) {
    std::array<uint8_t, kMaxTeamSize> order;
    std::iota(order.begin(), order.end(), 0);
    choice.team_size = std::min(own.size, state.bring);
    for (int i = 0; i < choice.team_size; ++i) {
      std::swap(order[i], order[i + dice.Below(own.size - i)]);
      choice.team[i] = order[i];
    }
    return choice;
  }
  std::array<OptionList, kMaxSlots> options;
  for (int i = 0; i < own.slots; ++i)
    ListOptions(battle, own.active[i], options[i]);
  do {
    for (int i = 0; i < own.slots; ++i)
      choice.slots[i] = options[i][dice.Below(options[i].size())];
  } while (ConflictOf(state, side, choice) != nullptr);
  return choice;
}

}  // namespace pokeround::internal
