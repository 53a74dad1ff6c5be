#include "sim/start.h"

#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/genders.h"
#include "util/status_macros.h"

namespace pokeround {

absl::StatusOr<State> internal::BeforeLeads(const Rules& rules,
                                            const Format& format,
                                            const Team& p1, const Team& p2,
                                            const Dice& dice) {
  POKEROUND_ASSIGN_OR_RETURN(
      State state,
      NewBattle(rules, format.slots, format.bring, AtFormatLevel(format, p1),
                AtFormatLevel(format, p2)));
  const GenderDraw genders(dice);
  genders.Fill(0, BlankGenders(p1), state);
  genders.Fill(1, BlankGenders(p2), state);
  return state;
}

absl::StatusOr<State> StartBattle(const Rules& rules, const Format& format,
                                  const Team& p1, const Team& p2, Dice& dice,
                                  EventSink* sink) {
  POKEROUND_ASSIGN_OR_RETURN(
      State state, internal::BeforeLeads(rules, format, p1, p2, dice));
  if (!format.team_preview) {
    const Choices in_order = {DefaultChoice(rules, state, 0),
                              DefaultChoice(rules, state, 1)};
    POKEROUND_RETURN_IF_ERROR(Advance(rules, state, in_order, dice, sink));
  }
  return state;
}

}  // namespace pokeround
