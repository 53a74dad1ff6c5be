// How long a calculation may take, and a way to watch or stop it.

#ifndef POKEROUND_SIM_CALC_BUDGET_H_
#define POKEROUND_SIM_CALC_BUDGET_H_

#include <chrono>
#include <functional>
#include <limits>
#include <utility>

#include "absl/status/status.h"

namespace pokeround::calc {

// Gets the share of the time that is spent, often. False stops the work.
using Progress = std::function<bool(double spent)>;

class Budget {
 public:
  explicit Budget(double seconds = std::numeric_limits<double>::infinity(),
                  Progress progress = {})
      : seconds_(seconds), progress_(std::move(progress)) {}

  absl::Status Check() const {
    const double spent =
        std::chrono::duration<double>(Clock::now() - start_).count() / seconds_;
    if (progress_ && !progress_(spent))
      return absl::CancelledError("the calculation was stopped");
    if (spent < 1) return absl::OkStatus();
    return absl::DeadlineExceededError("the budget of time ran out");
  }

 private:
  using Clock = std::chrono::steady_clock;

  double seconds_;
  Progress progress_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace pokeround::calc

#endif  // POKEROUND_SIM_CALC_BUDGET_H_
