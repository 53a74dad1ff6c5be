// One id for anything that can have an effect.

#ifndef POKEROUND_MECHANICS_RULES_EFFECT_H_
#define POKEROUND_MECHANICS_RULES_EFFECT_H_

#include <array>
#include <cstdint>

#include "mechanics/dex/dex.h"

namespace pokeround {

// Rules that belong to no Pokémon. Their handlers listen in every battle.
enum class Rule : uint8_t {
  kNone,
  kRecoil,
  kDrain,
  kZPower,
  kSleepClause,
  kResearch,
  kHouseRule,  // For a rule that needs no name of its own.
  kCount,
};
template <>
inline constexpr int kCapacityOf<Rule> = 64;

// In the order in which effects of equal rank and Speed run.
enum class EffectKind : uint8_t {
  kRule,
  kMove,
  kStatus,
  kSpecies,
  kVolatile,
  kSlotCondition,
  kSideCondition,
  kFieldCondition,
  kWeather,
  kTerrain,
  kAbility,
  kItem,
  kCount,
};

class Effect {
 public:
  constexpr Effect() = default;
  // NOLINTBEGIN(google-explicit-constructor): each of these is an effect.
  constexpr Effect(Rule id) : Effect(EffectKind::kRule, static_cast<int>(id)) {}
  constexpr Effect(Move id) : Effect(EffectKind::kMove, static_cast<int>(id)) {}
  constexpr Effect(Status id)
      : Effect(EffectKind::kStatus, static_cast<int>(id)) {}
  constexpr Effect(Species id)
      : Effect(EffectKind::kSpecies, static_cast<int>(id)) {}
  constexpr Effect(Volatile id)
      : Effect(EffectKind::kVolatile, static_cast<int>(id)) {}
  constexpr Effect(SlotCondition id)
      : Effect(EffectKind::kSlotCondition, static_cast<int>(id)) {}
  constexpr Effect(SideCondition id)
      : Effect(EffectKind::kSideCondition, static_cast<int>(id)) {}
  constexpr Effect(FieldCondition id)
      : Effect(EffectKind::kFieldCondition, static_cast<int>(id)) {}
  constexpr Effect(Weather id)
      : Effect(EffectKind::kWeather, static_cast<int>(id)) {}
  constexpr Effect(Terrain id)
      : Effect(EffectKind::kTerrain, static_cast<int>(id)) {}
  constexpr Effect(Ability id)
      : Effect(EffectKind::kAbility, static_cast<int>(id)) {}
  constexpr Effect(Item id) : Effect(EffectKind::kItem, static_cast<int>(id)) {}
  // NOLINTEND(google-explicit-constructor)

  constexpr EffectKind kind() const {
    return static_cast<EffectKind>(bits_ >> kIdBits);
  }
  constexpr bool Is(EffectKind wanted) const { return kind() == wanted; }
  constexpr bool none() const { return bits_ == 0; }
  // The id, which must be of this kind.
  template <typename Id>
  constexpr Id as() const {
    return static_cast<Id>(bits_ & kIdMask);
  }
  friend constexpr bool operator==(Effect, Effect) = default;

  // A dense number below Count(), for tables.
  constexpr int index() const {
    return kFirstIndex[bits_ >> kIdBits] + as<int>();
  }
  static constexpr int Count() { return kFirstIndex.back(); }

 private:
  static constexpr int kIdBits = 12, kIdMask = (1 << kIdBits) - 1;
  static constexpr std::array<int, kCountOf<EffectKind> + 1> kFirstIndex = [] {
    std::array<int, kCountOf<EffectKind> + 1> first = {
        0,
        kCapacityOf<Rule>,
        kCapacityOf<Move>,
        kCapacityOf<Status>,
        kCapacityOf<Species>,
        kCapacityOf<Volatile>,
        kCapacityOf<SlotCondition>,
        kCapacityOf<SideCondition>,
        kCapacityOf<FieldCondition>,
        kCapacityOf<Weather>,
        kCapacityOf<Terrain>,
        kCapacityOf<Ability>,
        kCapacityOf<Item>};
    for (int i = 1; i <= kCountOf<EffectKind>; ++i) first[i] += first[i - 1];
    return first;
  }();

  // The mask lets the compiler see the kind, and fold index().
  constexpr Effect(EffectKind kind, int id)
      : bits_(static_cast<int>(kind) << kIdBits | (id & kIdMask)) {}

  uint16_t bits_ = 0;
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_RULES_EFFECT_H_
