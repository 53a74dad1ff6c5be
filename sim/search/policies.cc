#include "sim/search/policies.h"

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "sim/search/solver.h"
#include "util/text.h"

namespace pokeround {
namespace {

// Those that no thread is using. Each is worth keeping for what it has worked
// out.
class IdleSolvers {
 public:
  std::unique_ptr<Solver> Take(const Rules& rules) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(rules_, &rules) != &rules) solvers_.clear();
    if (solvers_.empty()) return std::make_unique<Solver>(rules);
    std::unique_ptr<Solver> solver = std::move(solvers_.back());
    solvers_.pop_back();
    return solver;
  }
  void Return(const Rules& rules, std::unique_ptr<Solver> solver) {
    const std::lock_guard lock(mutex_);
    if (rules_ == &rules) solvers_.push_back(std::move(solver));
  }

 private:
  std::mutex mutex_;
  const Rules* rules_ = nullptr;
  std::vector<std::unique_ptr<Solver>> solvers_;
};

}  // namespace

Policy SearchPolicy(int64_t playouts) {
  return [playouts, idle = std::make_shared<IdleSolvers>()](
             const Decision& decision, int side, Dice& dice) {
    std::unique_ptr<Solver> solver = idle->Take(decision.rules);
    const SolveOptions options = {
        .playouts = std::max<int64_t>(1, playouts),
        .seed = static_cast<uint64_t>(dice.Below(1 << 30))};
    // It fails only for a side that need not choose.
    const absl::StatusOr<Strategy> strategy =
        solver->Solve(decision.state, side, options);
    idle->Return(decision.rules, std::move(solver));
    return strategy.ok() ? strategy->Draw(dice).choice : Choice();
  };
}

absl::StatusOr<NamedPolicy> NamedPolicy::Find(std::string_view name) {
  constexpr int64_t kMostPlayouts = 1'000'000;
  if (name == "random")
    return NamedPolicy{"random", "random choices", PlayRandom};
  if (name == "greedy")
    return NamedPolicy{"greedy", "greedy choices", PlayGreedy};
  if (name == "quick") return NamedPolicy{"quick", "quick choices", PlayQuick};
  int64_t playouts = 100;
  std::string_view count = name;
  if (name != "search" && !(absl::ConsumePrefix(&count, "search:") &&
                            absl::SimpleAtoi(count, &playouts) &&
                            playouts >= 1 && playouts <= kMostPlayouts)) {
    return absl::InvalidArgumentError(
        "a policy is \"random\", \"greedy\", \"quick\", \"search\", or "
        "\"search:N\" with up to a million "
        "play-outs, not " +
        Quote(name));
  }
  return NamedPolicy{
      absl::StrCat("search:", playouts),
      absl::StrCat("a search of ", playouts, " play-outs for each choice"),
      SearchPolicy(playouts)};
}

}  // namespace pokeround
