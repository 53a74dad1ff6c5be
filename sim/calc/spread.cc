#include "sim/calc/spread.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/calc/scripted_rules.h"
#include "sim/calc/spread_judge.h"
#include "sim/calc/spread_search.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround::calc {
namespace {

using internal::Judge;
using internal::Judges;
using internal::Stats;
using internal::TotalOf;

// Chooses the nature and the Speed IV around the search through EVs.
class Trainer {
 public:
  Trainer(const Rules& rules, const Battler& mon,
          const TrainingOptions& options)
      : dex_(rules.dex()),
        mon_(mon),
        options_(options),
        limits_(EvLimitsOf(dex_)) {}

  const absl::Status& status() const { return status_; }

  std::optional<Training> Cheapest(const Judges& judges) {
    std::optional<Training> best;
    for (const Training& least : Candidates(judges)) {
      if (const auto found = Solve(
              least, judges, best ? TotalOf(best->evs) - 1 : limits_.total))
        best = found;
    }
    return best;
  }

  std::optional<Training> Nearest(const Judges& judges) {
    Judges met, unmet, hopeless;
    for (Judge* judge : judges) {
      met.push_back(judge);
      if (Cheapest(met)) continue;
      met.pop_back();
      unmet.push_back(judge);
    }
    for (Judge* judge : unmet) {
      met.push_back(judge);
      if (AskForLess(*judge, met)) continue;
      met.pop_back();
      hopeless.push_back(judge);
    }
    if (hopeless.empty()) return Cheapest(met);
    std::optional<Training> best;
    double closest = std::numeric_limits<double>::lowest();
    for (const Training& least : Candidates(judges)) {
      std::optional<Training> found = Solve(least, met, limits_.total);
      if (!found) continue;
      for (const Judge* judge : hopeless) SpendTheRest(*judge, met, *found);
      const double closeness = hopeless[0]->Closeness(*found);
      if (closeness > closest) best = found;
      closest = std::max(closest, closeness);
    }
    return best;
  }

 private:
  std::optional<Training> Solve(const Training& least, const Judges& judges,
                                int most) {
    if (!status_.ok()) return std::nullopt;
    return internal::CheapestEvs(dex_, mon_.species, least, judges, most,
                                 status_);
  }

  bool Passes(const Judges& judges, const Training& training) {
    return std::ranges::all_of(judges, [&](Judge* judge) {
      const absl::StatusOr<bool> passes = judge->Passes(training);
      status_.Update(passes.status());
      return passes.value_or(false);
    });
  }

  // A nature lowers the attack that is not used, or Speed to underspeed. One
  // that lowers a defence is not picked in silence.
  std::vector<Nature> Natures(Stats read, bool slower) const {
    using enum Stat;
    if (!options_.choose_nature || dex_.generation < 3)
      return {mon_.training.nature};
    const PerStat<uint8_t>& base = dex_[mon_.species].base_stats;
    const Stat strong = read.Has(kAtk) != read.Has(kSpa)
                            ? (read.Has(kAtk) ? kAtk : kSpa)
                        : base[kAtk] >= base[kSpa] ? kAtk
                                                   : kSpa;
    const Stat weak = strong == kAtk ? kSpa : kAtk;
    std::vector<Stat> lowerable = {weak};
    if (slower) lowerable.insert(lowerable.begin(), kSpe);
    if (read.Has(weak)) lowerable.insert(lowerable.end(), {strong, kSpe});
    std::vector<Nature> natures;
    for (const Stat lowered : lowerable) {
      for (const Stat raised : {strong, kSpe, kDef, kSpd, weak}) {
        if (raised == lowered || (raised != strong && !read.Has(raised)))
          continue;
        for (int i = 0; i < kCountOf<Nature>; ++i) {
          const NatureData& nature = dex_[static_cast<Nature>(i)];
          if (nature.raised == raised && nature.lowered == lowered)
            natures.push_back(static_cast<Nature>(i));
        }
      }
    }
    return natures;
  }

  // The one to prefer at equal cost comes first.
  std::vector<Training> Candidates(const Judges& judges) {
    Stats read;
    Judges slower;
    for (Judge* judge : judges) {
      read |= judge->reads();
      if (judge->kind() == Demand::Kind::kUnderspeed) slower.push_back(judge);
    }
    std::vector<Training> candidates;
    for (const Nature nature : Natures(read, !slower.empty())) {
      Training& training = candidates.emplace_back(mon_.training);
      training.nature = nature;
      uint8_t& iv = training.ivs[Stat::kSpe];
      while (options_.choose_speed_iv && iv > 0 && !Passes(slower, training))
        --iv;
    }
    return candidates;
  }

  // Leaves `judge` asking for the highest chance that `judges` can all have.
  // False if that is none.
  bool AskForLess(Judge& judge, const Judges& judges) {
    constexpr double kAnyChance = 1e-9, kCloseEnough = 1.0 / 512;
    double low = 0, high = judge.needed();
    for (double ask = kAnyChance;
         ask == kAnyChance || high - low > kCloseEnough;
         ask = (low + high) / 2) {
      judge.set_needed(ask);
      if (const std::optional<Training> found = Cheapest(judges)) {
        low = std::max(ask, judge.Chance(*found).value_or(ask));
      } else if (low == 0) {
        return false;
      } else {
        high = ask;
      }
    }
    judge.set_needed(low);
    return true;
  }

  // Gives what is left to the stats that bring `judge`'s demand nearer.
  void SpendTheRest(const Judge& judge, const Judges& met, Training& training) {
    for (const Stats stats : {judge.helps(), judge.reads()}) {
      stats.ForEach([&](Stat stat) {
        Training more = training;
        while (more.evs[stat] < limits_.each &&
               TotalOf(more.evs) < limits_.total) {
          ++more.evs[stat];
          if (judge.Closeness(more) > judge.Closeness(training) &&
              Passes(met, more))
            training = more;
        }
      });
    }
  }

  const Dex& dex_;
  const Battler& mon_;
  const TrainingOptions& options_;
  const EvLimits limits_;
  absl::Status status_;
};

absl::StatusOr<TrainingSearch> Search(const Rules& rules,
                                      std::span<const Demand> demands,
                                      TrainingOptions options,
                                      bool explains_failure) {
  if (demands.empty()) return absl::InvalidArgumentError("a demand is needed");
  std::optional<Rules> scripted;
  if (options.sequence.scripted == nullptr)
    options.sequence.scripted =
        &scripted.emplace(internal::MakeScriptedRules(rules));
  const Battler& mon = demands[0].state.at(0);
  TrainingSearch result;
  std::vector<std::unique_ptr<Judge>> owned;
  Judges judges;
  for (const Demand& demand : demands) {
    judges.push_back(owned
                         .emplace_back(std::make_unique<Judge>(
                             rules, demand, options.sequence))
                         .get());
    const absl::Status studied = judges.back()->Study();
    if (absl::IsDeadlineExceeded(studied))
      return TrainingSearch{.gave_up = true};
    POKEROUND_RETURN_IF_ERROR(
        Located(absl::StrCat("demands[", judges.size() - 1, "]"), studied));
  }
  Trainer trainer(rules, mon, options);
  result.cheapest = trainer.Cheapest(judges);
  if (!result.cheapest && explains_failure) {
    for (int i = 0; i < std::ssize(judges); ++i) {
      if (!trainer.Cheapest({judges[i]}) && trainer.status().ok())
        result.impossible_alone.push_back(i);
    }
    result.nearest = trainer.Nearest(judges);
  }
  result.gave_up = absl::IsDeadlineExceeded(trainer.status());
  if (!result.gave_up) POKEROUND_RETURN_IF_ERROR(trainer.status());
  return result;
}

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
  Training training = demand.state.at(0).training;
  training.evs = evs;
  return Judge(rules, demand, {}).Chance(training);
}

bool IsEnough(double chance, const Demand& demand) {
  return internal::Reaches(chance, demand.chance);
}

absl::StatusOr<std::optional<Evs>> CheapestSpread(
    const Rules& rules, std::span<const Demand> demands) {
  constexpr double kSeconds = 60;
  const Budget budget(kSeconds);
  POKEROUND_ASSIGN_OR_RETURN(
      const TrainingSearch found,
      Search(rules, demands, {.sequence = {.budget = &budget}},
             /*explains_failure=*/false));
  if (found.gave_up) {
    return absl::ResourceExhaustedError(
        "the demands depend on too many stats at once; fix some of the EVs");
  }
  return found.cheapest ? std::optional(found.cheapest->evs) : std::nullopt;
}

absl::StatusOr<TrainingSearch> SearchTraining(const Rules& rules,
                                              std::span<const Demand> demands,
                                              const TrainingOptions& options) {
  return Search(rules, demands, options, /*explains_failure=*/true);
}

}  // namespace pokeround::calc
