#include "sim/engine/options.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "mechanics/rules/gimmicks.h"
#include "mechanics/rules/queries.h"
#include "sim/engine/bits.h"
#include "sim/engine/slot_lanes.h"

namespace pokeround::internal {
namespace {

// These give a bit for each move slot.

int SlotsWithPp(const Battler& mon) {
  return SlotsWhere((LanesOf(mon.moves) & 0xff0000) != 0);
}

int MaxMoveSlots(const Position& battle, const Battler& mon) {
  int slots = SlotsWithPp(mon);
  for (int i = 0; battle.Has(mon, Trait::kBansStatusMoves) && i < kMaxMoves;
       ++i) {
    if (battle.dex()[mon.moves[i].id].category == Category::kStatus)
      slots &= ~(1 << i);
  }
  return slots;
}

int ZMoveSlots(const Dex& dex, const Battler& mon) {
  int slots = 0;
  for (int i = 0; i < kMaxMoves; ++i)
    slots |= (ZMoveOf(dex, mon, mon.moves[i].id) != Move::kNone) << i;
  return slots & SlotsWithPp(mon);
}

// Those that it could choose as they are.
int UsableSlots(const Position& battle, const Battler& mon) {
  if (mon.dynamaxed()) [[unlikely]]
    return MaxMoveSlots(battle, mon) & ~mon.max_disabled_slots;
  return SlotsWithPp(mon) & ~(mon.disabled_slots | mon.imprisoned_slots);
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

// False for most, once their side has used its own up.
bool MayHaveGimmick(const Position& battle, const Battler& mon) {
  const Settings& settings = battle.rules().settings();
  const Side& side = battle.side(mon);
  const ItemData& item = battle.dex()[mon.item];
  return (settings.terastal && !side.Is(SideFlag::kUsedTera)) ||
         (settings.dynamax && !side.Is(SideFlag::kUsedDynamax)) ||
         item.is_z_crystal || item.megas[0].from != Species::kNone ||
         mon.base_species == Species::kRayquaza;
}

// The targets that a player may pick for a move.
struct Aims {
  std::array<int8_t, 4> targets = {};
  uint8_t count = 0;
  uint8_t bits = 0;  // By target, from -2.
};

constexpr Aims AimsOf(MoveTarget kind, int position) {
  Aims aims;
  const auto add = [&](int location) {
    aims.targets[aims.count++] = static_cast<int8_t>(location);
    aims.bits |= 1 << (location + 2);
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

// A bit for each move slot, at every fourth place.
constexpr auto kNibbles = [] {
  std::array<uint16_t, 1 << kMaxMoves> nibbles = {};
  for (size_t slots = 0; slots < nibbles.size(); ++slots) {
    for (int i = 0; i < kMaxMoves; ++i)
      nibbles[slots] |= (slots >> i & 1) << 4 * i;
  }
  return nibbles;
}();

// For each kind of target, as many bits as there are to pick from.
constexpr uint64_t kAimCounts = [] {
  uint64_t counts = 0;
  for (int kind = 0; kind < kMoveTargets; ++kind)
    counts |= ((uint64_t{1} << kAims[0].values[kind].count) - 1) << 4 * kind;
  return counts;
}();

int Reserves(const Side& side) {
  // An empty place has no HP either.
  int reserves = 0;
  for (int i = kMaxTeamSize - 2; i >= 0; --i)
    reserves = 2 * reserves + side.bench[i].has_hp();
  return reserves << side.slots;
}

// A bit for each party position that it may leave for, in place of a move.
int Switches(const Position& battle, const Battler& mon) {
  return mon.Is(Flag::kTrapped) ? 0 : Reserves(battle.side(mon));
}

// The baseline processor cannot count bits.
constexpr auto kBitsInByte = [] {
  std::array<uint8_t, 256> counts;
  for (unsigned byte = 0; byte < counts.size(); ++byte)
    counts[byte] = std::popcount(byte);
  return counts;
}();

// Menu's option at a drawn place, in half the time, where there are only plain
// moves without targets and switches.
Option PickPlain(unsigned moves, unsigned switches, Dice& dice) {
  const int move_count = kBitsInByte[moves];
  const int index = dice.Below(move_count + kBitsInByte[switches]);
  const auto move = std::bit_cast<uint32_t>(
      Option{Option::Kind::kMove, kPlacesInByte[moves][index & 7]});
  const auto change = std::bit_cast<uint32_t>(
      Option{Option::Kind::kSwitch,
             kPlacesInByte[switches][(index - move_count) & 7]});
  return std::bit_cast<Option>(
      __builtin_unpredictable(index < move_count) ? move : change);
}

}  // namespace

Menu::Menu(const Position& battle, const Battler& mon)
    : battle_(battle), mon_(mon) {
  uint64_t bits = 0;
  if (battle.state().phase != Phase::kMoves) {
    if (mon.exit != Exit::kNone) bits = Replacements();
  } else if (mon.on_field() && !mon.Has(Volatile::kCommanding)) {
    const uint64_t switches = Switches(battle, mon);
    bits = Moves() | switches << kWayBits * kSwitches;
  }
  bits_ = bits != 0 ? bits : uint64_t{1} << kPassBit;
  sums_ = RunningCounts(bits_);
}

MoveTarget Menu::KindOf(int way, int slot) const {
  return as_listed_ && way != kPowered
             ? battle_.PlanOf(mon_.moves[slot].id).target
             : UnusualKindOf(way, slot);
}

MoveTarget Menu::UnusualKindOf(int way, int slot) const {
  const Dex& dex = battle_.dex();
  const Move move = mon_.moves[slot].id;
  if (forced_) return MoveTarget::kSelf;
  if (mon_.dynamaxed() || gimmicks_[way] == Gimmick::kDynamax)
    return dex[MaxMoveOf(dex, mon_, dex[move])].target;
  if (way == kPowered) return dex[ZMoveOf(dex, mon_, move)].target;
  if (CannotBeAimed(battle_, mon_, slot)) return MoveTarget::kRandomNormal;
  OfferedTarget query(battle_, dex[move].target);
  return battle_.SendTo(move, query, mon_).value;
}

uint64_t Menu::BitsOf(Way way, int slots) const {
  if (!battle_.doubles()) return kNibbles[slots];
  uint64_t aims = 0;
#pragma unroll
  for (int i = 0; i < kMaxMoves; ++i)
    aims |= (kAimCounts >> 4 * static_cast<int>(KindOf(way, i)) & 15) << 4 * i;
  return aims & uint64_t{kNibbles[slots]} * 15;
}

uint64_t Menu::Moves() {
  const int usable = UsableSlots(battle_, mon_);
  if (mon_.locked_move != Move::kNone || usable == 0) {
    forced_ = true;
    as_listed_ = false;
    return 1;
  }
  if (mon_.dynamaxed()) {
    as_listed_ = false;
    return BitsOf(kPlain, MaxMoveSlots(battle_, mon_));
  }
  if (battle_.doubles()) {
    bool offers = false;
    for (const MoveSlot& slot : mon_.moves)
      offers |= battle_.PlanOf(slot.id).offers_targets;
    as_listed_ = !offers && battle_.generation() > 4;
  }
  const uint64_t plain = BitsOf(kPlain, usable);
  return MayHaveGimmick(battle_, mon_) ? plain | Gimmicks(plain) : plain;
}

uint64_t Menu::Gimmicks(uint64_t plain) {
  gimmicks_[kTransformed] = TransformationOf(battle_, mon_);
  int powered = 0;
  // A Z-Crystal rules Dynamax out.
  if (CanDynamax(battle_, mon_)) {
    gimmicks_[kPowered] = Gimmick::kDynamax;
    powered = MaxMoveSlots(battle_, mon_);
  } else if (HasZPower(battle_, mon_)) {
    gimmicks_[kPowered] = Gimmick::kZMove;
    powered = ZMoveSlots(battle_.dex(), mon_);
  }
  return (gimmicks_[kTransformed] != Gimmick::kNone
              ? plain << kWayBits * kTransformed
              : 0) |
         (powered != 0 ? BitsOf(kPowered, powered) << kWayBits * kPowered : 0);
}

uint64_t Menu::Replacements() const {
  const Side& side = battle_.side(mon_);
  uint64_t bits = 0;
  if (side.slot[mon_.position()].conditions.Has(
          SlotCondition::kRevivalBlessing)) {
    for (int i = 0; i < side.size; ++i) bits |= side.at(i).fainted() << i;
  } else {
    bits = Reserves(side);
    bits |= (CountLeaving(side) > std::popcount(bits)) << kMaxTeamSize;
  }
  return bits << kWayBits * kSwitches;
}

// Which kind of option it is, and which move, is too random for branches.
Option Menu::operator[](int index) const {
  const unsigned bit = PlaceOfBit(bits_, sums_, index);
  const unsigned way = bit / kWayBits, slot = bit / 4 % kMaxMoves;
  if (bit == kPassBit) return {};
  auto move = std::bit_cast<uint32_t>(Option{
      Option::Kind::kMove, static_cast<uint8_t>(slot), 0, gimmicks_[way]});
  if (battle_.doubles()) {
    const Aims& aims = kAims[mon_.position()][KindOf(static_cast<int>(way),
                                                     static_cast<int>(slot))];
    move |= std::bit_cast<uint32_t>(Option{.target = aims.targets[bit % 4]});
  }
  const auto change = std::bit_cast<uint32_t>(
      Option{Option::Kind::kSwitch, static_cast<uint8_t>(bit % kWayBits)});
  return std::bit_cast<Option>(
      __builtin_unpredictable(way == kSwitches) ? change : move);
}

bool Menu::Has(Option option) const {
  if (option.kind != Option::Kind::kMove) {
    return option == Option()
               ? may_pass()
               : option == Option{Option::Kind::kSwitch, option.index} &&
                     option.index < kMaxTeamSize &&
                     (switches() >> option.index & 1) != 0;
  }
  if (option.index >= kMaxMoves || std::abs(option.target) > kMaxSlots)
    return false;
  const int bit = kAimBits * option.index + option.target + kMaxSlots;
  bool offered = false;
  ForEachWayToMove([&](Gimmick gimmick, uint32_t bits) {
    offered |= gimmick == option.gimmick && (bits >> bit & 1) != 0;
  });
  return offered;
}

uint32_t Menu::AimBits(Way way) const {
  uint32_t bits = 0;
#pragma unroll
  for (int i = 0; i < kMaxMoves; ++i) {
    const uint32_t offered = bits_ >> (kWayBits * way + 4 * i) & 1;
    const MoveTarget kind =
        battle_.doubles() ? KindOf(way, i) : MoveTarget::kSelf;
    bits |= kAims[battle_.doubles() ? mon_.position() : 0][kind].bits * offered
            << kAimBits * i;
  }
  return bits;
}

bool MustStruggle(const Position& battle, const Battler& mon) {
  return UsableSlots(battle, mon) == 0;
}

void ListOptions(const Position& battle, const Battler& mon,
                 OptionList& options) {
  const Menu menu(battle, mon);
  options.clear();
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

void PickAtRandom(const Position& battle, int side, Dice& dice,
                  Choice& choice) {
  const State& state = battle.state();
  const Side& own = state.sides[side];
  choice.slots = {};
  if (!SideMustChoose(state, side)) return;
  if (state.phase == Phase::kTeamPreview) {
    std::array<uint8_t, kMaxTeamSize> order;
    std::iota(order.begin(), order.end(), 0);
    choice.team_size = std::min(own.size, state.bring);
    for (int i = 0; i < choice.team_size; ++i) {
      std::swap(order[i], order[i + dice.Below(own.size - i)]);
      choice.team[i] = order[i];
    }
    return;
  }
  const Battler& lead = own.active[0];
  if (own.slots == 1 && state.phase == Phase::kMoves && lead.on_field() &&
      lead.locked_move == Move::kNone && !lead.dynamaxed() &&
      !lead.Has(Volatile::kCommanding) && !MayHaveGimmick(battle, lead)) {
    if (const int moves = UsableSlots(battle, lead); moves != 0) {
      choice.slots[0] = PickPlain(moves, Switches(battle, lead), dice);
      return;
    }
  }
  const Menu first(battle, lead);
  if (own.slots == 1) {
    choice.slots[0] = first[dice.Below(first.size())];
    return;
  }
  const Menu second(battle, own.active[1]);
  do {
    choice.slots = {first[dice.Below(first.size())],
                    second[dice.Below(second.size())]};
  } while (ConflictOf(state, side, choice) != nullptr);
}

}  // namespace pokeround::internal
