// Answers the referee: one JSON request a line in, one JSON reply a line out.

#include <iostream>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "tests/referee/jobs.h"
#include "tests/referee/json.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::referee {
namespace {

absl::StatusOr<std::string> Answer(std::string_view line) {
  POKEROUND_ASSIGN_OR_RETURN(const Json request, ParseJson(line));
  const std::string& job = request["job"].text;
  if (job == "ping") return "{}";
  if (job == "battle") return BattleJob(request);
  if (job == "odds") return OddsJob(request);
  if (job == "hit") return HitJob(request);
  if (job == "playouts") return PlayoutsJob(request);
  if (job == "resume") return ResumeJob(request);
  if (job == "beliefs") return BeliefsJob(request);
  if (job == "samples") return SamplesJob(request);
  if (job == "legal") return LegalJob(request);
  if (job == "time_legal") return TimeLegalJob(request);
  if (job == "deal") return DealJob(request);
  return absl::InvalidArgumentError("unknown job " + Quote(job));
}

void Serve() {
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line);) {
    const absl::StatusOr<std::string> reply = Answer(line);
    if (reply.ok()) {
      std::cout << *reply;
    } else {
      std::cout << "{\"error\":" << JsonString(reply.status().message()) << "}";
    }
    std::cout << std::endl;
  }
}

}  // namespace
}  // namespace pokeround::referee

int main() { pokeround::referee::Serve(); }
