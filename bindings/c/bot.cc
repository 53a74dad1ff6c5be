// The functions of pokeround.h for the review and the bot.

#include "sim/bot/bot.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bindings/c/boundary.h"
#include "sim/bot/review.h"
#include "sim/bot/turn_odds.h"
#include "util/status_macros.h"

using namespace pokeround;
using c::Guard;

struct pokeround_bot {
  Bot bot;
};

namespace {

// For the beliefs, a search's tree and the odds of a turn.
constexpr size_t kRoom = size_t{64} << 20;

absl::StatusOr<SolveOptions> BudgetIn(const pokeround_search& search) {
  if (search.playouts < 0 || !(search.seconds >= 0) ||
      (search.playouts == 0 && search.seconds == 0)) {
    return absl::InvalidArgumentError(
        "search: expected play-outs or seconds above 0, and neither below");
  }
  return SolveOptions{.playouts = search.playouts,
                      .seconds = search.seconds,
                      .seed = search.seed};
}

}  // namespace

pokeround_code pokeround_follower_review(pokeround_follower* follower,
                                         const pokeround_search* search,
                                         pokeround_progress* progress,
                                         void* context, pokeround_bytes* json,
                                         pokeround_error* error) {
  return Guard(
      {POKEROUND_NEEDED(follower), POKEROUND_NEEDED(search),
       POKEROUND_NEEDED(json)},
      error, [&]() -> absl::Status {
        POKEROUND_ASSIGN_OR_RETURN(SolveOptions options, BudgetIn(*search));
        options.progress = c::ProgressIn(progress, context);
        c::RequireRoom(kRoom);
        POKEROUND_ASSIGN_OR_RETURN(
            const Review review,
            ReviewBattle(follower->follower, follower->priors, options));
        for (const std::string& warning : review.warnings)
          follower->warnings.push_back(warning);
        *json = c::BytesOut(ReviewJson(review));
        return absl::OkStatus();
      });
}

pokeround_code pokeround_follower_turn_odds(const pokeround_follower* follower,
                                            int turn, uint64_t seed,
                                            pokeround_bytes* json,
                                            pokeround_error* error) {
  return Guard(
      {POKEROUND_NEEDED(follower), POKEROUND_NEEDED(json)}, error,
      [&]() -> absl::Status {
        c::RequireRoom(kRoom);
        POKEROUND_ASSIGN_OR_RETURN(
            const TurnOdds odds,
            OddsOfTurn(follower->follower, follower->priors, turn, seed));
        *json = c::BytesOut(TurnOddsJson(odds));
        return absl::OkStatus();
      });
}

pokeround_code pokeround_bot_new(const pokeround_search* search,
                                 const pokeround_priors* priors,
                                 pokeround_bot** bot, pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(search), POKEROUND_NEEDED(bot)}, error,
               [&]() -> absl::Status {
                 BotOptions options;
                 POKEROUND_ASSIGN_OR_RETURN(options.search, BudgetIn(*search));
                 if (priors != nullptr) {
                   options.priors = [shared = priors->shared](const Format&) {
                     return std::shared_ptr<const follow::Priors>(shared);
                   };
                 }
                 *bot = new pokeround_bot{Bot(std::move(options))};
                 return absl::OkStatus();
               });
}

void pokeround_bot_free(pokeround_bot* bot) { delete bot; }

pokeround_code pokeround_bot_hear(pokeround_bot* bot, const void* data,
                                  size_t size, pokeround_bytes* choices,
                                  pokeround_error* error) {
  return c::GuardMessages({POKEROUND_NEEDED(bot), POKEROUND_NEEDED(choices)},
                          error, [&]() -> absl::Status {
                            POKEROUND_ASSIGN_OR_RETURN(
                                const std::string_view lines,
                                c::BytesIn(data, size));
                            c::RequireRoom(kRoom);
                            std::vector<std::string> answers;
                            for (Bot::Answer& answer : bot->bot.Hear(lines))
                              answers.push_back(std::move(answer.choice));
                            *choices = c::LinesOut(answers);
                            return absl::OkStatus();
                          });
}

pokeround_code pokeround_bot_take_warnings(pokeround_bot* bot,
                                           pokeround_bytes* warnings,
                                           pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(bot), POKEROUND_NEEDED(warnings)}, error, [&] {
    c::RequireRoom(0);
    *warnings = c::LinesOut(bot->bot.TakeWarnings());
    return absl::OkStatus();
  });
}
