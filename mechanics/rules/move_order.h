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
  kAble,     // Sleep, flinching, Taunt and all else that can stop its user.
  kCommit,   // Focus Punch's last chance to fail for free.
  kPayPp,    // It becomes its user's last move.
  kPowerUp,  // A Z-Move or Max Move takes its final type.

  // Launch.
  kAim,
  kOwnShape,  // The move's own say in its type, power and kind of target.
  kShape,     // That of abilities, items and conditions.
  kAnnounce,
  kZEffect,
  kFindTargets,  // With redirection.
  kPressure,
  kCharge,  // The move's own TryMove.
  kForbid,  // Damp, Dazzling, extreme weather.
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
  kBeforeHits,

  // Stages of each hit.
  kCheckHit,
  kSubstitute,
  kRoll,
  kDamage,  // With draining.
  kPrimaryEffects,
  kSelfEffects,
  kSecondaries,
  kPhazing,
  kAnswers,  // Rough Skin, Rocky Helmet, Weakness Policy.
  kAfterHit,
  kAfterHitIfStanding,
  kUsersHalfHp,

  // After the last hit.
  kFaints,
  kHitCount,
  kRecoil,
  kRecords,  // For Rage Fist, Avalanche and Metal Burst.
  kSheerForce,
  kAfterHits,
  kTargetsHalfHp,

  // Follow-through.
  kFinalBoost,
  kAfterAttack,  // Life Orb, Shell Bell.
  kCrash,

  // The close of its user's action.
  kAfterMove,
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

inline constexpr std::array kAll = {kSinceGen7, kUntilGen6, kChampions,
                                    kSinceRegulationMC};
}  // namespace orders

// All the games' orders in one. The engine is compiled as this one straight
// run, and a plan skips the steps that its game or its move has no use for.
inline constexpr MoveOrder kMoveTrack = [] {
  MoveOrder track = {};
  for (const MoveOrder& order : orders::kAll) track = track.MergedWith(order);
  return track;
}();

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
    case kPhazing:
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
inline constexpr Plan kInEveryPlan = [] {
  Plan plan = kMoveTrack.PlacesWhere(
      [](MoveStep step) { return NeedsOf(step).always(); });
  for (const MoveOrder& order : orders::kAll)
    plan &= kMoveTrack.PlacesOf(order);
  return plan;
}();

// A handler may edit the move that it hears of, so these join a plan once one
// has. Each of them looks at the move for itself.
inline constexpr Plan kOpenToEdits = kMoveTrack.PlacesWhere(
    [](MoveStep step) { return NeedsOf(step).data != nullptr; });

static_assert(std::ranges::all_of(orders::kAll, [](const MoveOrder& order) {
  return std::ranges::is_sorted(order, {}, PhaseOf) &&
         (kOpenToEdits & ~kMoveTrack.PlacesOf(order)) == 0;
}));

const MoveOrder& MoveOrderOf(const Dex& dex);
Plan PlacesInGame(const Dex& dex);
MovePlan PlanOf(const MoveData& move, HookSet own_hooks, Plan game);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_RULES_MOVE_ORDER_H_
