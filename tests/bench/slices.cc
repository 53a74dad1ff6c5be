// Times slices of work for paired.mjs. It uses only what release b32b69a has,
// and is built against that too.
//
// The arguments are a game, the Pokémon out and brought, 1 for Sleep Clause and
// the files of an even number of teams. Each line of input names a work and a
// seed, and gets back the nanoseconds of CPU and the count of things done.

#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
#include <vector>

#include "mechanics/formats/format.h"
#include "mechanics/teams/reader.h"
#include "sim/agents/batch.h"
#include "sim/battle.h"
#include "sim/calc/batch.h"
#include "sim/calc/scene.h"

namespace pokeround {
namespace {

int64_t CpuNanoseconds() {
  timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

class Works {
 public:
  Works(const Format& format, const std::vector<Team>& teams)
      : rules_(StandardRules(format.rules)),
        batch_(
            Batch::Create(rules_, format, teams, {.size = 1024, .threads = 1})
                .value()),
        actions_(size_t{2} * batch_.size() * batch_.slots()) {
    for (size_t i = 0; i + 1 < teams.size(); i += 2) {
      starts_.push_back(
          NewBattle(rules_, format.slots, format.bring, teams[i], teams[i + 1])
              .value());
    }
    for (int i = 0; i < 4; ++i) {
      for (int n = 0; n < teams[i].size; ++n)
        fighters_.push_back(
            calc::MakeFighter(rules_.dex(), teams[i].members[n]));
    }
    for (const Battler& user : fighters_) {
      for (const MoveSlot& slot : user.moves) {
        if (rules_.dex()[slot.id].category != Category::kStatus)
          attacks_.push_back({&user, slot.id});
      }
    }
    rolls_.resize(attacks_.size() * fighters_.size());
  }

  // Pair by pair, as speed.mjs plays them.
  int64_t Turns(uint64_t seed) const {
    constexpr int kLastTurn = 300, kTurnsOfSingles = 8000;
    const State& start = starts_[seed % starts_.size()];
    Dice dice(seed);
    int64_t turns = 0;
    while (turns < kTurnsOfSingles / start.slots()) {
      State state = start;
      PlayOut(rules_, state, dice, kLastTurn);
      turns += state.turn;
    }
    return turns;
  }

  int64_t Steps() {
    constexpr int kSteps = 4;
    for (int i = 0; i < kSteps; ++i) {
      batch_.SampleActions(actions_);
      if (!batch_.Step(actions_).ok()) std::abort();
    }
    return int64_t{kSteps} * batch_.size();
  }

  int64_t Hits() {
    constexpr int kCalls = 16;
    const State scene = calc::MakeScene(rules_.dex(), batch_.slots(),
                                        fighters_[0], fighters_[0]);
    for (int i = 0; i < kCalls; ++i) {
      if (!calc::CalculateBatch(rules_, scene, attacks_, fighters_, rolls_)
               .ok())
        std::abort();
    }
    return kCalls * std::ssize(rolls_);
  }

 private:
  const Rules& rules_;
  std::vector<State> starts_;
  Batch batch_;
  std::vector<int32_t> actions_;
  std::vector<Battler> fighters_;
  std::vector<calc::BatchAttack> attacks_;
  std::vector<calc::Rolls> rolls_;
};

void Serve(const std::vector<std::string>& args) {
  const bool doubles = args.at(1) == "2";
  // Champions goes by the regulation that both releases have.
  Format format =
      FindFormat(args[0] == "champions" ? "gen9championsvgc2026regmb"
                                        : args[0] + "singles")
          .value();
  format.slots = doubles ? 2 : 1;
  format.bring = std::stoi(args.at(2));
  format.rules.sleep_clause = args.at(3) == "1";
  std::vector<Team> teams;
  for (size_t i = 4; i < args.size(); ++i)
    teams.push_back(ReadTeamFile(DexOf(format.rules), args[i]).value().team);
  Works works(format, teams);
  std::string work;
  for (uint64_t seed = 0; std::cin >> work >> seed;) {
    const int64_t start = CpuNanoseconds();
    const int64_t count = work == "turns"   ? works.Turns(seed)
                          : work == "steps" ? works.Steps()
                                            : works.Hits();
    std::cout << CpuNanoseconds() - start << " " << count << "\n" << std::flush;
  }
}

}  // namespace
}  // namespace pokeround

int main(int argc, char** argv) { pokeround::Serve({argv + 1, argv + argc}); }
