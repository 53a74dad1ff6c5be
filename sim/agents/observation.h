// A player's view as a row of numbers, and its options as numbered actions.
// docs/agents.md has the layout.

#ifndef POKEROUND_SIM_AGENTS_OBSERVATION_H_
#define POKEROUND_SIM_AGENTS_OBSERVATION_H_

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/agents/knowledge.h"
#include "sim/choice.h"

namespace pokeround {

// 0 passes, 1 to 6 switch to or pick that party position, and the rest are
// 7 + 20 * gimmick + 5 * move slot + (target + 2).
inline constexpr int kFirstMoveAction = 1 + kMaxTeamSize;
inline constexpr int kActions = kFirstMoveAction + 6 * 20;

constexpr int ActionOf(const Option& option) {
  if (option.kind != Option::Kind::kMove)
    return option.kind == Option::Kind::kPass ? 0 : 1 + option.index;
  return kFirstMoveAction + 20 * static_cast<int>(option.gimmick) +
         5 * option.index + option.target + 2;
}

// `action` is below kActions.
constexpr Option OptionOf(int action) {
  if (action == 0) return {};
  if (action < kFirstMoveAction)
    return {Option::Kind::kSwitch, static_cast<uint8_t>(action - 1)};
  const int rest = action - kFirstMoveAction;
  return {Option::Kind::kMove, static_cast<uint8_t>(rest % 20 / 5),
          static_cast<int8_t>(rest % 5 - 2), static_cast<Gimmick>(rest / 20)};
}

// Each list gives a part's fields and their lengths.
// clang-format off
#define POKEROUND_OBSERVED_FIELD(X) \
  X(turn, 1) X(phase, 1) X(weather, 1) X(weather_turns, 1) X(terrain, 1) \
  X(terrain_turns, 1) X(conditions, kCountOf<FieldCondition> - 1)
#define POKEROUND_OBSERVED_SIDE(X) \
  X(size, 1) X(standing, 1) X(used_gimmicks, 1) \
  X(conditions, kCountOf<SideCondition> - 1)
#define POKEROUND_OBSERVED_ACTIVE(X) \
  X(place, 1) X(species, 1) X(ability, 1) X(hp_percent, 1) X(status, 1) \
  X(types, 3) X(tera, 1) X(boosts, 7) X(last_move, 1) X(moves_tried, 1) \
  X(protects, 1) X(perish, 1) X(leaving, 1) X(slot_conditions, 1) \
  X(volatiles, 8)
#define POKEROUND_OBSERVED_SIGHTING(X) \
  X(species, 1) X(ability, 1) X(item, 1) X(used_item, 1) X(moves, 4) \
  X(level, 1) X(gender, 1) X(hp_percent, 1) X(status, 1) X(turns_asleep, 1) \
  X(tera_type, 1) X(terastallized, 1) X(item_known, 1) X(seen, 1) X(fainted, 1)
#define POKEROUND_OBSERVED_MEMBER(X) \
  X(hp, 1) X(max_hp, 1) X(species, 1) X(ability, 1) X(item, 1) X(stats, 5) \
  X(moves, 4) X(pp, 4) X(status, 1) X(tera_type, 1) X(picked, 1)
// clang-format on

// Nothing but int16_t, so that an array of them is a matrix.
struct Observation {
#define POKEROUND_MEMBER(name, length) int16_t name[length];
  struct Shared {
    POKEROUND_OBSERVED_FIELD(POKEROUND_MEMBER)
  };
  struct Active {
    POKEROUND_OBSERVED_ACTIVE(POKEROUND_MEMBER)
  };
  struct Sighted {
    POKEROUND_OBSERVED_SIGHTING(POKEROUND_MEMBER)
  };
  // One side as the other sees it.
  struct Shown {
    POKEROUND_OBSERVED_SIDE(POKEROUND_MEMBER)
    Active active[kMaxSlots];
    Sighted roster[kMaxTeamSize];
  };
  struct Member {
    POKEROUND_OBSERVED_MEMBER(POKEROUND_MEMBER)
  };
#undef POKEROUND_MEMBER

  Shared field;
  Shown own, foe;
  Member party[kMaxTeamSize];
};

inline constexpr int kObservationSize = sizeof(Observation) / sizeof(int16_t);

struct ObservedField {
  std::string name;  // Such as "foe.active.0.boosts".
  int start = 0;
  int length = 0;
};
std::vector<ObservedField> ObservationLayout();

// Writes both players' observations, the first player's first.
void Observe(const Dex& dex, const State& state, const Knowledge& knowledge,
             Observation* both);

namespace internal {

// Observe, where `both` is of the decision before `choices`, and the step has
// touched nobody on a bench but those that it has switched out.
void ObserveAgain(const Dex& dex, const State& state,
                  const Knowledge& knowledge, const Choices& choices,
                  Observation* both);

}  // namespace internal

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_OBSERVATION_H_
