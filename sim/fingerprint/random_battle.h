// Seeded battles between random teams, for the fingerprint and tests.

#ifndef POKEROUND_SIM_FINGERPRINT_RANDOM_BATTLE_H_
#define POKEROUND_SIM_FINGERPRINT_RANDOM_BATTLE_H_

#include <cstdint>
#include <span>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/event.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "mechanics/teams/team.h"
#include "sim/choice.h"
#include "sim/dice.h"

namespace pokeround::internal {

enum class Era : bool { kSinceGen7, kOlder };

// Singles and doubles of each game.
std::span<const Format> PlainFormats(Era era = Era::kSinceGen7);

// Six of any species of the game with any moves. Each ability and each item is
// about as likely as another, and holders can use their Mega Stones and
// Z-Crystals.
Team WideTeam(Game game, Dice& dice);

struct RandomBattle {
  // At team preview. The plain formats take turns by `number`; some battles
  // bring fewer than six, or add Sleep Clause or the research rules.
  static absl::StatusOr<RandomBattle> Start(uint64_t seed, uint64_t number,
                                            Era era = Era::kSinceGen7);

  bool over() const { return state.phase == Phase::kOver; }
  Choices PickChoices();
  // Plays one step with random choices.
  absl::Status Step(EventSink* sink = nullptr);

  Format format;
  const Rules* rules;
  State state;
  Dice dice;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_FINGERPRINT_RANDOM_BATTLE_H_
