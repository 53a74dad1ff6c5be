#include "sim/bot/review.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sim/bot/moments.h"
#include "sim/follow/journal.h"
#include "sim/search/result.h"
#include "util/status_macros.h"
#include "util/threads.h"

namespace pokeround {
namespace {

using follow::LoggedDecision;
using internal::ForSide;
using internal::IsWhole;
using internal::kWorlds;
using internal::Moment;

// A smaller cost is within the search's own error.
constexpr double kLeastCost = 0.02;

// What the searches of one moment's worlds have found.
class Verdict {
 public:
  absl::Status Add(Solver& solver, const Rules& rules, const State& world,
                   const Moment& moment, SolveOptions options) {
    const int first = MustChoose(world, 0) ? 0 : 1;
    const auto list = [&](const Strategy& found, int side) -> auto& {
      return side == first ? found.choices : found.answers;
    };
    POKEROUND_ASSIGN_OR_RETURN(
        const internal::Played played,
        internal::PlayedAt(moment, solver, rules, world, options.seed));
    const auto& [made, words, shown] = played;
    for (int side = 0; side < 2; ++side) {
      if (sides_[side].made.empty() || words[side] != internal::kNotShown)
        sides_[side].made = words[side];
    }
    if (shown) options.examined = made;
    POKEROUND_ASSIGN_OR_RETURN(const Strategy found,
                               solver.Solve(world, first, options));
    ++worlds_;
    chance_ += ForSide(first, found.value);
    if (!shown) return absl::OkStatus();
    ++examined_;
    play_ +=
        ForSide(first, *found.examined_value) - ForSide(first, found.value);
    for (int side = 0; side < 2; ++side) {
      if (MustChoose(world, side) && IsWhole(*moment.rows[side]))
        Compare(list(found, side), made[side], sides_[side]);
    }
    return absl::OkStatus();
  }

  bool empty() const { return worlds_ == 0; }

  void Write(ReviewedDecision& out) const {
    out.chance = chance_ / worlds_;
    out.play = examined_ == 0 ? 0 : play_ / examined_;
    for (int side = 0; side < 2; ++side) {
      ReviewedDecision::Play& play = out.plays[side];
      play.made = sides_[side].made;
      for (const auto& [words, gain] : sides_[side].gains) {
        // It must be there whatever the sets are, and be played for some.
        const double cost = gain.sum / gain.worlds;
        if (gain.worlds >= examined_ && gain.played &&
            cost > std::max(play.cost, kLeastCost)) {
          play.cost = cost;
          play.better = words;
        }
      }
    }
  }

 private:
  struct Gain {
    double sum = 0;
    int worlds = 0;
    bool played = false;
  };
  struct Account {
    std::string made;
    std::map<std::string, Gain> gains;  // Over the choice that was made.
  };

  static void Compare(const std::vector<RatedChoice>& rated, const Choice& made,
                      Account& account) {
    constexpr double kLeastProbability = 0.1;
    const auto own = std::ranges::find(rated, made, &RatedChoice::choice);
    if (own == rated.end()) return;
    for (const RatedChoice& other : rated) {
      if (other.words == own->words) continue;
      Gain& gain = account.gains[other.words];
      gain.sum += other.win_rate - own->win_rate;
      ++gain.worlds;
      gain.played |= other.probability >= kLeastProbability;
    }
  }

  int worlds_ = 0, examined_ = 0;
  double chance_ = 0, play_ = 0;
  std::array<Account, 2> sides_;
};

void TellLuck(const follow::Follower& follower, Review& review) {
  const ReviewedDecision& last = review.decisions.back();
  review.last_chance = last.chance + last.play;
  const auto& [p1, p2] = follower.journal().tracker().state().sides;
  if (review.winner == Winner::kTie) {
    review.last_chance = 0.5;
  } else if (review.winner != Winner::kNone &&
             std::min(p1.standing, p2.standing) == 0) {
    review.last_chance = review.winner == Winner::kP1;
  }
  double next = review.last_chance;
  for (size_t i = review.decisions.size(); i-- > 0;) {
    ReviewedDecision& decision = review.decisions[i];
    decision.luck = next - decision.chance - decision.play;
    // A replacement has no dice to speak of, so what is left is the search's
    // second thought about it.
    if (decision.replacement) decision.play += std::exchange(decision.luck, 0);
    next = decision.chance;
  }
}

}  // namespace

absl::StatusOr<Review> ReviewBattle(
    const follow::Follower& follower,
    std::shared_ptr<const follow::Priors> priors, const SolveOptions& options) {
  if (!follower.started())
    return absl::FailedPreconditionError(
        "the log ends before the battle begins");
  const Rules& rules = StandardRules(follower.format().rules);
  std::vector<size_t> events;
  const std::vector<LoggedDecision> rows =
      follow::internal::DecisionsIn(follower, events);
  const std::vector<Moment> moments = internal::MomentsOf(rows, events);
  if (moments.empty())
    return absl::FailedPreconditionError(
        "the log ends before the first turn's choices");
  events.clear();
  for (const Moment& moment : moments) events.push_back(moment.event);

  const int worlds = options.worlds > 0 ? options.worlds : kWorlds;
  SolveOptions each = {.playouts = (options.playouts + worlds - 1) / worlds,
                       .seconds = options.seconds / worlds};
  follow::Beliefs beliefs(
      follow::OrStandIns(std::move(priors), follower.format()));
  std::vector<Solver> solvers;
  for (int i = ThreadCount(options.threads, std::ssize(moments)); i > 0; --i)
    solvers.emplace_back(rules);
  std::vector<Verdict> verdicts(moments.size());
  std::vector<absl::Status> faults(moments.size());
  std::atomic<bool> stopped = false;
  for (int world = 0; world < worlds; ++world) {
    Dice dice(options.seed, world);
    POKEROUND_ASSIGN_OR_RETURN(const auto states,
                               beliefs.SampleHindsight(follower, events, dice));
    each.seed = dice.Below(1 << 30);
    std::atomic<size_t> next = 0;
    OnThreads(static_cast<int>(solvers.size()), [&](int number) {
      for (size_t i; !stopped && (i = next++) < moments.size();) {
        faults[i] = states[i].ok()
                        ? verdicts[i].Add(solvers[number], rules, *states[i],
                                          moments[i], each)
                        : states[i].status();
        const double share = (world + static_cast<double>(i + 1) /
                                          static_cast<double>(moments.size())) /
                             worlds;
        if (number == 0 && options.progress && !options.progress(share))
          stopped = true;
      }
    });
    if (stopped) return absl::CancelledError("the review was stopped");
  }

  Review review = {std::string(follower.format().name),
                   {follower.player_name(0), follower.player_name(1)},
                   follower.winner()};
  for (size_t i = 0; i < moments.size(); ++i) {
    if (verdicts[i].empty()) {
      review.warnings.push_back(
          absl::StrCat("a decision of turn ", moments[i].turn(),
                       " is left out: ", faults[i].message()));
      continue;
    }
    verdicts[i].Write(review.decisions.emplace_back(
        ReviewedDecision{moments[i].turn(), moments[i].replacement()}));
  }
  if (review.decisions.empty()) return faults[0];
  TellLuck(follower, review);
  return review;
}

}  // namespace pokeround
