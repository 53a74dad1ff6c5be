#include "sim/rollout/rollout.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <system_error>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "sim/battle.h"
#include "sim/deal/dealer.h"
#include "sim/dice.h"
#include "sim/genders.h"
#include "sim/start.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

// Battles that a thread claims at once: about a millisecond of random play.
int64_t BatchFor(const RolloutOptions& options) {
  return options.policy ? 1 : 32;
}

using Start = absl::FunctionRef<State(Dice&)>;

void PlayBy(const Policy& policy, const Rules& rules, State& state,
            Dice& dice) {
  OptionTable options;
  ListAllOptions(rules, state, options);
  while (state.phase != Phase::kOver) {
    Choices choices;
    for (int side = 0; side < 2; ++side) {
      if (MustChoose(state, side))
        choices[side] = policy({rules, state, options}, side, dice);
    }
    AdvanceUnchecked(rules, state, choices, dice, nullptr, &options);
  }
}

void PlayOne(const Rules& rules, Start start, const Policy& policy, Dice dice,
             Tally& tally) {
  State state = start(dice);
  const int first_turn = std::max<int>(state.turn, 1);
  policy ? PlayBy(policy, rules, state, dice) : PlayOut(rules, state, dice);
  tally.turns += state.turn - first_turn + 1;
  if (state.winner == Winner::kP1) {
    ++tally.wins[0];
  } else if (state.winner == Winner::kP2) {
    ++tally.wins[1];
  } else {
    ++tally.ties;
  }
}

absl::StatusOr<Tally> PlayAll(const Rules& rules, Start start,
                              const RolloutOptions& options) {
  if (options.battles < 0 || options.threads < 0)
    return absl::InvalidArgumentError("battles and threads cannot be negative");
  std::atomic<int64_t> next = 0;
  std::atomic<int64_t> ended = 0;
  const int64_t batch = BatchFor(options);
  const auto work = [&](Tally& result, bool reports) {
    Tally tally;  // Local, so that no two threads write to one cache line.
    for (int64_t first; (first = next.fetch_add(batch)) < options.battles;) {
      const int64_t count = std::min(batch, options.battles - first);
      for (int64_t i = first; i < first + count; ++i)
        PlayOne(rules, start, options.policy, Dice(options.seed, i), tally);
      ended += count;
      if (reports && !options.progress(ended)) next = options.battles;
    }
    result = tally;
  };

  std::vector<Tally> tallies(ThreadsFor(options));
  std::vector<std::thread> threads;
  try {
    for (size_t i = 1; i < tallies.size(); ++i)
      threads.emplace_back([&, i] { work(tallies[i], /*reports=*/false); });
  } catch (const std::system_error&) {
    // The system grants no more threads. Fewer give the same result.
  }
  work(tallies[0], options.progress != nullptr);
  for (std::thread& thread : threads) thread.join();

  Tally sum;
  for (const Tally& tally : tallies) {
    sum.wins[0] += tally.wins[0];
    sum.wins[1] += tally.wins[1];
    sum.ties += tally.ties;
    sum.turns += tally.turns;
  }
  return sum;
}

}  // namespace

absl::StatusOr<Tally> RollOut(const Rules& rules, const State& start,
                              const RolloutOptions& options) {
  if (start.phase == Phase::kOver)
    return absl::FailedPreconditionError("the battle is over");
  return PlayAll(rules, [&](Dice&) { return start; }, options);
}

absl::StatusOr<Tally> RollOut(const Rules& rules, const Format& format,
                              const Team& p1, const Team& p2,
                              const RolloutOptions& options) {
  Dice unused;
  POKEROUND_ASSIGN_OR_RETURN(const State start,
                             StartBattle(rules, format, p1, p2, unused));
  if (format.team_preview) {
    const uint8_t blank[] = {internal::BlankGenders(p1),
                             internal::BlankGenders(p2)};
    return PlayAll(
        rules,
        [&](Dice& dice) {
          State state = start;
          const internal::GenderDraw genders(dice);
          for (int side = 0; side < 2; ++side)
            genders.Fill(side, blank[side], state);
          return state;
        },
        options);
  }
  // The leads' entry effects may draw. Whether the teams are refused does not
  // depend on the dice.
  return PlayAll(
      rules,
      [&](Dice& dice) { return *StartBattle(rules, format, p1, p2, dice); },
      options);
}

absl::StatusOr<Tally> RollOutDealing(const Format& format, const Team* p1,
                                     const Team* p2,
                                     const RolloutOptions& options) {
  const Rules& rules = StandardRules(format.rules);
  if (p1 != nullptr && p2 != nullptr)
    return RollOut(rules, format, *p1, *p2, options);
  POKEROUND_ASSIGN_OR_RETURN(const Dealer dealer, Dealer::Of(format));
  const auto start = [&](Dice& dice) {
    const Team first = p1 != nullptr ? *p1 : dealer.Deal(dice);
    return StartBattle(rules, format, first,
                       p2 != nullptr ? *p2 : dealer.Deal(dice), dice);
  };
  Dice unused;
  POKEROUND_RETURN_IF_ERROR(start(unused).status());
  return PlayAll(rules, [&](Dice& dice) { return *start(dice); }, options);
}

int ThreadsFor(const RolloutOptions& options) {
  const int64_t wanted = options.threads > 0
                             ? int64_t{options.threads}
                             : int64_t{std::thread::hardware_concurrency()};
  const int64_t batches = (options.battles - 1) / BatchFor(options) + 1;
  return static_cast<int>(std::max<int64_t>(1, std::min(wanted, batches)));
}

Interval ConfidenceInterval(int64_t successes, int64_t trials) {
  if (trials <= 0) return {};
  constexpr double kZ = 1.959963984540054;
  const auto n = static_cast<double>(trials);
  const auto k = static_cast<double>(successes);
  const double centre = k + kZ * kZ / 2;
  const double radius = kZ * std::sqrt(k * (n - k) / n + kZ * kZ / 4);
  return {successes == 0 ? 0 : (centre - radius) / (n + kZ * kZ),
          successes == trials ? 1 : (centre + radius) / (n + kZ * kZ)};
}

}  // namespace pokeround
