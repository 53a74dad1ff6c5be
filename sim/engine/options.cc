#include "sim/engine/options.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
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
      dex[side.at(side.PositionOf(mon.illusion)).species].cannot_dynamax) {
    return false;
  }
  return !IsEvolved(dex, mon.species) && !dex[mon.species].cannot_dynamax &&
         !dex[mon.item].is_z_crystal &&
         (side.Is(SideFlag::kUsedMega) ||
          MegaFormeOf(dex, mon) == Species::kNone);
}

bool CanTerastallize(const Position& battle, const Battler& mon) {
  const Dex& dex = battle.dex();
  if (!battle.rules().settings().terastal ||
      battle.side(mon).Is(SideFlag::kUsedTera) || dex[mon.item].is_z_crystal) {
    return false;
  }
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
      MegaFormeOf(battle.dex(), mon) != Species::kNone) {
    return Gimmick::kMega;
  }
  if (!side.Is(SideFlag::kUsedUltraBurst) &&
      UltraFormeOf(mon) != Species::kNone) {
    return Gimmick::kUltraBurst;
  }
  return CanTerastallize(battle, mon) ? Gimmick::kTera : Gimmick::kNone;
}

bool HasZPower(const Position& battle, const Battler& mon) {
  return battle.dex()[mon.item].is_z_crystal &&
         !battle.side(mon).Is(SideFlag::kUsedZMove) &&
         !(mon.transformed() && IsEvolved(battle.dex(), mon.species));
}

int CountLeaving(const Side& side) {
  return (side.active[0].exit != Exit::kNone) +
         (side.active[1].exit != Exit::kNone);
}

// Whether nothing but its side's Tera can be open to it, as for most Pokémon.
bool HasNoOwnGimmick(const Dex& dex, const Battler& mon) {
  const ItemData& item = dex[mon.item];
  return !item.is_z_crystal && item.megas[0].from == Species::kNone &&
         !mon.transformed() && mon.base_species == mon.set_species &&
         mon.base_species != Species::kRayquaza;
}

// An Option as a number, so that its fields can be put together with `|`.
using Packed = uint32_t;
constexpr Packed Pack(Option option) { return std::bit_cast<Packed>(option); }

// The targets that a player may pick for a move.
struct Aims {
  std::array<Packed, 4> options = {};
  int count = 0;
};

constexpr Aims AimsOf(MoveTarget kind, int position) {
  Aims aims;
  const auto add = [&](int location) {
    aims.options[aims.count++] =
        Pack({Option::Kind::kMove, 0, static_cast<int8_t>(location)});
  };
  const bool or_self = kind == MoveTarget::kAdjacentAllyOrSelf;
  if (!TakesAim(kind)) {
    add(0);
    return aims;
  }
  if (kind != MoveTarget::kAdjacentAlly && !or_self) {
    add(1);
    add(2);
  }
  for (int own = 0; own < kMaxSlots && kind != MoveTarget::kAdjacentFoe;
       ++own) {
    if (own != position || or_self) add(-1 - own);
  }
  return aims;
}

constexpr int kMoveTargets = static_cast<int>(MoveTarget::kAllyTeam) + 1;
constexpr auto kAims = [] {
  std::array<EnumArray<MoveTarget, Aims, kMoveTargets>, kMaxSlots> table;
  for (int position = 0; position < kMaxSlots; ++position) {
    for (int kind = 0; kind < kMoveTargets; ++kind)
      table[position].values[kind] = AimsOf(MoveTarget(kind), position);
  }
  return table;
}();

// All that one slot may do. Each candidate is written, and then counted only if
// it is allowed: which ones are is too random for branches.
class Menu {
 public:
  Menu(const Position& battle, const Battler& mon) {
    const Side& side = battle.side(mon);
    Packed* end = options_;
    if (battle.state().phase == Phase::kMoves) {
      if (mon.on_field() && !mon.Has(Volatile::kCommanding)) {
        end = AddMoves(battle, mon, end);
        if (!mon.Is(Flag::kTrapped)) end = AddReserves(side, end);
      }
    } else if (mon.exit != Exit::kNone) {
      end = AddReplacements(side, mon, end);
    }
    count_ = static_cast<int>(Add({}, end == options_, end) - options_);
  }

  int size() const { return count_; }
  void CopyTo(OptionList& list) const { list.Assign(options_, count_); }
  Option operator[](int index) const {
    return std::bit_cast<Option>(options_[index]);
  }

 private:
  static Packed* Add(Option option, bool allowed, Packed* end) {
    *end = Pack(option);
    return end + allowed;
  }

  static Packed* AddMove(const Aims& aims, int slot, Gimmick gimmick,
                         bool allowed, Packed* end) {
    const Packed rest =
        Pack({.index = static_cast<uint8_t>(slot), .gimmick = gimmick});
    std::array<Packed, 4> options = aims.options;
    for (Packed& option : options) option |= rest;
    std::memcpy(end, options.data(), sizeof(options));
    return end + (allowed ? aims.count : 0);
  }

  static const Aims& AimsFor(const Position& battle, const Battler& mon,
                             MoveTarget kind) {
    return kAims[mon.position()][battle.doubles() ? kind : MoveTarget::kSelf];
  }

  static Packed* AddMoves(const Position& battle, const Battler& mon,
                          Packed* end) {
    const int usable = UsableSlots(battle, mon);
    if (mon.locked_move != Move::kNone || usable == 0)
      return Add({Option::Kind::kMove}, true, end);
    if (mon.dynamaxed()) return AddMaxMoves(battle, mon, Gimmick::kNone, end);
    const bool ordinary = HasNoOwnGimmick(battle.dex(), mon);
    const bool tera_left = battle.rules().settings().terastal &&
                           !battle.side(mon).Is(SideFlag::kUsedTera);
    const Gimmick gimmick = !ordinary   ? TransformationOf(battle, mon)
                            : tera_left ? Gimmick::kTera
                                        : Gimmick::kNone;
    end = AddPlainMoves(battle, mon, usable, gimmick, end);
    if (CanDynamax(battle, mon))
      end = AddMaxMoves(battle, mon, Gimmick::kDynamax, end);
    if (!ordinary && HasZPower(battle, mon)) end = AddZMoves(battle, mon, end);
    return end;
  }

  // Each as it is, and then each with the transformation, if there is one.
  static Packed* AddPlainMoves(const Position& battle, const Battler& mon,
                               int usable, Gimmick gimmick, Packed* end) {
    if (!battle.doubles()) {
      for (uint8_t i = 0; i < kMaxMoves; ++i)
        end = Add({Option::Kind::kMove, i}, usable >> i & 1, end);
      if (gimmick == Gimmick::kNone) return end;
      for (uint8_t i = 0; i < kMaxMoves; ++i)
        end = Add({Option::Kind::kMove, i, 0, gimmick}, usable >> i & 1, end);
      return end;
    }
    std::array<const Aims*, kMaxMoves> aims;
    for (int i = 0; i < kMaxMoves; ++i) {
      const Move move = mon.moves[i].id;
      MoveTarget kind = battle.dex()[move].target;
      if (battle.Handles(move, Hook::kOfferedTarget)) [[unlikely]] {
        OfferedTarget query(battle, kind);
        kind = battle.SendTo(move, query, mon).value;
      }
      aims[i] = &kAims[mon.position()][kind];
      end = AddMove(*aims[i], i, Gimmick::kNone, usable >> i & 1, end);
    }
    if (gimmick == Gimmick::kNone) return end;
    for (int i = 0; i < kMaxMoves; ++i)
      end = AddMove(*aims[i], i, gimmick, usable >> i & 1, end);
    return end;
  }

  static Packed* AddMaxMoves(const Position& battle, const Battler& mon,
                             Gimmick gimmick, Packed* end) {
    const Dex& dex = battle.dex();
    for (int i = 0; i < kMaxMoves; ++i) {
      const MoveTarget kind =
          battle.doubles()
              ? dex[MaxMoveOf(dex, mon, dex[mon.moves[i].id])].target
              : MoveTarget::kSelf;
      end = AddMove(AimsFor(battle, mon, kind), i, gimmick,
                    MaxMoveAllowed(battle, mon, mon.moves[i]), end);
    }
    return end;
  }

  static Packed* AddZMoves(const Position& battle, const Battler& mon,
                           Packed* end) {
    for (int i = 0; i < kMaxMoves; ++i) {
      const Move z = mon.moves[i].pp != 0
                         ? ZMoveOf(battle.dex(), mon, mon.moves[i].id)
                         : Move::kNone;
      end = AddMove(AimsFor(battle, mon, battle.dex()[z].target), i,
                    Gimmick::kZMove, z != Move::kNone, end);
    }
    return end;
  }

  static Option SwitchTo(int position) {
    return {Option::Kind::kSwitch, static_cast<uint8_t>(position)};
  }

  static Packed* AddReserves(const Side& side, Packed* end) {
    const int first = side.slots;
    // An empty place has no HP either.
    for (int i = 0; i < kMaxTeamSize - 1; ++i)
      end = Add(SwitchTo(first + i), side.bench[i].hp != 0, end);
    return end;
  }

  static Packed* AddReplacements(const Side& side, const Battler& mon,
                                 Packed* end) {
    if (side.slot[mon.position()].conditions.Has(
            SlotCondition::kRevivalBlessing)) {
      for (int i = 0; i < side.size; ++i)
        end = Add(SwitchTo(i), side.at(i).fainted(), end);
      return end;
    }
    Packed* const after = AddReserves(side, end);
    return Add({}, CountLeaving(side) > after - end, after);
  }

  // Three ways to use each move at three targets, the switches, and what is
  // written past the end.
  Packed options_[3 * 3 * kMaxMoves + kMaxTeamSize + 4];
  int count_;
};

}  // namespace

bool MustStruggle(const Position& battle, const Battler& mon) {
  return UsableSlots(battle, mon) == 0;
}

void ListOptions(const Position& battle, const Battler& mon,
                 OptionList& options) {
  Menu(battle, mon).CopyTo(options);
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
  const Menu first(battle, own.active[0]);
  if (own.slots == 1) {
    choice.slots[0] = first[dice.Below(first.size())];
    return choice;
  }
  const Menu second(battle, own.active[1]);
  do {
    choice.slots = {first[dice.Below(first.size())],
                    second[dice.Below(second.size())]};
  } while (ConflictOf(state, side, choice) != nullptr);
  return choice;
}

}  // namespace pokeround::internal
