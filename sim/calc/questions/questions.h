// The calculator behind the messages of proto/question.proto: a player's words
// in, and results out. An error begins with the part that is at fault.

#ifndef POKEROUND_SIM_CALC_QUESTIONS_QUESTIONS_H_
#define POKEROUND_SIM_CALC_QUESTIONS_QUESTIONS_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "sim/calc/budget.h"

namespace pokeround::v1 {
class DamageAnswer;
class DamageQuestion;
class DexQuestion;
class DexResult;
class FieldQuestion;
class Pokemon;
class SpeedQuestion;
class SpeedResult;
class SpreadQuestion;
class SpreadResult;
class TiersResult;
class VersusResult;
}  // namespace pokeround::v1

namespace pokeround::calc {

absl::StatusOr<v1::DamageAnswer> Ask(const v1::DamageQuestion& question,
                                     const Progress& progress = {});
absl::StatusOr<v1::SpeedResult> Ask(const v1::SpeedQuestion& question);
absl::StatusOr<v1::SpreadResult> Ask(const v1::SpreadQuestion& question,
                                     const Progress& progress = {});
absl::StatusOr<v1::DexResult> Ask(const v1::DexQuestion& question);

// `progress` gets the share of the pairs that are done.
absl::StatusOr<v1::VersusResult> AskVersus(const v1::FieldQuestion& question,
                                           const Progress& progress = {});
absl::StatusOr<v1::TiersResult> AskTiers(const v1::FieldQuestion& question);

// One Pokémon of a state, from its paste or from words about itself alone.
absl::StatusOr<v1::Pokemon> ReadPokemon(std::string_view format,
                                        std::string_view text);

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_QUESTIONS_QUESTIONS_H_
