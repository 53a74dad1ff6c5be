// One battle of a batch, with all that it keeps between steps.

#ifndef POKEROUND_SIM_AGENTS_GAME_H_
#define POKEROUND_SIM_AGENTS_GAME_H_

#include "mechanics/rules/event.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/agents/action_set.h"
#include "sim/agents/knowledge.h"
#include "sim/agents/memory.h"
#include "sim/choice.h"
#include "sim/dice.h"
#include "sim/engine/options.h"
#include "sim/engine/stepper.h"

namespace pokeround::internal {

// The next battle's observations and masks, and about the size of its
// BatchGame.
using Lookahead =
    Stretches<2 * sizeof(Observation), kSeats * kActions,
              sizeof(State) + sizeof(Knowledge) + sizeof(Stepper) + 192>;

struct alignas(64) BatchGame {
  // An engine takes a tenth of a step to set up, so it lasts the whole battle.
  class Running final : public EventSink {
   public:
    Running(const Rules& rules, BatchGame& game)
        : witness_(rules, game.knowledge),
          stepper_(rules, game.state, game.dice, this) {
      stepper_.turn().MentionOnly(Witness::kAsides);
    }

    void Play(const Choices& choices, Lookahead& ahead, ActionSets& next) {
      ahead_ = &ahead;
      routine_ = stepper_.position().rules().all_built_in();
      stepper_.Play(choices);
      const State& state = stepper_.turn().state();
      for (int seat = 0; seat < kSeats; seat += 3 - state.slots()) {
        next[seat] = SideMustChoose(state, seat / 2)
                         ? ActionSet(Menu(stepper_.position(), state.at(seat)))
                         : ActionSet();
      }
    }
    // Whether the step has touched nobody on a bench, but for those that it has
    // switched out.
    bool routine() const { return routine_; }

   private:
    void OnAside(const Aside& aside, const State& state) override {
      witness_.OnAside(aside, state);
    }
    // Events come all through a step, so they pace the fetching.
    void OnEvent(const Event& event, const State& state) override {
      ahead_->FetchSome();
      constexpr EnumSet<EventKind> kReachFar = {
          EventKind::kDrag, EventKind::kReveal, EventKind::kSwap};
      const bool on_bench = (event.kind == EventKind::kEnd &&
                             event.effect.Is(EffectKind::kStatus)) ||
                            event.cause == Move::kRevivalBlessing;
      routine_ &= !kReachFar.Has(event.kind) && !on_bench;
      witness_.OnEvent(event, state);
    }

    Lookahead* ahead_ = nullptr;
    bool routine_ = false;
    Witness witness_;
    Stepper stepper_;
  };

  // The choices must be legal.
  void Play(const Rules& rules, const Choices& choices, Lookahead& ahead) {
    if (!running.has_value()) running.emplace(rules, *this);
    running->Play(choices, ahead, legal);
  }

  bool ended() const {
    return state.phase == Phase::kOver || state.turn > last_turn;
  }

  State state;
  Dice dice;
  ActionSets legal;   // Whether or not the players know. Not for team preview.
  Choices picks;      // So far, at team preview.
  int last_turn = 0;  // After which it is cut short.
  Knowledge knowledge;
  Uncopied<Running>
      running;  // To be reset when anything else changes the state.
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_AGENTS_GAME_H_
