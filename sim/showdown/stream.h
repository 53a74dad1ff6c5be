// The text protocol of `pokemon-showdown simulate-battle`, for one battle. It
// does no I/O. docs/protocol.md is the manual.

#ifndef POKEROUND_SIM_SHOWDOWN_STREAM_H_
#define POKEROUND_SIM_SHOWDOWN_STREAM_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "sim/showdown/match.h"
#include "sim/showdown/setup.h"

namespace pokeround::showdown {

inline constexpr size_t kMaxLineBytes = size_t{64} << 10;

struct StreamOptions {
  uint64_t seed = 0;  // For a ">start" that gives none.
  // Registered ones, as the end of a format's name: "@@@buffs".
  std::string plugins = {};
  RulesFor rules_for = StandardRulesFor;
  // With one, the only messages are the log as it sees it, without "update".
  std::optional<Viewer> log_for = {};
};

class Stream {
 public:
  explicit Stream(StreamOptions options = {}) : options_(std::move(options)) {}

  // Takes any piece of the input, and runs the lines that it completes. A line
  // that is refused changes nothing, and the first such is the error. A bad
  // choice is no error here: its player gets a message.
  absl::Status Write(std::string_view text);

  // The output since the last call. Each message is some lines, of which the
  // first is "update", "sideupdate", "requesteddata" or "end" and the last has
  // no "\n".
  std::vector<std::string> TakeMessages() {
    return std::exchange(messages_, {});
  }
  // What reading the teams has skipped or changed since the last call.
  std::vector<std::string> TakeWarnings() {
    return std::exchange(warnings_, {});
  }

  // Null until both players have joined.
  const Match* match() const { return match_ ? &*match_ : nullptr; }

 private:
  absl::Status Run(std::string_view line);
  absl::Status Start(std::string_view json);
  absl::Status Join(int side, std::string_view json);
  absl::Status Direct(std::string_view command, std::string_view rest);
  absl::Status Rejoin(int side, const Player& player);
  absl::Status Decree(Match& match, std::string_view command,
                      std::string_view rest);
  absl::Status Tell(const Match& match, std::string_view command,
                    std::string_view rest);
  void Choose(Match& match, int side, std::string_view text);
  void Send(std::string_view kind, std::string_view text);
  void SendTo(int side, std::string_view line);
  bool SendLog(const Match& match);
  void SendRequests(const Match& match);

  Viewer viewer() const { return options_.log_for.value_or(Viewer::kSplit); }

  StreamOptions options_;
  const Rules* rules_ = nullptr;  // Null before ">start".
  Setup setup_;
  std::array<bool, 2> joined_ = {};
  std::optional<Match> match_;
  size_t sent_lines_ = 0;

  std::string line_;
  int64_t line_number_ = 1;
  bool overlong_ = false;
  std::vector<std::string> messages_, warnings_;
};

}  // namespace pokeround::showdown

#endif  // POKEROUND_SIM_SHOWDOWN_STREAM_H_
