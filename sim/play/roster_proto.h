// Knowledge that is written by hand. See docs/agents.md.

#ifndef POKEROUND_SIM_PLAY_ROSTER_PROTO_H_
#define POKEROUND_SIM_PLAY_ROSTER_PROTO_H_

#include "absl/status/statusor.h"
#include "sim/play/battle.h"

namespace pokeround {
namespace v1 {
class Roster;
}  // namespace v1

// `battle`, in which the foe of `side` knows just `roster` and what the
// position shows. The facts are written into the position too. An error begins
// with a field's path.
absl::StatusOr<Battle> WithRoster(const Battle& battle, int side,
                                  const v1::Roster& roster);

}  // namespace pokeround

#endif  // POKEROUND_SIM_PLAY_ROSTER_PROTO_H_
