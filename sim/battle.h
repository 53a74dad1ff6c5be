// Playing a battle: its start, the options at each decision, and the step to
// the next one.

#ifndef POKEROUND_SIM_BATTLE_H_
#define POKEROUND_SIM_BATTLE_H_

#include <array>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/rules/active_move.h"
#include "mechanics/rules/event.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "mechanics/teams/team.h"
#include "sim/choice.h"
#include "sim/dice.h"

namespace pokeround {

// A battle at team preview, with `slots` Pokémon out on each side and `bring`
// picked from each team. Refuses by name what the rules do not implement.
absl::StatusOr<State> NewBattle(const Rules& rules, int slots, int bring,
                                const Team& p1, const Team& p2);

// For a state that was written or edited by hand, at the start of a turn: works
// out what follows from the rest (disabled moves, trapping, locks and Speeds).
void PrepareDecision(const Rules& rules, State& state);

// For calculators: `move` as it is when it strikes, in its Z or Max form and
// with all that changes its type, power or hits. What that does to its user,
// such as Protean, is left in the state.
ActiveMove ResolveMove(const Rules& rules, State& state, int user_seat,
                       int target_seat, Move move, Gimmick gimmick);

// Whether the side has something to decide.
bool MustChoose(const State& state, int side);

// Whether the battle waits for a replacement before its turn can end.
inline bool InMidTurn(const State& state) {
  return state.phase == Phase::kSwitches && !state.queue.empty();
}

// All that one slot may do. Empty at team preview, and for a side that waits.
OptionList OptionsFor(const Rules& rules, const State& state, int side,
                      int slot);

// Says why a choice is not allowed, if it is not.
absl::Status CheckChoice(const Rules& rules, const State& state, int side,
                         const Choice& choice);

// Plays on to the next decision. An illegal choice changes nothing.
absl::Status Advance(const Rules& rules, State& state, const Choices& choices,
                     Dice& dice, EventSink* sink = nullptr);

// OptionsFor of every seat.
using OptionTable = std::array<OptionList, kSeats>;
void ListAllOptions(const Rules& rules, const State& state, OptionTable& table);

// Whether a side's two options, each of them offered, go together.
bool OptionsFit(const State& state, int side, const Choice& choice);

// Advance without the checks, for options that are offered and fit. A slot may
// also pass in place of a move. Lists the next options too, unless it is null.
void AdvanceUnchecked(const Rules& rules, State& state, const Choices& choices,
                      Dice& dice, EventSink* sink, OptionTable* next);

// Each slot picks evenly among its options, again if the two do not fit.
Choice RandomChoice(const Rules& rules, const State& state, int side,
                    Dice& dice);

// Plays random choices until the battle is over, or until turn `last_turn` has
// been played. Allocates nothing.
void PlayOut(const Rules& rules, State& state, Dice& dice,
             int last_turn = kTurnLimit, EventSink* sink = nullptr);

// Equal for equal states. Do not store it.
uint64_t HashOf(const State& state);

class Position;

namespace internal {

class Stepper;

// The same as above, with the listeners that are known already.
absl::Status CheckChoice(const Position& battle, int side,
                         const Choice& choice);
absl::Status Advance(Stepper& stepper, const Choices& choices);
void ListAllOptions(const Position& battle, OptionTable& table);

// Whether NewBattle takes it. An error names no side.
absl::Status CheckTeam(const Rules& rules, int slots, const Team& team);

}  // namespace internal
}  // namespace pokeround

#endif  // POKEROUND_SIM_BATTLE_H_
