// Plays random battles in all formats, and checks the invariants at each step.

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "absl/flags/usage.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/battle.h"
#include "sim/model/invariants.h"
#include "sim/narrator.h"
#include "tests/random_battle.h"
#include "tests/random_edit.h"
#include "util/status_macros.h"

ABSL_FLAG(uint64_t, battles, 100000, "How many battles to play.");
ABSL_FLAG(uint64_t, first, 0, "The number of the first battle.");
ABSL_FLAG(uint64_t, seed, 1, "Decides the teams, the choices and the dice.");
ABSL_FLAG(uint16_t, threads, 0, "How many threads; 0 is one for each core.");
ABSL_FLAG(uint16_t, edits, 0,
          "Random edits to try on the state before each step. Those that pass "
          "the invariants stay, as they would in a state file.");
ABSL_FLAG(bool, older, false,
          "Plays Gens 1 to 6, in place of the later games.");
ABSL_FLAG(bool, log, false, "Prints each battle as it goes, on one thread.");

namespace pokeround::test {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kMaxStepsInTurn = 100;
constexpr int kMaxReports = 20;
constexpr auto kLongestBattle = std::chrono::seconds(60);

class Printer final : public EventSink {
 public:
  void OnEvent(const Event& event, const State& state) override {
    std::cout << Narrate(event, state) << std::endl;
  }
};

void TryEdit(RandomBattle& battle) {
  State edited = battle.state;
  EditAtRandom(edited, battle.dice);
  if (!CheckInvariants(*battle.rules, edited).ok()) return;
  if (edited.phase == Phase::kMoves) PrepareDecision(*battle.rules, edited);
  battle.state = edited;
}

absl::Status PlayChecked(RandomBattle& battle) {
  Printer printer;
  EventSink* sink = absl::GetFlag(FLAGS_log) ? &printer : nullptr;
  const int edits = absl::GetFlag(FLAGS_edits);
  for (int steps_in_turn = 0;;) {
    POKEROUND_RETURN_IF_ERROR(CheckInvariants(*battle.rules, battle.state));
    if (battle.over()) return absl::OkStatus();
    for (int i = 0; i < edits; ++i) TryEdit(battle);
    const int turn = battle.state.turn;
    POKEROUND_RETURN_IF_ERROR(battle.Step(sink));
    steps_in_turn = battle.state.turn == turn ? steps_in_turn + 1 : 0;
    if (steps_in_turn > kMaxStepsInTurn)
      return absl::InternalError("the turn never ends");
  }
}

// Written before each battle, as a signal handler cannot format text.
thread_local char crash_note[64];

void NoteCrash(int signal) {
  const std::string_view note = crash_note;
  if (write(STDERR_FILENO, note.data(), note.size()) < 0) _exit(1);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

class Soak {
 public:
  explicit Soak(int threads) : workers_(threads) {}

  // Returns whether all went well.
  bool Run() {
    std::vector<std::thread> threads;
    for (Worker& worker : workers_)
      threads.emplace_back([this, &worker] { Work(worker); });
    Watch();
    for (std::thread& thread : threads) thread.join();
    std::cout << battles_ << " battles, " << turns_ << " turns, " << at_limit_
              << " ties at the turn limit, " << faults_ << " faults\n";
    return faults_ == 0;
  }

 private:
  struct Worker {
    std::atomic<uint64_t> battle = 0;
    std::atomic<Clock::time_point> began = Clock::now();
    std::atomic<bool> done = false;
  };

  void Work(Worker& worker) {
    for (uint64_t i = next_++; i < battles_; i = next_++) {
      const uint64_t number = absl::GetFlag(FLAGS_first) + i;
      worker.battle = number;
      worker.began = Clock::now();
      std::snprintf(crash_note, sizeof crash_note, "battle %llu crashed\n",
                    static_cast<unsigned long long>(number));
      Play(number);
    }
    worker.done = true;
  }

  void Play(uint64_t number) {
    absl::StatusOr<RandomBattle> battle = RandomBattle::Start(
        absl::GetFlag(FLAGS_seed), number,
        absl::GetFlag(FLAGS_older) ? Era::kOlder : Era::kSinceGen7);
    if (!battle.ok()) return Report(number, battle.status().message());
    if (const absl::Status played = PlayChecked(*battle); !played.ok()) {
      Report(number, absl::StrCat(battle->format.name, ", turn ",
                                  battle->state.turn, ": ", played.message()));
    }
    turns_ += battle->state.turn;
    at_limit_ += battle->state.turn >= kTurnLimit;
  }

  void Report(uint64_t number, std::string_view fault) {
    const std::lock_guard lock(output_);
    if (++faults_ <= kMaxReports)
      std::cout << "battle " << number << ": " << fault << std::endl;
  }

  // Ends the program if a battle hangs.
  void Watch() {
    for (bool busy = true; busy;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      busy = false;
      for (const Worker& worker : workers_) {
        if (worker.done) continue;
        busy = true;
        if (Clock::now() - worker.began.load() < kLongestBattle) continue;
        std::cout << "battle " << worker.battle << " hangs" << std::endl;
        std::_Exit(1);
      }
    }
  }

  const uint64_t battles_ = absl::GetFlag(FLAGS_battles);
  std::vector<Worker> workers_;
  std::atomic<uint64_t> next_ = 0, turns_ = 0, at_limit_ = 0, faults_ = 0;
  std::mutex output_;
};

}  // namespace
}  // namespace pokeround::test

int main(int argc, char** argv) {
  absl::SetProgramUsageMessage(
      "Plays random battles with the invariant checks on. To see a fault, add "
      "--first=NUMBER --battles=1 --log.");
  if (absl::ParseCommandLine(argc, argv).size() > 1) {
    std::cerr << "soak takes only flags: see --helpfull\n";
    return 2;
  }
  for (const int signal : {SIGABRT, SIGFPE, SIGILL, SIGSEGV, SIGTRAP}) {
    // A sanitizer's handler says more than ours.
    struct sigaction before = {};
    sigaction(signal, nullptr, &before);
    if (before.sa_handler == SIG_DFL)
      std::signal(signal, pokeround::test::NoteCrash);
  }
  unsigned threads = absl::GetFlag(FLAGS_threads);
  if (threads == 0) threads = std::max(1U, std::thread::hardware_concurrency());
  if (absl::GetFlag(FLAGS_log)) threads = 1;
  return pokeround::test::Soak(static_cast<int>(threads)).Run() ? 0 : 1;
}
