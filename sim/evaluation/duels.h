// What any Pokémon does to any other, asked of the engine once and then kept.

#ifndef POKEROUND_SIM_EVALUATION_DUELS_H_
#define POKEROUND_SIM_EVALUATION_DUELS_H_

#include <array>
#include <cstdint>
#include <vector>

#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/choice.h"

namespace pokeround::internal {

// All that a Pokémon's damage and Speed are taken to depend on. An answer is
// worked out from this alone, so what has been kept changes no result.
struct Fighter {
  // The one at a party position, as it would be with `gimmick`. It has Mega
  // Evolved if it still can.
  Fighter(const Dex& dex, const State& state, int side, int position,
          Gimmick gimmick = Gimmick::kNone);
  Fighter() = default;

  struct Facts {
    PerStat<uint16_t> stats;
    Species species = Species::kNone;
    Ability ability = Ability::kNone;
    Item item = Item::kNone;
    uint16_t ability_memory = 0;
    std::array<Move, kMaxMoves> moves = {};
    Boosts boosts;
    std::array<Type, 2> types = {};
    Type tera = Type::kNone, hidden_power = Type::kNone;
    Status status = Status::kNone;
    uint8_t level = 0;
    uint8_t hp_quarters = 0;  // 4 only at full HP.
    uint8_t times_hit = 0, fallen = 0;
    uint8_t volatiles = 0, side_conditions = 0, field_conditions = 0;  // Bits.
    uint8_t raised_stat = 0;  // By Protosynthesis or Quark Drive.
    Weather weather = Weather::kNone;
    Terrain terrain = Terrain::kNone;
    uint8_t slots = 0;
    bool z_power = false;
    std::array<uint8_t, 4> reserved = {};
  } facts;
  uint64_t key = 0;
};

struct Profile {
  uint64_t key = 0;
  int16_t order = 0;  // The higher moves first.
  // In eighths of Stealth Rock's damage on a neutral target.
  uint8_t rock_weakness = 0;
  bool steps_on_hazards = false;
};

// One move on one target, if the move is aimed at foes.
struct Blow {
  uint16_t damage = 0;   // Of all its hits, by the middle roll.
  uint8_t accuracy = 0;  // Percent; 0 if it has no effect.
  int8_t priority = 0;
};

struct Duel {
  uint64_t key = 0;
  std::array<Blow, kMaxMoves> blows;
  // The most damage to expect in a turn, and the most with priority.
  uint16_t best = 0, best_first = 0;
  // A bit for each move whose damage is that at full HP, and shrinks with it.
  uint8_t proportional = 0;
};

// Results are copies, since the next question may take their place.
class Duels {
 public:
  explicit Duels(const Rules& rules);

  Profile Of(const Fighter& fighter) {
    Profile& kept = profiles_[fighter.key >> (64 - kProfileBits)];
    if (kept.key != fighter.key) [[unlikely]]
      kept = WorkOut(fighter);
    return kept;
  }
  Duel Of(const Fighter& user, const Fighter& target) {
    const uint64_t key = user.key * 0x9e3779b97f4a7c15 + target.key;
    Duel& kept = duels_[key >> (64 - kDuelBits)];
    if (kept.key != key) [[unlikely]] {
      kept = WorkOut(user, target);
      kept.key = key;
    }
    return kept;
  }

 private:
  static constexpr int kProfileBits = 11, kDuelBits = 15;

  State Stage(const Fighter& user, const Fighter& target) const;
  Profile WorkOut(const Fighter& fighter) const;
  Duel WorkOut(const Fighter& user, const Fighter& target) const;

  const Rules& rules_;
  std::array<State, kMaxSlots> scenes_;
  std::vector<Profile> profiles_;
  std::vector<Duel> duels_;
};

bool AimsAtFoes(const MoveData& move);
inline bool NeedsFirstTurn(Move move) {
  return move == Move::kFakeOut || move == Move::kFirstImpression;
}

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_EVALUATION_DUELS_H_
