// The one door to the engine. It keeps who listens to what from step to step,
// so nothing else may change the effects in its state while it lives.

#ifndef POKEROUND_SIM_ENGINE_STEPPER_H_
#define POKEROUND_SIM_ENGINE_STEPPER_H_

#include <optional>

#include "sim/engine/engine.h"
#include "sim/engine/options.h"

namespace pokeround::internal {

class Stepper {
 public:
  // All that it is given must outlive its use.
  Stepper(const Rules& rules, State& state, Dice& dice,
          EventSink* sink = nullptr)
      : engine_(rules, state, dice, sink) {}
  // Quicker, for a state that equals the one of `twin`.
  Stepper(const Position& twin, State& state, Dice& dice,
          EventSink* sink = nullptr)
      : engine_(twin, state, dice, sink) {}

  void Use(Dice& dice, EventSink* sink) {
    engine_.dice_ = &dice;
    engine_.SetSink(sink);
  }
  void Use(UncertainHp* hp) { engine_.uncertain_hp_ = hp; }

  const Position& position() const { return engine_; }
  // What any effect may do.
  Turn& turn() { return engine_; }

  // From one decision to the next. The choices must be legal.
  void Play(const Choices& choices) {
    if (Submit(choices)) engine_.RunToDecision();
  }
  // These say whether another action follows. Between them the state holds all
  // that there is to know, though its phase means nothing.
  bool Submit(const Choices& choices) { return engine_.Submit(choices); }
  bool RunNextAction() { return engine_.RunNextAction(); }
  // With random choices, to the end or through `last_turn`.
  void PlayOut(int last_turn) {
    const State& state = engine_.state();
    Choices choices;
    while (state.phase != Phase::kOver && state.turn <= last_turn) {
      for (int side = 0; side < 2; ++side)
        PickAtRandom(engine_, side, *engine_.dice_, choices[side]);
      Play(choices);
    }
  }
  // Works out disabled moves, trapping, locks and Speeds.
  void PrepareDecision() { engine_.PrepareDecision(); }

  // The older games' bookkeeping in pieces, for those who follow a log.

  void VacateSeat(Battler& mon, bool passing) {
    engine_.VacateSeat(mon, passing);
  }
  void NoteBlow(const Battler& user, const Battler& target, Move move) {
    engine_.NoteBlow(user, target, move);
  }
  void ForgetCaller(Battler& user) { engine_.ForgetCaller(user); }
  void RecordUseInGen1(Battler& user, const ActiveMove& move) {
    engine_.Select(user, move.id);
    engine_.RecordUseInGen1(user, move);
    engine_.ForgetDamage(move);
  }

  // A move and an entry in pieces, for calculators and written positions.

  // The move as it is when it strikes.
  ActiveMove Resolve(Battler& user, Battler& target, Move move, Gimmick gimmick,
                     Cue cue = Cue::kNone) {
    return engine_.Resolve(user, target, move, gimmick, cue);
  }
  // Whether a resolved move gets as far as its hits, if it does not miss.
  bool Approach(Battler& user, Battler& target, ActiveMove& move,
                bool own_conditions) {
    return engine_.Approach(user, target, move, own_conditions);
  }
  // One hit, after which whoever it knocked out has 1 HP.
  void StrikeAndSpare(Battler& user, Battler& target, ActiveMove& move) {
    engine_.StrikeAndSpare(user, target, move);
  }
  // The Pokémon in this seat has been written over.
  void Reseat(const Battler& mon) { engine_.Refresh(mon); }
  // What its ability and item do on entry, of those with Trait::kStanding.
  void RunStandingEffects(Battler& mon) { engine_.RunStandingEffects(mon); }
  // All that its entry and its Terastallization, if it has the mark, do.
  void EnterAlone(Battler& mon) { engine_.EnterAlone(mon); }

 private:
  Engine engine_;
};

// For a member that refers to the rest of its object, so that a copy of that
// object starts without one.
template <typename T>
struct Uncopied : std::optional<T> {
  Uncopied() {}  // NOLINT(modernize-use-equals-default): must not zero.
  Uncopied(const Uncopied&) noexcept : std::optional<T>(std::nullopt) {}
  Uncopied& operator=(const Uncopied&) noexcept {
    this->reset();
    return *this;
  }
  ~Uncopied() = default;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_ENGINE_STEPPER_H_
