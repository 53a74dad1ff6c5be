#include <cstdint>
#include <ctime>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/legality/validate.h"
#include "mechanics/teams/reader.h"
#include "mechanics/teams/writer.h"
#include "sim/deal/dealer.h"
#include "tests/referee/jobs.h"
#include "util/status_macros.h"

namespace pokeround::referee {
namespace {

template <typename Work>
double CpuSeconds(Work work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

absl::StatusOr<NamedTeam> Read(const Format& format, const Json& paste) {
  return ReadTeam(DexOf(format.rules), paste.text,
                  {.default_level = format.level, .keep_battle_formes = true});
}

}  // namespace

absl::StatusOr<std::string> LegalJob(const Json& request) {
  POKEROUND_ASSIGN_OR_RETURN(const Format format,
                             FindFormat(request["format"].text));
  const absl::StatusOr<NamedTeam> team = Read(format, request["team"]);
  std::vector<std::string> problems;
  if (!team.ok()) problems.push_back(JsonString(team.status().message()));
  for (const TeamProblem& problem :
       team.ok() ? ValidateTeam(format, *team) : std::vector<TeamProblem>())
    problems.push_back(JsonString(problem.text));
  return absl::StrCat("{\"problems\":[", absl::StrJoin(problems, ","), "]}");
}

absl::StatusOr<std::string> TimeLegalJob(const Json& request) {
  POKEROUND_ASSIGN_OR_RETURN(const Format format,
                             FindFormat(request["format"].text));
  std::vector<NamedTeam> teams;
  for (const Json& paste : request["teams"].items) {
    POKEROUND_ASSIGN_OR_RETURN(teams.emplace_back(), Read(format, paste));
  }
  int refused = 0;
  const double seconds = CpuSeconds([&] {
    for (const NamedTeam& team : teams)
      refused += !ValidateTeam(format, team).empty();
  });
  return absl::StrCat("{\"refused\":", refused, ",\"seconds\":", seconds, "}");
}

absl::StatusOr<std::string> DealJob(const Json& request) {
  POKEROUND_ASSIGN_OR_RETURN(const Format format,
                             FindFormat(request["format"].text));
  POKEROUND_ASSIGN_OR_RETURN(const int count,
                             request.Integer("count", 1, 1'000'000));
  POKEROUND_ASSIGN_OR_RETURN(const uint64_t seed,
                             request.Integer("seed", 0, INT32_MAX));
  POKEROUND_ASSIGN_OR_RETURN(const Dealer dealer, Dealer::Of(format));
  std::vector<Team> teams(count);
  Dice dice(seed);
  const double seconds = CpuSeconds([&] {
    for (Team& team : teams) team = dealer.Deal(dice);
  });
  const auto pack = [&](std::string* out, const Team& team) {
    *out += JsonString(PackTeam(DexOf(format.rules), {team}));
  };
  return absl::StrCat("{\"seconds\":", seconds, ",\"teams\":[",
                      absl::StrJoin(teams, ",", pack), "]}");
}

}  // namespace pokeround::referee
