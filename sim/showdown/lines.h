// The lines of a log, and what each viewer gets of them.

#ifndef POKEROUND_SIM_SHOWDOWN_LINES_H_
#define POKEROUND_SIM_SHOWDOWN_LINES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace pokeround::showdown {

enum class Viewer : uint8_t {
  kP1,
  kP2,
  kSpectator,
  kOmniscient,  // Exact HP for both sides.
  kSplit,       // Both forms of a line, after "|split|p1" or "|split|p2".
};

// By "p1", "p2", "spectator", "omniscient" or "split".
absl::StatusOr<Viewer> FindViewer(std::string_view name);

namespace internal {

// Lines are given without their first "|".
class Lines {
 public:
  size_t size() const { return lines_.size(); }
  std::string Text(Viewer viewer, size_t first) const;

  void Add(std::string_view line);
  void AddSplit(int side, std::string_view secret, std::string_view shared);

  // A move's line is amended as the move goes on.
  void AddMove(std::string_view kind, std::string_view user,
               std::string_view move, std::string_view target);
  void Retarget(std::string_view target);
  void Tag(std::string_view tag);
  // There is nothing to animate.
  void Still();
  bool MoveIsStill() const { return !move_ || move_->target_size == 0; }
  // No line so far changes any more.
  void Seal() { move_.reset(); }

 private:
  struct Line {
    std::string text;
    std::string secret;  // What `side` gets in its place, unless it is empty.
    int side = 0;
  };
  struct OpenMove {
    size_t line, target_at, target_size;
  };

  std::vector<Line> lines_;
  std::optional<OpenMove> move_;
};

}  // namespace internal
}  // namespace pokeround::showdown

#endif  // POKEROUND_SIM_SHOWDOWN_LINES_H_
