#include "sim/fingerprint/fingerprint.h"

#include <cstdint>

#include "sim/battle.h"
#include "sim/fingerprint/random_battle.h"
#include "util/status_macros.h"

namespace pokeround::internal {
namespace {

constexpr uint64_t kBattlesInEachFormat = 2000;

// Takes values, not bytes, so that the state's layout is free to change.
class Fingerprint {
 public:
  uint64_t value() const { return hash_; }

  void Add(const State& state) {
    Mix(state.turn, state.phase, state.winner, state.queue.size());
    const Field& field = state.field;
    Mix(field.weather, field.weather_turns, field.terrain, field.terrain_turns);
    Add(field.conditions);
    for (const Side& side : state.sides) {
      Add(side.conditions);
      for (int i = 0; i < side.size; ++i) Add(side.at(i));
      for (int i = 0; i < side.slots; ++i) {
        AddStint(side.active[i]);
        Add(side.slot[i].conditions);
      }
    }
  }

 private:
  template <typename... Values>
  void Mix(Values... values) {
    constexpr uint64_t kOdd = 0x9e3779b97f4a7c15;
    ((hash_ = (hash_ ^ hash_ >> 32 ^ static_cast<uint64_t>(values)) * kOdd),
     ...);
  }

  template <typename Id, typename Word>
  void Add(const Conditions<Id, Word>& conditions) {
    conditions.set.ForEach([&](Id id) { Mix(id, conditions[id]); });
  }

  void Add(const Pokemon& pokemon) {
    Mix(pokemon.id, pokemon.species, pokemon.hp, pokemon.max_hp, pokemon.status,
        pokemon.status_count, pokemon.ability, pokemon.item, pokemon.tera());
    for (const MoveSlot& slot : pokemon.moves) Mix(slot.id, slot.pp);
  }

  void AddStint(const Battler& battler) {
    const Boosts& stages = battler.boosts;
    Mix(stages.atk, stages.def, stages.spa, stages.spd, stages.spe,
        stages.accuracy, stages.evasion);
    Mix(battler.types[0], battler.types[1], battler.added_type,
        battler.last_move, battler.exit);
    battler.volatiles.set().ForEach([&](Volatile id) { Mix(id); });
  }

  uint64_t hash_ = 1;
};

}  // namespace

absl::StatusOr<uint64_t> TakeFingerprint() {
  Fingerprint fingerprint;
  const uint64_t battles = kBattlesInEachFormat * PlainFormats().size();
  for (uint64_t number = 0; number < battles; ++number) {
    POKEROUND_ASSIGN_OR_RETURN(RandomBattle battle,
                               RandomBattle::Start(/*seed=*/1, number));
    // Half of the battles go step by step, and half through PlayOut.
    const bool stepwise = number < battles / 2;
    for (int turn = 1; !battle.over(); ++turn) {
      if (stepwise) {
        POKEROUND_RETURN_IF_ERROR(battle.Step());
      } else {
        PlayOut(*battle.rules, battle.state, battle.dice, turn);
      }
      fingerprint.Add(battle.state);
    }
  }
  return fingerprint.value();
}

}  // namespace pokeround::internal
