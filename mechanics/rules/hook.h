// The moments at which effects can act, and the passive facts they can declare.
// queries.h and reactions.h say what each moment means.

#ifndef POKEROUND_MECHANICS_RULES_HOOK_H_
#define POKEROUND_MECHANICS_RULES_HOOK_H_

#include <cstdint>

#include "mechanics/state/enum_set.h"
#include "mechanics/state/pokemon.h"

namespace pokeround {

enum class Hook : uint8_t {
  // Queries.
  kSpeed,
  kWeight,
  kPriority,
  kLock,
  kTrap,
  kMayEat,
  kKeepItem,
  kBoundItem,
  kOfferedTarget,
  kSkipsCharge,
  kReach,
  kIgnoreImmunity,
  kMayAffect,
  kAccuracy,
  kFixedDamage,
  kStartingPower,
  kCriticalStage,
  kMayCrit,
  kPower,
  kAttack,
  kDefense,
  kScreenedDamage,
  kWeatherDamage,
  kBoostedDamage,
  kEffectiveness,
  kTotalEffectiveness,
  kFinalDamage,
  // An effect's own life.
  kStart,
  kRestart,
  kEnd,
  kPassed,
  kEat,
  kFlung,
  // The course of a battle.
  kBattleStart,
  kEntering,
  kSwitchIn,
  kBeforeSwitchOut,
  kSwitchOut,
  kDeparture,
  kSwapped,
  kDragOut,
  kTerastallize,
  kEvolved,
  kTurnStart,
  kUpdate,
  kItemCheck,
  kOwnResidual,
  kEndOfTurn,
  kDisableMoves,
  kFaint,
  kKnockOut,
  kWeatherTick,
  kWeatherChange,
  kTerrainChange,
  kTrySetWeather,
  kSideConditionStart,
  kFieldConditionStart,
  // Changes to a Pokémon.
  kTakeDamage,
  kHalfHp,
  kTryHeal,
  kChangeBoost,
  kTryBoost,
  kAfterEachBoost,
  kAfterBoost,
  kTryStatus,
  kAfterStatus,
  kTryVolatile,
  kAttracted,
  kFlinched,
  kItemEaten,
  kItemUsed,
  kItemTaken,
  // The course of a move.
  kBracket,
  kPrepareMove,
  kFocusMove,
  kOverrideMove,
  kBeforeMove,
  kMoveAborted,
  kCommitMove,
  kChooseTarget,
  kModifyType,
  kModifyMove,
  kRedirect,
  kTryMove,
  kTry,
  kPrepareHit,
  kTryHitSide,
  kTryHit,
  kSureHit,
  kMissed,
  kBeforeHits,
  kCheckHit,
  kIntercept,
  kBeforeDamage,
  kDamageRolled,
  kApply,
  kStruck,
  kSelfEffect,
  kAddedEffect,
  kDamagingHit,
  kAfterHit,
  kSubstituteHit,
  kAfterHits,
  kAfterAttack,
  kMoveFailed,
  kAfterMove,
  kCount,
};
using HookSet = EnumSet<Hook, uint64_t, 2>;
static_assert(kCountOf<Hook> <= 128);

// These are sent to one effect, so that nothing listens to them.
inline constexpr HookSet kPrivateHooks = {
    Hook::kBoundItem, Hook::kStart, Hook::kRestart, Hook::kEnd,
    Hook::kPassed,    Hook::kEat,   Hook::kFlung};

// Whose effect hears an event. Every event has a target; most have a user too,
// who need not be using a move. A side's condition counts as held by all of
// that side, and the field's hear everything.
enum Scope : uint8_t {
  kTarget = 1 << 0,
  kUser = 1 << 1,
  // These include the target or user itself, and need a holder with HP left.
  kTargetsSide = 1 << 2,
  kTargetsFoes = 1 << 3,
  kUsersSide = 1 << 4,
  kUsersFoes = 1 << 5,
  kAnyone = kTargetsSide | kTargetsFoes,
  kEither = kTarget | kUser,
};

enum class Trait : uint8_t {
  kNotPassed,  // A volatile that Baton Pass leaves behind.
  kProtects,   // A condition that Feint lifts.
  kLevitates,
  kFloats,    // Off the ground, whatever ignores abilities.
  kGrounded,  // On the ground, whatever else holds.
  kOutOfReach,
  kSandProof,
  kHailProof,
  kPowderProof,
  kHazardProof,
  kSunAndRainProof,
  kOwnSun,  // Its moves act as if the sun shone.
  kSuppressesWeather,
  kSuppressesAbilities,
  kSuppressesOwnAbility,
  kSuppressesOwnItem,
  kShieldsAbility,
  kIgnoresStages,
  kCannotEvade,  // Its raised evasion does not count.
  kIgnoresBurn,
  kIgnoresParalysis,
  kStrongerSameType,
  kReversesAuras,
  kAvoidsContact,
  kBlocksAddedEffects,
  kDropsAddedEffects,
  kPiercesProtection,
  kPoisonsAnyType,
  kPrankster,
  kPressure,
  kTracksTarget,
  kCopiesDances,
  kHitsMoreOften,
  kAlwaysAsleep,
  kBansStatusMoves,  // And with them Max Guard.
  // An ability or item whose entry lasts while its holder is out, so that a
  // position written by hand implies it.
  kStanding,
  // It reads HP or a hit's damage as a number. Other effects only ask whether
  // HP is full, gone, or at most a half, a third or a quarter.
  kReadsHp,
  // An ability or item that both players are told of as it comes in, though
  // nothing happens yet.
  kAnnounced,
  kFeelsStagesTwice,
  kFixesAbility,  // Nothing can replace it, though it can be suppressed.
  kCount,
};
using TraitSet = EnumSet<Trait>;

// What all hooks share: a handler may end the event, and say how it went.
struct HookEvent {
  void Fail() { Conclude(Outcome::kFailed); }
  void Stop() { Conclude(Outcome::kSilent); }
  void Block() { Conclude(Outcome::kBlocked); }
  // Success, and no later handler runs.
  void Settle() { Conclude(Outcome::kDone); }
  void FailIf(bool condition) {
    if (condition) Fail();
  }
  void Conclude(Outcome result) {
    outcome = result;
    concluded = true;
  }
  bool ok() const { return outcome == Outcome::kDone; }

  Outcome outcome = Outcome::kDone;
  bool concluded = false;
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_HOOK_H_
