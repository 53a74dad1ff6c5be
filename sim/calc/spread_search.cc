// Few demands read the same stats, so once HP is fixed most fall apart into
// separate searches along one stat each.

#include "sim/calc/spread_search.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace pokeround::calc::internal {
namespace {

class Search {
 public:
  Search(const Dex& dex, Species species, const Training& least, int most)
      : least_(least.evs), training_(least) {
    kAllStats.ForEach([&](Stat stat) {
      Training training = least;
      int last = 0;
      for (int ev = least_[stat]; ev <= std::max<int>(most, least_[stat]);
           ++ev) {
        training.evs[stat] = ev;
        const int value = RawStats(dex, species, training)[stat];
        if (std::exchange(last, value) != value) levels_[stat].push_back(ev);
      }
    });
  }

  // Raises the `open` stats of `evs` as little as will satisfy `judges`, and
  // returns by how much. Nothing, and `evs` in any state, if that is more than
  // `budget`.
  std::optional<int> Solve(Judges judges, Stats open, int budget, Evs& evs) {
    int cost = 0;
    while (!judges.empty()) {
      const auto [group, stats] = TakeGroup(judges, open);
      const std::optional<int> part =
          SolveGroup(group, stats, budget - cost, evs);
      if (!part) return std::nullopt;
      cost += *part;
    }
    return cost;
  }

  const absl::Status& status() const { return status_; }

 private:
  // The judges that open stats link to the first, and those stats.
  static std::pair<Judges, Stats> TakeGroup(Judges& judges, Stats open) {
    Judges group = {judges.front()};
    Stats stats = judges.front()->reads() & open;
    judges.erase(judges.begin());
    for (size_t i = 0; i < judges.size();) {
      if (!judges[i]->reads().HasAny(stats)) {
        ++i;
        continue;
      }
      group.push_back(judges[i]);
      stats |= judges[i]->reads() & open;
      judges.erase(judges.begin() + static_cast<int>(i));
      i = 0;
    }
    return {group, stats};
  }

  bool AllPass(const Judges& judges, const Evs& evs) {
    training_.evs = evs;
    return std::ranges::all_of(judges, [&](Judge* judge) {
      if (!status_.ok()) return false;
      const absl::StatusOr<bool> passes = judge->Passes(training_);
      status_.Update(passes.status());
      return passes.value_or(false);
    });
  }

  std::optional<int> SolveGroup(const Judges& group, Stats open, int budget,
                                Evs& evs) {
    if (open.empty())
      return AllPass(group, evs) ? std::optional(0) : std::nullopt;
    const Stat stat = MostRead(group, open);
    open.Remove(stat);
    if (open.empty() && std::ranges::all_of(group, [&](const Judge* judge) {
          return judge->helps().Has(stat);
        }))
      return Bisect(group, stat, budget, evs);

    std::optional<int> best;
    Evs trial = evs;
    for (const int ev : levels_[stat]) {
      const int cost = ev - least_[stat];
      if (cost > budget || !status_.ok()) break;
      trial[stat] = ev;
      const std::optional<int> rest = Solve(group, open, budget - cost, trial);
      if (!rest) continue;
      best = cost + *rest;
      budget = *best - 1;
      evs = trial;
    }
    return best;
  }

  static Stat MostRead(const Judges& group, Stats open) {
    Stat best = Stat::kHp;
    int most = 0;
    open.ForEach([&](Stat stat) {
      const int readers = static_cast<int>(std::ranges::count_if(
          group, [&](const Judge* judge) { return judge->reads().Has(stat); }));
      if (readers > most) best = stat;
      most = std::max(most, readers);
    });
    return best;
  }

  // The answer is usually next to the last one for this stat, so the probes
  // start there, with strides that double.
  std::optional<int> Bisect(const Judges& group, Stat stat, int budget,
                            Evs& evs) {
    const std::vector<int>& levels = levels_[stat];
    const int end = static_cast<int>(
        std::ranges::upper_bound(levels, least_[stat] + budget) -
        levels.begin());
    int low = 0, high = end;  // All below `low` fail; `high` passes, or is end.
    int probe = hints_[stat];
    for (int stride = 1; low < high; stride *= 2) {
      probe = std::clamp(probe, low, high - 1);
      evs[stat] = levels[probe];
      const bool passes = AllPass(group, evs);
      passes ? high = probe : low = probe + 1;
      probe += passes ? -stride : stride;
      if (low > 0 && high < end) probe = (low + high) / 2;
    }
    hints_[stat] = high;
    if (high == end) return std::nullopt;
    evs[stat] = levels[high];
    return levels[high] - least_[stat];
  }

  const Evs least_;
  Training training_;                 // Being tried.
  PerStat<std::vector<int>> levels_;  // The least EVs for each value.
  PerStat<int> hints_;
  absl::Status status_;
};

}  // namespace

std::optional<Training> CheapestEvs(const Dex& dex, Species species,
                                    Training least, const Judges& judges,
                                    int most_in_all, absl::Status& status) {
  const int budget = most_in_all - TotalOf(least.evs);
  Search search(dex, species, least, EvLimitsOf(dex).each);
  const bool found =
      budget >= 0 && search.Solve(judges, kAllStats, budget, least.evs);
  status.Update(search.status());
  return found ? std::optional(least) : std::nullopt;
}

}  // namespace pokeround::calc::internal
