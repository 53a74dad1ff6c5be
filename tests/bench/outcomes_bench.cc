// The cost of a turn's exact outcomes, next to that of sampling the same turn.

#include <cstdlib>

#include "benchmark/benchmark.h"
#include "mechanics/formats/format.h"
#include "mechanics/teams/reader.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/outcomes/outcomes.h"

namespace pokeround {
namespace {

struct Scene {
  const char* format;
  const char* p1;
  const char* p2;
  const char* choice1 = "move 1";
  const char* choice2 = "move 1";
};

constexpr Scene kTwoAttacks = {"gen9singles", "Mew\n- Fire Blast",
                               "Snorlax\n- Body Slam"};
constexpr Scene kIcicleSpear = {"gen9singles", "Cloyster\n- Icicle Spear",
                                "Snorlax @ Sitrus Berry\n- Splash"};
constexpr Scene kPopulationBomb = {"gen9singles", "Maushold\n- Population Bomb",
                                   "Hippowdon\n- Splash"};
constexpr Scene kDoubles = {
    "gen9doubles", "Garchomp\n- Dragon Claw\n\nIncineroar\n- Knock Off",
    "Milotic\n- Scald\n\nAmoonguss\n- Rage Powder", "move 1 1, move 1 1",
    "move 1 1, move 1"};

struct Step {
  explicit Step(const Scene& scene)
      : format(FindFormat(scene.format).value()),
        rules(StandardRules(format.rules)),
        state(NewBattle(rules, format.slots, format.bring,
                        ReadTeam(rules.dex(), scene.p1).value().team,
                        ReadTeam(rules.dex(), scene.p2).value().team)
                  .value()) {
    Dice dice;
    choices = ParseChoices(rules, state, "default", "default").value();
    if (!Advance(rules, state, choices, dice).ok()) std::abort();
    choices = ParseChoices(rules, state, scene.choice1, scene.choice2).value();
  }

  Format format;
  const Rules& rules;
  State state;
  Choices choices;
};

void Enumerate(benchmark::State& bench, const Scene& scene, bool coarse) {
  const Step step(scene);
  size_t size = 0;
  for (auto _ : bench) {
    size = EnumerateOutcomes(step.rules, step.state, step.choices,
                             {.coarse = coarse})
               ->size();
  }
  bench.counters["outcomes"] = static_cast<double>(size);
}

void Exact(benchmark::State& bench, const Scene& scene) {
  Enumerate(bench, scene, false);
}
void Coarse(benchmark::State& bench, const Scene& scene) {
  Enumerate(bench, scene, true);
}

void OneSample(benchmark::State& bench, const Scene& scene) {
  const Step step(scene);
  Dice dice;
  for (auto _ : bench) {
    State state = step.state;
    benchmark::DoNotOptimize(Advance(step.rules, state, step.choices, dice));
  }
}

#define POKEROUND_SCENE(name, scene)                                     \
  BENCHMARK_CAPTURE(Exact, name, scene)->Unit(benchmark::kMicrosecond);  \
  BENCHMARK_CAPTURE(Coarse, name, scene)->Unit(benchmark::kMicrosecond); \
  BENCHMARK_CAPTURE(OneSample, name, scene)->Unit(benchmark::kMicrosecond)

POKEROUND_SCENE(two_attacks, kTwoAttacks);
POKEROUND_SCENE(icicle_spear, kIcicleSpear);
POKEROUND_SCENE(population_bomb, kPopulationBomb);
POKEROUND_SCENE(doubles, kDoubles);

}  // namespace
}  // namespace pokeround

BENCHMARK_MAIN();
