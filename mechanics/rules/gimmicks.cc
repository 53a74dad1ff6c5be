#include "mechanics/rules/gimmicks.h"

#include <algorithm>

namespace pokeround {
namespace {

struct PoweredMoves {
  Move z = Move::kBreakneckBlitz, max = Move::kMaxStrike;
};

constexpr EnumArray<Type, PoweredMoves> kByType = [] {
  using enum Move;
  EnumArray<Type, PoweredMoves> moves;
  moves[Type::kBug] = {kSavageSpinOut, kMaxFlutterby};
  moves[Type::kDark] = {kBlackHoleEclipse, kMaxDarkness};
  moves[Type::kDragon] = {kDevastatingDrake, kMaxWyrmwind};
  moves[Type::kElectric] = {kGigavoltHavoc, kMaxLightning};
  moves[Type::kFairy] = {kTwinkleTackle, kMaxStarfall};
  moves[Type::kFighting] = {kAllOutPummeling, kMaxKnuckle};
  moves[Type::kFire] = {kInfernoOverdrive, kMaxFlare};
  moves[Type::kFlying] = {kSupersonicSkystrike, kMaxAirstream};
  moves[Type::kGhost] = {kNeverEndingNightmare, kMaxPhantasm};
  moves[Type::kGrass] = {kBloomDoom, kMaxOvergrowth};
  moves[Type::kGround] = {kTectonicRage, kMaxQuake};
  moves[Type::kIce] = {kSubzeroSlammer, kMaxHailstorm};
  moves[Type::kPoison] = {kAcidDownpour, kMaxOoze};
  moves[Type::kPsychic] = {kShatteredPsyche, kMaxMindstorm};
  moves[Type::kRock] = {kContinentalCrush, kMaxRockfall};
  moves[Type::kSteel] = {kCorkscrewCrash, kMaxSteelspike};
  moves[Type::kWater] = {kHydroVortex, kMaxGeyser};
  return moves;
}();

bool HasFixedMaxPower(Move move) {
  return move == Move::kGMaxDrumSolo || move == Move::kGMaxFireball ||
         move == Move::kGMaxHydrosnipe;
}

}  // namespace

Species MegaFormeOf(const Dex& dex, const Battler& mon) {
  const ItemData& item = dex[mon.item];
  if (mon.base_species == Species::kRayquaza &&
      dex[Species::kRayquazaMega].standard && !item.is_z_crystal) {
    const MoveSlots& own = mon.transformed() ? mon.own_moves : mon.moves;
    if (std::ranges::count(own, Move::kDragonAscent, &MoveSlot::id) != 0)
      return Species::kRayquazaMega;
  }
  for (const auto& [from, to] : item.megas) {
    if (from == Species::kNone) break;
    // Before Champions a stone serves every forme of its species.
    const bool related = dex.game != Game::kChampions &&
                         from == dex[mon.base_species].base_species;
    if ((from == mon.base_species || related) && to != mon.base_species)
      return to;
  }
  return Species::kNone;
}

Species UltraFormeOf(const Battler& mon) {
  const bool fused = mon.base_species == Species::kNecrozmaDawnWings ||
                     mon.base_species == Species::kNecrozmaDuskMane;
  return fused && mon.item == Item::kUltranecroziumZ ? Species::kNecrozmaUltra
                                                     : Species::kNone;
}

Move ZMoveOf(const Dex& dex, const Battler& user, Move move) {
  const ItemData& item = dex[user.item];
  if (item.users[0] != Species::kNone &&
      std::ranges::count(item.users, user.species) == 0) {
    return Move::kNone;
  }
  if (item.z_move_from != Move::kNone)
    return move == item.z_move_from ? item.z_move : Move::kNone;
  const MoveData& data = dex[move];
  if (data.type != item.z_type) return Move::kNone;
  if (data.category == Category::kStatus) return move;
  return data.z_power != 0 ? kByType[data.type].z : Move::kNone;
}

Move MaxMoveOf(const Dex& dex, const Battler& user, const MoveData& move) {
  if (move.category == Category::kStatus) return Move::kMaxGuard;
  const Move gmax = user.Is(Mark::kGigantamaxFactor)
                        ? dex[user.set_species].gmax_move
                        : Move::kNone;
  return gmax != Move::kNone && dex[gmax].type == move.type
             ? gmax
             : kByType[move.type].max;
}

ActiveMove WithZPower(const Dex& dex, const Battler& user,
                      const ActiveMove& base) {
  const ItemData& item = dex[user.item];
  if (base.id == item.z_move_from) return {dex, item.z_move};
  ActiveMove move = base;
  if (base.is_status()) {
    move.flags |= kZMove;
    return move;
  }
  move = {dex, kByType[base.type].z};
  move.power = base.z_power;
  move.category = base.category;
  move.priority = base.priority;
  return move;
}

ActiveMove AsMaxMove(const Dex& dex, const Battler& user,
                     const ActiveMove& base) {
  ActiveMove move(dex, MaxMoveOf(dex, user, base));
  if (!base.is_status()) {
    if (!HasFixedMaxPower(move.id)) move.power = base.max_power;
    move.category = base.category;
  }
  move.max_base = base.id;
  move.priority = base.priority;
  return move;
}

}  // namespace pokeround
