// Saved battles, which play back identically.

#ifndef POKEROUND_SIM_SHOWDOWN_REPLAY_H_
#define POKEROUND_SIM_SHOWDOWN_REPLAY_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/showdown/match.h"

namespace pokeround::v1 {
class Replay;  // In proto/replay.pb.h.
}  // namespace pokeround::v1

namespace pokeround::showdown {

// The battle so far.
v1::Replay ToReplay(const Match& match);

// The battle after the last step, from where it can go on. An error names the
// field or the step; one that plays out otherwise than it did is an error too.
absl::StatusOr<Match> PlayReplay(const v1::Replay& replay,
                                 const RulesFor& rules_for = StandardRulesFor);

// The same as bytes. It writes the binary form, and reads text and JSON too.
std::string ReplayBytes(const Match& match);
absl::StatusOr<Match> PlayReplayBytes(
    std::string_view bytes, const RulesFor& rules_for = StandardRulesFor);

// The same as a file, which is written whole or not at all. Its extension gives
// the encoding, as for WriteMessageFile. Errors begin with the path.
absl::Status WriteReplayFile(const std::string& path, const Match& match);
absl::StatusOr<Match> PlayReplayFile(
    const std::string& path, const RulesFor& rules_for = StandardRulesFor);

}  // namespace pokeround::showdown

#endif  // POKEROUND_SIM_SHOWDOWN_REPLAY_H_
