// One move that the engine plays on a copy of a position, hit by hit, so that
// each hit can be looked at before its roll. It allocates nothing.

#ifndef POKEROUND_SIM_CALC_REHEARSAL_H_
#define POKEROUND_SIM_CALC_REHEARSAL_H_

#include <optional>
#include <span>

#include "mechanics/damage/damage.h"
#include "sim/calc/move_use.h"
#include "sim/engine/stepper.h"

namespace pokeround::calc::internal {

// The moves whose own condition is waived, as it is a matter of the target's
// choice or of earlier turns: Sucker Punch, Fake Out and their like.
std::span<const Move> UnconditionalMoves();

// Makes `move` what `use` asks for.
void Shape(const MoveUse& use, ActiveMove& move);

void ClearQueueAndSetSpeeds(Turn& turn);

// The move as it is when it strikes, shaped as above.
ActiveMove ResolveUse(pokeround::internal::Stepper& stepper, Battler& user,
                      Battler& target, const MoveUse& use);

// Gives the target a move to come if it would act after this one.
void LineUp(const Battler& user, const Battler& target, int priority,
            Queue& queue);

class Rehearsal final : DiceOverride, Trace, EventSink {
 public:
  // A draw that the move makes for itself, such as Magnitude's, has `outcome`,
  // or else its likeliest.
  Rehearsal(const Rules& rules, const State& state, const MoveUse& use,
            std::optional<int> outcome = std::nullopt);

  const ActiveMove& move() const { return move_; }
  const State& state() const { return state_; }
  int min_hits() const { return min_hits_; }
  int max_hits() const { return max_hits_; }
  int own_outcomes() const { return own_outcomes_; }
  // In Gen 1 one roll serves for all its hits.
  bool repeats_first_hit() const {
    return stepper_.position().generation() == 1;
  }
  Effect stopped_by() const { return stopped_by_; }

  // Whether the move gets as far as its first hit.
  bool Reach();

  struct Sighting {
    std::optional<Hit> hit;
    std::optional<int> direct;
    bool critical = false;
  };
  // Plays the next hit with its lowest roll. Neither is set if it deals no
  // damage. `trace` gets the working up to the roll, and `power_trace` that of
  // the starting power.
  Sighting Strike(Trace* trace = nullptr, Trace* power_trace = nullptr);

 private:
  int Decide(const Draw& draw) override;
  void Note(const TraceLine& line) override;
  void OnEvent(const Event& event, const State& state) override;

  const MoveUse use_;
  const std::optional<int> outcome_;
  State state_;
  Dice dice_;
  pokeround::internal::Stepper stepper_;
  Battler& user_;
  Battler& target_;
  ActiveMove move_;
  int min_hits_ = 1, max_hits_ = 1, hits_made_ = 0;
  int own_outcomes_ = 0;
  Effect stopped_by_;
  Sighting sighting_;
  Trace* trace_ = nullptr;
  Trace* power_trace_ = nullptr;
};

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_REHEARSAL_H_
