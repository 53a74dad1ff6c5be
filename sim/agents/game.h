// One battle of a batch, with all that it keeps between steps.

#ifndef POKEROUND_SIM_AGENTS_GAME_H_
#define POKEROUND_SIM_AGENTS_GAME_H_

#include <optional>

#include "mechanics/rules/event.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/agents/action_set.h"
#include "sim/agents/knowledge.h"
#include "sim/agents/memory.h"
#include "sim/choice.h"
#include "sim/dice.h"
#include "sim/engine/engine.h"
#include "sim/engine/options.h"

namespace pokeround::internal {

// A step's observations and masks, and about the size of the next BatchGame.
using Lookahead =
    Stretches<2 * sizeof(Observation), kSeats * kActions,
              sizeof(State) + sizeof(Knowledge) + sizeof(Engine) + 192>;

struct alignas(64) BatchGame {
  // An engine takes a tenth of a step to set up, so it lasts the whole battle.
  class Running final : public EventSink {
   public:
    Running(const Rules& rules, BatchGame& game)
        : witness_(rules, game.knowledge),
          engine_(rules, game.state, game.dice, this) {
      engine_.MentionOnly(Witness::kAsides);
    }

    void Play(const Choices& choices, Lookahead& ahead, ActionSets& next) {
      ahead_ = &ahead;
      engine_.Play(choices);
      const State& state = engine_.state();
      for (int seat = 0; seat < kSeats; seat += 3 - state.slots()) {
        OptionList options;
        if (SideMustChoose(state, seat / 2))
          ListOptions(engine_, state.at(seat), options);
        next[seat] = ActionSet(options);
      }
    }

   private:
    void OnAside(const Aside& aside, const State& state) override {
      witness_.OnAside(aside, state);
    }
    // Events come all through a step, so they pace the fetching.
    void OnEvent(const Event& event, const State& state) override {
      ahead_->FetchSome();
      witness_.OnEvent(event, state);
    }

    Lookahead* ahead_ = nullptr;
    Witness witness_;
    Engine engine_;
  };
  // It refers to its game, so a copy of the game starts without one.
  struct MaybeRunning : std::optional<Running> {
    MaybeRunning() = default;
    MaybeRunning(const MaybeRunning&) : optional() {}
    MaybeRunning& operator=(const MaybeRunning&) {
      reset();
      return *this;
    }
  };

  // The choices must be legal.
  void Play(const Rules& rules, const Choices& choices, Lookahead& ahead) {
    if (!running.has_value()) running.emplace(rules, *this);
    running->Play(choices, ahead, legal);
  }

  State state;
  Dice dice;
  ActionSets legal;  // Whether or not the players know. Not for team preview.
  Choices picks;     // So far, at team preview.
  Knowledge knowledge;
  MaybeRunning running;  // To be reset when anything else changes the state.
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_AGENTS_GAME_H_
