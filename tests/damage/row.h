// One rule of the damage formula as a line of text, played as a real turn:
//
//   Iron Fist | user ability:'Iron Fist' | move Fire Punch | power 4915
//
// A row runs in Gens 7 and 8, under Showdown's rules and the research rules.
// "<a/b>" makes it several rows, and all such lists in a row go in step.
//
// The scene. Unless told otherwise, each Pokémon is a typeless level 100 Mew
// with no ability and the stats in row.cc, and uses Splash.
//   gen N, only research, only showdown
//   user, target, ally, partner FIELDS   Of a Pokemon. The last two mean
//   doubles                              doubles, as this cell does.
//   p1, p2, field FIELDS                 Of a Side or the Field.
//   before [N times] CHOICE; CHOICE      Earlier turns.
//   move ..., foe CHOICE                 The turn that is checked.
//   force FIELDS, also FIELDS            A ForcedDraw; more of its Step.
//
// The target must lose what a plain formula in row.cc gives for:
//   start N, A N, D N                    By default the listed power and the
//                                        raw stats for the move's category.
//   power, attack, defense, final M...   The links of each chain.
//   early M...                           Spread, Parental Bond and weather.
//   critical, roll N, same-type M, type N, burned, protected
//
// Or, in place of the formula:
//   lost N, nothing                      What the target loses.
//   odds N                               One hit in N is critical; 0 for none.
//   speed N                              The user's turn-order key.
//   expect FIELDS                        Of the Step.

#ifndef POKEROUND_TESTS_DAMAGE_ROW_H_
#define POKEROUND_TESTS_DAMAGE_ROW_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace pokeround::rows {

// The rows that the lists in `line` stand for; none if their lengths differ.
std::vector<std::string> ExpandRow(std::string_view line);

absl::Status PlayRow(std::string_view row);

}  // namespace pokeround::rows

#endif  // POKEROUND_TESTS_DAMAGE_ROW_H_
