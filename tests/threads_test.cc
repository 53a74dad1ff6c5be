// All that runs on several threads, once each. The results must be those of one
// thread; under --config=tsan, this is the test for races.

#include "util/threads.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/c/pokeround.h"
#include "mechanics/teams/writer.h"
#include "sim/agents/batch.h"
#include "sim/agents/matchups.h"
#include "sim/agents/search.h"
#include "sim/rollout/rollout.h"
#include "tests/random_battle.h"

namespace pokeround::test {
namespace {

constexpr int kThreads = 4;

void Expect(bool holds, std::string_view what) {
  if (holds) return;
  std::cerr << "FAILED: " << what << "\n";
  std::exit(1);
}

// `work` runs on every thread at once, and then alone.
template <typename Work>
void ExpectAsAlone(std::string_view what, const Work& work) {
  std::array<decltype(work(0)), kThreads> results;
  OnThreads(kThreads, [&](int number) { results[number] = work(number); });
  for (int number = 0; number < kThreads; ++number)
    Expect(results[number] == work(number), what);
}

// The threads race to build each game's rules, and then share them.
void ShareRules() {
  ExpectAsAlone("shared rules", [](int seed) {
    std::vector<State> ends;
    for (uint64_t number = 0; number < PlainFormats().size(); ++number) {
      RandomBattle battle = RandomBattle::Start(seed, number).value();
      PlayOut(*battle.rules, battle.state, battle.dice);
      ends.push_back(battle.state);
    }
    return ends;
  });
}

void RollOutAndSearch(const Format& format, const std::vector<Team>& teams) {
  const Rules& rules = StandardRules(format.rules);
  const auto roll_out = [&](int threads) {
    return RollOut(rules, format, teams[0], teams[1],
                   {.battles = 400, .threads = threads})
        .value();
  };
  Expect(roll_out(kThreads) == roll_out(1), "rollout");
  const auto pairs = [&](int threads) {
    return PlayPairs(rules, format, teams, AllPairs(3),
                     {.battles = 40, .threads = threads})
        .value();
  };
  Expect(pairs(kThreads) == pairs(1), "matchups");

  RandomBattle battle = RandomBattle::Start(1, 0).value();
  Expect(battle.Step().ok(), "team preview");
  const auto search = [&] {
    return Search(*battle.rules, battle.state, 0,
                  {.playouts = 400, .threads = kThreads})
        .value()
        .front()
        .win_rate;
  };
  const double first = search();
  Expect(search() == first, "search");
}

void StepBatches(const Format& format, const std::vector<Team>& teams) {
  const auto play = [&](int threads) {
    Batch batch = Batch::Create(StandardRules(format.rules), format, teams,
                                {.size = 512, .threads = threads})
                      .value();
    std::vector<int32_t> actions(size_t{2} * batch.size() * batch.slots());
    for (int step = 0; step < 8; ++step) {
      batch.SampleActions(actions);
      Expect(batch.Step(actions).ok(), "a batch's step");
    }
    std::vector<State> states;
    for (int i = 0; i < batch.size(); ++i) states.push_back(batch.state(i));
    return states;
  };
  Expect(play(kThreads) == play(1), "batch");
}

// Each thread has handles of its own, and reads those that all share.
void UseCHandles(const Format& named, const Team& sets) {
  const std::string paste = ExportTeam(DexOf(named.rules.game), {.team = sets});
  pokeround_format* format = nullptr;
  pokeround_team* team = nullptr;
  pokeround_battle* start = nullptr;
  Expect(pokeround_format_new(std::string(named.name).c_str(), &format,
                              nullptr) == 0 &&
             pokeround_team_read(format, paste.data(), paste.size(), nullptr,
                                 &team, nullptr) == 0 &&
             pokeround_battle_new(format, team, team, 1, nullptr, &start,
                                  nullptr) == 0,
         "the shared handles");
  ExpectAsAlone("C handles", [&](int seed) {
    pokeround_battle *own = nullptr, *loaded = nullptr;
    pokeround_log* log = nullptr;
    pokeround_bytes state = {}, events = {};
    Expect(pokeround_battle_new(format, team, team, seed, nullptr, &own,
                                nullptr) == 0 &&
               pokeround_battle_copy(own, start, nullptr) == 0 &&
               pokeround_battle_save(start, POKEROUND_BINARY, &state,
                                     nullptr) == 0 &&
               pokeround_battle_load(POKEROUND_BINARY, state.data, state.size,
                                     seed, &loaded, nullptr) == 0 &&
               pokeround_log_new(&log, nullptr) == 0 &&
               pokeround_battle_play_out(loaded, 5, log, nullptr) == 0 &&
               pokeround_log_take_events(log, POKEROUND_JSON, &events,
                                         nullptr) == 0,
           "a thread's calls");
    std::string result(events.data, events.size);
    pokeround_bytes_free(&state);
    pokeround_bytes_free(&events);
    pokeround_log_free(log);
    pokeround_battle_free(own);
    pokeround_battle_free(loaded);
    return result;
  });
  pokeround_battle_free(start);
  pokeround_team_free(team);
  pokeround_format_free(format);
}

}  // namespace
}  // namespace pokeround::test

int main() {
  using namespace pokeround;
  test::ShareRules();
  const Format format = FindFormat("gen9doubles").value();
  Dice dice;
  std::vector<Team> teams(3);
  std::ranges::generate(teams,
                        [&] { return test::WideTeam(Game::kGen9, dice); });
  test::RollOutAndSearch(format, teams);
  test::StepBatches(format, teams);
  test::UseCHandles(format, teams[0]);
}
