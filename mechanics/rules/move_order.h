// What a move does, in order: one list of steps for each game. The engine has
// the code of each step, and knows no order of its own.

#ifndef POKEROUND_MECHANICS_RULES_MOVE_ORDER_H_
#define POKEROUND_MECHANICS_RULES_MOVE_ORDER_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>

#include "mechanics/dex/dex.h"
#include "mechanics/rules/hook.h"
#include "mechanics/rules/move_plan.h"

namespace pokeround::internal {

// A step that fails ends its phase.
enum class MoveStep : uint8_t {
  // Readiness. A move that another calls skips these.
  kAble,  // Sleep, flinching, Taunt and all else that can stop its user.
  kAbleOrResidual,  // The same, and its residual if it is not.
  kSelection,       // Gen 1: the move that was selected may be none.
  kCommit,          // Focus Punch's last chance to fail for free.
  kPayPp,           // It becomes its user's last move.
  kPayAtCursor,     // Gen 1: whichever move that is, and even with none left.
  kForgetCaller,    // Gen 2: a move that calls or copies is nobody's last.
  kPowerUp,         // A Z-Move or Max Move takes its final type.

  // Launch.
  kAim,
  kOwnShape,   // The move's own say in its type, power and kind of target.
  kShape,      // That of abilities, items and conditions.
  kRecordUse,  // Gen 1: for Counter and Mirror Move.
  kAnnounce,
  kZEffect,
  kFindTargets,  // With redirection.
  kPressure,
  kCharge,  // The move's own TryMove.
  kForbid,  // Damp, Dazzling, extreme weather.
  kNeedTargets,
  kForgetDamage,  // Gen 1: most moves clear the last damage.
  kSelfDestruct,

  // Gates. Each runs across all the targets before the next begins.
  kRequirement,  // Fake Out's first turn, Sucker Punch's victim.
  kOwnPreparation,
  kPreparation,  // Protean, Parental Bond.
  kField,        // A move at a side or the field takes effect here, and ends.
  kReach,
  kProtection,  // And abilities that absorb or reflect.
  kTypeImmunity,
  kMoveImmunity,  // Powder, Prankster, and the move's own terms.
  kAccuracy,
  kBreakProtection,
  kNoteAttempt,  // For Mirror Move.
  kBeforeHits,

  // Stages of each hit.
  kCheckHit,
  kSubstitute,
  kRoll,
  kDamage,      // With draining.
  kNoteDamage,  // Gen 1: for Counter and Bide.
  kPrimaryEffects,
  kSelfEffects,
  kSecondaries,
  kLastHitsSecondaries,
  kKingsRock,
  kPhazing,
  kPhazingAtOnce,
  kAnswers,  // Rough Skin, Rocky Helmet, Weakness Policy.
  kAfterHit,
  kAfterHitIfStanding,
  kUsersHalfHp,

  // After the last hit.
  kFaints,
  kHitCount,
  kRecoil,
  kRecords,   // For Rage Fist, Avalanche and Metal Burst.
  kNoteBlow,  // For Mirror Move.
  kSheerForce,
  kAfterHits,
  kTargetsHalfHp,

  // Follow-through.
  kFinalBoost,
  kAfterAttack,  // Life Orb, Shell Bell.
  kCrash,

  // The close of its user's action.
  kAfterMove,
  kOwnAfterMove,    // Gen 2 tells only the move that was chosen.
  kAfterLastMove,   // Gen 1 tells of the last move's own target.
  kResidual,        // Poison and its like, unless the target has fallen.
  kRememberChosen,  // Copycat gets it, and not a move that it has called.
  kDancer,
  kCount,
};

// Each goes by its first step.
enum class MovePhase : uint8_t {
  kReadiness = static_cast<uint8_t>(MoveStep::kAble),
  kLaunch = static_cast<uint8_t>(MoveStep::kAim),
  kGates = static_cast<uint8_t>(MoveStep::kRequirement),
  kStages = static_cast<uint8_t>(MoveStep::kCheckHit),
  kAfterHits = static_cast<uint8_t>(MoveStep::kFaints),
  kFollowThrough = static_cast<uint8_t>(MoveStep::kFinalBoost),
  kClose = static_cast<uint8_t>(MoveStep::kAfterMove),
};

constexpr MovePhase PhaseOf(MoveStep step) {
  using enum MovePhase;
  for (const MovePhase phase :
       {kClose, kFollowThrough, kAfterHits, kStages, kGates, kLaunch}) {
    if (static_cast<int>(step) >= static_cast<int>(phase)) return phase;
  }
  return kReadiness;
}

class MoveOrder {
 public:
  constexpr MoveOrder(std::initializer_list<MoveStep> steps) {
    for (const MoveStep step : steps) Insert(size_, step);
  }

  constexpr int size() const { return size_; }
  constexpr const MoveStep* begin() const { return steps_.data(); }
  constexpr const MoveStep* end() const { return begin() + size_; }
  constexpr MoveStep operator[](int place) const { return steps_[place]; }

  constexpr MoveOrder Without(MoveStep step) const {
    MoveOrder order = {};
    for (const MoveStep kept : *this) {
      if (kept != step) order.Insert(order.size_, kept);
    }
    return order;
  }
  constexpr MoveOrder With(MoveStep step, MoveStep before) const {
    MoveOrder order = Without(step);
    order.Insert(order.Find(before, 0), step);
    return order;
  }

  // An order from which both can be had by leaving steps out.
  constexpr MoveOrder MergedWith(const MoveOrder& other) const {
    MoveOrder merged = *this;
    int place = 0;
    for (const MoveStep step : other) {
      const int found = merged.Find(step, place);
      if (found == merged.size_) {
        merged.Insert(place, step);
      } else {
        place = found;
      }
      ++place;
    }
    return merged;
  }
  // The places that make up `part`, which has been merged into this.
  constexpr Plan PlacesOf(const MoveOrder& part) const {
    Plan plan = 0;
    int place = 0;
    for (const MoveStep step : part) {
      place = Find(step, place);
      plan |= Plan{1} << place++;
    }
    return plan;
  }
  template <typename Test>
  constexpr Plan PlacesWhere(Test test) const {
    Plan plan = 0;
    for (int place = 0; place < size_; ++place)
      plan |= Plan{test(steps_[place])} << place;
    return plan;
  }

 private:
  constexpr int Find(MoveStep step, int from) const {
    return static_cast<int>(std::find(begin() + from, end(), step) - begin());
  }
  constexpr void Insert(int place, MoveStep step) {
    for (int hole = size_++; hole > place; --hole)
      steps_[hole] = steps_[hole - 1];
    steps_[place] = step;
  }

  std::array<MoveStep, 8 * sizeof(Plan)> steps_ = {};
  int size_ = 0;
};

namespace orders {
using enum MoveStep;

// clang-format off
inline constexpr MoveOrder kSinceGen7 = {
    kAble, kCommit, kPayPp, kPowerUp,

    kAim, kOwnShape, kShape, kAnnounce, kZEffect, kFindTargets, kPressure,
    kCharge, kForbid, kSelfDestruct,

    kRequirement, kOwnPreparation, kPreparation, kField, kReach, kProtection,
    kTypeImmunity, kMoveImmunity, kAccuracy, kBreakProtection, kBeforeHits,

    kCheckHit, kSubstitute, kRoll, kDamage, kPrimaryEffects, kSelfEffects,
    kSecondaries, kPhazing, kAnswers, kAfterHitIfStanding, kUsersHalfHp,

    kFaints, kHitCount, kRecoil, kRecords, kSheerForce, kAfterHits,
    kTargetsHalfHp,

    kFinalBoost, kAfterAttack, kCrash,

    kAfterMove, kDancer};
// clang-format on

inline constexpr MoveOrder kUntilGen6 =
    kSinceGen7.With(kTypeImmunity, /*before=*/kProtection);
inline constexpr MoveOrder kChampions =
    kSinceGen7.Without(kAfterHitIfStanding)
        .With(kAfterHit, /*before=*/kUsersHalfHp);
inline constexpr MoveOrder kSinceRegulationMC = kChampions.Without(kSheerForce);

// clang-format off
inline constexpr MoveOrder kGen4 = {
    kAble, kCommit, kPayPp,
    kAim, kOwnShape, kShape, kAnnounce, kFindTargets, kPressure, kCharge,
    kForbid, kNeedTargets, kSelfDestruct,
    kRequirement, kOwnPreparation, kPreparation, kField, kReach, kTypeImmunity,
    kAccuracy, kMoveImmunity, kProtection, kBreakProtection,
    kCheckHit, kSubstitute, kRoll, kDamage, kPrimaryEffects, kSelfEffects,
    kSecondaries, kKingsRock, kPhazing, kAfterHitIfStanding, kAnswers,
    kFaints, kHitCount, kRecoil, kRecords, kNoteBlow, kAfterHits,
    kAfterAttack, kCrash,
    kAfterMove, kRememberChosen};

// A spread move goes through these for one target after the other.
inline constexpr MoveOrder kGen3 = {
    kAble, kCommit, kPayPp,
    kAim, kOwnShape, kShape, kAnnounce, kFindTargets, kPressure, kCharge,
    kForbid, kSelfDestruct,
    kOwnPreparation, kPreparation, kRequirement, kField, kReach, kAccuracy,
    kProtection, kTypeImmunity, kMoveImmunity, kBreakProtection, kNoteAttempt,
    kCheckHit, kSubstitute, kRoll, kDamage, kPrimaryEffects, kSelfEffects,
    kSecondaries, kKingsRock, kPhazing, kAfterHitIfStanding, kAnswers,
    kHitCount, kRecoil, kRecords, kAfterHits,
    kAfterAttack, kCrash,
    kAfterMove};

inline constexpr MoveOrder kGen2 = {
    kAbleOrResidual, kCommit, kPayPp, kForgetCaller,
    kAim, kOwnShape, kShape, kAnnounce, kFindTargets, kCharge, kSelfDestruct,
    kOwnPreparation, kRequirement, kField, kReach, kTypeImmunity,
    kMoveImmunity, kProtection, kAccuracy,
    kCheckHit, kSubstitute, kRoll, kDamage, kPrimaryEffects, kAfterHit,
    kSelfEffects, kLastHitsSecondaries, kPhazingAtOnce,
    kHitCount, kAfterHits, kRecoil,
    kAfterAttack, kCrash,
    kOwnAfterMove, kResidual};

inline constexpr MoveOrder kGen1 = {
    kSelection, kAbleOrResidual, kPayAtCursor,
    kAim, kRecordUse, kAnnounce, kFindTargets, kCharge, kForgetDamage,
    kRequirement, kOwnPreparation, kReach, kTypeImmunity, kMoveImmunity,
    kAccuracy,
    kCheckHit, kSubstitute, kRoll, kDamage, kNoteDamage, kPrimaryEffects,
    kSelfEffects, kLastHitsSecondaries,
    kHitCount, kAfterHits, kRecoil,
    kAfterAttack, kCrash,
    kAfterLastMove, kResidual};
// clang-format on

}  // namespace orders

// Games with much the same order share a track: all their orders in one. The
// engine is compiled as one straight run for each track, and a plan skips the
// steps that its game or its move has no use for.
enum class Track : uint8_t { kSinceGen5, kGens3And4, kGen2, kGen1, kCount };

constexpr Track TrackOf(int generation) {
  return generation >= 5   ? Track::kSinceGen5
         : generation >= 3 ? Track::kGens3And4
         : generation == 2 ? Track::kGen2
                           : Track::kGen1;
}

template <typename Visit>
constexpr void ForEachOrder(Track track, Visit visit) {
  using namespace orders;  // NOLINT(google-build-using-namespace)
  if (track == Track::kSinceGen5) {
    for (const MoveOrder& order :
         {kSinceGen7, kUntilGen6, kChampions, kSinceRegulationMC}) {
      visit(order);
    }
  } else if (track == Track::kGens3And4) {
    for (const MoveOrder& order : {kGen4, kGen3}) visit(order);
  } else {
    visit(track == Track::kGen2 ? kGen2 : kGen1);
  }
}

constexpr MoveOrder StepsOf(Track track) {
  MoveOrder steps = {};
  ForEachOrder(
      track, [&](const MoveOrder& order) { steps = steps.MergedWith(order); });
  return steps;
}

// What makes a step matter to a move: a handler of its own, or its data. A step
// with neither is in every plan of its game.
struct StepNeeds {
  constexpr bool always() const { return hooks.empty() && data == nullptr; }

  HookSet hooks;
  bool (*data)(const MoveData&) = nullptr;
};

constexpr StepNeeds NeedsOf(MoveStep step) {
  using enum MoveStep;
  using Data = const MoveData&;
  switch (step) {
    case kCommit:
      return {{Hook::kCommitMove}};
    case kPowerUp:
    case kZEffect:
      return {{}, [](Data move) { return move.Has(kZMove | kMaxMove); }};
    case kOwnShape:
      return {{Hook::kModifyType, Hook::kModifyMove}};
    case kCharge:
      return {{Hook::kTryMove}};
    case kSelfDestruct:
      return {{}, [](Data move) { return move.Has(kFaintsUser); }};
    case kRequirement:
      return {{Hook::kTry}};
    case kOwnPreparation:
      return {{Hook::kPrepareHit}};
    case kField:
      return {{}, [](Data move) { return move.target >= MoveTarget::kAll; }};
    case kBreakProtection:
      return {{}, [](Data move) { return move.Has(kBreaksProtect); }};
    case kBeforeHits:
      return {{Hook::kBeforeHits}};
    case kCheckHit:
      return {{Hook::kCheckHit}};
    case kPrimaryEffects:
      return {
          {Hook::kApply}, [](Data move) {
            return move.category == Category::kStatus || move.heal ||
                   move.boosts.any() || move.status != Status::kNone ||
                   move.volatile_status != Volatile::kNone ||
                   move.slot_condition != SlotCondition::kNone ||
                   move.side_condition != SideCondition::kNone ||
                   move.field_condition != FieldCondition::kNone ||
                   move.weather != Weather::kNone ||
                   move.terrain != Terrain::kNone ||
                   move.Has(kForcesSwitch | kSwitchesUser | kFaintsUserOnHit);
          }};
    case kSelfEffects:
      return {{}, [](Data move) { return move.Has(kHasSelfEffect); }};
    case kSecondaries:
      return {{}, [](Data move) { return move.secondaries[0].chance != 0; }};
    case kLastHitsSecondaries:
      return {{}, [](Data move) {
                return move.secondaries[0].chance != 0 ||
                       move.Has(kTakesKingsRock);
              }};
    case kPhazing:
    case kPhazingAtOnce:
      return {{}, [](Data move) { return move.Has(kForcesSwitch); }};
    case kAfterHit:
    case kAfterHitIfStanding:
      return {{Hook::kAfterHit}};
    case kHitCount:
      return {{}, [](Data move) { return move.max_hits != 0; }};
    default:
      return {};
  }
}

// The places that no plan lacks, which the engine need not ask about.
constexpr Plan InEveryPlan(Track track) {
  const MoveOrder steps = StepsOf(track);
  Plan plan =
      steps.PlacesWhere([](MoveStep step) { return NeedsOf(step).always(); });
  ForEachOrder(track,
               [&](const MoveOrder& order) { plan &= steps.PlacesOf(order); });
  return plan;
}

// A handler may edit the move that it hears of, so these join a plan once one
// has. Each of them looks at the move for itself.
constexpr Plan OpenToEdits(Track track) {
  return StepsOf(track).PlacesWhere(
      [](MoveStep step) { return NeedsOf(step).data != nullptr; });
}

template <Track kTrack>
inline constexpr MoveOrder kSteps = StepsOf(kTrack);
template <Track kTrack>
inline constexpr Plan kInEveryPlan = InEveryPlan(kTrack);
template <Track kTrack>
inline constexpr Plan kOpenToEdits = OpenToEdits(kTrack);

class MovePlanner {
 public:
  explicit MovePlanner(const Dex& dex);
  MovePlan PlanOf(const MoveData& move, HookSet own_hooks) const;

 private:
  MoveOrder steps_;
  Plan in_game_, open_to_edits_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_RULES_MOVE_ORDER_H_
