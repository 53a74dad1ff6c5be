#include "sim/engine/options.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <iterator>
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

// All that one slot may do, as bits: a play-out picks one without listing them.
class Menu {
 public:
  Menu(const Position& battle, const Battler& mon) {
    const Side& side = battle.side(mon);
    if (battle.state().phase == Phase::kMoves) {
      if (mon.on_field() && !mon.Has(Volatile::kCommanding)) {
        AddMoves(battle, mon);
        if (!mon.Is(Flag::kTrapped)) AddReserves(side);
      }
    } else if (mon.exit != Exit::kNone) {
      AddReplacements(side, mon);
    }
    if (count_ == 0) AddSwitch(kPass);
  }

  int size() const { return count_; }

  Option operator[](int index) const {
    if (index >= move_count_) {
      const auto position =
          static_cast<uint8_t>(NthBit(switches_, index - move_count_));
      return position == kPass ? Option()
                               : Option{Option::Kind::kSwitch, position};
    }
    const unsigned bit = NthBit(moves_, index);
    return {Option::Kind::kMove, static_cast<uint8_t>(bit / kAims % kMaxMoves),
            kLocations[bit % kAims], gimmicks_[bit / kWayBits]};
  }

 private:
  // Each way to use a move has, for each move, a bit for each of these.
  static constexpr int8_t kLocations[] = {0, 1, 2, -1, -2};
  static constexpr int kAims = std::size(kLocations),
                       kWayBits = kAims * kMaxMoves;
  enum Way : uint8_t { kPlain, kTransformed, kPowered };
  static constexpr int kPass = kMaxTeamSize;

  static int NthBit(uint64_t bits, int n) {
    for (; n > 0; --n) bits &= bits - 1;
    return std::countr_zero(bits);
  }

  void AddMove(Way way, int slot, const Position& battle, const Battler& mon,
               MoveTarget kind) {
    int aims = 1, count = 1;
    if (battle.doubles() && TakesAim(kind)) {
      const int foes = kind != MoveTarget::kAdjacentAlly &&
                       kind != MoveTarget::kAdjacentAllyOrSelf;
      const int ally = kind != MoveTarget::kAdjacentFoe,
                self = kind == MoveTarget::kAdjacentAllyOrSelf;
      aims = foes * 0b110 | ally << (4 - mon.position()) |
             self << (3 + mon.position());
      count = 2 * foes + ally + self;
    }
    moves_ |= static_cast<uint64_t>(aims) << (way * kWayBits + slot * kAims);
    count_ += count;
  }

  void AddMoves(const Position& battle, const Battler& mon) {
    const int usable = UsableSlots(battle, mon);
    if (mon.locked_move != Move::kNone || usable == 0) {
      AddMove(kPlain, 0, battle, mon, MoveTarget::kSelf);
    } else if (mon.dynamaxed()) {
      AddMaxMoves(kPlain, battle, mon);
    } else {
      AddPlainMoves(battle, mon, usable);
      if (CanDynamax(battle, mon)) AddMaxMoves(kPowered, battle, mon);
      if (HasZPower(battle, mon)) AddZMoves(battle, mon);
    }
    move_count_ = count_;
  }

  void AddPlainMoves(const Position& battle, const Battler& mon, int usable) {
    if (battle.doubles()) {
      for (int i = 0; i < kMaxMoves; ++i) {
        if ((usable >> i & 1) == 0) continue;
        OfferedTarget query(battle, battle.dex()[mon.moves[i].id].target);
        AddMove(kPlain, i, battle, mon,
                battle.SendTo(mon.moves[i].id, query, mon).value);
      }
    } else {
      // Spreads the four bits out, one to the first bit of each move.
      moves_ = usable * 0x1111 & 0x8421;
      count_ = std::popcount(static_cast<unsigned>(usable));
    }
    gimmicks_[kTransformed] = TransformationOf(battle, mon);
    if (gimmicks_[kTransformed] == Gimmick::kNone) return;
    moves_ |= moves_ << kWayBits;
    count_ *= 2;
  }

  void AddMaxMoves(Way way, const Position& battle, const Battler& mon) {
    const Dex& dex = battle.dex();
    gimmicks_[kPowered] = Gimmick::kDynamax;
    for (int i = 0; i < kMaxMoves; ++i) {
      if (MaxMoveAllowed(battle, mon, mon.moves[i])) {
        AddMove(way, i, battle, mon,
                battle.doubles()
                    ? dex[MaxMoveOf(dex, mon, dex[mon.moves[i].id])].target
                    : MoveTarget::kSelf);
      }
    }
  }

  void AddZMoves(const Position& battle, const Battler& mon) {
    gimmicks_[kPowered] = Gimmick::kZMove;
    for (int i = 0; i < kMaxMoves; ++i) {
      const Move z = mon.moves[i].pp != 0
                         ? ZMoveOf(battle.dex(), mon, mon.moves[i].id)
                         : Move::kNone;
      if (z != Move::kNone)
        AddMove(kPowered, i, battle, mon, battle.dex()[z].target);
    }
  }

  void AddSwitch(int position, bool allowed = true) {
    switches_ |= allowed << position;
    count_ += allowed;
  }

  void AddReserves(const Side& side) {
    // An empty place has no HP either.
    for (int i = 0; i < kMaxTeamSize - 1; ++i)
      AddSwitch(side.slots + i, side.bench[i].hp != 0);
  }

  void AddReplacements(const Side& side, const Battler& mon) {
    if (side.slot[mon.position()].conditions.Has(
            SlotCondition::kRevivalBlessing)) {
      for (int i = 0; i < side.size; ++i) AddSwitch(i, side.at(i).fainted());
      return;
    }
    AddReserves(side);
    AddSwitch(kPass, CountLeaving(side) > count_);
  }

  uint64_t moves_ = 0;
  unsigned switches_ = 0;  // By party position.
  int move_count_ = 0;
  int count_ = 0;
  std::array<Gimmick, 3> gimmicks_ = {};  // By way.
};

}  // namespace

bool MustStruggle(const Position& battle, const Battler& mon) {
  return UsableSlots(battle, mon) == 0;
}

void ListOptions(const Position& battle, const Battler& mon,
                 OptionList& options) {
  const Menu menu(battle, mon);
  for (int i = 0; i < menu.size(); ++i) options.push_back(menu[i]);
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
