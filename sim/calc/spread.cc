// Few demands read the same stats, so once HP is fixed most fall apart into
// separate searches along one stat each.

#include "sim/calc/spread.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "sim/calc/entry.h"
#include "sim/calc/turn_order.h"
#include "util/status_macros.h"

namespace pokeround::calc {
namespace {

using Kind = Demand::Kind;
using Stats = EnumSet<Stat, uint8_t>;

constexpr Stats kAllStats = {Stat::kHp,  Stat::kAtk, Stat::kDef,
                             Stat::kSpa, Stat::kSpd, Stat::kSpe};
constexpr int kSubject = 0, kRival = 2;
// Tries of one demand or another; some seconds' worth.
constexpr int kMostTries = 200000;

// Judges spreads against one demand.
class Judge {
 public:
  Judge(const Rules& rules, const Demand& demand)
      : rules_(rules), demand_(demand) {
    if (demand.kind != Kind::kOutspeed)
      sequence_ = std::make_unique<Sequence>(rules, demand.uses, demand.risks);
  }

  absl::StatusOr<double> Chance(const Evs& evs) {
    State state = Trained(evs);
    if (demand_.kind == Kind::kOutspeed) return Outspeeds(state) ? 1 : 0;
    const int target = sequence_->target();
    if ((target == kSubject) != (demand_.kind == Kind::kSurvive)) {
      return absl::InvalidArgumentError(
          "p1a has to be the target of attacks to survive, and of no others");
    }
    if (demand_.hazards)
      POKEROUND_RETURN_IF_ERROR(TakeHazards(rules_, state, target).status());
    double fainted = 1;
    if (state.at(target).hp != 0) {
      POKEROUND_ASSIGN_OR_RETURN(const KnockOutOdds odds,
                                 sequence_->Odds(state));
      fainted = odds.by_turn.back();
    }
    return demand_.kind == Kind::kSurvive ? 1 - fainted : fainted;
  }

  // Finds the stats that the demand reads, and those that can only help.
  absl::Status Study(const Evs& least, int most) {
    if (demand_.kind == Kind::kOutspeed) {
      reads_ = {Stat::kSpe};
      return absl::OkStatus();
    }
    POKEROUND_RETURN_IF_ERROR(Chance(least).status());
    bool one_hit = demand_.uses.size() == 1;
    for (const MoveUse& use : demand_.uses) {
      POKEROUND_ASSIGN_OR_RETURN(const MoveDamage plain,
                                 CalculateDamage(rules_, Trained(least), use));
      one_hit &= plain.hits.size() <= 1;
      kAllStats.ForEach([&](Stat stat) {
        Evs evs = least;
        evs[stat] = most;
        const auto trained = CalculateDamage(rules_, Trained(evs), use);
        if (!trained.ok() || !SameWorking(plain, *trained)) reads_.Add(stat);
      });
      // It decides which of two goes first.
      if (use.same_turn && demand_.kind == Kind::kKnockOut)
        reads_.Add(Stat::kSpe);
      const ActiveMove& move = plain.move;
      helps_ = {demand_.kind == Kind::kSurvive ? DefenseStatOf(move)
                                               : AttackStatOf(move)};
    }
    if (demand_.kind == Kind::kSurvive || !one_hit) reads_.Add(Stat::kHp);
    // A weaker hit can be the worse one, if it leaves a berry uneaten until the
    // next damage comes.
    const Battler& target = demand_.state.at(sequence_->target());
    const bool wasting =
        target.status != Status::kNone || !target.volatiles.set().empty();
    if (!one_hit || (wasting && rules_.dex()[target.item].is_berry) ||
        rules_.settings().plugin_handlers) {
      helps_ = {};
    }
    return absl::OkStatus();
  }

  Stats reads() const { return reads_; }
  Stats helps() const { return helps_; }

  absl::StatusOr<bool> Passes(const Evs& evs, int& tries) {
    uint64_t key = 0;
    reads_.ForEach([&](Stat stat) { key = key << 8 | evs[stat]; });
    if (const auto known = verdicts_.find(key); known != verdicts_.end())
      return known->second;
    ++tries;
    POKEROUND_ASSIGN_OR_RETURN(const double chance, Chance(evs));
    return verdicts_[key] = IsEnough(chance, demand_);
  }

 private:
  static bool SameWorking(const MoveDamage& a, const MoveDamage& b) {
    return std::ranges::equal(
        a.hits, b.hits, [](const HitDamage& x, const HitDamage& y) {
          return x.rolls == y.rolls &&
                 std::ranges::equal(x.before_roll, y.before_roll, {},
                                    &TraceLine::after, &TraceLine::after);
        });
  }

  State Trained(const Evs& evs) const {
    State state = demand_.state;
    Retrain(rules_.dex(), evs, state.at(kSubject));
    return state;
  }

  bool Outspeeds(const State& state) const {
    std::array<Move, kSeats> moves = {};
    for (const MoveUse& use : demand_.uses) moves[use.user & 3] = use.move;
    std::array<int, kSeats> places = {};
    for (const Mover& mover : TurnOrder(rules_, state, moves))
      places[mover.seat] = mover.place;
    return places[kSubject] < places[kRival];
  }

  const Rules& rules_;
  const Demand& demand_;
  std::unique_ptr<Sequence> sequence_;
  Stats reads_, helps_;
  absl::flat_hash_map<uint64_t, bool> verdicts_;
};

class Search {
 public:
  using Judges = std::vector<Judge*>;

  Search(const Dex& dex, const Battler& mon, int most)
      : least_(mon.training.evs) {
    kAllStats.ForEach([&](Stat stat) {
      Training training = mon.training;
      int last = 0;
      for (int ev = least_[stat]; ev <= std::max<int>(most, least_[stat]);
           ++ev) {
        training.evs[stat] = ev;
        const int value = RawStats(dex, mon.species, training)[stat];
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
    if (tries_ > kMostTries) {
      status_.Update(absl::ResourceExhaustedError(
          "the demands depend on too many stats at once; fix some of the EVs"));
    }
    return std::ranges::all_of(judges, [&](Judge* judge) {
      if (!status_.ok()) return false;
      const absl::StatusOr<bool> passes = judge->Passes(evs, tries_);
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
  PerStat<std::vector<int>> levels_;  // The least EVs for each value.
  PerStat<int> hints_;
  int tries_ = 0;
  absl::Status status_;
};

}  // namespace

EvLimits EvLimitsOf(const Dex& dex) {
  if (dex.game == Game::kChampions) return {32, 66};
  return {252, dex.generation < 3 ? 6 * 255 : 510};
}

void Retrain(const Dex& dex, const Evs& evs, Battler& mon) {
  const int hp = mon.hp, max_hp = mon.max_hp;
  mon.training.evs = evs;
  mon.stats = RawStats(dex, mon.species, mon.training);
  mon.max_hp = mon.stats[Stat::kHp];
  if (mon.dynamaxed() && dex[mon.species].fixed_max_hp == 0)
    mon.max_hp = mon.max_hp * (30 + mon.dynamax_level) / 20;
  mon.hp = std::max(1, hp * mon.max_hp / max_hp);
}

absl::StatusOr<double> ChanceOfSuccess(const Rules& rules, const Demand& demand,
                                       const Evs& evs) {
  return Judge(rules, demand).Chance(evs);
}

bool IsEnough(double chance, const Demand& demand) {
  constexpr double kRoundingError = 1e-12;
  return chance >= demand.chance - kRoundingError;
}

absl::StatusOr<std::optional<Evs>> CheapestSpread(
    const Rules& rules, std::span<const Demand> demands) {
  if (demands.empty()) return absl::InvalidArgumentError("a demand is needed");
  const Battler& mon = demands[0].state.at(kSubject);
  const EvLimits limits = EvLimitsOf(rules.dex());
  Evs evs = mon.training.evs;
  std::vector<std::unique_ptr<Judge>> owned;
  Search::Judges judges;
  for (const Demand& demand : demands) {
    owned.push_back(std::make_unique<Judge>(rules, demand));
    judges.push_back(owned.back().get());
    if (const absl::Status status = judges.back()->Study(evs, limits.each);
        !status.ok()) {
      return absl::Status(
          status.code(),
          absl::StrCat("demands[", judges.size() - 1, "]: ", status.message()));
    }
  }
  int budget = limits.total;
  for (const int ev : evs.values) budget -= ev;
  Search search(rules.dex(), mon, limits.each);
  const bool found =
      budget >= 0 && search.Solve(judges, kAllStats, budget, evs).has_value();
  POKEROUND_RETURN_IF_ERROR(search.status());
  return found ? std::optional(evs) : std::nullopt;
}

}  // namespace pokeround::calc
