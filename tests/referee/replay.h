// The battle that a request describes, and its steps under the referee's luck.

#ifndef POKEROUND_TESTS_REFEREE_REPLAY_H_
#define POKEROUND_TESTS_REFEREE_REPLAY_H_

#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/choice.h"
#include "sim/luck.h"
#include "tests/referee/json.h"

namespace pokeround::referee {

// From `rules`, `active`, `bring` and `sleep_clause`.
absl::StatusOr<Format> ReadFormat(const Json& request);
absl::StatusOr<Team> ReadPaste(const Format& format, const Json& paste);

struct Replay {
  // At team preview, from `rules`, `active`, `bring`, `sleep_clause`, `teams`.
  static absl::StatusOr<Replay> Start(const Json& request);
  // Likewise, and then after all of `steps`.
  static absl::StatusOr<Replay> AfterSteps(const Json& request);

  // Reads a list of two choices, of which a waiting side's is null.
  absl::StatusOr<Choices> ReadChoices(const Json& choices) const;
  // Plays one entry of `steps`.
  absl::Status Play(const Json& step);
  absl::Status Play(std::string_view p1, std::string_view p2, Luck luck);

  const Rules* rules;
  State state;
  std::array<bool, 2> says_no_ability = {};  // By side, for Snapshot.
};

}  // namespace pokeround::referee

#endif  // POKEROUND_TESTS_REFEREE_REPLAY_H_
