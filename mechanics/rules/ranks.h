// The order of the handlers of one hook. Each list runs top to bottom; within a
// rank, faster holders go first. A handler with no rank has rank 0.

#ifndef POKEROUND_MECHANICS_RULES_RANKS_H_
#define POKEROUND_MECHANICS_RULES_RANKS_H_

#include <cstdint>

namespace pokeround {

// For hooks where only a few handlers care.
enum class Order : int8_t {
  kFirst = -4,
  kEarliest,
  kEarlier,
  kEarly,
  kUsual,
  kLate,
  kLater,
  kLatest,
  kLast
};

enum class PowerOrder : int8_t {
  kTechnician = -20,
  kRivalry,
  kFifthMore,  // Iron Fist, Reckless and the abilities that change types.
  kAllyAbility,
  kThirdMore,  // Sheer Force, Tough Claws and their like.
  kAura,
  kHalfMore,  // Strong Jaw and its like, and Gen 7's Technician.
  kHeatproof,
  kDrySkin,
  kCategoryItem,
  kTypeItem,
  kGem,
  kMeFirst,
  kHelpingHand,
  kCharge,
  kPunkRock,
  kTerrain,
  kSport,
  kMove = 0,
};

// Of the attack and defence chains.
enum class StatOrder : int8_t {
  kWeather = -10,
  kGuard,
  kAbility,
  kFlowerGift,
  kItem,
  kRuin = 0
};

enum class BeforeMoveOrder : int8_t {
  kExpire = -20,  // States that last until the next move.
  kSkyDrop,
  kRecharge,
  kSleepAndFreeze,
  kTruant,
  kFlinch,
  kDisable,
  kBan,  // Gravity, Heal Block and Throat Chop.
  kTaunt,
  kImprison,
  kConfusion,
  kAttract,
  kParalysis,
  kChoice = 0,
  kDestinyBond,
};

enum class TryHitOrder : int8_t {
  kGuard = -4,
  kProtect,
  kMagicCoat,
  kEarlyAbility,
  kAbility
};

enum class DamageOrder : int8_t {
  kAbsorb = -1,
  kUsual,
  kEndure,
  kFalseSwipe,
  kSturdy,
  kFocusItem,
  kBide
};

enum class SwitchInOrder : int8_t {
  kNeutralizingGas = -2,  // And Tera Shift.
  kUnnerve,               // And Klutz.
  kUsual,
  kItemsAndFormes,
  kAfterField,  // What looks at the weather, the terrain or the ally.
  kMimicBoosts,
  kEjectPack,
};

enum class EndOfTurnOrder : int8_t {
  kWeather = -40,
  kFutureMove,
  kWish,
  kUpkeep,  // Side damage, Grassy Terrain, curing abilities, then Leftovers.
  kAquaRing,
  kIngrain,
  kLeechSeed,
  kPoison,
  kBurn,
  kNightmare,
  kCurse,
  kBinding,   // And Salt Cure.
  kOctolock,  // And Syrup Bomb.
  kTaunt,
  kEncore,
  kDisable,
  kMagnetRise,
  kTelekinesis,
  kHealBlock,
  kEmbargo,
  kThroatChop,
  kYawn,
  kPerishSong,
  kRoost,
  kSideTimers,
  kFieldTimers,
  kLateEffects,  // Uproar, then Speed Boost and its like, then the orbs.
  kFormes,       // And items that wait for a quiet moment.
  kOtherTimers = 0,
  kDynamax,
};

// In Gens 3 and 4, each Pokémon goes through all from kIngrain to kOrbs before
// the next one begins.
enum class Gen4EndOfTurnOrder : int8_t {
  kSideTimers = -100,
  kWish,
  kWeather,
  kGravity,
  kIngrain,
  kAquaRing,
  kAbilities,
  kItems,
  kLeechSeed,
  kStatus,
  kNightmare,
  kCurse,
  kBinding,
  kBadDreams,
  kUproar,
  kDisable,
  kEncore,
  kTaunt,
  kMagnetRise,
  kHealBlock,
  kEmbargo,
  kYawn,
  kOrbs,
  kFutureMove,
  kPerishSong,
  kTrickRoom,
};

enum class Gen2EndOfTurnOrder : int8_t {
  kFutureMove = -60,
  kWeather,
  kBinding,
  kPerishSong,
  kLeftovers,
  kThaw,
  kSideTimers,
  kBerries,
  kEncore,
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_RANKS_H_
