// Handlers rely on the shape of the moves that they were written for: whom they
// aim at, how often they hit, what condition they start. So such a move keeps
// its shape, and no other move gets a part that needs a handler.

#include "mechanics/plugins/overlay_moves.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/effects/standard_rules.h"
#include "mechanics/plugins/figures.h"
#include "proto/dex.pb.h"

namespace pokeround::internal {
namespace {

constexpr uint64_t kScriptedFlags =
    kCharges | kFutureMove | kPledge | kNotTwiceInARow | kZMove | kMaxMove |
    kCallsMove | kOneHitKo | kCrashes | kStalls | kSmartTarget | kCostsHalfHp |
    kHasScript;

// Those that no move's own handler relies on.
constexpr uint64_t kDescriptiveFlags =
    kContact | kProtectable | kBypassesSubstitute | kSound | kPunch | kBite |
    kBullet | kPulse | kPowder | kSlicing | kWind | kHeals | kDefrosts |
    kPunishesMinimize | kNoPpUps | kBreaksProtect | kIgnoresAbility |
    kIgnoresDefenseStages | kIgnoresEvasion | kAlwaysCritical | kThawsTarget;

// Conditions that any move can start.

bool IsCommon(Volatile id) {
  using enum Volatile;
  constexpr VolatileSet kCommon = {
      kNone,         kAquaRing,         kCharge,      kConfusion,
      kEmbargo,      kFlinch,           kFocusEnergy, kHealBlock,
      kIngrain,      kLeechSeed,        kSaltCure,    kMagnetRise,
      kMustRecharge, kPartiallyTrapped, kSmackDown,   kTarShot,
      kTaunt,        kTorment,          kYawn};
  return kCommon.Has(id) || id >= kCount;
}

bool IsCommon(SideCondition id) {
  using enum SideCondition;
  constexpr EnumSet<SideCondition> kCommon = {
      kNone,        kAuroraVeil, kLightScreen, kLuckyChant,
      kMist,        kReflect,    kSafeguard,   kSpikes,
      kStealthRock, kStickyWeb,  kTailwind,    kToxicSpikes};
  return kCommon.Has(id);
}

bool IsCommon(FieldCondition id) { return id != FieldCondition::kEchoedVoice; }

bool IsCommon(Weather id) {
  return id != Weather::kStrongWinds && id != Weather::kHarshSun &&
         id != Weather::kHeavyRain;
}

bool HasFixedShape(const Dex& dex, Move id) {
  const MoveData& move = dex[id];
  return move.Has(kScriptedFlags) || !IsCommon(move.volatile_status) ||
         !IsCommon(move.self_volatile) || !IsCommon(move.side_condition) ||
         !IsCommon(move.field_condition) ||
         move.slot_condition != SlotCondition::kNone ||
         StandardRules({.game = dex.game})[id].handler_count != 0;
}

template <typename Id>
void CheckCondition(const OverlayEntry& entry, const PluginBuilder& plugin,
                    std::string_view field, Id id) {
  entry.Need(IsCommon(id), field,
             absl::StrCat(NameOf(id), " belongs to the moves that have it"));
  entry.Need(plugin.Has(id), field,
             absl::StrCat("no earlier plugin adds ", NameOf(id)));
}

template <typename Id>
void ReadCondition(OverlayEntry& entry, const PluginBuilder& plugin,
                   std::string_view field, Id& id) {
  entry.Read(field, id);
  CheckCondition(entry, plugin, field, id);
}

// The flags outside `changeable` stay, whether they are listed or not.
void ReadFlags(OverlayEntry& entry, uint64_t changeable, MoveData& move) {
  if (!entry.Given("flags")) return;
  const uint64_t listed = entry.Flags("flags");
  if (const uint64_t gained = listed & ~changeable & ~move.flags) {
    const auto flag =
        static_cast<v1::Dex::Move::Flag>(std::countr_zero(gained) + 1);
    entry.Fail("flags", absl::StrCat("an overlay cannot give this move ",
                                     v1::Dex::Move::Flag_Name(flag)));
  }
  move.flags = (move.flags & ~changeable) | listed;
}

void ReadFigures(OverlayEntry& entry, const PluginBuilder& plugin,
                 MoveData& move) {
  entry.Read("type", move.type);
  entry.Read("category", move.category);
  entry.Read("priority", move.priority);
  entry.Read("power", move.power);
  entry.Read("accuracy", move.accuracy);
  entry.Read("pp", move.pp);
  entry.Read("critical_stage", move.critical_stage);
  entry.Read("attack_stat", move.attack_stat);
  entry.Read("defense_stat", move.defense_stat);
  entry.Read("drain", move.drain);
  entry.Read("recoil", move.recoil);
  entry.Read("heal", move.heal);
  entry.Read("boosts", move.boosts);
  entry.Read("self_boosts", move.self_boosts);
  entry.Read("self_chance", move.self_chance);
  entry.Read("final_self_boosts", move.final_self_boosts);
  entry.Read("z_power", move.z_power);
  entry.Read("max_power", move.max_power);
  entry.Read("z_effect", move.z_effect);
  entry.Read("z_boosts", move.z_boosts);
  entry.Read("number", move.number);

  const auto before = move.secondaries;
  entry.Read("secondaries", move.secondaries);
  for (const Secondary& effect : move.secondaries) {
    const Volatile id = effect.volatile_status;
    if (std::ranges::count(before, id, &Secondary::volatile_status) == 0)
      CheckCondition(entry, plugin, "secondaries", id);
  }
}

void ReadHits(OverlayEntry& entry, MoveData& move) {
  entry.Read("min_hits", move.min_hits);
  entry.Read("max_hits", move.max_hits);
}

void ReadShape(OverlayEntry& entry, const PluginBuilder& plugin,
               MoveData& move) {
  entry.Read("target", move.target);
  entry.Read("fixed_damage", move.fixed_damage);
  entry.Read("status", move.status);
  entry.Read("terrain", move.terrain);
  ReadHits(entry, move);
  ReadCondition(entry, plugin, "volatile_status", move.volatile_status);
  ReadCondition(entry, plugin, "self_volatile", move.self_volatile);
  ReadCondition(entry, plugin, "side_condition", move.side_condition);
  ReadCondition(entry, plugin, "field_condition", move.field_condition);
  ReadCondition(entry, plugin, "weather", move.weather);
}

void CheckShape(const OverlayEntry& entry, const MoveData& move) {
  using enum MoveTarget;
  constexpr EnumSet<MoveTarget> kOthers = {kNormal,          kAny,
                                           kAdjacentFoe,     kAllAdjacent,
                                           kAllAdjacentFoes, kRandomNormal};
  const bool is_status = move.category == Category::kStatus;
  const bool at_others = kOthers.Has(move.target);
  entry.Need(move.target != kScripted, "target", "SCRIPTED needs a handler");
  entry.Need(is_status || at_others, "target", "an attack aims at others");
  entry.Need(!is_status || (move.power == 0 && move.max_hits == 0 &&
                            move.fixed_damage == 0),
             "category", "a STATUS move has no power, hits or fixed damage");
  entry.Need(at_others || !move.Has(kForcesSwitch), "flags",
             "FORCES_SWITCH needs a move that aims at others");
  entry.Need(!at_others || !move.Has(kSnatchable), "flags",
             "SNATCHABLE needs a move that does not aim at others");
  entry.Need(at_others || move.target == kFoeSide || !move.Has(kReflectable),
             "flags", "REFLECTABLE needs a move that aims at others");
  entry.Need(move.target < kAll || (!move.boosts.any() && !move.heal &&
                                    move.status == Status::kNone &&
                                    move.volatile_status == Volatile::kNone &&
                                    move.secondaries[0].chance == 0),
             "target", "a move at a side or the field affects no one Pokémon");
}

}  // namespace

void Change(OverlayEntry& entry, PluginBuilder& plugin, Move id, bool is_new) {
  MoveData& move = plugin.dex().moves[id];
  const bool fixed = HasFixedShape(plugin.dex(), id);
  const bool was_status = move.category == Category::kStatus;
  entry.Need(!is_new || entry.Given("category"), "category", "one is needed");
  ReadFlags(entry, fixed ? kDescriptiveFlags : ~kScriptedFlags, move);
  ReadFigures(entry, plugin, move);
  if (move.self_boosts.any()) move.flags |= kHasSelfEffect;
  if (fixed) {
    if (move.max_hits != 0) ReadHits(entry, move);
    entry.Need(was_status == (move.category == Category::kStatus), "category",
               "this move's handlers need it to stay an attack, or not one");
    return entry.RefuseOthers("this move's handlers need it as it is");
  }
  ReadShape(entry, plugin, move);
  CheckShape(entry, move);
  move = Completed(move);
}

}  // namespace pokeround::internal
