// Plays the turns of a sequence of attacks on the engine, while everyone else
// stands by.

#ifndef POKEROUND_SIM_CALC_PLAYER_H_
#define POKEROUND_SIM_CALC_PLAYER_H_

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "mechanics/rules/event.h"
#include "sim/calc/knock_out.h"
#include "sim/choice.h"

namespace pokeround::calc::internal {

struct Branch {
  State state;
  double chance;
};

class Player {
 public:
  // `uses` are all those that it will be asked to play.
  Player(const Rules& base, std::span<const MoveUse> uses, int target,
         Risks risks);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  // Without the benches, so that nobody switches.
  State Start(const State& state) const;

  // Every way that one turn of attacks can go. Equal states are merged.
  absl::StatusOr<std::vector<Branch>> Play(const std::vector<Branch>& branches,
                                           std::span<const MoveUse> turn);
  // How many outcomes each branch had in the last of those calls.
  size_t fan_out() const { return fan_out_; }
  // One way.
  absl::Status Play(State& state, std::span<const MoveUse> turn, bool highest,
                    EventSink& sink);

 private:
  // Which of a turn's uses are still to be made, by seat.
  using Seats = EnumSet<int, uint8_t>;

  Rules MakeRules(const Rules& base, std::span<const MoveUse> uses);
  // Without what no use reads, so that more states merge.
  State Forgetting(State state) const;
  static Seats UsersOf(std::span<const MoveUse> turn);
  bool Done(const State& state, std::span<const MoveUse> turn,
            Seats waiting) const;
  // Readies `state` for a turn of the battle, and takes those who choose their
  // move in it out of `waiting`.
  Choices Choose(State& state, std::span<const MoveUse> turn, Seats& waiting);
  Option Arm(State& state, Battler& mon, const MoveUse& use) const;

  const int target_;
  const Risks risks_;
  Seats ever_attack_;
  bool counts_hits_ = false;
  size_t fan_out_ = 0;
  bool keeps_bench_[2] = {};
  // What the rules read: each seat's use in the turn being played, if any.
  const MoveUse* playing_[kSeats] = {};
  const Rules rules_;
};

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_PLAYER_H_
