// A position as numbers that mean the same for any species and in any game:
// damage, Speed order, HP, status and the field.

#ifndef POKEROUND_SIM_EVALUATION_FEATURES_H_
#define POKEROUND_SIM_EVALUATION_FEATURES_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/choice.h"
#include "sim/evaluation/duels.h"

// The nets' weights go by these orders, so a change needs new ones.
// clang-format off
#define POKEROUND_OWN_FEATURES(X) \
  X(standing) X(hp) X(full_hp) X(over_half) X(low_hp) X(active) X(burned) \
  X(paralyzed) X(poisoned) X(badly_poisoned) X(asleep) X(frozen) X(sleep_left) \
  X(toxic_count) X(terastallized) X(dynamax_left) X(other_forme) X(atk_up) \
  X(def_up) X(spa_up) X(spd_up) X(spe_up) X(atk_down) X(def_down) X(spa_down) \
  X(spd_down) X(spe_down) X(accuracy_down) X(evasion_up) X(hazard_damage) \
  X(falls_to_hazards) X(steps_on_hazards) X(low_pp) X(moves_barred) X(trapped) \
  X(leaving) X(yet_to_move) X(fresh) X(substitute) X(just_protected) X(perish) \
  X(physical) X(can_heal) X(can_boost) X(can_pivot) X(can_protect) \
  X(can_inflict) X(can_flinch) X(has_item) X(allies) X(foes) X(trick_room) \
  X(can_terastallize) X(tailwind) X(foe_tailwind) X(screens)
// Against all foes that stand: means, then sums and extremes.
#define POKEROUND_MATCHUP_FEATURES(X) \
  X(deals) X(takes) X(outspeeds) X(knocks_out) X(knocks_out_first) \
  X(knocks_out_in_two) X(falls) X(falls_first) X(falls_in_two) X(walls) \
  X(walled) X(beats) X(beats_on_entry) X(loses_on_entry) X(hp_after_wins) \
  X(deals_of_whole) X(takes_of_whole) X(only_answer) X(unanswered) X(wins) \
  X(least_dealt) X(most_taken) X(sweeps) X(dealt_in_losses)
// Against the foe in one active slot.
#define POKEROUND_FACING_FEATURES(X) \
  X(deals) X(takes) X(outspeeds) X(knocks_out) X(falls) X(knocks_out_first) \
  X(falls_first) X(beats)
#define POKEROUND_SIDE_FEATURES(X) \
  X(standing) X(last_one) X(hp) X(can_terastallize) X(can_dynamax) \
  X(used_mega) X(used_z_move) X(stealth_rock) X(spikes) X(toxic_spikes) \
  X(sticky_web) X(reflect) X(light_screen) X(aurora_veil) X(tailwind) \
  X(safeguard) X(wish) X(future_move) X(healing_wish) X(scourge) X(replacing) \
  X(yet_to_move) X(revival) X(last_two)
#define POKEROUND_FIELD_FEATURES(X) \
  X(sun) X(rain) X(sand) X(snow) X(weather_turns) X(electric) X(grassy) \
  X(misty) X(psychic) X(terrain_turns) X(trick_room) X(trick_room_turns) \
  X(gravity) X(replacements) X(mid_turn) X(late)
#define POKEROUND_OPTION_FEATURES(X) \
  X(attack) X(status_move) X(switches) X(replaces) X(tera) X(mega) X(z_move) \
  X(dynamax) X(deals) X(deals_of_whole) X(knocks_out) X(knocks_out_first) \
  X(share_of_best) X(accuracy) X(no_effect) X(priority) X(moves_first) \
  X(at_ally) X(hurts_ally) X(spread) X(takes) X(falls) X(falls_first) \
  X(gimmick_gain) X(gimmick_shield) X(gimmick_risk) X(needless) X(protects) \
  X(protects_again) X(heals) X(boosts) X(pivots)
// clang-format on

namespace pokeround::internal {

// Its volatile counts those that are spent.
inline constexpr int kDynamaxTurns = 3;

// Each feature is from 0 to this.
inline constexpr int kWhole = 127;

#define POKEROUND_FEATURE(name) uint8_t name;
struct MonFeatures {
  struct Matchups {
    POKEROUND_MATCHUP_FEATURES(POKEROUND_FEATURE)
  };
  struct Facing {
    POKEROUND_FACING_FEATURES(POKEROUND_FEATURE)
  };

  POKEROUND_OWN_FEATURES(POKEROUND_FEATURE)
  Matchups all;
  Facing facing[kMaxSlots];
};
struct SideFeatures {
  POKEROUND_SIDE_FEATURES(POKEROUND_FEATURE)
};
struct FieldFeatures {
  POKEROUND_FIELD_FEATURES(POKEROUND_FEATURE)
};
struct OptionFeatures {
  POKEROUND_OPTION_FEATURES(POKEROUND_FEATURE)
};
#undef POKEROUND_FEATURE

inline constexpr int kMembers = 2 * kMaxTeamSize;
// Its ability, item, moves and two volatiles, as Effect::index(); 0 for none.
using MonEffects = std::array<uint16_t, 8>;

// The Pokémon are by side, and then by party position. One that has fainted is
// all zeros.
struct Features {
  std::array<MonFeatures, kMembers> mons;
  std::array<MonEffects, kMembers> effects;
  std::array<SideFeatures, 2> sides;
  FieldFeatures field;
};

struct DescribedOption {
  OptionFeatures features;
  uint16_t move;  // As Effect::index().
  // Places in Features::mons; kMembers for nobody.
  uint8_t actor, other;
};

// For OptionPriors::habits.
float HabitOf(const OptionFeatures& option);

class FeatureReader {
 public:
  explicit FeatureReader(const Rules& rules) : rules_(rules), duels_(rules) {}

  // `state` is past team preview, and must last while its options are
  // described.
  const Features& Read(const State& state);
  // An option in the state that was read last.
  DescribedOption Describe(int seat, const Option& option);

 private:
  struct Member {
    Fighter fighter;
    Profile profile;
    float hp = 0, max_hp = 1;  // With less for the hazards that it has to pass.
    int usable = 0;            // A bit for each move slot.
  };
  struct Exposure {
    float share = 0;  // Of its HP.
    bool falls_first = false;
  };

  void ReadMember(int side, int position);
  void ReadActive(const Battler& mon, Member& member, int index);
  void ReadMatchups();
  void ReadSide(int side);
  void ReadField();

  // option_features.cc
  float Expected(const Duel& duel, int slot, const Member& target) const;
  float Hardest(const Duel& duel, const Member& user,
                const Member& target) const;
  Exposure ExposureOf(const Member& member, const Fighter& as, int side);
  void DescribeSwitch(int seat, int position, DescribedOption& out);
  void DescribeBlows(int seat, const Option& option, const MoveData& move,
                     DescribedOption& out);

  const Rules& rules_;
  Duels duels_;
  const State* state_ = nullptr;
  std::array<Member, kMembers> members_;
  Features features_;
};

// A share from 0 to 1, or beyond, as a feature.
inline uint8_t Share(float share) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and hot.
  return static_cast<uint8_t>(std::clamp(share, 0.0F, 1.0F) * kWhole + 0.5F);
}
constexpr uint8_t Share(int part, int whole) {
  return static_cast<uint8_t>(std::clamp(part, 0, whole) * kWhole / whole);
}
constexpr uint8_t Flagged(bool flag) { return flag * kWhole; }

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_EVALUATION_FEATURES_H_
