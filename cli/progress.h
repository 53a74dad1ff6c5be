// The time that a long command takes, and its progress bar.

#ifndef POKEROUND_CLI_PROGRESS_H_
#define POKEROUND_CLI_PROGRESS_H_

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>

#include "absl/strings/str_format.h"

namespace pokeround::cli {

class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

// Redraws one line of a terminal, and clears it at the end.
class ProgressBar {
 public:
  explicit ProgressBar(int64_t total) : total_(total) {}
  ~ProgressBar() {
    if (drawn_at_ > 0) std::fputs("\r\x1b[K", stderr);
  }

  // `ends` is false for a budget, which the work need not use up.
  void Show(int64_t done, bool ends = true) {
    constexpr int kWidth = 30;
    constexpr double kSecondsBetweenDraws = 0.1;
    const double now = watch_.seconds();
    if (now - drawn_at_ < kSecondsBetweenDraws) return;
    drawn_at_ = now;
    const double part = static_cast<double>(done) / static_cast<double>(total_);
    absl::FPrintF(stderr, "\r[%-*s] %3d%%, %s%.0f s left\x1b[K", kWidth,
                  std::string(done * kWidth / total_, '#'), done * 100 / total_,
                  ends ? "" : "at most ", now / part - now);
  }

 private:
  int64_t total_;
  Stopwatch watch_;
  double drawn_at_ = 0;
};

// For the calculator, which reports a share. Nothing off a terminal.
inline std::function<bool(double)> TerminalProgress(bool ends = false) {
  static constexpr int kSteps = 10000;
  if (isatty(STDERR_FILENO) == 0) return {};
  return [ends, bar = std::make_shared<ProgressBar>(kSteps)](double share) {
    bar->Show(std::clamp(static_cast<int>(share * kSteps), 1, kSteps), ends);
    return true;
  };
}

}  // namespace pokeround::cli

#endif  // POKEROUND_CLI_PROGRESS_H_
