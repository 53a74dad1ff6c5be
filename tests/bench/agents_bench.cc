// A step of a Batch against a step of a play-out, on the same random teams. A
// step is one decision of both players, and includes picking at random.

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "benchmark/benchmark.h"
#include "mechanics/formats/format.h"
#include "sim/agents/batch.h"
#include "sim/battle.h"
#include "tests/random_battle.h"

namespace pokeround {
namespace {

constexpr int kTeams = 16;

struct Pool {
  explicit Pool(const char* name)
      : format(FindFormat(name).value()), rules(StandardRules(format.rules)) {
    Dice dice;
    for (Team& team : teams) team = test::WideTeam(rules.game(), dice);
  }

  Format format;
  const Rules& rules;
  std::vector<Team> teams = std::vector<Team>(kTeams);
};

void CountSteps(benchmark::State& bench, int64_t each_iteration) {
  bench.counters["step"] =
      benchmark::Counter(static_cast<double>(each_iteration),
                         benchmark::Counter::kIsIterationInvariantRate |
                             benchmark::Counter::kInvert);
}

void PlayOuts(benchmark::State& bench, const char* format) {
  const Pool pool(format);
  const Rules& rules = pool.rules;
  std::vector<State> starts;
  for (const Team& p1 : pool.teams) {
    for (const Team& p2 : pool.teams) {
      starts.push_back(
          NewBattle(rules, pool.format.slots, pool.format.bring, p1, p2)
              .value());
    }
  }
  int64_t steps = 0;
  Dice dice;
  for (State state : starts) {
    for (; state.phase != Phase::kOver; ++steps) {
      const Choices choices = {RandomChoice(rules, state, 0, dice),
                               RandomChoice(rules, state, 1, dice)};
      AdvanceUnchecked(rules, state, choices, dice, nullptr, nullptr);
    }
  }
  for (auto _ : bench) {
    dice = Dice();  // The battles that were counted.
    for (State state : starts) PlayOut(rules, state, dice);
  }
  CountSteps(bench, steps);
}

void BatchSteps(benchmark::State& bench, const char* format) {
  const Pool pool(format);
  const BatchOptions options = {.size = static_cast<int>(bench.range(0)),
                                .threads = static_cast<int>(bench.range(1))};
  Batch batch =
      Batch::Create(pool.rules, pool.format, pool.teams, options).value();
  std::vector<int32_t> actions(size_t{2} * batch.size() * batch.slots());
  for (auto _ : bench) {
    batch.SampleActions(actions);
    if (!batch.Step(actions).ok()) std::abort();
  }
  CountSteps(bench, batch.size());
}

void Sizes(benchmark::Benchmark* bench) {
  // Enough steps for several battles in each place.
  bench->ArgNames({"battles", "threads"})->Iterations(300);
  bench->Args({64, 1})->Args({4096, 1});
}

void TwoThreads(benchmark::Benchmark* bench) {
  bench->ArgNames({"battles", "threads"})->Iterations(300);
  bench->Args({4096, 2})->UseRealTime();
}

BENCHMARK_CAPTURE(PlayOuts, singles, "gen9singles");
BENCHMARK_CAPTURE(BatchSteps, singles, "gen9singles")->Apply(Sizes);
BENCHMARK_CAPTURE(PlayOuts, doubles, "gen9doubles");
BENCHMARK_CAPTURE(BatchSteps, doubles, "gen9doubles")->Apply(Sizes);
BENCHMARK_CAPTURE(BatchSteps, doubles, "gen9doubles")->Apply(TwoThreads);

}  // namespace
}  // namespace pokeround

BENCHMARK_MAIN();
