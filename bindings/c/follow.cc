// The functions of pokeround.h for a battle that is played elsewhere.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "bindings/c/boundary.h"
#include "sim/follow/report.h"
#include "sim/follow/saved_log.h"
#include "util/status_macros.h"

using namespace pokeround;
using c::CheckRange;
using c::Guard;

namespace {

static_assert(static_cast<int>(showdown::Viewer::kSpectator) ==
                  POKEROUND_SPECTATOR &&
              static_cast<int>(showdown::Viewer::kOmniscient) ==
                  POKEROUND_OMNISCIENT);

// Enough for the tables of names, and for one line or sheet.
constexpr size_t kRoom = size_t{16} << 20;

absl::StatusOr<follow::FollowOptions> OptionsIn(
    const pokeround_following* how) {
  follow::FollowOptions options;
  if (how == nullptr) return options;
  POKEROUND_RETURN_IF_ERROR(
      CheckRange("viewer", how->viewer, 0,
                 how->team != nullptr ? 1 : POKEROUND_OMNISCIENT));
  POKEROUND_RETURN_IF_ERROR(
      CheckRange("last_turn", how->last_turn, 0, kTurnLimit));
  options.viewer = static_cast<showdown::Viewer>(how->viewer);
  options.last_turn = how->last_turn;
  if (how->team != nullptr) options.teams[how->viewer] = how->team->named.team;
  return options;
}

std::shared_ptr<const follow::Priors> PriorsIn(const pokeround_following* how) {
  return how != nullptr && how->priors != nullptr ? how->priors->shared
                                                  : nullptr;
}

absl::StatusOr<follow::SavedLog> SavedLogIn(const void* data, size_t size) {
  POKEROUND_ASSIGN_OR_RETURN(const std::string_view bytes,
                             c::BytesIn(data, size));
  if (size <= follow::kMaxLogBytes) c::RequireRoom(kRoom + 20 * size);
  return follow::ReadSavedLog(bytes);
}

}  // namespace

pokeround_code pokeround_priors_new(const pokeround_format* format,
                                    pokeround_priors** priors,
                                    pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(format), POKEROUND_NEEDED(priors)}, error,
               [&] {
                 *priors = new pokeround_priors{
                     std::make_shared<follow::Priors>(*format->rules)};
                 return absl::OkStatus();
               });
}

pokeround_code pokeround_priors_add(pokeround_priors* priors, const void* data,
                                    size_t size, double weight,
                                    pokeround_bytes* warnings,
                                    pokeround_error* error) {
  return c::GuardMessages(
      {POKEROUND_NEEDED(priors)}, error, [&]() -> absl::Status {
        POKEROUND_ASSIGN_OR_RETURN(const std::string_view bytes,
                                   c::BytesIn(data, size));
        if (size <= internal::kMaxUsageBytes) c::RequireRoom(kRoom + 4 * size);
        POKEROUND_ASSIGN_OR_RETURN(
            const auto notes,
            follow::Unshared(priors->shared).AddFile(bytes, weight));
        if (warnings != nullptr) *warnings = c::LinesOut(notes);
        return absl::OkStatus();
      });
}

void pokeround_priors_free(pokeround_priors* priors) { delete priors; }

pokeround_code pokeround_follower_new(const pokeround_following* how,
                                      pokeround_follower** follower,
                                      pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(follower)}, error, [&]() -> absl::Status {
    POKEROUND_ASSIGN_OR_RETURN(const follow::FollowOptions options,
                               OptionsIn(how));
    *follower =
        new pokeround_follower{follow::Follower(options), PriorsIn(how)};
    return absl::OkStatus();
  });
}

pokeround_code pokeround_follower_open(const pokeround_following* how,
                                       const void* data, size_t size,
                                       pokeround_follower** follower,
                                       pokeround_error* error) {
  return c::GuardMessages(
      {POKEROUND_NEEDED(follower)}, error, [&]() -> absl::Status {
        POKEROUND_ASSIGN_OR_RETURN(const follow::FollowOptions options,
                                   OptionsIn(how));
        POKEROUND_ASSIGN_OR_RETURN(const follow::SavedLog log,
                                   SavedLogIn(data, size));
        POKEROUND_ASSIGN_OR_RETURN(const follow::Follower read,
                                   FollowSavedLog(log, options));
        *follower = new pokeround_follower{read, PriorsIn(how)};
        return absl::OkStatus();
      });
}

void pokeround_follower_free(pokeround_follower* follower) { delete follower; }

pokeround_code pokeround_follower_feed(pokeround_follower* follower,
                                       const void* data, size_t size,
                                       pokeround_error* error) {
  return c::GuardMessages(
      {POKEROUND_NEEDED(follower)}, error, [&]() -> absl::Status {
        POKEROUND_ASSIGN_OR_RETURN(const std::string_view lines,
                                   c::BytesIn(data, size));
        c::RequireRoom(kRoom);
        return follower->follower.Feed(lines);
      });
}

pokeround_code pokeround_follower_chose(pokeround_follower* follower,
                                        const char* choice,
                                        pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(follower), POKEROUND_NEEDED(choice)}, error,
               [&]() -> absl::Status {
                 POKEROUND_ASSIGN_OR_RETURN(const std::string_view words,
                                            c::WordsIn("choice", choice));
                 return follower->follower.Chose(words);
               });
}

pokeround_code pokeround_follower_take_warnings(pokeround_follower* follower,
                                                pokeround_bytes* warnings,
                                                pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(follower), POKEROUND_NEEDED(warnings)}, error,
               [&] {
                 c::RequireRoom(0);
                 for (std::string& own : follower->follower.TakeWarnings())
                   follower->warnings.push_back(std::move(own));
                 *warnings = c::LinesOut(follower->warnings);
                 follower->warnings.clear();
                 return absl::OkStatus();
               });
}

pokeround_code pokeround_follower_view(const pokeround_follower* follower,
                                       int side, pokeround_view** view,
                                       pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(follower), POKEROUND_NEEDED(view)}, error,
               [&]() -> absl::Status {
                 POKEROUND_RETURN_IF_ERROR(CheckRange("side", side, 0, 1));
                 POKEROUND_ASSIGN_OR_RETURN(const PlayerView seen,
                                            follower->follower.ViewFor(side));
                 *view = new pokeround_view{seen};
                 return absl::OkStatus();
               });
}

pokeround_code pokeround_follower_report(pokeround_follower* follower,
                                         pokeround_encoding encoding,
                                         pokeround_bytes* report,
                                         pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(follower), POKEROUND_NEEDED(report)}, error,
               [&]() -> absl::Status {
                 POKEROUND_RETURN_IF_ERROR(CheckRange(
                     "encoding", encoding, POKEROUND_TEXT, POKEROUND_JSON));
                 c::RequireRoom(kRoom);
                 POKEROUND_ASSIGN_OR_RETURN(
                     const follow::Reports reports,
                     ReportsOn(follower->follower, &follower->beliefs));
                 *report =
                     c::BytesOut(encoding == POKEROUND_TEXT
                                     ? BoardText(follower->follower, reports)
                                     : BoardJson(follower->follower, reports));
                 return absl::OkStatus();
               });
}

pokeround_code pokeround_follower_sample(pokeround_follower* follower,
                                         uint64_t seed,
                                         pokeround_battle** world,
                                         pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(follower), POKEROUND_NEEDED(world)}, error,
               [&]() -> absl::Status {
                 c::RequireRoom(kRoom);
                 POKEROUND_ASSIGN_OR_RETURN(
                     const Battle sampled,
                     follower->beliefs.SampleBattle(follower->follower, seed));
                 *world = new pokeround_battle{sampled, Dice(seed)};
                 return absl::OkStatus();
               });
}

pokeround_code pokeround_saved_log_lines(const void* data, size_t size,
                                         pokeround_bytes* lines,
                                         pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(lines)}, error, [&]() -> absl::Status {
    POKEROUND_ASSIGN_OR_RETURN(const follow::SavedLog log,
                               SavedLogIn(data, size));
    *lines = c::BytesOut(log.lines);
    return absl::OkStatus();
  });
}
