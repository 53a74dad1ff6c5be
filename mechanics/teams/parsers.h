// One parser for each of Showdown's three ways to write a team.

#ifndef POKEROUND_MECHANICS_TEAMS_PARSERS_H_
#define POKEROUND_MECHANICS_TEAMS_PARSERS_H_

#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "mechanics/teams/draft.h"

namespace pokeround::internal {

// A line that is not blank, without the spaces around it.
struct Line {
  std::string place() const { return absl::StrCat("line ", number); }

  std::string_view text;
  int number = 0;
  bool after_gap = false;
};

absl::StatusOr<TeamDraft> ParseExport(std::span<const Line> lines,
                                      const TeamOptions& options);

// The fields of a packed set are separated by this many bars.
inline constexpr int kBarsPerSet = 11;
absl::StatusOr<TeamDraft> ParsePacked(const Line& line);

absl::StatusOr<TeamDraft> ParseJson(std::string_view text);

// By whichever of them fits the decoded text.
absl::StatusOr<TeamDraft> ParseTeam(std::string_view decoded,
                                    const TeamOptions& options);

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_TEAMS_PARSERS_H_
