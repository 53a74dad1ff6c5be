// The cost of a hit, a turn, a state copy and a play-out, on the example teams.

#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "mechanics/damage/damage.h"
#include "mechanics/formats/format.h"
#include "mechanics/teams/reader.h"
#include "sim/battle.h"
#include "sim/start.h"

namespace pokeround {
namespace {

struct Pairing {
  const char* format;
  const char* p1;
  const char* p2;
};

constexpr Pairing kSingles = {"gen9singles", "balance", "offense"};
constexpr Pairing kDoubles = {"gen9doubles", "rain", "sun"};
constexpr Pairing kChampions = {"championsdoubles", "sand", "sun"};

struct Decision {
  State state;
  Choices choices;
};

class Battles {
 public:
  explicit Battles(const Pairing& pairing)
      : format_(FindFormat(pairing.format).value()),
        rules_(StandardRules(format_.rules)) {
    Dice dice;
    start_ =
        StartBattle(rules_, format_, Load(pairing.p1), Load(pairing.p2), dice)
            .value();
  }

  const Rules& rules() const { return rules_; }
  const State& start() const { return start_; }

  // The starts of turns in random battles: too many for branches to be learnt.
  std::vector<Decision> Turns() const {
    constexpr size_t kTurns = 1024;
    std::vector<Decision> turns;
    Dice dice;
    for (State state = start_; turns.size() < kTurns;) {
      const Choices choices = {RandomChoice(rules_, state, 0, dice),
                               RandomChoice(rules_, state, 1, dice)};
      if (state.phase == Phase::kMoves) turns.push_back({state, choices});
      if (!Advance(rules_, state, choices, dice).ok()) std::abort();
      if (state.phase == Phase::kOver) state = start_;
    }
    return turns;
  }

 private:
  Team Load(const char* name) const {
    const std::string path =
        absl::StrCat("examples/teams/", format_.name, "-", name, ".txt");
    return ReadTeamFile(rules_.dex(), path).value().team;
  }

  Format format_;
  const Rules& rules_;
  State start_;
};

// The whole formula for one roll, for each attack of the first turn's leads.
void OneHit(benchmark::State& bench, const Pairing& pairing) {
  const Battles battles(pairing);
  const State state = battles.Turns().front().state;
  Position position(battles.rules(), state);
  struct Attack {
    int seat;
    ActiveMove move;
  };
  std::vector<Attack> attacks;
  for (const Battler* user : position.Actives()) {
    for (int slot = 0; slot < user->move_count(); ++slot) {
      const ActiveMove move(position.dex(), user->moves[slot].id);
      if (move.power > 0) attacks.push_back({user->seat, move});
    }
  }
  size_t next = 0;
  for (auto _ : bench) {
    auto& [seat, move] = attacks[next];
    if (++next == attacks.size()) next = 0;
    const Battler& user = state.at(seat);
    const Battler& target = state.at(seat ^ 2);
    position.SetMove(&move, &user);
    const int power = StartingPowerOf(position, user, target, move);
    benchmark::DoNotOptimize(
        PrepareDamage(position, user, target, move, power).Damage(7));
  }
}

// As a search does it: copy a state, check both choices and play them.
void OneTurn(benchmark::State& bench, const Pairing& pairing) {
  const Battles battles(pairing);
  const std::vector<Decision> turns = battles.Turns();
  Dice dice;
  size_t next = 0;
  for (auto _ : bench) {
    const Decision& turn = turns[next];
    if (++next == turns.size()) next = 0;
    State state = turn.state;
    if (!Advance(battles.rules(), state, turn.choices, dice).ok())
      bench.SkipWithError("a legal choice was refused");
    benchmark::DoNotOptimize(state);
  }
}

void StateCopy(benchmark::State& bench) {
  State from = Battles(kDoubles).start();
  for (auto _ : bench) {
    benchmark::DoNotOptimize(from);
    State copy = from;
    benchmark::DoNotOptimize(copy);
  }
  bench.counters["bytes"] = sizeof(State);
}

// From team preview to the end, with random choices.
void OnePlayOut(benchmark::State& bench, const Pairing& pairing) {
  const Battles battles(pairing);
  Dice dice;
  int64_t turns = 0;
  for (auto _ : bench) {
    State state = battles.start();
    PlayOut(battles.rules(), state, dice);
    turns += state.turn;
  }
  bench.counters["turns"] = benchmark::Counter(static_cast<double>(turns),
                                               benchmark::Counter::kIsRate);
}

BENCHMARK_CAPTURE(OneHit, singles, kSingles);
BENCHMARK_CAPTURE(OneHit, doubles, kDoubles);
BENCHMARK_CAPTURE(OneTurn, singles, kSingles);
BENCHMARK_CAPTURE(OneTurn, doubles, kDoubles);
BENCHMARK_CAPTURE(OneTurn, champions, kChampions);
BENCHMARK(StateCopy);
BENCHMARK_CAPTURE(OnePlayOut, singles, kSingles);
BENCHMARK_CAPTURE(OnePlayOut, doubles, kDoubles);
BENCHMARK_CAPTURE(OnePlayOut, champions, kChampions);

}  // namespace
}  // namespace pokeround

BENCHMARK_MAIN();
