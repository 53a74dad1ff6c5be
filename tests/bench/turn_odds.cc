// How long the exact odds take of doubles turns in which all four attack, and
// whether they are those of the enumerator that plays each state by itself.
//
//   turn_odds FORMAT TURNS SEED TEAM_FILE...

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "mechanics/formats/format.h"
#include "mechanics/teams/reader.h"
#include "sim/battle.h"
#include "sim/outcomes/outcomes.h"
#include "sim/outcomes/summary.h"
#include "sim/start.h"

namespace pokeround {
namespace {

constexpr int kLastTurn = 4;
constexpr std::chrono::milliseconds kOraclesTime(50);

struct Step {
  State state;
  Choices choices;
};

// Each picks evenly among its attacks at a foe. None if one cannot.
std::optional<Choices> AllAttack(const Rules& rules, const State& state,
                                 Dice& dice) {
  Choices choices;
  for (int seat = 0; seat < kSeats; ++seat) {
    OptionList options = OptionsFor(rules, state, seat / 2, seat % 2);
    options.KeepIf([&](const Option& option) {
      return option.kind == Option::Kind::kMove && option.target >= 0 &&
             rules.dex()[state.at(seat).moves[option.index].id].category !=
                 Category::kStatus;
    });
    if (options.empty()) return std::nullopt;
    choices[seat / 2].slots[seat % 2] = options[dice.Below(options.size())];
  }
  const bool fit =
      OptionsFit(state, 0, choices[0]) && OptionsFit(state, 1, choices[1]);
  return fit ? std::optional(choices) : std::nullopt;
}

std::vector<Step> DrawSteps(const Format& format,
                            const std::vector<Team>& teams, size_t count,
                            Dice dice) {
  const Rules& rules = StandardRules(format.rules);
  const auto any_team = [&] {
    return teams[dice.Below(static_cast<int>(teams.size()))];
  };
  std::vector<Step> steps;
  while (steps.size() < count) {
    const Team p1 = any_team(), p2 = any_team();
    State state = StartBattle(rules, format, p1, p2, dice).value();
    PlayOut(rules, state, dice, /*last_turn=*/dice.Below(kLastTurn));
    if (state.phase != Phase::kMoves) continue;
    if (const std::optional<Choices> choices = AllAttack(rules, state, dice))
      steps.push_back({state, *choices});
  }
  return steps;
}

Summary Summarise(const Outcomes& outcomes) {
  Summary summary;
  outcomes.ForEachTerm([&](const Term& term) { summary.Add(term); });
  return summary;
}

// The greatest difference in the odds of any HP, status or set that faints.
double Distance(const Summary& a, const Summary& b) {
  double distance = 0;
  const auto compare = [&](double x, double y) {
    distance = std::max(distance, std::abs(x - y));
    return true;
  };
  const bool alike =
      std::ranges::equal(
          a.Members(), b.Members(),
          [&](const Summary::Member& x, const Summary::Member& y) {
            return std::ranges::equal(x.hp, y.hp, compare) &&
                   std::ranges::equal(x.status.values, y.status.values,
                                      compare);
          }) &&
      std::ranges::equal(a.Fainted(), b.Fainted(), compare,
                         &Summary::Group::weight, &Summary::Group::weight);
  return alike ? distance : 1;
}

int Run(const std::vector<std::string>& args) {
  const Format format = FindFormat(args.at(0)).value();
  const Rules& rules = StandardRules(format.rules);
  std::vector<Team> teams;
  for (size_t i = 3; i < args.size(); ++i)
    teams.push_back(ReadTeamFile(rules.dex(), args[i]).value().team);
  const std::vector<Step> steps = DrawSteps(
      format, teams, std::stoul(args.at(1)), Dice(std::stoul(args.at(2))));

  std::vector<double> times;
  int unfinished = 0;
  for (const auto& [state, choices] : steps) {
    const auto start = std::chrono::steady_clock::now();
    const Outcomes outcomes = EnumerateOutcomes(rules, state, choices).value();
    Summarise(outcomes);
    times.push_back(std::chrono::duration<double, std::milli>(
                        std::chrono::steady_clock::now() - start)
                        .count());
    unfinished += outcomes.unexplored() != 0;
  }
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  std::ranges::sort(times);
  const auto percentile = [&](size_t n) {
    return times[(times.size() - 1) * n / 100];
  };
  std::cout << absl::StrFormat(
      "%d turns, %d unfinished: median %.3f ms, 90%% %.2f ms, 99%% %.1f ms, "
      "longest %.0f ms; %d MB at most\n",
      steps.size(), unfinished, percentile(50), percentile(90), percentile(99),
      times.back(), usage.ru_maxrss >> 10);

  int compared = 0;
  double distance = 0;
  for (const auto& [state, choices] : steps) {
    const Outcomes oracle =
        EnumerateOutcomes(rules, state, choices,
                          {.max_time = kOraclesTime, .one_by_one = true})
            .value();
    if (oracle.unexplored() != 0) continue;
    ++compared;
    distance = std::max(
        distance,
        Distance(Summarise(EnumerateOutcomes(rules, state, choices).value()),
                 Summarise(oracle)));
  }
  std::cout << absl::StrFormat(
      "One by one, %d finish within %d ms, and differ by at most %.1g\n",
      compared, kOraclesTime.count(), distance);
  return unfinished == 0 && distance <= 1e-9 ? 0 : 1;
}

}  // namespace
}  // namespace pokeround

int main(int argc, char** argv) {
  return pokeround::Run({argv + 1, argv + argc});
}
