// The figures of each game: species, moves, abilities, items, types, natures.

#ifndef POKEROUND_MECHANICS_DEX_DEX_H_
#define POKEROUND_MECHANICS_DEX_DEX_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "mechanics/dex/conditions.h"
#include "mechanics/dex/ids.h"

namespace pokeround {

enum class Game : uint8_t {
  kGen1 = 1,
  kGen2,
  kGen3,
  kGen4,
  kGen5,
  kGen6,
  kGen7,
  kGen8,
  kGen9,
  kChampions,
};

// Of Champions. M-A has the figures and the mechanics of M-B. Other games count
// as the first.
enum class Regulation : uint8_t { kMB, kMC };
inline constexpr Regulation kNewestRegulation = Regulation::kMC;

// kNone is "no type here"; kTypeless is the type of Struggle, or a burnt-out
// one.
enum class Type : uint8_t {
  kNone,
  kBug,
  kDark,
  kDragon,
  kElectric,
  kFairy,
  kFighting,
  kFire,
  kFlying,
  kGhost,
  kGrass,
  kGround,
  kIce,
  kNormal,
  kPoison,
  kPsychic,
  kRock,
  kSteel,
  kStellar,
  kWater,
  kTypeless,
  kCount,
};

enum class Stat : uint8_t {
  kHp,
  kAtk,
  kDef,
  kSpa,
  kSpd,
  kSpe,
  kAccuracy,
  kEvasion,
  kCount
};
enum class Category : uint8_t { kStatus, kPhysical, kSpecial };
enum class Gender : uint8_t { kNone, kMale, kFemale };

// The built-in values, kNone included.
template <typename Enum>
inline constexpr int kCountOf = static_cast<int>(Enum::kCount);

// With the spare ones after them, which plugins give names to.
template <typename Enum>
inline constexpr int kCapacityOf = kCountOf<Enum>;
template <>
inline constexpr int kCapacityOf<Species> = kCountOf<Species> + 256;
template <>
inline constexpr int kCapacityOf<Move> = kCountOf<Move> + 256;
template <>
inline constexpr int kCapacityOf<Ability> = kCountOf<Ability> + 256;
template <>
inline constexpr int kCapacityOf<Item> = kCountOf<Item> + 256;
template <>
inline constexpr int kCapacityOf<Volatile> = 128;

// An array indexed by an enum.
template <typename Enum, typename T, int kSize = kCapacityOf<Enum>>
struct EnumArray {
  constexpr T& operator[](Enum key) { return values[static_cast<size_t>(key)]; }
  constexpr const T& operator[](Enum key) const {
    return values[static_cast<size_t>(key)];
  }
  friend constexpr bool operator==(const EnumArray&,
                                   const EnumArray&) = default;

  T values[kSize] = {};
};

// One value for each of HP, Attack, Defense, Sp. Atk, Sp. Def and Speed.
template <typename T>
using PerStat = EnumArray<Stat, T, 6>;

// Stat stages, or a change to them: Boosts{.atk = 1, .spe = 1}.
struct Boosts {
  constexpr int8_t& operator[](Stat stat) { return this->*Member(stat); }
  constexpr int8_t operator[](Stat stat) const { return this->*Member(stat); }
  constexpr bool any() const { return *this != Boosts{}; }
  friend constexpr bool operator==(const Boosts&, const Boosts&) = default;

  int8_t atk = 0, def = 0, spa = 0, spd = 0, spe = 0, accuracy = 0, evasion = 0;

 private:
  static constexpr int8_t Boosts::* Member(Stat stat) {
    constexpr int8_t Boosts::* kMembers[] = {
        nullptr,      &Boosts::atk, &Boosts::def,      &Boosts::spa,
        &Boosts::spd, &Boosts::spe, &Boosts::accuracy, &Boosts::evasion};
    return kMembers[static_cast<size_t>(stat)];
  }
};

struct Fraction {
  constexpr explicit operator bool() const { return num != 0; }
  uint8_t num = 0, den = 0;
};

enum class MoveTarget : uint8_t {
  kNormal,
  kSelf,
  kAny,
  kAdjacentFoe,
  kAdjacentAlly,
  kAdjacentAllyOrSelf,
  kAllAdjacent,
  kAllAdjacentFoes,
  kAllies,
  kRandomNormal,
  kScripted,
  kAll,
  kAllySide,
  kFoeSide,
  kAllyTeam,
};

// Bits of MoveData::flags.
enum MoveFlag : uint64_t {
  kContact = 1ULL << 0,
  kProtectable = 1ULL << 1,
  kMirrorable = 1ULL << 2,
  kReflectable = 1ULL << 3,
  kSnatchable = 1ULL << 4,
  kBypassesSubstitute = 1ULL << 5,
  kSound = 1ULL << 6,
  kPunch = 1ULL << 7,
  kBite = 1ULL << 8,
  kBullet = 1ULL << 9,
  kPulse = 1ULL << 10,
  kPowder = 1ULL << 11,
  kSlicing = 1ULL << 12,
  kWind = 1ULL << 13,
  kDance = 1ULL << 14,
  kHeals = 1ULL << 15,
  kCharges = 1ULL << 16,
  kRecharges = 1ULL << 17,
  kDefrosts = 1ULL << 18,
  kBannedInGravity = 1ULL << 19,
  kPunishesMinimize = 1ULL << 20,
  kFutureMove = 1ULL << 21,
  kPledge = 1ULL << 22,
  kNotTwiceInARow = 1ULL << 23,
  kAlwaysPressured = 1ULL << 24,
  kMetronomeCallable = 1ULL << 25,
  kNoAssist = 1ULL << 26,
  kNoCopycat = 1ULL << 27,
  kNoEncore = 1ULL << 28,
  kNoInstruct = 1ULL << 29,
  kNoMeFirst = 1ULL << 30,
  kNoMimic = 1ULL << 31,
  kNoSketch = 1ULL << 32,
  kNoSleepTalk = 1ULL << 33,
  kNoParentalBond = 1ULL << 34,
  kNoPpUps = 1ULL << 35,
  kZMove = 1ULL << 36,
  kMaxMove = 1ULL << 37,  // G-Max Moves too.
  kCallsMove = 1ULL << 38,
  kBreaksProtect = 1ULL << 39,
  kIgnoresAbility = 1ULL << 40,
  kIgnoresDefenseStages = 1ULL << 41,
  kIgnoresEvasion = 1ULL << 42,
  kIgnoresImmunity = 1ULL << 43,  // Most status moves, and Thousand Arrows.
  kAlwaysCritical = 1ULL << 44,
  kForcesSwitch = 1ULL << 45,
  kSwitchesUser = 1ULL << 46,
  kOneHitKo = 1ULL << 47,
  kCrashes = 1ULL << 48,
  kStalls = 1ULL << 49,
  kUsableAsleep = 1ULL << 50,
  kThawsTarget = 1ULL << 51,
  kAccuracyEachHit = 1ULL << 52,
  kSmartTarget = 1ULL << 53,
  kTracksTarget = 1ULL << 54,
  kFaintsUser = 1ULL << 55,
  kFaintsUserOnHit = 1ULL << 56,
  kCostsHalfHp = 1ULL << 57,  // Mind Blown, Steel Beam.
  kSheerForceBoosted = 1ULL << 58,
  kUsesTargetsAttack = 1ULL << 59,
  kHasSelfEffect = 1ULL << 60,  // Any effect on the user, scripted ones too.
  kDealsLevel = 1ULL << 61,
  kHasScript = 1ULL << 62,       // Its data is not all: it needs a definition.
  kTakesKingsRock = 1ULL << 63,  // Before Gen 5, which has it for all attacks.
};

// An added effect. One with no content here is scripted in mechanics/effects.
struct Secondary {
  uint8_t chance = 0;  // Percent; 0 marks an unused entry.
  Status status = Status::kNone;
  Volatile volatile_status = Volatile::kNone;
  Boosts boosts;
  Boosts self_boosts;
};

// The bonus of a status move that is used with Z-Power.
enum class ZEffect : uint8_t {
  kNone,
  kBoost,
  kClearNegativeBoosts,
  kCritical,
  kCurse,
  kHeal,
  kHealReplacement,
  kRedirect,
};

struct MoveData {
  constexpr bool Has(uint64_t any_of) const { return (flags & any_of) != 0; }

  uint64_t flags = 0;
  Type type = Type::kNone;
  Category category = Category::kStatus;
  MoveTarget target = MoveTarget::kNormal;
  int8_t priority = 0;
  uint16_t power = 0;
  uint8_t accuracy = 0;  // 0: never misses.
  uint8_t pp = 0;        // Before PP Ups.
  uint8_t critical_stage = 0;
  uint8_t min_hits = 0, max_hits = 0;  // 0 unless it strikes several times.
  uint8_t fixed_damage = 0;
  Stat attack_stat = Stat::kHp;   // kHp: the category decides.
  Stat defense_stat = Stat::kHp;  // Likewise.
  Fraction drain, recoil, heal;

  // What a hit does to its target.
  Boosts boosts;
  Status status = Status::kNone;
  Volatile volatile_status = Volatile::kNone;
  SlotCondition slot_condition = SlotCondition::kNone;
  SideCondition side_condition = SideCondition::kNone;
  FieldCondition field_condition = FieldCondition::kNone;
  Weather weather = Weather::kNone;
  Terrain terrain = Terrain::kNone;
  std::array<Secondary, 2> secondaries;

  // What it does to the user.
  Boosts self_boosts;
  uint8_t self_chance = 0;  // Of self_boosts, in percent; 0: always.
  Volatile self_volatile = Volatile::kNone;
  Boosts final_self_boosts;  // Once, after all hits: Scale Shot.

  uint8_t z_power = 0;
  uint8_t max_power = 0;
  ZEffect z_effect = ZEffect::kNone;
  Boosts z_boosts;
  uint16_t number = 0;
  bool exists = false;        // The game has data for it, be it legal or not.
  bool standard = false;      // It can be had in this game.
  bool unobtainable = false;  // Only Metronome can call it.
};

struct SpeciesData {
  PerStat<uint8_t> base_stats;
  std::array<Type, 2> types = {};
  uint16_t weight = 0;  // Tenths of a kilogram.
  uint16_t number = 0;
  std::array<Ability, 3> abilities = {};      // First, second, hidden.
  Species base_species = Species::kNone;      // Itself, unless it is a forme.
  Species battle_only_from = Species::kNone;  // The forme that a team brings.
  Item required_item = Item::kNone;
  Move required_move = Move::kNone;
  Move gmax_move = Move::kNone;
  Type required_tera_type = Type::kNone;
  bool fixed_gender = false;  // Then `gender` is the only one.
  Gender gender = Gender::kNone;
  uint8_t fixed_max_hp = 0;  // Shedinja.
  bool can_evolve = false;
  bool is_mega = false;
  bool is_primal = false;
  bool cannot_dynamax = false;
  bool exists = false;
  bool standard = false;
  Ability special_ability = Ability::kNone;  // Such as Greninja's Battle Bond.
};

// Bits of AbilityData::flags.
enum AbilityFlag : uint8_t {
  kBreakable = 1 << 0,  // Mold Breaker ignores it.
  kUnsuppressible = 1 << 1,
  kNoRolePlay = 1 << 2,
  kNoSkillSwap = 1 << 3,
  kNoEntrainment = 1 << 4,
  kNoReceiver = 1 << 5,
  kNoTrace = 1 << 6,
  kOffWhenTransformed = 1 << 7,
};

struct AbilityData {
  constexpr bool Has(uint8_t any_of) const { return (flags & any_of) != 0; }

  uint8_t flags = 0;
  bool exists = false;
  bool standard = false;
};

struct MegaEvolution {
  Species from = Species::kNone, to = Species::kNone;
};

struct ItemData {
  std::array<MegaEvolution, 3> megas = {};  // Unused entries are kNone.
  std::array<Species, 16> users = {};       // The species that it is made for.
  Species forced_forme = Species::kNone;
  Move z_move = Move::kNone;       // A signature Z-Move...
  Move z_move_from = Move::kNone;  // ...and the move that it needs.
  Type z_type = Type::kNone;       // Of a Z-Crystal for a whole type.
  Type plate_type = Type::kNone;
  Type memory_type = Type::kNone;
  Type drive_type = Type::kNone;
  Type natural_gift_type = Type::kNone;
  uint8_t natural_gift_power = 0;
  uint8_t fling_power = 0;  // 0: cannot be flung.
  Status fling_status = Status::kNone;
  Volatile fling_volatile = Volatile::kNone;
  Boosts boosts;  // Gained when it is used up.
  bool is_berry = false;
  bool is_choice = false;
  bool is_gem = false;
  bool is_z_crystal = false;
  bool is_primal_orb = false;
  bool ignores_klutz = false;
  bool exists = false;
  bool standard = false;
};

struct NatureData {
  Stat raised = Stat::kHp, lowered = Stat::kHp;  // kHp: none.
};

// How a type takes an attack. All but kImmune add up to a power of two.
enum class Matchup : int8_t {
  kImmune = -128,
  kResists = -1,
  kNeutral = 0,
  kWeak = 1
};

struct Dex {
  constexpr const SpeciesData& operator[](Species id) const {
    return species[id];
  }
  constexpr const MoveData& operator[](Move id) const { return moves[id]; }
  constexpr const AbilityData& operator[](Ability id) const {
    return abilities[id];
  }
  constexpr const ItemData& operator[](Item id) const { return items[id]; }
  constexpr const NatureData& operator[](Nature id) const {
    return natures[id];
  }

  Game game;
  int generation;  // 9 for Champions.
  EnumArray<Species, SpeciesData> species;
  EnumArray<Move, MoveData> moves;
  EnumArray<Ability, AbilityData> abilities;
  EnumArray<Item, ItemData> items;
  EnumArray<Nature, NatureData> natures;
  EnumArray<Type, EnumArray<Type, Matchup>> matchups;  // [attack][defender]
  Regulation regulation = Regulation::kMB;
  bool level_clause = false;       // Stats in Champions follow the level.
  bool overflow_stat_mod = false;  // A nature cannot make a stat wrap.
};

const Dex& DexOf(Game game, Regulation regulation);
// Champions is that of Regulation M-B.
const Dex& DexOf(Game game);

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_DEX_DEX_H_
