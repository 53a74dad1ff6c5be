// Plays the turns of a sequence of attacks on the engine, while everyone else
// stands by.

#ifndef POKEROUND_SIM_CALC_ATTACK_TURNS_H_
#define POKEROUND_SIM_CALC_ATTACK_TURNS_H_

#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "mechanics/rules/event.h"
#include "sim/calc/hp_walk.h"
#include "sim/calc/knock_out.h"
#include "sim/calc/scripted_rules.h"
#include "sim/choice.h"

namespace pokeround::calc::internal {

// All the positions that the attacks so far can have led to.
struct Prospects {
  std::vector<Cluster> standing;
  double fainted = 0;  // The target.
};

class AttackTurns {
 public:
  // `uses` are all those that it will be asked to play.
  AttackTurns(const Rules& base, std::span<const MoveUse> uses, int target,
              Risks risks, const SequenceOptions& options);
  AttackTurns(const AttackTurns&) = delete;
  AttackTurns& operator=(const AttackTurns&) = delete;

  // Without the benches, so that nobody switches.
  State Start(const State& state) const;
  Prospects Certain(const State& state) const;
  bool AttackersHaveFainted(const State& state) const;

  // Every way that one turn of attacks can go.
  absl::StatusOr<Prospects> Play(Prospects before,
                                 std::span<const MoveUse> turn);
  // One way. `before_use` gets each use's action, and the state before it.
  absl::Status Play(
      State& state, std::span<const MoveUse> turn, Dice& dice, EventSink& sink,
      absl::FunctionRef<void(const Action&, const State&)> before_use);

 private:
  class Merger;

  bool Done(const State& state, std::span<const MoveUse> turn,
            Seats waiting) const;
  // Readies `state` for a turn of the battle, and takes those who choose their
  // move in it out of `waiting`.
  absl::StatusOr<Choices> Choose(State& state, std::span<const MoveUse> turn,
                                 Seats& waiting);
  Option Arm(State& state, Battler& mon, const MoveUse& use) const;
  // Nothing if the turn has to be enumerated.
  std::optional<HpWalkOptions> WalkOptions(const State& state) const;
  absl::Status Enumerate(State& state, std::span<const HpChance> starts,
                         const Choices& choices, Seats waiting, Merger& merger);
  absl::Status AddTerm(const Term& term, State& state, int seat, double chance,
                       Seats waiting, Merger& merger) const;
  absl::Status PlayBattleTurn(Cluster from, std::span<const MoveUse> turn,
                              Seats waiting, Merger& merger);
  absl::Status CheckBudget() const;

  const SequenceOptions options_;
  const std::optional<Rules> own_rules_;
  const Rules& rules_;
  Script script_;
  OutcomeOptions outcome_options_;
  Pair seats_;  // The target's and the first attacker's.
  bool counts_hits_ = false;
  bool keeps_bench_[2] = {};
};

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_ATTACK_TURNS_H_
