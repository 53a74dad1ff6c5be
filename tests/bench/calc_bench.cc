// The calculator's batch call and its search for a spread. For the comparison
// with @smogon/calc, run `tests/referee/run calc_speed`.

#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "mechanics/effects/standard_rules.h"
#include "mechanics/teams/reader.h"
#include "sim/calc/batch.h"
#include "sim/calc/scene.h"
#include "sim/calc/spread.h"

namespace pokeround::calc {
namespace {

using Roller = void (*)(const Hit&, Rolls&);

const Rules& Gen9() { return StandardRules({.game = Game::kGen9}); }

// Every attack of the four Gen 9 example teams, on each of their members.
void Batch(benchmark::State& bench, Roller roll) {
  const Dex& dex = Gen9().dex();
  std::vector<Battler> fighters;
  for (const char* name :
       {"doubles-rain", "doubles-sun", "singles-balance", "singles-offense"}) {
    const std::string path = absl::StrCat("examples/teams/gen9", name, ".txt");
    const Team team = ReadTeamFile(dex, path).value().team;
    for (int i = 0; i < team.size; ++i)
      fighters.push_back(MakeFighter(dex, team.members[i]));
  }
  std::vector<BatchAttack> attacks;
  for (const Battler& user : fighters) {
    for (const MoveSlot& slot : user.moves) {
      if (dex[slot.id].category != Category::kStatus)
        attacks.push_back({&user, slot.id});
    }
  }
  const State scene = MakeScene(dex, 1, fighters[0], fighters[0]);
  std::vector<Rolls> rolls(attacks.size() * fighters.size());
  for (auto _ : bench) {
    if (!CalculateBatch(Gen9(), scene, attacks, fighters, rolls, roll).ok())
      std::abort();
    benchmark::DoNotOptimize(rolls.data());
  }
  bench.SetItemsProcessed(bench.iterations() * std::ssize(rolls));
  bench.counters["hits"] = static_cast<double>(rolls.size());
  for (const Rolls& hit : rolls) bench.counters["top_rolls"] += hit.back();
}

// The part of a hit that the lanes do.
void SixteenRolls(benchmark::State& bench, Roller roll) {
  std::vector<Hit> hits;
  for (int i = 0; i < 256; ++i) {
    hits.push_back({.before_roll = 20 + i,
                    .same_type = i % 2 == 0 ? 4096 : 6144,
                    .effectiveness = i % 3 - 1,
                    .final_chain = i % 5 == 0 ? 5324 : 4096});
  }
  Rolls rolls;
  for (auto _ : bench) {
    for (const Hit& hit : hits) {
      roll(hit, rolls);
      benchmark::DoNotOptimize(rolls);
    }
  }
  bench.SetItemsProcessed(bench.iterations() * std::ssize(hits));
}

// A physical and a special threat, both of which take EVs to survive.
void TwoThreats(benchmark::State& bench, int slots, int level) {
  const Dex& dex = Gen9().dex();
  const auto fighter = [&](std::string_view paste) {
    const TeamOptions options = {.default_level = level,
                                 .require_moves = false};
    return MakeFighter(dex,
                       ReadTeam(dex, paste, options).value().team.members[0]);
  };
  const auto survive = [&](std::string_view threat, Move move, double chance) {
    return Demand{
        .state = MakeScene(dex, slots, fighter("Incineroar @ Sitrus Berry"),
                           fighter(threat)),
        .uses = {{.move = move, .user = 2, .target = 0}},
        .chance = chance};
  };
  const Demand demands[] = {
      survive("Garchomp\nEVs: 252 Atk", Move::kHighHorsepower, 1),
      survive("Primarina\nEVs: 252 SpA\nModest Nature", Move::kScald,
              15.0 / 16)};
  Evs evs;
  for (auto _ : bench) evs = CheapestSpread(Gen9(), demands).value().value();
  bench.SetLabel(absl::StrCat(evs[Stat::kHp], " HP / ", evs[Stat::kDef],
                              " Def / ", evs[Stat::kSpd], " SpD"));
}

BENCHMARK_CAPTURE(Batch, vector, VectorRolls);
BENCHMARK_CAPTURE(Batch, scalar, ScalarRolls);
BENCHMARK_CAPTURE(SixteenRolls, vector, VectorRolls);
BENCHMARK_CAPTURE(SixteenRolls, scalar, ScalarRolls);
BENCHMARK_CAPTURE(TwoThreats, doubles_level_50, 2, 50)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(TwoThreats, singles_level_100, 1, 100)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace pokeround::calc

BENCHMARK_MAIN();
