#include "sim/bot/bot.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sim/choice_text.h"
#include "sim/follow/journal.h"
#include "sim/follow/json.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

// Showdown makes the first legal choice for it.
constexpr char kFallback[] = "default";
constexpr int kMostSearchesOfARequest = 3;
// The rest of the time is for the answer to get there.
constexpr double kShareToSearch = 0.96;

// As opposed to one that came at the wrong time.
bool RefusesTheChoice(std::string_view error) {
  constexpr std::string_view kUntimely[] = {"too late", "nothing to",
                                            "Can't do anything", "Can't undo",
                                            "Can't make choices"};
  return error.starts_with("[Invalid choice]") &&
         std::ranges::none_of(kUntimely, [&](std::string_view words) {
           return absl::StrContains(error, words);
         });
}

}  // namespace

absl::StatusOr<Strategy> SolveFollowed(Solver& solver,
                                       const follow::Follower& follower,
                                       follow::Beliefs& beliefs, int side,
                                       const SolveOptions& options,
                                       State& world) {
  bool is_first = true;
  return solver.Solve(
      [&](Dice& dice) {
        // Sets that each fit the log may not fit it together.
        constexpr int kTries = 8;
        absl::StatusOr<State> drawn = beliefs.SampleWorld(follower, dice);
        for (int i = 1; i < kTries && !drawn.ok(); ++i)
          drawn = beliefs.SampleWorld(follower, dice);
        if (drawn.ok() && std::exchange(is_first, false)) world = *drawn;
        return drawn;
      },
      side, options);
}

std::vector<Bot::Answer> Bot::Hear(std::string_view lines) {
  asked_at_ = Clock::now();
  std::vector<Answer> answers;
  for (const std::string_view line :
       absl::StrSplit(absl::StripSuffix(lines, "\n"), '\n'))
    HearLine(absl::StripAsciiWhitespace(line), answers);
  if (room_.asked &&
      (room_.lost || room_.follower.journal().AtRequestedSwitch()))
    answers.push_back(Choose());
  return answers;
}

void Bot::HearLine(std::string_view line, std::vector<Answer>& answers) {
  const follow::internal::Journal& journal = room_.follower.journal();
  std::string_view rest = line;
  const bool is_request = absl::ConsumePrefix(&rest, "|request|");
  if (is_request && room_.asked && journal.AtRequestedSwitch())
    answers.push_back(Choose());
  if (const absl::Status status = room_.follower.Feed(line); !status.ok()) {
    // A game that cannot be followed at all would say so at every line.
    if (!room_.lost || room_.follower.started())
      warnings_.emplace_back(status.message());
    room_.lost = true;
  }
  for (std::string& warning : room_.follower.TakeWarnings())
    warnings_.push_back(std::move(warning));
  if (line.starts_with("|win|") || line == "|tie" ||
      line.starts_with("|tie|")) {
    room_ = Room();
    return;
  }
  if (is_request) {
    HearRequest(rest);
  } else if (absl::ConsumePrefix(&rest, "|error|")) {
    HearError(rest);
  }
  // Some servers send a request ahead of the lines that lead up to it.
  if (room_.asked && !journal.holds_request() &&
      (journal.started() || room_.lost))
    answers.push_back(Choose());
}

void Bot::HearRequest(std::string_view text) {
  using follow::internal::At, follow::internal::IsTrue;
  if (text.empty() || text == "null") return;
  const auto json =
      follow::internal::ParseJson(text.substr(0, follow::kMaxLineBytes));
  room_.asked = !json.ok() || !IsTrue(At(*json, "wait"));
  room_.sent = false;
  if (json.ok() && IsTrue(At(*json, "update"))) return;
  room_.refusals = 0;
  room_.refused.clear();
}

void Bot::HearError(std::string_view text) {
  // After this kind a new request comes, which tells what was hidden.
  const bool unavailable = text.starts_with("[Unavailable choice]");
  if (!room_.sent || (!unavailable && !RefusesTheChoice(text))) return;
  room_.sent = false;
  if (room_.last) room_.refused.push_back(*room_.last);
  if (unavailable) return;
  warnings_.push_back(
      absl::StrCat("the choice was refused: ", Printable(text.substr(0, 200))));
  ++room_.refusals;
  room_.asked = room_.last.has_value();
}

Bot::Answer Bot::Choose() {
  room_.asked = false;
  room_.sent = true;
  absl::StatusOr<Answer> answer = Search();
  asked_at_ = Clock::now();
  if (answer.ok()) return *std::move(answer);
  warnings_.push_back(absl::StrCat("falling back on \"", kFallback,
                                   "\": ", answer.status().message()));
  room_.last.reset();
  return {kFallback};
}

void Bot::StudyFoe(int foe) {
  const follow::internal::Tracker& tracker = room_.follower.journal().tracker();
  const std::string& name = room_.follower.player_name(foe);
  if (std::exchange(foe_name_, name) != name) foe_ = {};
  const State& state = tracker.state();
  if (state.turn != room_.forecast.turn + 1) return;
  const Room::Forecast forecast = std::exchange(room_.forecast, {});
  foe_.Learn(forecast.answers, forecast.naivety,
             std::span(tracker.knowledge().last_turn())
                 .subspan(size_t{kMaxSlots} * foe, state.slots()),
             state.sides[foe].total_fainted != forecast.fallen);
}

absl::StatusOr<Bot::Answer> Bot::Search() {
  follow::Follower& follower = room_.follower;
  if (room_.refusals >= kMostSearchesOfARequest)
    return absl::FailedPreconditionError("its choices are refused");
  if (!follower.started() || !follower.player())
    return absl::FailedPreconditionError(
        "it cannot follow this battle as one player");
  const Format& format = follower.format();
  if (!room_.beliefs) {
    std::shared_ptr<const follow::Priors> priors;
    if (options_.priors) {
      POKEROUND_ASSIGN_OR_RETURN(priors, options_.priors(format));
    }
    room_.beliefs.emplace(follow::OrStandIns(std::move(priors), format));
  }
  const Rules& rules = StandardRules(format.rules);
  if (std::exchange(rules_, &rules) != &rules) solver_.emplace(rules);
  POKEROUND_RETURN_IF_ERROR(room_.beliefs->Update(follower));

  SolveOptions options = options_.search;
  options.seed = dice_.Below(1 << 30);
  options.excluded = room_.refused;
  if (options.seconds > 0) {
    const double spent =
        std::chrono::duration<double>(Clock::now() - asked_at_).count();
    options.seconds = std::max(kShareToSearch * options.seconds - spent,
                               options.seconds / 20);
  }
  const int side = *follower.player();
  StudyFoe(1 - side);
  options.naivety = options_.naivety.value_or(foe_.naivety());
  State world;
  POKEROUND_ASSIGN_OR_RETURN(
      const Strategy strategy,
      SolveFollowed(*solver_, follower, *room_.beliefs, side, options, world));
  if (world.phase == Phase::kMoves && !options_.naivety)
    room_.forecast = {world.turn, world.sides[1 - side].total_fainted,
                      options.naivety, strategy.answers};
  room_.last = strategy.Draw(dice_).choice;
  Answer answer = {ChoiceText(world, side, *room_.last), strategy.value,
                   options.naivety};
  // It only sharpens what the follower knows.
  follower.Chose(answer.choice).IgnoreError();
  return answer;
}

}  // namespace pokeround
