// Matches between searches, and self-play for train.py. See
// docs/evaluation.md.

#include <iostream>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "tools/train/contest.h"
#include "util/status_macros.h"

namespace pokeround::train {
namespace {

constexpr char kUsage[] = R"(usage:
  arena match ENTRANT ENTRANT BATTLES SEED THREADS VENUE...
  arena self-play ENTRANT PATH BATTLES SEED THREADS VENUE...
  arena layout)";

absl::Status Run(const std::vector<std::string>& words) {
  if (words == std::vector<std::string>{"layout"}) {
    std::cout << RecordLayout() << "\n";
    return absl::OkStatus();
  }
  Contest contest;
  if (words.size() < 7 || (words[0] != "match" && words[0] != "self-play") ||
      !absl::SimpleAtoi(words[3], &contest.battles) || contest.battles < 1 ||
      !absl::SimpleAtoi(words[4], &contest.seed) ||
      !absl::SimpleAtoi(words[5], &contest.threads)) {
    return absl::InvalidArgumentError(kUsage);
  }
  const bool trains = words[0] == "self-play";
  for (const std::string& text : std::span(words).subspan(6)) {
    POKEROUND_ASSIGN_OR_RETURN(Venue venue, Venue::Read(text, trains));
    contest.venues.push_back(std::move(venue));
  }
  POKEROUND_ASSIGN_OR_RETURN(const Entrant first, Entrant::Read(words[1]));
  if (trains) return PlayItself(contest, first, words[2]);
  POKEROUND_ASSIGN_OR_RETURN(const Entrant second, Entrant::Read(words[2]));
  return PlayMatch(contest, first, second);
}

}  // namespace
}  // namespace pokeround::train

int main(int argc, char** argv) {
  const absl::Status status = pokeround::train::Run({argv + 1, argv + argc});
  if (status.ok()) return 0;
  std::cerr << "arena: " << status.message() << "\n";
  return 2;
}
