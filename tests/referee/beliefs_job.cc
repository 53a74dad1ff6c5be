#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/follow/beliefs.h"
#include "sim/follow/follower.h"
#include "tests/referee/jobs.h"
#include "tests/referee/replay.h"
#include "util/status_macros.h"

namespace pokeround::referee {

// Besides `weights`, the reply has `reasons`, for a person to read.
absl::StatusOr<std::string> BeliefsJob(const Json& request) {
  follow::FollowOptions options;
  POKEROUND_ASSIGN_OR_RETURN(const Format format, ReadFormat(request));
  options.format = format;
  POKEROUND_ASSIGN_OR_RETURN(options.teams[0],
                             ReadPaste(format, request["team"]));
  follow::Follower follower(options);
  for (const Json& line : request["lines"].items)
    POKEROUND_RETURN_IF_ERROR(follower.Feed(line.text));

  const auto priors =
      std::make_shared<follow::Priors>(StandardRules(format.rules));
  std::vector<std::vector<PokemonSet>> foes;
  for (const Json& pastes : request["candidates"].items) {
    foes.emplace_back();
    for (const Json& paste : pastes.items) {
      POKEROUND_ASSIGN_OR_RETURN(const Team alone, ReadPaste(format, paste));
      POKEROUND_RETURN_IF_ERROR(priors->Add(alone.members[0]));
      foes.back().push_back(alone.members[0]);
    }
  }
  POKEROUND_ASSIGN_OR_RETURN(const std::vector<follow::Belief> beliefs,
                             follow::Beliefs(priors).About(follower, 1));
  if (beliefs.size() != foes.size())
    return absl::InvalidArgumentError("candidates: one list for each foe");
  std::vector<std::string> weights, reasons;
  for (size_t foe = 0; foe < foes.size(); ++foe) {
    std::vector<double> shares;
    for (const PokemonSet& set : foes[foe]) {
      const auto entries = priors->Of(beliefs[foe].species);
      const auto entry =
          std::ranges::find(entries, set, &follow::Priors::Entry::set);
      if (entry == entries.end())
        return absl::InvalidArgumentError("candidates: of another species");
      const follow::Candidate& candidate =
          beliefs[foe].candidates[entry - entries.begin()];
      shares.push_back(candidate.probability / entry->weight);
      if (candidate.reason.empty()) continue;
      reasons.push_back(JsonString(
          absl::StrCat("foe ", foe + 1, ", candidate ", shares.size(),
                       ", turn ", candidate.turn, ": ", candidate.reason)));
    }
    weights.push_back(absl::StrCat("[", absl::StrJoin(shares, ","), "]"));
  }
  return absl::StrCat("{\"weights\":[", absl::StrJoin(weights, ","),
                      "],\"reasons\":[", absl::StrJoin(reasons, ","), "]}");
}

}  // namespace pokeround::referee
