// A battle's log in the forms that people save.

#ifndef POKEROUND_SIM_FOLLOW_SAVED_LOG_H_
#define POKEROUND_SIM_FOLLOW_SAVED_LOG_H_

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim/follow/follower.h"

namespace pokeround::follow {

inline constexpr size_t kMaxLogBytes = size_t{16} << 20;

struct SavedLog {
  std::string lines;
  // A server's file has both teams, as JSON that ReadTeam takes.
  std::array<std::string, 2> teams;
};

// Plain lines, a replay's JSON or HTML, or a server's JSON, in any common
// encoding.
absl::StatusOr<SavedLog> ReadSavedLog(std::string_view bytes);

// Whether it looks like one of those, and not like a state.
bool IsSavedLog(std::string_view bytes);

// Follows all of it. The file's teams count as known as far as the viewer of
// `options` may know them, and a last line that was cut off is skipped with a
// warning.
absl::StatusOr<Follower> FollowSavedLog(const SavedLog& log,
                                        FollowOptions options = {});

}  // namespace pokeround::follow

#endif  // POKEROUND_SIM_FOLLOW_SAVED_LOG_H_
